"""Lays two solutions side by side: matched stretches, longest first, merged over small gaps."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from indexer.analysis.hashing import mixed, short
from indexer.analysis.views import keyed
from indexer.arrays import (
    Indices,
    Mask,
    changes,
    chunks,
    counts,
    is_in,
    offsets,
    ranges,
    ranks_in_runs,
    run_numbers,
    running_count,
    sums,
)
from indexer.evidence.statistics import COMMON, OWN, ROUTINE, STARTER, ClassStatistics, TokenFacts, WordFacts
from indexer.evidence.tiling import Both, chain_numbers, diagonals, extended, longest_first, seeds_of, tiled
from indexer.frozen import frozen
from indexer.scoring.policy import Policy

_SHORTEST_TILE = 2
_DISAGREEMENT_COST = 4
"""Unrelated code often agrees in its shape alone."""
_SYMBOLS_AT_ONCE = 30_000
"""A batch of several pairs has less than twice this, which `seeds_of` needs to fit in 16 bits."""
_NO_RUNS: Indices = np.zeros((0, 3), np.intp)
_Facts = TokenFacts | WordFacts
Numbers = tuple[int, int]
"""Those of two solutions."""


@frozen
class Chains:
    """Tiles, those of each match together. A match is equal symbols that lie close together in one member of each side.

    Positions count from the solution's first symbol.
    """

    tiles: Indices
    number: Indices

    @cached_property
    def firsts(self) -> Indices:
        return np.flatnonzero(changes(self.number))

    @cached_property
    def lengths(self) -> Indices:
        return np.add.reduceat(self.tiles[:, 2], self.firsts)

    def places(self) -> tuple[Indices, Indices]:
        return ranges(self.tiles[:, 0], self.tiles[:, 2]), ranges(self.tiles[:, 1], self.tiles[:, 2])

    def ends(self, side: int) -> tuple[Indices, Indices]:
        """By match, where it starts and stops."""
        starts = self.tiles[:, side]
        return np.minimum.reduceat(starts, self.firsts), np.maximum.reduceat(starts + self.tiles[:, 2], self.firsts)

    def hold(self, side: int, marked: Mask) -> Mask:
        """By match: whether a marked symbol lies between its ends."""
        before, (starts, stops) = offsets(marked), self.ends(side)
        return before[stops] > before[starts]

    def only(self, matches: Mask) -> "Chains":
        kept = matches[np.cumsum(changes(self.number)) - 1]
        return Chains(self.tiles[kept], self.number[kept])


@frozen
class AlignedSide:
    discount: Indices
    matched: Mask

    @property
    def own(self) -> Mask:
        return self.discount == OWN

    @property
    def coverage(self) -> float:
        return int((self.own & self.matched).sum()) / max(int(self.own.sum()), 1)


@frozen
class Alignment:
    chains: Chains
    a: AlignedSide
    b: AlignedSide
    in_words: bool
    """Too few tokens, as in an interface: the words are aligned instead."""

    def mirrored(self) -> "Alignment":
        return Alignment(Chains(self.chains.tiles[:, [1, 0, 2]], self.chains.number), self.b, self.a, self.in_words)


class _Sides(NamedTuple):
    """One side of several pairs, end to end."""

    facts: _Facts
    sizes: Indices
    pair: Indices
    """By symbol."""

    @classmethod
    def of(cls, statistics: ClassStatistics, solutions: Indices, in_words: bool) -> "_Sides":
        facts: _Facts = statistics.words if in_words else statistics.tokens
        bounds = statistics.word_bounds if in_words else statistics.token_bounds
        sizes = bounds[solutions + 1] - bounds[solutions]
        facts, pair = facts.part(ranges(bounds[solutions], sizes)), run_numbers(sizes)
        return cls(replace(facts, member=running_count(changes(facts.member) | changes(pair))), sizes, pair)


def in_batches(statistics: ClassStatistics, pairs: list[Numbers]) -> list[list[Numbers]]:
    """What `align` takes at once: NumPy's cost per call is half of a usual pair's. A large pair is on its own."""
    sizes = sum(np.diff(bounds) for bounds in (statistics.token_bounds, statistics.word_bounds))
    costs = np.take(sizes, np.array(pairs, np.intp).reshape(-1, 2)).sum(axis=1) + 1
    order = np.argsort(-costs, kind="stable")
    return [[pairs[number] for number in order[chunk].tolist()] for chunk in chunks(costs[order], _SYMBOLS_AT_ONCE)]


def align(statistics: ClassStatistics, pairs: list[Numbers], flagged: Container[Numbers]) -> list[Alignment]:
    """One pair, or one of `in_batches`."""
    policy, bounds, kinds = statistics.policy, statistics.token_bounds, defaultdict(list)
    for one, other in pairs:
        in_words = min(bounds[n + 1] - bounds[n] for n in (one, other)) < policy.shortest_match
        kinds[bool(in_words), one == other].append((one, other))
    found: dict[Numbers, Alignment] = {}
    for (in_words, are_twins), some in kinds.items():
        a, b = (_Sides.of(statistics, solutions, in_words) for solutions in np.array(some).T)
        is_flagged = np.array([pair in flagged for pair in some])
        chains = _whole(a.facts, b.facts, policy) if are_twins else _matches(a, b, is_flagged, policy)
        found.update(zip(some, _alignments(chains, a, b, is_flagged, policy), strict=True))
    return [found[pair] for pair in pairs]


def _whole(a: _Facts, b: _Facts, policy: Policy) -> Chains:
    firsts = np.flatnonzero(changes(a.member))
    return _chained(np.column_stack((firsts, firsts, np.diff(firsts, append=len(a.member)))), a, b, 1, policy)


def _chained(runs: Indices, a: _Facts, b: _Facts, shortest: int, policy: Policy) -> Chains:
    tiles = tiled(runs, a.discount != STARTER, b.discount != STARTER, shortest)
    number = chain_numbers(tiles, a.member, b.member, policy.longest_gap)
    order = np.argsort(number, kind="stable")
    return Chains(tiles[order], number[order])


def _matches(one: _Sides, other: _Sides, is_flagged: Mask, policy: Policy) -> Chains:
    a, b, pairs = one.facts, other.facts, (one.pair, other.pair)
    tokens = (a, b) if isinstance(a, TokenFacts) and isinstance(b, TokenFacts) else None
    views = [(a.gram, b.gram), *(zip(*(side.other_grams for side in tokens), strict=True) if tokens else ())]
    runs = diagonals(np.concatenate([seeds_of(grams, pairs) for grams in views]), a.member, b.member)
    whole = _NO_RUNS
    if tokens:
        whole, runs = _members_in_a_row(*tokens, pairs, policy), extended(runs, *tokens, policy.shape_length)
    chains = _chained(np.concatenate((whole, longest_first(runs))), a, b, _SHORTEST_TILE, policy)
    chains = chains.only(_opens_with(chains, whole) | (2 * chains.lengths >= policy.shortest_match))
    may_be_short = is_flagged[one.pair[chains.tiles[chains.firsts, 0]]]
    least = np.where(may_be_short, _least_lengths(chains, a, b, policy), policy.shortest_match)
    doubts = _disagreements(chains, *tokens) if tokens else 0
    least = np.where(_opens_with(chains, whole), 1, least)
    return chains.only(chains.lengths - _DISAGREEMENT_COST * doubts >= least)


def _alignments(chains: Chains, a: _Sides, b: _Sides, is_flagged: Mask, policy: Policy) -> Iterator[Alignment]:
    """Pair by pair, with positions that count from each one's start."""
    matched = [np.zeros(len(side.pair), np.bool_) for side in (a, b)]
    for marked, places in zip(matched, chains.places(), strict=True):
        marked[places] = True
    discounts = _discounts(a, b, matched[0] & is_flagged[a.pair], policy)
    chains = chains.only(chains.hold(0, discounts[0] == OWN) | chains.hold(1, discounts[1] == OWN))
    pair, bounds = a.pair[chains.tiles[:, 0]], [offsets(side.sizes) for side in (a, b)]
    tiles = chains.tiles - np.column_stack((bounds[0][pair], bounds[1][pair], np.zeros_like(pair)))
    parts = (
        starmap(slice, pairwise(each.tolist())) for each in (pair.searchsorted(np.arange(len(a.sizes) + 1)), *bounds)
    )
    for its, in_a, in_b in zip(*parts, strict=True):
        one, other = (AlignedSide(discounts[n][part], matched[n][part]) for n, part in enumerate((in_a, in_b)))
        yield Alignment(Chains(tiles[its], chains.number[its]), one, other, isinstance(a.facts, WordFacts))


def _opens_with(chains: Chains, runs: Indices) -> Mask:
    """By match: its first tile is one of the runs."""
    firsts, known = (
        mixed(keyed(rows[:, 0], rows[:, 1])) + rows[:, 2].astype(np.uint64)
        for rows in (chains.tiles[chains.firsts], runs)
    )
    return is_in(firsts, known)


def _members_in_a_row(a: TokenFacts, b: TokenFacts, pairs: Both, policy: Policy) -> Indices:
    """Runs of one whole member each, where several in a row agree. A copied file's short members match only so."""

    def members(side: TokenFacts) -> tuple[Indices, Indices, Indices]:
        firsts = np.flatnonzero(changes(side.member))
        symbols = mixed(keyed(side.shape, side.spelling * ~side.is_own_name))
        symbols += ranks_in_runs(side.member).view(np.uint64)
        return short(np.add.reduceat(mixed(symbols), firsts)), firsts, np.diff(firsts, append=len(symbols))

    (hashes_a, firsts_a, sizes), (hashes_b, firsts_b, _) = members(a), members(b)
    pairs = pairs[0][firsts_a], pairs[1][firsts_b]
    rows = diagonals(seeds_of((hashes_a, hashes_b), pairs), *pairs)
    totals = offsets(sizes)[rows[:, 0] + rows[:, 2]] - offsets(sizes)[rows[:, 0]]
    order = np.argsort(-totals, kind="stable")
    rows = rows[order][(totals[order] >= 2 * policy.shortest_match) & (rows[order, 2] > 1)]
    in_a, in_b = ranges(rows[:, 0], rows[:, 2]), ranges(rows[:, 1], rows[:, 2])
    return np.column_stack((firsts_a[in_a], firsts_b[in_b], sizes[in_a]))


def _disagreements(chains: Chains, a: TokenFacts, b: TokenFacts) -> Indices:
    """In each match, how many values and library names differ, and how many names leave their usual counterpart."""
    (in_a, in_b), number, count = chains.places(), run_numbers(chains.lengths), len(chains.lengths)
    old, new, is_own = a.spelling[in_a], b.spelling[in_b], a.is_own_name[in_a] | b.is_own_name[in_b]
    agreeing = np.bincount(number, (old == new) & ~is_own, count)
    by_side = []
    for name, counterpart in (old, new), (new, old):
        names = keyed(number, name)[is_own]
        order = np.lexsort((counterpart[is_own], names))
        firsts = np.flatnonzero(changes(names[order]) | changes(counterpart[is_own][order]))
        names, uses = names[order][firsts], np.diff(firsts, append=len(order))
        starts = np.flatnonzero(changes(names))
        usual = np.maximum.reduceat(uses, starts) if len(starts) else uses
        by_side.append(np.bincount((names[starts] >> 32).astype(np.intp), usual, count))
    return (chains.lengths - agreeing - np.minimum(*by_side)).astype(np.intp)


def _least_lengths(chains: Chains, a: _Facts, b: _Facts, policy: Policy) -> Indices:
    """A short match counts if it is most of a short member, such as one that was extracted, and is not common code."""
    sizes, may_be_short = [], chains.lengths < policy.shortest_match
    for side, (facts, places) in enumerate(zip((a, b), chains.places(), strict=True)):
        its = facts.member[chains.tiles[chains.firsts, side]]
        sizes.append(facts.member.searchsorted(its, "right") - facts.member.searchsorted(its))
        may_be_short &= 2 * sums(facts.discount[places] >= COMMON, chains.lengths) <= chains.lengths
    return np.where(may_be_short, (np.minimum(*sizes) + 1) // 2, policy.shortest_match)


def _discounts(a: _Sides, b: _Sides, flagged_for: Mask, policy: Policy) -> list[Indices]:
    """Routine and common code count where little else is left, and common code where it is what made the flag."""
    discounts = [a.facts.discount, b.facts.discount]
    common, own = (counts(flagged_for & (a.facts.discount == code), a.sizes) for code in (COMMON, OWN))
    for code, is_the_evidence in (ROUTINE, False), (COMMON, common > own):
        left = np.minimum(counts(discounts[0] == OWN, a.sizes), counts(discounts[1] == OWN, b.sizes))
        is_waived = (left < policy.shortest_match) | is_the_evidence
        discounts = [
            np.where((each == code) & is_waived.repeat(side.sizes), OWN, each)
            for each, side in zip(discounts, (a, b), strict=True)
        ]
    return discounts
