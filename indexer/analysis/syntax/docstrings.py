"""A string that stands alone as a statement does nothing, so it is a comment."""

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Indices, Mask
from indexer.languages.kinds import NodeKind

_DEEPEST = 3
"""A statement, its string, that one's text and an escape in it."""


def mark_docstrings(kind: NDArray[np.uint8], parent: Indices) -> Mask:
    """Their statements become comments. Returns the nodes inside those."""
    strings = np.flatnonzero((kind == NodeKind.STRING.value) & (kind[parent] == NodeKind.STATEMENT.value))
    holds_code = np.zeros(len(kind), np.bool_)
    holds_code[parent[kind == NodeKind.INTERPOLATION.value]] = True
    strings = strings[~holds_code[strings] & (np.bincount(parent)[parent[strings]] == 1)]
    kind[parent[strings]] = NodeKind.COMMENT
    is_inside = np.zeros(len(kind), np.bool_)
    is_inside[strings] = True
    for _ in range(_DEEPEST - 1):
        is_inside |= is_inside[parent]
    return is_inside
