"""The prose verbs. Each imports what it needs when it is called, so that checking code waits for none of it."""

from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from indexer.errors import InputError
from indexer.extras import needs_extra
from indexer.model import Progress, no_progress
from indexer.text.kinds import SHORTEST_PASSAGE, SHORTEST_SHOWN, PanRun, Passage, Training

if TYPE_CHECKING:
    from indexer.results import Result

PathArgument = str | PathLike[str]


def compare(
    a: PathArgument,
    b: PathArgument,
    *,
    detector: str = "default",
    models: PathArgument | None = None,
    min_length: int = SHORTEST_SHOWN,
) -> "Result":
    """The evidence for two documents, folders or archives. The result is the same in either order."""
    from indexer.text.comparing import compare_prose, read_prose
    from indexer.text.detectors import detector_named, load_detector

    name = detector_named(detector)
    if fspath(a) == fspath(b) == "-":
        raise InputError("Only one side can be standard input. Give the other as a file.")
    sides = read_prose(fspath(a)), read_prose(fspath(b))
    return compare_prose(*sides, name, load_detector(name, _folder(models)), min_length)


def find_passages(
    suspicious: str,
    source: str,
    *,
    detector: str = "default",
    models: PathArgument | None = None,
    min_length: int = SHORTEST_PASSAGE,
) -> list[Passage]:
    """The passages of the text `suspicious` that reuse the text `source`, in order."""
    from indexer.text.detectors import detector_named, load_detector, passages_between
    from indexer.text.split_text import SplitText, require_size

    require_size("A text", max(len(suspicious), len(source)))
    detect = load_detector(detector_named(detector), _folder(models))
    return passages_between(SplitText(suspicious), SplitText(source), detect, min_length)


def pan(
    pairs: PathArgument,
    src: PathArgument,
    susp: PathArgument,
    out: PathArgument,
    *,
    detector: str = "default",
    models: PathArgument | None = None,
    min_length: int = SHORTEST_PASSAGE,
    progress: Progress = no_progress,
) -> PanRun:
    """Write one file of PAN's XML to `out` for each line of `pairs`."""
    from indexer.text.batch import run_pairs
    from indexer.text.detectors import detector_named
    from indexer.text.pan_files import read_pairs

    listed = read_pairs(Path(pairs), Path(src), Path(susp))
    return run_pairs(listed, Path(out), detector_named(detector), _folder(models), min_length, progress)


def train(
    corpus: PathArgument,
    out: PathArgument,
    *,
    detectors: Iterable[str] = (),
    seed: int = 0,
    progress: Progress = no_progress,
) -> Training:
    """Fit the models of `detectors` (by default, all that `corpus` has data for), and write them to `out`."""
    from indexer.text.detectors import detector_named

    with needs_extra("text"):
        from indexer.text.training import train_models

    return train_models(Path(corpus), Path(out), [detector_named(name) for name in detectors], seed, progress)


def _folder(models: PathArgument | None) -> Path | None:
    return None if models is None else Path(models)
