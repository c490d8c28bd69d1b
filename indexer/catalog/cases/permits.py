"""Fragments that a reviewer has permitted, such as lecture code. Each counts as starter code for one class."""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from textwrap import dedent
from typing import NamedTuple

from indexer.analysis.record import Analysis
from indexer.catalog.cases.ids import unknown_case
from indexer.catalog.cases.pins import Pin
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.catalog import Catalog
from indexer.catalog.garbage import discard
from indexer.catalog.stored import RecordType, collection_tag, content_record, now
from indexer.errors import InputError
from indexer.frozen import frozen
from indexer.model import Content, File, Submission, digest_of
from indexer.store.contract import Record

_FEWEST_TOKENS = 10


class Cut(NamedTuple):
    side: Submission
    path: str
    start: int
    end: int


@frozen(kw_only=True)
class Permit(Pin):
    """Its submissions are the case's two, the version that it is cut from, and the fragment.

    So erasing either side erases it too.
    """

    id: str
    reviewer: str
    note: str = ""
    source: str
    """The digest of the file that it is cut from."""
    start: int = 0
    end: int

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


def _tagged(catalog: Catalog, tags: Iterable[str] | None) -> list[Permit]:
    found = (Permit.of(record.key, record.value) for record in catalog.records.find(RecordType.PERMITS, tags))
    return sorted(found, key=lambda permit: (permit.time, permit.id))


def add_permit(catalog: Catalog, pin: Pin, collection: str, cut: Cut, reviewer: str, note: str) -> Permit:
    """`pin` is the case that the fragment is cut from. It takes no lock."""
    source = next((file.digest for file in cut.side.files if file.path == cut.path), "")
    if not (whole := catalog.contents([source]).get(source)) or not cut.start < cut.end <= len(whole.text):
        raise InputError("That side has no such stretch. Give the path, start and end of one of its fragments.")
    # The same text may read otherwise in another file, so the place names it.
    digest = digest_of("permitted", source, str(cut.start), str(cut.end))
    for known in permits_in(catalog, [collection]):
        if known.fragment.files[0].digest == digest:
            return known
    name = secrets.token_hex(8)
    file = File(f"permitted-{name}{PurePosixPath(cut.path).suffix}", digest)
    permit = Permit(
        key=f"{pin.case}.{name}",
        case=pin.case,
        time=now(),
        submissions=(*pin.submissions[:2], cut.side, Submission(collection, f"permitted fragment {name}", (file,))),
        id=name,
        reviewer=reviewer,
        note=note,
        source=source,
        start=cut.start,
        end=cut.end,
    )
    if len((analysis := _analysis_of(catalog, permit)).spelling) < _FEWEST_TOKENS:
        raise InputError("That is too little code to be matched. Choose whole statements or functions.")
    discard(catalog, [digest])  # In case no permit comes to name it.
    text = whole.text[cut.start : cut.end]
    indentation = whole.text[whole.text.rfind("\n", 0, cut.start) + 1 : cut.start]
    shown = Content(digest, whole.language, dedent(indentation * indentation.isspace() + text).rstrip() + "\n")
    catalog.records.put(RecordType.CONTENTS, [content_record(shown)])
    catalog.records.put(RecordType.ANALYSES, [Record(digest, analysis.to_bytes())])
    if not CaseRecords(catalog).add(RecordType.PERMITS, [permit]):
        raise unknown_case(pin.case)
    return permit


def analyse_permits_again(catalog: Catalog) -> None:
    """After every content was analysed again, each on its own."""
    permits = _tagged(catalog, None)
    readable = catalog.analyses({permit.source for permit in permits})
    for permit in (permit for permit in permits if permit.source in readable):
        record = Record(permit.fragment.files[0].digest, _analysis_of(catalog, permit).to_bytes())
        catalog.records.put(RecordType.ANALYSES, [record])


def _analysis_of(catalog: Catalog, permit: Permit) -> Analysis:
    from indexer.analysis.excerpt import analyse_excerpt

    [whole], [analysis] = catalog.contents([permit.source]).values(), catalog.analyses([permit.source]).values()
    return analyse_excerpt(whole, analysis, permit.start, permit.end)


def undo_permit(catalog: Catalog, permit: Permit) -> None:
    CaseRecords(catalog).delete(RecordType.PERMITS, [permit])
