"""Work that was handed to a server, from the moment that it is acknowledged until it is indexed.

Writing here takes no lock, so work is accepted while the nightly job runs.
"""

import json
import os
import time
import zlib
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, field, replace
from enum import StrEnum
from typing import Self

from indexer.batching import batches
from indexer.catalog.catalog import Catalog
from indexer.catalog.removed import Removed
from indexer.catalog.stored import RecordType, now, packed, submission_json, submission_of
from indexer.frozen import frozen
from indexer.model import Content, Skipped, Submission
from indexer.phrases import counted
from indexer.store.contract import Record

RECEIPT_SECONDS = 7 * 24 * 3600
_WAITING = "waiting"
_PARCELS_AT_ONCE = 100


class HandoverKind(StrEnum):
    SUBMISSION = "submission"
    """One attempt. It replaces nothing."""
    UPLOAD = "upload"
    """An export or starter code, which is indexed as `index` would."""


def _new_id() -> str:
    return f"{time.time_ns():x}{os.urandom(8).hex()}"


def _seconds_since(key: str) -> float:
    return time.time() - int(key[:16], 16) / 1e9


@frozen
class Handover:
    """Writing it commits its parcels. Once they are indexed, it is their receipt."""

    kind: HandoverKind
    collection: str
    sender: str
    """The name of the token."""
    role: str = ""
    id: str = field(default_factory=_new_id)
    """Ids sort by time."""
    time: str = field(default_factory=now)
    collections: list[str] = field(default_factory=list)
    """Those that its parcels are for."""
    courses: dict[str, list[str]] = field(default_factory=dict)
    """As `Source.courses`."""
    is_waiting: bool = True
    has_failed: bool = False
    summary: str = ""
    """It names nobody."""
    notes: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def record(self) -> Record:
        return Record(self.id, packed(asdict(self)), (_WAITING,) * self.is_waiting)

    @classmethod
    def of(cls, value: bytes) -> Self:
        stored = json.loads(value)
        return cls(
            **stored | {"kind": HandoverKind(stored["kind"]), "skipped": [Skipped(**s) for s in stored["skipped"]]}
        )


@frozen
class Parcel:
    """One submission of a handover, with its texts."""

    key: str
    submission: Submission
    packed_contents: bytes

    @classmethod
    def wrapping(cls, key: str, submission: Submission, contents: Iterable[Content]) -> Self:
        return cls(key, submission, zlib.compress(packed([asdict(content) for content in contents]), 1))

    @property
    def contents(self) -> tuple[Content, ...]:
        return tuple(Content(**content) for content in json.loads(zlib.decompress(self.packed_contents)))

    def record(self) -> Record:
        value = packed(submission_json(self.submission)) + b"\n" + self.packed_contents
        return Record(self.key, value, (self.key.partition(".")[0],))

    @classmethod
    def of(cls, record: Record) -> Self:
        submission, _, contents = record.value.partition(b"\n")
        return cls(record.key, submission_of(json.loads(submission)), contents)


class Inbox:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._records = catalog.records

    def accept(self, handover: Handover, parcels: list[Parcel]) -> list[Parcel]:
        """Returns those that were kept: as with the records of cases, none may bring back what `remove` erases."""
        written = self._allowed(parcels)
        for some in batches(written, _PARCELS_AT_ONCE):
            self._records.put(RecordType.PARCELS, [parcel.record() for parcel in some])
        kept = self._allowed(written)
        self._records.delete(RecordType.PARCELS, {one.key for one in written} - {one.key for one in kept})
        if kept:
            if left_out := len(parcels) - len(kept):
                note = f"Kept out {counted(left_out, 'submission')}, as `remove` has erased them."
                handover = replace(handover, notes=[*handover.notes, note])
            self._records.put(RecordType.HANDOVERS, [handover.record()])
        return kept

    def handover(self, key: str) -> Handover | None:
        return next(map(Handover.of, self._records.get(RecordType.HANDOVERS, [key]).values()), None)

    def waiting(self) -> list[Handover]:
        """Oldest first."""
        found = (Handover.of(record.value) for record in self._records.find(RecordType.HANDOVERS, [_WAITING]))
        return sorted(found, key=lambda handover: handover.id)

    def notes(self, collections: Collection[str]) -> list[str]:
        """For a check of these collections."""
        number = sum(any(name in collections for name in one.collections) for one in self.waiting())
        return [f"Not checked yet: {counted(number, 'upload')} that the server has still to index."] * bool(number)

    def parcels(self, handovers: Iterable[Handover] | None = None) -> list[Parcel]:
        tags = None if handovers is None else [handover.id for handover in handovers]
        return sorted(map(Parcel.of, self._records.find(RecordType.PARCELS, tags)), key=lambda parcel: parcel.key)

    def close(self, receipts: Iterable[Handover], parcels: Iterable[Parcel]) -> None:
        self._records.put(RecordType.HANDOVERS, [replace(one, is_waiting=False).record() for one in receipts])
        self._records.delete(RecordType.PARCELS, [parcel.key for parcel in parcels])

    def expire(self) -> None:
        """Deletes old receipts, and the parcels that a killed server left without a waiting handover."""
        waiting = {handover.id for handover in self.waiting()}
        for kind in RecordType.PARCELS, RecordType.HANDOVERS:
            old = [key for key in self._records.keys(kind) if _seconds_since(key) > RECEIPT_SECONDS]
            self._records.delete(kind, [key for key in old if key.partition(".")[0] not in waiting])

    def erase(self, covers: Callable[[Submission], bool], touched: Collection[str], whole: Collection[str]) -> None:
        """Receipts for the `touched` collections lose all that could name someone. Those for `whole` ones go."""
        self._records.delete(RecordType.PARCELS, [one.key for one in self.parcels() if covers(one.submission)])
        handovers = [Handover.of(record.value) for record in self._records.find(RecordType.HANDOVERS)]
        affected = [one for one in handovers if any(name in touched for name in one.collections)]
        self._records.put(RecordType.HANDOVERS, [replace(one, notes=[], skipped=[]).record() for one in affected])
        self._records.delete(RecordType.HANDOVERS, [one.id for one in affected if set(one.collections) <= set(whole)])

    def _allowed(self, parcels: list[Parcel]) -> list[Parcel]:
        removed = Removed(self._catalog)
        return [parcel for parcel in parcels if not removed.covers(parcel.submission)]
