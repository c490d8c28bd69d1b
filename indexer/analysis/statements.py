"""The statements in a run of tokens, and n-grams that a call which does nothing cannot break."""

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.hashing import mixed, ngrams
from indexer.arrays import Hashes, Indices, Mask, remaining_in_runs, running_count, sums
from indexer.languages.kinds import IS_LITERAL, NodeKind, any_of

_OPENS_CALL = IS_LITERAL | any_of(NodeKind.CALL, NodeKind.VARIABLE, NodeKind.NEW, NodeKind.THIS)
"""Operators stand before their operands, so any other statement opens with one."""
_CALLS = any_of(NodeKind.CALL, NodeKind.NEW)


class Statements:
    def __init__(self, kind: NDArray[np.uint8], opens_statement: Mask, member_size: Indices) -> None:
        self._firsts = np.flatnonzero(opens_statement)
        self._sizes = np.diff(self._firsts, append=len(kind))
        self.number = running_count(opens_statement) - 1
        """By token."""
        self.is_call = _OPENS_CALL.take(kind[self._firsts]) & (sums(_CALLS.take(kind), self._sizes) > 0)
        """By statement: a call whose result is not used."""
        passes_variable = sums((kind == NodeKind.VARIABLE.value) & ~opens_statement, self._sizes) > 0
        stands_aside = self.is_call & ~passes_variable
        self.is_aside = np.repeat(stands_aside, self._sizes)
        """By token: in such a call that is given no variable. It can stand anywhere."""
        others = member_size - sums(self.is_aside, member_size).astype(np.intp)
        self._remaining = remaining_in_runs(others), remaining_in_runs(self._sizes[stands_aside])

    def ngrams(self, symbols: Hashes, length: int) -> Hashes:
        """They skip the calls that stand aside, each of which has n-grams of its own."""
        for marked, remaining in zip((~self.is_aside, self.is_aside), self._remaining, strict=True):
            symbols[marked] = ngrams(symbols[marked], remaining, length)
        return symbols

    def hashes(self, symbols: Hashes) -> Hashes:
        """For each token, of its whole statement and its place there."""
        if not len(symbols):
            return symbols
        place = (np.arange(len(symbols)) - self._firsts[self.number]).view(np.uint64)
        return mixed(np.add.reduceat(mixed(mixed(symbols) + place), self._firsts))[self.number] + place
