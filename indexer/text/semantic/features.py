"""The 42 features of two sentences: five sentence measures under eight word measures, optimised fuzzy, and gross."""

from collections.abc import Sequence

import numpy as np

from indexer.text.semantic.lexicon import DEPTH, HYBRID, lexicon
from indexer.text.split_text import Floats

FEATURES = 42
SEMANTIC_SHARE = 0.8
_FUZZY_STEPS = np.array([1e-9, 0.3, 0.5, 0.7, 1 - 1e-9])
_FUZZY_VALUES = np.array([0, 0.2, 0.3, 0.5, 0.7, 1])


def sentence_features(suspicious: Sequence[str], source: Sequence[str]) -> Floats:
    """Eight each of fuzzy, Jaccard, cosine, Dice and syntactic similarity, then optimised fuzzy and gross."""
    a, b = list(dict.fromkeys(suspicious)), list(dict.fromkeys(source))
    alike = lexicon().similarities(a, b)
    only_b = ~np.isin(b, a)
    # Over the mutual list, which is a's words and then b's others: each word's best match, and where that stands.
    meaning_a = np.hstack((np.ones(alike.shape[:2]), alike.max(axis=1)[:, only_b]))
    meaning_b = np.hstack((alike.max(axis=2), np.ones((len(alike), only_b.sum()))))
    same = np.array(a)[:, None] == np.array(b)
    order_a = np.hstack((np.tile(np.arange(len(a)), (len(alike), 1)), alike.argmax(axis=1)[:, only_b]))
    order_b = np.hstack(((alike + same).argmax(axis=2), np.tile(np.flatnonzero(only_b), (len(alike), 1))))
    order_a, order_b = (order_a + 1) * (meaning_a > 0), (order_b + 1) * (meaning_b > 0)

    product, square_a, square_b = (
        (x * y).sum(axis=1) for x, y in ((meaning_a, meaning_b), (meaning_a, meaning_a), (meaning_b, meaning_b))
    )
    dice = 2 * product / (square_a + square_b)
    syntactic = 1 - np.linalg.norm(order_a - order_b, axis=1) / np.linalg.norm(order_a + order_b, axis=1)
    stepped = _FUZZY_VALUES[np.searchsorted(_FUZZY_STEPS, alike[DEPTH], "right")]
    return np.hstack(
        (
            _fuzzy(alike),
            product / (square_a + square_b - product),
            product / np.sqrt(square_a * square_b),
            dice,
            syntactic,
            _fuzzy(stepped),
            SEMANTIC_SHARE * dice[HYBRID] + (1 - SEMANTIC_SHARE) * syntactic[HYBRID],
        )
    )


def gross_similarity(suspicious: Sequence[str], source: Sequence[str]) -> float:
    return float(sentence_features(suspicious, source)[-1])


def _fuzzy(alike: Floats) -> Floats:
    memberships: Floats = (1 - (1 - alike).prod(axis=-1)).mean(axis=-1)
    return memberships
