"""Who is the same person across terms and platforms, and who worked together with permission."""

import json
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import asdict, field, replace

from indexer.catalog.catalog import Catalog
from indexer.catalog.class_lists.listed import ClassList, ListedStudent
from indexer.catalog.removed import Removed
from indexer.catalog.renames import Rename, Renames
from indexer.catalog.stored import DECLARED, RecordType, packed
from indexer.frozen import frozen
from indexer.model import Person, Submission, digest_of
from indexer.store.contract import Record

_ALIAS, _PARTNERS = DECLARED


@frozen(slots=True)
class Roster:
    name: str
    """The path of its file. An alias means one person only within its roster."""
    people: Mapping[str, Sequence[str]]
    """By alias: platform ids, and submissions as `collection/name` with `*` allowed in the collection."""
    partners: Mapping[str, Sequence[Sequence[str]]]
    """By collection, `*` allowed: teams of aliases, platform ids or submissions' names."""
    times: Mapping[str, str] = field(default_factory=dict)
    """By `collection/name`, when it was handed in."""
    class_list: ClassList | None = None
    """What the rest was derived from, if the file is a class list."""

    @classmethod
    def of(cls, value: bytes) -> "Roster":
        stored = json.loads(value)
        return cls(**stored | {"class_list": (listed := stored.get("class_list")) and ClassList.of(listed)})

    def without(self, removed: Removed, erased: Container[str] = ()) -> "Roster":
        """`erased` are keys of submissions that have no mark of their own, such as their former ones."""
        gone = {alias for alias, entries in self.people.items() if any(removed.has("person", e) for e in entries)}
        if listed := self.class_list:
            is_over = listed.collections and all(removed.has("collection", name) for name in listed.collections)
            gone.update(alias for alias in self.people if is_over or removed.has("person", alias))
        people = {
            alias: [entry for entry in entries if not (entry in erased or removed.has("submission", entry))]
            for alias, entries in self.people.items()
            if alias not in gone
        }
        if self.class_list:  # A row goes with the last work of its student.
            gone.update(a for a, left in people.items() if left != self.people[a] and not any("/" in e for e in left))
            people = {alias: entries for alias, entries in people.items() if alias not in gone}

        def stays(collection: str, member: str) -> bool:
            if member in self.people:
                return member not in gone
            key = f"{collection}/{member}"
            return not (removed.has("person", member) or key in erased or removed.has("submission", key))

        partners = {
            collection: [[member for member in team if stays(collection, member)] for team in teams]
            for collection, teams in self.partners.items()
            if not removed.has("collection", collection)
        }
        kept = {entry for entries in people.values() for entry in entries}
        times = {key: time for key, time in self.times.items() if key in kept}
        return Roster(self.name, people, partners, times, self._list_of(people, removed))

    def _list_of(self, people: Mapping[str, Sequence[str]], removed: Removed) -> ClassList | None:
        """The class list, with only these people and their entries left."""
        if not (listed := self.class_list):
            return None
        collections = [name for name in listed.collections if not removed.has("collection", name)]
        erased, students = set(listed.erased), []
        for student in listed.students:
            if student.alias not in people:
                erased |= student.marks()
                continue
            for key in set(self.people[student.alias]).difference(people[student.alias]):
                erased.update(*(student.marks(name) for name in collections if key.startswith(f"{name}/")))
            students.append(replace(student, missing=[name for name in student.missing if name in collections]))
        return replace(listed, students=students, collections=collections, erased=sorted(erased))

    def following(self, renames: Sequence[Rename]) -> "Roster":
        """An entry also stands for what its submission was renamed to. Oldest rename first."""
        from indexer.intake.layouts.identities import is_lasting

        people = {alias: list(entries) for alias, entries in self.people.items()}
        partners = {collection: [list(team) for team in teams] for collection, teams in self.partners.items()}
        for old, new in ((rename.old, rename.new) for rename in renames):
            # An id that gave way to another lasting one was misread, and may be a classmate's.
            lost = set() if any(map(is_lasting, new.people)) else old.people - new.people
            for entries in people.values():
                if any(entry in lost or ("/" in entry and fits(entry, old.key)) for entry in entries):
                    entries.append(new.key)
            for collection, teams in partners.items():
                for team in teams if fits(collection, old.collection) else ():
                    if old.name in team or not lost.isdisjoint(team):
                        team.append(new.name)
        return replace(self, people=people, partners=partners)


def current_rosters(catalog: Catalog) -> list[Roster]:
    if not (rosters := stored_rosters(catalog)):
        return []
    renames = sorted(Renames(catalog).by_key.values(), key=lambda rename: rename.time)
    return [roster.following(renames) for roster in rosters] if renames else rosters


def stored_rosters(catalog: Catalog) -> list[Roster]:
    found = (Roster.of(record.value) for record in catalog.records.find(RecordType.ROSTERS))
    return sorted(found, key=lambda roster: roster.name)


def store_roster(catalog: Catalog, roster: Roster) -> None:
    """Replaces the one of the same name."""
    if roster.people or roster.partners or roster.class_list:
        catalog.records.put(RecordType.ROSTERS, [Record(digest_of(roster.name), packed(asdict(roster)))])
    else:
        catalog.records.delete(RecordType.ROSTERS, [digest_of(roster.name)])


def handles_of(submission: Submission) -> frozenset[str]:
    """What search documents call its owners. Rosters play no part, so changing one changes no document."""
    return frozenset(map(_handle, (*submission.people, submission.key)))


def _handle(entry: str) -> str:
    return digest_of(entry)[:16]


def fits(pattern: str, name: str) -> bool:
    if not name.endswith(pattern.rpartition("*")[2]):
        return False
    return re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), name, re.DOTALL) is not None


class People:
    """All rosters of an index, ready for look-up."""

    def __init__(self, rosters: Iterable[Roster]) -> None:
        self._entries: dict[str, Sequence[str]] = {}
        self._by_ending: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._teams: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._times: dict[str, str] = {}
        self.listed: dict[str, ListedStudent] = {}
        """What the class lists say, by the id that `applied` gives."""
        self.expected: dict[str, Sequence[str]] = {}
        """By the same ids, the collections that their list describes."""
        self.described: set[str] = set()
        """The collections that have a class list."""
        for roster in rosters:
            ids = {alias: f"{_ALIAS}{digest_of(roster.name)[:6]}:{alias}" for alias in roster.people}
            self._times.update(roster.times)
            if roster.class_list:
                self.listed.update((ids[student.alias], student) for student in roster.class_list.students)
                self.expected.update(dict.fromkeys(ids.values(), roster.class_list.collections))
                self.described.update(roster.class_list.collections)
            for alias, entries in roster.people.items():
                self._entries[ids[alias]] = entries
                for entry in entries:
                    self._by_ending[entry.rpartition("/")[2]].append((entry, ids[alias]))
            for collection, teams in roster.partners.items():
                for team in teams:
                    for member in team:
                        self._teams[ids.get(member, member)].append((collection, digest_of(*team)))

    def applied(self, submission: Submission) -> Submission:
        """Adds an owner for each alias and team. The platform's ids stay, because case ids rest on them."""
        if not (self._entries or self._teams):
            return submission
        aliases = {
            alias
            for known_as in (*submission.people, submission.work_key)
            for entry, alias in self._by_ending.get(known_as.rpartition("/")[2], ())
            if entry == known_as or (known_as == submission.work_key and fits(entry, known_as))
        }
        teams = {
            _PARTNERS + digest_of(submission.collection, team)[:16]
            for member in (*aliases, *submission.people, submission.name)
            for collection, team in self._teams.get(member, ())
            if fits(collection, submission.collection)
        }
        name = submission.owners[0].name if submission.owners else submission.name
        added = (
            Person(declared, (declared in self.listed and self.listed[declared].name) or name)
            for declared in sorted((aliases | teams) - submission.people, key=lambda id: (id not in aliases, id))
        )
        submitted = submission.submitted
        if submission.commit or not submitted:  # A platform's own time is exact, and git's is the student's word.
            submitted = self._times.get(submission.key, submitted)
        return replace(submission, owners=(*submission.owners, *added), submitted=submitted)

    def handles(self, people: Iterable[str], collections: Iterable[str]) -> frozenset[str]:
        """Every handle that documents may have for these people. Partners are left to the comparison of owners."""
        return frozenset(
            _handle(known_as)
            for person in people
            for entry in self._entries.get(person, [person])
            for known_as in spelled_out(entry, collections)
        )


def spelled_out(entry: str, collections: Iterable[str]) -> list[str]:
    """The ids or keys of submissions that a roster's entry stands for."""
    pattern, _, name = entry.rpartition("/")
    if "*" not in pattern:
        return [entry]
    return [f"{collection}/{name}" for collection in collections if fits(pattern, collection)]
