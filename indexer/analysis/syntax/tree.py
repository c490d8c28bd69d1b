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
        return np.flatnonzero(self.mask(*kinds))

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

    def is_last(self, nodes: Indices) -> Mask:
        result: Mask = self.after[self.parent[nodes]] == self.after[nodes]
        return result

    def subtrees(self, nodes: Indices) -> Mask:
        return inside(len(self), nodes, self.after[nodes])

    def count_within(self, nodes: Indices, marked: Mask) -> Indices:
        before = offsets(marked)
        return before[self.after[nodes]] - before[nodes]

    def enclosing(self, nodes: Indices, marked: Mask) -> Indices:
        """Each node's nearest marked ancestor, or the root."""
        found = self.parent[nodes]
        climbing = np.flatnonzero(~marked[found] & (found > 0))
        while len(climbing):
            above = found[climbing] = self.parent[found[climbing]]
            climbing = climbing[~marked[above] & (above > 0)]
        return found

    def outermost(self, nodes: Indices) -> Indices:
        """Those of the sorted nodes that lie inside no other of them."""
        reach = np.maximum.accumulate(self.after[nodes])
        return nodes[nodes >= np.concatenate(([0], reach[:-1]))] if len(nodes) else nodes

    def without(self, dropped: Mask) -> "Tree":
        """The children of a dropped node take its place."""
        kept = ~dropped
        kept[0] = True
        nodes, number = np.flatnonzero(kept), offsets(kept)
        parent, after = number[self.enclosing(nodes, kept)], number[self.after[nodes]]
        return Tree(self.kind[nodes], self.start[nodes], self.stop[nodes], parent, after, self.spelling[nodes])
