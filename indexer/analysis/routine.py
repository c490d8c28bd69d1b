"""Recognises the methods that an IDE writes or everyone borrows."""

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.syntax.annotation import among
from indexer.arrays import Hashes, Indices, Mask, is_in, run_numbers
from indexer.languages.grammar import Routine
from indexer.languages.kinds import NodeKind, any_of

_LONGEST_INPUT_HELPER = 90
_LONGEST_CHARACTER_TEST = 32
_HELPER_DEPTH = 4
_PLAIN = any_of(NodeKind.METHOD_NAME, NodeKind.VARIABLE, NodeKind.ASSIGN, NodeKind.RETURN, NodeKind.THIS)
_IN_RANGE_TEST = _PLAIN | any_of(
    *(NodeKind.NUMBER, NodeKind.AND, NodeKind.OR, NodeKind.NOT),
    *(NodeKind.LESS, NodeKind.AT_MOST, NodeKind.EQUAL, NodeKind.UNEQUAL),
)
"""A character can be tested by its number too."""


def routine_methods(
    kind: NDArray[np.uint8], spelling: Hashes, sizes: Indices, name: Hashes, file: Indices, routine: Routine
) -> Mask:
    """Marks accessors, stubs, equals, hashCode and input helpers. The first two arrays are by token."""
    member = run_numbers(sizes)

    def count(marked: Mask) -> Indices:
        return np.bincount(member[marked], minlength=len(sizes))

    logic = count(~_PLAIN[kind])
    is_stub = (count(kind == NodeKind.THROW.value) == 1) & (
        logic == 1 + count(any_of(NodeKind.NEW, NodeKind.STRING)[kind])
    )

    # An input helper is short, and calls only what reads input, other such helpers, and tests of a character.
    calls = np.flatnonzero(any_of(NodeKind.CALL, NodeKind.NEW)[kind])
    caller = member[calls]
    called, defined = spelling[calls] + file[caller].astype(np.uint64), name + file.astype(np.uint64)
    is_test = (sizes <= _LONGEST_CHARACTER_TEST) & (count(kind == NodeKind.CHARACTER.value) > 1)
    is_test |= (sizes <= _LONGEST_CHARACTER_TEST // 2) & (count(~_IN_RANGE_TEST[kind]) == 0) & (logic > 0)
    harmless = among(spelling[calls], routine.text_calls) | is_in(called, defined[is_test])
    reading = among(spelling[calls], routine.input_calls)
    eligible = (sizes <= _LONGEST_INPUT_HELPER) & ~among(name, routine.entry_points)
    for _ in range(_HELPER_DEPTH):
        reads, other = (np.bincount(caller[marked], minlength=len(sizes)) for marked in (reading, ~reading & ~harmless))
        is_helper = eligible & (reads > 0) & (other == 0)
        reading |= is_in(called, defined[is_helper])
    is_helper |= is_test & is_in(defined, called[is_helper[caller]])
    is_generated = among(name, routine.generated_methods)
    is_generated[caller[among(spelling[calls], routine.generated_calls)]] = True
    # No name hides an algorithm: what an IDE writes has no loop, or one over a library's list.
    is_generated &= (count(kind == NodeKind.LOOP.value) == 0) & (count(kind == NodeKind.EACH.value) <= 1)
    return (logic == 0) | is_stub | is_helper | is_generated
