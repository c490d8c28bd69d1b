"""The paper's pipeline, with any of its three classifiers."""

from functools import cached_property
from itertools import compress

import numpy as np

from indexer.text.document import Document, Floats
from indexer.text.passages import Match, Seed
from indexer.text.semantic.classifiers import Classifier, import_keras, load_classifier
from indexer.text.semantic.features import sentence_features
from indexer.text.semantic.lexicon import lexicon
from indexer.text.semantic.merging import selected_passages
from indexer.text.semantic.phases import METEOR_HIGH, Prepared, prepared, sentence_phase
from indexer.text.weights import Weights


class SemanticDetector:
    def __init__(self, kind: str, weights: Weights) -> None:
        self._kind, self._weights = kind, weights
        # What is missing should stop a run at its start.
        if kind != "wordnet-svm":
            import_keras()
        lexicon()

    @cached_property
    def _classifier(self) -> Classifier:
        return load_classifier(self._kind, self._weights)

    def __call__(self, suspicious: Document, source: Document) -> list[Match]:
        a, b = prepared(suspicious), prepared(source)
        candidates = sentence_phase(a, b)
        seeds = [seed for seed in candidates if seed.score >= METEOR_HIGH]
        if doubtful := [seed for seed in candidates if seed.score < METEOR_HIGH]:
            seeds += compress(doubtful, self._classifier(features_of(a, b, doubtful)))
        return selected_passages(a, b, seeds)


def features_of(a: Prepared, b: Prepared, seeds: list[Seed]) -> Floats:
    return np.array([sentence_features(a.sentences[seed.a], b.sentences[seed.b]) for seed in seeds])
