"""What is kept of a file's analysis."""

import struct
import zlib
from dataclasses import dataclass
from enum import IntFlag
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Mask
from indexer.fields import Terms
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

_TYPES = tuple(map(np.dtype, ("<u8", "<u4", "<u4", "<u4", "<u4", "<u4", "<u2", "u1", "u1", "u1")))
_HEADER = struct.Struct(f"<{len(_TYPES)}I")


@dataclass(frozen=True, slots=True)
class Analysis:
    """Source positions are left out: only the few pairs that are shown need them, and parsing again is quick."""

    terms: Terms
    """Sorted and distinct."""
    spelling: NDArray[np.uint32]
    declared: NDArray[np.uint32]
    """The names of the file's own classes, methods and fields."""
    member_size: NDArray[np.uint32]
    """In tokens."""
    member_words: NDArray[np.uint32]
    member_name: NDArray[np.uint32]
    words: NDArray[np.uint16]
    frequencies: NDArray[np.uint8]
    """Of each term."""
    marked_kind: NDArray[np.uint8]
    member_traits: NDArray[np.uint8]
    language: str
    problem: str = ""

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
        columns: list[NDArray[Any]] = [getattr(self, name) for name in self.__slots__[: len(_TYPES)]]
        packed = (column.astype(dtype, copy=False).tobytes() for column, dtype in zip(columns, _TYPES, strict=True))
        texts = f"{self.language}\n{self.problem}".encode()
        return zlib.compress(b"".join((_HEADER.pack(*map(len, columns)), *packed, texts)), 1)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Analysis":
        data, position = zlib.decompress(stored), _HEADER.size
        columns: list[Any] = []
        for length, dtype in zip(_HEADER.unpack_from(data), _TYPES, strict=True):
            columns.append(np.frombuffer(data, dtype, length, position))
            position += length * dtype.itemsize
        columns += data[position:].decode().split("\n", 1)
        return cls(*columns)
