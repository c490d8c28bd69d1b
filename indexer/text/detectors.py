"""Finds a detector by name, importing only what that one needs."""

from pathlib import Path

from indexer.analysis.words import stems
from indexer.errors import InputError
from indexer.extras import needs_extra
from indexer.text.kinds import SEMANTIC_DETECTORS, WORD_PAIR_DETECTORS, DetectorName, Passage
from indexer.text.languages import ENGLISH, INDONESIAN
from indexer.text.passages import Detector, long_enough
from indexer.text.split_text import SplitText
from indexer.text.weights import load_weights


def detector_named(name: str) -> DetectorName:
    try:
        return DetectorName(name)
    except ValueError:
        raise InputError(f"There is no detector `{name}`. Choose from: {', '.join(DetectorName)}.") from None


def load_detector(name: DetectorName, models: Path | None = None) -> Detector:
    """Whatever is missing, be it a library, WordNet or a model, is reported here and not in the middle of a run."""
    stems([])
    with needs_extra("text"):
        if name == DetectorName.TFIDF:
            from indexer.text.tfidf import detect

            return detect
        if name in WORD_PAIR_DETECTORS:
            from indexer.text.wordpairs.detector import WordPairDetector

            return WordPairDetector(name, models)
        if name in SEMANTIC_DETECTORS:
            from indexer.text.semantic.detector import SemanticDetector

            return SemanticDetector(name, load_weights(models, name))
    from indexer.text.align.detector import Aligner

    return Aligner(load_weights(models, name))


def passages_between(a: SplitText, b: SplitText, detector: Detector, shortest: int) -> list[Passage]:
    return [
        Passage(a.characters(match.a), b.characters(match.b), match.score, match.reuse)
        for match in detector(a, b)
        if long_enough(a, b, match, shortest)
    ]


def language_warning(name: DetectorName, a: str, b: str) -> str:
    """Empty if the detector is made for texts in these languages."""
    if {a, b} == {ENGLISH, INDONESIAN}:
        advice = "One text is Indonesian and the other English. To find translations, use --detector svm."
        return "" if name in WORD_PAIR_DETECTORS else advice
    if a != b:
        return f"One text is {a.title()} and the other {b.title()}. No detector finds translations between them."
    if a != ENGLISH and name in (*WORD_PAIR_DETECTORS, *SEMANTIC_DETECTORS):
        return f"The texts are {a.title()}, and `{name}` knows English words. The default detector suits them better."
    return ""
