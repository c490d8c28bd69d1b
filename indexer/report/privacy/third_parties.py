"""Takes other students' names out of a case file, and changes nothing else."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from indexer.report.privacy.endings import split_ending_of_code
from indexer.report.privacy.names import Mention, Names
from indexer.report.privacy.rewriting import Edit, Rewriter
from indexer.report.privacy.shown_text import EMAIL, Form, ShownText
from indexer.report.privacy.usage import Circle, Usage
from indexer.results import Appearance, Evidence, Pair, Result

_IN_SENTENCE = "[another student]"
_IN_CODE = "AnotherStudent"
_QUOTED = re.compile(r'".*"|“.*”|`.*`')
_BETWEEN_NAMES = re.compile(r" ((?:[^\W\d]+\.? )?)")
_LONGEST_ADDRESS = 80


class CasePrivacy:
    def __init__(self, result: Result) -> None:
        self._usage = Usage(result)
        self._names = Names(result, self._usage)
        self._found: dict[tuple[str, Form, Circle], list[_Found]] = {}

    def of(self, pair: Pair, evidence: Evidence) -> tuple[Evidence, str]:
        """The pair's evidence and its note."""
        rewriter = _ThirdParties(self, pair)
        return rewriter.evidence(evidence, map(rewriter.reason, evidence.reasons)), rewriter.text(pair.note)

    def collection(self, pair: Pair, name: str) -> str:
        return _ThirdParties(self, pair).text(name)

    def ordinary_names(self) -> list[str]:
        """For the page, which has to search a note that is typed in it."""
        return self._names.ordinary_words()

    def names_in(self, passage: ShownText, pair: Pair) -> list["_Found"]:
        """A file is searched once, however many pairs it is in."""
        circle, other = self._usage.circles[pair.a], self._usage.circles[pair.b]
        key = (passage.text, passage.form, circle if circle is other else circle | other)
        if key not in self._found:
            mentions = self._names.mentions(passage, self._usage.splitter.words(passage.text), key[2])
            self._found[key] = [_Found.of(mention, passage) for mention in _with_middle_names(mentions, passage.text)]
        return self._found[key]


def _with_middle_names(mentions: Iterable[Mention], text: str) -> list[Mention]:
    """Two words of one person's name are one mention, with any capitalised word between them."""
    joined: list[Mention] = []
    for mention in mentions:
        between = _BETWEEN_NAMES.fullmatch(text, joined[-1].end, mention.start) if joined else None
        if between and not between[1][:1].islower() and (both := joined[-1].bearers & mention.bearers):
            joined[-1] = joined[-1]._replace(end=mention.end, bearers=both)
        else:
            joined.append(mention)
    return joined


class _Found(NamedTuple):
    start: int
    end: int
    bearers: frozenset[str]
    in_sentence: bool

    @classmethod
    def of(cls, mention: Mention, passage: ShownText) -> "_Found":
        """An e-mail address goes whole."""
        start, end = mention.start, mention.end
        for address in EMAIL.finditer(passage.text, max(start - _LONGEST_ADDRESS, 0), end + _LONGEST_ADDRESS):
            if address.start() <= start < address.end():
                start, end = address.start(), max(address.end(), end)
        return cls(start, end, mention.bearers, passage.in_sentence(mention.start))


class _ThirdParties(Rewriter):
    def __init__(self, privacy: CasePrivacy, pair: Pair) -> None:
        super().__init__()
        self._privacy, self._pair = privacy, pair
        self._numbers: dict[str, int] = {}

    def reason(self, reason: str) -> str:
        """Our own words stay, whatever people are called."""
        return _QUOTED.sub(lambda quote: self.text(quote[0]), reason)

    def appearance(self, appearance: Appearance) -> Appearance:
        arrivals = (
            replace(each, commit=replace(each.commit, branch=self.text(each.commit.branch, Form.PATH)))
            for each in appearance.arrivals
        )
        return replace(appearance, arrivals=tuple(arrivals))

    def path(self, path: str) -> str:
        stem, ending = split_ending_of_code(path)
        return self.text(stem, Form.PATH) + ending

    def edits(self, passage: ShownText) -> Iterator[Edit]:
        for start, end, bearers, in_sentence in self._privacy.names_in(passage, self._pair):
            if self._pair.a not in bearers and self._pair.b not in bearers:
                yield Edit(start, end, _IN_SENTENCE if in_sentence else self._identifier(passage.text[start:end]))

    def _identifier(self, written: str) -> str:
        """Numbered, so that code that differs is not shown as the same."""
        return f"{_IN_CODE}{self._numbers.setdefault(written, len(self._numbers) + 1)}"
