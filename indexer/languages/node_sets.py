"""How a language says what its tables cannot: it picks nodes by their surroundings, in many files at once."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Hashes, Indices, Mask, distinct, inside, is_in
from indexer.languages.kinds import NodeKind, NodeRole, any_of


@dataclass(frozen=True, kw_only=True)
class TreeDraft:
    """The named nodes in preorder, without comments, as the tables left them. Node 0 holds the files' roots."""

    type: NDArray[np.uint16]
    kind: NDArray[np.uint8]
    role: NDArray[np.uint8]
    start: Indices
    stop: Indices
    parent: Indices
    after: Indices
    spelling: Hashes
    data: NDArray[np.uint8]
    type_table: Callable[[str], Mask]
    hashes: Callable[[str], Hashes]

    dissolved: list[Indices] = field(default_factory=list)
    wrappers: list[tuple[Indices, Indices, NodeKind]] = field(default_factory=list)
    """The first node that each holds, the first past it, and its kind. Of two equal ones, the later is outside."""


class NodeSet:
    """Lists of types and words are separated by spaces. The tree keeps its shape until the language has finished."""

    def __init__(self, tree: TreeDraft, nodes: Indices) -> None:
        self._tree, self._nodes = tree, nodes

    def __bool__(self) -> bool:
        return bool(len(self._nodes))

    def __or__(self, other: "NodeSet") -> "NodeSet":
        return self._at(np.append(self._nodes, other._nodes))

    def __and__(self, other: "NodeSet") -> "NodeSet":
        return self._where(is_in(self._nodes, other._nodes))

    def __sub__(self, other: "NodeSet") -> "NodeSet":
        return self._where(~is_in(self._nodes, other._nodes))

    def _where(self, marked: Mask) -> "NodeSet":
        return NodeSet(self._tree, self._nodes[marked])

    def _at(self, nodes: Indices) -> "NodeSet":
        return NodeSet(self._tree, distinct(nodes))

    # Some of these nodes.

    def of(self, types: str) -> "NodeSet":
        return self._where(self._tree.type_table(types).take(self._tree.type.take(self._nodes)))

    def but(self, types: str) -> "NodeSet":
        return self._where(~self._tree.type_table(types).take(self._tree.type.take(self._nodes)))

    def under(self, types: str) -> "NodeSet":
        """Those whose parent has one of the types."""
        return self._where(self._tree.type_table(types).take(self._tree.type[self._tree.parent[self._nodes]]))

    def being(self, *kinds: NodeKind) -> "NodeSet":
        return self._where(any_of(*kinds).take(self._tree.kind.take(self._nodes)))

    def playing(self, role: NodeRole) -> "NodeSet":
        return self._where(self._tree.role[self._nodes] == role.value)

    def spelled(self, words: str) -> "NodeSet":
        return self._where(is_in(self._tree.spelling[self._nodes], self._tree.hashes(words)))

    def starting(self, text: bytes) -> "NodeSet":
        return self._with_text(text, self._tree.start[self._nodes])

    def ending(self, text: bytes) -> "NodeSet":
        return self._with_text(text, self._tree.stop[self._nodes] - len(text))

    def _with_text(self, text: bytes, places: Indices) -> "NodeSet":
        found = self._tree.data.take(places[:, None] + np.arange(len(text)), mode="clip")
        return self._where((found == np.frombuffer(text, np.uint8)).all(axis=1))

    def leaves(self) -> "NodeSet":
        return self._where(self._tree.after[self._nodes] == self._nodes + 1)

    def first(self) -> "NodeSet":
        """Those that are their parent's first child."""
        return self._where(self._tree.parent[self._nodes] == self._nodes - 1)

    def last(self) -> "NodeSet":
        after = self._tree.after
        return self._where(after[self._tree.parent[self._nodes]] == after[self._nodes])

    def holding(self, others: "NodeSet") -> "NodeSet":
        """Those that have one of the others below them, at any depth."""
        below, after = others._nodes, self._tree.after[self._nodes]
        return self._where(np.searchsorted(below, after) > np.searchsorted(below, self._nodes, "right"))

    def within(self, others: "NodeSet") -> "NodeSet":
        tree = self._tree
        return self._where(inside(len(tree.kind), others._nodes + 1, tree.after[others._nodes])[self._nodes])

    # Their relatives.

    def parents(self) -> "NodeSet":
        return self._at(self._tree.parent[self._nodes])

    def children(self) -> "NodeSet":
        is_parent = np.zeros(len(self._tree.kind), np.bool_)
        is_parent[self._nodes] = True
        return NodeSet(self._tree, np.flatnonzero(is_parent.take(self._tree.parent)))

    def first_children(self) -> "NodeSet":
        return NodeSet(self._tree, self._nodes[self._tree.after[self._nodes] > self._nodes + 1] + 1)

    def last_children(self) -> "NodeSet":
        return self.children().last()

    def next(self) -> "NodeSet":
        """The sibling after each."""
        return self._at(self._tree.after[(self - self.last())._nodes])

    def previous(self) -> "NodeSet":
        siblings = self.parents().children()
        siblings -= siblings.last()
        return siblings._where(is_in(self._tree.after[siblings._nodes], self._nodes))

    # Changes.

    def become(self, kind: NodeKind) -> None:
        self._tree.kind[self._nodes] = kind

    def play(self, role: NodeRole) -> None:
        self._tree.role[self._nodes] = role

    def spell(self, word: str) -> None:
        self._tree.spelling[self._nodes] = self._tree.hashes(word)[0]

    def dissolve(self) -> None:
        """The children take each node's place."""
        self._tree.dissolved.append(self._nodes)

    def wrap(self, kind: NodeKind, with_later_siblings: bool = False) -> None:
        """Puts a new node around each, which has its role too."""
        ends = self._tree.after[self._tree.parent[self._nodes] if with_later_siblings else self._nodes]
        self._tree.wrappers.append((self._nodes, ends, kind))
