"""Ways to read a submission. Each view keeps another part of what a disguise would change."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.record import OPENS_STATEMENT, Analysis, joined_column
from indexer.analysis.statements import Statements
from indexer.arrays import (
    Hashes,
    Indices,
    Mask,
    chunks,
    distinct,
    joined,
    locate,
    offsets,
    remaining_in_runs,
    run_numbers,
    taken,
)
from indexer.frozen import frozen
from indexer.languages.kinds import IS_LITERAL, IS_NAME, NodeKind, any_of

IS_CALLED = any_of(NodeKind.CALL, NodeKind.NEW, NodeKind.ATTRIBUTE)
_SHAPE = np.where(IS_LITERAL, NodeKind.VARIABLE, np.arange(256)).astype(np.uint8)
_KEEPS_SPELLING = any_of(NodeKind.UPDATE, NodeKind.WORD, NodeKind.TABLE, NodeKind.OPERATION)
FINGERPRINT_TOKENS = 5
_SYMBOLS_AT_ONCE = 60_000


@frozen
class Run:
    """Symbols of many units, which are files or whole submissions, end to end."""

    spelling: NDArray[np.unsignedinteger[Any]]
    member_size: Indices
    unit_size: Indices

    @cached_property
    def unit(self) -> Indices:
        """By symbol, in the narrowest type that will do."""
        return np.arange(len(self.unit_size), dtype=np.min_scalar_type(len(self.unit_size))).repeat(self.unit_size)

    @cached_property
    def remaining(self) -> NDArray[np.uint8]:
        """How many symbols of its member stand from each symbol on, up to 255."""
        return remaining_in_runs(self.member_size)

    def blocks(self) -> Iterator[tuple[slice, Indices]]:
        """Whole members, with their sizes. Work on one block at a time stays in the processor's cache."""
        bounds = offsets(self.member_size)
        for members in chunks(self.member_size, _SYMBOLS_AT_ONCE):
            yield slice(*bounds[[members.start, members.stop]]), self.member_size[members]


@frozen
class Tokens(Run):
    kind: NDArray[np.uint8]
    opens_statement: Mask
    declared: NDArray[np.uint32]
    declared_size: Indices

    @cached_property
    def statements(self) -> Statements:
        return Statements(self.kind, self.opens_statement, self.member_size)

    @cached_property
    def parts(self) -> list["Tokens"]:
        """One for each block, without its units."""
        parts = []
        for at, size in self.blocks():
            columns = self.kind[at], self.opens_statement[at], self.declared[:0], np.zeros(1, np.intp)
            parts.append(Tokens(self.spelling[at], size, size.sum(keepdims=True), *columns))
        return parts

    @cached_property
    def is_aside(self) -> Mask:
        return joined([part.statements.is_aside for part in self.parts], np.bool_)

    @cached_property
    def is_chosen(self) -> Mask:
        """Marks the names that the author chose, as opposed to a library's."""
        chosen = taken(IS_NAME, self.kind)
        called = np.flatnonzero(taken(IS_CALLED, self.kind))
        own = distinct(keyed(run_numbers(self.declared_size), self.declared))
        chosen[called] = locate(own, keyed(self.unit[called], self.spelling[called]))[1]
        return chosen


def tokens_of(units: Sequence[Sequence[Analysis]]) -> Tokens:
    spelling, sizes = joined_column(units, "spelling")
    member_size, marked = joined_column(units, "member_size")[0].astype(np.intp), joined_column(units, "marked_kind")[0]
    kind, opens_statement = marked & np.uint8(OPENS_STATEMENT - 1), marked >= OPENS_STATEMENT
    return Tokens(spelling, member_size, sizes, kind, opens_statement, *joined_column(units, "declared"))


def words_of(units: Sequence[Sequence[Analysis]]) -> Run:
    words, sizes = joined_column(units, "words")
    return Run(words, joined_column(units, "member_words")[0].astype(np.intp), sizes)


def keyed(high: Indices, low: Indices) -> Hashes:
    keys = high.astype(np.uint64)
    keys <<= np.uint64(32)
    return np.bitwise_or(keys, low, out=keys, dtype=np.uint64, casting="unsafe")


def without_names(tokens: Tokens) -> Hashes:
    return keyed(tokens.kind, tokens.spelling * ~tokens.is_chosen)


def shapes(kind: NDArray[np.uint8], spelling: Indices) -> Hashes:
    """Without any name or value, except for the contents of tables, which have no other shape."""
    return keyed(_SHAPE.take(kind), spelling * _KEEPS_SPELLING.take(kind))


def fingerprints(tokens: Tokens) -> tuple[Indices, Hashes]:
    """The n-grams that are indexed, with their tokens: half of them, chosen by hash, so a copy has the same half."""
    hashes = tokens.statements.ngrams(without_names(tokens), FINGERPRINT_TOKENS)
    sampled = np.flatnonzero(((hashes >> 20) % 2 == 0) & (tokens.remaining >= FINGERPRINT_TOKENS - 1))
    return sampled, hashes[sampled]
