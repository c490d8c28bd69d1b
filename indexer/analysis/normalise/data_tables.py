"""A table of data is no logic. Read value by value, any two tables of 0s and 1s would look alike."""

import numpy as np

from indexer.analysis.hashing import TextHasher, mixed
from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Hashes, Indices, is_in, offsets, ranges, ranks_in_runs
from indexer.languages.kinds import IS_LITERAL, NodeKind

_FEWEST_LITERALS = 8
_FEWEST_VALUES = 32
"""Of a table that also holds names. A shorter list of them is more likely logic."""
_CHUNK = 16
"""In values: enough that unlike chunks are unequal. Where most values are distinct, each is a chunk alone."""


def fold_tables(parsed: Parsed, idle_marks: bytes) -> None:
    """Makes one `TABLE` node of each chunk of values, spelled by all of them. A table's repeated chunks count once."""
    tree = parsed.tree
    tables = _tables(tree)
    if not len(tables):
        return
    inner = ranges(tables + 1, tree.after[tables] - tables - 1)
    is_row = tree.are(inner, NodeKind.LIST)
    values = inner[~is_row & tree.are(tree.parent[inner], NodeKind.LIST, NodeKind.ARGUMENTS)]
    table = np.searchsorted(tables, values) - 1
    exact = _exact_spellings(parsed, values, idle_marks)
    is_varied = 2 * np.bincount(table[_firsts(exact, table)]) > np.bincount(table)
    is_head = is_varied[table] | (ranks_in_runs(table) % _CHUNK == 0)
    heads = np.flatnonzero(is_head)
    rank = ranks_in_runs(np.cumsum(is_head)).astype(np.uint64)
    spelling = mixed(np.add.reduceat(mixed(exact + rank), heads))
    kept = _firsts(spelling, table[heads])

    last = values[np.append(heads[1:], len(values)) - 1]
    tree.kind[inner] = np.where(is_row, NodeKind.WRAPPER, NodeKind.IGNORED)
    chunks = values[heads[kept]]
    tree.kind[chunks], tree.spelling[chunks], tree.stop[chunks] = NodeKind.TABLE, spelling[kept], tree.stop[last[kept]]


def _firsts(spellings: Hashes, table: Indices) -> Indices:
    """Where each spelling first stands in each table."""
    return np.unique(spellings + table.astype(np.uint64), return_index=True)[1]


def table_stretches(tree: Tree) -> tuple[Indices, Indices]:
    """The bytes of each folded table, from its first value on."""
    chunks = tree.nodes(NodeKind.TABLE)
    if not len(chunks):
        return chunks, chunks
    return tree.start[chunks], tree.stop[tree.enclosing(chunks, tree.mask(NodeKind.LIST, NodeKind.ARGUMENTS))]


def _tables(tree: Tree) -> Indices:
    """The outermost lists, and lists of arguments, that hold many values and nothing else."""
    lists = tree.nodes(NodeKind.LIST, NodeKind.ARGUMENTS)
    lists = lists[
        (tree.after[lists] - lists > _FEWEST_LITERALS) & (tree.child_count[lists] > tree.are(lists, NodeKind.ARGUMENTS))
    ]
    if not len(lists):
        return lists
    is_literal, is_name = IS_LITERAL.take(tree.kind), tree.mask(NodeKind.VARIABLE)
    is_data = is_literal | is_name | tree.mask(NodeKind.LIST, NodeKind.ACCESS, NodeKind.ATTRIBUTE, NodeKind.OTHER)
    is_data[tree.having(1, NodeKind.SUBTRACT, NodeKind.ADD)] = True
    lists = lists[tree.count_within(lists, ~is_data) == ~is_data[lists]]
    literals, names = tree.count_within(lists, is_literal), tree.count_within(lists, is_name)
    return tree.outermost(lists[literals + names >= np.where(names, _FEWEST_VALUES, _FEWEST_LITERALS)])


def _exact_spellings(parsed: Parsed, nodes: Indices, idle_marks: bytes) -> Hashes:
    """With their spaces, which are the corridors of a maze."""
    start, length = parsed.tree.start[nodes], parsed.tree.stop[nodes] - parsed.tree.start[nodes]
    data, bounds = parsed.data[ranges(start, length)], offsets(length)
    return TextHasher(data, ~is_in(data, np.frombuffer(idle_marks, np.uint8)))(bounds[:-1], bounds[1:])
