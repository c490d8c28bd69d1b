"""Finds people's names in text, however they are joined, ordered, accented or capitalised."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from indexer.model import Role
from indexer.results import Entry

# Names that are also everyday words of code or of English. They count only where written as a name is.
_ORDINARY = frozenset(
    """
    an and answer app archive are art assignment bad base best bill black brown but can case chance char check class
    clean code com copy course data day do done double early edited else empty end example file final first for good
    grant gray green has he hope in input int is java key king lab last late left line list long low main man map mark
    match max may min more new next node not number old one org original other out own page pair park per price prime
    print project query queue ray read renamed report result right rose run same scan search second set short small
    so solution sort source src stack start starter string student submission sum task template test text the this
    three to tree two user util was way white will with word work you young
    """.split()  # noqa: SIM905
)
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"(?:[^\W\d_A-Z{_UNSPACED}]|[\u0300-\u036f])"
_ATOM = re.compile(rf"[{_UNSPACED}]|\d+|[A-Z]+(?!{_LETTER})|[A-Z]?{_LETTER}+")
_JOINER = re.compile(r"[ ._,'’-]{0,2}")
_BEFORE_FOLDER = re.compile(r"(\w/|package )\Z")
_AFTER_FOLDER = re.compile(r"/[^\W\d]|\.(java|zip)\b")
_SUFFIXES = re.compile(r"(\.(java|txt|md|pdf|docx|zip|7z|jar|tar|gz|tgz|git))+$", re.IGNORECASE)
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae"})
_GERMAN_SPELLING = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Mention(NamedTuple):
    start: int
    end: int
    bearers: tuple[str, ...]
    """The entries that have this name."""
    whole: bool
    """A full name, login or id, as against one word of a name."""
    ordinary: bool
    """Perhaps not meant as a name."""


class Names:
    def __init__(self, entries: Sequence[Entry]) -> None:
        people = [entry for entry in entries if entry.role is not Role.TEMPLATE]
        spellings = {entry.name: [_words(name) for name in _names_of(entry)] for entry in people}
        spread = Counter(word for names in spellings.values() for word in {word for name in names for word in name})
        self._bearers: dict[str, dict[str, None]] = {}
        self._whole: set[str] = set()
        self._joined: set[str] = set()
        for bearer, names in spellings.items():
            for name in names:
                # A word in most names, such as "hw3" in "hw3-ann", belongs to the assignment.
                personal = [word for word in name if spread[word] <= max(len(spellings) / 2, 4)]
                self._learn(bearer, name, personal)
        self._prefixes = {key[:length] for key in self._bearers for length in range(1, len(key) + 1)}
        self.mentions = lru_cache(maxsize=4096)(lambda text: tuple(self._mentions(text)))

    def _learn(self, bearer: str, name: list[str], personal: list[str]) -> None:
        whole = {"".join(name), "".join(personal)}
        if len(personal) > 1:
            first, last = personal[0], personal[-1]
            whole |= {first + last, last + first, last + "".join(personal[:-1]), "".join(personal[1:]) + first}
            self._joined |= whole
        elif len(name) > 1:
            self._joined.add("".join(name))
        logins = {personal[0][0] + personal[-1], personal[-1][0] + personal[0]} if len(personal) > 1 else set()
        self._whole |= whole
        for key in whole | set(personal) | {login for login in logins if len(login) > 3}:
            if len(key) >= (5 if key.isdigit() else 2):
                self._bearers.setdefault(key, {})[bearer] = None

    def _mentions(self, text: str) -> Iterator[Mention]:
        """In order, the longest at each place."""
        atoms = list(_ATOM.finditer(text))
        reached = 0
        for first, atom in enumerate(atoms):
            if atom.start() >= reached and _folded(atom[0]) in self._prefixes:
                mention = self._longest(text, atoms, first)
                if mention:
                    reached = mention.end
                    yield mention

    def _longest(self, text: str, atoms: list[re.Match[str]], first: int) -> Mention | None:
        key, spaced, found, start = "", False, None, atoms[first].start()
        for last in range(first, len(atoms)):
            if last > first:
                gap = text[atoms[last - 1].end() : atoms[last].start()]
                if not _JOINER.fullmatch(gap):
                    break
                spaced = spaced or bool(gap.strip("'’"))
            key += _folded(atoms[last][0])
            if key not in self._prefixes:
                break
            if key in self._bearers and (not spaced or key in self._joined):
                written = text[start : atoms[last].end()]
                ordinary = _ORDINARY.issuperset(written.lower().split(".")) or (len(key) < 3 and key.isascii())
                if ordinary and key in self._whole and _stands_alone(text, start, atoms[last].end()):
                    ordinary = False
                if not ordinary or written.istitle():
                    found = Mention(start, atoms[last].end(), tuple(self._bearers[key]), key in self._whole, ordinary)
        return found


def _stands_alone(text: str, start: int, end: int) -> bool:
    """As a folder, a file or a package, where even an everyday word is a name."""
    return bool(_BEFORE_FOLDER.search(text, max(start - 8, 0), start) or _AFTER_FOLDER.match(text, end))


def _names_of(entry: Entry) -> Iterator[str]:
    name = _SUFFIXES.sub("", entry.submission.name)
    for spelling in (name, *(owner.name for owner in entry.submission.owners)):
        yield spelling
        if not spelling.isascii():
            yield unicodedata.normalize("NFC", spelling).lower().translate(_GERMAN_SPELLING)
        elif not spelling.islower():
            yield spelling.lower()
    for owner in entry.submission.owners:
        yield owner.id.rpartition(":")[2].partition("@")[0]


def _words(name: str) -> list[str]:
    """Digits stay with their letters, so that `s01` is one word and `AnnLee` two."""
    parts = re.split(r"[^\w'’\u0300-\u036f]+|_|(?<=[a-z]{2})(?=[A-Z][a-z])", name)
    return [word for part in parts if (word := _folded(re.sub("['’]", "", part)))]


@lru_cache(maxsize=50_000)
def _folded(atom: str) -> str:
    if atom.isascii():
        return atom.lower()
    letters = unicodedata.normalize("NFKD", atom.casefold().translate(_PLAIN_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
