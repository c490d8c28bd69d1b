"""The tree becomes a stream of tokens, member by member, in canonical order."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.annotation import among
from indexer.analysis.forms import canonical_places, shortened
from indexer.analysis.grammar import Grammar
from indexer.analysis.hashing import short
from indexer.analysis.kinds import IS_SPELLED, IS_TOKEN, Kind, any_of
from indexer.analysis.parsing import Parsed
from indexer.analysis.pruning import pruned
from indexer.analysis.record import Trait
from indexer.analysis.tree import Tree
from indexer.analysis.variables import Simplified, simplify
from indexer.arrays import Hashes, Indices, Mask, changes, inside, offsets, ranges, run_numbers

_LONGEST_INPUT_HELPER = 80
_PLAIN = any_of(Kind.METHOD_NAME, Kind.VARIABLE, Kind.ASSIGN, Kind.RETURN, Kind.THIS)


@dataclass(frozen=True)
class Stream:
    """Members are methods, field declarations and initialisers. Their tokens lie end to end."""

    kind: NDArray[np.uint8]
    spelling: NDArray[np.uint32]
    start: Indices
    stop: Indices
    member_size: Indices
    member_name: Hashes
    """What code must name for the member to run: its own name or, for a callback, its class's."""
    member_traits: NDArray[np.uint8]
    member_file: Indices


def token_stream(parsed: Parsed, grammar: Grammar) -> Stream:
    tree = shortened(pruned(parsed, grammar))
    simplified = simplify(tree, parsed)
    nodes = _in_order(tree, simplified, canonical_places(tree, parsed, simplified))

    members = tree.nodes(Kind.METHOD, Kind.CALLBACK, Kind.FIELD, Kind.PRIVATE_FIELD, Kind.INITIALISER)
    members = tree.outermost(members)
    edges = np.zeros(len(tree) + 1, np.bool_)
    edges[members] = edges[tree.after[members]] = edges[np.flatnonzero(tree.parent == 0)] = True
    member_at = np.maximum.accumulate(np.where(edges[:-1], np.arange(len(tree)), 0))[nodes]
    firsts = np.flatnonzero(changes(member_at))
    members, sizes = member_at[firsts], np.diff(firsts, append=len(nodes))

    tree.spelling[tree.nodes(Kind.UPDATE)] <<= np.uint64(32)  # Into the half that is kept.
    kind = tree.kind[nodes]
    spelling = np.where(IS_SPELLED[kind], tree.spelling[nodes], np.uint64(0))
    is_method = kind[firsts] == Kind.METHOD_NAME.value
    name, file = spelling[firsts], parsed.file_of(tree.start[nodes[firsts]])
    is_callback = tree.are(members, Kind.CALLBACK) | among(name, grammar.callbacks)
    traits = (
        Trait.ENTRY.value * (is_method & among(name, grammar.entry_points))
        | Trait.LOADED.value * ~is_method
        | Trait.ROUTINE.value * (is_method & _routine(kind, spelling, sizes, file, grammar))
    )
    class_names = np.zeros(len(tree), np.uint64)
    class_names[tree.parent[tree.nodes(Kind.CLASS_NAME)]] = tree.spelling[tree.nodes(Kind.CLASS_NAME)]
    name = np.where(is_callback, class_names[tree.enclosing(members, tree.mask(Kind.CLASS))], name)
    start = tree.start[nodes]
    stop = np.where(tree.after[nodes] == nodes + 1, tree.stop[nodes], start)
    return Stream(kind, short(spelling), start, stop, sizes, name, traits.astype(np.uint8), file)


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


def _routine(kind: NDArray[np.uint8], spelling: Hashes, sizes: Indices, file: Indices, grammar: Grammar) -> Mask:
    """Marks what an IDE writes or everyone borrows: accessors, stubs, equals, hashCode and input helpers."""
    member, firsts = run_numbers(sizes), offsets(sizes)[:-1]

    def count(marked: Mask) -> Indices:
        return np.bincount(member[marked], minlength=len(sizes))

    logic, throws = count(~_PLAIN[kind]), count(kind == Kind.THROW.value)
    is_stub = (throws == 1) & (logic == 1 + count(any_of(Kind.NEW, Kind.STRING)[kind]))
    routine = (logic == 0) | is_stub | among(spelling[firsts], grammar.generated_methods)

    calls = any_of(Kind.CALL, Kind.NEW)[kind]
    eligible = (sizes <= _LONGEST_INPUT_HELPER) & (count(calls) > 0) & ~among(spelling[firsts], grammar.entry_points)
    reading = calls & among(spelling, grammar.input_calls)
    return routine | (eligible & (count(calls & ~reading) == 0))
