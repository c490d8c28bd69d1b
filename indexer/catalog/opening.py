"""Opens an index, and brings what an earlier release stored up to this one."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from indexer.analysis.record import ANALYSER_VERSION
from indexer.batching import batches
from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.stored import FORMAT, Counts, RecordType, packed
from indexer.errors import StoreError
from indexer.model import Progress, no_progress
from indexer.store.connections import Connections, connections_to
from indexer.store.contract import Record
from indexer.store.location import Location

READY, ANALYSING, MIGRATING = "ready", "analysing", "migrating"
_DERIVING, _APPLYING = "deriving from format 1", "applying to format 1"

_UPGRADING = threading.Lock()
"""Threads that find an index outdated wait for the first of them, where the store's lock would refuse them."""


@contextmanager
def open_catalog(
    location: Location | Connections, create: bool = False, progress: Progress = no_progress
) -> Iterator[Catalog]:
    with connections_to(location) as connections, connections.borrow(create) as store:
        catalog = Catalog(store, connections.name)
        if _is_outdated(catalog):
            with _UPGRADING:
                if _is_outdated(catalog):
                    _upgrade(catalog, progress)
        yield catalog


@contextmanager
def open_for_writing(
    location: Location | Connections, create: bool = False, progress: Progress = no_progress
) -> Iterator[Catalog]:
    """Holds a lock that no other writer asks for, which keeps out whoever needs every collection."""
    with open_catalog(location, create, progress) as catalog, catalog.store.lock(f"\0run {os.urandom(8).hex()}"):
        if _is_outdated(catalog):
            raise StoreError(f"Another release of plagindex has just written to {catalog.name}. Run the command again.")
        if not versions_of(catalog):
            set_state(catalog, READY)
        yield catalog


def versions_of(catalog: Catalog) -> dict[str, int | str]:
    """Empty if nothing was ever written."""
    versions: dict[str, int | str] = json.loads(catalog.records.get(RecordType.VERSIONS, ["index"]).get("index", b"{}"))
    return versions


def set_state(catalog: Catalog, state: str) -> None:
    versions = {"format": FORMAT, "analyser": ANALYSER_VERSION, "state": state}
    catalog.records.put(RecordType.VERSIONS, [Record("index", packed(versions))])


def _is_outdated(catalog: Catalog) -> bool:
    if not (versions := versions_of(catalog)):
        return False
    for part, ours in (("format", FORMAT), ("analyser", ANALYSER_VERSION)):
        if int(versions[part]) > ours:
            raise StoreError(
                f"The index at {catalog.name} has {part} version {versions[part]}, and this plagindex has the older "
                f"version {ours}. Upgrade plagindex on this machine."
            )
    if versions["state"] == MIGRATING:
        raise StoreError(f"The migration to {catalog.name} has not finished. If it has stopped, run it again.")
    return (versions["format"], versions["analyser"], versions["state"]) != (FORMAT, ANALYSER_VERSION, READY)


def _upgrade(catalog: Catalog, progress: Progress) -> None:
    with catalog.store.lock(None):
        if not _is_outdated(catalog):  # Another process was faster.
            return
        versions = versions_of(catalog)
        if versions["format"] == 1 or versions["state"] in (_DERIVING, _APPLYING):
            _leave_format_1(catalog, versions["state"] == _APPLYING, progress)
        _analyse_again(catalog, progress)


def _leave_format_1(catalog: Catalog, is_derived: bool, progress: Progress) -> None:
    """Older releases are refused from the first write on."""
    from indexer.catalog.format_1 import upgrading

    progress("Upgrading the index", 0, None)
    if not is_derived:
        set_state(catalog, _DERIVING)
        upgrading.derive(catalog)
        set_state(catalog, _APPLYING)
    upgrading.apply(catalog)


def _analyse_again(catalog: Catalog, progress: Progress) -> None:
    from indexer.catalog.cases.permits import analyse_permits_again
    from indexer.catalog.commits import catch_up, store_analyses, with_troubles

    set_state(catalog, ANALYSING)
    problems: dict[str, str] = {}
    failures: dict[str, str] = {}
    every = list(catalog.records.keys(RecordType.CONTENTS))
    for digests in batches(every, 2000):
        analyses, failed = store_analyses(catalog, list(catalog.contents(digests).values()))
        catalog.records.delete(RecordType.ANALYSES, failed)
        problems |= {digest: analysis.problem for digest, analysis in analyses.items()}
        failures |= failed
        progress("Analysing the stored files again", len(problems) + len(failures), len(every))
    analyse_permits_again(catalog)
    for name, collection in catalog.collections().items():
        collection.counts, collection.settled = Counts(), {}
        for manifests in batches(catalog.manifests_in(name), BATCH_FILES):
            revised = [with_troubles(manifest, problems, failures) for manifest in manifests]
            changed = (new for old, new in zip(manifests, revised, strict=True) if new is not old)
            catalog.records.put(RecordType.MANIFESTS, (manifest.record() for manifest in changed))
            collection.counts.add(revised)
        collection.generation += 1  # Its documents may have changed, and a generation of 0 means that it has none.
        catalog.save(collection)
    catalog.store.rebuild(partial(catch_up, catalog, progress=progress))
    set_state(catalog, READY)
