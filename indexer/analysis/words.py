"""A text's words: where each stands, and one form for all the ways of typing it. Light to import."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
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
    form_of = cache(normalise)
    for match in _WORD.finditer(text):
        if form := form_of(match[0]):
            yield Word(form, *match.span())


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


def stems(forms: Sequence[str], language: str = "english") -> list[str]:
    """The Snowball stems of normalised words. One in Arabic script is taken as Persian, whatever the language."""
    with needs_extra("text"):
        from Stemmer import Stemmer  # type: ignore[import-not-found, unused-ignore]

    # Made for each call: a stemmer must not be shared between threads.
    own, persian = Stemmer(language, 0).stemWord, Stemmer("persian", 0).stemWord
    known = {form: (persian if _ARABIC.match(form) else own)(form) or form for form in set(forms)}
    return [known[form] for form in forms]
