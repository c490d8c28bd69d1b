"""The verbs that read sources into a lasting index. Intake and the parser are imported only when one runs."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from indexer.catalog.catalog import unknown_collection
from indexer.catalog.config import Config, Request, read_config
from indexer.catalog.opening import open_catalog, open_for_writing
from indexer.catalog.removed import Removed
from indexer.catalog.roster import store_roster
from indexer.catalog.stored import Source
from indexer.catalog.summaries import SourceUpdate, Update
from indexer.errors import InputError
from indexer.intake.found import Discovery
from indexer.model import Progress, Role, no_progress
from indexer.store.location import Location, mirrors_of, shown


def index(
    paths: str | Path | Iterable[str | Path],
    *,
    collection: str | None = None,
    role: Role | str | None = None,
    layout: str | None = None,
    exclude: Iterable[str] | None = None,
    prose: bool | None = None,
    dry_run: bool = False,
    index: Location = None,
    progress: Progress = no_progress,
) -> Update:
    """Adds sources to the index, which is created if need be, and remembers them for `reindex`.

    For a source that is known, options left at None stay as they were. All paths are read before any is written.
    """
    from indexer.catalog.sources import read, require_own_names, sources_for, with_classmates_joined
    from indexer.catalog.updating import Reading, Updater

    patterns = None if exclude is None else (exclude,) if isinstance(exclude, str) else tuple(exclude)
    given = [os.fspath(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    if not given:
        raise InputError("No source was named. Give a folder, an archive or a repository.")
    requests = [Request(path, collection, _role(role), layout, patterns, prose) for path in given]
    with ExitStack() as stack:
        catalog = None
        with suppress(InputError):  # There is no index yet, and bad input must not leave an empty one.
            catalog = stack.enter_context((open_catalog if dry_run else open_for_writing)(index, progress=progress))
        known = catalog.sources() if catalog else []
        requests = with_classmates_joined(requests, known)
        wanted = {source.key: (source, request) for request in requests for source in sources_for(request, known)}
        mirrors = mirrors_of(index) if catalog and not dry_run else None
        readings = []
        for source, request in wanted.values():
            readings.append((source, read(source, request.path, mirrors)))
            known.append(require_own_names(*readings[-1], known))
        if dry_run:
            return Update(shown(index), [_preview(source, discovery) for source, discovery in readings])
        catalog = catalog or stack.enter_context(open_for_writing(index, create=True))
        updater = Updater(catalog, mirrors_of(index), progress)
        notes = updater.repair_all() + _credential_notes(given)
        updates = updater.add(Reading(source, discovery, _role(role)) for source, discovery in readings)
        updater.tidy()
        return Update(catalog.name, updates, notes)


def reindex(
    *,
    rebuild: bool = False,
    prune: bool = False,
    config: Config | str | Path | None = None,
    index: Location = None,
    progress: Progress = no_progress,
) -> Update:
    """Brings every remembered source up to date, and those of a `plagindex.toml` if `config` is one.

    A source that cannot be read raises nothing: see `Update.complete`.
    """
    from indexer.catalog.sources import sources_for
    from indexer.catalog.updating import Updater, Wanted
    from indexer.catalog.writing import catch_up

    course = read_config(Path(config)) if isinstance(config, str | Path) else config
    index = index or (course.index if course and not os.environ.get("PLAGINDEX_INDEX") else None)
    requests = course.requests if course else []
    with open_for_writing(index, bool(requests), progress) as catalog:
        if rebuild:
            catalog.store.rebuild(partial(catch_up, catalog, progress=progress))
        updater = Updater(catalog, mirrors_of(index), progress, prune or bool(course and course.prune))
        notes = ["Rebuilt the search index."] * rebuild + updater.repair_all()
        if course:
            store_roster(catalog, course.roster.without(Removed(catalog)))
        known = catalog.sources()
        declared = {source.key: (source, request) for request in requests for source in sources_for(request, known)}
        updates = updater.refresh(Wanted(source, request.path, request.role) for source, request in declared.values())
        updates += updater.refresh(
            Wanted(each) for each in catalog.sources() if each.followed and each.key not in declared
        )
        updater.tidy()
        return Update(catalog.name, updates, notes)


def set_role(collection: str, role: Role | str, *, index: Location = None) -> None:
    """Changes a collection's role without reading its sources."""
    if (new := _role(role)) is None or new is Role.TEMPLATE:
        raise InputError("A collection is current, archive or reference. For starter code, give its path.")
    with open_for_writing(index) as catalog, catalog.store.lock(collection):
        if not (stored := catalog.collection(collection)):
            raise unknown_collection(collection)
        stored.role = new
        catalog.save(stored)


def forget(path: str | Path, *, index: Location = None) -> None:
    """`reindex` stops reading this source. What was indexed from it stays."""
    from indexer.catalog.sources import stored_path

    wanted = stored_path(os.fspath(path))
    with open_for_writing(index) as catalog:
        if not (sources := [source for source in catalog.sources() if source.path == wanted]):
            raise InputError(f"{wanted} is not a source of this index. `plagindex status` lists them.")
        for source in sources:
            source.followed, source.problem = False, ""
            catalog.save(source)


def _role(role: Role | str | None) -> Role | None:
    try:
        return None if role is None else Role(role)
    except ValueError:
        raise InputError(f"{role!r} is not a role. Use current, archive, reference or template.") from None


def _preview(source: Source, discovery: Discovery) -> SourceUpdate:
    found = [item.load().submission for item in discovery.found]
    skipped = [*discovery.skipped, *(item for submission in found for item in submission.skipped)]
    collections = sorted({submission.collection for submission in found})
    return SourceUpdate(
        source.path, collections, discovery.grouping, skipped=skipped, unreachable=discovery.unreachable, found=found
    )


def _credential_notes(paths: list[str]) -> list[str]:
    from indexer.intake.sources.mirrors import without_credentials

    return [
        f"The credentials for {bare} were not stored. For `reindex`, set up a git credential helper or an ssh key."
        for path in paths
        if (bare := without_credentials(path)) != path
    ]
