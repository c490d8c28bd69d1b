"""Moodle: `NAME_NUMBER_assignsubmission_file`, as a folder or a prefix. The number lasts for one assignment."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from hashlib import blake2b

from indexer.intake import limits
from indexer.intake.layouts.identities import local_id, says_team
from indexer.intake.layouts.platforms.export import Export, Platform
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Folder, Leaf, Node, Unreadable
from indexer.model import Person

Participant = tuple[str, str]
"""The name and the number. The default group has no number."""


def _uploads(export: Export) -> list[Upload]:
    handed_in: dict[Participant, list[tuple[Node, str]]] = defaultdict(list)
    for node, m in export.matches(r"(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*)|[. ].*)?", "_assignsubmission_"):
        name, number, file = m.groups("")
        handed_in[name, number].append((node, "" if file.startswith(".") else file))

    @cache
    def contents(participant: Participant) -> Hashable:
        return frozenset(one for node, file in handed_in[participant] for one in _digests(node, file, 0))

    teams = teams_among(list(handed_in), contents)
    in_a_team = {member for members in teams.values() for member in members}
    alone = [(participant[0], [participant]) for participant in handed_in if participant not in in_a_team]
    uploads = []
    for name, members in (*teams.items(), *alone):
        owners = tuple(owner_of(export.collection, member, name) for member in members)
        for member in members:
            is_first = member == members[0]
            uploads += [
                Upload(node, name, members[0][1], owners, file if is_first else None)
                for node, file in handed_in[member]
            ]
    return uploads


def owner_of(collection: str, participant: Participant, team: str) -> Person:
    name, number = participant
    return Person(local_id(collection, f"{number}:{name}"), name.removeprefix(f"{team}-"))


def teams_among(
    everyone: list[Participant], contents: Callable[[Participant], Hashable]
) -> dict[str, list[Participant]]:
    """Moodle 3 repeats a team's files for each member, as `TEAM-MEMBER`.

    Names of teams and of people have hyphens too, and a copy is identical too. So all who begin with a team's name
    must have the same files, and either the whole export is made so, or the name is plainly a team's, as `Team 4` is.
    """
    hyphenated = [participant for participant in sorted(everyone) if "-" in participant[0]]
    is_all_teams = 4 * len(hyphenated) >= 3 * len(everyone)
    teams: dict[str, list[Participant]] = {}
    waiting = list(_by_next_hyphen(hyphenated, "").items())
    while waiting:
        team, members = waiting.pop()
        rests = _member_names(team, members)
        smaller = _by_next_hyphen(members, f"{team}-") if all("-" in rest for rest in rests) else {}
        # `Lab-A-Ann Lee` and `Lab-B-Bo Ray` are two teams even if one copied the other. `Lab-Jo-Ann Lee` is a member.
        are_several = len(smaller) > 1 and not any(_is_a_name(part[len(team) + 1 :]) for part in smaller)
        are_several |= len(smaller) > 1 and all(len(some) > 1 for some in smaller.values())
        is_one = not are_several and all(map(_is_a_name, rests))
        if is_one and (len(members) == 1 or len(set(map(contents, members))) == 1):
            teams[team] = members
        elif smaller:
            waiting += smaller.items()
        else:
            is_all_teams = False
    shared = {team: _member_names(team, members) for team, members in teams.items() if len(members) > 1}
    # One such team could be one copy, between `Code-Ninjas` and `Code-Monkeys`.
    of_people = [team for team, names in shared.items() if _are_people(names)]
    is_borne_out = any(2 * len(shared[team]) >= len(teams) for team in of_people) or (
        of_people and all(" " in name for team, members in teams.items() for name in _member_names(team, members))
    )
    if is_all_teams and (len(shared) > 1 or is_borne_out):
        return teams
    if not any(map(_is_plainly_a_team, of_people)):
        return {}
    return {team: members for team, members in teams.items() if is_all_teams or _is_plainly_a_team(team)}


def _member_names(team: str, members: list[Participant]) -> list[str]:
    return [name[len(team) + 1 :] for name, _ in members]


def _are_people(names: list[str]) -> bool:
    """Full names, or the one word that blind marking gives everybody."""
    return len(set(names)) == 1 or all(" " in name or not name.isascii() for name in names)


def _is_plainly_a_team(name: str) -> bool:
    """A bare `Team` may only be how the names of several begin."""
    return any(map(str.isdigit, name)) or (says_team(name) and not name.isalpha())


def _by_next_hyphen(participants: list[Participant], start: str) -> dict[str, list[Participant]]:
    groups: dict[str, list[Participant]] = defaultdict(list)
    for participant in participants:
        groups[participant[0][: participant[0].index("-", len(start))]].append(participant)
    return groups


def _is_a_name(text: str) -> bool:
    """As opposed to a team's number or letter."""
    return sum(map(str.isalpha, text)) > 1 and not text.strip()[0].isdigit()


def _digests(node: Node, path: str, depth: int) -> Iterator[tuple[str, bytes]]:
    try:
        if isinstance(node, Leaf):
            yield path, blake2b(node.read(limits.DOCUMENT_BYTES)).digest()
        elif isinstance(node, Folder) and depth < limits.FOLDER_DEPTH:
            for child in node.children():
                yield from _digests(child, f"{path}/{child.name}", depth + 1)
    except Unreadable as error:
        yield path, str(error).encode()


PLATFORM = Platform("Moodle", _uploads, unmistakable=True)
