"""Gives each name and operator the kind that its place in the tree implies."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from indexer.analysis.hashing import hashes_of, mixed
from indexer.analysis.syntax import assigned_names
from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Reordering, Tree
from indexer.arrays import Hashes, Mask, is_in, locate, ranks_in_runs
from indexer.languages.grammar import Binding, Grammar, TopLevel
from indexer.languages.kinds import METHODS, NAMING, NodeKind, NodeRole

SCOPES = {
    Binding.DECLARATION: (
        *(NodeKind.BLOCK, NodeKind.FOR, NodeKind.EACH, NodeKind.LAMBDA, NodeKind.TRY, NodeKind.CATCH),
        *(*METHODS, NodeKind.CLASS_BODY, NodeKind.CLASS),
    ),
    Binding.ASSIGNMENT: assigned_names.SCOPES,
}
_NAME_KINDS = np.array([NAMING.get(role, NodeKind.VARIABLE) for role in NodeRole], np.uint8)


@cache
def _vocabulary(words: str) -> Hashes:
    return hashes_of(words.split())


def among(spellings: Hashes, words: str) -> Mask:
    return is_in(spellings, _vocabulary(words))


@cache
def _operator_table(grammar: Grammar, operands: int) -> tuple[Hashes, Hashes]:
    operators: Mapping[str, NodeKind] = grammar.unary_operators if operands == 1 else grammar.binary_operators
    hashes = hashes_of(operators)
    order = np.argsort(hashes)
    return hashes[order], np.array(list(operators.values()), np.uint64)[order]


def annotate(parsed: Parsed, grammar: Grammar) -> None:
    tree = parsed.tree
    names = tree.nodes(NodeKind.VARIABLE)
    tree.kind[names] = _NAME_KINDS[parsed.role[names]]
    if grammar.own_object:
        tree.kind[names[among(tree.spelling[names], grammar.own_object)]] = NodeKind.THIS
    if grammar.binding is Binding.ASSIGNMENT:
        assigned_names.annotate_names(parsed, names)
    if grammar.top_level is TopLevel.DECLARATIONS:
        _annotate_globals(tree)
    tree.kind[tree.parent[tree.nodes(NodeKind.INTERPOLATION)]] = NodeKind.FORMAT
    tree.spelling[tree.mask(NodeKind.FORMAT)] = 0
    _annotate_creations(tree)
    _annotate_operators(parsed, grammar)
    _spell_operations(parsed)
    _take_in_annotations(tree)
    _put_conditions_first(parsed)


def _annotate_globals(tree: Tree) -> None:
    """A declaration outside every method declares fields, unless its file is a snippet of bare statements."""
    statements = tree.nodes(NodeKind.STATEMENT)
    loose = statements[tree.parent[tree.parent[statements]] == 0]
    declares = is_in(loose, tree.parent[tree.nodes(NodeKind.DECLARATOR)])
    files = tree.parent[loose]
    programs = files[is_in(files, tree.parent[tree.nodes(NodeKind.METHOD)]) & ~is_in(files, files[~declares])]
    tree.kind[programs] = NodeKind.CLASS_BODY
    tree.kind[statements[tree.are(tree.parent[statements], NodeKind.CLASS_BODY)]] = NodeKind.FIELD


def _put_conditions_first(parsed: Parsed) -> None:
    tree = parsed.tree
    late = np.flatnonzero(parsed.role == NodeRole.CONDITION.value)
    late = late[tree.are(tree.parent[late], NodeKind.IF, NodeKind.CHOICE) & ~tree.is_first(late)]
    if len(late):
        reordering = Reordering(len(tree))
        reordering.exchange(tree.parent[late] + 1, late, tree.after[late])
        place = reordering.places()
        tree.rearrange(place)
        parsed.role[place] = parsed.role.copy()


def _annotate_creations(tree: Tree) -> None:
    # `new a.B<C>()` is spelled by B: the last type name before the arguments that is no type argument.
    arguments = tree.nodes(NodeKind.ARGUMENTS)
    arguments = arguments[tree.are(tree.parent[arguments], NodeKind.CREATION)]
    types = tree.nodes(NodeKind.TYPE_NAME)
    types = np.append(0, types[~tree.subtrees(tree.nodes(NodeKind.TYPE_ARGUMENTS))[types]])
    created = types[np.searchsorted(types, arguments) - 1]
    tree.spelling[tree.parent[arguments]] = tree.spelling[created]
    tree.kind[tree.parent[arguments]] = NodeKind.NEW


def _spell_operations(parsed: Parsed) -> None:
    """By what stands between the operands, commas apart. A chain such as `a < b < c` is an operation too."""
    tree = parsed.tree
    tree.kind[tree.mask(NodeKind.BINARY) & (tree.child_count > 2)] = NodeKind.OPERATION
    is_operation = tree.mask(NodeKind.OPERATION)
    if not is_operation.any():
        return
    operands = np.flatnonzero(is_operation[tree.parent])
    operands = operands[np.argsort(tree.parent[operands], kind="stable")]
    holder, rank = tree.parent[operands], ranks_in_runs(tree.parent[operands])
    gaps = parsed.hasher(np.where(rank, tree.stop[np.roll(operands, 1)], tree.start[holder]), tree.start[operands])
    last_stop = tree.start.copy()
    last_stop[holder] = tree.stop[operands]
    ends = parsed.hasher(last_stop[is_operation], tree.stop[is_operation])
    gaps[among(gaps, ",")] = ends[among(ends, ",")] = 0
    tree.spelling[is_operation] = mixed(ends)
    np.add.at(tree.spelling, holder, gaps * (2 * rank + 1).astype(np.uint64))


def _take_in_annotations(tree: Tree) -> None:
    """A method that is wrapped together with its decorators begins where they do."""
    methods = tree.nodes(NodeKind.METHOD)
    methods = methods[tree.are(tree.parent[methods], NodeKind.WRAPPER)]
    methods = methods[tree.are(tree.parent[methods] + 1, NodeKind.ANNOTATION, NodeKind.IGNORED)]
    tree.start[methods] = tree.start[tree.parent[methods]]


def _annotate_operators(parsed: Parsed, grammar: Grammar) -> None:
    tree = parsed.tree

    def operator(operands: int, hashes: Hashes) -> Hashes:
        spellings, kinds = _operator_table(grammar, operands)
        places, known = locate(spellings, hashes)
        return np.where(known, kinds[places], np.uint64(NodeKind.OTHER))

    binary = tree.having(2, NodeKind.BINARY)
    tree.kind[binary] = operator(2, parsed.hasher(tree.stop[binary + 1], tree.start[tree.after[binary + 1]]))

    unary = tree.having(1, NodeKind.UNARY)
    prefix = tree.start[unary] < tree.start[unary + 1]
    start = np.where(prefix, tree.start[unary], tree.stop[unary + 1])
    tree.kind[unary] = operator(1, parsed.hasher(start, np.where(prefix, tree.start[unary + 1], tree.stop[unary])))

    # An update such as `x *= y` is spelled by its operator's kind.
    assignments = tree.having(2, NodeKind.ASSIGN)
    equals = np.append(np.flatnonzero((parsed.data == ord("=")) & parsed.code), len(parsed.data))
    start = tree.stop[assignments + 1]
    updating = operator(2, parsed.hasher(start, equals[np.searchsorted(equals, start)]))
    is_update = updating != NodeKind.OTHER.value
    tree.kind[assignments[is_update]] = NodeKind.UPDATE
    tree.spelling[assignments[is_update]] = updating[is_update]
