"""Fragments that a reviewer has permitted, such as lecture code. Each counts as starter code for one class."""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from indexer.catalog.cases.ids import unknown_case
from indexer.catalog.cases.pins import Pin
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.catalog import Catalog
from indexer.catalog.commits import store_analyses
from indexer.catalog.garbage import discard
from indexer.catalog.stored import RecordType, collection_tag, content_record, now
from indexer.errors import InputError
from indexer.model import Content, File, Submission
from indexer.store.contract import Record


@dataclass(frozen=True, kw_only=True)
class Permit(Pin):
    """Its submissions are the case's two, and then the fragment. So erasing either of the two erases it too."""

    id: str
    reviewer: str
    note: str = ""

    @property
    def fragment(self) -> Submission:
        return self.submissions[-1]

    def record(self) -> Record:
        pinned = super().record()
        return replace(pinned, tags=(*pinned.tags, self.id))


def permits_in(catalog: Catalog, collections: Collection[str]) -> list[Permit]:
    """Oldest first."""
    return [one for one in _tagged(catalog, map(collection_tag, collections)) if one.fragment.collection in collections]


def permit_named(catalog: Catalog, name: str) -> Permit | None:
    return next((permit for permit in _tagged(catalog, [name]) if permit.id == name), None)


def _tagged(catalog: Catalog, tags: Iterable[str]) -> list[Permit]:
    found = (Permit.of(record.key, record.value) for record in catalog.records.find(RecordType.PERMITS, tags))
    return sorted(found, key=lambda permit: (permit.time, permit.id))


def add_permit(
    catalog: Catalog, pin: Pin, collection: str, path: str, fragment: Content, reviewer: str, note: str
) -> Permit:
    """`pin` is the case that the fragment was cut from, and `path` its file. It takes no lock."""
    for known in permits_in(catalog, [collection]):
        if known.fragment.files[0].digest == fragment.digest:
            return known
    discard(catalog, [fragment.digest])  # In case no permit comes to name it.
    catalog.records.put(RecordType.CONTENTS, [content_record(fragment)])
    analyses, failures = store_analyses(catalog, [fragment])
    if failures or not len(analyses[fragment.digest].terms):
        raise InputError("That holds no code that could be matched. Choose whole statements or functions.")
    name = secrets.token_hex(8)
    file = File(f"permitted-{name}{PurePosixPath(path).suffix}", fragment.digest)
    work = (*pin.submissions[:2], Submission(collection, f"permitted fragment {name}", (file,)))
    permit = Permit(
        key=f"{pin.case}.{name}", case=pin.case, time=now(), submissions=work, id=name, reviewer=reviewer, note=note
    )
    if not CaseRecords(catalog).add(RecordType.PERMITS, [permit]):
        raise unknown_case(pin.case)
    return permit


def undo_permit(catalog: Catalog, permit: Permit) -> None:
    CaseRecords(catalog).delete(RecordType.PERMITS, [permit])
