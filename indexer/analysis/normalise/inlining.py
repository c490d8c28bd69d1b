"""Puts the tokens in their final order, with each variable that is used once replaced by its value."""

import numpy as np

from indexer.analysis.normalise.variables import Simplified
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Indices, Mask, offsets, ranges
from indexer.languages.kinds import IS_TOKEN


def in_order(tree: Tree, simplified: Simplified, place: Indices, statements: Indices) -> tuple[Indices, Mask]:
    """The nodes that are tokens, and which of them open one of the statements."""
    node_at = np.empty_like(place)
    node_at[place] = np.arange(len(place))
    shown = (IS_TOKEN[tree.kind] & ~simplified.dropped)[node_at]
    tokens, number = node_at[shown], offsets(shown)

    def extents(nodes: Indices) -> tuple[Indices, Indices]:
        return number[place[nodes]], number.take(place[nodes] + tree.after[nodes] - nodes, mode="clip")

    by_source = np.argsort(simplified.values)
    uses, (first, stop) = number[place[simplified.uses[by_source]]], extents(simplified.values[by_source])
    position = _positions(len(tokens), uses, first, stop)
    stays = np.ones(len(tokens), np.bool_)
    stays[uses] = False
    ordered = np.empty(len(tokens) - len(uses), np.intp)
    ordered[position[stays]] = tokens[stays]

    opening, end = extents(statements)
    opens = np.zeros(len(tokens), np.bool_)
    opens[opening[opening < end]] = True
    opens[first[first < stop]] = False  # A value belongs to the statement that uses it.
    opens_in_order = np.zeros(len(ordered) + 1, np.bool_)
    opens_in_order[position[opens]] = True
    return ordered, opens_in_order[:-1]


def _positions(count: int, uses: Indices, first: Indices, stop: Indices) -> Indices:
    """Where each token goes. A value can hold the uses of earlier values only, so one pass each way is enough."""
    outside = len(uses)
    owner = np.full(count, outside)
    moved = ranges(first, stop - first)
    owner[moved] = np.repeat(np.arange(outside), stop - first)
    user, size = owner[uses].tolist(), [*(stop - first).tolist(), 0]
    for value in range(outside):
        size[user[value]] += size[value] - 1
    width = np.ones(count, np.intp)
    width[uses] = size[:-1]

    before = offsets(width)
    within_value = before[moved] - before[first[owner[moved]]]
    width[moved] = 0
    offset = offsets(width)[:-1]
    offset[moved] = within_value
    begin = [*offset[uses].tolist(), 0]
    for value in reversed(range(outside)):
        begin[value] += begin[user[value]]
    return offset + np.array(begin)[owner]
