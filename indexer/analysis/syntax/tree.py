"""Syntax trees as flat arrays, so that one array operation serves every node of many files."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Hashes, Indices, Mask, inside, offsets
from indexer.languages.kinds import NodeKind, any_of


@dataclass
class Tree:
    """Nodes in preorder. Node 0 is the root of all files and its own parent."""

    kind: NDArray[np.uint8]
    start: Indices
    stop: Indices
    """Byte offsets into the files laid end to end."""
    parent: Indices
    after: Indices
    """The first node past this one's subtree."""
    spelling: Hashes

    def __len__(self) -> int:
        return len(self.kind)

    def mask(self, *kinds: NodeKind) -> Mask:
        return self.kind == kinds[0].value if len(kinds) == 1 else any_of(*kinds).take(self.kind)

    def nodes(self, *kinds: NodeKind) -> Indices:
        return self.mask(*kinds).nonzero()[0]

    def are(self, nodes: Indices, *kinds: NodeKind) -> Mask:
        """Tolerates the index just past the last node, which broken code can lead to."""
        return any_of(*kinds).take(self.kind.take(nodes, mode="clip")) & (nodes < len(self))

    @cached_property
    def child_count(self) -> Indices:
        return np.bincount(self.parent[1:], minlength=len(self))

    def having(self, children: int, *kinds: NodeKind) -> Indices:
        nodes = self.nodes(*kinds)
        return nodes[self.child_count[nodes] == children]

    def is_first(self, nodes: Indices) -> Mask:
        result: Mask = self.parent[nodes] == nodes - 1
        return result

    def subtrees(self, nodes: Indices) -> Mask:
        return inside(len(self), nodes, self.after[nodes])

    def count_within(self, nodes: Indices, marked: Mask) -> Indices:
        before = offsets(marked)
        return before[self.after[nodes]] - before[nodes]

    def enclosing(self, nodes: Indices, marked: Mask) -> Indices:
        """Each node's nearest marked ancestor, or the root."""
        holders = np.append(0, 1 + np.flatnonzero(marked[1:]))
        steps = -np.bincount(self.after[holders], minlength=len(self) + 1)
        steps[holders + 1] += 1
        depth = steps.cumsum()

        def by_depth(nodes: Indices, up: int) -> Indices:
            return (depth[nodes] - up) * len(self) + nodes

        # It is the latest marked node one level up. Climbing to it would cost as much as the tree is deep.
        keys = np.sort(by_depth(holders, 0))
        return keys[np.maximum(np.searchsorted(keys, by_depth(nodes, 1)) - 1, 0)] % len(self)

    def outermost(self, nodes: Indices) -> Indices:
        """Those of the sorted nodes that lie inside no other of them."""
        reach = np.maximum.accumulate(self.after[nodes])
        return nodes[nodes >= np.concatenate(([0], reach[:-1]))] if len(nodes) else nodes

    def rearrange(self, place: Indices) -> None:
        """Moves each node to its place. Subtrees must stay whole."""
        old = np.argsort(place)
        self.parent, self.after = place[self.parent[old]], (place + self.after - np.arange(len(self)))[old]
        self.kind, self.spelling = self.kind[old], self.spelling[old]
        self.start, self.stop = self.start[old], self.stop[old]
        vars(self).pop("child_count", None)

    def without(self, dropped: Mask) -> "Tree":
        """The children of a dropped node take its place."""
        kept = ~dropped
        kept[0] = True
        nodes, number = np.flatnonzero(kept), offsets(kept)
        above, climbing = self.parent.copy(), np.flatnonzero(~kept[self.parent])
        while len(climbing):  # Each round doubles the stride.
            reached = above[climbing] = above[above[climbing]]
            climbing = climbing[~kept[reached]]
        parent, after = number[above[nodes]], number[self.after[nodes]]
        return Tree(self.kind[nodes], self.start[nodes], self.stop[nodes], parent, after, self.spelling[nodes])


class Reordering:
    """Exchanges of neighbouring runs of nodes. Nested ones add up, because no run changes its length."""

    def __init__(self, size: int) -> None:
        self._steps = np.zeros(size + 1, np.intp)

    def exchange(self, first: Indices, second: Indices, stop: Indices) -> None:
        np.add.at(self._steps, first, stop - second)
        np.add.at(self._steps, second, first - stop)
        np.add.at(self._steps, stop, second - first)

    def places(self) -> Indices:
        return np.arange(len(self._steps) - 1) + np.cumsum(self._steps[:-1])
