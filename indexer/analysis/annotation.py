"""Gives each name and operator the kind that its place in the tree implies."""

from functools import cache

import numpy as np

from indexer.analysis.grammar import Grammar
from indexer.analysis.hashing import hashes_of
from indexer.analysis.kinds import Kind
from indexer.analysis.parsing import Parsed
from indexer.analysis.tree import Tree
from indexer.arrays import Hashes, Mask, locate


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
    names = tree.nodes(Kind.VARIABLE)
    parent, following = tree.parent[names], names + 1
    first, last = tree.is_first(names), tree.is_last(names)

    def under(*kinds: Kind) -> Mask:
        return tree.are(parent, *kinds)

    previous_is_type = tree.are(names - 1, Kind.TYPE, Kind.TYPE_NAME, Kind.TYPE_ARGUMENTS, Kind.IGNORED) & ~first
    declared = (
        under(Kind.PARAMETER)
        | (under(Kind.DECLARATOR) & (first | ~last))
        | (under(Kind.LAMBDA) & first)
        | (under(Kind.EACH, Kind.TYPE_TEST) & previous_is_type)
    )
    tree.kind[names[declared]] = Kind.DECLARED
    tree.kind[names[under(Kind.CLASS)]] = Kind.CLASS_NAME
    tree.kind[names[under(Kind.METHOD)]] = Kind.METHOD_NAME
    tree.kind[names[under(Kind.ACCESS) & ~first]] = Kind.ATTRIBUTE
    tree.kind[names[under(Kind.BREAK, Kind.CONTINUE, Kind.LABELLED)]] = Kind.IGNORED
    called = (under(Kind.INVOCATION) & tree.are(following, Kind.ARGUMENTS)) | (under(Kind.REFERENCE) & ~first)
    tree.kind[names[called]] = Kind.CALL

    # `new a.B<C>()` is spelled by B: the last type name before the arguments that is no type argument.
    arguments = tree.nodes(Kind.ARGUMENTS)
    arguments = arguments[tree.are(tree.parent[arguments], Kind.CREATION)]
    types = tree.nodes(Kind.TYPE_NAME)
    types = np.append(0, types[~tree.subtrees(tree.nodes(Kind.TYPE_ARGUMENTS))[types]])
    created = types[np.searchsorted(types, arguments) - 1]
    tree.spelling[tree.parent[arguments]] = tree.spelling[created]
    tree.kind[tree.parent[arguments]] = Kind.NEW


def _annotate_operators(parsed: Parsed, grammar: Grammar) -> None:
    tree = parsed.tree
    spellings, kinds = _operator_table(grammar)

    def operator(hashes: Hashes) -> Hashes:
        places, known = locate(spellings, hashes)
        return np.where(known, kinds[places], np.uint64(Kind.OTHER))

    binary = tree.having(2, Kind.BINARY)
    tree.kind[binary] = operator(parsed.hasher(tree.stop[binary + 1], tree.start[tree.after[binary + 1]]))

    unary = tree.having(1, Kind.UNARY)
    prefix = tree.start[unary] < tree.start[unary + 1]
    start = np.where(prefix, tree.start[unary], tree.stop[unary + 1])
    tree.kind[unary] = operator(parsed.hasher(start, np.where(prefix, tree.start[unary + 1], tree.stop[unary])))

    # An update such as `x *= y` is spelled by its operator's kind.
    assignments = tree.having(2, Kind.ASSIGN)
    equals = np.append(np.flatnonzero((parsed.data == ord("=")) & parsed.code), len(parsed.data))
    start = tree.stop[assignments + 1]
    updating = operator(parsed.hasher(start, equals[np.searchsorted(equals, start)]))
    is_update = updating != Kind.OTHER.value
    tree.kind[assignments[is_update]] = Kind.UPDATE
    tree.spelling[assignments[is_update]] = updating[is_update]
