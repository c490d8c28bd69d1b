"""The names and results that users of the prose API see."""

from enum import StrEnum
from pathlib import Path

from indexer.frozen import frozen
from indexer.model import Skipped

SHORTEST_PASSAGE = 150
"""In characters: the deep-learning paper's Filter II, applied to every detector."""
SHORTEST_SHOWN = 80
"""`compare` is read by a person, who also wants to see one copied sentence."""
LONGEST_TEXT = 2_000_000


class DetectorName(StrEnum):
    DEFAULT = "default"
    TFIDF = "tfidf"
    SVM = "svm"
    NAIVE_BAYES = "naive-bayes"
    LSTM = "lstm"
    DENSENET = "densenet"
    WORDNET_SVM = "wordnet-svm"


WORD_PAIR_DETECTORS = (DetectorName.SVM, DetectorName.NAIVE_BAYES)
NEURAL_DETECTORS = (DetectorName.LSTM, DetectorName.DENSENET)
SEMANTIC_DETECTORS = (*NEURAL_DETECTORS, DetectorName.WORDNET_SVM)


class Reuse(StrEnum):
    COPY = "copy"
    REWORDING = "rewording"
    SUMMARY = "summary"


@frozen(enforced=True, slots=True)
class Passage:
    """`suspicious` and `source` are ranges of characters."""

    suspicious: range
    source: range
    score: float
    reuse: Reuse


@frozen(enforced=True, slots=True)
class PanRun:
    pairs: int
    """How many were checked and have a file."""
    passages: int
    skipped: list[Skipped]


@frozen(enforced=True, slots=True)
class Training:
    written: list[Path]
    skipped: list[Skipped]
    """Models for which the corpus has no data."""
