"""Finds the names of a result's people in text, however they are joined, ordered, inflected or accented."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from indexer.report.privacy.everyday_words import ALSO_NAMES
from indexer.report.privacy.known_names import known_names
from indexer.report.privacy.ordinary import is_written_as_name
from indexer.report.privacy.shown_text import Form, ShownText
from indexer.report.privacy.usage import Circle, Usage
from indexer.report.privacy.words import TOKEN, WrittenWord, is_unspaced
from indexer.results import Result

_JOINER = re.compile(r"[ \t\xa0\u3000._,'’·・-]{0,3}")
_VOWELS = "aeiouyаеиоуыьэюяйαεηιουωσ"
_MOST_WORDS, _SHORTEST_STEM, _LONGEST_ENDING, _SHORTEST_ID = 5, 4, 3, 5
_MOST_PARTS = 8
_NOBODY: frozenset[str] = frozenset()

Bearers = dict[str, frozenset[str]]
"""By folded spelling, the entries whose people are called so."""


class Mention(NamedTuple):
    start: int
    end: int
    bearers: frozenset[str]
    whole: bool
    """A full name, login or id, as against one word of a name."""
    ordinary: bool
    """Made of words that are used for other things too."""


class Names:
    def __init__(self, result: Result, usage: Usage) -> None:
        self._usage = usage
        self._words: Bearers = {}
        self._stems: Bearers = {}
        self._whole: Bearers = {}
        self._logins: Bearers = {}
        """Those that people make of an initial and a name, as `alee`."""
        self._of_several_words: set[str] = set()
        self._parts: set[str] = set()
        self._variants: dict[str, frozenset[str]] = {}
        names = {
            bearer: [self._pieces(name) for name in spellings]
            for bearer, spellings in known_names(result, usage).items()
        }
        spread = Counter(key for own in names.values() for key in {_key(piece) for name in own for piece in name})
        for bearer, own in names.items():
            for name in own:
                # What nearly every name has, such as "hw3" in "hw3-ann", belongs to the assignment.
                self._learn(bearer, name, [piece for piece in name if spread[_key(piece)] <= max(0.8 * len(names), 4)])
        keys = (*self._whole, *self._logins, *self._words)
        self._prefixes = {key[:length] for key in keys for length in range(1, len(key) + 1)}

    def _pieces(self, name: str) -> list[tuple[WrittenWord, ...]]:
        tokens = TOKEN.findall(re.sub("['’]", "", name).replace("_", " "))
        pieces = [self._usage.splitter.parts(token) for token in tokens]
        if len(pieces) == 1 and all(part.spelling.istitle() for part in pieces[0]):  # AnnLee
            return [(part,) for part in pieces[0]]
        return [piece for piece in pieces if _key(piece)]

    def _learn(self, bearer: str, name: list[tuple[WrittenWord, ...]], personal: list[tuple[WrittenWord, ...]]) -> None:
        def add(bearers: Bearers, key: str) -> None:
            if len(key) >= (_SHORTEST_ID if key.isdecimal() else 2):
                bearers[key] = bearers.get(key, _NOBODY) | {bearer}

        self._parts.update(map(_key, name), (part.key for piece in name for part in piece))
        keys = [_key(piece) for piece in personal]
        lettered = [key for key in keys if not key.isdecimal()][:_MOST_WORDS]
        orders = {"".join(keys[turn:] + keys[:turn]) for turn in range(len(keys))} | {"".join(map(_key, name))}
        orders.update(first + second for first, second in permutations(lettered, 2))
        for key in orders:
            add(self._whole, key)
        if len(name) > 1:
            self._of_several_words |= orders
        for first, second in permutations(lettered, 2):
            if len(second) > 2:
                add(self._logins, first[0] + second)
                add(self._logins, second + first[0])
        for piece, key in zip(personal, keys, strict=True):
            if is_unspaced(key):  # The family name comes first, in one or two characters.
                inner = [_key(piece[1:]), _key(piece[2:]), _key(piece[:2]) * (len(piece) > 3)] * (len(piece) < 6)
            else:
                # Three letters among digits are a name in `ga12lee`, and chance in `s07bce2`.
                inner = [part.key for part in piece if len(part.key) > 2 and (len(piece) < 4 or len(part.key) > 4)]
            for word in (key, *inner):
                add(self._words, word)
                for stem in {word, word[:-1] if word[-1:] in _VOWELS else word}:
                    if len(stem) >= _SHORTEST_STEM - (not stem.isascii()) and not re.search(r"\d", stem):
                        add(self._stems, stem)

    def has_part(self, word: WrittenWord) -> bool:
        """Whether any name, login or id holds the word, or the word holds one of them."""
        return word.key in self._parts or word.key in self._whole or bool(self._bearers_of(word))

    def is_someones(self, name: str) -> bool:
        key = _key(self._usage.splitter.words(name))
        return key in self._whole or key in self._words

    def ordinary_words(self) -> list[str]:
        return sorted(key for key in self._words if self._is_english(key))

    def is_ordinary(self, word: WrittenWord) -> bool:
        spelling = word.spelling.lower()
        is_built_in = self._usage.is_built_in(spelling, inflected=word.key not in self._words)  # Harding is a name.
        if is_built_in or spelling in ALSO_NAMES or spelling.removesuffix("s") in ALSO_NAMES:
            return True
        return self._usage.is_term(spelling, self._bearers_of(word))

    def mentions(
        self, passage: ShownText, words: Sequence[WrittenWord], circle: Circle, *, strict: bool = False
    ) -> Iterator[Mention]:
        """In order, the longest at each place. `circle` and `strict` are as for `is_written_as_name`."""
        reached = 0
        for place, word in enumerate(words):
            if word.start < reached:
                continue
            mention = self._of_words(passage, words, place) or self._of_one(passage, word, circle, strict)
            if mention and not self._is_by_chance(mention, word):
                reached = mention.end
                yield mention

    def _is_by_chance(self, mention: Mention, word: WrittenWord) -> bool:
        """A few letters inside a hash or encoded data."""
        is_short = mention.end - mention.start <= _SHORTEST_STEM
        return is_short and word.token.isascii() and len(self._usage.splitter.parts(word.token)) > _MOST_PARTS

    def _of_one(self, passage: ShownText, word: WrittenWord, circle: Circle, strict: bool) -> Mention | None:
        if word.spelling[:1] in ("n", "t", "r") and passage.text[word.start - 1 : word.start] == "\\":
            after_escape = WrittenWord(word.start + 1, word.end, word.spelling[1:], word.key[1:], word.token[1:])
            word = word if word.key in self._words or not after_escape.key else after_escape
        bearers = self._bearers_of(word)
        if not bearers and not (strict and word.key in ALSO_NAMES):
            return None
        whole = word.key in self._whole or word.key in self._logins
        # In code, a short number is an array's size sooner than an id.
        if word.key.isdecimal() and len(word.key) < 7 and passage.form is Form.CODE:
            ordinary = not passage.in_sentence(word.start) or self.is_ordinary(word)
        else:
            ordinary = self.is_ordinary(word) or (len(word.key) < 3 and word.spelling.isascii())
        if ordinary:
            is_near = not bearers.isdisjoint(circle)
            is_personal = is_near and (whole or word.key in ALSO_NAMES or not self._usage.is_built_in(word.spelling))
            if not is_written_as_name(passage, word, self._usage, is_personal=is_personal, strict=strict and is_near):
                return None
        return Mention(word.start, word.end, bearers, whole, ordinary)

    def _of_words(self, passage: ShownText, words: Sequence[WrittenWord], first: int) -> Mention | None:
        key, found = words[first].key, None
        if key and key not in self._prefixes and not words[first].spelling.istitle():  # As with nearly every word.
            return None
        for last in range(first + 1, len(words)):
            if key not in self._prefixes and last > first + 1:
                break
            if not _JOINER.fullmatch(passage.text, words[last - 1].end, words[last].start):
                break
            key += words[last].key
            bearers = self._whole.get(key) or self._words.get(key) or self._logins.get(key)
            if not bearers and last == first + 1:
                bearers = self._known_by_login(words[first], words[last])
            if bearers and (mention := self._joined(passage, words[first : last + 1], key, bearers)):
                found = mention
        return found

    def _known_by_login(self, first: WrittenWord, last: WrittenWord) -> frozenset[str] | None:
        """`Ann Lee`, where the platform gives only `leeann` or `alee`."""
        if first.spelling.istitle() and last.spelling.istitle() and len(first.key) > 1 and len(last.key) > 1:
            for login in (last.key + first.key, first.key[0] + last.key, last.key + first.key[0]):
                if login in self._whole and not (self.is_ordinary(first) and len(login) < len(first.key + last.key)):
                    return self._whole[login]
        return None

    def _joined(
        self, passage: ShownText, words: Sequence[WrittenWord], key: str, bearers: frozenset[str]
    ) -> Mention | None:
        start, end = words[0].start, words[-1].end
        written = passage.text[start:end]
        is_one_token = TOKEN.fullmatch(written) is not None
        is_spaced_code = not is_one_token and passage.form is Form.CODE and not passage.in_sentence(start)
        if is_spaced_code and not self._usage.names_folders(passage.line_around(start, end)[0]):
            return None  # `long max`
        lettered = [word for word in words if not word.key.isdecimal()]
        capitalised = all(word.spelling[:1].isupper() for word in lettered)
        is_id = len(lettered) < len(words) and is_one_token and len(key) > 2
        ordinary = not is_id and all(map(self.is_ordinary, words))
        if ordinary:
            is_full = key in self._of_several_words and (capitalised or min(len(word.key) for word in words) > 2)
            has_initial = key in self._logins and capitalised and re.search(r"\b\w\. ?\w\w|\w\w,? \w$", written)
            is_glued = key not in self._logins and capitalised and not is_one_token and len(key) > 5
            if not (is_full or has_initial or is_glued) or self._usage.is_known_token(written):
                return None
        elif (
            not is_one_token
            and "." not in written
            and any(len(word.key) == 1 and word.spelling.islower() for word in words)
        ):
            return None  # "a Lee", "Lee's"
        return Mention(start, end, bearers, key not in self._words or key in self._whole, ordinary and not capitalised)

    def _bearers_of(self, word: WrittenWord) -> frozenset[str]:
        if (bearers := self._variants.get(word.spelling)) is None:
            bearers = self._words.get(word.key) or self._whole.get(word.key) or _NOBODY
            if not bearers and not self._usage.is_built_in(word.spelling):
                bearers = self._logins.get(word.key) or self._inflected(word) or self._inside(word)
            self._variants[word.spelling] = bearers
        return bearers

    def _inflected(self, word: WrittenWord) -> frozenset[str]:
        """`Müllers`, `Петровой`, `وبمحمد`. In English text, only a capitalised word is taken for one."""
        key = word.key
        if word.spelling.isascii() and not word.spelling[:1].isupper():
            stems = [key.removesuffix("s")]
        else:
            stems = [key[:-cut] for cut in range(1, _LONGEST_ENDING + 1 + (len(key) > 9))] + [key]
            if word.spelling.lower() == word.spelling.upper():
                stems += [key[1:], key[2:]]
        known = (stem for stem in stems if stem in self._stems and not self._is_english(stem))
        return next((self._stems[stem] for stem in known), _NOBODY)

    def _inside(self, word: WrittenWord) -> frozenset[str]:
        """`okaforsearch` holds a name, and `Okafor` is held by the login `cokafor`."""
        key = word.key
        for cut in range(1, len(key) if len(key) < 60 else 0):
            for name, rest in ((key[:cut], key[cut:]), (key[cut:], key[:cut])):
                bearers = self._whole.get(name) or self._words.get(name)
                is_distinct = bearers and len(name) > _SHORTEST_STEM and not self._is_english(name)
                if bearers and is_distinct and (name in self._of_several_words or self._usage.is_built_in(rest)):
                    return bearers
        return _NOBODY if key in ALSO_NAMES else self._ends_of_logins.get(key, _NOBODY)

    @cached_property
    def _ends_of_logins(self) -> Bearers:
        """What is left of a login without an initial, or without another name."""
        ends: Bearers = {}
        for key, bearers in self._whole.items():
            if key.isascii() and key.isalpha() and key not in self._of_several_words:
                for cut in {*range(_SHORTEST_STEM + 1, len(key) - 2), max(len(key) - 1, _SHORTEST_STEM + 1)}:
                    for end in (key[:cut], key[-cut:]):
                        ends[end] = ends.get(end, _NOBODY) | bearers
        return ends

    def _is_english(self, key: str) -> bool:
        return key in ALSO_NAMES or self._usage.is_built_in(key)


def _key(piece: Sequence[WrittenWord]) -> str:
    return "".join(part.key for part in piece)
