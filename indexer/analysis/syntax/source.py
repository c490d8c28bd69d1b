"""The code that a file holds, and the way back from its bytes to the file's characters."""

import numpy as np

from indexer.arrays import Indices
from indexer.languages.grammar import Grammar


def code_bytes(text: str, grammar: Grammar) -> bytes:
    """As the compiler sees it, followed by a line end."""
    pieces: list[str] = []
    done = 0
    for start, stop, code in grammar.replacements(text):
        pieces += text[done:start], code
        done = stop
    return "".join((*pieces, text[done:], "\n")).encode("utf-8", "replace")


def character_offsets(text: str, grammar: Grammar) -> Indices:
    """For each of the `code_bytes`, the place in the text that it stands for."""
    widths = np.searchsorted([0x80, 0x800, 0x10000], np.frombuffer(text.encode("utf-32-le", "replace"), "<u4"), "right")
    widths += 1
    for start, stop, code in grammar.replacements(text):
        widths[start:stop] = 0
        widths[start] = len(code.encode("utf-8", "replace"))
    return np.repeat(np.arange(len(text) + 1), np.append(widths, 1))


def character_stops(offsets: Indices) -> Indices:
    """Where the text ends that each byte stands for. Each byte of a macro's code stands for its whole use."""
    return offsets.take(np.searchsorted(offsets, offsets, "right"), mode="clip")
