"""One view's n-grams over a cohort: who has which."""

import numpy as np

from indexer.analysis.views import Run
from indexer.arrays import Hashes, Indices, Mask, changes, offsets, sorted_with_places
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

        votes = is_first if population.voters == len(population.voter) else is_new | changes(population.voter[holder])
        self._vote_gram, self._vote_holder = gram[votes], holder[votes]

    def of(self, solution: int) -> slice:
        return slice(self.bounds[solution], self.bounds[solution + 1])

    def count(self, by_solution: Indices | Mask) -> Indices:
        """By n-gram, the sum over its voters."""
        if (by_solution == 1).all():
            return np.bincount(self._vote_gram, minlength=self.size).astype(np.int32)
        return np.bincount(self._vote_gram, by_solution[self._vote_holder], self.size).astype(np.int32)

    def held_at(self, positions: Mask) -> Mask:
        """Marks every position whose n-gram stands at one of these too."""
        held = np.zeros(self.size, np.bool_)
        held[self.gram[positions]] = True
        return held.take(self.gram)
