"""Weighs n-grams by how few people wrote them, and finds what pairs of solutions share."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from indexer.arrays import Floats, Indices, Mask, changes, chunks, offsets, ranges, sums
from indexer.scoring.counting import CountedGrams
from indexer.scoring.policy import Policy

_POSITIONS_AT_ONCE = 500_000


class WeightedGrams:
    def __init__(self, grams: CountedGrams, holders: Indices, is_widespread: Mask, voters: int, worth: Floats) -> None:
        """The first two arrays are by n-gram. `worth` is by position, and discounts what is not the author's own."""
        self.grams, self.holders, self.is_widespread = grams, holders, is_widespread
        # Two holders give the full weight, since they are the pair under test; everyone gives next to none.
        rarity = 1 - np.log(np.maximum(np.arange(voters + 2) - 1, 1)) / np.log(max(voters + 1, 2))
        self.weight: Floats = rarity.astype(np.float32).take(holders, mode="clip").take(grams.gram)
        self.weight *= worth
        self.mass = sums(self.weight, grams.run.unit_size)


class _Listing:
    """Some positions of some solutions, arranged for comparing one solution with many."""

    def __init__(self, grams: CountedGrams, places: Indices) -> None:
        occurrence = grams.occurrence.take(places)
        is_shared = occurrence > 0
        self.places = places[is_shared]
        self.bounds = np.searchsorted(self.places, grams.bounds)
        self.lengths = np.diff(self.bounds)
        self._numbers = self.by_solution(occurrence[is_shared])
        self._table = np.zeros(grams.shared + 1, np.float32)

    def by_solution(self, values: Floats | Indices) -> list[Floats | Indices]:
        return [values[start:stop] for start, stop in pairwise(self.bounds.tolist())]

    def met(self, a: Indices, b: Indices, values: list[Floats | Indices] | None) -> Iterator[tuple[slice, Floats]]:
        """For each run of pairs with the same `a`: its value, or 1, at each listed position of its partners, or 0."""
        table, numbers, partners = self._table, self._numbers, b.tolist()
        firsts = np.flatnonzero(changes(a))
        for one, (start, stop) in zip(a[firsts].tolist(), pairwise([*firsts.tolist(), len(a)]), strict=False):
            own = numbers[one].astype(np.intp)
            table[own] = values[one] if values else 1
            yield (
                slice(start, stop),
                table.take(np.concatenate([numbers[each] for each in partners[start:stop]]), mode="wrap"),
            )
            table[own] = 0


def shared_weight(view: WeightedGrams, a: Indices, b: Indices, among: Mask | bool = True) -> Floats:
    """For pairs sorted by `a`, at some of the positions."""
    listing = _Listing(view.grams, np.flatnonzero((view.weight > 0) & among).astype(np.int32))
    roots = listing.by_solution(np.sqrt(view.weight[listing.places]))
    shared, meeting = (
        np.where(a == b, sums(view.weight * among, view.grams.run.unit_size)[a], 0),
        np.flatnonzero((listing.lengths[b] > 0) & (a != b)),
    )
    partners = b[meeting].tolist()
    starts, totals = offsets(listing.lengths[b[meeting]]), np.zeros(len(meeting))
    for pairs, gains in listing.met(a[meeting], b[meeting], roots):
        gains *= np.concatenate([roots[partner] for partner in partners[pairs]])
        totals[pairs] = np.add.reduceat(gains, starts[pairs] - starts[pairs.start])
    shared[meeting] = totals
    return shared


class Passages:
    """How much rare code each member of one solution has in common with another solution.

    A shared n-gram counts the more the fewer have it, and only once. An n-gram that is not shared counts against, so
    that scattered coincidences come to nothing.
    """

    def __init__(self, view: WeightedGrams, among: Mask, policy: Policy) -> None:
        grams, self._cut_cost = view.grams, policy.cut_cost
        places = np.flatnonzero(among & grams.is_first & (view.weight > 0))
        places = places[~view.is_widespread.take(grams.gram[places])]
        self._listing = listing = _Listing(grams, places)
        self._member = grams.run.member[listing.places]
        self._stakes = np.bincount(grams.run.member[places], minlength=len(grams.run.member_size)) * policy.miss_cost
        self._stakes_before = np.searchsorted(places, listing.places) * policy.miss_cost
        self._gains = np.maximum(view.holders[grams.gram[listing.places]] - 1, 1) ** -0.5 + policy.miss_cost

    def by_member(self, a: Indices, b: Indices, slots: Indices, size: int) -> Floats:
        """Of the members of each `b`, for pairs sorted by `a`. A member's place is its number plus its pair's slot."""
        listing, scores = self._listing, np.zeros(size)
        for part in chunks(listing.lengths[b] + 1, _POSITIONS_AT_ONCE):
            lengths = listing.lengths[b[part]]
            found = np.flatnonzero(np.concatenate([gains for _, gains in listing.met(a[part], b[part], None)]))
            if not len(found):
                continue
            entries = ranges(listing.bounds[b[part]], lengths)[found]
            members = self._member[entries]
            places = np.repeat(slots[part], lengths)[found] + members
            firsts, gains = np.flatnonzero(changes(places)), self._gains[entries]
            whole = np.add.reduceat(gains, firsts) - self._stakes[members[firsts]]
            # The best stretch inside each member. Each member starts far below the last, which restarts the minimum.
            level = np.cumsum(gains) - self._stakes_before[entries]
            level -= np.cumsum(changes(places)) * (2 * np.abs(level).max() + 2)
            best = np.maximum.reduceat(level - np.minimum.accumulate(level - 1), firsts)
            scores[places[firsts]] = np.maximum(whole, best - self._cut_cost).clip(0)
        return scores
