"""Rough passages: places where two texts share many pairs of nearby words."""

import numpy as np

from indexer.text.align.weighted_text import WeightedText
from indexer.text.passages import WordMatch, clusters, equal_keys
from indexer.text.split_text import Floats, Integers

REACH = 3
"""Two content words make a seed when they stand this close in both texts, in either order."""
MOST_REPEATS = 6
CELL = 10
LEAST_SUPPORT = 1.5
GAP = 28
LEAST_EVIDENCE = 3.0


def rough_matches(a: WeightedText, b: WeightedText) -> list[WordMatch]:
    dots = _dots(a, b)
    # A word that matches in several places counts for less in each.
    rivals = np.bincount(dots[:, 0])[dots[:, 0]] * np.bincount(dots[:, 1])[dots[:, 1]]
    dots = dots[_support(dots, a.weights[dots[:, 0]] / np.sqrt(rivals)) >= LEAST_SUPPORT]
    matches = []
    for cluster in clusters(dots, GAP):
        evidence = min(a.weights[np.unique(cluster[:, 0])].sum(), b.weights[np.unique(cluster[:, 1])].sum())
        if evidence >= LEAST_EVIDENCE:
            first, last = cluster.min(axis=0), cluster.max(axis=0) + 1
            matches.append(WordMatch(range(first[0], last[0]), range(first[1], last[1]), float(evidence)))
    return matches


def _dots(a: WeightedText, b: WeightedText) -> Integers:
    """Rows of (position in a, position in b) for each word of each seed."""
    (keys_a, words_a), (keys_b, words_b) = _word_pairs(a), _word_pairs(b)
    in_a, in_b = equal_keys(keys_a, keys_b, MOST_REPEATS)
    width = len(b.document)
    dots = [(words_a[in_a] * width + words_b[in_b]).ravel()]
    in_a, in_b = equal_keys(a.grams[2], b.grams[2], MOST_REPEATS)
    dots += [(in_a + offset) * width + in_b + offset for offset in range(3)]
    return np.column_stack(np.divmod(np.unique(np.concatenate(dots)), width))


def _word_pairs(side: WeightedText) -> tuple[Integers, Integers]:
    codes, content = side.document.codes, np.flatnonzero(side.is_content)
    pairs = np.vstack([np.column_stack((content[:-step], content[step:])) for step in range(1, REACH + 1)])
    pairs = np.where((codes[pairs[:, 0]] > codes[pairs[:, 1]])[:, None], pairs[:, ::-1], pairs)
    return codes[pairs[:, 0]] << 32 | codes[pairs[:, 1]], pairs


def _support(dots: Integers, weights: Floats) -> Floats:
    """The weight of the dots in each dot's cell of a grid and in the eight cells around it."""
    row = 1 << 32
    cells, cell_of = np.unique(dots[:, 0] // CELL * row + dots[:, 1] // CELL, return_inverse=True)
    running = np.concatenate(([0], np.cumsum(np.bincount(cell_of, weights))))
    support: Floats = np.zeros(len(cells))
    for shift in (-row, 0, row):
        support += (
            running[np.searchsorted(cells, cells + shift + 2)] - running[np.searchsorted(cells, cells + shift - 1)]
        )
    return support[cell_of]
