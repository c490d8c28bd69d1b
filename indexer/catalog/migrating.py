"""Copies a whole index to another store."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial

from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.commits import catch_up
from indexer.catalog.format_1.upgrading import VERDICTS
from indexer.catalog.opening import MIGRATING, READY, open_catalog, set_state, versions_of
from indexer.catalog.stored import PINS, RecordType
from indexer.errors import InputError, StoreError
from indexer.model import Progress
from indexer.store.contract import Record
from indexer.store.location import Location, open_store, shown

_BATCH_BYTES = 16_000_000
_KINDS: list[RecordType] = [kind for kind in RecordType if kind is not RecordType.VERSIONS]


def migrate(origin: Location, destination: Location, progress: Progress) -> None:
    """The destination cannot be used until it is whole. The origin is left as it is."""
    if shown(origin).rstrip("/") == shown(destination).rstrip("/"):
        raise InputError("--from and --to name the same index. Give --to a new folder or URL.")
    with (
        open_catalog(origin, progress=progress) as old,
        old.store.lock(None),
        closing(open_store(destination, create=True)) as store,
        store.lock(None),
    ):
        new = Catalog(store, shown(destination))
        if versions_of(new).get("state") != MIGRATING and any(any(new.records.keys(kind)) for kind in _KINDS):
            raise InputError(f"{new.name} already holds an index. Give --to a new folder or URL.")
        set_state(new, MIGRATING)
        new.records.delete(VERDICTS, list(new.records.keys(VERDICTS)))  # From an older release's unfinished copy.
        for kind in _KINDS:
            _copy(old, new, kind, progress)
        store.rebuild(partial(catch_up, new, progress=progress))
        for kind in PINS:  # Some may have been written meanwhile.
            _copy(old, new, kind, progress)
        set_state(new, READY)


def _copy(old: Catalog, new: Catalog, kind: RecordType, progress: Progress) -> None:
    copied: set[str] = set()
    for records in _by_size(old.records.find(kind)):
        new.records.put(kind, records)
        copied.update(record.key for record in records)
        progress(f"Copying {kind}", len(copied), None)
    arrived = set(new.records.keys(kind))
    if not copied <= arrived:
        raise StoreError(f"{new.name} did not keep every record. Check the store, and run the migration again.")
    new.records.delete(kind, arrived - copied)  # From an interrupted migration.


def _by_size(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.value)
        if size >= _BATCH_BYTES or len(batch) >= BATCH_FILES:
            yield batch
            batch, size = [], 0
    yield batch
