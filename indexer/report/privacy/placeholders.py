"""Shows only harmless words. Any other becomes `anon1`, `anon2` and so on, the same on both sides of a pair.

The numbers count words as they are met. They are computed from nothing in the word, so no list of names reverses them.
"""

import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from indexer.report.privacy.endings import split_ending_of_code
from indexer.report.privacy.everyday_words import ALSO_NAMES
from indexer.report.privacy.names import Mention, Names
from indexer.report.privacy.rewriting import Edit, Rewriter
from indexer.report.privacy.shown_text import Form, ShownText
from indexer.report.privacy.usage import Circle, Usage
from indexer.report.privacy.words import TOKEN, WrittenWord, is_unspaced

_PLACEHOLDER = "anon"
_SOMEONE = "Someone"
_DATE_OR_PHONE = re.compile(r"(?<![\d.])(?:\d+(?:[-./]\d+){2,}|\d\d?:\d\d(?::\d\d)?|\d{2,}(?: \d{2,}){3,})")
_INITIALS = re.compile(r"(?<![\w.])(?:[A-Z]\. ?){2,}")
_INITIAL_BEFORE = re.compile(r"(?<![\w.])[A-Z](?:\. ?|['’])\Z")
_TITLE_BEFORE = re.compile(r"\b([A-Z][a-z]+)[ -]\Z")
_TITLE_AFTER = re.compile(r"[ -]([A-Z][a-z]+)\b")
_CREDITED = re.compile(r"\b(?:by|from|with|ask) (([a-z]+) ([a-z]+))\b")
_NUMBER = re.compile(r"0x[0-9a-f]{1,2}|\d{1,2}e\d{1,2}[fd]?|1(?:_000)+(?:_00[79])?l?", re.IGNORECASE)

Stretch = tuple[int, int]


class HarmlessWords:
    """Judges each token once, for all pairs."""

    def __init__(self, usage: Usage, names: Names) -> None:
        self.usage, self.names = usage, names
        self._hidden: dict[str, list[Stretch]] = {}

    def hidden_in(self, token: str) -> list[Stretch]:
        if (hidden := self._hidden.get(token)) is None:
            hidden = self._hidden[token] = list(self._judge(token))
        return hidden

    def _judge(self, token: str) -> Iterator[Stretch]:
        parts = self.usage.splitter.parts(token)
        if _NUMBER.fullmatch(token):
            return
        is_shared_whole = any(is_unspaced(part.spelling) for part in parts) and self.usage.is_shared(token)
        harmless = [is_shared_whole or self._is_harmless(part) for part in parts]
        scraps = [part.key.isdecimal() or len(part.key) == 1 for part in parts]
        # A login can be made of nothing else: `k3j5`, `s1_23_45`.
        if len(parts) > 2 and all(scraps) and not is_shared_whole and not self.usage.is_known_token(token):
            harmless = [False] * len(parts)
        # An initial or a number goes with the word that it is joined to: `JAlvarez`, `jd23`.
        for places in (range(len(parts) - 1), range(len(parts) - 2, -1, -1)):
            for place in places:
                if parts[place].end == parts[place + 1].start:
                    harmless[place] &= harmless[place + 1] or not scraps[place]
                    harmless[place + 1] &= harmless[place] or not scraps[place + 1]
        for is_harmless, run in groupby(zip(harmless, parts, strict=True), key=lambda judged: judged[0]):
            if not is_harmless:
                words = [word for _, word in run]
                yield words[0].start, words[-1].end

    def _is_harmless(self, word: WrittenWord) -> bool:
        if self.usage.is_built_in(word.spelling) or (word.key.isdecimal() and len(word.key) < 3):
            return True
        if word.key == _PLACEHOLDER or not self.usage.is_shared(word.spelling):
            return False
        return not self.names.has_part(word) or (not word.key.isdecimal() and self.names.is_ordinary(word))


class Placeholders(Rewriter):
    """For the work of one circle. Other circles have other numbers, so a word guessed here tells nothing there."""

    def __init__(
        self, harmless: HarmlessWords, circle: Circle, aliases: Mapping[str, str], own_names: Mapping[str, str]
    ) -> None:
        """`own_names` has the aliases of the circle's submissions by their names, for one that is a single file."""
        super().__init__()
        self._harmless, self._circle, self._aliases, self._own_names = harmless, circle, aliases, own_names
        self._numbers: dict[str, int] = {}
        self._paths: dict[frozenset[str], dict[str, str]] = {}

    def paths(self, paths: Iterable[str]) -> dict[str, str]:
        """In the order of the new paths. Neither that nor the numbers in them follow the order of the old."""
        old = frozenset(paths)
        if old not in self._paths:
            new = super().paths(random.SystemRandom().sample(list(old), len(old)))
            self._paths[old] = dict(sorted(new.items(), key=lambda both: both[1]))
        return self._paths[old]

    def path(self, path: str) -> str:
        stem, ending = split_ending_of_code(path)
        return (self._own_names.get(path) or self.text(stem, Form.PATH)) + ending

    def edits(self, passage: ShownText) -> Iterator[Edit]:
        text, harmless = passage.text, self._harmless
        words = harmless.usage.splitter.words(text)
        stretches = list(self._unknown(passage))
        stretches += list(self._rest_of_names(passage, stretches))
        named = []
        for mention in harmless.names.mentions(passage, words, self._circle, strict=True):
            if passage.in_sentence(mention.start):
                gap = " " * text[mention.end : mention.end + 1].isalnum()
                named.append(Edit(mention.start, mention.end, self._stand_in(mention, passage) + gap))
            else:
                stretches.append((mention.start, mention.end))
        for start, end in passage.signatures:
            stretches += [(start + token.start(), start + token.end()) for token in TOKEN.finditer(text[start:end])]
        for pattern in (_DATE_OR_PHONE, _INITIALS):
            found = (match for match in pattern.finditer(text) if passage.in_sentence(match.start()))
            stretches += [(match.start(), match.start() + len(match[0].rstrip(". "))) for match in found]
        stretches += self._credited(passage)
        stretches += self._initials(passage, [*stretches, *((edit.start, edit.end) for edit in named)])
        stretches = [one for one in stretches if not self._is_starter_code(passage, *one)]
        yield from named
        for start, end in _outside(_merged(stretches), named):
            placeholder = self._placeholder(text[start:end])
            is_suffix = text[start].isdecimal() and text[start - 1 : start].isalpha()
            yield Edit(start, end, placeholder.capitalize() if is_suffix else placeholder)

    def _is_starter_code(self, passage: ShownText, start: int, end: int) -> bool:
        """Everyone has read it, so a placeholder there would tell what it stands for elsewhere."""
        before, after = passage.line_around(start, end)
        written, harmless = passage.text[start:end], self._harmless
        if not harmless.usage.is_starter_line(before + written + after):
            return False
        return not any(
            len(word.key) > 3 and harmless.names.has_part(word) for word in harmless.usage.splitter.words(written)
        )

    def _unknown(self, passage: ShownText) -> Iterator[Stretch]:
        text, hidden_in = passage.text, self._harmless.hidden_in
        for token in TOKEN.finditer(text):
            if hidden := hidden_in(token[0]):
                at = token.start()
                # `\nSteps` and `%nsteps` start with a line break.
                word = token[0]
                is_escape = text[at - 1 : at] in ("\\", "%") and word[0] in "ntr"
                if is_escape and (len(word) > 4 or word[1:2].isupper()) and not hidden_in(word[1:]):
                    continue
                yield from ((at + start, at + end) for start, end in hidden)

    def _rest_of_names(self, passage: ShownText, unknown: Sequence[Stretch]) -> Iterator[Stretch]:
        """`Will Zubiri`: beside an unknown capitalised word, an everyday one may be the other half of a name."""
        text = passage.text
        for start, end in unknown:
            if text[start].isupper():
                beside = (_TITLE_BEFORE.search(text, max(start - 20, 0), start), _TITLE_AFTER.match(text, end))
                yield from (word.span(1) for word in beside if word and passage.in_sentence(start))

    def _credited(self, passage: ShownText) -> Iterator[Stretch]:
        """`by mark green`, even if nobody is known to be called so."""
        for credit in _CREDITED.finditer(passage.text):
            if ALSO_NAMES.issuperset(credit.group(2, 3)) and passage.in_sentence(credit.start()):
                yield credit.span(1)

    def _initials(self, passage: ShownText, hidden: Sequence[Stretch]) -> list[Stretch]:
        """`J. Smith`, `O'Brien`."""
        before = (_INITIAL_BEFORE.search(passage.text, max(start - 3, 0), start) for start, _ in hidden)
        return [(one.start(), one.start() + 1) for one in before if one and passage.in_sentence(one.start())]

    def _stand_in(self, mention: Mention, passage: ShownText) -> str:
        """An alias only where a person is surely meant: "P017's algorithm" would tell who is called Dijkstra."""
        near = mention.bearers & self._circle
        bearers, written = near or mention.bearers, passage.text[mention.start : mention.end]
        is_one_word = len(self._harmless.usage.splitter.words(written)) == 1
        is_sure = mention.whole and not mention.ordinary and (near or not is_one_word)
        if not is_sure or len(bearers) > 1 or (is_one_word and written.lower() in ALSO_NAMES):
            return _SOMEONE
        return self._aliases.get(min(bearers), _SOMEONE)

    def _placeholder(self, written: str) -> str:
        """Keeps a capital, so that a type still looks like one. Different spellings never get the same."""
        small = written.lower() if written.isupper() else written[0].lower() + written[1:]
        forms = {small.upper(): str.upper, small[0].upper() + small[1:]: str.capitalize, small: str.lower}
        if written not in forms:
            small = written
        number = self._numbers.setdefault(small, len(self._numbers) + 1)
        return forms.get(written, str.lower)(f"{_PLACEHOLDER}{number}")


def _merged(stretches: list[Stretch]) -> list[Stretch]:
    merged: list[Stretch] = []
    for start, end in sorted(stretches):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _outside(stretches: list[Stretch], edits: list[Edit]) -> Iterator[Stretch]:
    """What the edits leave of the stretches. Both are in order."""
    place = 0
    for start, end in stretches:
        while place < len(edits) and edits[place].start < end:
            if edits[place].start > start:
                yield start, edits[place].start
            start = max(start, edits[place].end)
            if start > end:
                break
            place += 1
        if start < end:
            yield start, end
