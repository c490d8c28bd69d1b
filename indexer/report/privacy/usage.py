"""Which words belong to everyone: the language's, everyday ones, the starter code's, and those of unrelated people."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise

from indexer.groups import connected
from indexer.model import Role
from indexer.report.privacy.everyday_words import EVERYDAY
from indexer.report.privacy.languages_used import LanguagesUsed
from indexer.report.privacy.shown_text import SIGNATURE, Form, ShownText, may_be_signed
from indexer.report.privacy.words import TOKEN, Splitter, is_unspaced
from indexer.results import Entry, GroupKind, Result, Standing

Circle = frozenset[str]
"""Entries that may carry each other's names: copies, attempts and team-mates."""

_SEVERAL = 3
_SHARE_OF_CLASS = 0.02
_MOST_COUNTED = 400
"""Circles. So many tell well enough which words a larger class shares."""
_MOST_PARSED = 40
_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ied", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
)
_ENCODED = re.compile(r"(?<![A-Za-z\d+/])[A-Za-z\d+/]{60}")
"""Data such as Base64, in which every short name occurs by chance."""
_ROUND_NUMBER = re.compile(r"\d{1,2}|\d0+|9+|10{6,}[79]|360|180|365")
_POWERS_OF_TWO = frozenset(str(2**power - less) for power in range(65) for less in (0, 1))


class Usage:
    def __init__(self, result: Result) -> None:
        self.splitter = Splitter()
        self._result = result
        self.entries = _with_classmates(result)
        self.circles = _circles(result, self.entries)
        self.languages = LanguagesUsed(result, (file for entry in self.entries for file in entry.submission.files))
        vocabularies = list(self.languages.vocabularies())
        self._folder_lines = [re.compile(vocabulary.folder_line) for vocabulary in vocabularies]
        self._identifiers = frozenset().union(*(vocabulary.identifiers for vocabulary in vocabularies))
        self._built_in = EVERYDAY | {part.key for token in self._identifiers for part in self.splitter.parts(token)}
        self._terms: dict[tuple[str, frozenset[str]], bool] = {}

    def is_built_in(self, spelling: str, *, inflected: bool = True) -> bool:
        """Accents count: `Đỗ` is not `do`. Without `inflected`, the only ending allowed is the plural's."""
        word = spelling.lower()
        if word in self._built_in or (len(word) == 1 and word.isascii()):
            return True
        if word.isdecimal():
            return word in _POWERS_OF_TWO or _ROUND_NUMBER.fullmatch(word) is not None
        endings = _ENDINGS if inflected else _ENDINGS[:1]
        stems = (word.removesuffix(ending) + restored for ending, restored in endings if word.endswith(ending))
        return any(len(stem) > 2 and (stem in self._built_in or self._is_doubled(stem)) for stem in stems)

    def _is_doubled(self, stem: str) -> bool:
        return len(stem) > 3 and stem[-1] == stem[-2] and stem[:-1] in self._built_in

    def is_shared(self, spelling: str) -> bool:
        """In the starter code, or written by several unrelated people. It may still be someone's name."""
        return spelling.lower() in self._shared[0]

    def is_known_token(self, token: str) -> bool:
        """As a whole and in this very spelling, such as `MaxHeap`."""
        return token in self._identifiers or token in self._shared[1]

    def is_starter_line(self, line: str) -> bool:
        return line.strip() in self._starter_lines

    def names_folders(self, line: str) -> bool:
        return any(pattern.match(line) for pattern in self._folder_lines)

    def is_term(self, spelling: str, bearers: frozenset[str]) -> bool:
        """Whether someone's name is also a thing in this assignment, as `bishop` is in chess.

        It is if the starter code has it in an identifier, or if it is a variable of several unrelated people.
        """
        word = spelling.lower()
        if (word, bearers) not in self._terms:
            self._terms[word, bearers] = self._is_term(word, bearers)
        return self._terms[word, bearers]

    def _is_term(self, word: str, bearers: frozenset[str]) -> bool:
        pattern = rf"(?<![\w.]){re.escape(word)}(?!\w)"
        as_a_part = re.compile(rf"(?:(?<![a-zA-Z]){re.escape(word)}|{re.escape(word.capitalize())})(?![a-z])")
        if any(self._lines_using(as_a_part, text) for text in self._result.starter_texts):
            return True
        others = (texts for circle, texts in self._texts.items() if circle.isdisjoint(bearers) and word.islower())
        likely = (texts for texts in others if any(word in text for text in texts))
        users, seen = 0, set[str]()
        for texts in islice(likely, _MOST_PARSED):
            lines = {line for text in texts for line in self._lines_using(re.compile(pattern), text)}
            users += not lines <= seen
            seen |= lines
            if users == _SEVERAL:
                return True
        return False

    def _lines_using(self, identifier: re.Pattern[str], text: str) -> list[str]:
        passage = ShownText(text, Form.CODE, self.languages.of(text))
        uses = (use for use in identifier.finditer(text) if not passage.in_sentence(use.start()))
        lines = (use[0].join(passage.line_around(*use.span())) for use in uses)
        return [line.strip() for line in lines if not self.names_folders(line)]

    @cached_property
    def _texts(self) -> dict[Circle, list[str]]:
        """Each text once, with the first circle that has it. The order owes nothing to people's names."""
        texts: dict[Circle, list[str]] = {}
        seen = set()
        for entry in sorted(self.entries, key=lambda one: [file.digest for file in one.submission.files]):
            for file in entry.submission.files:
                if file.digest not in seen and file.digest in self._result.texts:
                    seen.add(file.digest)
                    texts.setdefault(self.circles[entry.name], []).append(self._result.texts[file.digest])
        return texts

    @cached_property
    def _starter_lines(self) -> frozenset[str]:
        return frozenset(line.strip() for text in self._result.starter_texts for line in text.split("\n"))

    @cached_property
    def _shared(self) -> tuple[set[str], set[str]]:
        """Words and whole tokens.

        A line counts once, so copies that were not flagged add nothing. A word counts only where it is in lower case,
        as many in a class may have the same first name.
        """
        seen = set(self._starter_lines)
        tokens: Counter[str] = Counter()
        words: Counter[str] = Counter()
        in_lower_case: dict[str, list[str]] = {}
        counted = list(self._texts.values())[:_MOST_COUNTED]
        for texts in counted:
            lines = {line.strip() for text in texts for line in text.split("\n")} - seen
            seen |= lines
            written = self._tokens(lines)
            for token in written.difference(in_lower_case):
                spellings = (part.spelling for part in self.splitter.parts(token))
                in_lower_case[token] = [one for one in spellings if one.islower() or (one.isdecimal() and len(one) < 4)]
            tokens.update(written)
            words.update({word for token in written for word in in_lower_case[token]})
        several = max(_SEVERAL, _SHARE_OF_CLASS * len(counted))
        starter = self._tokens(self._starter_lines)
        given = {word for token in starter for word in self._words_of(token)}
        return given.union(_at_least(words, several)), starter.union(_at_least(tokens, several))

    def _tokens(self, lines: set[str] | frozenset[str]) -> set[str]:
        worded = (line for line in lines if not _ENCODED.search(line))
        unsigned = (SIGNATURE.sub(" ", line) if may_be_signed(line) else line for line in worded)
        return set(TOKEN.findall("\n".join(unsigned)))

    def _words_of(self, token: str) -> Iterator[str]:
        """Text without spaces counts only whole, since its characters also spell names."""
        parts = self.splitter.parts(token)
        return (token.lower() if is_unspaced(part.spelling) else part.spelling.lower() for part in parts)


def _at_least(counts: Counter[str], least: float) -> Iterator[str]:
    return (word for word, count in counts.items() if count >= least)


def _with_classmates(result: Result) -> list[Entry]:
    """A compared pair can name anyone in the class that it was judged among."""
    shown = {entry.submission.key for entry in result.submissions}
    others = (one for one in result.classmates if one.key not in shown)
    return [*result.submissions, *(Entry(one.key, one, Role.CURRENT, Standing.NOT_CHECKED, 0, 0) for one in others)]


def _circles(result: Result, entries: list[Entry]) -> dict[str, Circle]:
    links = [(entry.name, entry.name) for entry in entries]
    links += [
        (pair.a, pair.b)
        for pair in (*result.pairs, *result.closest)
        if pair.flagged or pair.verdict or pair.opinions or result.command == "compare"
    ]
    together = [group.members for group in result.groups if group.kind is not GroupKind.WIDESPREAD]
    by_owner: dict[str, list[str]] = {}
    for entry in entries:
        by_owner.setdefault(entry.submission.work_key, []).append(entry.name)
        for owner in entry.submission.owners:
            by_owner.setdefault(owner.id or owner.name, []).append(entry.name)
    links += [link for names in (*together, *by_owner.values()) for link in pairwise(names)]
    return {name: circle for circle in map(frozenset, connected(links)) for name in circle}
