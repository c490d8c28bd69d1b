"""A text's words: where each stands, and one form for all the ways of typing it. Light to import."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from indexer.extras import needs_extra

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
# Accents, Arabic and Indic vowel signs, and characters with no width: `\w` would split a word at each.
_MARKS = "\u0300-\u036f\u064b-\u065f\u0670\u0900-\u0963\u0981-\u0dff\u00ad\u200b-\u200f\u2060\ufeff"
_LETTER = rf"[^\W_{_IDEOGRAPHS}]"
_WORD = re.compile(
    rf"""
    (?:ن?م[یيى][ ](?=[\u0621-\u06d3]))?                     # Persian affixes are also typed after a plain space
    {_LETTER}+
    (?:[{_MARKS}]+{_LETTER}* | (?<=[a-z])[-\u00ad]\r?\n[a-z]{_LETTER}*)*    # a word broken at a line's end
    (?:[ ](?:ها[یيى]{{0,2}}|تر(?:[یيى]ن)?)(?!{_LETTER}))?
    | [{_IDEOGRAPHS}]
    """,
    re.VERBOSE,
)
_ARABIC_VARIANTS = str.maketrans("يىېكةۀەہھٱ", "یییکههههها", "ـء")
_LATIN_LOOKALIKES = str.maketrans("аеорсухіјѕԁАВЕКМНОРСТХοινΑΒΕΗΙΚΜΝΟΡΤΧ", "aeopcyxijsdABEKMHOPCTXoivABEHIKMNOPTX")
_LATIN = re.compile("[A-Za-z]")
_ARABIC = re.compile("[\u0621-\u06d3]")


class Word(NamedTuple):
    form: str
    start: int
    end: int


def words(text: str) -> Iterator[Word]:
    """Each word or number in order. `text[word.start : word.end]` is the word as it was typed."""
    for match in _WORD.finditer(text):
        if form := normalise(match[0]):
            yield Word(form, *match.span())


@lru_cache(maxsize=1 << 17)
def normalise(typed: str) -> str:
    """Fold case, accents, ligatures, digits, Persian letter variants, and lookalikes slipped into a Latin word."""
    if typed.isascii() and typed.isalnum():
        return typed.lower()
    letters = unicodedata.normalize("NFKD", typed)
    if _LATIN.search(letters):
        letters = letters.translate(_LATIN_LOOKALIKES)
    letters = letters.casefold().translate(_ARABIC_VARIANTS)
    return "".join(str(int(c)) if c.isdecimal() else c for c in letters if c.isalnum() or _is_indic_vowel(c))


def _is_indic_vowel(character: str) -> bool:
    return "\u0900" <= character <= "\u0dff"


@lru_cache(maxsize=1 << 17)
def stem(form: str, language: str = "english") -> str:
    """The Snowball stem of a normalised word. One in Arabic script is taken as Persian, whatever the language."""
    return _stemmer("persian" if _ARABIC.match(form) else language)(form) or form


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    with needs_extra("text"):
        import Stemmer  # type: ignore[import-not-found, unused-ignore]

    stem_word: Callable[[str], str] = Stemmer.Stemmer(language, 0).stemWord
    return stem_word
