"""The verbs that need no index."""

import os
from collections.abc import Iterable
from pathlib import Path

from indexer.intake.found import IntakeOptions
from indexer.intake.scan_inputs import ScanInputs
from indexer.model import Progress, no_progress
from indexer.pipeline.compare import compare_paths
from indexer.pipeline.scan import scan_paths
from indexer.pipeline.settings import Settings, model_for
from indexer.results import Result
from indexer.retrieval.parameters import LanguageModel

Paths = str | Path | Iterable[str | Path]


def listed(paths: Paths) -> list[str]:
    return list(dict.fromkeys(os.fspath(path) for path in ([paths] if isinstance(paths, str | Path) else paths)))


def scan(
    paths: Paths,
    *,
    template: Paths = (),
    archive: Paths = (),
    method: str = "evidence",
    model: LanguageModel | None = None,
    all_pairs: bool = False,
    layout: str | None = None,
    exclude: str | Iterable[str] = (),
    prose: bool = False,
    progress: Progress = no_progress,
) -> Result:
    """Checks a class once, and leaves nothing behind. One path holds the class; of several, each is a submission."""
    intake = IntakeOptions(layout, tuple(listed(exclude)), prose)
    inputs = ScanInputs(listed(paths), listed(template), listed(archive), intake)
    return scan_paths(inputs, Settings(model_for(method, model), all_pairs), progress)


def compare(
    a: str | Path,
    b: str | Path,
    *,
    template: Paths = (),
    exclude: str | Iterable[str] = (),
    prose: bool = False,
    progress: Progress = no_progress,
) -> Result:
    """The result has this one pair, flagged or not. `result.evidence(result.pairs[0])` aligns it."""
    intake = IntakeOptions(None, tuple(listed(exclude)), prose)
    return compare_paths(os.fspath(a), os.fspath(b), ScanInputs([], listed(template), [], intake), progress)
