"""The paper's pipeline, with any of its three classifiers."""

import weakref
from functools import cached_property, lru_cache
from itertools import compress

import numpy as np

from indexer.text.passages import Seed, WordMatch
from indexer.text.semantic.classifiers import Classifier, import_keras, load_classifier
from indexer.text.semantic.features import sentence_features
from indexer.text.semantic.lexicon import IN_USE, lexicon
from indexer.text.semantic.merging import selected_passages
from indexer.text.semantic.phases import METEOR_HIGH, Prepared, prepared, sentence_phase
from indexer.text.split_text import Floats, SplitText
from indexer.text.weights import Weights


class SemanticDetector:
    def __init__(self, kind: str, weights: Weights) -> None:
        self._kind, self._weights = kind, weights
        # What is missing should stop a run at its start.
        if kind != "wordnet-svm":
            import_keras()
        with IN_USE:
            weakref.finalize(self, lexicon().forget_words)
        self._prepared = lru_cache(maxsize=2)(prepared)

    @cached_property
    def _classifier(self) -> Classifier:
        return load_classifier(self._kind, self._weights)

    def __call__(self, suspicious: SplitText, source: SplitText) -> list[WordMatch]:
        with IN_USE:
            a, b = self._prepared(suspicious), self._prepared(source)
            candidates = sentence_phase(a, b)
            seeds = [seed for seed in candidates if seed.score >= METEOR_HIGH]
            if doubtful := [seed for seed in candidates if seed.score < METEOR_HIGH]:
                seeds += compress(doubtful, self._classifier(features_of(a, b, doubtful)))
            return selected_passages(a, b, seeds)


def features_of(a: Prepared, b: Prepared, seeds: list[Seed]) -> Floats:
    return np.array([sentence_features(a.sentences[seed.a], b.sentences[seed.b]) for seed in seeds])
