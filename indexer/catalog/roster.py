"""Who is the same person across terms and platforms, and who worked together with permission."""

import json
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from indexer.catalog.catalog import Catalog
from indexer.catalog.removed import Removed
from indexer.catalog.renames import Rename, Renames
from indexer.catalog.stored import DECLARED, RecordType, packed
from indexer.model import Person, Submission, digest_of
from indexer.store.contract import Record

_ALIAS, _PARTNERS = DECLARED


@dataclass(frozen=True, slots=True)
class Roster:
    name: str
    """The path of its file. An alias means one person only within its roster."""
    people: Mapping[str, Sequence[str]]
    """By alias: platform ids, and submissions as `collection/name` with `*` allowed in the collection."""
    partners: Mapping[str, Sequence[Sequence[str]]]
    """By collection, `*` allowed: teams of aliases, platform ids or submissions' names."""

    def without(self, removed: Removed, erased: Container[str] = ()) -> "Roster":
        """`erased` are keys of submissions that have no mark of their own, such as their former ones."""
        gone = {alias for alias, entries in self.people.items() if any(removed.has("person", e) for e in entries)}
        people = {
            alias: [entry for entry in entries if not (entry in erased or removed.has("submission", entry))]
            for alias, entries in self.people.items()
            if alias not in gone
        }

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
        return Roster(self.name, people, partners)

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
        return Roster(self.name, people, partners)


def current_rosters(catalog: Catalog) -> list[Roster]:
    if not (rosters := stored_rosters(catalog)):
        return []
    renames = sorted(Renames(catalog).by_key.values(), key=lambda rename: rename.time)
    return [roster.following(renames) for roster in rosters] if renames else rosters


def stored_rosters(catalog: Catalog) -> list[Roster]:
    found = (Roster(**json.loads(record.value)) for record in catalog.records.find(RecordType.ROSTERS))
    return sorted(found, key=lambda roster: roster.name)


def store_roster(catalog: Catalog, roster: Roster) -> None:
    """Replaces the one of the same name."""
    if roster.people or roster.partners:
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
        for roster in rosters:
            ids = {alias: f"{_ALIAS}{digest_of(roster.name)[:6]}:{alias}" for alias in roster.people}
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
            for known_as in (*submission.people, submission.key)
            for entry, alias in self._by_ending.get(known_as.rpartition("/")[2], ())
            if entry == known_as or (known_as == submission.key and fits(entry, known_as))
        }
        teams = {
            _PARTNERS + digest_of(submission.collection, team)[:16]
            for member in (*aliases, *submission.people, submission.name)
            for collection, team in self._teams.get(member, ())
            if fits(collection, submission.collection)
        }
        name = submission.owners[0].name if submission.owners else submission.name
        added = (Person(declared, name) for declared in sorted((aliases | teams) - submission.people))
        return replace(submission, owners=(*submission.owners, *added))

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
