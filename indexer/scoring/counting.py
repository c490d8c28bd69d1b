"""One view's n-grams over a cohort: who has which."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from indexer.analysis.views import Run
from indexer.arrays import (
    Hashes,
    Indices,
    Mask,
    changes,
    distinct,
    joined,
    offsets,
    ranges,
    running_count,
    sort_with_places,
)
from indexer.scoring.population import Population

_POSITIONS_AT_ONCE = 65_536


class CountedGrams:
    """Each position of the run stands for the n-gram that begins there. The hashes are used up."""

    def __init__(self, run: Run, hashes: Hashes, population: Population) -> None:
        self.run, self.bounds, size = run, offsets(run.unit_size), len(hashes)
        self.gram = np.empty(size, np.int32)
        """By position, a number below `size` that equal n-grams share."""
        self.is_first = np.empty(size, np.bool_)
        """By position: its solution has not had this n-gram before."""
        self.occurrence = np.empty(size, np.int32)
        """By position, a number up to `shared`, or 0 if no other solution has it.

        An n-gram's repeat has another number, so code matches only as often as both have it.
        """
        has_attempts = len(population.voter) > population.voter[-1] + 1  # A person's later ones have no further say.
        self._is_vote = np.empty(size, np.bool_) if has_attempts else self.is_first
        self.size, self.shared, votes = 0, 0, []
        for places, is_new in _equal_together(hashes):
            holder, gram = run.unit.take(places), running_count(is_new) - 1
            firsts, is_first = np.flatnonzero(is_new).astype(np.int32), is_new | changes(holder)
            self.gram.put(places, gram + self.size)
            self.is_first.put(places, is_first)
            steps = np.arange(len(places), dtype=np.int32)
            steps -= np.maximum.accumulate(steps * is_first)
            steps += firsts.take(gram)
            is_shared = np.bincount(steps) > 1
            numbers = running_count(is_shared) + self.shared
            self.occurrence.put(places, (numbers * is_shared).take(steps))
            self.shared = int(numbers[-1])
            if has_attempts:
                is_first = is_new | changes(population.voter[holder])
                self._is_vote.put(places, is_first)
            votes.append(np.add.reduceat(is_first, firsts, dtype=np.int32))
            self.size += len(firsts)
        self.voters: Indices = joined(votes, np.int32)
        """By n-gram."""

    def of(self, solution: int) -> slice:
        return slice(self.bounds[solution], self.bounds[solution + 1])

    def count(self, by_solution: Indices | Mask) -> Indices:
        """By n-gram, the sum over its voters. It is mostly 1 for each, so only the exceptions are visited."""
        unusual = np.flatnonzero(by_solution != 1)
        places = ranges(self.bounds[unusual], self.run.unit_size[unusual])
        places = places[self._is_vote[places]]
        counts = self.voters.copy()
        np.add.at(counts, self.gram[places], by_solution.astype(np.int32)[self.run.unit[places]] - np.int32(1))
        return counts

    def held_at(self, positions: Mask) -> Mask:
        """Marks every position whose n-gram stands at one of these too."""
        held = np.zeros(self.size, np.bool_)
        held[self.gram[positions]] = True
        return held.take(self.gram)


def _equal_together(hashes: Hashes) -> Iterator[tuple[Indices, Mask]]:
    """Sorts the hashes in place. Yields whole runs, a few at a time, so that the temporary arrays stay in the cache.

    Each batch has its positions, and marks for where a run begins.
    """
    low = sort_with_places(hashes)
    bounds = np.append(distinct(hashes.searchsorted(hashes[::_POSITIONS_AT_ONCE] & ~low)), len(hashes))
    for start, stop in pairwise(bounds.tolist()):
        yield (hashes[start:stop] & low).view(np.int64), changes(hashes[start:stop] & ~low)
