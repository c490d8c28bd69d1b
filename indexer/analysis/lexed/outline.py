"""Where definitions and statements begin in a file's code, as far as its lexemes show."""

from collections.abc import Iterator
from typing import NamedTuple

from indexer.analysis.lexed.lexing import Sort
from indexer.languages.lexed_styles import DEFINING, MODIFIERS, Shape, Style

NAMES = (Sort.NAME, Sort.BUILTIN)
OPERANDS = (*NAMES, Sort.STRING, Sort.NUMBER)
OPENING, CLOSING = frozenset("([{"), frozenset(")]}")
_LONGEST_HEADER = 40
_MOST_MODIFIERS = 6
_CALLS = ("call", "callq", "jal", "bl", "jsr", "rcall")
_EXPORTS = (".globl", ".global", "global")


class CodeWord(NamedTuple):
    """A lexeme that is no comment."""

    text: str
    """A keyword is in lower case, and a string is empty."""
    sort: Sort
    start: int
    stop: int
    depth: int
    """In brackets. A bracket itself is outside."""
    column: int
    """-1 unless it is the first on its line."""


def member_starts(code: list[CodeWord], style: Style) -> list[int]:
    """The first is 0, for what stands before any definition."""
    finder = {
        Shape.LISTS: _forms,
        Shape.EQUATIONS: _equations,
        Shape.BINDINGS: _bindings,
        Shape.CLAUSES: _clauses,
        Shape.QUERIES: _queries,
        Shape.INSTRUCTIONS: _routines,
    }.get(style.shape, _definitions)
    return sorted({0, *(place for place in finder(code) if place < len(code))})


def text_at(code: list[CodeWord], place: int) -> str:
    return code[place].text if 0 <= place < len(code) else ""


def _forms(code: list[CodeWord]) -> Iterator[int]:
    """Each definition, and each run of other forms."""
    was_definition = False
    for place, word in enumerate(code):
        if word.depth == 0 and word.text in OPENING:
            is_definition = text_at(code, place + 1).startswith("def")
            if is_definition or was_definition:
                yield place
            was_definition = is_definition


def _equations(code: list[CodeWord]) -> Iterator[int]:
    """A function's signature and equations all begin with its name, as far left as the file goes."""
    margin, name = min((word.column for word in code if word.column >= 0), default=0), ""
    for place, word in enumerate(code):
        if word.column == margin and word.text not in CLOSING:
            if word.text != name or word.sort is Sort.KEYWORD:
                yield place
            name = word.text


def _bindings(code: list[CodeWord]) -> Iterator[int]:
    """A `let` that follows a whole expression and is not indented beyond the last one's."""
    margin = None
    for place, word in enumerate(code):
        if word.sort is Sort.KEYWORD and word.text in ("let", "fun", "val", "type", "datatype", "module", "exception"):
            before = code[place - 1]
            is_after_whole = before.sort in OPERANDS or before.text in (*CLOSING, "end", "done", "true", "false")
            is_after_whole |= not place or (before.text == ";" == text_at(code, place - 2))
            if word.depth == 0 and (is_after_whole or word.column == 0) and (margin is None or word.column <= margin):
                margin = max(word.column, 0)
                yield place


def _clauses(code: list[CodeWord]) -> Iterator[int]:
    name = ""
    for place, word in enumerate(code):
        if word.depth == 0 and (not place or (code[place - 1].text == "." and code[place - 1].stop < word.start)):
            if word.text != name:
                yield place
            name = word.text


def _queries(code: list[CodeWord]) -> Iterator[int]:
    return (place + 1 for place, word in enumerate(code) if word.text == ";" and word.depth == 0)


def _routines(code: list[CodeWord]) -> Iterator[int]:
    """Labels that are called or exported, and sections."""
    called = {
        text_at(code, place + step)
        for place, word in enumerate(code)
        if word.sort is Sort.KEYWORD and word.text in (*_CALLS, *_EXPORTS)
        for step in ((1, 3) if text_at(code, place + 2) == "," else (1,))
    }
    for place, word in enumerate(code):
        is_label = word.text in called and text_at(code, place + 1) == ":"
        if is_label or word.text in (".text", ".data", ".section", "section"):
            yield place - 2 if is_label and text_at(code, place - 2) in _EXPORTS else place


def _definitions(code: list[CodeWord]) -> Iterator[int]:
    """From each definition's first word, and from the brace that closes it. What is nested in braces stays whole."""
    open_at: int | None = None
    closings = _closings(code)
    for place, word in enumerate(code):
        if open_at is not None and place <= open_at:
            continue
        first = _definition_at(code, place, closings)
        if first is None:
            continue
        earliest = max(first - _MOST_MODIFIERS, 0)
        while first > earliest and (code[first - 1].text in MODIFIERS or _is_type_before(code, first)):
            first -= 1
        yield first
        is_container = word.text in ("class", "object", "module", "trait", "struct", "extension", "contract", "enum")
        if not is_container and (body := _body_of(code, place, closings)) is not None:
            open_at = closings[body]
            yield open_at + 1


def _definition_at(code: list[CodeWord], place: int, closings: dict[int, int]) -> int | None:
    word, before = code[place], text_at(code, place - 1)
    if word.sort in (Sort.KEYWORD, Sort.BUILTIN) and word.text in DEFINING and (before != "end" or word.column >= 0):
        if word.text == "function" and text_at(code, place + 1) == "(":  # Only one that is given a name.
            assigned = place - 3 if before == "-" else place - 2
            is_named = before in "-=" and assigned >= 0 and word.depth == 0 and code[assigned].sort in NAMES
            return assigned if is_named else None
        return place if before not in (".", "=", "(", ",", ":") or word.column >= 0 else None
    if word.sort in NAMES and text_at(code, place + 1) == "(" and place + 1 in closings:
        after = closings[place + 1] + 1
        is_declared = not place or before in (";", "}", "{", ">", "*") or code[place - 1].sort is not Sort.OPERATOR
        has_body = text_at(code, after) == "{" and before not in ("if", "while", "in", "new", "switch", "return")
        if has_body and (is_declared or word.column >= 0) and before not in DEFINING:
            return place
    return None


def _is_type_before(code: list[CodeWord], place: int) -> bool:
    """As in `int main(`. A name before that is not on the same line ends the last statement."""
    return code[place].column < 0 and code[place - 1].sort in (*NAMES, Sort.KEYWORD) and code[place - 1].text != "end"


def _body_of(code: list[CodeWord], place: int, closings: dict[int, int]) -> int | None:
    """The opening brace, if the definition has its body in braces."""
    for _ in range(_LONGEST_HEADER):
        place = closings.get(place, place) + 1
        word = code[place] if place < len(code) else None
        if word and word.text == "{":
            return place if place in closings else None
        if not word or word.text == ";" or (word.column >= 0 and word.sort is not Sort.OPERATOR):
            return None
    return None


def _closings(code: list[CodeWord]) -> dict[int, int]:
    closings, pending = {}, []
    for place, word in enumerate(code):
        if word.text in OPENING:
            pending.append(place)
        elif word.text in CLOSING and pending:
            closings[pending.pop()] = place
    return closings
