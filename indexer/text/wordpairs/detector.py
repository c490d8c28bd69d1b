"""Both classifiers are linear, so one class runs either from its weights."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse, special

from indexer.text.languages import ENGLISH, INDONESIAN
from indexer.text.passages import Seed, WordMatch, merged_seeds, without_overlaps
from indexer.text.split_text import Floats, SplitText
from indexer.text.vectors import Matrix, columns_of, count_matrix, nearest, presence_matrices
from indexer.text.weights import Weights, load_weights, part_of
from indexer.text.wordpairs.features import LatentSpace, Stems, binned, similarities, word_pairs

ENGLISH_MODEL, TRANSLATION_MODEL = "word-pairs-english", "word-pairs-indonesian"
FEWEST_WORDS = 3
FEWEST_COMMON_WORDS = 3
LEAST_COMMON_SHARE = 0.4
LEAST_LATENT_COSINE = 0.5
"""The classifiers learn that half of all pairs are copies, so they are shown only pairs that pass these tests."""
FEWEST_TRANSLATED_SENTENCES = 2
GAP = 2


def design_matrix(kind: str, pair_counts: Matrix, similarity: Floats) -> Matrix:
    blocks = (pair_counts, similarity) if kind == "svm" else (pair_counts.sign(), binned(similarity))
    return sparse.hstack([sparse.csr_array(block) for block in blocks], format="csr")


class PairClassifier:
    def __init__(self, kind: str, weights: Weights) -> None:
        self.space = LatentSpace(part_of(weights, "latent"))
        self._kind = kind
        self._pairs = columns_of(weights["pairs"].tolist())
        self._linear = part_of(weights, kind)

    def margins(self, a: Sequence[Stems], b: Sequence[Stems]) -> Floats:
        """Positive for a copy."""
        counts = count_matrix([word_pairs(x, y) for x, y in zip(a, b, strict=True)], self._pairs)
        rows = design_matrix(self._kind, counts, similarities(a, b, self.space))
        margins: Floats = rows @ self._linear["weights"] + self._linear["bias"]
        return margins


class WordPairDetector:
    def __init__(self, kind: str, models: Path | None) -> None:
        self._kind, self._models = kind, models
        self._classifiers: dict[str, PairClassifier] = {}
        has_translations = models and (models / f"{TRANSLATION_MODEL}.npz").exists()
        self._classifier(TRANSLATION_MODEL if has_translations else ENGLISH_MODEL)  # A wrong folder fails at once.

    def __call__(self, a: SplitText, b: SplitText) -> list[WordMatch]:
        if (a.language, b.language) == (ENGLISH, INDONESIAN):
            return without_overlaps(match.swapped() for match in self(b, a))
        translated = (a.language, b.language) == (INDONESIAN, ENGLISH)
        classifier = self._classifier(TRANSLATION_MODEL if translated else ENGLISH_MODEL)
        here, there = ([text.content_stems(sentence) for sentence in text.sentences] for text in (a, b))
        if translated:
            near = nearest(classifier.space.project(here), classifier.space.project(there), 2, LEAST_LATENT_COSINE)
        else:
            sharing = nearest(*presence_matrices(here, there), 2, FEWEST_COMMON_WORDS)
            near = (s for s in sharing if 2 * s.score >= LEAST_COMMON_SHARE * (len(here[s.a]) + len(there[s.b])))
        candidates = [seed for seed in near if min(len(here[seed.a]), len(there[seed.b])) >= FEWEST_WORDS]
        if not candidates:
            return []
        margins = classifier.margins([here[seed.a] for seed in candidates], [there[seed.b] for seed in candidates])
        seeds = [
            Seed(candidates[row].a, candidates[row].b, special.expit(margins[row]))
            for row in np.flatnonzero(margins > 0).tolist()
        ]
        return merged_seeds(a, b, seeds, GAP, FEWEST_TRANSLATED_SENTENCES if translated else 1)

    def _classifier(self, model: str) -> PairClassifier:
        if model not in self._classifiers:
            self._classifiers[model] = PairClassifier(self._kind, load_weights(self._models, model))
        return self._classifiers[model]
