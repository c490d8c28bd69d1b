"""Runs a detector over a PAN list of pairs."""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from indexer.batching import batches
from indexer.errors import InputError
from indexer.model import Progress, Skipped
from indexer.output_files import write_file
from indexer.text.detectors import load_detector, passages_between
from indexer.text.files import make_folder
from indexer.text.kinds import SEMANTIC_DETECTORS, DetectorName, PanRun, Passage
from indexer.text.pan_files import PanPair, detections_xml, holds_truth
from indexer.workers import in_workers

BATCH = 24
SECONDS_FOR_A_BATCH = 600

_loaded = lru_cache(maxsize=1)(load_detector)
"""Forked workers inherit the detector. Spawned ones load it once."""


def run_pairs(
    pairs: list[PanPair], out: Path, name: DetectorName, models: Path | None, shortest: int, progress: Progress
) -> PanRun:
    if any(holds_truth(out / pair.xml_name) for pair in pairs):
        raise InputError(f"{out} holds truth files, which the detections would overwrite. Choose another folder.")
    _loaded.cache_clear()
    _loaded(name, models)
    make_folder(out)
    passages, skipped = 0, []
    for done, (pair, outcome) in enumerate(_outcomes(pairs, name, models, shortest), 1):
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
    pairs: list[PanPair], name: DetectorName, models: Path | None, shortest: int
) -> Iterator[tuple[PanPair, list[Passage] | str | None]]:
    parts = list(batches(sorted(pairs, key=lambda pair: pair.suspicious), BATCH))
    work = partial(_detect, name, models, shortest)
    # Forked processes would share the read position in WordNet's open files, and JAX deadlocks in them.
    if name in SEMANTIC_DETECTORS or len(parts) == 1:
        return (outcome for batch in parts for outcome in zip(batch, work(batch), strict=True))
    return in_workers(work, parts, SECONDS_FOR_A_BATCH)


def _detect(name: DetectorName, models: Path | None, shortest: int, batch: list[PanPair]) -> list[list[Passage] | str]:
    outcomes: list[list[Passage] | str] = []
    for pair in batch:
        try:
            outcomes.append(passages_between(*pair.documents(), _loaded(name, models), shortest))
        except InputError as error:
            outcomes.append(str(error))
    return outcomes
