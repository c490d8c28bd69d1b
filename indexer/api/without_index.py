"""The verbs that need no index. Those that take names or ids look them up in one, unless they are given a class."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from indexer.api.class_lists import ScanClassLists
from indexer.api.keywords import with_options
from indexer.api.options import ClassOptions, CompareOptions, Paths, ScanOptions, listed
from indexer.api.settings import intake_options, search_settings
from indexer.errors import InputError
from indexer.intake.scan_inputs import ScanInputs
from indexer.intake.sources.mirrors import is_remote
from indexer.model import Progress, Submission, no_progress
from indexer.pipeline.settings import Settings
from indexer.results import Result
from indexer.store.location import Location, has_index

if TYPE_CHECKING:
    from indexer.api.case_ids import CaseIds
    from indexer.api.index import Index
    from indexer.api.typed import Case


@with_options
def scan(paths: Paths, *, progress: Progress = no_progress, **options: Unpack[ScanOptions]) -> Result:
    """Checks a class once, and leaves nothing behind. One path holds the class; of several, each is a submission."""
    from indexer.pipeline.scan import scan_paths

    lists = ScanClassLists(options["class_list"])
    result = scan_paths(scan_inputs(paths, options), search_settings(options), progress, lists.with_owners)
    return lists.finished(result, options["section"])


@with_options
def compare(
    a: str | Path,
    b: str | Path,
    *,
    index: Location = None,
    progress: Progress = no_progress,
    **options: Unpack[CompareOptions],
) -> Result:
    """The result has this one pair, flagged or not. `result.evidence(result.pairs[0])` aligns it.

    `a` and `b` are paths, or names among `classmates`, or else names in `index` as `check` prints them.
    """
    from indexer.pipeline.compare import compare_paths

    inputs = scan_inputs(options["classmates"], options)
    if not inputs.paths:
        if inputs.archives or options["layout"] or options["class_list"]:
            raise _no_class("--archive, --layout and --class-list")
        if may_be_indexed(a, b, options) and has_index(index):
            from indexer.api.index import Index

            with Index(index) as opened:
                return opened.compare(os.fspath(a), os.fspath(b), key=options["key"])
        if may_be_indexed(a, b, options) and (name := next(side for side in (a, b) if not os.path.lexists(side))):
            raise InputError(f"{name} does not exist. If it is a name that `scan` printed, add --class PATH.")
    lists, key = ScanClassLists(options["class_list"]), _key(options)
    sides = key.real_name(os.fspath(a)), key.real_name(os.fspath(b))

    def flagged() -> set[str]:
        return {pair.id for pair in _scanned(options, progress)[0].flagged}

    return lists.noted(compare_paths(*sides, inputs, progress, lists.with_owners, flagged))


@with_options
def compare_case(
    case: "Case", *, index: Location = None, progress: Progress = no_progress, **options: Unpack[CompareOptions]
) -> Result:
    """Like `compare`, for a case by its id or the start of it: as `index` pinned it, or among `classmates`."""
    if not _has_class(options):
        with _index_instead_of_class(index) as opened:
            return opened.compare_case(case, key=options["key"])
    if isinstance(case, str):
        from indexer.api.typed_in_scan import sides_in_scan
        from indexer.catalog.typed_ids import TypedId

        typed = TypedId(case)
        if not (sides := sides_in_scan(typed, _scanned(options, progress)[0], _key(options))):
            raise InputError(f"That class has no case {typed.text}. Give the paths and options that `scan` had.")
        case = sides[0].key, sides[1].key
    return compare(*case, progress=progress, **options)


@with_options
def person(
    name: str, *, index: Location = None, progress: Progress = no_progress, **options: Unpack[CompareOptions]
) -> Result:
    """One person's cases in all assignments and terms of `index`, or else among `classmates`.

    `name` is as `check` or `scan` prints it, or an id. They come first in the result's `people`, and are `asked`.
    """
    if not _has_class(options):
        with _index_instead_of_class(index) as opened:
            return opened.person(name, progress=progress, key=options["key"])
    from indexer.api.typed_in_scan import sides_in_scan
    from indexer.catalog.typed_ids import TypedId, may_be_id
    from indexer.pipeline.people.person import person_in_scan

    key, (scanned, lists) = _key(options), _scanned(options, progress)

    def sides(typed: str) -> list[Submission]:
        return sides_in_scan(TypedId(typed), scanned, key) if may_be_id(typed) else []

    return person_in_scan(scanned, lists.people(), key.real_name(name), sides)


def _index_instead_of_class(location: Location) -> "Index":
    from indexer.api.index import Index

    if not has_index(location):
        raise InputError(
            "There is no index to look in. For what `scan` printed, add --class PATH and the options that it had. "
            "Otherwise give --index."
        )
    return Index(location)


def _scanned(options: CompareOptions, progress: Progress) -> tuple[Result, ScanClassLists]:
    from indexer.pipeline.scan import scan_paths

    lists = ScanClassLists(options["class_list"])
    result = scan_paths(scan_inputs(options["classmates"], options), Settings(), progress, lists.with_owners)
    return lists.noted(result), lists


def _key(options: CompareOptions) -> "CaseIds":
    from indexer.api.case_ids import CaseIds

    return CaseIds(options["key"])


def _has_class(options: CompareOptions) -> bool:
    given = [f"--{name.replace('_', '-')}" for name, value in options.items() if value and name not in ("key", "prose")]
    if given and not options["classmates"]:
        raise _no_class(", ".join(given))
    return bool(given)


def _no_class(flags: str) -> InputError:
    return InputError(f"Without --class there is no class for {flags} to describe. Add --class PATH, or drop them.")


def may_be_indexed(a: str | Path, b: str | Path, options: CompareOptions) -> bool:
    """Whether the sides of `compare` can only be names in an index."""
    if options["classmates"] or options["template"] or options["exclude"]:
        return False
    return all(map(_may_be_name, (a, b))) and not all(os.path.lexists(side) for side in (a, b))


def _may_be_name(side: str | Path) -> bool:
    return isinstance(side, str) and side != "-" and not (side.startswith(("/", "~", "./", "../")) or is_remote(side))


def scan_inputs(paths: Paths, options: ClassOptions) -> ScanInputs:
    intake = intake_options(options, options["layout"], options["history"])
    return ScanInputs(listed(paths), listed(options["template"]), listed(options["archive"]), intake)
