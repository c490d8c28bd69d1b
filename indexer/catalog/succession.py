"""Recognises indexed work in what a source holds now: after it moved, or when it is read under other rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property

from indexer.catalog.format_1.former_names import former_names
from indexer.catalog.stored import Manifest, party_of, version_of
from indexer.model import Submission


def are_others(one: Submission, other: Submission) -> bool:
    return bool(one.people and other.people) and one.people.isdisjoint(other.people)


class Succession:
    def __init__(self, paths: Mapping[str, str]) -> None:
        """`paths` are the sources', by key."""
        self._paths = paths

    def place(self, manifest: Manifest) -> str:
        """Where it is within its source. Empty if that cannot be told, as within one repository."""
        origin, root = manifest.read.origin, self._paths.get(manifest.source, "")
        return origin.removeprefix(root).replace("\\", "/")

    def is_same_work(self, old: Manifest, new: Manifest) -> bool:
        """For two of one name, whose owners may differ. A verdict must never pass to a namesake."""
        if self.place(old) and self.place(old) == self.place(new):
            return True
        return old.read.files == new.read.files and (old.provisional or not are_others(old.read, new.read))

    def heirs(
        self, vanished: list[Manifest], present: list[Manifest], moved: bool = False
    ) -> list[tuple[Manifest, list[Manifest]]]:
        """Those that have only changed their name, or were split or merged, each with what it has become.

        Another source may have the same places by chance, so what has `moved` must also share a file with its heirs.
        """
        lookup = _Present(present if vanished else [], self.place)
        found = ((old, lookup.heirs(old)) for old in vanished)
        return [(old, heirs) for old, heirs in found if any(not moved or old.digests & new.digests for new in heirs)]


def renamed_clones(
    vanished: list[Manifest], present: list[Manifest], known: Container[str]
) -> list[tuple[Manifest, list[Manifest]]]:
    """A clone that goes as another comes, which alone has its last commit. `known` are the names from before.

    Anyone may have the skeleton's commits, and a known clone that has this one took it from its owner.
    """
    holders = defaultdict(list)
    for one in present if vanished else ():
        for commit in {one.read.commit, *(commit.id for commit, _ in one.timeline.commits)} - {""}:
            holders[commit].append(one)
    last = Counter(old.read.commit for old in vanished)
    found = ((old, holders.get(old.read.commit, [])) for old in vanished if last[old.read.commit] == 1)
    return [(old, new) for old, new in found if old.read.course and len(new) == 1 and new[0].own_name not in known]


def _accounts(manifest: Manifest) -> list[str]:
    """Without the platform or the collection that they are scoped to, which other rules may see otherwise."""
    return sorted(person.rpartition(":")[2] for person in manifest.read.people)


def _is_same_team(old: Manifest, new: Manifest) -> bool:
    return len(old.read.people) > 1 and not old.read.people.isdisjoint(new.read.people)


class _Present:
    def __init__(self, present: list[Manifest], place: Callable[[Manifest], str]) -> None:
        self._present = present
        self._place = place
        self._by_place = self._by(lambda one: [place(one)] if place(one) else [])
        self._by_owner = self._by(_accounts)

    def heirs(self, old: Manifest) -> list[Manifest]:
        in_place = self._by_place.get(self._place(old), [])
        related = [new for account in _accounts(old) for new in self._by_owner.get(account, ())]
        if not old.provisional:
            same_party = (new for new in related if party_of(new.read) == party_of(old.read))
            return [new for new in (*in_place, *same_party) if version_of(new.read) == version_of(old.read)][:1]
        return (
            in_place
            or [new for new in related if _is_same_team(old, new) or old.digests & new.digests][:1]
            or self._by_folder.get(self._place(old), [])
            or self._by_former_name.get(old.own_name, [])
        )

    @cached_property
    def _by_folder(self) -> dict[str, list[Manifest]]:
        return self._by(lambda one: [self._place(one)[: m.start()] for m in re.finditer("(?<=.)/", self._place(one))])

    @cached_property
    def _by_former_name(self) -> dict[str, list[Manifest]]:
        return self._by(lambda one: former_names(one.read) - {one.read.name})

    def _by(self, keys: Callable[[Manifest], Iterable[str]]) -> dict[str, list[Manifest]]:
        found: dict[str, list[Manifest]] = defaultdict(list)
        for manifest in self._present:
            for key in keys(manifest):
                found[key].append(manifest)
        return found
