"""The paper's table of text similarity features, on which all three classifiers are fitted."""

import random

import numpy as np

from indexer.errors import InputError
from indexer.text.pan_files import Example
from indexer.text.passages import WordMatch
from indexer.text.semantic.detector import features_of
from indexer.text.semantic.lexicon import IN_USE, lexicon
from indexer.text.semantic.phases import METEOR_HIGH, prepared, sentence_phase
from indexer.text.split_text import Flags, Floats

MOST_ROWS = 12_000
FEWEST_OF_A_KIND = 10


def feature_table(examples: list[Example], seed: int) -> tuple[Floats, Flags]:
    """The pairs of sentences that METEOR leaves open, each labelled by whether it lies in a true case."""
    with IN_USE:
        try:
            return _table(examples, seed)
        finally:
            lexicon().forget_words()


def _table(examples: list[Example], seed: int) -> tuple[Floats, Flags]:
    rows: list[Floats] = []
    labels: list[bool] = []
    for example in random.Random(seed).sample(examples, len(examples)):
        a, b = prepared(example.a), prepared(example.b)
        doubtful = [candidate for candidate in sentence_phase(a, b) if candidate.score < METEOR_HIGH]
        rows += list(features_of(a, b, doubtful))
        for candidate in doubtful:
            sentences = WordMatch(example.a.sentences[candidate.a], example.b.sentences[candidate.b])
            labels.append(any(sentences.touches(case) for case in example.cases))
        if len(rows) >= MOST_ROWS:
            break
    if min(labels.count(True), labels.count(False)) < FEWEST_OF_A_KIND:
        raise InputError("The corpus is too small. It needs more reworded sentences, and more that only look alike.")
    return np.array(rows), np.array(labels)
