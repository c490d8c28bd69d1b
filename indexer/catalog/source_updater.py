"""Updates the collections that sources feed, and remembers those sources."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from indexer.catalog import garbage
from indexer.catalog.cases.showing import expire_showings
from indexer.catalog.catalog import Catalog
from indexer.catalog.collection_updater import CollectionUpdater
from indexer.catalog.commits import is_whole, repair
from indexer.catalog.removed import Removed, mark_of
from indexer.catalog.sources import by_collection, leave, read, require_own_names
from indexer.catalog.stored import Collection, RecordType, Source, now
from indexer.catalog.summaries import SourceUpdate
from indexer.catalog.twin_sources import join_twins
from indexer.errors import InputError, StoreError
from indexer.intake.found import Discovery, Found
from indexer.intake.sources.mirrors import forget
from indexer.model import Progress, Role, Submission, digest_of


class WantedSource(NamedTuple):
    source: Source
    address: str = ""
    """Its path, with any credentials."""
    role: Role | None = None
    """If given, the collections that exist already get it too."""


class ReadSource(NamedTuple):
    source: Source
    discovery: Discovery
    role: Role | None


class _Feed(NamedTuple):
    reading: ReadSource
    found: dict[str, list[Found]]
    """By collection."""
    tally: SourceUpdate


Job = TypeVar("Job", WantedSource, ReadSource)


def _lock_name(source: Source) -> str:
    """The sources of one named collection have one lock, and share their commits."""
    if source.collection and not (source.layout or source.template):
        return f"\0sources of {source.collection}"
    return f"\0source {source.key}"


def _outside(found: dict[str, list[Found]], collection: str) -> list[Submission]:
    return [item.load().submission for name, items in found.items() if name != collection for item in items]


class SourceUpdater:
    def __init__(self, catalog: Catalog, mirrors: Path, progress: Progress, prune: bool = False) -> None:
        self._catalog = catalog
        self._mirrors = mirrors
        self._progress = progress
        self._prune = prune
        self._unwanted: set[str] = set()
        """Remotes whose mirrors are to go."""
        self._declared: list[Source] = []

    def repair_all(self) -> list[str]:
        """Returns notes on what it mended."""
        notes = []
        generations = self._catalog.store.search.generations()
        for name, collection in self._catalog.collections().items():
            if not is_whole(collection, generations.get(name, 0)):
                try:
                    with self._catalog.store.lock(name):
                        self._repaired(name, collection.role)
                except StoreError:
                    if collection.pending is None:  # Otherwise another machine may be at work on it.
                        raise
                else:
                    cause = (
                        "its search index was lost or stale" if collection.pending is None else "a run was cut short"
                    )
                    notes.append(f"Repaired {name}: {cause}.")
        return notes

    def refresh(self, wanted: Iterable[WantedSource]) -> list[SourceUpdate]:
        """A source that cannot be read keeps its content, and its problem is recorded."""
        jobs = list(wanted)
        self._declared = [job.source for job in jobs]  # A course needs its skeleton before that is indexed.
        return self._in_groups(self._refresh, jobs)

    def add(self, readings: Iterable[ReadSource]) -> list[SourceUpdate]:
        """Indexing a removed collection on its own is meant, unlike finding it among many."""
        return self._in_groups(self._add, readings)

    def _in_groups(self, work: Callable[[list[Job]], list[SourceUpdate]], jobs: Iterable[Job]) -> list[SourceUpdate]:
        updates = []
        for lock, group in groupby(jobs, lambda job: _lock_name(job.source)):
            with self._catalog.store.lock(lock):
                updates += work(list(group))
        return updates

    def _refresh(self, wanted: list[WantedSource]) -> list[SourceUpdate]:
        readings, failures = [], {}
        known = [*self._catalog.sources(), *self._declared, *(each.source for each in wanted)]
        for place, (source, address, role) in enumerate(wanted):
            try:
                discovery = read(source, address or source.path, self._mirrors, known)
                if not (source.collection or source.collections):
                    require_own_names(source, discovery, self._catalog.sources())
                readings.append(ReadSource(source, discovery, role))
            except InputError as error:
                source.problem = str(error)
                if source.collections:
                    self._catalog.save(source)
                failures[place] = SourceUpdate(source.path, source.collections, problem=source.problem)
        updates = iter(self._apply(readings))
        return [failures.get(place) or next(updates) for place in range(len(wanted))]

    def _add(self, readings: list[ReadSource]) -> list[SourceUpdate]:
        named = (list(by_collection(reading.discovery)) for reading in readings)
        self._catalog.records.delete(
            RecordType.REMOVED, {mark_of("collection", one[0]) for one in named if len(one) == 1}
        )
        return self._apply(readings)

    def _apply(self, readings: list[ReadSource]) -> list[SourceUpdate]:
        try:
            return self._update(readings)
        finally:  # Only now: one remote may hold the work for many collections.
            while self._unwanted:
                forget(self._mirrors, self._unwanted.pop())

    def _update(self, readings: list[ReadSource]) -> list[SourceUpdate]:
        removed = Removed(self._catalog)
        feeds = [self._feed(reading, removed) for reading in readings]
        sources = [reading.source for reading in readings if reading.source.collections]
        self._catalog.save_sources(sources)  # Before their content, so that `reindex` finishes an interrupted `index`.
        for name in sorted({name for source in sources for name in source.collections}):
            with self._catalog.store.lock(name):
                self._update_collection(
                    name, [feed for feed in feeds if name in feed.reading.source.collections], removed
                )
        for (source, discovery, _), _, tally in feeds:
            source.updated, source.problem, source.skipped = now(), "", [*tally.unreachable, *discovery.skipped]
            source.notes = discovery.notes
        self._catalog.save_sources(sources)
        return [feed.tally for feed in feeds]

    def _feed(self, reading: ReadSource, removed: Removed) -> _Feed:
        """Leaves out the collections and remotes that were removed."""
        source, discovery, _ = reading
        groups = by_collection(discovery)
        tally = SourceUpdate(source.path, grouping=discovery.grouping, skipped=list(discovery.skipped))
        tally.template = source.template
        tally.notes += discovery.notes
        for name in [name for name in groups if removed.has("collection", name)]:
            origins = [item.load().submission.origin for item in groups.pop(name)]
            tally.kept_out += len(origins)
            self._forget_mirrors(source, origins)
        tally.collections = source.collections = sorted({*source.collections, *groups})
        for item in discovery.unreachable if source.collections else ():
            if any(removed.has("submission", f"{name}/{item.owner}") for name in source.collections):
                self._forget_mirrors(source, [item.path])
            else:
                tally.unreachable.append(item)
        return _Feed(reading, groups, tally)

    def _update_collection(self, name: str, feeds: list[_Feed], removed: Removed) -> None:
        first = feeds[0].reading.source
        collection = self._repaired(name, Role.CURRENT if first.template else first.role)
        was_empty = not collection.counts.submissions
        updater = CollectionUpdater(self._catalog, collection, first.template, removed, self._prune, self._progress)
        for (source, discovery, role), found, tally in feeds:
            if role and role not in (Role.TEMPLATE, collection.role):
                tally.notes.append(f"The role of all of {name} changed from {collection.role} to {role}.")
                collection.role = role
                self._catalog.save(collection)
            unreachable, elsewhere = {item.owner for item in discovery.unreachable}, partial(_outside, found, name)
            share = updater.take(source.key, found.get(name, []), unreachable, tally, elsewhere)
            self._forget_mirrors(source, [each.origin for each in share.kept_out])
            self._unwanted |= share.pruned_origins - {source.path, ""}
        updater.finish()
        self._drop_emptied(updater.left_behind.took_from, name)
        for (source, _, _), found, tally in feeds:
            if (was_empty or not source.updated) and not source.template and len(found.get(name, ())) > 1:
                tally.notes += join_twins(self._catalog, source, name)

    def tidy(self) -> None:
        with suppress(StoreError):  # Another machine is writing. The garbage can wait for the next run.
            expire_showings(self._catalog)
            self._drop_old_checks()
            garbage.collect(self._catalog)

    def _drop_old_checks(self) -> None:
        current = {digest_of(name) for name, each in self._catalog.collections().items() if each.role is Role.CURRENT}
        records = self._catalog.records
        if old := [key for key in records.keys(RecordType.CHECKS) if key.partition(".")[0] not in current]:
            records.delete(RecordType.CHECKS, old)

    def _repaired(self, name: str, role: Role) -> Collection:
        collection = self._catalog.collection(name) or Collection(name, role)
        repair(self._catalog, collection, self._catalog.store.search.generations().get(name, 0), self._progress)
        return collection

    def _forget_mirrors(self, source: Source, origins: list[str]) -> None:
        """Fetching has brought back what `remove` erased."""
        self._unwanted |= {source.path, *origins} if origins else set()

    def _drop_emptied(self, keys: set[str], collection: str) -> None:
        if not keys:
            return
        emptied = keys - {manifest.source for manifest in self._catalog.manifests_in(collection)}
        for source in self._catalog.sources():
            if source.key in emptied:
                leave(self._catalog, source, collection)
