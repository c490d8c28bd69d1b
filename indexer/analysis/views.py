"""Ways to read a token stream. Each keeps another part of what a disguise would change."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.hashing import BASE, mixed
from indexer.analysis.kinds import IS_LITERAL, IS_NAME, Kind, any_of
from indexer.arrays import Hashes, Indices, Mask, distinct, locate, run_numbers

_CALLED = any_of(Kind.CALL, Kind.NEW, Kind.ATTRIBUTE)
_OPERAND = IS_LITERAL | any_of(Kind.VARIABLE)


@dataclass(frozen=True)
class Tokens:
    """The tokens of many units, which are files or whole submissions, end to end."""

    kind: NDArray[np.uint8]
    spelling: NDArray[np.uint32]
    member_size: Indices
    unit_size: Indices
    declared: NDArray[np.uint32]
    declared_size: Indices

    @cached_property
    def unit(self) -> Indices:
        return run_numbers(self.unit_size)

    @cached_property
    def remaining(self) -> Indices:
        """How many tokens of its member stand from each token on."""
        return np.repeat(np.cumsum(self.member_size), self.member_size) - np.arange(len(self.kind))

    @cached_property
    def is_chosen(self) -> Mask:
        """Marks the names that the author chose, as opposed to a library's."""
        chosen = IS_NAME[self.kind]
        called = np.flatnonzero(_CALLED[self.kind])
        own = distinct(keyed(run_numbers(self.declared_size), self.declared))
        chosen[called] = locate(own, keyed(self.unit[called], self.spelling[called]))[1]
        return chosen


def keyed(high: Indices, low: NDArray[np.uint32]) -> Hashes:
    return high.astype(np.uint64) << 32 | low


def as_written(tokens: Tokens) -> Hashes:
    return keyed(tokens.kind, tokens.spelling)


def without_names(tokens: Tokens) -> Hashes:
    return keyed(tokens.kind, tokens.spelling * ~tokens.is_chosen)


def grams(symbols: Hashes, remaining: Indices, length: int) -> Hashes:
    """The hash of the `length` symbols from each token on. It stops at the member's end, so order cannot matter."""
    result = symbols.copy()
    for step in range(1, length):
        result *= np.uint64(BASE)
        result[:-step] += symbols[step:] * (remaining[:-step] > step)
    return mixed(result)


def fingerprints(tokens: Tokens) -> tuple[Indices, Hashes]:
    """The n-grams that are indexed, with their tokens: a sample that renaming does not change."""
    hashes = grams(without_names(tokens), tokens.remaining, 6)
    sampled = np.flatnonzero(((hashes >> 20) % 2 == 0) & (tokens.remaining >= 4))
    return sampled, hashes[sampled]
