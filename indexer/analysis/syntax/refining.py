"""Lets a language correct the tree that its tables gave."""

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.hashing import TextHasher, hashes_of
from indexer.analysis.syntax.tables import node_tables
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Hashes, Indices, Mask, joined
from indexer.languages.grammar import Grammar
from indexer.languages.node_sets import NodeSet, TreeDraft


def refined(
    tree: Tree,
    types: NDArray[np.uint16],
    role: NDArray[np.uint8],
    data: NDArray[np.uint8],
    hasher: TextHasher,
    grammar: Grammar,
) -> tuple[Tree, NDArray[np.uint8]]:
    """The new tree, and the roles of its nodes."""
    if not grammar.refine:
        return tree, role
    draft = TreeDraft(
        **vars(tree),
        type=types,
        role=role,
        data=data,
        type_table=partial(_type_table, grammar),
        hashes=_hashes,
        hashes_of=hashes_of,
        hasher=hasher,
    )
    grammar.refine(NodeSet(draft, np.arange(1, len(tree))))
    dropped = np.zeros(len(tree), np.bool_)
    dropped[joined(draft.dissolved, np.intp)] = True
    if draft.wrappers:
        tree, origin, is_new = _with_wrappers(tree, draft, hasher)
        role, dropped = role[origin], dropped[origin] & ~is_new
    return (tree.without(dropped), role[~dropped]) if dropped.any() else (tree, role)


def _with_wrappers(tree: Tree, draft: TreeDraft, hasher: TextHasher) -> tuple[Tree, Indices, Mask]:
    """Also gives the old node that each node is or begins with, and marks the new ones."""
    wrappers, size = draft.wrappers[::-1], len(tree)
    first, past = (np.concatenate([wrapper[column] for wrapper in wrappers]) for column in (0, 1))
    kind = np.concatenate([np.full(len(nodes), kind, np.uint8) for nodes, _, kind in wrappers])
    is_leaf = past == first
    past = np.where(is_leaf, tree.after[first], past)
    stop = tree.stop[np.where(past == tree.after[first], first, tree.parent[first])]

    origin, after = np.append(first, np.arange(size)), np.append(past, tree.after)
    order = np.argsort(origin * (size + 1) - after, kind="stable")
    origin = origin[order]
    wrapped = Tree(
        kind=np.append(kind, tree.kind)[order],
        start=tree.start[origin],
        stop=np.append(stop, tree.stop)[order],
        parent=origin,
        after=np.append(0, np.cumsum(np.bincount(origin)))[after[order]],
        spelling=np.append(hasher(tree.start[first], stop), tree.spelling)[order],
    )
    leaves = np.flatnonzero(np.append(is_leaf, np.zeros(size, np.bool_))[order])
    wrapped.after[leaves] = leaves + 1
    wrapped.parent = wrapped.enclosing(np.arange(len(wrapped)), np.ones(len(wrapped), np.bool_))
    return wrapped, origin, order < len(first)


@cache
def _type_table(grammar: Grammar, types: str) -> Mask:
    numbers = node_tables(grammar).numbers
    table = np.zeros(1 << 16, np.bool_)
    table[[number for name in types.split() for number in numbers.get(name, ())]] = True
    return table


@cache
def _hashes(words: str) -> Hashes:
    return hashes_of(words.split() or [""])
