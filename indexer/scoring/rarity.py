"""One view's n-grams over a cohort, each weighted by how few people wrote it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from indexer.analysis.views import Run
from indexer.arrays import Floats, Hashes, Indices, changes, offsets, ranges, sorted_with_places, sums
from indexer.scoring.population import Census

ROUTINE_WORTH = 0.1
"""Enough to rank pairs by. Like widespread code, routine code never makes a flag."""


_SAME_SHARE = 0.8
"""Of a stretch's n-grams, that someone must have to count as having written it."""
_SAMPLED_GRAMS = 12


class WeightedGrams:
    """The public arrays are by position in the run, each standing for the n-gram that begins there.

    A gram's second occurrence in a unit counts as another gram, so that code matches only as often as both have it.
    """

    def __init__(self, run: Run, grams: Hashes, worth: Floats, census: Census) -> None:
        """`worth` discounts positions."""
        self.run, self.bounds, size = run, offsets(run.unit_size), len(grams)
        keys, places = sorted_with_places(grams)
        is_new = changes(keys)
        del grams, keys
        # In sorted order, equal grams are neighbours. Occurrence n of a gram is numbered n past the first of them.
        self._holder = run.unit.take(places)
        self._firsts = np.append(np.flatnonzero(is_new), size).astype(np.int32)
        is_new |= changes(self._holder)
        steps = np.arange(size, dtype=np.int32)
        steps -= np.maximum.accumulate(steps * is_new)
        occurrence = np.repeat(self._firsts[:-1], np.diff(self._firsts))
        occurrence += steps
        self.occurrence = np.empty(size, np.int32)
        self.occurrence.put(places, occurrence)
        del places, steps, is_new

        units = np.zeros(size, np.int32)
        np.add.at(units, occurrence, np.int32(1))
        self.is_shared = units > 1

        def counted(votes: Floats) -> Indices:
            return (
                units
                if (votes == 1).all()
                else np.bincount(occurrence, votes[self._holder], size).round().astype(np.int32)
            )

        self._people = counted(census.votes)
        classmates = self._people if census.in_class.all() else counted(census.votes * census.in_class)
        self.is_widespread = census.is_widespread(self._people, classmates).take(self.occurrence)
        # Two holders give the full weight, since they are the pair under test; everyone gives next to none.
        everyone = census.people + 1
        rarity = 1 - np.log(np.maximum(np.arange(everyone + 1) - 1, 1)) / np.log(max(everyone, 2))
        people = self.people(slice(None))
        self.weight: Floats = rarity.astype(np.float32).take(people, mode="clip")
        self.weight *= worth
        self.mass = sums(self.weight, run.unit_size)
        self.widespread_mass = sums(self.weight * self.is_widespread, run.unit_size)
        self.doubtful_mass = sums(self.weight * (self.is_widespread | (worth <= ROUTINE_WORTH)), run.unit_size)
        self.mean_people = sums(people, run.unit_size) / np.maximum(run.unit_size, 1)

    def of(self, unit: int) -> slice:
        return slice(self.bounds[unit], self.bounds[unit + 1])

    def grams(self, unit: int) -> Indices:
        """For each of the unit's positions, a number that equal grams share."""
        occurrence = self.occurrence[self.of(unit)]
        order = occurrence.argsort()
        grams = np.empty_like(occurrence)
        grams[order] = self._firsts[self._firsts.searchsorted(occurrence[order], "right") - 1]
        return grams

    def people(self, positions: slice) -> Indices:
        return self._people.take(self.occurrence[positions])

    def holders_of_most(self, grams: Indices) -> Indices:
        """The units that have most of an even sample of the n-grams."""
        sample = grams[:: len(grams) // _SAMPLED_GRAMS + 1].tolist()
        counts = np.bincount(np.concatenate([np.zeros(0, np.intp), *map(self._holders, sample)]))
        return np.flatnonzero(counts >= _SAME_SHARE * len(sample))

    def _holders(self, gram: int) -> Indices:
        units = self._holder[gram : self._firsts[self._firsts.searchsorted(np.int32(gram), "right")]]
        return units[changes(units)]


class SharedGrams:
    """Just the n-grams that several units have, arranged for comparing one unit with many."""

    def __init__(self, view: WeightedGrams) -> None:
        self._view = view
        is_listed = view.is_shared.take(view.occurrence) & (view.weight > 0)
        numbering = np.cumsum(view.is_shared, dtype=np.int32)
        numbers, roots = numbering.take(view.occurrence[is_listed]), np.sqrt(view.weight[is_listed])
        self._member_lengths = sums(is_listed, view.run.member_size).astype(np.intp)
        self._lengths = sums(is_listed, view.run.unit_size).astype(np.intp)
        parts = [slice(*ends) for ends in pairwise(offsets(self._lengths).tolist())]
        self._numbers, self._roots = [numbers[part] for part in parts], [roots[part] for part in parts]
        self._table = np.zeros(int(numbering[-1]) + 1 if len(numbering) else 0, np.float32)

    def _gains(self, a: Indices, b: Indices) -> Iterator[tuple[slice, Floats]]:
        """For each run of pairs with the same `a`: the weight that it shares at each listed gram of its partners."""
        table, numbers, roots, partners = self._table, self._numbers, self._roots, b.tolist()
        firsts = np.flatnonzero(changes(a))
        for unit, (start, stop) in zip(a[firsts].tolist(), pairwise([*firsts.tolist(), len(a)]), strict=False):
            own = numbers[unit].astype(np.intp)
            table[own] = roots[unit]
            gains = table.take(np.concatenate([numbers[partner] for partner in partners[start:stop]]), mode="wrap")
            gains *= np.concatenate([roots[partner] for partner in partners[start:stop]])
            yield slice(start, stop), gains
            table[own] = 0

    def common_weight(self, a: Indices, b: Indices) -> Floats:
        """For pairs sorted by `a`."""
        shared, meeting = np.zeros(len(a)), np.flatnonzero(self._lengths[b])
        starts, totals = offsets(self._lengths[b[meeting]]), np.zeros(len(meeting))
        for pairs, gains in self._gains(a[meeting], b[meeting]):
            totals[pairs] = np.add.reduceat(gains, starts[pairs] - starts[pairs.start])
        shared[meeting] = totals
        return shared

    def best_member(self, a: Indices, b: Indices, least_share: float) -> Floats:
        """The most weight that `a` shares with one member of `b`, among the members that it has `least_share` of.

        The two of each pair must share something.
        """
        members = np.flatnonzero(self._member_lengths)
        lengths, least = (
            self._member_lengths[members],
            least_share * sums(self._view.weight, self._view.run.member_size)[members],
        )
        bounds = np.searchsorted(offsets(lengths), offsets(self._lengths))
        best, order = np.zeros(len(a)), np.argsort(a, kind="stable")
        first, count = bounds[b[order]], np.diff(bounds)[b[order]]
        for pairs, gains in self._gains(a[order], b[order]):
            theirs = ranges(first[pairs], count[pairs])
            shared = np.add.reduceat(gains, offsets(lengths[theirs])[:-1])
            best[order[pairs]] = np.maximum.reduceat(shared * (shared >= least[theirs]), offsets(count[pairs])[:-1])
        return best
