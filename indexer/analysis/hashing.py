"""Hashes of many pieces of text at once, the same on every run and machine."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Hashes, Indices, Mask, offsets, running_count

BASE = 0x9E3779B97F4A7C15
_BLOCK = 16_384


def mixed(values: Hashes) -> Hashes:
    """Spreads every input bit over the high bits, which are the ones that callers keep."""
    values = values * np.uint64(BASE)
    values ^= values >> 29
    values *= np.uint64(0xBF58476D1CE4E5B9)
    return values


def ngrams(symbols: Hashes, remaining: NDArray[np.uint8], length: int) -> Hashes:
    """Overwrites each symbol with the hash of those from it on. It stops where none remain, as at a member's end."""
    for start in range(0, len(symbols), _BLOCK):  # One block at a time, which stays in the cache.
        reach = slice(start, start + _BLOCK + length)
        part, left = symbols[reach], remaining[reach]
        block = part.copy()
        for step in range(1, length):
            block *= np.uint64(BASE)
            block[:-step] += part[step:] * (left[:-step] > step)
        part[:_BLOCK] = mixed(block[:_BLOCK])
    return symbols


@cache
def _powers(bits: int) -> tuple[Hashes, Hashes]:
    rising, falling = (np.full(1 << bits, base, np.uint64).cumprod() for base in (BASE, pow(BASE, -1, 1 << 64)))
    return rising, falling


class TextHasher:
    """Hashes any range of the bytes in constant time, heeding only the bytes that count."""

    def __init__(self, data: NDArray[np.uint8], counted: Mask) -> None:
        self._rank = running_count(np.append(False, counted))
        kept = data[counted]
        rising, self._falling = _powers((len(kept) + 1).bit_length())
        self._sums = np.zeros(len(kept) + 1, np.uint64)
        np.cumsum(rising[: len(kept)] * kept, out=self._sums[1:])

    def __call__(self, starts: Indices, stops: Indices) -> Hashes:
        first, last = self._rank[starts], self._rank[stops]
        return mixed((self._sums[last] - self._sums[first]) * self._falling[first])


def hashes_of(words: Iterable[str]) -> Hashes:
    encoded = [word.encode("utf-8", "replace") for word in words]
    data = np.frombuffer(b"".join(encoded), np.uint8)
    bounds = offsets(np.array([len(word) for word in encoded], np.int64))
    return TextHasher(data, np.ones(len(data), np.bool_))(bounds[:-1], bounds[1:])


def short(hashes: Hashes) -> NDArray[np.uint32]:
    return (hashes >> 32).astype(np.uint32)
