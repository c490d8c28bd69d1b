"""What the rest of the class wrote where a pair matches. It shows a reader how differently the task can be solved."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from indexer.analysis.lexemes import LexemeKind, lexemes
from indexer.arrays import Hashes, distinct, joined, ranges, run_numbers
from indexer.catalog.stored import party_of
from indexer.model import Submission, digest_of
from indexer.phrases import counted
from indexer.report.first_page import CLASSMATE_LINES
from indexer.report.wording import language_of
from indexer.results import Evidence, Fragment, Pair, Result

MOST_SEARCHED = 100
_LONGEST_FILE = 100_000
_LONGEST_LINE = 120
_SHORTEST_BLOCK = 12
_FEWEST_USERS, _SHARE_OF_USERS = 5, 0.25
"""A word that so many classmates write is the course's, and gives none of them away."""
_WORD = re.compile(r"[^\s\x00-\x2f:-@\[-^`{-\x7f]+")
"""More than `\\w`, which would leave the vowel signs and accents of a name behind."""
_HARMLESS = re.compile(r"[a-z]|\d{1,3}", re.ASCII)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class RestOfClass(NamedTuple):
    explanation: str
    passages: dict[str, str]
    """By title."""


class _Code:
    """A file without its comments."""

    def __init__(self, text: str, language: str) -> None:
        found = lexemes(text, language)
        kept = found.kind != LexemeKind.COMMENT
        self.text, self.start, self.stop, self.kind = text, found.start[kept], found.stop[kept], found.kind[kept]
        spelling = found.spelling[kept].astype(np.uint64)
        shape = np.where(self.kind == LexemeKind.IDENTIFIER, np.uint64(1), spelling)
        self._spelling = spelling
        self._grams = np.column_stack((_grams(spelling, 1), _grams(spelling, 3), _grams(shape, 5)))

    def features(self, part: slice) -> Hashes:
        """Names find the function that the task prescribes, and shapes find it under other names."""
        return distinct(self._grams[part].ravel())

    def part(self, start: int, end: int) -> slice:
        return slice(*np.searchsorted(self.start, (start, end)).tolist())

    @cached_property
    def words(self) -> set[str]:
        _, firsts = np.unique(self._spelling, return_index=True)
        spans = zip(self.start[firsts].tolist(), self.stop[firsts].tolist(), strict=True)
        return set(_WORD.findall(" ".join(self.text[start:stop] for start, stop in spans)))

    @cached_property
    def blocks(self) -> list[tuple[slice, Hashes]]:
        """The whole file, and each line with what is indented below it. That finds functions in any language."""
        line_starts = np.array([0, *(end.end() for end in re.finditer("\n", self.text))])
        line = np.searchsorted(line_starts, self.start, "right") - 1
        parts = [slice(0, len(line))]
        unfinished: list[tuple[int, int]] = []
        firsts = np.flatnonzero(np.diff(line, prepend=-1))
        for first, margin, start in np.column_stack((firsts, line_starts[line[firsts]], self.start[firsts])).tolist():
            indent = len(self.text[margin:start].expandtabs(4))
            is_bracket = self.text[start] in "{}()[]"
            while unfinished and indent + is_bracket <= unfinished[-1][0]:
                parts.append(slice(unfinished.pop()[1], first))
            if not is_bracket:
                unfinished.append((indent, first))
        parts += [slice(first, len(line)) for _, first in unfinished]
        long = (part for part in parts if part.stop - part.start >= _SHORTEST_BLOCK)
        return [(part, self.features(part)) for part in long if line[part.start] < line[part.stop - 1]]

    def shown(self, part: slice, known: set[str]) -> str:
        """An unknown word may be a name, so it is replaced. A string with one, or of many lines, is emptied."""
        placeholders: dict[str, str] = {}

        def harmless(word: re.Match[str]) -> str:
            if word[0] in known or _HARMLESS.fullmatch(word[0]):
                return word[0]
            return placeholders.setdefault(word[0], f"name{len(placeholders) + 1}")

        pieces: list[str] = []
        reached = self.text.rfind("\n", 0, self.start[part.start]) + 1
        for start, stop, kind in zip(self.start[part], self.stop[part], self.kind[part], strict=True):
            gap, lexeme = self.text[reached:start], self.text[start:stop]
            if "\n" in gap or not pieces:
                pieces.append("\n" + " " * len(re.split(r"\S", gap.rpartition("\n")[2])[0].expandtabs(4)))
            elif gap:
                pieces.append(" ")
            if kind != LexemeKind.LITERAL:
                pieces.append(_WORD.sub(harmless, lexeme))
            elif "\n" not in lexeme and all(
                word in known or _HARMLESS.fullmatch(word) for word in _WORD.findall(lexeme)
            ):
                pieces.append(lexeme)
            else:
                pieces.append("…" if lexeme[0].isdigit() else '"…"')
            reached = stop
        return textwrap.dedent("".join(pieces)).strip("\n")


def _grams(symbols: Hashes, length: int) -> Hashes:
    """One for each symbol: it and those that follow."""
    padded, grams = np.append(symbols, np.zeros(length, np.uint64)), np.full(len(symbols), length, np.uint64)
    for offset in range(length):
        grams = (grams ^ padded[offset : offset + len(symbols)]) * _MIXER
    return grams


@dataclass(frozen=True)
class _Block:
    party: str
    code: _Code
    part: slice


class _Blocks:
    """Those of some classmates, to be searched by their features."""

    def __init__(self, work: dict[str, list[_Code]]) -> None:
        found = [(party, code, *block) for party, files in work.items() for code in files for block in code.blocks]
        self._blocks = [_Block(party, code, part) for party, code, part, _ in found]
        features = joined([features for *_, features in found], np.uint64)
        order = np.argsort(features)
        self._features = features[order]
        self._block = run_numbers(np.array([len(features) for *_, features in found], np.intp))[order]
        _, uses = np.unique(self._features, return_counts=True)
        self._weights = np.repeat(np.log1p(len(found) / uses), uses)
        self._sizes = np.bincount(self._block, self._weights, len(found))
        users = Counter(word for files in work.values() for word in set().union(*(code.words for code in files)))
        self.usual_words = {word for word, n in users.items() if n >= max(_FEWEST_USERS, _SHARE_OF_USERS * len(work))}

    def closest_to(self, features: Hashes) -> dict[str, _Block]:
        """Each classmate's closest block, closest first: by Dice's measure, with rare features counting most."""
        starts, stops = (np.searchsorted(self._features, features, side) for side in ("left", "right"))
        hits = ranges(starts, stops - starts)
        shared = np.bincount(self._block[hits], self._weights[hits], len(self._blocks))
        size = np.log1p(len(self._blocks) / np.maximum(stops - starts, 1)).sum()
        closest: dict[str, _Block] = {}
        for number in np.argsort(-shared / (self._sizes + size), kind="stable").tolist():
            closest.setdefault(self._blocks[number].party, self._blocks[number])
        return closest


class Classmates:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._named = {entry.name: entry.submission for entry in result.submissions}
        self._code: dict[tuple[str, str], _Code] = {}
        self._blocks: dict[tuple[str, ...], _Blocks] = {}

    def at(self, pair: Pair, evidence: Evidence, fragment: Fragment) -> RestOfClass | None:
        """None for prose, without a class, and in anonymous output, which has no texts of the class."""
        a, b = self._named[pair.a], self._named[pair.b]
        language = language_of(evidence.a, fragment.a.path)
        everyone = self._classes.get(a.collection, {})
        own = {party for party, one in everyone.items() if one.people & (a.people | b.people)}
        own.update(map(party_of, (a, b)))
        if not language.is_code or everyone.keys() <= own:
            return None
        sides = [
            (self._read(side.texts[span.path], language_of(side, span.path).name), span)
            for side, span in ((evidence.a, fragment.a), (evidence.b, fragment.b))
        ]
        path = PurePosixPath(fragment.a.path)
        name = self._prescribed(a.collection, path.name)
        blocks = self._searched(a.collection, name, path.suffix, language.name)
        features = distinct(np.concatenate([code.features(code.part(span.start, span.end)) for code, span in sides]))
        ranked = [block for party, block in blocks.closest_to(features).items() if party not in own]
        if not ranked:
            return None
        chosen = {"The closest": ranked[0]} | ({"A typical one": ranked[len(ranked) // 2]} if len(ranked) > 2 else {})
        built_in = () if language.lexer else language.part("vocabulary").identifiers
        known = blocks.usual_words.union(built_in, *(code.words for code, _ in sides))
        passages = {title: _beginning(block.code.shown(block.part, known)) for title, block in chosen.items()}
        return RestOfClass(_explanation(len(ranked), len(everyone) > MOST_SEARCHED, bool(name)), passages)

    @cached_property
    def _classes(self) -> dict[str, dict[str, Submission]]:
        """By collection, one submission for each person or team, in an order that says nothing about them."""
        checked = [entry.submission for entry in self._result.submissions if entry.under_check]
        classes: dict[str, dict[str, Submission]] = {}
        for one in sorted(self._result.classmates or checked, key=lambda one: (digest_of(party_of(one)), one.name)):
            if any(file.digest in self._result.texts for file in one.files):
                classes.setdefault(one.collection, {})[party_of(one)] = one
        return classes

    def _drawn(self, collection: str) -> list[tuple[str, Submission]]:
        return list(islice(self._classes[collection].items(), MOST_SEARCHED))

    def _prescribed(self, collection: str, name: str) -> str:
        """The file's name if most of the class uses it. Then no other file needs to be read."""
        drawn = self._drawn(collection)
        namesakes = sum(any(file.path.rpartition("/")[2] == name for file in one.files) for _, one in drawn)
        return name if 2 * namesakes > len(drawn) else ""

    def _searched(self, collection: str, name: str, ending: str, language: str) -> _Blocks:
        if (key := (collection, name, ending, language)) not in self._blocks:
            texts = {party: self._texts(one, name, ending) for party, one in self._drawn(collection)}
            self._blocks[key] = _Blocks({party: [self._read(t, language) for t in its] for party, its in texts.items()})
        return self._blocks[key]

    def _texts(self, submission: Submission, name: str, ending: str) -> Iterator[str]:
        for file in submission.files:
            path, text = PurePosixPath(file.path), self._result.texts.get(file.digest, "")
            if path.suffix == ending and name in ("", path.name) and 0 < len(text) <= _LONGEST_FILE:
                yield text

    def _read(self, text: str, language: str) -> _Code:
        if (text, language) not in self._code:
            self._code[text, language] = _Code(text, language)
        return self._code[text, language]


def _beginning(passage: str) -> str:
    lines = [line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…" for line in passage.split("\n")]
    if len(lines) > CLASSMATE_LINES:
        lines[CLASSMATE_LINES - 1 :] = [f"… {len(lines) - CLASSMATE_LINES + 1:,} more lines"]
    return "\n".join(lines)


def _explanation(others: int, is_sample: bool, by_name: bool) -> str:
    where = "the file of this name" if by_name else "the work"
    whose = counted(others, "other") + ", drawn at random from the class" * is_sample
    shown = "Ranked by likeness, the first and the middle one are" if others > 2 else "The closest is"
    return (
        f"The passage most like this match was looked up in {where} of {whose}. {shown} shown,"
        " without comments, and with rare names and strings replaced. Such a passage may serve another purpose."
    )
