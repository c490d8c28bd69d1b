"""Finds a solution's tokens and words in its text again, for the few pairs that are shown."""

import textwrap
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from indexer.analysis.hashing import short
from indexer.analysis.lexemes import LexemeKind, lexemes
from indexer.analysis.run import located
from indexer.analysis.stream import Symbols
from indexer.arrays import Indices, is_in
from indexer.languages.registry import language_named
from indexer.model import Content
from indexer.results import Span


class Lexeme(NamedTuple):
    text: str
    is_name: bool
    """One that its author was free to choose, as far as its place shows."""
    start: int
    stop: int


@dataclass(frozen=True, eq=False)
class FileText:
    path: str
    content: Content
    declared: Indices
    """The hashes of the names that its solution declares."""

    @cached_property
    def code(self) -> list[Lexeme]:
        """Without comments."""
        text = self.content.text
        found = lexemes(text, self.content.language)
        is_own_type = (found.kind == LexemeKind.TYPE_NAME) & is_in(short(found.spelling), self.declared)
        columns = (found.kind == LexemeKind.IDENTIFIER) | is_own_type, found.start, found.stop
        rows = zip(*(column[found.kind != LexemeKind.COMMENT].tolist() for column in columns), strict=True)
        return [Lexeme(text[start:stop], is_name, start, stop) for is_name, start, stop in rows]

    def lexemes_in(self, start: int, stop: int) -> range:
        """A token that is an operator has no width, and stands where its expression begins."""
        first = bisect_right(self.code, start, key=lambda lexeme: lexeme.stop)
        last = bisect_left(self.code, stop, key=lambda lexeme: lexeme.start)
        first = min(first, len(self.code) - 1)
        return range(first, max(last, first + 1)) if self.code else range(0)

    @cached_property
    def _line_ends(self) -> list[int]:
        return np.cumsum([len(line) + 1 for line in self.content.text.split("\n")]).tolist()

    def line_of(self, place: int) -> int:
        return bisect_right(self._line_ends, place) + 1

    def span(self, start: int, end: int) -> Span:
        return Span(self.path, start, end, self.line_of(start), self.line_of(end))

    def lines(self, span: Span) -> str:
        return textwrap.dedent("\n".join(self.content.text.split("\n")[span.first_line - 1 : span.last_line]))


class Stretch(NamedTuple):
    """In characters."""

    file: FileText
    start: int
    stop: int

    @property
    def text(self) -> str:
        return self.file.content.text[self.start : self.stop]

    @property
    def span(self) -> Span:
        return self.file.span(self.start, self.stop)


class SourceText:
    """Positions count symbols from the solution's start."""

    def __init__(self, files: Sequence[FileText]) -> None:
        self.files = files
        self.is_code = language_named(files[0].content.language).is_code
        self._stream = located([file.content for file in files])
        self._member_ends = [np.cumsum(symbols.member_size) for symbols in (self._stream.tokens, self._stream.words)]

    def _symbols(self, in_words: bool) -> Symbols:
        return self._stream.words if in_words else self._stream.tokens

    def stretch(self, part: slice, in_words: bool) -> Stretch:
        """The part must lie in one file."""
        symbols, member = self._symbols(in_words), self._member_ends[in_words].searchsorted(part.start, "right")
        file = self.files[self._stream.member_file[member]]
        return Stretch(file, int(symbols.start[part].min()), int(symbols.stop[part].max()))

    def tokens_in(self, stretch: Stretch) -> int:
        tokens, is_its = self._stream.tokens, self._stream.member_file == self.files.index(stretch.file)
        starts = tokens.start[np.repeat(is_its, tokens.member_size)]
        return int(((starts >= stretch.start) & (starts < stretch.stop)).sum())

    def token(self, place: int) -> str:
        return self.stretch(slice(place, place + 1), False).text

    def without_layout(self) -> list[list[str]]:
        return [[each.text for each in f.code] if self.is_code else f.content.text.split() for f in self.files]
