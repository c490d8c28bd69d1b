"""A file is read without its headers. Where their macros stand for braces and keywords, their places give them away."""

import re
from collections import defaultdict

from indexer.languages.c.macros import COMMENT, LITERAL
from indexer.languages.c.vocabulary import VOCABULARY

_LEXEMES = rf"(?P<no_code>{COMMENT}|\#[^\n]*+)|{LITERAL}|\w++|\S".encode()
_BEFORE_STATEMENT = (b";", b"{", b"}", b")", b":", b"else")
_LONGEST_HEAD = 200
"""In lexemes, of what stands in brackets after `if` or `for`."""


def with_aliases_guessed(source: bytes) -> bytes:
    """As many bytes. `while` cannot be told from `if`, and a `return` that does not fit becomes an assignment."""
    if not re.search(rb'#[ \t]*include[ \t]*"', source):
        return source
    found = [lexeme for lexeme in re.finditer(_LEXEMES, source) if not lexeme["no_code"]]
    code = _Code([lexeme[0] for lexeme in found])
    code.guess_braces()
    code.guess_keywords()
    mended = bytearray(source)
    for lexeme, meant in zip(found, code.lexemes, strict=False):
        if meant != lexeme[0]:
            fitting = next(each for each in (meant, b"_=" * (meant == b"return"), b"") if len(each) <= len(lexeme[0]))
            mended[lexeme.start() : lexeme.end()] = fitting.ljust(len(lexeme[0]))
    return bytes(mended)


class _Code:
    def __init__(self, lexemes: list[bytes]) -> None:
        self.lexemes = [*lexemes, b"", b"", b""]
        self._places: dict[bytes, list[int]] = defaultdict(list)
        for place, lexeme in enumerate(lexemes):
            if lexeme.isascii() and lexeme.decode().isidentifier() and lexeme.decode() not in VOCABULARY.identifiers:
                self._places[lexeme].append(place)

    def _means(self, name: bytes, meant: bytes) -> None:
        for place in self._places.pop(name):
            self.lexemes[place] = meant

    def guess_braces(self) -> None:
        """Two words, one first seen after a function's head, that nest as braces do and are never operands."""
        lexemes = self.lexemes
        alone = [
            name
            for name, places in self._places.items()
            if all(lexemes[place + 1] not in (b"=", b"[", b".", b",", b")") for place in places)
        ]
        closers = {len(self._places[name]): name for name in alone if lexemes[self._places[name][0] - 1] in b";}"}
        for name in alone:
            places, closer = self._places[name], closers.get(len(self._places[name]), name)
            if closer != name and lexemes[places[0] - 1] == b")" and all(map(int.__lt__, places, self._places[closer])):
                self._means(name, b"{")
                self._means(closer, b"}")
                return

    def guess_keywords(self) -> None:
        """A word means a keyword if it does so wherever it stands."""
        for name, places in list(self._places.items()):
            if all(self.lexemes[place - 1] in _BEFORE_STATEMENT for place in places):
                meanings = set(map(self._keyword_at, places))
                if len(meanings) == 1 and (meant := meanings.pop()):
                    self._means(name, meant)

    def _keyword_at(self, place: int) -> bytes:
        ahead = self.lexemes[place + 1 : place + _LONGEST_HEAD]
        if ahead[0] == b"(":
            depth = 0
            for length, lexeme in enumerate(ahead[:-1]):
                if not (depth := depth + (lexeme == b"(") - (lexeme == b")")):
                    after = ahead[length + 1]
                    return b"for" if b";" in ahead[:length] else b"if" * (after == b"{" or after[:1].isalpha())
        elif self.lexemes[place - 1] in (b";", b"}") and ahead[0] in (b"{", b"if"):
            return b"else"
        elif ahead[0][:1].isalnum() and b";" in ahead[:-1] and ahead[ahead.index(b";") + 1] == b"}":
            return b"return"
        return b""
