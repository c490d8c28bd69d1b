"""Weighs n-grams by how few people wrote them, and finds what pairs of solutions share."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import (
    Floats,
    Indices,
    Mask,
    changes,
    chunks,
    counts,
    offsets,
    run_numbers,
    running_count,
    sums,
    taken,
)
from indexer.frozen import frozen
from indexer.scoring.counting import CountedGrams
from indexer.scoring.policy import Policy

_POSITIONS_AT_ONCE = 250_000


@frozen
class WeightedGrams:
    """A position's weight is its n-gram's rarity times its member's worth."""

    grams: CountedGrams
    holders: Indices
    is_widespread: Mask
    """These two are by n-gram."""
    voters: int
    is_own: Mask
    """By position. The others weigh nothing."""
    worth: Floats
    """By member."""

    def only(self, positions: Mask) -> Self:
        return replace(self, is_own=self.is_own & positions)

    def rarity(self, holders: Indices) -> Floats:
        """Two holders give the full weight, since they are the pair under test; everyone gives next to none."""
        rarity = 1 - np.log(np.maximum(np.arange(self.voters + 2) - 1, 1)) / np.log(max(self.voters + 1, 2))
        return taken(rarity.astype(np.float32), holders.clip(0, self.voters + 1))

    @cached_property
    def member_mass(self) -> Floats:
        weights = self.grams.by_position(self.rarity(self.holders))
        weights *= self.is_own
        return sums(weights, self.grams.run.member_size) * self.worth


class _Listing:
    """Of some positions, those that another solution has too, arranged for comparing one solution with many."""

    def __init__(self, view: WeightedGrams, among: Mask) -> None:
        grams = view.grams
        self.is_listed = among & taken(grams.is_shared, grams.occurrence)
        self.member_size = counts(self.is_listed, grams.run.member_size)
        self.lengths = counts(self.is_listed, grams.run.unit_size)
        self.bounds = offsets(self.lengths)
        self.numbers = taken(running_count(grams.is_shared) - 1, grams.occurrence[self.is_listed])
        """The shared occurrences are numbered anew, so that a table of them is small enough for the cache."""
        self.holders = grams.by_occurrence(view.holders)[grams.is_shared]
        """By that number."""
        self._numbers = self.by_solution(self.numbers)

    def by_solution(self, values: NDArray[Any]) -> list[NDArray[Any]]:
        return [values[start:stop] for start, stop in pairwise(self.bounds.tolist())]

    def met(self, a: Indices, b: Indices, values: list[Floats] | None = None) -> Iterator[tuple[slice, NDArray[Any]]]:
        """For some pairs at a time: at each listed position of `b`, whether `a` has the same, or its value there."""
        table: NDArray[Any] = np.zeros(len(self.holders), np.float32 if values else np.bool_)
        numbers = self._numbers
        for part in chunks(self.lengths[b] + 1, _POSITIONS_AT_ONCE):
            theirs = np.concatenate([numbers[each] for each in b[part].tolist()], dtype=np.intp)
            found, firsts = np.empty(len(theirs), table.dtype), np.flatnonzero(changes(a[part]))
            bounds = [*offsets(self.lengths[b[part]])[firsts].tolist(), len(theirs)]
            for one, (start, stop) in zip(a[part][firsts].tolist(), pairwise(bounds), strict=True):
                own = numbers[one].astype(np.intp)
                table[own] = values[one] if values else True
                table.take(theirs[start:stop], out=found[start:stop], mode="clip")
                table[own] = False
            yield part, found


def shared_weight(view: WeightedGrams, a: Indices, b: Indices) -> Floats:
    """For pairs of two different solutions, sorted by `a`."""
    listing, shared = _Listing(view, view.is_own), np.zeros(len(a))
    weights = taken(view.rarity(listing.holders), listing.numbers)
    weights *= view.worth.astype(np.float32).repeat(listing.member_size)
    roots = listing.by_solution(np.sqrt(weights, out=weights))
    meeting = np.flatnonzero((listing.lengths[a] > 0) & (listing.lengths[b] > 0))
    for part, gains in listing.met(a[meeting], b[meeting], roots):
        partners = b[meeting[part]]
        gains *= np.concatenate([roots[partner] for partner in partners.tolist()])
        shared[meeting[part]] = sums(gains, listing.lengths[partners])
    return shared


class Passages:
    """How much rare code each member of one solution has in common with another solution.

    A shared n-gram counts the more the fewer have it, and only once. An n-gram that is not shared counts against, so
    that scattered coincidences come to nothing.
    """

    def __init__(self, view: WeightedGrams, policy: Policy) -> None:
        grams, self._policy = view.grams, policy
        is_at_stake = view.is_own & grams.is_first & ~grams.by_position(view.is_widespread)
        self._listing = listing = _Listing(view, is_at_stake)
        self._member = run_numbers(listing.member_size)
        self._stakes = counts(is_at_stake, grams.run.member_size) * policy.miss_cost
        self._at_stake_before = np.flatnonzero(listing.is_listed[is_at_stake]).astype(np.int32)
        self._gains = np.maximum(listing.holders - 1, 1) ** -0.5 + policy.miss_cost

    def by_member(self, a: Indices, b: Indices, slots: Indices, size: int) -> Floats:
        """Of the members of each `b`, for pairs sorted by `a`. A member's place is its number plus its pair's slot."""
        listing, scores = self._listing, np.zeros(size)
        for part, is_met in listing.met(a, b):
            if not len(entries := np.flatnonzero(is_met)):
                continue
            starts = offsets(listing.lengths[b[part]])
            met = np.diff(entries.searchsorted(starts))
            entries += (listing.bounds[b[part]] - starts[:-1]).repeat(met)
            members = self._member.take(entries)
            places = slots[part].repeat(met) + members
            firsts, gains = np.flatnonzero(changes(places)), self._gains.take(listing.numbers.take(entries))
            sizes, gained = np.diff(firsts, append=len(places)), np.add.reduceat(gains, firsts)
            best = gained - self._stakes[members[firsts]]
            if (is_cut := gained - sizes * self._policy.miss_cost > self._policy.cut_cost - 1).any():  # Few can gain.
                is_in_cut = is_cut.repeat(sizes)
                stretches = self._best_stretches(gains[is_in_cut], entries[is_in_cut], sizes[is_cut])
                best[is_cut] = np.maximum(best[is_cut], stretches - self._policy.cut_cost)
            scores[places[firsts]] = best.clip(0)
        return scores

    def _best_stretches(self, gains: Floats, entries: Indices, sizes: Indices) -> Floats:
        """Inside each of several members. Each starts far below the last, which restarts the minimum."""
        level = np.cumsum(gains) - self._at_stake_before.take(entries) * self._policy.miss_cost
        level -= (np.arange(len(sizes)) * (2 * np.abs(level).max() + 2)).repeat(sizes)
        return np.maximum.reduceat(level - np.minimum.accumulate(level - 1), offsets(sizes)[:-1])
