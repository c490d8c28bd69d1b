"""One view's n-grams over a cohort, each weighted by how few people wrote it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from indexer.analysis.views import Run
from indexer.arrays import Floats, Hashes, Indices, changes, offsets, sorted_with_places


class WeightedGrams:
    """The arrays are by position in the run, each standing for the n-gram that begins there.

    A gram's second occurrence in a unit counts as another gram, so that code matches only as often as both have it.
    """

    def __init__(self, run: Run, grams: Hashes, worth: Floats, votes: Floats) -> None:
        """`worth` discounts positions. `votes` is how much of a person each unit is: attempts share one vote."""
        self.run, self.bounds = run, offsets(run.unit_size)
        keys, places = sorted_with_places(grams)
        is_new = changes(keys)
        del keys
        self._holder = run.unit[places]
        steps = np.arange(len(places), dtype=np.int32)
        first = np.maximum.accumulate(steps * is_new)
        occurrence = first + steps - np.maximum.accumulate(steps * (is_new | changes(self._holder)))
        units = np.bincount(occurrence, minlength=len(places)).astype(np.int32)
        people = units if (votes == 1).all() else np.bincount(occurrence, votes[self._holder], len(places)).round()
        self._firsts = np.append(np.flatnonzero(is_new), len(places)).astype(np.int32)
        self._people = people.astype(np.int32, copy=False)
        self._is_shared = units > 1
        self.occurrence = np.empty(len(places), np.int32)
        self.occurrence[places] = occurrence
        del places, first, occurrence, steps

        # Two holders give the full weight, since one is the pair under test; everyone gives none.
        everyone = round(float(votes.sum())) + 1
        rarity = 1 - np.log(np.maximum(np.arange(everyone + 1) - 1, 1)) / np.log(max(everyone, 2))
        self.weight: Floats = rarity.astype(np.float32).take(self._people, mode="clip")[self.occurrence] * worth
        self.mass = self.totals(self.weight)

    def totals(self, values: Floats) -> Floats:
        """Summed by unit."""
        return np.bincount(self.run.unit, values, len(self.run.unit_size))

    def of(self, unit: int) -> slice:
        return slice(self.bounds[unit], self.bounds[unit + 1])

    def gram(self, positions: Indices | slice) -> Indices:
        """A number that equal grams share."""
        return np.searchsorted(self._firsts, self.occurrence[positions], "right") - 1

    def repetition(self, positions: Indices | slice) -> Indices:
        """How often the unit had the same gram before."""
        return self.occurrence[positions] - self._firsts[self.gram(positions)]

    def people(self, positions: Indices | slice) -> Indices:
        return self._people[self.occurrence[positions]]

    def holders(self, gram: int) -> Indices:
        units = self._holder[self._firsts[gram] : self._firsts[gram + 1]]
        return units[changes(units)]

    @cached_property
    def _shared(self) -> tuple[list[Indices], list[Floats], Indices, int]:
        """By unit, the numbers and root weights of its grams that another unit has too; and their positions."""
        positions = np.flatnonzero(self._is_shared[self.occurrence] & (self.weight > 0)).astype(np.int32)
        numbering = np.cumsum(self._is_shared, dtype=np.int32)
        numbers, roots = numbering[self.occurrence[positions]], np.sqrt(self.weight[positions])
        parts = [slice(*ends) for ends in pairwise(np.searchsorted(positions, self.bounds).tolist())]
        count = int(numbering[-1]) + 1 if len(numbering) else 0
        return [numbers[part] for part in parts], [roots[part] for part in parts], positions, count

    def _gains(self, a: Indices, b: Indices) -> Iterator[tuple[slice, Floats]]:
        """For each run of pairs with the same `a`: the weight that it shares at each listed gram of its partners."""
        numbers, roots, _, count = self._shared
        table, partners = np.zeros(count, np.float32), b.tolist()
        firsts = np.flatnonzero(changes(a))
        for unit, (start, stop) in zip(a[firsts].tolist(), pairwise([*firsts.tolist(), len(a)]), strict=False):
            table.put(numbers[unit], roots[unit])
            gains = table.take(np.concatenate([numbers[partner] for partner in partners[start:stop]]))
            gains *= np.concatenate([roots[partner] for partner in partners[start:stop]])
            yield slice(start, stop), gains
            table.put(numbers[unit], 0)

    def common_weight(self, a: Indices, b: Indices) -> Floats:
        """For pairs sorted by `a`."""
        lengths = np.fromiter(map(len, self._shared[0]), np.intp)
        shared, meeting = np.zeros(len(a)), np.flatnonzero(lengths[b])
        starts, totals = offsets(lengths[b[meeting]]), np.zeros(len(meeting))
        for pairs, gains in self._gains(a[meeting], b[meeting]):
            totals[pairs] = np.add.reduceat(gains, starts[pairs] - starts[pairs.start])
        shared[meeting] = totals
        return shared

    def best_member(self, a: Indices, b: Indices, least_share: float) -> Floats:
        """The most weight that `a` shares with one member of `b`, among those of which it has `least_share`."""
        positions = self._shared[2]
        member_mass = np.bincount(self.run.member, self.weight)
        member = self.run.member[positions]
        bounds = np.searchsorted(positions, self.bounds)
        best, order = np.zeros(len(a)), np.argsort(a, kind="stable")
        for pairs, gains in self._gains(a[order], b[order]):
            start = 0
            for pair in order[pairs].tolist():
                members = member[bounds[b[pair]] : bounds[b[pair] + 1]]
                firsts = np.flatnonzero(changes(members))
                shared = np.add.reduceat(gains[start : start + len(members)], firsts)
                best[pair] = shared[shared >= least_share * member_mass[members[firsts]]].max(initial=0)
                start += len(members)
        return best
