"""The verbs that need no index."""

import os
from pathlib import Path
from typing import Unpack

from indexer.api.keywords import with_options
from indexer.api.options import ClassOptions, CompareOptions, Paths, ScanOptions, listed
from indexer.api.settings import intake_options, search_settings
from indexer.errors import InputError
from indexer.intake.scan_inputs import ScanInputs
from indexer.intake.sources.mirrors import is_remote
from indexer.model import Progress, no_progress
from indexer.results import Result
from indexer.store.location import Location, has_index


@with_options
def scan(paths: Paths, *, progress: Progress = no_progress, **options: Unpack[ScanOptions]) -> Result:
    """Checks a class once, and leaves nothing behind. One path holds the class; of several, each is a submission."""
    from indexer.pipeline.scan import scan_paths

    return scan_paths(scan_inputs(paths, options), search_settings(options), progress)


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
        if inputs.archives or options["layout"]:
            raise InputError("--archive and --layout describe a class. Name the class with --class, or drop them.")
        if may_be_indexed(a, b, options) and has_index(index):
            from indexer.api.index import Index

            with Index(index) as opened:
                return opened.compare(os.fspath(a), os.fspath(b))
    return compare_paths(os.fspath(a), os.fspath(b), inputs, progress)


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
