"""Source texts become one flat tree."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from tree_sitter import Node, Parser

from indexer.analysis.hashing import TextHasher
from indexer.analysis.syntax.commented_code import with_commented_code
from indexer.analysis.syntax.docstrings import mark_docstrings
from indexer.analysis.syntax.flattening import flattened
from indexer.analysis.syntax.recovery import recovered
from indexer.analysis.syntax.refining import refined
from indexer.analysis.syntax.source import code_bytes
from indexer.analysis.syntax.tables import node_tables
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Indices, Mask, inside, offsets
from indexer.frozen import frozen
from indexer.languages.grammar import Grammar
from indexer.languages.kinds import NodeKind, any_of

_HAS_OPERATOR = any_of(NodeKind.BINARY, NodeKind.UNARY, NodeKind.ASSIGN, NodeKind.OPERATION)


@frozen
class Parsed:
    tree: Tree
    role: NDArray[np.uint8]
    """Of each node of that tree."""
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

    def parts(self, pruned: Tree, kind: NodeKind) -> tuple[Indices, NDArray[np.uint8]]:
        """The children of such nodes in a tree made from this one, each with the role of the part that it lay in."""

        def keyed(tree: Tree) -> tuple[Indices, Indices]:
            nodes = np.flatnonzero(tree.mask(kind)[tree.parent])
            return nodes, tree.start[tree.parent[nodes]] * len(self.data) + tree.start[nodes]

        (stated, known), (nodes, wanted) = keyed(self.tree), keyed(pruned)
        if not len(stated):  # A rewrite made them all.
            return nodes, np.zeros(len(nodes), np.uint8)
        order = np.argsort(known)
        return nodes, self.role[stated[order[np.searchsorted(known[order], wanted, "right") - 1]]]


def parse(texts: Sequence[str], grammar: Grammar) -> Parsed:
    tables = node_tables(grammar)
    parser = Parser(tables.language)  # One for each call: threads cannot share a parser.
    sources: list[bytes] = []
    problems: list[str] = []

    def roots() -> Iterator[Node]:
        for text in texts:
            file = with_commented_code(parser, recovered(parser, code_bytes(text, grammar), grammar), grammar)
            sources.append(file.source)
            problems.append(file.problem)
            yield file.root

    types, kind, role, start, stop, parent, file = flattened(roots(), tables)
    bounds = offsets(np.array([len(source) for source in sources]))
    start, stop = start + bounds[file], stop + bounds[file]
    stop[0] = bounds[-1]

    in_docstring = mark_docstrings(kind, parent) if grammar.comments and grammar.comments.quotes else np.False_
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
    real = np.flatnonzero((stop > start) & ~is_comment & ~in_docstring)
    order = real[np.argsort(start[real], kind="stable")]
    number = np.zeros(len(kind), np.intp)
    number[order] = np.arange(len(order))
    kind, start, stop = kind[order], start[order], stop[order]
    after = offsets(np.bincount(start, minlength=len(data)))[stop]
    if data.max() > 127:  # What a wrongly guessed encoding does to strings and comments must not change a hash.
        is_string = (kind == NodeKind.STRING.value) | (kind == NodeKind.CHARACTER.value)
        visible &= (data < 128) | ~(in_comment | inside(len(data), start[is_string], stop[is_string]))
    for mark in grammar.idle_marks:
        visible &= data != mark
    hasher = TextHasher(data, visible)
    tree = Tree(kind, start, stop, number[parent[order]], after, hasher(start, stop))
    tree, role = refined(tree, types[order], role[order], data, hasher, grammar)
    return Parsed(tree, role, data, bounds, code, hasher, comments, problems)
