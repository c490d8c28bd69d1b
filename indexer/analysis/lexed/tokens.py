"""One file's lexemes become tokens, in the kinds that the grammars' analysis uses, so that the same views read both.

A syntax tree has no brackets or commas, and neither have these tokens, so that an amount of them means much the same.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from indexer.analysis.lexed.lexing import Piece, Sort, lex
from indexer.analysis.lexed.outline import CLOSING, NAMES, OPENING, OPERANDS, CodeWord, member_starts, text_at
from indexer.frozen import frozen
from indexer.languages.interface import Language
from indexer.languages.kinds import NodeKind
from indexer.languages.lexed_styles import DEFINING, FILLERS, IMPORTING, MODIFIERS, Shape, Style, style_of

_SEPARATORS = frozenset("(){}],;")
_LITERALS = (NodeKind.NUMBER, NodeKind.STRING)
_CONSTANTS = {"true": NodeKind.TRUE, "false": NodeKind.FALSE, **dict.fromkeys(("nil", "null"), NodeKind.NULL)}
_SHORTEST_TABLE = 16
_TABLE_CHUNK = 8
_NOT_SPELLED = re.compile(r"(?<=[$@])\w+|[^!-~]+")
"""In a string: a variable's name, layout, and what a wrongly guessed encoding would garble."""


class Token(NamedTuple):
    kind: NodeKind
    spelling: str
    start: int
    stop: int
    opens_statement: bool = False


class Member(NamedTuple):
    begin: int
    """In characters. It owns the comments before it."""
    name: Token | None
    tokens: list[Token]


@frozen
class TokenisedFile:
    text: str
    lexemes: list[Piece]
    members: list[Member]
    declared: set[str]
    """Every name but those that are only ever called, which are a library's."""
    imports: list[Token]


def tokenised(text: str, language: Language, lexemes: list[Piece] | None = None) -> TokenisedFile:
    """`lexemes` are the text's, if they are at hand."""
    style, lexemes = style_of(language), lexemes or lex(text, language)
    code, imports = _without_imports(list(_code_words(text, lexemes, style)), text, style)
    members, declared = [], set[str]()
    for first, last in pairwise([*member_starts(code, style), len(code)]):
        tokens = _folded(list(_tokens(code[first:last], text, style)))
        name = _first_name(tokens)
        if name and _is_definition(code[first:last], name, style):
            tokens[tokens.index(name)] = name = name._replace(kind=NodeKind.METHOD_NAME)
        else:
            name = None
        members.append(Member(code[first - 1].stop if first else 0, name, tokens))
        declared.update(token.spelling for token in tokens if token.kind in (NodeKind.VARIABLE, NodeKind.METHOD_NAME))
    declared.update(word.text for before, word in pairwise(code) if before.text in DEFINING and word.sort in NAMES)
    return TokenisedFile(text, lexemes, members, declared, imports)


def _first_name(tokens: list[Token]) -> Token | None:
    """In `function [low, high] = bounds(x)`, the results come before it."""
    names = [token for token in tokens[:4] if token.kind in (NodeKind.VARIABLE, NodeKind.CALL)]
    if names and tokens[0].spelling == "function":
        header = takewhile(lambda token: token.kind is NodeKind.VARIABLE or token.spelling in ("", "="), tokens[1:])
        following = tokens[1 + len(list(header)) :][:1]
        names = [token for token in following if token.kind is NodeKind.CALL] or names
    return names[0] if names else None


def _code_words(text: str, lexemes: list[Piece], style: Style) -> Iterator[CodeWord]:
    depth = place = 0
    for start, stop, sort in lexemes:
        if sort is not Sort.COMMENT:
            word = "" if sort is Sort.STRING else text[start:stop]
            word = word.lower() if sort is Sort.KEYWORD or style.ignores_case else word
            line_end = text.rfind("\n", place, start)
            column = start - line_end - 1 if line_end >= 0 or not place else -1
            depth = max(depth - (word in CLOSING), 0)
            yield CodeWord(word, sort, start, stop, depth, column)
            depth, place = depth + (word in OPENING), stop


def _without_imports(code: list[CodeWord], text: str, style: Style) -> tuple[list[CodeWord], list[Token]]:
    """An import ends with its line or a semicolon. One that holds more than a few words may hide code."""
    kept, imports, place = [], [], 0
    while place < len(code):
        word, end = code[place], place + 1
        imports_something = word.text in IMPORTING or (word.text == "open" and style.shape is Shape.BINDINGS)
        if imports_something and word.column >= 0 and word.depth == 0 and style.shape is not Shape.DATA:
            while end < min(len(code), place + 40) and code[end].column < 0 and code[end - 1].text != ";":
                end += 1
            if place + 1 < end < place + 40 and all(other.text not in ("=", "-") for other in code[place:end]):
                start, stop = code[place + 1].start, code[end - 1].stop
                imports.append(Token(NodeKind.IMPORT, "".join(text[start:stop].split()), start, stop))
                place = end
                continue
        kept.append(word)
        place += 1
    return kept, imports


def _tokens(code: list[CodeWord], text: str, style: Style) -> Iterator[Token]:
    opens, place = True, 0
    while place < len(code):
        word = code[place]
        opens = opens or _opens_statement(code, place, style)
        kind, spelling, last = _kind_of(code, place, style), word.text, place
        if word.sort is Sort.STRING and word.stop - word.start == 1:  # The quote beside a variable in a string.
            kind = None
        elif word.sort is Sort.STRING:
            spelling = _NOT_SPELLED.sub("", text[word.start : word.stop].strip("'\""))
        elif word.sort is Sort.OPERATOR and kind is NodeKind.WORD:  # With or without spaces, `a = -1` is the same.
            while last + 1 < len(code) and _is_operator(code[last + 1]) and last - place < 3:
                last += 1
            spelling = "".join(each.text for each in code[place : last + 1])
            spelling = style.same.get(spelling, spelling)
        elif kind not in (NodeKind.WORD, NodeKind.VARIABLE, NodeKind.CALL, NodeKind.NUMBER):
            spelling = ""
        if kind:
            yield Token(kind, spelling, word.start, code[last].stop, opens)
            opens = False
        place = last + 1


def _is_operator(word: CodeWord) -> bool:
    return word.sort is Sort.OPERATOR and word.text not in _SEPARATORS and word.text not in "[.$"


def _kind_of(code: list[CodeWord], place: int, style: Style) -> NodeKind | None:
    word = code[place]
    if word.sort is Sort.OPERATOR:
        if word.text == "[" and style.shape is not Shape.LISTS:
            return NodeKind.INDEX
        return NodeKind.WORD if _is_operator(word) else None
    if word.sort not in (*NAMES, Sort.KEYWORD):
        return NodeKind.NUMBER if word.sort is Sort.NUMBER else NodeKind.STRING
    is_option = style.shape is Shape.COMMANDS and text_at(code, place - 1) == "-" and code[place - 1].stop == word.start
    if style.shape is Shape.DATA or is_option:
        return NodeKind.WORD
    if constant := _CONSTANTS.get(word.text.lower()):
        return constant
    if word.sort is Sort.KEYWORD:
        is_noise = word.text in FILLERS or word.text in MODIFIERS or word.text in style.optional
        return None if is_noise and style.shape is not Shape.INSTRUCTIONS else NodeKind.WORD
    return NodeKind.CALL if _is_called(code, place, style) else NodeKind.VARIABLE


def _is_called(code: list[CodeWord], place: int, style: Style) -> bool:
    if style.shape is Shape.LISTS:
        return text_at(code, place - 1) in OPENING
    if style.shape is Shape.COMMANDS:
        is_first = code[place].column >= 0 or text_at(code, place - 1) in (*";|&(`{", "then", "do", "else")
        return is_first and text_at(code, place + 1) != "="
    if style.shape in (Shape.EQUATIONS, Shape.BINDINGS, Shape.INSTRUCTIONS):
        return False
    return text_at(code, place + 1) == "("


def _opens_statement(code: list[CodeWord], place: int, style: Style) -> bool:
    """Where layout is free, it is not asked: an operand that follows another begins something new."""
    word, before = code[place], code[place - 1]
    if style.shape is Shape.LISTS:
        return word.text in OPENING and place + 1 < len(code) and code[place + 1].sort is Sort.KEYWORD
    if before.text in (";", "{", "}"):
        return True
    if style.shape in (Shape.INSTRUCTIONS, Shape.COMMANDS):
        return word.column >= 0
    if style.shape is Shape.CLAUSES:
        return word.depth == 0 and before.text in (",", ".")
    is_after_operand = before.sort in OPERANDS or before.text in CLOSING or before.text in FILLERS
    if style.shape in (Shape.EQUATIONS, Shape.BINDINGS):
        is_after_whole = word.sort is Sort.KEYWORD and word.text not in style.library and is_after_operand
        is_case = word.text == "|" and text_at(code, place + 1) not in ("|", ">")
        return is_after_whole or is_case or (style.shape is Shape.EQUATIONS and word.column >= 0)
    return is_after_operand and (word.sort is Sort.KEYWORD or (word.sort in NAMES and style.shape is not Shape.QUERIES))


def _is_definition(code: list[CodeWord], name: Token, style: Style) -> bool:
    """Whether a member's first name is its own."""
    if style.shape in (Shape.EQUATIONS, Shape.BINDINGS, Shape.CLAUSES, Shape.INSTRUCTIONS):
        return True
    if style.shape is Shape.LISTS:
        return text_at(code, 1).startswith("def")
    head = code[:_SHORTEST_TABLE]
    place = next((n for n, word in enumerate(head) if word.start == name.start), 0)
    if any(word.text in DEFINING for word in head[: place + 4]):
        return True
    after = next((n for n in range(place + 2, len(code)) if code[n].depth <= code[place].depth), len(code))
    return text_at(code, place + 1) == "(" and text_at(code, after + 1) == "{"


def _is_data(token: Token) -> bool:
    return token.kind in (*_LITERALS, NodeKind.INDEX) or token.spelling == "-"


def _folded(tokens: list[Token]) -> list[Token]:
    """Any two tables of data have the same shape, so their values stand for them."""
    folded: list[Token] = []
    for is_data, group in groupby(tokens, _is_data):
        run = list(group)
        if not is_data or len(run) < _SHORTEST_TABLE:
            folded += run
            continue
        for first in range(0, len(run), _TABLE_CHUNK):
            chunk = run[first : first + _TABLE_CHUNK]
            values = ",".join(token.spelling for token in chunk)
            folded.append(Token(NodeKind.TABLE, values, chunk[0].start, chunk[-1].stop, chunk[0].opens_statement))
    return folded
