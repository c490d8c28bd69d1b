"""Source texts become one flat tree."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import tree_sitter
from numpy.typing import NDArray

from indexer.analysis.hashing import TextHasher
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Indices, Mask, inside, offsets
from indexer.languages.grammar import Grammar
from indexer.languages.kinds import NodeKind, any_of

_HAS_OPERATOR = any_of(NodeKind.BINARY, NodeKind.UNARY, NodeKind.ASSIGN)
PARSE_SECONDS = 10
_WATCHED_BYTES = 20_000
"""Error recovery can run for minutes, but not on less than this."""


@dataclass(frozen=True)
class Parsed:
    tree: Tree
    data: NDArray[np.uint8]
    """The files' bytes as the compiler sees them, each followed by a line end."""
    bounds: Indices
    """Where each file begins in `data`, and where the last one ends."""
    code: Mask
    """The bytes that are neither space nor comment."""
    hasher: TextHasher
    comments: tuple[Indices, Indices]
    problems: list[str]

    def file_of(self, positions: Indices) -> Indices:
        return np.searchsorted(self.bounds, positions, side="right") - 1


class TooSlowError(Exception):
    def __str__(self) -> str:
        return f"parsing took over {PARSE_SECONDS} s, so this is probably data, not code; exclude or rename it"


@cache
def _parser(grammar: Grammar) -> tuple[tree_sitter.Parser, NDArray[np.uint8]]:
    language = tree_sitter.Language(grammar.tree_sitter())
    by_name = {name: kind for kind, names in grammar.kinds.items() for name in names.split()}
    kinds = np.full(1 << 16, NodeKind.OTHER, np.uint8)
    for number in range(language.node_kind_count):
        kinds[number] = by_name.get(language.node_kind_for_id(number) or "", NodeKind.OTHER)
    return tree_sitter.Parser(language), kinds


def _syntax_tree(parser: tree_sitter.Parser, source: bytes) -> tree_sitter.Node:
    if len(source) < _WATCHED_BYTES:
        return parser.parse(source).root_node
    deadline = time.thread_time() + PARSE_SECONDS
    try:
        return parser.parse(
            lambda offset, _: source[offset : offset + 4096],
            progress_callback=lambda _, has_error: time.thread_time() > deadline,
        ).root_node
    except ValueError:
        parser.reset()
        raise TooSlowError from None


def _recovered(parser: tree_sitter.Parser, source: bytes, grammar: Grammar) -> tuple[tree_sitter.Node, bytes, str]:
    """The root, the bytes that it was parsed from, and what was wrong with them."""
    root = _syntax_tree(parser, source)
    if not root.has_error:
        return root, source, ""
    mended = grammar.mended(source)
    if mended != source:
        root = _syntax_tree(parser, mended)
        place = int((np.frombuffer(source, np.uint8) != np.frombuffer(mended, np.uint8)).argmax())
    else:
        node = root
        while broken := next((child for child in node.children if child.has_error), None):
            node = broken
        place = node.start_byte
    line = source.count(b"\n", 0, place) + 1
    return root, mended, f"syntax error or very new syntax near line {line}; checked as far as it could be parsed"


def revealed_bytes(text: str, grammar: Grammar) -> bytes:
    if not text.isascii() or any(sign in text for sign in grammar.hidden_signs):
        text = grammar.hidden_characters.sub(grammar.revealed, text)
    return text.encode("utf-8", "replace") + b"\n"


def character_offsets(text: str, grammar: Grammar) -> Indices:
    """For each byte of `revealed_bytes`, the place in the text that it stands for."""
    widths = np.searchsorted([0x80, 0x800, 0x10000], np.frombuffer(text.encode("utf-32-le", "replace"), "<u4"), "right")
    widths += 1
    for match in grammar.hidden_characters.finditer(text):
        widths[match.start() : match.end()] = 0
        widths[match.start()] = len(grammar.revealed(match).encode("utf-8", "replace"))
    return np.repeat(np.arange(len(text) + 1), np.append(widths, 1))


def parse(texts: Sequence[str], grammar: Grammar) -> Parsed:
    parser, kind_table = _parser(grammar)
    sources = [revealed_bytes(text, grammar) for text in texts]
    bounds = offsets(np.array([len(source) for source in sources]))
    kinds, starts, stops, child_counts = [0], [0], [int(bounds[-1])], [0]
    node_counts, problems = [1], []
    for file, source in enumerate(sources):
        root, sources[file], problem = _recovered(parser, source, grammar)
        nodes = [root]
        for node in nodes:  # Breadth first: the list grows as it is read. This loop is the analysis's hot spot.
            kinds.append(node.kind_id)
            starts.append(node.start_byte)
            stops.append(node.end_byte)
            count = node.named_child_count
            child_counts.append(count)
            if count:
                nodes += node.named_children
        node_counts.append(len(nodes))
        problems.append(problem)

    kind = kind_table[np.fromiter(kinds, np.intp, len(kinds))]
    shift = np.repeat(np.append(0, bounds[:-1]), node_counts)
    start, stop = (np.fromiter(column, np.intp, len(kinds)) + shift for column in (starts, stops))
    is_child = np.ones(len(kind), np.bool_)
    is_child[offsets(np.array(node_counts))[:-1]] = False
    parent = np.zeros(len(kind), np.intp)
    parent[is_child] = np.repeat(np.arange(len(kind)), np.fromiter(child_counts, np.intp, len(kinds)))

    is_comment = kind == NodeKind.COMMENT.value
    comments = np.sort(start[is_comment]), np.sort(stop[is_comment])
    data = np.frombuffer(b"".join(sources), np.uint8)
    in_comment, visible = inside(len(data), *comments), data > ord(" ")
    code = visible & ~in_comment
    # An operator is read from the gap between its operands, where a comment must not count.
    stray = is_comment & _HAS_OPERATOR[kind[parent]]
    if stray.any():
        visible &= ~inside(len(data), start[stray], stop[stray])
    # Nodes that the parser made up to repair an error are empty.
    real = np.flatnonzero((stop > start) & ~is_comment)
    order = real[np.argsort(start[real], kind="stable")]
    number = np.zeros(len(kind), np.intp)
    number[order] = np.arange(len(order))
    kind, start, stop = kind[order], start[order], stop[order]
    after = offsets(np.bincount(start, minlength=len(data)))[stop]
    if data.max() > 127:  # What a wrongly guessed encoding does to strings and comments must not change a hash.
        is_string = (kind == NodeKind.STRING.value) | (kind == NodeKind.CHARACTER.value)
        visible &= (data < 128) | ~(in_comment | inside(len(data), start[is_string], stop[is_string]))
    hasher = TextHasher(data, visible)
    tree = Tree(kind, start, stop, number[parent[order]], after, hasher(start, stop))
    return Parsed(tree, data, bounds, code, hasher, comments, problems)
