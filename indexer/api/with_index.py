"""The verbs of `Index` as functions. Each opens `index` for one call."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import unwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

from indexer.api.index import Index
from indexer.api.keywords import with_options
from indexer.api.options import (
    CheckOptions,
    ImportOptions,
    KeyOptions,
    LookupOptions,
    Names,
    Paths,
    ReindexOptions,
    RemoveOptions,
    ReviewOptions,
    RosterOptions,
    SourceOptions,
)
from indexer.model import Progress, Role, Submission, Verdict, no_progress
from indexer.results import Result
from indexer.store.location import Location

if TYPE_CHECKING:
    from indexer.api.typed import Case
    from indexer.catalog.config import Config
    from indexer.catalog.summaries import Imported, Removal, Review, ReviewEvent, RosterStatus, Status, Update

Function = TypeVar("Function")


def _like(method: Callable[..., Any]) -> Callable[[Function], Function]:
    """Gives the function the method's own description."""

    def described(function: Function) -> Function:
        function.__doc__ = unwrap(method).__doc__
        return function

    return described


@with_options
@_like(Index.check)
def check(
    collection: Names = (), *, index: Location = None, progress: Progress = no_progress, **options: Unpack[CheckOptions]
) -> Result:
    with Index(index) as opened:
        return opened.check(collection, progress=progress, **options)


@contextmanager
@with_options
@_like(Index.reporting)
def reporting(
    collection: Names = (), *, index: Location = None, progress: Progress = no_progress, **options: Unpack[CheckOptions]
) -> Iterator[Result]:
    with Index(index) as opened, opened.reporting(collection, progress=progress, **options) as result:
        yield result


@with_options
@_like(Index.lookup)
def lookup(
    path: str | Path, *, index: Location = None, progress: Progress = no_progress, **options: Unpack[LookupOptions]
) -> Result:
    with Index(index) as opened:
        return opened.lookup(path, progress=progress, **options)


@with_options
@_like(Index.add)
def index(
    paths: Paths, *, index: Location = None, progress: Progress = no_progress, **options: Unpack[SourceOptions]
) -> "Update":
    with Index(index) as opened:
        return opened.add(paths, progress=progress, **options)


@with_options
@_like(Index.reindex)
def reindex(
    *,
    config: "Config | str | Path | None" = None,
    index: Location = None,
    progress: Progress = no_progress,
    **options: Unpack[ReindexOptions],
) -> "Update":
    from indexer.catalog.config import read_config

    course = read_config(Path(config)) if isinstance(config, str | Path) else config
    with Index(index or os.environ.get("PLAGINDEX_INDEX") or (course.index if course else None)) as opened:
        return opened.reindex(config=course, progress=progress, **options)


@_like(Index.set_role)
def set_role(collection: str, role: Role | str, *, index: Location = None) -> None:
    with Index(index) as opened:
        opened.set_role(collection, role)


@_like(Index.forget)
def forget(path: str | Path, *, index: Location = None) -> None:
    with Index(index) as opened:
        opened.forget(path)


@_like(Index.status)
def status(*, index: Location = None, progress: Progress = no_progress) -> "Status":
    with Index(index) as opened:
        return opened.status(progress=progress)


@_like(Index.submissions)
def submissions(collection: str, *, index: Location = None) -> list[Submission]:
    with Index(index) as opened:
        return opened.submissions(collection)


@with_options
@_like(Index.review)
def review(
    case: "Case",
    verdict: Verdict | str,
    note: str | None = None,
    *,
    index: Location = None,
    **options: Unpack[ReviewOptions],
) -> "Review":
    with Index(index) as opened:
        return opened.review(case, verdict, note, **options)


@with_options
@_like(Index.import_reviews)
def import_reviews(path: str | Path, *, index: Location = None, **options: Unpack[ImportOptions]) -> "Imported":
    with Index(index) as opened:
        return opened.import_reviews(path, **options)


@with_options
@_like(Index.withdraw_review)
def withdraw_review(case: "Case", *, index: Location = None, **options: Unpack[ReviewOptions]) -> None:
    with Index(index) as opened:
        opened.withdraw_review(case, **options)


@with_options
@_like(Index.review_history)
def review_history(
    case: "Case | None" = None, *, index: Location = None, **options: Unpack[KeyOptions]
) -> "list[ReviewEvent]":
    with Index(index) as opened:
        return opened.review_history(case, **options)


@_like(Index.reviews)
def reviews(*, index: Location = None) -> "list[Review]":
    with Index(index) as opened:
        return opened.reviews()


@with_options
@_like(Index.roster)
def roster(path: str | Path, *, index: Location = None, **options: Unpack[RosterOptions]) -> "RosterStatus":
    with Index(index) as opened:
        return opened.roster(path, **options)


@with_options
@_like(Index.remove)
def remove(
    submissions: Names = (),
    *,
    index: Location = None,
    confirm: "Callable[[Removal], None] | None" = None,
    **options: Unpack[RemoveOptions],
) -> "Removal":
    with Index(index) as opened:
        return opened.remove(submissions, confirm=confirm, **options)


def migrate(origin: str | Path, destination: str | Path, *, progress: Progress = no_progress) -> "Status":
    """Copies a whole index to a new folder or cluster index, and returns the copy's status."""
    from indexer.catalog import migrating

    migrating.migrate(origin, destination, progress)
    return status(index=destination)
