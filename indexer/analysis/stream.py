"""The two readings of a batch of files: normalised tokens, and the words as they were typed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Indices, Mask


@dataclass(frozen=True)
class Symbols:
    """Members are methods, field declarations, initialisers and what stands between them. They lie end to end."""

    spelling: NDArray[np.uint32]
    start: Indices
    stop: Indices
    member_size: Indices


@dataclass(frozen=True)
class Stream:
    kind: NDArray[np.uint8]
    """Of each token."""
    opens_statement: Mask
    """Marks the first token of each member, simple statement and control header."""
    tokens: Symbols
    words: Symbols
    member_name: NDArray[np.uint32]
    """What code must name for the member to run: its own name or, for a callback, its class's."""
    member_traits: NDArray[np.uint8]
    member_file: Indices
