"""The parser's nodes become arrays."""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tree_sitter import Node

from indexer.analysis.syntax.roles import roles_of
from indexer.analysis.syntax.tables import NodeTables
from indexer.arrays import Indices, offsets

_NODES_AT_ONCE = 4000
"""Their objects must live until their roles are known. This many stay in the processor's cache."""


class Nodes(NamedTuple):
    """The named nodes of many files, each file breadth first, after a node 0 that is the root of all files."""

    type: NDArray[np.uint16]
    kind: NDArray[np.uint8]
    role: NDArray[np.uint8]
    start: Indices
    stop: Indices
    """In bytes of the node's own file."""
    parent: Indices
    file: Indices


def flattened(roots: Iterable[Node], tables: NodeTables) -> Nodes:
    nothing = np.zeros(1, np.uint8)
    parts, size = [Nodes(nothing.astype(np.uint16), nothing, nothing, nothing, nothing, nothing, nothing)], 1
    for part in _parts(roots, tables):
        parts.append(part._replace(parent=np.where(part.parent < 0, 0, part.parent + size)))
        size += len(part.kind)
    return Nodes(*map(np.concatenate, zip(*parts, strict=True)))


def _parts(roots: Iterable[Node], tables: NodeTables) -> Iterator[Nodes]:
    walk = _Walk(0)
    for file, root in enumerate(roots):
        if len(walk.nodes) >= _NODES_AT_ONCE:
            yield walk.arrays(tables)
            walk = _Walk(file)
        walk.add(root)
    yield walk.arrays(tables)


class _Walk:
    def __init__(self, first_file: int) -> None:
        self.first_file = first_file
        self.nodes: list[Node] = []
        self.columns: tuple[list[int], ...] = ([], [], [], [])
        self.file_sizes: list[int] = []

    def add(self, root: Node) -> None:
        types, starts, stops, child_counts = self.columns
        nodes = [root]
        for node in nodes:  # The list grows as it is read. This loop is the analysis's hot spot.
            types.append(node.kind_id)
            starts.append(node.start_byte)
            stops.append(node.end_byte)
            child_counts.append(count := node.named_child_count)
            if not count:
                continue
            if count == 1:  # Asking for a list of children also makes an object of each bracket and keyword.
                nodes.append(node.named_child(0))
            elif count == 2:
                nodes += node.named_child(0), node.named_child(1)
            else:
                nodes += node.named_children
        self.nodes += nodes
        self.file_sizes.append(len(nodes))

    def arrays(self, tables: NodeTables) -> Nodes:
        """A file's root has the parent -1."""
        size, sizes = len(self.nodes), np.array(self.file_sizes)
        types, start, stop, child_counts = (
            np.frombuffer(struct.pack(f"{size}q", *column), np.int64)  # Much quicker than NumPy reads a list.
            for column in self.columns
        )
        is_child = np.ones(size, np.bool_)
        is_child[offsets(sizes)[:-1]] = False
        parent = np.full(size, -1)
        parent[is_child] = np.repeat(np.arange(size), child_counts)
        file = np.repeat(np.arange(len(sizes)) + self.first_file, sizes)
        role = roles_of(self.nodes, types, parent, tables)
        return Nodes(types.astype(np.uint16), tables.kind[types], role, start, stop, parent, file)
