"""What `remove` has erased and no source may bring back. Only hashes are kept of it."""

import json
import os
from collections.abc import Iterable
from dataclasses import asdict, field, replace
from functools import cached_property

from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import Manifest, RecordType, packed, party_of, version_of
from indexer.frozen import frozen
from indexer.model import Submission, digest_of
from indexer.store.contract import Record


def mark_of(what: str, name: str) -> str:
    """`what` is "collection", "submission" or "person"."""
    return digest_of("removed", what, name)


@frozen(slots=True)
class Mark:
    """For a submission, it tells the erased one from its namesakes."""

    people: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    """By which it is known in a source, also under another name."""
    spared: list[str] = field(default_factory=list)
    """The sources in which its name is someone else's."""

    @classmethod
    def on(cls, erased: Manifest, namesakes: Iterable[Manifest]) -> "Mark":
        found = replace(erased.read, name=erased.own_name)
        spared = {namesake.source for namesake in namesakes} - {erased.source}
        return cls(sorted(_hashed_people(found)), _traits(found), sorted(spared))

    def record(self, key: str) -> Record:
        return Record(key, packed(asdict(self)))

    def may_mean(self, submission: Submission) -> bool:
        return not (self.people and submission.people) or not _hashed_people(submission).isdisjoint(self.people)


def _hashed_people(submission: Submission) -> set[str]:
    return {mark_of("person", person) for person in submission.people}


def _traits(found: Submission) -> list[str]:
    """Its name; and its files, with its owners or its path. A remote is no such path, as a whole class may share it."""
    holders = [party_of(found), *[found.origin] * os.path.isabs(found.origin)] if found.files else []
    works = (digest_of(found.collection, holder, version_of(found)) for holder in holders)
    return [mark_of("submission", found.key), *works]


class Removed:
    def __init__(self, catalog: Catalog) -> None:
        self.marks = {record.key: record.value for record in catalog.records.find(RecordType.REMOVED)}
        """Those of format 1 are empty."""

    def has(self, what: str, name: str) -> bool:
        return bool(self.marks) and mark_of(what, name) in self.marks

    def mark(self, key: str) -> Mark | None:
        return self._parsed.get(key)

    def covers(self, submission: Submission) -> bool:
        """For one that is or was indexed, and so has a name of its own in its collection."""
        if not self.marks:
            return False
        named = self.mark(mark_of("submission", submission.work_key))
        return self._covers_owners(submission) or (named is not None and named.may_mean(submission))

    def keeps_out(self, found: Submission, source: str) -> bool:
        """For one that is not indexed, under the name that its source gives it."""
        if not self.marks:
            return False
        marks = (mark for trait in _traits(found) for mark in self._by_trait.get(trait, ()))
        return self._covers_owners(found) or any(source not in m.spared and m.may_mean(found) for m in marks)

    def has_from_format_1(self, what: str, name: str) -> bool:
        return self.marks.get(mark_of(what, name)) == b""

    @cached_property
    def any_from_format_1(self) -> bool:
        return b"" in self.marks.values()

    def _covers_owners(self, submission: Submission) -> bool:
        return self.has("collection", submission.collection) or any(self.has("person", p) for p in submission.people)

    @cached_property
    def _parsed(self) -> dict[str, Mark]:
        return {key: Mark(**json.loads(value or b"{}")) for key, value in self.marks.items()}

    @cached_property
    def _by_trait(self) -> dict[str, list[Mark]]:
        found: dict[str, list[Mark]] = {}
        for key, mark in self._parsed.items():
            for trait in mark.traits or [key]:
                found.setdefault(trait, []).append(mark)
        return found
