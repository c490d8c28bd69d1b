"""The tree becomes a stream of tokens, member by member, in canonical order."""

import numpy as np

from indexer.analysis.hashing import short
from indexer.analysis.normalise.forms import canonical_places, shortened
from indexer.analysis.normalise.pruning import pruned
from indexer.analysis.normalise.variables import Simplified, simplify
from indexer.analysis.record import Trait
from indexer.analysis.routine import routine_methods
from indexer.analysis.stream import Stream, Symbols
from indexer.analysis.syntax.annotation import among
from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Tree
from indexer.analysis.wording import typed_words
from indexer.arrays import Indices, inside, offsets, ranges
from indexer.languages.grammar import Grammar
from indexer.languages.kinds import IS_SPELLED, IS_TOKEN, NodeKind


def token_stream(parsed: Parsed, grammar: Grammar) -> Stream:
    tree = shortened(pruned(parsed, grammar))
    simplified = simplify(tree, parsed)
    nodes = _in_order(tree, simplified, canonical_places(tree, parsed, simplified))
    tree.spelling[tree.nodes(NodeKind.UPDATE)] <<= np.uint64(32)  # Into the half that is kept.
    kind = tree.kind[nodes]
    spelling = np.where(IS_SPELLED[kind], tree.spelling[nodes], np.uint64(0))
    start = tree.start[nodes]
    stop = np.where(tree.after[nodes] == nodes + 1, tree.stop[nodes], start)

    heads, begins = _members(tree, parsed)
    sizes = np.bincount(np.searchsorted(begins, start, "right") - 1, minlength=len(heads))
    tokens = Symbols(short(spelling), start, stop, sizes)
    firsts = offsets(sizes)[:-1]
    is_method = tree.are(heads, NodeKind.METHOD, NodeKind.CALLBACK, NodeKind.EXPORTED) & (sizes > 0)
    name = np.append(spelling, np.uint64(0))[firsts] * is_method
    file = parsed.file_of(begins)
    traits = (
        Trait.ENTRY.value * (is_method & among(name, grammar.entry_points))
        | Trait.LOADED.value * (~is_method | tree.are(heads, NodeKind.EXPORTED))
        | Trait.ROUTINE.value * ((heads > 0) & (sizes == 0))
        | Trait.ROUTINE.value * (is_method & routine_methods(kind, spelling, sizes, name, file, grammar))
    )
    class_names = np.zeros(len(tree), np.uint64)
    class_names[tree.parent[tree.nodes(NodeKind.CLASS_NAME)]] = tree.spelling[tree.nodes(NodeKind.CLASS_NAME)]
    is_callback = tree.are(heads, NodeKind.CALLBACK) | among(name, grammar.callbacks)
    name = np.where(is_callback, class_names[tree.enclosing(heads, tree.mask(NodeKind.CLASS))], name)
    words = typed_words(parsed, begins, grammar)
    return Stream(kind, tokens, words, short(name), traits.astype(np.uint8), file)


def _members(tree: Tree, parsed: Parsed) -> tuple[Indices, Indices]:
    """Each member's node and first byte. A member owns the comments before it; a file's head has node 0."""
    nodes = tree.outermost(
        tree.nodes(
            NodeKind.METHOD,
            NodeKind.CALLBACK,
            NodeKind.EXPORTED,
            NodeKind.FIELD,
            NodeKind.PRIVATE_FIELD,
            NodeKind.INITIALISER,
        )
    )
    code = np.append(-1, np.flatnonzero(parsed.code))
    begins = code[np.searchsorted(code, tree.start[nodes]) - 1] + 1
    begins = np.append(parsed.bounds[:-1], np.maximum(begins, parsed.bounds[parsed.file_of(tree.start[nodes])]))
    order = np.argsort(begins, kind="stable")
    return np.append(np.zeros(len(parsed.bounds) - 1, np.intp), nodes)[order], begins[order]


def _in_order(tree: Tree, simplified: Simplified, place: Indices) -> Indices:
    """The nodes that are tokens, with each variable that is used once replaced by its value."""
    node_at = np.empty_like(place)
    node_at[place] = np.arange(len(place))
    shown = (IS_TOKEN[tree.kind] & ~simplified.dropped)[node_at]
    tokens, number = node_at[shown], offsets(shown)
    first = place[simplified.values]
    first, stop = number[first], number[first + tree.after[simplified.values] - simplified.values]
    expansion_start, expansion_length = np.arange(len(tokens)), np.ones(len(tokens), np.intp)
    uses = number[place[simplified.uses]]
    expansion_start[uses], expansion_length[uses] = first, stop - first
    order = np.flatnonzero(~inside(len(tokens), first, stop))
    while (expansion_start[order] != order).any():
        order = ranges(expansion_start[order], expansion_length[order])
    return tokens[order]
