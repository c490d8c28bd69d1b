"""A text cut into words and sentences, which is what every detector starts from."""

import re
import zlib
from enum import IntFlag
from functools import cache, cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.words import stems, words
from indexer.errors import InputError
from indexer.text.kinds import LONGEST_TEXT
from indexer.text.languages import STOP_WORDS, language_of

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

LONGEST_SENTENCE = 100
"""In words. Text without punctuation is cut at this length."""
SHORTEST_SENTENCE = 4

_ABBREVIATIONS = frozenset(("mr", "mrs", "ms", "dr", "prof", "st", "vs", "fig", "al", "cf", "sen", "rep", "gov", "gen"))
_CLOSERS = re.compile(r"""[.!?؟۔。…"'”’»)\]]*""")


class Gap(IntFlag):
    """What stands between two words."""

    FULL_STOP = 1
    PUNCTUATION = 2
    SPACE = 4
    LINE_BREAK = 8
    BLANK_LINE = 16
    CAPITAL = 32
    """The next word begins with one."""
    SMALL_LETTER = 64
    ABBREVIATION = 128
    EDGE = 256
    """The start or end of the text."""


def _gap(between: str) -> int:
    breaks = between.count("\n") or between.count("\r")
    return int(
        Gap.FULL_STOP * any(mark in between for mark in ".!?؟۔。…")
        | Gap.PUNCTUATION * bool(between.strip())
        | Gap.SPACE * any(c.isspace() or c == "。" for c in between)
        | Gap.LINE_BREAK * (breaks > 0)
        | Gap.BLANK_LINE * (breaks > 1)
    )


def has(gaps: Integers, kind: Gap) -> Flags:
    return (gaps & int(kind)) > 0


def require_size(name: str, characters: int) -> None:
    if characters > LONGEST_TEXT:
        raise InputError(f"{name} has {characters:,} characters, and the limit is {LONGEST_TEXT:,}. Split it.")


class SplitText:
    def __init__(self, text: str, language: str | None = None) -> None:
        found = list(words(text))
        self.text = text
        self.forms = [word.form for word in found]
        self.starts = np.array([word.start for word in found], np.int64)
        self.ends = np.array([word.end for word in found], np.int64)
        self.language = language or language_of(self.forms)

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def stems(self) -> list[str]:
        return stems(self.forms, self.language)

    @cached_property
    def codes(self) -> Integers:
        """A number for each word's stem, the same in every document and run."""
        return np.array([zlib.crc32(word.encode()) for word in self.stems], np.int64)

    @cached_property
    def is_content(self) -> Flags:
        stop_words = STOP_WORDS[self.language]
        return np.array([form not in stop_words for form in self.forms], np.bool_)

    @cached_property
    def gaps(self) -> Integers:
        """The `Gap` before each word, and one after the last."""
        text, starts, gap = self.text, self.starts.tolist(), cache(_gap)
        gaps = np.full(len(self) + 1, int(Gap.EDGE | Gap.FULL_STOP | Gap.PUNCTUATION | Gap.SPACE | Gap.LINE_BREAK))
        if len(self) > 1:
            gaps[1:-1] = [gap(text[end:start]) for end, start in zip(self.ends.tolist(), starts[1:], strict=False)]
            gaps[1:-1] |= np.array([len(f) == 1 or f in _ABBREVIATIONS for f in self.forms[:-1]]) * int(
                Gap.ABBREVIATION
            )
            gaps[:-1] |= np.array([text[start].isupper() for start in starts]) * int(Gap.CAPITAL)
            gaps[:-1] |= np.array([text[start].islower() for start in starts]) * int(Gap.SMALL_LETTER)
        return gaps

    @cached_property
    def opens_sentence(self) -> Flags:
        """For each gap. A lone line break is none: most come from wrapping."""
        gaps = self.gaps
        stopped = has(gaps, Gap.FULL_STOP) & has(gaps, Gap.SPACE) & ~has(gaps, Gap.ABBREVIATION)
        return stopped | has(gaps, Gap.BLANK_LINE | Gap.EDGE)

    @cached_property
    def sentences(self) -> list[range]:
        """The positions of each sentence's words. A very short one joins the next."""
        bounds = [0]
        for position in np.flatnonzero(self.opens_sentence).tolist():
            bounds += range(bounds[-1] + LONGEST_SENTENCE, position, LONGEST_SENTENCE)
            if position - bounds[-1] >= SHORTEST_SENTENCE or bounds[-1] < position == len(self):
                bounds.append(position)
        return [range(start, end) for start, end in pairwise(bounds)]

    def content_stems(self, positions: range) -> list[str]:
        stems, is_content = self.stems, self.is_content
        return [stems[position] for position in positions if is_content[position]]

    def characters(self, positions: range) -> range:
        """Where a run of words stands in the text, with the punctuation that closes it."""
        end = int(self.ends[positions.stop - 1])
        closers = _CLOSERS.match(self.text, end)
        return range(int(self.starts[positions.start]), closers.end() if closers else end)
