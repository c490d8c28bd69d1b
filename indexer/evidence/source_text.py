"""Finds a solution's tokens and words in its text again, for the few pairs that are shown."""

import textwrap
import threading
from array import array
from bisect import bisect_left, bisect_right
from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.hashing import short
from indexer.analysis.lexemes import LexemeKind, lexemes
from indexer.analysis.run import located
from indexer.analysis.stream import Stream, Symbols
from indexer.arrays import Indices, chunks, is_in, offsets, ranges
from indexer.forks import on_all_cores
from indexer.frozen import frozen
from indexer.languages.registry import language_named
from indexer.model import Content
from indexer.results import Span
from indexer.shelf import Shelf, boxed

_CHARACTERS_AT_ONCE = 120_000
_CHARACTERS_KEPT = 3_000_000
"""Parsed, a text takes some eight times its size."""


class Places(NamedTuple):
    """Where a file's tokens and words are, in characters: a row of starts, and one of stops."""

    tokens: Indices
    words: Indices


class Code(NamedTuple):
    """A file's lexemes without its comments, as columns."""

    texts: list[str]
    starts: Sequence[int]
    stops: Sequence[int]
    kind: NDArray[np.uint8]
    spelling: NDArray[np.uint32]


class ParsedText:
    """What parsing a content gives, whoever handed it in."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.places: Places | None = None

    @cached_property
    def code(self) -> Code:
        text = self.content.text
        found = lexemes(text, self.content.language)
        kept = found.kind != LexemeKind.COMMENT
        starts, stops = (_numbers(column[kept]) for column in (found.start, found.stop))
        shared: dict[str, str] = {}
        texts = [shared.setdefault(each := text[start:stop], each) for start, stop in zip(starts, stops, strict=True)]
        return Code(texts, starts, stops, found.kind[kept], short(found.spelling[kept]))

    @cached_property
    def line_ends(self) -> Sequence[int]:
        return _numbers(np.cumsum([len(line) + 1 for line in self.content.text.split("\n")]))


class RecentTexts:
    """Starter files, and those that many have copied from, are asked for again and again."""

    def __init__(self, contents: Mapping[str, Content]) -> None:
        self._contents = contents
        self._kept: OrderedDict[str, ParsedText] = OrderedDict()
        self._characters, self._most, self._lock = 0, _CHARACTERS_KEPT, threading.Lock()
        self._shelved: dict[str, tuple[Shelf, slice]] = {}

    def parse_ahead(self, digests: list[str], characters_kept: int) -> None:
        """On all cores and onto a shelf, where every fork finds them. Then less need be kept in memory."""

        def parsed(some: list[str]) -> list[bytes]:
            find_places(texts := [ParsedText(self._contents[digest]) for digest in some])
            return [boxed((t.places, t.code if language_named(t.content.language).is_code else None)) for t in texts]

        sizes = np.array([len(self._contents[digest].text) for digest in digests], np.intp)
        with suppress(OSError):  # With no room for them, they are parsed when they are asked for.
            shelf = Shelf()
            for digest, box in on_all_cores(parsed, (digests[some] for some in chunks(sizes, _CHARACTERS_AT_ONCE))):
                self._shelved[digest] = shelf, shelf.put(box)
            self._most = characters_kept

    def of(self, digests: Iterable[str]) -> dict[str, ParsedText]:
        with self._lock:  # A server's requests share one result.
            wanted = {each: self._kept.pop(each) if each in self._kept else self._new(each) for each in set(digests)}
            while self._kept and self._characters > self._most:
                self._characters -= len(self._kept.popitem(last=False)[1].content.text)
            self._kept.update(wanted)
        return wanted

    def _new(self, digest: str) -> ParsedText:
        self._characters += len(self._contents[digest].text)
        text = ParsedText(self._contents[digest])
        if digest in self._shelved:
            shelf, place = self._shelved[digest]
            text.places, text.code = shelf.get(place)
        return text


def _numbers(places: Indices) -> Sequence[int]:
    """As quick to index as a list, at a tenth of its size."""
    return array("i", places.astype(np.intc).tobytes())


def find_places(texts: Iterable[ParsedText]) -> None:
    """Of those that have none yet. Many at once take a fraction of the time."""
    wanted = [text for text in dict.fromkeys(texts) if text.places is None]
    for chunk in chunks(np.array([len(text.content.text) for text in wanted], np.intp), _CHARACTERS_AT_ONCE):
        stream = located([text.content for text in wanted[chunk]])
        by_file = (_by_file(stream, symbols) for symbols in (stream.tokens, stream.words))
        for text, tokens, words in zip(wanted[chunk], *by_file, strict=True):
            text.places = Places(tokens.astype(np.int32), words.astype(np.int32))


def _by_file(stream: Stream, symbols: Symbols) -> list[Indices]:
    first_members = np.flatnonzero(np.diff(stream.member_file)) + 1
    return np.split(np.array([symbols.start, symbols.stop]), offsets(symbols.member_size)[first_members], 1)


@frozen(eq=False)
class FileText:
    path: str
    parsed: ParsedText
    declared: Indices
    """The hashes of the names that its solution declares."""

    @property
    def content(self) -> Content:
        return self.parsed.content

    @cached_property
    def code(self) -> Code:
        return self.parsed.code

    @cached_property
    def is_name(self) -> list[bool]:
        """By lexeme: its author was free to choose it, as far as its place shows."""
        found = self.code
        is_own_type = (found.kind == LexemeKind.TYPE_NAME) & is_in(found.spelling, self.declared)
        return ((found.kind == LexemeKind.IDENTIFIER) | is_own_type).tolist()

    def lexemes_in(self, start: int, stop: int) -> slice:
        """A token that is an operator has no width, and stands where its expression begins."""
        _, starts, stops, _, _ = self.code
        first = min(bisect_right(stops, start), len(stops) - 1)
        return slice(first, max(bisect_left(starts, stop), first + 1))

    def line_of(self, place: int) -> int:
        return bisect_right(self.parsed.line_ends, place) + 1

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
        find_places(file.parsed for file in files)
        self._places = [places for file in files if (places := file.parsed.places)]
        self._whole = Places(*(np.concatenate(its, axis=1) for its in zip(*self._places, strict=True)))
        self._firsts = [list(accumulate((each[n].shape[1] for each in self._places), initial=0)) for n in range(2)]

    def stretches(self, starts: Indices, stops: Indices, in_words: bool) -> list[Stretch]:
        """Each must lie in one file."""
        if not len(starts):
            return []
        lefts, rights = self._whole[in_words].take(ranges(starts, stops - starts), axis=1)
        firsts = offsets(stops - starts)[:-1]
        ends = np.minimum.reduceat(lefts, firsts).tolist(), np.maximum.reduceat(rights, firsts).tolist()
        return list(map(Stretch, (self._file_at(start, in_words) for start in starts.tolist()), *ends))

    def _file_at(self, place: int, in_words: bool) -> FileText:
        return self.files[bisect_right(self._firsts[in_words], place) - 1]

    def tokens_in(self, stretch: Stretch) -> int:
        starts = self._places[self.files.index(stretch.file)].tokens[0]
        return int(np.count_nonzero((starts >= stretch.start) & (starts < stretch.stop)))

    def token(self, place: int) -> str:
        return Stretch(self._file_at(place, False), *self._whole.tokens[:, place].tolist()).text

    def without_layout(self) -> list[list[str]]:
        return [file.code.texts if self.is_code else file.content.text.split() for file in self.files]
