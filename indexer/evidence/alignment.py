"""Lays two solutions side by side: matched stretches, longest first, merged over small gaps."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indexer.analysis.hashing import mixed
from indexer.analysis.views import keyed
from indexer.arrays import Indices, Mask, changes, distinct, offsets, ranges, ranks_in_runs, run_numbers
from indexer.evidence.statistics import COMMON, OWN, ROUTINE, STARTER, ClassStatistics, TokenFacts, WordFacts
from indexer.scoring.policy import Policy

_MOST_PARTNERS = 6
"""Of one n-gram on the other side. It keeps repetitive code from costing the square of its size."""
_SHORTEST_TILE = 2
_DISAGREEMENT_COST = 4
"""Unrelated code often agrees in its shape alone."""
_NO_RUNS: Indices = np.zeros((0, 3), np.intp)
_OPEN_MATCHES = 4
"""How many of the latest matches a tile may join."""


class Tile(NamedTuple):
    """Equal symbols. Positions count from the solution's first."""

    a: int
    b: int
    length: int


@dataclass
class Match:
    """Tiles that lie close together in one member of each side."""

    tiles: list[Tile]
    a: slice
    b: slice

    def add(self, tile: Tile) -> None:
        self.tiles.append(tile)
        self.a = slice(self.a.start, tile.a + tile.length)
        self.b = slice(min(self.b.start, tile.b), max(self.b.stop, tile.b + tile.length))

    def places(self) -> tuple[Indices, Indices]:
        a, b, lengths = np.array(self.tiles).T
        return ranges(a, lengths), ranges(b, lengths)

    @property
    def length(self) -> int:
        return sum(tile.length for tile in self.tiles)

    def mirrored(self) -> "Match":
        return Match([Tile(b, a, length) for a, b, length in self.tiles], self.b, self.a)


@dataclass(frozen=True)
class AlignedSide:
    discount: Indices
    matched: Mask

    @property
    def own(self) -> Mask:
        return self.discount == OWN

    @property
    def coverage(self) -> float:
        return int((self.own & self.matched).sum()) / max(int(self.own.sum()), 1)


@dataclass(frozen=True)
class Alignment:
    matches: list[Match]
    a: AlignedSide
    b: AlignedSide
    in_words: bool
    """Too few tokens, as in an interface: the words are aligned instead."""

    def mirrored(self) -> "Alignment":
        return Alignment([match.mirrored() for match in self.matches], self.b, self.a, self.in_words)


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
        whole, runs = _NO_RUNS, _diagonals(_seeds(a.gram, b.gram), a.member, b.member)
    else:
        views = zip((a.gram, *tokens[0].other_grams), (b.gram, *tokens[1].other_grams), strict=True)
        seeds = distinct(np.concatenate([_seeds(*grams) for grams in views]))
        whole = _members_in_a_row(*tokens, policy)
        runs = _extended(_diagonals(seeds, a.member, b.member), *tokens, policy.shape_length)
    runs = np.concatenate((whole, runs[np.argsort(-runs[:, 2], kind="stable")]))
    tiles = _tiled(runs, a.discount != STARTER, b.discount != STARTER, 1 if one == other else _SHORTEST_TILE)
    matches, sure = (
        _chained(tiles, a.member.tolist(), b.member.tolist(), policy.longest_gap),
        {*map(tuple, whole.tolist())},
    )
    matches = [
        match
        for match in matches
        if one == other or match.tiles[0] in sure or 2 * match.length >= policy.shortest_match
    ]
    doubts = [0] * len(matches) if in_words else _disagreements(matches, *tokens)

    def is_telling(match: Match, doubt: int) -> bool:
        least = _least_length(match, a.member, b.member, policy) if is_flagged else policy.shortest_match
        return match.length - _DISAGREEMENT_COST * doubt >= (1 if one == other or match.tiles[0] in sure else least)

    matches = [match for match, doubt in zip(matches, doubts, strict=True) if is_telling(match, doubt)]
    matched = [np.zeros(len(side.member), np.bool_) for side in sides]
    for tile in (tile for match in matches for tile in match.tiles):
        matched[0][tile.a : tile.a + tile.length] = matched[1][tile.b : tile.b + tile.length] = True
    discounts = _discounts(a.discount, b.discount, matched[0] & is_flagged, policy)
    matches = [match for match in matches if OWN in discounts[0][match.a] or OWN in discounts[1][match.b]]
    return Alignment(matches, AlignedSide(discounts[0], matched[0]), AlignedSide(discounts[1], matched[1]), in_words)


def _members_in_a_row(a: TokenFacts, b: TokenFacts, policy: Policy) -> Indices:
    """Runs of one whole member each, where several in a row agree. A copied file's short members match only so."""

    def members(side: TokenFacts) -> tuple[Indices, Indices, Indices]:
        firsts = np.flatnonzero(changes(side.member))
        symbols = mixed(keyed(side.shape, side.spelling * ~side.is_own_name))
        symbols += ranks_in_runs(side.member).view(np.uint64)
        return np.add.reduceat(mixed(symbols), firsts), firsts, np.diff(firsts, append=len(symbols))

    (hashes_a, firsts_a, sizes), (hashes_b, firsts_b, _) = members(a), members(b)
    rows = _diagonals(_seeds(hashes_a, hashes_b), np.zeros_like(firsts_a), np.zeros_like(firsts_b))
    totals = offsets(sizes)[rows[:, 0] + rows[:, 2]] - offsets(sizes)[rows[:, 0]]
    order = np.argsort(-totals, kind="stable")
    rows = rows[order][(totals[order] >= 2 * policy.shortest_match) & (rows[order, 2] > 1)]
    in_a, in_b = ranges(rows[:, 0], rows[:, 2]), ranges(rows[:, 1], rows[:, 2])
    return np.column_stack((firsts_a[in_a], firsts_b[in_b], sizes[in_a]))


def _disagreements(matches: list[Match], a: TokenFacts, b: TokenFacts) -> list[int]:
    """In each match, how many values and library names differ, and how many names leave their usual counterpart."""
    tiles = np.array([tile for match in matches for tile in match.tiles], np.intp).reshape(-1, 3)
    in_a, in_b = ranges(tiles[:, 0], tiles[:, 2]), ranges(tiles[:, 1], tiles[:, 2])
    number = run_numbers(np.array([match.length for match in matches], np.intp))
    old, new, is_own = a.spelling[in_a], b.spelling[in_b], a.is_own_name[in_a] | b.is_own_name[in_b]
    agreeing = np.bincount(number, (old == new) & ~is_own, len(matches))
    by_side = []
    for name, counterpart in (old, new), (new, old):
        names = keyed(number, name)[is_own]
        order = np.lexsort((counterpart[is_own], names))
        firsts = np.flatnonzero(changes(names[order]) | changes(counterpart[is_own][order]))
        names, uses = names[order][firsts], np.diff(firsts, append=len(order))
        starts = np.flatnonzero(changes(names))
        usual = np.maximum.reduceat(uses, starts) if len(starts) else uses
        by_side.append(np.bincount((names[starts] >> 32).astype(np.intp), usual, len(matches)))
    return (np.bincount(number, minlength=len(matches)) - agreeing - np.minimum(*by_side)).astype(int).tolist()


def _least_length(match: Match, member_a: Indices, member_b: Indices, policy: Policy) -> float:
    """A short match counts if it is most of a short member, such as one that was extracted."""
    if match.length >= policy.shortest_match:
        return policy.shortest_match
    sizes = (
        member.searchsorted(member[place], "right") - member.searchsorted(member[place])
        for member, place in ((member_a, match.a.start), (member_b, match.b.start))
    )
    return int(min(sizes)) / 2


def _discounts(a: Indices, b: Indices, flagged_for: Mask, policy: Policy) -> list[Indices]:
    """Routine and common code count where little else is left, and common code where it is what made the flag."""
    sides = [a, b]
    for waived in ROUTINE, COMMON:
        is_the_evidence = waived == COMMON and (a[flagged_for] == COMMON).sum() > (a[flagged_for] == OWN).sum()
        if is_the_evidence or any((side == OWN).sum() < policy.shortest_match for side in sides):
            sides = [np.where(side == waived, OWN, side) for side in sides]
    return sides


def _seeds(grams_a: Indices, grams_b: Indices) -> Indices:
    """Equal n-grams, each as its diagonal above its place in a."""
    order_a, order_b = (np.argsort(grams, kind="stable") for grams in (grams_a, grams_b))
    sorted_a, sorted_b = grams_a[order_a], grams_b[order_b]
    first, stop = (np.searchsorted(sorted_b, sorted_a, side) for side in ("left", "right"))
    counts = np.minimum(stop - first, _MOST_PARTNERS)
    first = np.clip(first + ranks_in_runs(sorted_a) - _MOST_PARTNERS // 2, first, stop - counts)
    in_a = np.repeat(order_a, counts)
    return (order_b[ranges(first, counts)] - in_a << 32) + in_a


def _diagonals(seeds: Indices, member_a: Indices, member_b: Indices) -> Indices:
    """Rows (start in a, start in b, length) for the unbroken runs of seeds."""
    seeds = np.sort(seeds)
    in_a = seeds & 0xFFFFFFFF
    in_b = in_a + (seeds >> 32)
    firsts = np.flatnonzero(changes(seeds - np.arange(len(seeds))) | changes(member_a[in_a]) | changes(member_b[in_b]))
    return np.column_stack((in_a[firsts], in_b[firsts], np.diff(firsts, append=len(seeds))))


def _extended(runs: Indices, a: TokenFacts, b: TokenFacts, reach: int) -> Indices:
    """A seed is only an n-gram's first token. Runs grow both ways while the shapes agree."""
    steps = np.arange(1, reach + 1)

    def agreeing(in_a: Indices, in_b: Indices, direction: int) -> Indices:
        same = np.ones((len(in_a), reach), np.bool_)
        shapes = []
        for side, start in (a, in_a), (b, in_b):
            places = start[:, None] + direction * steps
            same &= (places >= 0) & (places < len(side.member))
            same &= side.member.take(places, mode="clip") == side.member[start, None]
            shapes.append(side.shape.take(places, mode="clip"))
        return np.logical_and.accumulate(same & (shapes[0] == shapes[1]), axis=1).sum(axis=1)

    in_a, in_b, lengths = runs.T
    before, after = agreeing(in_a, in_b, -1), agreeing(in_a + lengths - 1, in_b + lengths - 1, 1)
    return np.column_stack((in_a - before, in_b - before, lengths + before + after))


def _tiled(runs: Indices, free_a: Mask, free_b: Mask, shortest: int) -> list[Tile]:
    """Greedy tiling: earlier runs first, and each symbol matched at most once."""
    tiles, batch, open_stretch = [], 16, re.compile(b"\x01{%d,}" % shortest)
    open_a, open_b = bytearray(free_a.tobytes()), bytearray(free_b.tobytes())
    while len(runs):
        for a, b, length in runs[:batch].tolist():
            both = int.from_bytes(open_a[a : a + length]) & int.from_bytes(open_b[b : b + length])
            for stretch in open_stretch.finditer(both.to_bytes(length)):
                start, stop = stretch.span()
                tiles.append(Tile(a + start, b + start, stop - start))
                open_a[a + start : a + stop] = open_b[b + start : b + stop] = bytes(stop - start)
        # The long runs leave nothing for most of the short ones, which can go all at once.
        runs, batch = runs[batch:], 2 * batch
        for side, is_open in enumerate((open_a, open_b)):
            before = offsets(np.frombuffer(is_open, np.uint8))
            runs = runs[before[runs[:, side] + runs[:, 2]] - before[runs[:, side]] >= shortest]
    return sorted(tiles)


def _chained(tiles: list[Tile], member_a: list[int], member_b: list[int], longest_gap: int) -> list[Match]:
    """Tiles may change places, and one side may have a statement more between them."""
    matches: list[Match] = []
    for tile in tiles:
        for match in reversed(matches[-_OPEN_MATCHES:]):
            gaps = tile.a - match.a.stop, max(tile.b - match.b.stop, match.b.start - tile.b - tile.length, 0)
            in_same_members = (
                member_a[tile.a] == member_a[match.a.start] and member_b[tile.b] == member_b[match.b.start]
            )
            if in_same_members and sum(gaps) <= 2 * longest_gap:
                match.add(tile)
                break
        else:
            matches.append(Match([tile], slice(tile.a, tile.a + tile.length), slice(tile.b, tile.b + tile.length)))
    return matches
