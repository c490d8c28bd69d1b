"""Which words belong to everyone: the language's, everyday ones, the starter code's, and those of unrelated people."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from indexer.groups import connected
from indexer.languages.registry import CODE
from indexer.languages.vocabulary import Vocabulary
from indexer.report.privacy.everyday_words import EVERYDAY
from indexer.report.privacy.passages import SIGNATURE, Form, Passage, may_be_signed
from indexer.report.privacy.words import TOKEN, Splitter, is_unspaced
from indexer.results import GroupKind, Result

Circle = frozenset[str]
"""Entries that may carry each other's names: copies, attempts and team-mates."""

_SEVERAL = 3
_SHARE_OF_CLASS = 0.02
_MOST_FILES_PARSED = 40
_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ied", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
)
_ROUND_NUMBER = re.compile(r"\d{1,2}|\d0+|9+|10{6,}[79]|360|180|365")
_POWERS_OF_TWO = frozenset(str(2**power - less) for power in range(65) for less in (0, 1))


class Usage:
    def __init__(self, result: Result) -> None:
        self.splitter = Splitter()
        self.circles = _circles(result)
        self._result = result
        paths = "\n".join(file.path for entry in result.submissions for file in entry.submission.files).lower()
        vocabularies: list[Vocabulary] = [
            language.part("vocabulary") for language in CODE if any(ending in paths for ending in language.endings)
        ]
        self._folder_lines = [re.compile(vocabulary.folder_line) for vocabulary in vocabularies]
        self._identifiers = frozenset().union(*(vocabulary.identifiers for vocabulary in vocabularies))
        self._built_in = EVERYDAY | {part.key for token in self._identifiers for part in self.splitter.parts(token)}
        self._terms: dict[tuple[str, frozenset[str]], bool] = {}

    def is_built_in(self, spelling: str) -> bool:
        """Accents count: `Đỗ` is not `do`."""
        word = spelling.lower()
        if word in self._built_in or (len(word) == 1 and word.isascii()):
            return True
        if word.isdecimal():
            return word in _POWERS_OF_TWO or _ROUND_NUMBER.fullmatch(word) is not None
        stems = (word.removesuffix(ending) + restored for ending, restored in _ENDINGS if word.endswith(ending))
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

        It is if the starter code has it as an identifier, or several people do who are unrelated to its bearers.
        """
        word = spelling.lower()
        if (word, bearers) not in self._terms:
            self._terms[word, bearers] = self.is_shared(word) and self._is_term(word, bearers)
        return self._terms[word, bearers]

    def _is_term(self, word: str, bearers: frozenset[str]) -> bool:
        pattern = rf"(?<![\w.]){re.escape(word)}(?!\w)"
        if any(self._in_code(re.compile(pattern, re.IGNORECASE), text) for text in self._result.starter_texts):
            return True
        others = (texts for circle, texts in self._texts.items() if circle.isdisjoint(bearers))
        users, exact = 0, re.compile(pattern)
        for texts in [texts for texts in others if any(word in text for text in texts)][:_MOST_FILES_PARSED]:
            users += any(self._in_code(exact, text) for text in texts)
            if users == _SEVERAL:
                return word.islower()
        return False

    def _in_code(self, pattern: re.Pattern[str], text: str) -> bool:
        passage = Passage(text, Form.CODE)
        return any(
            not passage.in_sentence(found.start()) and not self.names_folders(passage.line_around(*found.span())[0])
            for found in pattern.finditer(text)
        )

    @cached_property
    def _texts(self) -> dict[Circle, list[str]]:
        """Each text once, with the first circle that has it."""
        texts: dict[Circle, list[str]] = {}
        seen = set()
        for entry in self._result.submissions:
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
        for texts in self._texts.values():
            lines = {line.strip() for text in texts for line in text.split("\n")} - seen
            seen |= lines
            written = self._tokens(lines)
            for token in written.difference(in_lower_case):
                spellings = (part.spelling for part in self.splitter.parts(token))
                in_lower_case[token] = [one for one in spellings if one.islower() or (one.isdecimal() and len(one) < 4)]
            tokens.update(written)
            words.update({word for token in written for word in in_lower_case[token]})
        several = max(_SEVERAL, _SHARE_OF_CLASS * len(self._texts))
        starter = self._tokens(self._starter_lines)
        given = {word for token in starter for word in self._words_of(token)}
        return given.union(_at_least(words, several)), starter.union(_at_least(tokens, several))

    def _tokens(self, lines: set[str] | frozenset[str]) -> set[str]:
        unsigned = (SIGNATURE.sub(" ", line) if may_be_signed(line) else line for line in lines)
        return set(TOKEN.findall("\n".join(unsigned)))

    def _words_of(self, token: str) -> Iterator[str]:
        """Text without spaces counts only whole, since its characters also spell names."""
        parts = self.splitter.parts(token)
        return (token.lower() if is_unspaced(part.spelling) else part.spelling.lower() for part in parts)


def _at_least(counts: Counter[str], least: float) -> Iterator[str]:
    return (word for word, count in counts.items() if count >= least)


def _circles(result: Result) -> dict[str, Circle]:
    links = [(entry.name, entry.name) for entry in result.submissions]
    links += [(pair.a, pair.b) for pair in result.pairs if pair.flagged or pair.verdict or result.command == "compare"]
    together = [group.members for group in result.groups if group.kind is not GroupKind.WIDESPREAD]
    by_owner: dict[str, list[str]] = {}
    for entry in result.submissions:
        for owner in entry.submission.owners:
            by_owner.setdefault(owner.id or owner.name, []).append(entry.name)
    links += [link for names in (*together, *by_owner.values()) for link in pairwise(names)]
    return {name: circle for circle in map(frozenset, connected(links)) for name in circle}
