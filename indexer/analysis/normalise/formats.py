"""One form for the ways of putting values into a text: placeholders, interpolation, joining and printing."""

import numpy as np

from indexer.analysis.hashing import TextHasher
from indexer.analysis.syntax.annotation import among
from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Hashes, Indices, Mask, changes, inside, is_in, offsets, ranges
from indexer.languages.grammar import Formats, Grammar
from indexer.languages.kinds import NodeKind


def with_plain_formats(tree: Tree, parsed: Parsed, grammar: Grammar) -> Tree:
    """Each becomes a `FORMAT` that is spelled by all its text and holds the values. Without values it is a `STRING`."""
    if not (formats := grammar.formats):
        return tree
    is_format, is_syntax = _formats(tree, formats)
    tree.kind[is_format] = NodeKind.FORMAT
    tree = tree.without(is_syntax)
    is_format = tree.mask(NodeKind.FORMAT)
    tree = tree.without(is_format & is_format[tree.parent])

    is_format = tree.mask(NodeKind.FORMAT)
    is_piece = tree.mask(NodeKind.STRING) & is_format[tree.parent]
    pieces = np.flatnonzero(is_piece)
    pieces = pieces[np.argsort(tree.parent[pieces], kind="stable")]
    tree.spelling[is_format] = 0
    tree.spelling[tree.parent[pieces][changes(tree.parent[pieces])]] = _texts(tree, pieces, parsed, grammar, formats)
    tree.kind[is_format & (np.bincount(tree.parent[pieces], minlength=len(tree)) == tree.child_count)] = NodeKind.STRING
    return tree.without(is_piece)


def _formats(tree: Tree, formats: Formats) -> tuple[Mask, Mask]:
    """Marks the nodes that make a text of their children, and those that only say how."""
    is_text, is_syntax = tree.mask(NodeKind.STRING, NodeKind.FORMAT), tree.mask(NodeKind.INTERPOLATION)

    def called(words: str) -> Indices:
        calls = tree.nodes(NodeKind.CALL)
        return calls[among(tree.spelling[calls], words) & tree.are(calls + 1, NodeKind.ARGUMENTS)]

    filled = tree.having(2, NodeKind.REMAINDER)
    filled = filled[is_text[filled + 1]]
    values = tree.after[filled + 1]
    is_syntax[values[tree.are(values, NodeKind.LIST)]] = is_text[filled] = True

    methods = called(formats.methods)
    access = tree.parent[methods]
    methods = methods[tree.are(access, NodeKind.ACCESS) & is_text[access + 1]]
    access = tree.parent[methods]
    is_syntax[methods] = is_syntax[methods + 1] = is_syntax[access] = is_text[tree.parent[access]] = True

    conversions = called(formats.conversions)
    conversions = conversions[tree.are(tree.parent[conversions], NodeKind.INVOCATION)]
    conversions = conversions[tree.child_count[conversions + 1] == 1]
    is_syntax[conversions] = is_syntax[conversions + 1] = is_text[tree.parent[conversions]] = True

    is_sum = tree.mask(NodeKind.ADD) & (tree.child_count == 2)
    sums = np.flatnonzero(is_sum)
    is_whole = is_sum.copy()  # A sum on the right was in brackets.
    is_whole[sums] = ~(is_sum[tree.parent[sums]] & tree.is_first(sums))
    whole = np.where(is_whole[sums], sums, tree.enclosing(sums, is_whole))
    is_text[sums] = is_in(whole, whole[is_text[sums + 1] | is_text[tree.after[sums + 1]]])

    printed = called(formats.printers) + 1
    is_text[printed[(tree.child_count[printed] > 1) & is_in(printed, tree.parent[is_text])]] = True
    return is_text & ~tree.mask(NodeKind.STRING), is_syntax


def _texts(tree: Tree, pieces: Indices, parsed: Parsed, grammar: Grammar, formats: Formats) -> Hashes:
    """For each run of pieces with one parent, what a string of just their text is spelled."""
    length = tree.stop[pieces] - tree.start[pieces] + 1
    data, bounds = parsed.data.take(ranges(tree.start[pieces], length), mode="clip"), offsets(length)
    data[bounds[1:] - 1] = ord("\n")
    spans = np.array([found.span() for found in formats.placeholder.finditer(data.tobytes())], np.intp).reshape(-1, 2)
    counts = (data > ord(" ")) & (data < 128) & ~is_in(data, np.frombuffer(grammar.idle_marks, np.uint8))
    edges = np.append(bounds[:-1][changes(tree.parent[pieces])], len(data))
    return TextHasher(data, counts & ~inside(len(data), *spans.T))(edges[:-1], edges[1:])
