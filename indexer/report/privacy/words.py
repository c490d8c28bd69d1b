"""Cuts text into words as a reader sees them, in any script: `findÉlise2` is `find`, `Élise` and `2`."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_ESCAPE = (
    r"\\u+[0-9a-fA-F]{4}|&#\d{2,6};|&#x[0-9a-fA-F]{2,5};"
    r"|&[A-Za-z]{1,2}(?:uml|acute|grave|circ|tilde|cedil|ring|slash|lig|caron);"
)
# Whatever is not known to be a space, a punctuation mark, an arrow or an operator may be part of a name.
_SIGNS = (
    r"\x00-/:-@\[-^`{-\xa9\xab\xac\xae-\xb1\xb6\xb7\xbb\xbf\xd7\xf7\u060c\u061b\u061f\u0964\u2000-\u200a\u2010-\u2029"
    r"\u202f-\u205f\u2190-\u22ff\u2500-\u257f\u3000-\u3002\u3008-\u3011\u30fb\uff01-\uff0f\uff1a-\uff1f"
)
TOKEN = re.compile(rf"(?:[^{_SIGNS}]++|{_ESCAPE})++")
"""An identifier, a number, or a word of a sentence."""

_CHARACTER = re.compile(rf"{_ESCAPE}|.", re.DOTALL)
_SIGN = re.compile(rf"[{_SIGNS}_]")
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1100-\u115f\u1780-\u17ff\u3005-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]"
)
_ATTACHED = re.compile("[\u0640\u1160-\u11ff]")
_ASCII_WORD = re.compile(r"\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# Over the letters that `_shape` gives.
_SHAPED_WORD = re.compile(r"(?:0m*)+|(?:Am*(?![am]))+|(?:Am*)?(?:am*)+|Um*|(?:om*)+|m+")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "ى": "ي", "ة": "ه", "\u0640": ""})


class WrittenWord(NamedTuple):
    start: int
    end: int
    spelling: str
    """With escapes read, and without invisible characters."""
    key: str
    """The same in any case and with any accents."""
    token: str
    """What it is a part of, as written."""


class Splitter:
    """Remembers the tokens that it has seen, for as long as one result lives."""

    def __init__(self) -> None:
        self._parts: dict[str, tuple[WrittenWord, ...]] = {}

    def parts(self, token: str) -> tuple[WrittenWord, ...]:
        if (parts := self._parts.get(token)) is None:
            parts = self._parts[token] = tuple(_parts(token))
        return parts

    def words(self, text: str) -> list[WrittenWord]:
        return [
            WrittenWord(at + start, at + end, spelling, key, token)
            for match in TOKEN.finditer(text)
            for at in (match.start(),)
            for start, end, spelling, key, token in self.parts(match[0])
        ]


def is_unspaced(spelling: str) -> bool:
    """In scripts that do not part their words, or that join particles to them, each character is a `WrittenWord`."""
    return _UNSPACED.match(spelling) is not None


def folded(spelling: str) -> str:
    if spelling.isascii():
        return spelling.lower()
    letters = unicodedata.normalize("NFKD", spelling).casefold().translate(_PLAIN_LETTERS)
    bare = (str(unicodedata.decimal(letter, letter)) for letter in letters if not unicodedata.combining(letter))
    return unicodedata.normalize("NFC", "".join(bare))


def _parts(token: str) -> Iterator[WrittenWord]:
    if token.isascii() and "\\" not in token and "&" not in token:
        yield from (WrittenWord(*part.span(), part[0], part[0].lower(), token) for part in _ASCII_WORD.finditer(token))
        return
    written = list(_CHARACTER.finditer(token))
    read = [_read(character[0]) for character in written]
    for part in _SHAPED_WORD.finditer("".join(map(_shape, read))):
        visible = (each for each in read[part.start() : part.end()] if unicodedata.category(each) != "Cf")
        spelling = unicodedata.normalize("NFC", "".join(visible))
        yield WrittenWord(
            written[part.start()].start(), written[part.end() - 1].end(), spelling, folded(spelling), token
        )


def _read(character: str) -> str:
    if len(character) == 1:
        return character
    return chr(int(character[-4:], 16)) if character[0] == "\\" else html.unescape(character)[:1] or " "


def _shape(character: str) -> str:
    """A capital `A`, a small `a`, a digit `0`, a mark `m`, an unspaced `U`, some other letter `o`, or a space."""
    category = unicodedata.category(character)
    if _SIGN.match(character):
        return " "
    if category[0] == "M" or category == "Cf" or _ATTACHED.match(character):
        return "m"
    return {"Lu": "A", "Lt": "A", "Ll": "a", "Nd": "0"}.get(category) or ("U" if is_unspaced(character) else "o")
