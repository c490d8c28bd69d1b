"""What is kept of a file's analysis."""

import struct
import zlib
from collections.abc import Iterable, Sequence
from enum import IntFlag
from itertools import pairwise
from operator import mul
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Indices, Mask, Scalar, offsets
from indexer.frozen import frozen
from indexer.languages import lexed
from indexer.languages.registry import CODE, PROSE, language_named

_SHARED_VERSION = 2
"""Raised whenever a change in this folder gives some text another `Analysis`."""
ANALYSER_VERSION = _SHARED_VERSION + lexed.VERSION + sum(language.version for language in (*CODE, PROSE))
"""An index that was written with a lower one analyses its contents again."""


class Trait(IntFlag):
    ENTRY = 1
    """The program starts here."""
    LOADED = 2
    """May run although nothing in the submission calls it."""
    ROUTINE = 4


IN_COMMENT = 1
"""The lowest bit of a word's hash."""
OPENS_STATEMENT = 0x80
"""The highest bit of a token's `marked_kind`."""

_COLUMNS = {
    "terms": "<u8",
    "spelling": "<u4",
    "declared": "<u4",
    "member_size": "<u4",
    "member_words": "<u4",
    "member_name": "<u4",
    "words": "<u2",
    "frequencies": "u1",
    "marked_kind": "u1",
    "member_traits": "u1",
}
"""With their types, in the order in which they are stored after their lengths."""
_HEADER = struct.Struct(f"<{len(_COLUMNS)}I")
_WIDTHS = [np.dtype(dtype).itemsize for dtype in _COLUMNS.values()]


class _Column(Generic[Scalar]):
    def __set_name__(self, _: type, name: str) -> None:
        self._number, self._dtype = list(_COLUMNS).index(name), np.dtype(_COLUMNS[name])

    def __get__(self, analysis: "Analysis", _: type) -> NDArray[Scalar]:
        lengths = _HEADER.unpack_from(analysis.data)
        start = sum(map(mul, lengths[: self._number], _WIDTHS), _HEADER.size)
        return np.frombuffer(analysis.data, self._dtype, lengths[self._number], start)


@frozen(slots=True)
class Analysis:
    """Source positions are left out: only the few pairs that are shown need them, and parsing again is quick."""

    data: bytes
    """The columns in one block. Ten small arrays would take more room, and longer to come from a worker."""
    language: str
    problem: str = ""

    terms = _Column[np.uint64]()
    """Sorted and distinct."""
    frequencies = _Column[np.uint8]()
    """Of each term."""
    spelling = _Column[np.uint32]()
    marked_kind = _Column[np.uint8]()
    words = _Column[np.uint16]()
    declared = _Column[np.uint32]()
    """The names of the file's own classes, methods and fields."""
    member_size = _Column[np.uint32]()
    """In tokens."""
    member_words = _Column[np.uint32]()
    member_name = _Column[np.uint32]()
    member_traits = _Column[np.uint8]()

    @property
    def family(self) -> str:
        return language_named(self.language).family

    @property
    def kind(self) -> NDArray[np.uint8]:
        return self.marked_kind % OPENS_STATEMENT

    @property
    def opens_statement(self) -> Mask:
        """Marks the first token of each member, simple statement and control header."""
        return self.marked_kind >= OPENS_STATEMENT

    def to_bytes(self) -> bytes:
        return zlib.compress(self.data + f"{self.language}\n{self.problem}".encode(), 1)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Analysis":
        data = zlib.decompress(stored)
        end = sum(map(mul, _HEADER.unpack_from(data), _WIDTHS), _HEADER.size)
        return cls(data[:end], *data[end:].decode().split("\n", 1))


def blocks_of(**columns: tuple[NDArray[Any], Indices]) -> list[bytes]:
    """Each file's `Analysis.data`. A column has all files end to end, and comes with each file's length."""
    pieces: list[Iterable[bytes | memoryview]] = [map(_HEADER.pack, *(columns[name][1].tolist() for name in _COLUMNS))]
    for name, dtype in _COLUMNS.items():
        values, bounds = columns[name][0].astype(dtype).data, offsets(columns[name][1]).tolist()
        pieces.append([values[start:stop] for start, stop in pairwise(bounds)])
    return list(map(b"".join, zip(*pieces, strict=True)))


def _headers(blocks: list[bytes]) -> Indices:
    size = _HEADER.size
    return np.frombuffer(b"".join([block[:size] for block in blocks]), "<u4").reshape(-1, len(_COLUMNS)).astype(np.intp)


def column_lengths(analyses: Iterable[Analysis], name: str) -> Indices:
    return _headers([analysis.data for analysis in analyses])[:, list(_COLUMNS).index(name)]


def joined_column(units: Sequence[Sequence[Analysis]], name: str) -> tuple[NDArray[Any], Indices]:
    """One column of every analysis end to end, and how much of it each unit has."""
    blocks, number = [analysis.data for unit in units for analysis in unit], list(_COLUMNS).index(name)
    lengths = _headers(blocks)
    stops = np.cumsum(lengths * _WIDTHS, axis=1)[:, number] + _HEADER.size
    parts = zip(blocks, (stops - lengths[:, number] * _WIDTHS[number]).tolist(), stops.tolist(), strict=True)
    values = np.frombuffer(b"".join([memoryview(block)[start:stop] for block, start, stop in parts]), _COLUMNS[name])
    return values, np.diff(offsets(lengths[:, number])[offsets(np.fromiter(map(len, units), np.intp))])
