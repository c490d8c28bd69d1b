"""Reads sources, remembers them, and updates their collections."""

import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from indexer.catalog import garbage
from indexer.catalog.catalog import Catalog
from indexer.catalog.config import Request
from indexer.catalog.removed import Removed, mark_of
from indexer.catalog.stored import Collection, Kind, Source, now
from indexer.catalog.summaries import SourceUpdate
from indexer.catalog.syncing import CollectionSync
from indexer.catalog.writing import is_whole, repair
from indexer.errors import InputError, StoreError
from indexer.intake.discover import discover, one_submission
from indexer.intake.mirrors import forget, is_remote, without_credentials
from indexer.intake.source import Discovery, Found, IntakeOptions
from indexer.model import Progress, Role

_LONGEST_NAME = 500


def stored_path(path: str) -> str:
    return without_credentials(path) if is_remote(path) else os.path.abspath(os.path.expanduser(path))


def checked_name(collection: str) -> str:
    name = collection.strip().strip("/")
    if not name or not name.isprintable() or len(name) > _LONGEST_NAME:
        raise InputError(f"{collection[:60]!r} cannot name a collection. Use a name like cs101/2026/hw3.")
    return name


def sources_for(request: Request, known: list[Source]) -> list[Source]:
    """The remembered sources that a request means, with its options; or else a new one."""
    if request.path == "-":
        raise InputError("Standard input cannot be read again, so it cannot be indexed. Save it to a file first.")
    path, template = stored_path(request.path), request.role is Role.TEMPLATE
    collection = None if request.collection is None else checked_name(request.collection)
    meant = [
        source
        for source in known
        if source.path == path
        and (source.template == template or (request.role is None and collection is None))
        and (collection in (None, source.collection) or source.collections == [collection])
    ]
    if not meant and template and collection is None and not request.layout:
        classes = {name for source in known if not source.template for name in source.collections}
        if len(classes) != 1:
            raise InputError("Starter code belongs to a collection. Name that with --collection.")
        collection = classes.pop()
    given = {name: value for name in ("layout", "exclude", "prose") if (value := getattr(request, name)) is not None}
    sources = meant or [Source(path, collection, Role.CURRENT)]
    return [replace(source, role=request.role or source.role, followed=True, **given) for source in sources]


def read(source: Source, address: str, mirrors: Path | None) -> Discovery:
    """`address` may hold credentials. Raises `InputError` if nothing usable is there."""
    options = IntakeOptions(source.layout or None, source.exclude, source.prose)
    address = address if is_remote(address) else source.path
    if source.template and source.collection and not source.layout:
        found = [one_submission(address, options, source.collection)]
        discovery = Discovery("All of it is one version of the starter code.", found)
    else:
        discovery = discover(address, options, source.collection, mirrors)
    if not any(item.load().contents for item in discovery.found):
        first = [item.load().submission.skipped for item in discovery.found[:1]]
        troubles = [*discovery.unreachable, *discovery.skipped, *(first[0] if first else ())]
        example = f" ({troubles[0].path}: {troubles[0].reason})" if troubles else ""
        raise InputError(f"{source.path} holds no readable code{example}. Check the path, --layout and --exclude.")
    return discovery


def require_own_names(source: Source, discovery: Discovery, others: list[Source]) -> Source:
    """Two folders called hw3 may be two terms, or one that has moved, and a guess would mix up students.

    Returns a copy that has these collections, as one of the `others` for the next source.
    """
    names = set(_by_collection(discovery))
    for other in [] if source.collection or source.template or source.collections else others:
        if not other.template and other.key != source.key and (shared := names.intersection(other.collections)):
            raise InputError(
                f"The collection {min(shared)} already comes from {other.path}. For {source.path}, give "
                "--collection: that name to add to it, or a new one."
            )
    return replace(source, collections=sorted(names))


class Updater:
    def __init__(self, catalog: Catalog, mirrors: Path, progress: Progress, prune: bool = False) -> None:
        self._catalog = catalog
        self._mirrors = mirrors
        self._progress = progress
        self._prune = prune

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

    def refresh(self, source: Source, address: str = "", role: Role | None = None) -> SourceUpdate:
        """A source that cannot be read keeps its content, and its problem is recorded."""
        with self._catalog.store.lock(f"\0source {source.key}"):
            try:
                discovery = read(source, address or source.path, self._mirrors)
                require_own_names(source, discovery, [] if source.collections else self._catalog.sources())
            except InputError as error:
                source.problem = str(error)
                if source.collections:
                    self._catalog.save(source)
                return SourceUpdate(source.path, source.collections, problem=source.problem)
            return self._apply(source, discovery, role)

    def add(self, source: Source, discovery: Discovery, role: Role | None) -> SourceUpdate:
        """Indexing a removed collection on its own is meant, unlike finding it among many."""
        with self._catalog.store.lock(f"\0source {source.key}"):
            if len(names := list(_by_collection(discovery))) == 1:
                self._catalog.records.delete(Kind.REMOVED, [mark_of("collection", names[0])])
            return self._apply(source, discovery, role)

    def _apply(self, source: Source, discovery: Discovery, role: Role | None) -> SourceUpdate:
        """`role`, if given, is also given to the collections that exist already."""
        removed = Removed(self._catalog)
        groups = _by_collection(discovery)
        tally = SourceUpdate(source.path, grouping=discovery.grouping, skipped=list(discovery.skipped))
        for name in [name for name in groups if removed.has("collection", name)]:
            origins = [item.load().submission.origin for item in groups.pop(name)]
            tally.kept_out += len(origins)
            self._forget_mirrors(source, origins)
        tally.collections = source.collections = sorted({*source.collections, *groups})
        if not source.collections:
            return tally
        for item in discovery.unreachable:
            if any(removed.has("submission", f"{name}/{item.owner}") for name in source.collections):
                self._forget_mirrors(source, [item.path])
            else:
                tally.unreachable.append(item)
        self._catalog.save(source)  # Before its content, so that `reindex` finishes an interrupted `index`.
        unreachable = {item.owner for item in discovery.unreachable}
        for name in source.collections:
            with self._catalog.store.lock(name):
                collection = self._repaired(name, Role.CURRENT if source.template else source.role)
                if role and role not in (Role.TEMPLATE, collection.role):
                    tally.notes.append(f"The role of all of {name} changed from {collection.role} to {role}.")
                    collection.role = role
                    self._catalog.save(collection)
                sync = CollectionSync(self._catalog, collection, source, tally)
                sync.run(groups.get(name, []), unreachable, removed, self._prune, self._progress)
                self._forget_mirrors(source, [submission.origin for submission in sync.kept_out])
                for origin in sync.pruned_origins - {source.path, ""}:
                    forget(self._mirrors, origin)
                self._drop_emptied(sync.took_from, name)
        source.updated, source.problem, source.skipped = now(), "", [*tally.unreachable, *discovery.skipped]
        self._catalog.save(source)
        return tally

    def tidy(self) -> None:
        with suppress(StoreError):  # Another machine is writing. The garbage can wait for the next run.
            garbage.collect(self._catalog)

    def _repaired(self, name: str, role: Role) -> Collection:
        collection = self._catalog.collection(name) or Collection(name, role)
        repair(self._catalog, collection, self._catalog.store.search.generations().get(name, 0), self._progress)
        return collection

    def _forget_mirrors(self, source: Source, origins: list[str]) -> None:
        """Fetching has brought back what `remove` erased."""
        for remote in {source.path, *origins} if origins else ():
            forget(self._mirrors, remote)

    def _drop_emptied(self, keys: set[str], collection: str) -> None:
        if not keys:
            return
        emptied = keys - {manifest.source for manifest in self._catalog.manifests_in(collection)}
        for source in self._catalog.sources():
            if source.key in emptied:
                leave(self._catalog, source, collection)


def leave(catalog: Catalog, source: Source, collection: str) -> None:
    """The source no longer feeds the collection. One that feeds none is forgotten."""
    source.collections.remove(collection)
    if source.collections:
        catalog.save(source)
    else:
        catalog.records.delete(Kind.SOURCES, [source.key])


def _by_collection(discovery: Discovery) -> dict[str, list[Found]]:
    groups: dict[str, list[Found]] = defaultdict(list)
    for item in discovery.found:
        groups[item.collection].append(item)
    # A folder's name may hold bytes that are not text, and the search engines take only text.
    return {name.encode("utf-8", "backslashreplace").decode(): found for name, found in groups.items()}
