"""Parses one file, as far as it can be parsed."""

import re
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from tree_sitter import Node, Parser

from indexer.analysis.syntax.tables import node_tables
from indexer.languages.grammar import Grammar
from indexer.languages.kinds import NodeKind, any_of

PARSE_SECONDS = 10
_WATCHED_BYTES = 20_000
"""Error recovery can run for minutes, but not on less than this."""
_SUSPECT_LINES = 3
"""The parser notices a mistake on its line, or soon after."""
_LINE = re.compile(rb"\S[^\n]*")


class TooSlowError(Exception):
    def __str__(self) -> str:
        return f"parsing took over {PARSE_SECONDS} s, so this is probably data, not code; exclude or rename it"


class ParsedFile(NamedTuple):
    root: Node
    source: bytes
    """What the nodes stand for. Every byte is in the place that it was given in."""
    shown: bytes
    """What the parser read. It can differ from the source inside comments."""
    problem: str


def _parse_until(parser: Parser, source: bytes, should_stop: Callable[[bool], bool]) -> Node | None:
    """`should_stop` is asked now and then, and told whether an error was met."""
    try:
        return parser.parse(
            lambda offset, _: source[offset : offset + 4096],
            progress_callback=lambda _, has_error: should_stop(has_error),
        ).root_node
    except ValueError:
        parser.reset()
        return None


def syntax_tree(parser: Parser, source: bytes) -> Node:
    if len(source) < _WATCHED_BYTES:
        return parser.parse(source).root_node
    # A busy machine must not fail a file, so processor time decides. The wall clock is far cheaper to ask.
    soonest, deadline = time.monotonic() + PARSE_SECONDS, time.thread_time() + PARSE_SECONDS
    if root := _parse_until(parser, source, lambda _: time.monotonic() > soonest and time.thread_time() > deadline):
        return root
    raise TooSlowError


def faultless_tree(parser: Parser, source: bytes) -> Node | None:
    """Gives up at the first error, because recovery from errors is what takes long."""
    root = _parse_until(parser, source, bool)
    return None if root is None or root.has_error else root


def recovered(parser: Parser, source: bytes, grammar: Grammar) -> ParsedFile:
    root = syntax_tree(parser, source)
    if root.has_error and (tolerated := grammar.tolerated(source)) != source:
        root, source = syntax_tree(parser, tolerated), tolerated
    if not root.has_error:
        return ParsedFile(root, source, source, "")
    mended = grammar.mended(source)
    if mended != source:
        root = syntax_tree(parser, mended)
        place = int((np.frombuffer(source, np.uint8) != np.frombuffer(mended, np.uint8)).argmax())
    else:
        place = _first_error(root)
    line = source.count(b"\n", 0, place) + 1
    problem = f"syntax error or very new syntax near line {line}; checked as far as it could be parsed"
    root, mended = _without_garbling_line(parser, root, mended, grammar)
    return ParsedFile(root, mended, mended, problem)


def _first_error(node: Node) -> int:
    while broken := next((child for child in node.children if child.has_error), None):
        node = broken
    return node.start_byte


def _without_garbling_line(parser: Parser, root: Node, source: bytes, grammar: Grammar) -> tuple[Node, bytes]:
    """One stray bracket can garble all that follows it. A line is given up if that brings a quarter more statements."""
    if not root.has_error or len(source) >= _WATCHED_BYTES:
        return root, source
    kinds = node_tables(grammar).kind

    def statements(root: Node) -> int:
        nodes = [root]
        for node in nodes:
            nodes += node.named_children
        return int(any_of(NodeKind.STATEMENT, NodeKind.FIELD)[kinds[[node.kind_id for node in nodes]]].sum())

    place, best, enough = _first_error(root), (root, source), statements(root) * 5 // 4 + 2
    lines = [line.span() for line in _LINE.finditer(source) if line.start() <= place]
    for start, stop in lines[-_SUSPECT_LINES:]:
        without = source[:start].ljust(stop) + source[stop:]
        if (count := statements(tried := syntax_tree(parser, without))) >= enough:
            best, enough = (tried, without), count + 1
    return best
