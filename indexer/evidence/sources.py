"""Finds a unit's tokens and words in its source text again, for the few pairs that are shown."""

import re
import textwrap
from collections.abc import Sequence

import numpy as np

from indexer.analysis.stream import Stream, Symbols
from indexer.model import Content
from indexer.results import Span

_CLOSING = re.compile(r"(?:[ \t]*(?:\(\)|\[\]|\+\+|--|[)\];{}]))*")
_LEAD_IN = re.compile(r"[\w \t<>\[\].,?@(!]*")
_LONGEST_LEAD_IN = 80


class Source:
    """Positions count symbols from the unit's start."""

    def __init__(self, files: Sequence[tuple[str, Content]], stream: Stream) -> None:
        self.files = files
        self._stream = stream
        self._member_ends = [np.cumsum(symbols.member_size) for symbols in (self._stream.tokens, self._stream.words)]

    def _symbols(self, in_words: bool) -> Symbols:
        return self._stream.words if in_words else self._stream.tokens

    def text(self, place: int, in_words: bool) -> str:
        symbols = self._symbols(in_words)
        return self.files[self._file(place, in_words)][1].text[symbols.start[place] : symbols.stop[place]]

    def _file(self, place: int, in_words: bool) -> int:
        return int(self._stream.member_file[self._member_ends[in_words].searchsorted(place, "right")])

    def span(self, stretch: slice, in_words: bool) -> Span:
        """The stretch must lie in one file. It is widened to the types and brackets around it, which have no token."""
        symbols = self._symbols(in_words)
        path, content = self.files[self._file(stretch.start, in_words)]
        text, start, end = content.text, int(symbols.start[stretch].min()), int(symbols.stop[stretch].max())
        if content.language == "java":
            line = max(text.rfind("\n", 0, start) + 1, start - _LONGEST_LEAD_IN)
            if (line == 0 or text[line - 1] == "\n") and _LEAD_IN.fullmatch(text, line, start):
                start -= len(text[line:start].lstrip())
            end = closing.end() if (closing := _CLOSING.match(text, end)) else end
        first_line = text.count("\n", 0, start) + 1
        return Span(path, start, end, first_line, first_line + text.count("\n", start, end))

    def quote(self, stretch: slice) -> str:
        """A stretch of words, on one line."""
        words, text = self._stream.words, self.files[self._file(stretch.start, True)][1].text
        typed = text[words.start[stretch.start] : words.stop[stretch.stop - 1]]
        return " ".join(word for word in typed.split() if word.strip("*/"))

    def lines(self, span: Span) -> str:
        text = next(content.text for path, content in self.files if path == span.path)
        return textwrap.dedent("\n".join(text.split("\n")[span.first_line - 1 : span.last_line]))

    def excerpt(self, stretch: slice, in_words: bool) -> str:
        symbols, text = self._symbols(in_words), self.files[self._file(stretch.start, in_words)][1].text
        return text[symbols.start[stretch].min() : symbols.stop[stretch].max()]
