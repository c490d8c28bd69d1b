"""Two documents in one vocabulary, with how telling each word is."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from indexer.text.passages import gram_keys
from indexer.text.split_text import Flags, Floats, Integers, SplitText
from indexer.text.weights import Weights

BACKGROUND_WORDS = 12_000
BACKGROUND_MASS = 3000
"""How many words of a document's own the background counts for."""
UNKNOWN_FREQUENCY = 2e-6


@dataclass(frozen=True, slots=True)
class WeightedText:
    document: SplitText
    is_content: Flags
    grams: tuple[Integers, ...]
    """The word, word pair and word triple that begin at each position."""
    weights: Floats
    """About 0 for "the", and 1 for a word that is rare both in general and in this document."""
    rarity: Floats
    """The same, in general only."""

    def shared(self, own: range, other: "WeightedText", theirs: range, length: int = 1) -> Flags:
        """For each word of `own`: is it part of a run of `length` words that `theirs` has too?"""
        keys = self.grams[length - 1][own.start : max(own.stop - length + 1, own.start)]
        pool = np.sort(other.grams[length - 1][theirs.start : max(theirs.stop - length + 1, theirs.start)])
        covered = np.zeros(len(own), np.bool_)
        if len(pool):
            begins = pool.take(np.searchsorted(pool, keys), mode="clip") == keys
            for offset in range(length):
                covered[offset : offset + len(keys)] |= begins
        return covered

    def around(self, positions: range, margin: int) -> range:
        return range(max(positions.start - margin, 0), min(positions.stop + margin, len(self.document)))

    def weights_in(self, positions: range) -> Floats:
        return self.weights[positions.start : positions.stop]


def side_of(document: SplitText, background: Weights) -> WeightedText:
    vocabulary, words, counts = np.unique(document.codes, return_inverse=True, return_counts=True)
    known = np.searchsorted(background["codes"], vocabulary).clip(max=len(background["codes"]) - 1)
    general = np.where(background["codes"][known] == vocabulary, background["frequencies"][known], UNKNOWN_FREQUENCY)
    local = (counts + BACKGROUND_MASS * general) / (len(document) + BACKGROUND_MASS)
    # Any two tables of results share their small numbers.
    content = document.is_content & np.array([len(form) > 2 or not form.isdigit() for form in document.forms], np.bool_)
    damping = np.where(content, 1, 0.25)
    weights, rarity = (np.clip(-np.log(f) / 5 - 0.7, 0.05, 1.2)[words] * damping for f in (local, general))
    return WeightedText(
        document, content, tuple(gram_keys(document.codes, length) for length in (1, 2, 3)), weights, rarity
    )


def fit_background(documents: Iterable[SplitText]) -> Weights:
    distinct = {document.text: document for document in documents}.values()
    codes, counts = np.unique(np.concatenate([document.codes for document in distinct]), return_counts=True)
    _, spread = np.unique(np.concatenate([np.unique(document.codes) for document in distinct]), return_counts=True)
    common = np.sort(np.argsort(-spread, kind="stable")[:BACKGROUND_WORDS])
    return {"codes": codes[common], "frequencies": (counts[common] / counts.sum()).astype(np.float32)}
