"""Submissions that got another name or other owners, and so other case ids.

A case's records stay as they were written, and are read through these. So a verdict that is recorded during the
change follows it too.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import RecordType, now, packed, party_of, submission_json, submission_of, version_of
from indexer.frozen import frozen
from indexer.model import Submission, digest_of
from indexer.store.contract import Record


@frozen(slots=True)
class Rename:
    old: Submission
    new: Submission
    """Both hold only collection, name and owners."""
    version: str
    time: str

    @property
    def key(self) -> str:
        return _key(self.old)

    def record(self) -> Record:
        return Record(self.key, packed([submission_json(self.old), submission_json(self.new), self.version, self.time]))

    @classmethod
    def of(cls, value: bytes) -> "Rename":
        old, new, version, time = json.loads(value)
        return cls(submission_of(old), submission_of(new), version, time)


def _key(submission: Submission) -> str:
    return digest_of(party_of(submission), submission.work_key)


def store_renames(catalog: Catalog, changes: Iterable[tuple[Submission, Submission]]) -> None:
    """Call it before the manifests change."""

    def bare(submission: Submission) -> Submission:
        return Submission(submission.collection, submission.name, (), submission.owners)

    renames = (Rename(bare(old), bare(new), version_of(old), now()) for old, new in changes if _key(old) != _key(new))
    catalog.records.put(RecordType.RENAMES, (rename.record() for rename in renames))


class Renames:
    def __init__(self, catalog: Catalog) -> None:
        self.by_key = {record.key: Rename.of(record.value) for record in catalog.records.find(RecordType.RENAMES)}

    def current(self, submission: Submission, seen: str = "") -> Submission:
        """Under today's name and owners. If `seen` after a change, the old name may have been someone else's."""
        followed = ""
        while self.by_key and (rename := self.by_key.get(_key(submission))) and rename.time >= followed:
            if seen > rename.time and version_of(submission) != rename.version:
                break
            submission = replace(submission.renamed(rename.new.name), owners=rename.new.owners)
            followed = rename.time + " "
        return submission

    def successors(self, party: str) -> set[str]:
        """The party itself, and all that its submissions became."""
        found, waiting = {party}, [party]
        while waiting:
            new = self._following.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return found

    @cached_property
    def _following(self) -> dict[str, set[str]]:
        following: dict[str, set[str]] = defaultdict(set)
        for rename in self.by_key.values():
            following[party_of(rename.old)].add(party_of(rename.new))
        return following
