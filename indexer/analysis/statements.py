"""The statements in a run of tokens, and n-grams that a call which does nothing cannot break."""

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.hashing import mixed, ngrams
from indexer.arrays import Hashes, Indices, Mask, counts, offsets, remaining_in_runs, sums
from indexer.languages.kinds import IS_LITERAL, NodeKind, any_of

_OPENS_CALL = IS_LITERAL | any_of(NodeKind.CALL, NodeKind.VARIABLE, NodeKind.NEW, NodeKind.THIS)
"""Operators stand before their operands, so any other statement opens with one."""
_CALLS = any_of(NodeKind.CALL, NodeKind.NEW)


class Statements:
    def __init__(self, kind: NDArray[np.uint8], opens_statement: Mask, member_size: Indices) -> None:
        firsts = np.flatnonzero(opens_statement)
        self.sizes = np.diff(firsts, append=len(kind)).astype(np.int32)
        self.is_call = _OPENS_CALL.take(kind[firsts]) & (sums(_CALLS.take(kind), self.sizes) > 0)
        """By statement: a call whose result is not used."""
        passes_variable = sums((kind == NodeKind.VARIABLE.value) & ~opens_statement, self.sizes) > 0
        stands_aside = self.is_call & ~passes_variable
        self.is_aside = np.repeat(stands_aside, self.sizes)
        """By token: in such a call that is given no variable. It can stand anywhere."""
        others = member_size - counts(self.is_aside, member_size)
        self._remaining = remaining_in_runs(others), remaining_in_runs(self.sizes[stands_aside])

    def ngrams(self, symbols: Hashes, length: int) -> Hashes:
        """They skip the calls that stand aside, each of which has n-grams of its own."""
        for marked, remaining in zip((~self.is_aside, self.is_aside), self._remaining, strict=True):
            symbols[marked] = ngrams(symbols[marked], remaining, length)
        return symbols

    def hashes(self, symbols: Hashes) -> Hashes:
        """For each token, of its whole statement and its place there."""
        if not len(symbols):
            return symbols
        firsts = offsets(self.sizes)[:-1]
        place = (np.arange(len(symbols)) - firsts.repeat(self.sizes)).view(np.uint64)
        return mixed(np.add.reduceat(mixed(mixed(symbols) + place), firsts)).repeat(self.sizes) + place
