"""Syntax colours, from the grammar's own highlighting query. Pygments, which is much slower, does the rest."""

import re
import time
from contextlib import suppress
from functools import cache

from tree_sitter import Language, Parser, Point, Query, QueryCursor

from indexer.languages import interface
from indexer.languages.registry import language_named

Colours = dict[str, list[int]]
"""For each kind of token, the start and end of every one, in characters: start, end, start, end, ..."""

_KINDS = {
    "keyword": "keyword",
    "type.builtin": "keyword",
    "constant.builtin": "keyword",
    "variable.builtin": "keyword",
    "function.builtin": "keyword",
    "type": "type",
    "attribute": "type",
    "number": "number",
    "string": "string",
    "comment": "comment",
}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_PARSE_SECONDS = 1.0
_CHUNK = 2048


def colours_of(text: str, language_name: str) -> Colours:
    """Empty for prose, and for a file that takes too long to parse."""
    if not (named := language_named(language_name)).is_code:
        return {}
    if named.lexer:
        return _by_tokens(text, named)
    source = _NOT_ASCII.sub("x", text).encode("ascii")  # One byte for each character keeps the offsets.
    deadline = time.process_time() + _PARSE_SECONDS

    def read(offset: int, _: Point) -> bytes:
        return source[offset : offset + _CHUNK] if time.process_time() < deadline else b""

    language, query = _highlighter(language_name)
    tree = Parser(language).parse(source if len(source) <= _CHUNK else read)
    if time.process_time() >= deadline:
        return {}
    colours: Colours = {}
    for capture, nodes in sorted(QueryCursor(query).captures(tree.root_node).items()):
        if capture in _KINDS:
            ranges = sorted([node.byte_range for node in nodes])
            colours.setdefault(_KINDS[capture], []).extend([edge for edges in ranges for edge in edges])
    return colours


def _by_tokens(text: str, language: interface.Language) -> Colours:
    from indexer.analysis.lexed.lexing import Sort, lex
    from indexer.analysis.syntax.recovery import TooSlowError

    kinds = {Sort.KEYWORD: "keyword", Sort.NUMBER: "number", Sort.STRING: "string", Sort.COMMENT: "comment"}
    colours: Colours = {}
    with suppress(TooSlowError):
        for start, stop, sort in lex(text, language):
            if sort in kinds:
                colours.setdefault(kinds[sort], []).extend((start, stop))
    return colours


@cache
def _highlighter(language_name: str) -> tuple[Language, Query]:
    grammar = language_named(language_name).grammar
    language, source = Language(grammar.tree_sitter()), grammar.highlights
    query = Query(language, source)
    for number in range(query.pattern_count):
        pattern = source[query.start_byte_for_pattern(number) : query.end_byte_for_pattern(number)]
        # Patterns that visit every name are most of the cost, and names are left plain anyway.
        if "#match?" in pattern or not any(capture in _KINDS for capture in re.findall(r"@([\w.]+)", pattern)):
            query.disable_pattern(number)
    return language, query
