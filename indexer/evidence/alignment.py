"""Lays two units side by side: matched stretches, longest first, merged over small gaps."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indexer.arrays import Indices, Mask, changes, offsets, ranges
from indexer.results import Discount
from indexer.scoring.cohort import Cohort
from indexer.scoring.policy import Reading
from indexer.scoring.rarity import WeightedGrams
from indexer.scoring.widespread import common_stretches

_MOST_PARTNERS = 6
"""Of one n-gram on the other side. It keeps tables and other repetitive code from costing the square of their size."""
_SHORTEST_TILE = 2
_OPEN_STRETCH = re.compile(b"\x01{%d,}" % _SHORTEST_TILE)
_SHORTEST_COMMON_RUN = 8


class Tile(NamedTuple):
    a: int
    b: int
    length: int


@dataclass
class Match:
    """Tiles that follow one another on both sides. Positions count from the unit's first symbol."""

    tiles: list[Tile]

    @property
    def a(self) -> slice:
        return slice(self.tiles[0].a, self.tiles[-1].a + self.tiles[-1].length)

    @property
    def b(self) -> slice:
        return slice(self.tiles[0].b, self.tiles[-1].b + self.tiles[-1].length)

    @property
    def length(self) -> int:
        return sum(tile.length for tile in self.tiles)

    def mirrored(self) -> "Match":
        return Match([Tile(b, a, length) for a, b, length in self.tiles])


@dataclass(frozen=True)
class AlignedSide:
    discounts: dict[Discount, Mask]
    own: Mask
    matched: Mask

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


def align(cohort: Cohort, is_leaked: Mask, a: int, b: int) -> Alignment:
    if a > b:  # One order decides ties, so the result is symmetric.
        other = align(cohort, is_leaked, b, a)
        return Alignment([match.mirrored() for match in other.matches], other.b, other.a, other.in_words)
    rules = cohort.reading
    in_words = bool(cohort.tokens.unit_size[[a, b]].min() < rules.shortest_match)
    if in_words:
        views = [(cohort.wording, cohort.reading.wording.length)]
        discounts = [{Discount.STARTER: cohort.wording.weight[cohort.wording.of(unit)] == 0} for unit in (a, b)]
    else:
        views = [(cohort.shape, cohort.reading.shape.length), (cohort.logic, cohort.reading.logic.length)]
        discounts = _discounts(cohort, (a, b), bool(is_leaked[a] or is_leaked[b]))
    view = views[0][0]
    own = [~np.logical_or.reduce(list(side.values())) for side in discounts]
    seeds = [_diagonals(view, length, a, b) for view, length in views]
    tiles = _tiled(np.concatenate(seeds), *(~side[Discount.STARTER] for side in discounts))
    matches = _chained(tiles, view.run.member[view.of(a)].tolist(), view.run.member[view.of(b)].tolist(), rules)
    is_whole = len(own[0]) == len(own[1]) == sum(tile.length for tile in tiles)
    matches = [match for match in matches if own[0][match.a].any() or own[1][match.b].any()]
    matches = [match for match in matches if is_whole or _is_telling(match, view, a, b, rules)]

    def side(number: int, stretches: list[slice]) -> AlignedSide:
        matched = np.zeros(len(own[number]), np.bool_)
        for stretch in stretches:
            matched[stretch] = True
        return AlignedSide(discounts[number], own[number], matched)

    return Alignment(matches, side(0, [m.a for m in matches]), side(1, [m.b for m in matches]), in_words)


def _is_telling(match: Match, view: WeightedGrams, a: int, b: int, rules: Reading) -> bool:
    """Long enough, or a shorter member matched whole."""
    if match.length >= rules.shortest_match or 2 * match.length < rules.shortest_match:
        return match.length >= rules.shortest_match
    run = view.run
    members = run.member[[view.bounds[a] + match.a.start, view.bounds[b] + match.b.start]]
    return bool((run.member_size[members] == match.length).all())


def _discounts(cohort: Cohort, units: tuple[int, int], is_leaked: bool) -> list[dict[Discount, Mask]]:
    """A leaked solution is common, yet it is the evidence. Routine code counts where little else is left."""
    found = []
    for unit in units:
        part = cohort.logic.of(unit)
        is_starter = cohort.is_starter[part]
        is_routine = cohort.is_routine[cohort.tokens.member[part]] & ~is_starter
        is_common = common_stretches(cohort, unit, _SHORTEST_COMMON_RUN) & ~is_starter & ~is_routine
        found.append({Discount.STARTER: is_starter, Discount.ROUTINE: is_routine, Discount.COMMON: is_common})
    is_all_routine = any(
        (~side[Discount.STARTER] & ~side[Discount.ROUTINE]).sum() < _SHORTEST_COMMON_RUN for side in found
    )
    for side in found:
        side[Discount.COMMON] &= not is_leaked
        side[Discount.ROUTINE] &= not is_all_routine
    return found


def _diagonals(view: WeightedGrams, length: int, a: int, b: int) -> Indices:
    """Rows (start in a, start in b, length) for the unbroken runs of equal n-grams."""
    grams_a, grams_b = view.grams(a), view.grams(b)
    order = np.argsort(grams_b, kind="stable")
    first, stop = (np.searchsorted(grams_b[order], grams_a, side) for side in ("left", "right"))
    counts = np.minimum(stop - first, _MOST_PARTNERS)
    nth = view.occurrence[view.of(a)] - grams_a
    first = np.clip(first + nth - _MOST_PARTNERS // 2, first, stop - counts)
    in_a, in_b = np.repeat(np.arange(len(grams_a)), counts), order[ranges(first, counts)]
    order = np.lexsort((in_a, in_b - in_a))
    in_a, in_b = in_a[order], in_b[order]
    member_a, remaining = view.run.member[view.of(a)][in_a], view.run.remaining[view.of(a)]
    firsts = np.flatnonzero(changes(in_b - in_a) | changes(in_a - np.arange(len(in_a))) | changes(member_a))
    lasts = in_a[offsets(np.diff(firsts, append=len(in_a)))[1:] - 1]
    return np.column_stack((in_a[firsts], in_b[firsts], lasts - in_a[firsts] + np.minimum(remaining[lasts], length)))


def _tiled(runs: Indices, free_a: Mask, free_b: Mask) -> list[Tile]:
    """Greedy tiling: longer runs first, and each symbol matched at most once."""
    tiles, batch = [], 16
    open_a, open_b = bytearray(free_a.tobytes()), bytearray(free_b.tobytes())
    runs = runs[np.argsort(-runs[:, 2], kind="stable")]
    while len(runs):
        for a, b, length in runs[:batch].tolist():
            both = int.from_bytes(open_a[a : a + length]) & int.from_bytes(open_b[b : b + length])
            for stretch in _OPEN_STRETCH.finditer(both.to_bytes(length)):
                start, stop = stretch.span()
                tiles.append(Tile(a + start, b + start, stop - start))
                open_a[a + start : a + stop] = open_b[b + start : b + stop] = bytes(stop - start)
        # The long runs leave nothing for most of the short ones, which can go all at once.
        runs, batch = runs[batch:], 2 * batch
        for side, is_open in enumerate((open_a, open_b)):
            before = offsets(np.frombuffer(is_open, np.uint8))
            runs = runs[before[runs[:, side] + runs[:, 2]] - before[runs[:, side]] >= _SHORTEST_TILE]
    return sorted(tiles)


def _chained(tiles: list[Tile], member_a: list[int], member_b: list[int], rules: Reading) -> list[Match]:
    matches: list[Match] = []
    for tile in tiles:
        for match in reversed(matches[-3:]):
            last = match.tiles[-1]
            gaps = tile.a - last.a - last.length, tile.b - last.b - last.length
            is_near = min(gaps) >= 0 and max(gaps) <= rules.longest_gap
            if is_near and member_a[tile.a] == member_a[last.a] and member_b[tile.b] == member_b[last.b]:
                match.tiles.append(tile)
                break
        else:
            matches.append(Match([tile]))
    return matches
