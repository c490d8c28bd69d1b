"""`index` and `reindex`: which sources a run reads, and in what order."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from itertools import product

from indexer.catalog.commits import catch_up
from indexer.catalog.config import Config, Request
from indexer.catalog.inbox_indexing import index_waiting
from indexer.catalog.opening import open_catalog, open_for_writing
from indexer.catalog.removed import Removed
from indexer.catalog.roster import store_roster
from indexer.catalog.source_updater import ReadSource, SourceUpdater, WantedSource
from indexer.catalog.sources import (
    by_collection,
    is_other_class,
    read,
    require_own_names,
    sources_for,
    stop_following_reused,
    with_classmates_joined,
)
from indexer.catalog.stored import Source
from indexer.catalog.summaries import SourceUpdate, Update
from indexer.errors import InputError, StoreError
from indexer.intake.found import Discovery
from indexer.intake.sources.mirrors import without_credentials
from indexer.memo import remembering
from indexer.model import Progress, Role
from indexer.store.connections import Connections
from indexer.store.location import mirrors_of


@remembering()
def add_sources(index: Connections, requests: list[Request], dry_run: bool, progress: Progress) -> Update:
    """All paths are read before any is written."""
    if not (given := [request.path for request in requests]):
        raise InputError("No source was named. Give a folder, an archive or a repository.")
    with ExitStack() as stack:
        catalog = None
        with suppress(InputError):  # There is no index yet, and bad input must not leave an empty one.
            catalog = stack.enter_context((open_catalog if dry_run else open_for_writing)(index, progress=progress))
        known = catalog.sources() if catalog else []
        requests = with_classmates_joined(requests, known)
        wanted = {source.key: (source, request) for request in requests for source in sources_for(request, known)}
        mirrors = mirrors_of(index.location) if catalog and not dry_run else None
        readings = []
        for source, request in wanted.values():
            discovery = read(source, request.path, mirrors, known, request.templates)
            readings.append(ReadSource(source, discovery, request.role))
            known.append(require_own_names(source, discovery, known))
            for template, path in _templates_for(request, discovery, known):
                if template.key not in wanted and all(template.key != each.source.key for each in readings):
                    readings.append(ReadSource(template, read(template, path, mirrors, known), Role.TEMPLATE))
        if dry_run:
            return Update(index.name, [_preview(source, discovery) for source, discovery, _ in readings])
        catalog = catalog or stack.enter_context(open_for_writing(index, create=True))
        updater = SourceUpdater(catalog, mirrors_of(index.location), progress)
        notes = updater.repair_all() + _credential_notes(given)
        found = [item for reading in readings for item in reading.discovery.found]
        is_gone = partial(is_other_class, catalog, found=found)
        notes += stop_following_reused(catalog, (reading.source for reading in readings), is_gone)
        updates = updater.add(readings)
        updater.tidy()
        return Update(catalog.name, updates, notes)


def _templates_for(request: Request, discovery: Discovery, known: list[Source]) -> Iterator[tuple[Source, str]]:
    """Each with its address. A course's skeleton is read again, as there may be new assignments."""
    for name, path in product(discovery.courses or by_collection(discovery), request.templates):
        own = replace(request, path=path, collection=name, role=Role.TEMPLATE, layout=None, deadlines=None)
        yield from ((template, path) for template in sources_for(own, known))
    for source in known:
        if source.template and source.followed and not source.problem and source.collection in discovery.courses:
            yield source, source.path


@remembering()
def refresh_sources(
    index: Connections, course: Config | None, rebuild: bool, prune: bool, progress: Progress
) -> Update:
    """The course's sources first, then the others that are remembered."""
    requests = course.requests if course else []
    if course and not requests:
        _require_index(index, course)
    with open_for_writing(index, bool(requests), progress) as catalog:
        if rebuild:
            catalog.store.rebuild(partial(catch_up, catalog, progress=progress))
        updater = SourceUpdater(catalog, mirrors_of(index.location), progress, prune or bool(course and course.prune))
        notes = ["Rebuilt the search index."] * rebuild + updater.repair_all()
        with suppress(StoreError):  # A server is indexing them at this moment.
            notes += index_waiting(catalog, mirrors_of(index.location), progress)
        if course:
            store_roster(catalog, course.roster.without(Removed(catalog)))
        known = catalog.sources()
        declared = {source.key: (source, request) for request in requests for source in sources_for(request, known)}
        added = declared.keys() - {source.key for source in known}
        paths = {declared[key][0].path for key in added}
        notes += stop_following_reused(catalog, (each for each, _ in declared.values()), lambda old: old.path in paths)
        updates = updater.refresh(
            WantedSource(source, request.path, request.role) for source, request in declared.values()
        )
        updates += updater.refresh(
            WantedSource(each) for each in catalog.sources() if each.followed and each.key not in declared
        )
        updater.tidy()
        return Update(catalog.name, updates, notes)


def _require_index(index: Connections, course: Config) -> None:
    try:
        with index.borrow(False):
            pass
    except InputError as error:
        raise InputError(f"{course.path} has no [[collection]]. {error}") from error


def _preview(source: Source, discovery: Discovery) -> SourceUpdate:
    found = [item.load().submission for item in discovery.found]
    skipped = [*discovery.skipped, *(item for submission in found for item in submission.skipped)]
    collections = sorted({submission.collection for submission in found})
    return SourceUpdate(
        source.path,
        collections,
        " ".join([discovery.grouping, *discovery.notes]),
        skipped=skipped + discovery.details,
        unreachable=discovery.unreachable,
        found=found,
    )


def _credential_notes(paths: list[str]) -> list[str]:
    return [
        f"The credentials for {bare} were not stored. For `reindex`, set up a git credential helper or an ssh key."
        for path in paths
        if (bare := without_credentials(path)) != path
    ]
