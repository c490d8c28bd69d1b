"""Runs a detector over a PAN list of pairs."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from indexer.batching import batches
from indexer.errors import InputError
from indexer.model import Progress, Skipped
from indexer.output_files import write_file
from indexer.text.detectors import load_detector, passages_between
from indexer.text.files import make_folder
from indexer.text.kinds import SEMANTIC_DETECTORS, DetectorName, PanRun, Passage
from indexer.text.pan_files import PanPair, detections_xml, holds_truth, read_split
from indexer.workers import in_workers

BATCH = 24
SECONDS_FOR_A_BATCH = 600


class _Detection:
    """The work on one batch. Forked workers inherit its detector, and others load their own."""

    def __init__(self, name: DetectorName, models: Path | None, shortest: int) -> None:
        self._settings = name, models, shortest
        self._detector = load_detector(name, models)
        self._shortest = shortest

    def __reduce__(self) -> tuple[object, ...]:
        return _Detection, self._settings

    def __call__(self, batch: list[PanPair]) -> list[list[Passage] | str]:
        read = lru_cache(maxsize=4)(read_split)  # Sorted pairs repeat their suspicious document.
        outcomes: list[list[Passage] | str] = []
        for pair in batch:
            try:
                texts = read(pair.suspicious), read(pair.source)
                outcomes.append(passages_between(*texts, self._detector, self._shortest))
            except InputError as error:
                outcomes.append(str(error))
        return outcomes


def run_pairs(
    pairs: list[PanPair], out: Path, name: DetectorName, models: Path | None, shortest: int, progress: Progress
) -> PanRun:
    if any(holds_truth(out / pair.xml_name) for pair in pairs):
        raise InputError(f"{out} holds truth files, which the detections would overwrite. Choose another folder.")
    work = _Detection(name, models, shortest)
    make_folder(out)
    passages, skipped = 0, []
    for done, (pair, outcome) in enumerate(_outcomes(pairs, name, work), 1):
        if isinstance(outcome, list):
            write_file(out / pair.xml_name, detections_xml(pair, outcome))
            passages += len(outcome)
        else:
            # An earlier run's file would pass for this run's answer.
            (out / pair.xml_name).unlink(missing_ok=True)
            skipped.append(Skipped(pair.xml_name, outcome or "It took too much time or memory. Split the documents."))
        progress("Comparing", done, len(pairs))
    return PanRun(len(pairs) - len(skipped), passages, skipped)


def _outcomes(
    pairs: list[PanPair], name: DetectorName, work: _Detection
) -> Iterator[tuple[PanPair, list[Passage] | str | None]]:
    parts = list(batches(sorted(pairs, key=lambda pair: pair.suspicious), BATCH))
    # Forked processes would share the read position in WordNet's open files, and JAX deadlocks in them.
    if name in SEMANTIC_DETECTORS or len(parts) == 1:
        return (outcome for batch in parts for outcome in zip(batch, work(batch), strict=True))
    return in_workers(work, parts, SECONDS_FOR_A_BATCH)
