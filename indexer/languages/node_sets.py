"""How a language says what its tables cannot: it picks nodes by their surroundings, in many files at once."""

from collections.abc import Callable
from dataclasses import field

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Hashes, Indices, Mask, distinct, inside, is_in
from indexer.frozen import frozen
from indexer.languages.kinds import NodeKind, NodeRole, any_of


@frozen(kw_only=True)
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
    hashes_of: Callable[[list[str]], Hashes]
    hasher: Callable[[Indices, Indices], Hashes]

    dissolved: list[Indices] = field(default_factory=list)
    wrappers: list[tuple[Indices, Indices, NodeKind]] = field(default_factory=list)
    """The first node that each holds, the first past it, and its kind. Of two equal ones, the later is outside.

    One that holds nothing stands before that node.
    """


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

    def with_operator(self, operators: str) -> "NodeSet":
        """Those that have one of them after their first child and before their second."""
        tree = self._tree
        nodes = self.first_children()._nodes
        nodes = nodes[tree.after[nodes] < tree.after[nodes - 1]]
        between = tree.hasher(tree.stop[nodes], tree.start[tree.after[nodes]])
        return NodeSet(tree, nodes[is_in(between, tree.hashes(operators))] - 1)

    def at_start_of(self, others: "NodeSet") -> "NodeSet":
        """Those whose text begins where that of one of the others does."""
        return self._where(is_in(self._tree.start[self._nodes], self._tree.start[others._nodes]))

    def named_like(self, others: "NodeSet", within: "NodeSet | None" = None) -> "NodeSet":
        """Those that are spelled like one of the others in their file, or in the same outermost node of `within`."""
        tree = self._tree
        if not (self and others):
            return self._at(self._nodes[:0])
        scopes = np.flatnonzero(tree.parent == 0)[1:] if within is None else within._nodes
        reach = np.maximum.accumulate(np.append(0, tree.after[scopes]))
        scopes = np.append(0, scopes[scopes >= reach[:-1]])
        ends = np.append(0, tree.after[scopes[1:]])

        def keyed(nodes: Indices) -> tuple[Hashes, Mask]:
            scope = np.searchsorted(scopes, nodes, "right") - 1
            return tree.spelling[nodes] + scope.astype(np.uint64), nodes < ends[scope]

        (own, is_inside), (known, counts) = keyed(self._nodes), keyed(others._nodes)
        return self._where(is_inside & is_in(own, known[counts]))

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

    def respell(self, spelling_of: Callable[[str], str]) -> None:
        """It is given one text of each spelling and length, so it should ignore what spellings do, such as spaces."""
        tree, nodes = self._tree, self._nodes
        if len(nodes):
            start, stop = tree.start[nodes], tree.stop[nodes]
            keys = tree.hasher(start, stop) + (stop - start).astype(np.uint64)
            _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
            data = tree.data.data
            spans = zip(start[firsts].tolist(), stop[firsts].tolist(), strict=True)
            words = [spelling_of(str(data[begin:end], "utf-8", "replace")) for begin, end in spans]
            tree.spelling[nodes] = tree.hashes_of(words)[which]

    def spell_parents(self) -> None:
        self._tree.spelling[self._tree.parent[self._nodes]] = self._tree.spelling[self._nodes]

    def dissolve(self) -> None:
        """The children take each node's place."""
        self._tree.dissolved.append(self._nodes)

    def precede(self, kind: NodeKind) -> None:
        """Puts a new leaf before each, with the same text."""
        self._tree.wrappers.append((self._nodes, self._nodes, kind))

    def wrap(self, kind: NodeKind, with_later_siblings: bool = False) -> None:
        """Puts a new node around each, which has its role too."""
        ends = self._tree.after[self._tree.parent[self._nodes] if with_later_siblings else self._nodes]
        self._tree.wrappers.append((self._nodes, ends, kind))
