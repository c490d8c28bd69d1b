"""Lays two solutions side by side: matched stretches, longest first, merged over small gaps."""

from functools import cached_property

import numpy as np

from indexer.analysis.hashing import mixed, short
from indexer.analysis.views import keyed
from indexer.arrays import Indices, Mask, changes, is_in, offsets, ranges, ranks_in_runs, run_numbers, sums
from indexer.evidence.statistics import COMMON, OWN, ROUTINE, STARTER, ClassStatistics, TokenFacts, WordFacts
from indexer.evidence.tiling import chain_numbers, diagonals, extended, longest_first, seeds_of, tiled
from indexer.frozen import frozen
from indexer.scoring.policy import Policy

_SHORTEST_TILE = 2
_DISAGREEMENT_COST = 4
"""Unrelated code often agrees in its shape alone."""
_NO_RUNS: Indices = np.zeros((0, 3), np.intp)
_Facts = TokenFacts | WordFacts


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


def align(statistics: ClassStatistics, one: int, other: int, is_flagged: bool) -> Alignment:
    policy = statistics.policy
    tokens = statistics.tokens_of(one), statistics.tokens_of(other)
    sides: tuple[TokenFacts, TokenFacts] | tuple[WordFacts, WordFacts] = tokens
    if in_words := min(len(side.gram) for side in tokens) < policy.shortest_match:
        sides = statistics.words_of(one), statistics.words_of(other)
    a, b = sides
    whole: Indices
    if one == other:
        firsts = np.flatnonzero(changes(a.member))
        whole, runs = np.column_stack((firsts, firsts, np.diff(firsts, append=len(a.member)))), _NO_RUNS
    elif in_words:
        whole, runs = _NO_RUNS, diagonals(seeds_of(a.gram, b.gram), a.member, b.member)
    else:
        views = zip((a.gram, *tokens[0].other_grams), (b.gram, *tokens[1].other_grams), strict=True)
        seeds = np.concatenate([seeds_of(*grams) for grams in views])
        whole = _members_in_a_row(*tokens, policy)
        runs = extended(diagonals(seeds, a.member, b.member), *tokens, policy.shape_length)
    runs = np.concatenate((whole, longest_first(runs)))
    tiles = tiled(runs, a.discount != STARTER, b.discount != STARTER, 1 if one == other else _SHORTEST_TILE)
    number = chain_numbers(tiles, a.member, b.member, policy.longest_gap)
    order = np.argsort(number, kind="stable")
    chains = Chains(tiles[order], number[order])
    if one != other:
        chains = chains.only(_opens_with(chains, whole) | (2 * chains.lengths >= policy.shortest_match))
        least = _least_lengths(chains, a, b, policy) if is_flagged else policy.shortest_match
        doubts = 0 if in_words else _disagreements(chains, *tokens)
        least = np.where(_opens_with(chains, whole), 1, least)
        chains = chains.only(chains.lengths - _DISAGREEMENT_COST * doubts >= least)
    matched = [np.zeros(len(side.member), np.bool_) for side in sides]
    for marked, places in zip(matched, chains.places(), strict=True):
        marked[places] = True
    discounts = _discounts(a.discount, b.discount, matched[0] & is_flagged, policy)
    chains = chains.only(chains.hold(0, discounts[0] == OWN) | chains.hold(1, discounts[1] == OWN))
    return Alignment(chains, AlignedSide(discounts[0], matched[0]), AlignedSide(discounts[1], matched[1]), in_words)


def _opens_with(chains: Chains, runs: Indices) -> Mask:
    """By match: its first tile is one of the runs."""
    firsts, known = (
        mixed(keyed(rows[:, 0], rows[:, 1])) + rows[:, 2].astype(np.uint64)
        for rows in (chains.tiles[chains.firsts], runs)
    )
    return is_in(firsts, known)


def _members_in_a_row(a: TokenFacts, b: TokenFacts, policy: Policy) -> Indices:
    """Runs of one whole member each, where several in a row agree. A copied file's short members match only so."""

    def members(side: TokenFacts) -> tuple[Indices, Indices, Indices]:
        firsts = np.flatnonzero(changes(side.member))
        symbols = mixed(keyed(side.shape, side.spelling * ~side.is_own_name))
        symbols += ranks_in_runs(side.member).view(np.uint64)
        return short(np.add.reduceat(mixed(symbols), firsts)), firsts, np.diff(firsts, append=len(symbols))

    if any(side.member[0] == side.member[-1] for side in (a, b)):
        return _NO_RUNS
    (hashes_a, firsts_a, sizes), (hashes_b, firsts_b, _) = members(a), members(b)
    rows = diagonals(seeds_of(hashes_a, hashes_b), np.zeros_like(firsts_a), np.zeros_like(firsts_b))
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


def _discounts(a: Indices, b: Indices, flagged_for: Mask, policy: Policy) -> list[Indices]:
    """Routine and common code count where little else is left, and common code where it is what made the flag."""
    sides = [a, b]
    for waived in ROUTINE, COMMON:
        is_the_evidence = waived == COMMON and (a[flagged_for] == COMMON).sum() > (a[flagged_for] == OWN).sum()
        if is_the_evidence or any((side == OWN).sum() < policy.shortest_match for side in sides):
            sides = [np.where(side == waived, OWN, side) for side in sides]
    return sides
