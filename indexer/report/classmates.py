"""What the rest of the class wrote where a pair matches. It shows a reader how differently the task can be solved."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from indexer.analysis.lexemes import LexemeKind, lexemes
from indexer.arrays import Hashes, changes, distinct, joined, ranges, run_numbers
from indexer.batching import batches
from indexer.catalog.stored import party_of
from indexer.forks import on_all_cores
from indexer.frozen import frozen
from indexer.model import Submission, digest_of
from indexer.phrases import counted
from indexer.report.first_page import CLASSMATE_LINES
from indexer.report.wording import language_of
from indexer.results import Evidence, Fragment, Pair, Result

MOST_SEARCHED = 100
_LONGEST_FILE = 100_000
_FILES_AT_ONCE = 6
_WORTH_A_FORK = 300_000
"""In characters."""
_LONGEST_LINE = 120
_SHORTEST_BLOCK = 12
_FEWEST_USERS, _SHARE_OF_USERS = 5, 0.25
"""A word that so many classmates write is the course's, and gives none of them away."""
_WORD = re.compile(r"[^\s\x00-\x2f:-@\[-^`{-\x7f]+")
"""More than `\\w`, which would leave the vowel signs and accents of a name behind."""
_HARMLESS = re.compile(r"[a-z]|\d{1,3}", re.ASCII)
_OPENING, _CLOSING = list(b"([{"), list(b")]}")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class RestOfClass(NamedTuple):
    explanation: str
    passages: dict[str, str]
    """By title."""


class _Code:
    """A file without its comments, and without the strings that serve as comments."""

    def __init__(self, text: str, language: str) -> None:
        found = lexemes(text, language)
        characters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        line_starts = np.append(0, np.flatnonzero(characters == ord("\n")) + 1)
        kept = np.flatnonzero(found.kind != LexemeKind.COMMENT)
        lines = [line_starts.searchsorted(edge[kept], "right") - 1 for edge in (found.start, found.stop - 1)]
        opens_line = lines[0] > np.append(-1, lines[1][:-1])
        initial, is_literal = characters[found.start[kept]], found.kind[kept] == LexemeKind.LITERAL
        depth = np.cumsum(np.isin(initial, _OPENING).astype(np.intp) - np.isin(initial, _CLOSING))
        is_code = ~(is_literal & opens_line & np.append(opens_line[1:], True) & (depth == 0))
        kept, self._line, self._opens_line = kept[is_code], lines[0][is_code], opens_line[is_code]
        self.text, self.start, self.stop, self.kind = text, found.start[kept], found.stop[kept], found.kind[kept]
        self._margin = line_starts[self._line]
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

    def blocks(self, starter_lines: set[str]) -> list[slice]:
        """Each line with what is indented below it, which finds functions in any language, and a script's paragraphs.

        A block that is all starter code shows nothing of how its author solved the task.
        """
        firsts = np.flatnonzero(self._opens_line)
        if not len(firsts):
            return []
        stops = self.stop[np.append(firsts[1:], len(self.stop)) - 1]
        parts: list[tuple[int, int]] = []
        unfinished: list[tuple[int, int]] = []
        paragraph, reached, own_before = 0, 0, [0]
        rows = np.column_stack((self._margin[firsts], self.start[firsts], stops)).tolist()
        for row, (margin, start, stop) in enumerate(rows):
            indent = len(self.text[margin:start].expandtabs(4))
            is_bracket = self.text[start] in "{}()[]"
            while unfinished and indent + is_bracket <= unfinished[-1][0]:
                parts.append((unfinished.pop()[1], row))
            if not is_bracket:
                unfinished.append((indent, row))
                if not indent and self.text.count("\n", reached, start) > 1:
                    parts.append((paragraph, paragraph := row))
            own_before.append(own_before[-1] + (self.text[start:stop] not in starter_lines))
            reached = stop
        parts += [(paragraph, len(rows)), *((row, len(rows)) for _, row in unfinished)]
        edges = [*firsts.tolist(), len(self.start)]
        own = [
            slice(edges[a], edges[b]) for a, b in dict.fromkeys(parts) if b > a + 1 and own_before[b] > own_before[a]
        ]
        return [part for part in own if part.stop - part.start >= _SHORTEST_BLOCK]

    def beginning(self, part: slice, known: set[str]) -> str:
        """As many lines as a first page has room for."""
        firsts = part.start + np.flatnonzero(self._opens_line[part])
        rest = len(firsts) - CLASSMATE_LINES + 1 if len(firsts) > CLASSMATE_LINES else 0
        lines = self._shown(slice(part.start, firsts[-rest]) if rest else part, known).split("\n")
        lines = [line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…" for line in lines]
        return "\n".join(lines + [f"… {rest:,} more lines"] * bool(rest))

    def _shown(self, part: slice, known: set[str]) -> str:
        """An unknown word may be a name, so it is replaced. A string with one, or of many lines, is emptied."""
        placeholders: dict[str, str] = {}

        def harmless(word: re.Match[str]) -> str:
            if word[0] in known or _HARMLESS.fullmatch(word[0]):
                return word[0]
            return placeholders.setdefault(word[0], f"name{len(placeholders) + 1}")

        pieces: list[str] = []
        reached = self.text.rfind("\n", 0, self.start[part.start]) + 1
        for start, stop, kind in np.column_stack((self.start[part], self.stop[part], self.kind[part])).tolist():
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


class _Outline(NamedTuple):
    """A classmate's file, with its blocks and their features end to end."""

    code: _Code
    words: set[str]
    parts: list[slice]
    features: Hashes
    sizes: list[int]

    @classmethod
    def of(cls, code: _Code, starter_lines: set[str]) -> "_Outline":
        features = list(map(code.features, parts := code.blocks(starter_lines)))
        return cls(code, code.words, parts, joined(features, np.uint64), list(map(len, features)))


@frozen
class _Block:
    party: str
    code: _Code
    part: slice


class _Blocks:
    """Those of some classmates, to be searched by their features."""

    def __init__(self, work: dict[str, list[_Outline]]) -> None:
        files = [file for its in work.values() for file in its]
        self._blocks = [_Block(party, f.code, part) for party, its in work.items() for f in its for part in f.parts]
        self._party = np.unique([block.party for block in self._blocks], return_inverse=True)[1]
        features = joined([file.features for file in files], np.uint64)
        order = np.argsort(features)
        self._features = features[order]
        self._block = run_numbers(np.array([size for file in files for size in file.sizes], np.intp))[order]
        uses = np.diff(np.flatnonzero(changes(self._features)), append=len(order))
        self._weights = np.repeat(np.log1p(len(self._blocks) / uses), uses)
        self._sizes = np.bincount(self._block, self._weights, len(self._blocks))
        users = Counter(word for its in work.values() for word in set().union(*(file.words for file in its)))
        self.usual_words = {word for word, n in users.items() if n >= max(_FEWEST_USERS, _SHARE_OF_USERS * len(work))}

    def closest_to(self, features: Hashes) -> list[_Block]:
        """Each classmate's closest block, closest first: by Dice's measure, with rare features counting most."""
        starts, stops = (np.searchsorted(self._features, features, side) for side in ("left", "right"))
        hits = ranges(starts, stops - starts)
        shared = np.bincount(self._block[hits], self._weights[hits], len(self._blocks))
        size = np.log1p(len(self._blocks) / np.maximum(stops - starts, 1)).sum()
        order = np.argsort(-shared / (self._sizes + size), kind="stable")
        _, firsts = np.unique(self._party[order], return_index=True)
        return [self._blocks[number] for number in order[np.sort(firsts)].tolist()]


class Classmates:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._named = {entry.name: entry.submission for entry in result.submissions}
        self._outlines: dict[str, dict[str, _Outline]] = defaultdict(dict)
        """By language and text."""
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
            (_Code(side.texts[span.path], language_of(side, span.path).name), span)
            for side, span in ((evidence.a, fragment.a), (evidence.b, fragment.b))
        ]
        path = PurePosixPath(fragment.a.path)
        name = self._prescribed(a.collection, path.name)
        blocks = self._searched(a.collection, name, path.suffix, language.name)
        features = distinct(np.concatenate([code.features(code.part(span.start, span.end)) for code, span in sides]))
        ranked = [block for block in blocks.closest_to(features) if block.party not in own]
        if not ranked:
            return None
        chosen = {"The closest": ranked[0]} | ({"A typical one": ranked[len(ranked) // 2]} if len(ranked) > 2 else {})
        built_in = () if language.lexer else language.part("vocabulary").identifiers
        known = blocks.usual_words.union(built_in, *(code.words for code, _ in sides))
        passages = {title: block.code.beginning(block.part, known) for title, block in chosen.items()}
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
            texts = {party: list(self._texts(one, name, ending)) for party, one in self._drawn(collection)}
            outlines = self._outlined(set().union(*texts.values()), language)
            self._blocks[key] = _Blocks({party: [outlines[text] for text in its] for party, its in texts.items()})
        return self._blocks[key]

    def _outlined(self, texts: set[str], language: str) -> dict[str, _Outline]:
        """By text. Reading a whole class is most of the cost of a report with few cases."""
        starter_lines = {line.strip() for text in self._result.starter_texts for line in text.split("\n")}

        def outlines_of(some: list[str]) -> list[_Outline]:
            return [_Outline.of(_Code(text, language), starter_lines) for text in some]

        known = self._outlines[language]
        new = texts - known.keys()
        known.update(on_all_cores(outlines_of, batches(new, _FILES_AT_ONCE), sum(map(len, new)) > _WORTH_A_FORK))
        return known

    def _texts(self, submission: Submission, name: str, ending: str) -> Iterator[str]:
        for file in submission.files:
            path, text = PurePosixPath(file.path), self._result.texts.get(file.digest, "")
            if path.suffix == ending and name in ("", path.name) and 0 < len(text) <= _LONGEST_FILE:
                yield text


def _explanation(others: int, is_sample: bool, by_name: bool) -> str:
    where = "in their file of this name" if by_name else "in their work"
    whose = counted(others, "other") + " drawn at random from the class" * is_sample
    shown = "Of these, the closest and the middle one are" if others > 2 else "The closest is"
    return (
        f"For {'each of ' * (others > 1)}{whose}, the passage most like this match was found {where}. {shown} shown,"
        " without comments, and with rare names and strings replaced. Such a passage may serve another purpose."
    )
