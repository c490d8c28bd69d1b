"""From equal n-grams to tiles: runs of equal symbols, each a row (start in a, start in b, length)."""

import re

import numpy as np

from indexer.arrays import Indices, Mask, changes, offsets, ranges
from indexer.evidence.statistics import TokenFacts

_MOST_PARTNERS = 6
"""Of one n-gram on the other side. It keeps repetitive code from costing the square of its size."""
_OPEN_CHAINS = 4
"""How many of the latest chains a tile may join."""
_LOW = 0xFFFFFFFF

Both = tuple[Indices, Indices]
"""Of side a, and of side b."""


def seeds_of(grams: Both, pairs: Both) -> Indices:
    """Equal n-grams of one pair, each as its diagonal above its place in a. Only the n-grams' lower 31 bits count.

    The number of a pair and a place must fit in 32 bits together.
    """
    bits = max(map(len, grams)).bit_length()
    packed = [
        np.sort((pair.astype(np.int64) << 31 | (each & _LOW >> 1).astype(np.int64)) << bits | np.arange(len(each)))
        for each, pair in zip(grams, pairs, strict=True)
    ]
    (sorted_a, sorted_b), (places_a, places_b) = (
        (each >> bits for each in packed),
        (each & (1 << bits) - 1 for each in packed),
    )
    starts = np.flatnonzero(changes(sorted_a))
    sizes, wanted = np.diff(starts, append=len(sorted_a)), sorted_a.take(starts)
    first, stop = (np.searchsorted(sorted_b, wanted, side).repeat(sizes) for side in ("left", "right"))
    rank = np.arange(len(sorted_a)) - starts.repeat(sizes)
    counts = np.minimum(stop - first, _MOST_PARTNERS)
    first = np.minimum(np.maximum(first + rank - _MOST_PARTNERS // 2, first), stop - counts)
    in_a = np.repeat(places_a, counts)
    return (places_b.take(ranges(first, counts)) - in_a << 32) + in_a


def diagonals(seeds: Indices, member_a: Indices, member_b: Indices) -> Indices:
    """The unbroken runs of seeds."""
    seeds = np.sort(seeds)
    seeds = seeds.compress(changes(seeds))
    in_a = seeds & _LOW
    in_b = in_a + (seeds >> 32)
    is_first = changes(seeds - np.arange(len(seeds))) | changes(member_a.take(in_a)) | changes(member_b.take(in_b))
    firsts = np.flatnonzero(is_first)
    return np.column_stack((in_a.take(firsts), in_b.take(firsts), np.diff(firsts, append=len(seeds))))


def extended(runs: Indices, a: TokenFacts, b: TokenFacts, reach: int) -> Indices:
    """A seed is only an n-gram's first token. Runs grow both ways while the shapes agree."""

    def lanes(side: TokenFacts, wall: int) -> Indices:
        """The shapes forwards and then backwards, with a wall that nothing equals where a member is entered."""
        there_and_back, member = (np.append(each, each[::-1]) for each in (side.shape.astype(np.int64), side.member))
        there_and_back[changes(member)] = there_and_back[len(side.member)] = wall
        return np.append(there_and_back, wall)

    (in_a, in_b, lengths), of_a, of_b = runs.T, lanes(a, -1), lanes(b, -2)
    at_a, at_b = (np.append(at + lengths, len(lane) - 1 - at) for at, lane in ((in_a, of_a), (in_b, of_b)))
    grown, growing = np.zeros(len(at_a), np.intp), np.arange(len(at_a))
    for step in range(reach):
        if not len(goes_on := np.flatnonzero(of_a[step:].take(at_a) == of_b[step:].take(at_b))):
            break
        growing, at_a, at_b = growing.take(goes_on), at_a.take(goes_on), at_b.take(goes_on)
        grown[growing] = step + 1
    after, before = grown.reshape(2, -1)
    return np.column_stack((in_a - before, in_b - before, lengths + before + after))


def longest_first(runs: Indices) -> Indices:
    longest = runs[:, 2].max(initial=0)
    shortfall = (longest - runs[:, 2]).astype(np.min_scalar_type(longest))  # Narrow keys get a radix sort.
    return runs.take(np.argsort(shortfall, kind="stable"), axis=0)


def tiled(runs: Indices, free_a: Mask, free_b: Mask, shortest: int) -> Indices:
    """Greedy tiling: earlier runs first, and each symbol matched at most once. In the order of a."""
    tiles: list[int] = []
    batch, open_stretch, least = 32, re.compile(b"\x01{%d,}" % shortest), b"\x01" * shortest
    open_a, open_b = bytearray(free_a.tobytes()), bytearray(free_b.tobytes())
    while len(runs):
        for a, b, length in runs[:batch].tolist():
            if least in (of_a := open_a[a : a + length]) and least in (of_b := open_b[b : b + length]):
                both = (int.from_bytes(of_a) & int.from_bytes(of_b)).to_bytes(length)
                for stretch in open_stretch.finditer(both):
                    start, stop = stretch.span()
                    tiles += a + start, b + start, stop - start
                    open_a[a + start : a + stop] = open_b[b + start : b + stop] = bytes(stop - start)
        # The long runs leave nothing for most of the short ones, which can go all at once.
        runs, batch = runs[batch:], 2 * batch
        for side, is_open in enumerate((open_a, open_b) if len(runs) else ()):
            before, starts = offsets(np.frombuffer(is_open, np.uint8)), runs[:, side]
            runs = runs.compress(before.take(starts + runs[:, 2]) - before.take(starts) >= shortest, axis=0)
    found = np.array(tiles, np.intp).reshape(-1, 3)
    return found[np.argsort(found[:, 0])]


def chain_numbers(tiles: Indices, member_a: Indices, member_b: Indices, longest_gap: int) -> Indices:
    """Tiles of a chain lie close together in one member of each side.

    They may change places, and one side may have a statement more between them.
    """
    members = member_a[tiles[:, 0]].astype(np.int64) << 32 | member_b[tiles[:, 1]]
    chains: list[list[int]] = []
    numbers = []
    for a, b, length, member in np.column_stack((tiles, members)).tolist():
        for chain in chains[: -_OPEN_CHAINS - 1 : -1]:
            if chain[0] == member:
                _, number, a_stop, b_start, b_stop = chain
                if a - a_stop + max(b - b_stop, b_start - b - length, 0) <= 2 * longest_gap:
                    chain[2:] = a + length, min(b_start, b), max(b_stop, b + length)
                    break
        else:
            chains.append([member, number := len(chains), a + length, b, b + length])
        numbers.append(number)
    return np.array(numbers, np.intp)
