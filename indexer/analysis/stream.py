"""The two readings of a batch of files: normalised tokens, and the words as they were typed."""

from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Indices, Mask
from indexer.frozen import frozen


@frozen
class Symbols:
    """Members are methods, field declarations, initialisers and what stands between them. They lie end to end."""

    spelling: NDArray[np.uint32]
    start: Indices
    stop: Indices
    member_size: Indices


@frozen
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


def end_to_end(streams: Sequence[Stream]) -> Stream:
    """Every file has at least one member, and the files are numbered on."""
    firsts = accumulate((int(stream.member_file[-1]) + 1 for stream in streams), initial=0)
    return _joined([replace(s, member_file=s.member_file + first) for s, first in zip(streams, firsts, strict=False)])


def _joined(parts: Sequence[Any]) -> Any:
    if isinstance(parts[0], np.ndarray):
        return np.concatenate(parts)
    return type(parts[0])(*(_joined([getattr(part, each.name) for part in parts]) for each in fields(parts[0])))
