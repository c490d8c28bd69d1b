"""The four kinds of feature of a pair of sentences, each given as its content words' stems."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from indexer.text.split_text import Floats
from indexer.text.vectors import Matrix, columns_of, count_matrix
from indexer.text.weights import Weights

Stems = Sequence[str]

GRAM, WINDOW = 5, 4
"""Winnowing keeps the least hash in each window of character n-grams."""
BINS = 10


def word_pairs(a: Stems, b: Stems) -> Iterator[str]:
    return map("_".join, product(a, b))


def fingerprints(letters: str) -> frozenset[int]:
    hashes = [zlib.crc32(letters[start : start + GRAM].encode()) for start in range(max(len(letters) - GRAM + 1, 1))]
    return frozenset(sliding_window_view(hashes, min(WINDOW, len(hashes))).min(axis=1).tolist() if letters else ())


def _dice(a: frozenset[object], b: frozenset[object]) -> float:
    return 2 * len(a & b) / (len(a) + len(b) or 1)


class LatentSpace:
    def __init__(self, weights: Weights) -> None:
        self._columns = columns_of(weights["terms"].tolist())
        self._vectors = weights["vectors"].astype(np.float64)

    def project(self, sentences: Sequence[Stems]) -> Floats:
        """Of unit length, or zero for a sentence of unknown words."""
        vectors: Floats = count_matrix(sentences, self._columns).sign() @ self._vectors
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-12
        return vectors


def similarities(a: Sequence[Stems], b: Sequence[Stems], space: LatentSpace) -> Floats:
    """For each pair: the share of common words, the share of common fingerprints, and the cosine under LSA."""
    pairs, prints = list(zip(a, b, strict=True)), cache(fingerprints)
    return np.column_stack(
        (
            [_dice(frozenset(x), frozenset(y)) for x, y in pairs],
            [_dice(prints("".join(x)), prints("".join(y))) for x, y in pairs],
            (space.project(a) * space.project(b)).sum(axis=1),
        )
    )


def binned(values: Floats) -> Matrix:
    """One indicator for each tenth of each similarity: naive Bayes counts events."""
    bins = (values * BINS).astype(int).clip(0, BINS - 1)
    return np.eye(BINS)[bins].reshape(len(values), -1)
