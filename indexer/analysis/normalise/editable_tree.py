"""A tree in which any node can be replaced without moving the others."""

from itertools import pairwise

import numpy as np

from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Indices, Mask, offsets, ranges

FIRST, COUNT, START, STOP, SPELLING = range(5)
"""The columns. A node's children are the `COUNT` rows from `FIRST` on, which other nodes may share."""


class EditableTree:
    """A row for each node. Row 0 is the root, and rows that it does not reach are left-overs."""

    def __init__(self, tree: Tree, parent: Indices, rank: Indices) -> None:
        """The tree's nodes under these parents. Siblings go by rank, which is less than twice the tree's size."""
        self.size = len(tree)
        nodes = np.append(0, 1 + np.argsort((parent * 2 * self.size + rank)[1:], kind="stable"))
        count = np.bincount(parent[1:], minlength=self.size)
        self.kind = np.resize(tree.kind[nodes], 2 * self.size)
        self.columns = np.empty((5, 2 * self.size), np.int64)
        facts = 1 + offsets(count), count, tree.start, tree.stop, tree.spelling.view(np.int64)
        for column, values in zip(self.columns, facts, strict=True):
            column[: self.size] = values[nodes]

    def added(self, groups: int, rows: int) -> Indices:
        """The first row of each of some groups of new rows."""
        begin, self.size = self.size, self.size + groups * rows
        if self.size > len(self.kind):
            self.kind = np.pad(self.kind, (0, self.size))
            self.columns = np.pad(self.columns, ((0, 0), (0, self.size)))
        return begin + rows * np.arange(groups)

    def copy(self, sources: Indices, targets: Indices) -> None:
        self.kind[targets], self.columns[:, targets] = self.kind[sources], self.columns[:, sources]

    def are_small(self, rows: Indices, most: int) -> Mask:
        """Whether their subtrees have at most so many nodes."""
        size, owner = np.ones(len(rows)), np.arange(len(rows))
        while len(rows):
            count = self.columns[COUNT, rows]
            size += np.bincount(owner, count, len(size))
            count *= size[owner] <= most
            rows, owner = ranges(self.columns[FIRST, rows], count), np.repeat(owner, count)
        return size <= most

    def flat(self) -> Tree:
        first, count = self.columns[FIRST], self.columns[COUNT]
        levels = [np.zeros(1, np.intp)]
        while len(below := ranges(first[levels[-1]], count[levels[-1]])):
            levels.append(below)
        rows = np.concatenate(levels)
        ends = offsets(np.array([len(level) for level in levels])).tolist()
        spans = [slice(start, stop) for start, stop in pairwise(ends)]
        parent = np.append(0, np.repeat(np.arange(len(rows)), count[rows]))
        size = np.ones(len(rows), np.intp)
        for level in spans[:0:-1]:
            np.add.at(size, parent[level], size[level].copy())
        before = offsets(size)[:-1]
        place = 1 + before - before[1 + offsets(count[rows])[parent] - (len(rows) == 1)]
        place[0] = 0
        for level in spans[1:]:
            place[level] += place[parent[level]]
        order = np.empty_like(place)
        order[place] = np.arange(len(place))
        rows = rows[order]
        start, stop, spelling = (column[rows] for column in self.columns[START:])
        return Tree(self.kind[rows], start, stop, place[parent[order]], (place + size)[order], spelling.view(np.uint64))
