"""What the headings of a class list mean. Any other column, such as a grade, is not read."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from indexer.catalog.class_lists.listed import squashed


class Column(Enum):
    NAME = auto()
    GIVEN_NAME = auto()
    FAMILY_NAME = auto()
    PROFILE_NAME = auto()
    LABEL = auto()
    """Whatever the teacher typed into GitHub Classroom: a name, an address or a number."""
    ID = auto()
    SECTION = auto()
    GROUP = auto()
    """May be a tutorial group or a team."""
    TEAM = auto()
    ASSIGNMENT = auto()
    FILE = auto()
    TIME = auto()


_HEADINGS = {
    Column.NAME: "full name, student name, student, name, display name, sortable name, vollständiger name, "
    "nom complet, nombre completo, nom, nombre, naam",
    Column.GIVEN_NAME: "first name, given name, forename, first, vorname, prénom, voornaam, nome",
    Column.FAMILY_NAME: "last name, surname, family name, last, nachname, nom de famille, apellidos, apellido, "
    "achternaam, sobrenome, cognome",
    Column.LABEL: "identifier, roster identifier",
    Column.ID: "github username, github login, github, username, user, login, login id, sis login id, netid, uid, "
    "anmeldename, nom d'utilisateur, nombre de usuario, email, email address, e-mail-adresse, adresse de courriel, "
    "dirección de correo, student id, student number, sid, uin, id number, id-nummer, matrikelnummer, "
    "numéro d'identification, número de id, org defined id, sis user id, canvas user id, user id, id",
    Column.SECTION: "section, sections, section name, child course id, lab section, tutorial, label, labels",
    Column.GROUP: "group, groups, gruppe, gruppen, groupe, groupes, grupo, grupos",
    Column.TEAM: "team, team name, group name, équipe, equipo",
    Column.ASSIGNMENT: "assignment, assignment name",
    Column.FILE: "filename, file, folder, student repository name",
    Column.TIME: "submitted, submitted at, submission time, submission timestamp, submission date, created at, "
    "last modified (submission), timestamp, time",
}
_MEANINGS = {
    squashed(heading): (column, rank)
    for column, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}
_IDENTIFYING = (Column.NAME, Column.FAMILY_NAME, Column.GIVEN_NAME, Column.LABEL, Column.ID, Column.FILE)

Columns = dict[Column, list[int]]


def columns_of(headings: Sequence[str]) -> Columns:
    """The places of each kind of column, best first. Empty if none says who a row is."""
    known = [(_MEANINGS[key], place) for place, key in enumerate(map(squashed, headings)) if key in _MEANINGS]
    found: Columns = defaultdict(list)
    for (column, _), place in sorted(known, key=lambda each: (each[0][1], each[1])):
        found[column].append(place)
    if Column.NAME in found:
        if Column.LABEL in found and "githubusername" in map(squashed, headings):
            found[Column.PROFILE_NAME] = found.pop(Column.NAME)
        elif (Column.GIVEN_NAME in found) != (Column.FAMILY_NAME in found):  # As in "Name, Vorname".
            half = Column.FAMILY_NAME if Column.GIVEN_NAME in found else Column.GIVEN_NAME
            if _MEANINGS[squashed(headings[found[Column.NAME][0]])][1] > 2:
                found[half] = found.pop(Column.NAME)
        elif Column.LABEL in found:  # Moodle's "Participant 17" is another for each assignment.
            del found[Column.LABEL]
    return dict(found) if any(column in found for column in _IDENTIFYING) else {}
