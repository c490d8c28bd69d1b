"""One view's n-grams over a cohort: who has which."""

import numpy as np

from indexer.analysis.views import Run
from indexer.arrays import Hashes, Indices, Mask, changes, offsets, ranges, sorted_with_places
from indexer.scoring.population import Population


class CountedGrams:
    """Each position of the run stands for the n-gram that begins there."""

    def __init__(self, run: Run, hashes: Hashes, population: Population) -> None:
        self.run, self.bounds, size = run, offsets(run.unit_size), len(hashes)
        keys, places = sorted_with_places(hashes)
        is_new = changes(keys)
        del hashes, keys
        holder, gram = run.unit.take(places), np.cumsum(is_new, dtype=np.int32) - 1
        firsts = np.flatnonzero(is_new).astype(np.int32)
        is_first = is_new | changes(holder)
        self.size = len(firsts)
        self.gram = np.empty(size, np.int32)
        """By position, a number below `size` that equal n-grams share."""
        self.gram.put(places, gram)
        self.is_first = np.empty(size, np.bool_)
        """By position: its solution has not had this n-gram before."""
        self.is_first.put(places, is_first)

        steps = np.arange(size, dtype=np.int32)
        steps -= np.maximum.accumulate(steps * is_first)
        steps += firsts.take(gram)
        self.occurrence = np.empty(size, np.int32)
        """By position. An n-gram's repeat has another number, so code matches only as often as both have it."""
        self.occurrence.put(places, steps)
        holders = np.zeros(size, np.int32)
        np.add.at(holders, steps, np.int32(1))
        self.is_shared = holders > 1
        """By occurrence."""

        self._is_vote = self.is_first
        if len(population.voter) > population.voter[-1] + 1:  # A person's later attempts have no further say.
            is_first = is_new | changes(population.voter[holder])
            self._is_vote = np.empty(size, np.bool_)
            self._is_vote.put(places, is_first)
        self.voters: Indices = np.add.reduceat(is_first, firsts, dtype=np.int32) if size else firsts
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
