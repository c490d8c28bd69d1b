"""From a text to lexemes of a few sorts. Lexers differ in what they call a token, and this evens that out."""

import re
import time
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum, auto
from functools import cache
from typing import Any, NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Literal, Name, Number, Operator, Other, String

from indexer.analysis.syntax.recovery import PARSE_SECONDS, TooSlowError
from indexer.languages.interface import Language
from indexer.languages.lexed_styles import Shape, Style, style_of


class Sort(IntEnum):
    COMMENT = auto()
    KEYWORD = auto()
    BUILTIN = auto()
    """A name that the lexer knows. A program may still use it as its own."""
    NAME = auto()
    STRING = auto()
    NUMBER = auto()
    OPERATOR = auto()
    """One character of punctuation."""


class Piece(NamedTuple):
    """A lexeme, in characters."""

    start: int
    stop: int
    sort: Sort


_SORTS = (
    (Comment.Preproc, None),
    (Comment.PreprocFile, Sort.STRING),
    (Comment, Sort.COMMENT),
    (String.Doc, Sort.COMMENT),
    (String.Interpol, None),
    (String.Symbol, None),
    (String.Atom, None),
    (String, Sort.STRING),
    (Other, Sort.STRING),
    (Number, Sort.NUMBER),
    (Literal, None),
    (Keyword, Sort.KEYWORD),
    (Operator.Word, Sort.KEYWORD),
    (Name.Builtin, Sort.BUILTIN),
)
_CODE_MARKS = ("<?php", "<?", "?>", "?>\n")
_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_CLOCK_EVERY = 16


@cache
def _sort_of(token_type: Any) -> Sort | None:
    """None for names, punctuation and whatever the lexer did not understand."""
    return next((sort for general, sort in _SORTS if token_type in general), None)


@cache
def _lexer(name: str, is_bare: bool) -> Lexer:
    return get_lexer_by_name(name, startinline=is_bare)


def _tokens(text: str, lexer: Lexer) -> Iterator[tuple[int, int, Any]]:
    """In order, and with what the lexer passed over. Some lexers count positions from a part of the text."""
    deadline, place = time.process_time() + PARSE_SECONDS, 0
    for count, (stated, token_type, value) in enumerate(lexer.get_tokens_unprocessed(f"{text}\n")):
        if not count % _CLOCK_EVERY and time.process_time() > deadline:
            raise TooSlowError
        if not text.startswith(value[:50].removesuffix("\n"), place):
            if stated < place or not text.startswith(value[:50].removesuffix("\n"), stated):
                continue
            yield place, stated, Name
            place = stated
        yield place, (place := min(place + len(value), len(text))), token_type
    yield place, len(text), Name


def _with_plain_quotes(text: str) -> str:
    """A word processor curls them all. Beside plain ones, curled ones are part of a string."""
    return text if text.isascii() or "'" in text or '"' in text else text.translate(_PLAIN_QUOTES)


def lex(text: str, language: Language) -> list[Piece]:
    """Only layout lies between the lexemes. Raises `TooSlowError`."""
    text = _with_plain_quotes(text)
    if style_of(language).shape is Shape.QUERIES:  # MySQL's comments.
        text = re.sub(r"(?m)^([ \t]*+)#[ #]", r"\1--", text)
    lexemes = _lexemes(text, language)
    long_strings = _long_strings(text, lexemes)
    if 8 * _size(long_strings) > len(text):  # One quote too many turns code into strings, and strings into code.
        stray = long_strings[0].start
        mended = _lexemes(f"{text[:stray]} {text[stray + 1 :]}", language)
        quotes = sum(text.count(text[stray], start, stop) for start, stop, sort in lexemes if sort is not Sort.COMMENT)
        if quotes % 2 and 2 * _size(_long_strings(text, mended)) < _size(long_strings):
            return sorted([*mended, Piece(stray, stray + 1, Sort.COMMENT)])
    return lexemes


def _long_strings(text: str, lexemes: list[Piece]) -> list[Piece]:
    quoted = (piece for piece in lexemes if piece.sort is Sort.STRING and text[piece.start] in "'\"")
    return [piece for piece in quoted if text.find("\n", piece.start, piece.stop) >= 0]


def _size(pieces: list[Piece]) -> int:
    return sum(piece.stop - piece.start for piece in pieces)


def _lexemes(text: str, language: Language) -> list[Piece]:
    style = style_of(language)
    lexer = _lexer(language.lexer, "<?" not in text)
    whole: list[Piece] = []
    keywords, builtins = {}, {}
    for start, stop, token_type in _tokens(text, lexer):
        sort = (
            Sort.COMMENT if token_type is Comment.Preproc and text[start:stop] in _CODE_MARKS else _sort_of(token_type)
        )
        if sort in (Sort.COMMENT, Sort.STRING):
            if whole and whole[-1].stop == start and whole[-1].sort is sort is Sort.STRING:
                start = whole.pop().start
            whole.append(Piece(start, stop, sort))
        elif sort is Sort.KEYWORD and not (token_type in Keyword.Type and text[start : start + 2].istitle()):
            keywords[start] = stop
        elif sort is Sort.BUILTIN:
            builtins[start] = stop

    if style.shape is Shape.QUERIES:  # Few of the keywords are reserved, and a table may go by any other.
        style = replace(style, not_reserved=style.not_reserved | set(re.findall(r"\b(\w+)\.[a-z_]", text.lower())))
    lexemes: list[Piece] = []
    place = 0
    for piece in (*whole, Piece(len(text), len(text), Sort.COMMENT)):
        lexemes += _split(text, place, piece.start, style, keywords, builtins)
        content = text[piece.start : piece.stop]
        if content.strip():
            start = piece.stop - len(content.lstrip())
            lexemes.append(Piece(start, piece.start + len(content.rstrip()), piece.sort))
        place = piece.stop
    return lexemes


@cache
def _splitter(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?P<name>(?:{name})(?:[\u0300-\u036f]+\w*)*)|(?P<number>\d\w*(?:\.\d\w*)?)|\S")


def _split(
    text: str, start: int, stop: int, style: Style, keywords: dict[int, int], builtins: dict[int, int]
) -> Iterator[Piece]:
    """Code between comments and strings. A lexer may find a keyword at the start of a longer name."""
    keyword_stop = 0
    for found in _splitter(style.name).finditer(text, start, stop):
        begin, end = found.span()
        keyword_stop = max(keyword_stop, keywords.get(begin, 0))
        if found.lastgroup == "name":
            word = found[0].lower() if style.ignores_case else found[0]
            if style.shape is Shape.INSTRUCTIONS:
                is_keyword = _is_instruction(text, begin, end)
            else:
                is_keyword = end <= keyword_stop and len(word) > 1 and not _is_qualified(text, begin, end)
                is_keyword = is_keyword and (word not in style.not_reserved or text.startswith("(", end))
                is_keyword |= word in style.library
            sort = Sort.KEYWORD if is_keyword else Sort.BUILTIN if builtins.get(begin) == end else Sort.NAME
        elif found.lastgroup:
            sort = Sort.NUMBER
        else:
            sort = Sort.OPERATOR if found[0].isprintable() else Sort.COMMENT
        yield Piece(begin, end, sort)


def _is_qualified(text: str, start: int, stop: int) -> bool:
    return start > 1 and text[start - 1] == "." and text[start - 2].isalnum()


def _is_instruction(text: str, start: int, stop: int) -> bool:
    """The first word of a line, or after a label. No lexer knows every processor's."""
    before = text[max(start - 200, 0) : start].rpartition("\n")[2].rstrip()
    return (not before or before.endswith(":")) and not text[stop : stop + 20].lstrip(" \t").startswith(":")
