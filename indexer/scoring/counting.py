"""One view's n-grams over a cohort: who has which."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.views import Run
from indexer.arrays import (
    Hashes,
    Indices,
    Mask,
    Scalar,
    changes,
    counts,
    distinct,
    joined,
    ranks_in_runs,
    running_count,
    sort_with_places,
    taken,
)
from indexer.scoring.population import Population

_POSITIONS_AT_ONCE = 65_536


class CountedGrams:
    """Each position of the run stands for the n-gram that begins there. Equal n-grams share a number below `size`.

    An occurrence is an n-gram's first, second or later appearance in a solution, so code matches only as often as
    both have it. A first occurrence has its n-gram's number, and the later ones have negative numbers. One array then
    tells all three things about a position, which matters because a cohort's memory is mostly such arrays.
    """

    def __init__(self, run: Run, hashes: Hashes, population: Population, sought: Mapping[Hashable, Hashes]) -> None:
        """The hashes are used up."""
        self.run, self.size, repeats = run, 0, 0
        self.occurrence = np.empty(len(hashes), np.int32)
        """By position."""
        has_attempts = len(population.voter) > population.voter[-1] + 1  # A person's later ones have no further say.
        self._is_vote = np.empty(len(hashes), np.bool_) if has_attempts else None
        low, votes, repeated, shared, shared_repeats = sort_with_places(hashes), [], [], [], []
        for places, is_new in _equal_together(hashes, low):
            holder, number = run.unit.take(places), running_count(is_new) - 1
            firsts, is_first = np.flatnonzero(is_new), is_new | changes(holder)
            later = np.flatnonzero(~is_first)
            slots = firsts.take(number[later]) + ranks_in_runs(later - np.arange(len(later)))
            uses = np.bincount(slots)
            used = np.flatnonzero(uses > 0)
            number += self.size
            repeated.append(number[used])
            shared_repeats.append(uses[used] > 1)
            number[later] = -repeats - running_count(uses > 0).take(slots)
            self.occurrence[places] = number
            holders = np.add.reduceat(is_first, firsts, dtype=np.int32)
            shared.append(holders > 1)
            if self._is_vote is not None:
                self._is_vote[places] = is_vote = is_new | changes(population.voter[holder])
                holders = np.add.reduceat(is_vote, firsts, dtype=np.int32)
            votes.append(holders)
            self.size, repeats = self.size + len(firsts), repeats + len(used)
        self._repeated = joined(repeated, np.int32)[::-1].copy()
        self.voters: Indices = joined(votes, np.int32)
        """By n-gram."""
        self.is_shared: Mask = np.append(joined(shared, np.bool_), joined(shared_repeats, np.bool_)[::-1])
        """By occurrence: several solutions have it."""
        self.found = {key: self.grams_at(_places_of(each, hashes, low)) for key, each in sought.items()}
        """For each array of sought hashes, the n-grams that are among them."""

    @property
    def is_first(self) -> Mask:
        """By position: its solution has not had this n-gram before."""
        return self.occurrence >= 0

    def grams_at(self, positions: Mask | Indices) -> Indices:
        grams = self.occurrence[positions]
        is_later = grams < 0
        grams[is_later] = taken(self._repeated, grams[is_later])
        return grams

    def by_occurrence(self, by_gram: NDArray[Scalar]) -> NDArray[Scalar]:
        return np.append(by_gram, taken(by_gram, self._repeated))

    def by_position(self, by_gram: NDArray[Scalar]) -> NDArray[Scalar]:
        return taken(self.by_occurrence(by_gram), self.occurrence)

    def count(self, by_solution: Indices | Mask) -> Indices:
        """By n-gram, the sum over its voters. Most have the same value, 0 or 1, so only the others are visited."""
        sizes = self.run.unit_size
        usual = int(sizes[by_solution == 1].sum() >= sizes[by_solution == 0].sum())
        totals = self.voters * np.int32(usual)
        if (excess := by_solution.astype(np.int32) - usual).any():
            votes = np.repeat(excess != 0, sizes) & (self.is_first if self._is_vote is None else self._is_vote)
            np.add.at(totals, self.occurrence[votes], excess.repeat(counts(votes, sizes)))
        return totals

    def standing_for(self, grams: Indices) -> Mask:
        """Marks the positions of these n-grams."""
        if not len(grams):
            return np.zeros(len(self.occurrence), np.bool_)
        is_wanted = np.zeros(self.size, np.bool_)
        is_wanted[grams] = True
        return self.by_position(is_wanted)

    def held_at(self, positions: Mask) -> Mask:
        """Marks every position whose n-gram stands at one of these too."""
        return self.standing_for(self.grams_at(positions))


def _equal_together(hashes: Hashes, low: np.uint64) -> Iterator[tuple[Indices, Mask]]:
    """Yields whole runs of the sorted hashes, a few at a time, so that the temporary arrays stay in the cache.

    Each batch has its positions, and marks for where a run begins.
    """
    bounds = np.append(distinct(hashes.searchsorted(hashes[::_POSITIONS_AT_ONCE] & ~low)), len(hashes))
    for start, stop in pairwise(bounds.tolist()):
        yield (hashes[start:stop] & low).view(np.int64), changes(hashes[start:stop] & ~low)


def _places_of(wanted: Hashes, hashes: Hashes, low: np.uint64) -> Indices:
    """One position for each wanted hash that is among the sorted ones."""
    if not len(hashes):
        return np.zeros(0, np.intp)
    wanted = distinct(wanted & ~low)
    nearest = hashes.take(hashes.searchsorted(wanted), mode="clip")
    return (nearest[nearest & ~low == wanted] & low).view(np.int64)
