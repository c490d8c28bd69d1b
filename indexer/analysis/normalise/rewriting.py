"""Applies a language's `rewrites`, each to all of its places at once."""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from indexer.analysis.hashing import mixed
from indexer.analysis.normalise.editable_tree import COUNT, FIRST, SPELLING, START, STOP, EditableTree
from indexer.analysis.normalise.pruning import pruned
from indexer.analysis.syntax.annotation import annotate
from indexer.analysis.syntax.parsing import parse
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Indices, offsets
from indexer.frozen import frozen
from indexer.languages.grammar import Grammar
from indexer.languages.kinds import IS_SPELLED, NAMING, NodeKind, any_of

_ROUNDS = 4
"""How often a rewrite is applied to its own result."""
_SMALL = 16
"""In nodes: the most that a rewrite drops or repeats. Otherwise code could hide, or double again and again."""
_NAMES = (NodeKind.VARIABLE, *(kind for kind in NAMING.values() if kind != NodeKind.IGNORED))


@frozen(eq=False)
class _Snippet:
    kind: int
    spelling: int = 0
    children: tuple["_Snippet", ...] = ()
    hole: str = ""

    @cached_property
    def is_rest(self) -> bool:
        return self.hole.endswith("_")

    @cached_property
    def has_rest(self) -> bool:
        return any(child.is_rest for child in self.children)

    def ranked(self) -> Iterator[tuple[int, "_Snippet"]]:
        """Children after the rest are counted from the end."""
        past = 0
        for rank, child in enumerate(self.children):
            yield rank - past, child
            past = past or len(self.children) * child.is_rest

    def nodes(self) -> list["_Snippet"]:
        found = [self]
        for node in found:
            found += node.children
        return found


def rewritten(tree: Tree, grammar: Grammar) -> Tree:
    if not grammar.rewrites:
        return tree
    editable = EditableTree(tree, tree.parent, np.arange(len(tree)))
    calls = set(tree.spelling[tree.mask(NodeKind.CALL)].view(np.int64).tolist())
    for rewrite in _rewrites(grammar):
        if not rewrite.calls_wanted <= calls:  # Most end here.
            continue
        calls |= rewrite.calls_made
        places: Indices = np.flatnonzero(editable.kind[: editable.size] == rewrite.pattern.kind)
        for _ in range(_ROUNDS):
            if not len(places := rewrite.applied(editable, places)):
                break
    tree = _hoisted(editable.flat())
    is_block = tree.mask(NodeKind.BLOCK)
    return tree.without(tree.mask(NodeKind.WRAPPER) | (is_block & is_block[tree.parent]))


class _Rewrite:
    def __init__(self, pattern: _Snippet, replacement: _Snippet) -> None:
        self.pattern, self.replacement = pattern, replacement
        self.steps = [(pattern, 0, 0)]
        """Each node of the pattern with its parent's step and its rank. Holes come last: they seldom rule out much."""
        for step, (node, _, _) in enumerate(self.steps):
            self.steps += [(child, step, rank) for rank, child in node.ranked() if not child.hole]
        for step, (node, _, _) in enumerate(self.steps.copy()):
            self.steps += [(child, step, rank) for rank, child in node.ranked() if child.hole]
        self.step_of = {node.hole: step for step, (node, _, _) in enumerate(self.steps) if node.hole}
        sides = pattern.nodes(), replacement.nodes()
        before, after = ([node.hole for node in nodes if node.hole] for nodes in sides)
        self.calls_wanted, self.calls_made = (
            {node.spelling for node in nodes if node.kind == NodeKind.CALL and not node.hole} for nodes in sides
        )
        self.small = {hole for hole in before if not 0 < after.count(hole) <= before.count(hole)}

        self.checked = self.small | {hole for hole in before if before.count(hole) > 1}

    def applied(self, tree: EditableTree, places: Indices) -> Indices:
        """The rows that were rewritten and may match again."""
        found = self._matches(tree, places)
        if found.size:
            self._replace(tree, found)
        return found[0][tree.kind[found[0]] == self.pattern.kind]

    def _matches(self, tree: EditableTree, places: Indices) -> Indices:
        """For each step and each match, the row."""
        first, count, _, _, spelling = tree.columns
        found = places[None]
        for step, (node, above, rank) in enumerate(self.steps):
            if step:
                holder = found[above : above + 1]
                found = np.concatenate((found, first[holder] + (rank if rank >= 0 else rank + count[holder])))
            rows = found[step]
            if node.is_rest:
                continue
            if node.hole:
                if node.hole not in self.checked and node.kind != NodeKind.METHOD_NAME:
                    continue
                fits = np.ones(len(rows), np.bool_)
                if node.hole in self.small:
                    fits &= tree.are_small(rows, _SMALL)
                if node.kind == NodeKind.METHOD_NAME:
                    fits &= tree.kind[rows] == node.kind
                for (other, _, _), same in zip(self.steps[:step], found, strict=False):
                    if other.hole == node.hole:
                        fits &= spelling[rows] == spelling[same]
            else:
                fits = count[rows] >= len(node.children) - 1 if node.has_rest else count[rows] == len(node.children)
                fits &= tree.kind[rows] == node.kind
                if IS_SPELLED[node.kind]:
                    fits &= spelling[rows] == node.spelling
            if not (found := found.compress(fits, axis=1)).size:
                break
        return found

    def _replace(self, tree: EditableTree, found: Indices) -> None:
        matched = tree.columns[:, found[0]]
        rests = {}
        for step, (node, above, _) in enumerate(self.steps):
            if node.is_rest:
                others = len(self.steps[above][0].children) - 1
                rests[node.hole] = found[step], tree.columns[COUNT, found[above]] - others
        nodes, holes = [(self.replacement, found[0])], []
        for number, (node, rows) in enumerate(nodes):
            if node.hole in self.step_of and not node.is_rest:
                holes.append((node, rows))
                continue
            rest = node.children[0] if len(node.children) == 1 else node
            if rest.is_rest:
                first, count = rests[rest.hole]
            else:
                first, count = tree.added(len(rows), len(node.children)), len(node.children)
                nodes += [(child, first + rank) for rank, child in enumerate(node.children)]
            columns = tree.columns
            tree.kind[rows] = NodeKind.WRAPPER if node.is_rest else node.kind
            columns[FIRST, rows], columns[COUNT, rows] = first, count
            columns[START, rows], columns[STOP, rows] = matched[START], matched[STOP if node.children else START]
            if IS_SPELLED[node.kind] and not node.hole:
                columns[SPELLING, rows] = node.spelling
            elif number:  # By the text, so that the same code gives the same tokens anywhere.
                own = matched[SPELLING] + (node.spelling if node.hole else number)
                columns[SPELLING, rows] = mixed(own.view(np.uint64)).view(np.int64)
        for node, rows in holes:  # Last, because what fills a hole can itself have matched.
            tree.copy(found[self.step_of[node.hole]], rows)
            if node.kind in (NodeKind.VARIABLE, NodeKind.ATTRIBUTE):  # Here it is neither declared nor called.
                tree.kind[rows[any_of(NodeKind.DECLARED, NodeKind.CALL)[tree.kind[rows]]]] = node.kind


def _hoisted(tree: Tree) -> Tree:
    """Statements that were made of an expression move before the statement that holds it."""
    if not len(moved := tree.nodes(NodeKind.HOISTED)):
        return tree
    tree.kind[moved] = NodeKind.BLOCK
    holds_statements = tree.mask(NodeKind.BLOCK, NodeKind.LAMBDA, NodeKind.PARAMETER)
    is_wrapper = tree.mask(NodeKind.WRAPPER)
    for _ in range(_ROUNDS):
        holds_statements |= is_wrapper & holds_statements[tree.parent]
    holds_statements[tree.parent[moved]] = False
    anchor = tree.enclosing(moved, holds_statements[tree.parent])
    moved, anchor = moved[anchor > 0], anchor[anchor > 0]
    parent, rank = tree.parent.copy(), 2 * np.arange(len(tree))
    parent[moved], rank[moved] = parent[anchor], rank[anchor] - 1
    tree.kind[moved] = NodeKind.WRAPPER
    tree.start[moved + 1] = tree.start[anchor]  # A member begins where its first statement does.
    return EditableTree(tree, parent, rank).flat()


@cache
def _rewrites(grammar: Grammar) -> list[_Rewrite]:
    texts = [grammar.rewrite_frame % text for rewrite in grammar.rewrites for text in rewrite]
    parsed = parse(texts, grammar)
    if faulty := [text for text, problem in zip(texts, parsed.problems, strict=True) if problem]:
        raise ValueError(f"these rewrites do not parse: {faulty}")
    annotate(parsed, grammar)
    tree, source = pruned(parsed, grammar), parsed.data.tobytes()
    kinds, spellings = tree.kind.tolist(), tree.spelling.view(np.int64).tolist()
    starts, stops = tree.start.tolist(), tree.stop.tolist()
    below, bounds = (1 + np.argsort(tree.parent[1:], kind="stable")).tolist(), offsets(tree.child_count).tolist()

    def snippet(node: int) -> _Snippet:
        name = source[starts[node] : stops[node]].decode() if kinds[node] in _NAMES else ""
        if name.startswith("_") and not name.startswith("__"):
            return _Snippet(kinds[node], spellings[node], hole=name)
        children = tuple(map(snippet, below[bounds[node] : bounds[node + 1]]))
        is_hole_alone = kinds[node] == NodeKind.STATEMENT and len(children) == 1 and children[0].is_rest
        return children[0] if is_hole_alone else _Snippet(kinds[node], spellings[node], children)

    roots = np.array(below[: bounds[1]])
    if grammar.rewrite_frame != "%s":
        blocks = tree.nodes(NodeKind.BLOCK)
        roots = blocks[np.searchsorted(blocks, roots, "right")]
    files = [snippet(root).children for root in roots.tolist()]
    return [_rewrite(pattern, replacement) for (pattern,), replacement in zip(files[::2], files[1::2], strict=True)]


def _rewrite(pattern: _Snippet, statements: tuple[_Snippet, ...]) -> _Rewrite:
    def is_expression(node: _Snippet) -> bool:
        return node.kind == NodeKind.STATEMENT and len(node.children) == 1

    if is_expression(pattern) and statements and is_expression(statements[-1]):
        *before, last = statements
        if not before:
            return _Rewrite(pattern.children[0], last.children[0])
        if last.children[0].hole:
            parts = _Snippet(NodeKind.HOISTED, children=tuple(before)), last.children[0]
            return _Rewrite(pattern.children[0], _Snippet(NodeKind.WRAPPER, children=parts))
    return _Rewrite(pattern, statements[0] if len(statements) == 1 else _Snippet(NodeKind.WRAPPER, children=statements))
