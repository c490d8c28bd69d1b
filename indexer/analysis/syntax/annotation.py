"""Gives each name and operator the kind that its place in the tree implies."""

from functools import cache

import numpy as np

from indexer.analysis.hashing import hashes_of
from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Hashes, Mask, locate
from indexer.languages.grammar import Grammar
from indexer.languages.kinds import NodeKind


@cache
def _vocabulary(words: str) -> Hashes:
    return np.sort(hashes_of(words.split()))


def among(spellings: Hashes, words: str) -> Mask:
    return locate(_vocabulary(words), spellings)[1]


@cache
def _operator_table(grammar: Grammar) -> tuple[Hashes, Hashes]:
    hashes = hashes_of(grammar.operators)
    order = np.argsort(hashes)
    return hashes[order], np.array(list(grammar.operators.values()), np.uint64)[order]


def annotate(parsed: Parsed, grammar: Grammar) -> None:
    _annotate_names(parsed.tree)
    _annotate_operators(parsed, grammar)


def _annotate_names(tree: Tree) -> None:
    names = tree.nodes(NodeKind.VARIABLE)
    parent, following = tree.parent[names], names + 1
    first, last = tree.is_first(names), tree.is_last(names)

    def under(*kinds: NodeKind) -> Mask:
        return tree.are(parent, *kinds)

    previous_is_type = (
        tree.are(names - 1, NodeKind.TYPE, NodeKind.TYPE_NAME, NodeKind.TYPE_ARGUMENTS, NodeKind.IGNORED) & ~first
    )
    declared = (
        under(NodeKind.PARAMETER)
        | (under(NodeKind.DECLARATOR) & (first | ~last))
        | (under(NodeKind.LAMBDA) & first)
        | (under(NodeKind.EACH, NodeKind.TYPE_TEST) & previous_is_type)
    )
    tree.kind[names[declared]] = NodeKind.DECLARED
    tree.kind[names[under(NodeKind.CLASS)]] = NodeKind.CLASS_NAME
    tree.kind[names[under(NodeKind.METHOD)]] = NodeKind.METHOD_NAME
    tree.kind[names[under(NodeKind.ACCESS) & ~first]] = NodeKind.ATTRIBUTE
    tree.kind[names[under(NodeKind.BREAK, NodeKind.CONTINUE, NodeKind.LABELLED)]] = NodeKind.IGNORED
    called = (under(NodeKind.INVOCATION) & tree.are(following, NodeKind.ARGUMENTS)) | (
        under(NodeKind.REFERENCE) & ~first
    )
    tree.kind[names[called]] = NodeKind.CALL

    # `new a.B<C>()` is spelled by B: the last type name before the arguments that is no type argument.
    arguments = tree.nodes(NodeKind.ARGUMENTS)
    arguments = arguments[tree.are(tree.parent[arguments], NodeKind.CREATION)]
    types = tree.nodes(NodeKind.TYPE_NAME)
    types = np.append(0, types[~tree.subtrees(tree.nodes(NodeKind.TYPE_ARGUMENTS))[types]])
    created = types[np.searchsorted(types, arguments) - 1]
    tree.spelling[tree.parent[arguments]] = tree.spelling[created]
    tree.kind[tree.parent[arguments]] = NodeKind.NEW


def _annotate_operators(parsed: Parsed, grammar: Grammar) -> None:
    tree = parsed.tree
    spellings, kinds = _operator_table(grammar)

    def operator(hashes: Hashes) -> Hashes:
        places, known = locate(spellings, hashes)
        return np.where(known, kinds[places], np.uint64(NodeKind.OTHER))

    binary = tree.having(2, NodeKind.BINARY)
    tree.kind[binary] = operator(parsed.hasher(tree.stop[binary + 1], tree.start[tree.after[binary + 1]]))

    unary = tree.having(1, NodeKind.UNARY)
    prefix = tree.start[unary] < tree.start[unary + 1]
    start = np.where(prefix, tree.start[unary], tree.stop[unary + 1])
    tree.kind[unary] = operator(parsed.hasher(start, np.where(prefix, tree.start[unary + 1], tree.stop[unary])))

    # An update such as `x *= y` is spelled by its operator's kind.
    assignments = tree.having(2, NodeKind.ASSIGN)
    equals = np.append(np.flatnonzero((parsed.data == ord("=")) & parsed.code), len(parsed.data))
    start = tree.stop[assignments + 1]
    updating = operator(parsed.hasher(start, equals[np.searchsorted(equals, start)]))
    is_update = updating != NodeKind.OTHER.value
    tree.kind[assignments[is_update]] = NodeKind.UPDATE
    tree.spelling[assignments[is_update]] = updating[is_update]
