"""One form for each family of equivalent loops, branches, comparisons and updates."""

import numpy as np

from indexer.analysis.annotation import among
from indexer.analysis.hashing import mixed
from indexer.analysis.kinds import IS_LITERAL, Kind
from indexer.analysis.parsing import Parsed
from indexer.analysis.tree import Tree
from indexer.analysis.variables import Simplified
from indexer.arrays import Indices

_ARITHMETIC = (
    *(Kind.ADD, Kind.SUBTRACT, Kind.MULTIPLY, Kind.DIVIDE, Kind.REMAINDER),
    *(Kind.BIT_AND, Kind.BIT_OR, Kind.BIT_XOR, Kind.SHIFT_LEFT, Kind.SHIFT_RIGHT),
)


def shortened(tree: Tree) -> Tree:
    """`x = x + 1` becomes `x++`, `x == false` becomes `!x`, and `-1` one literal."""
    dropped = np.zeros(len(tree), np.bool_)
    assignments = tree.having(2, Kind.ASSIGN)
    value = tree.after[assignments + 1]
    assignments = assignments[tree.are(value, *_ARITHMETIC) & (tree.child_count[value] == 2)]
    value = tree.after[assignments + 1]
    same = tree.spelling[assignments + 1] == tree.spelling[value + 1]
    updates, value = assignments[same], value[same]
    tree.kind[updates], tree.spelling[updates] = Kind.UPDATE, tree.kind[value]
    dropped |= tree.subtrees(value + 1)
    dropped[value] = True

    updates = tree.having(2, Kind.UPDATE)
    last = tree.after[updates] - 1
    direct = (tree.parent[last] == updates) | dropped[tree.parent[last]]
    by_one = direct & among(tree.spelling[last], "1")
    for operator, step in (Kind.ADD, Kind.INCREMENT), (Kind.SUBTRACT, Kind.DECREMENT):
        stepping = by_one & (tree.spelling[updates] == operator.value)
        tree.kind[updates[stepping]] = step
        dropped[last[stepping]] = True

    signs = tree.having(1, Kind.SUBTRACT)
    signs = signs[tree.are(signs + 1, Kind.NUMBER)]
    tree.spelling[signs + 1] = mixed(tree.spelling[signs + 1])
    dropped[signs] = True

    tests = tree.having(2, Kind.EQUAL, Kind.UNEQUAL)
    tests = tests[tree.are(tree.after[tests + 1], Kind.TRUE, Kind.FALSE)]
    truth = tree.after[tests + 1]
    affirms = tree.are(tests, Kind.EQUAL) == tree.are(truth, Kind.TRUE)
    tree.kind[tests] = Kind.NOT
    dropped[truth] = dropped[tests[affirms]] = True
    return tree.without(dropped)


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


def canonical_places(tree: Tree, parsed: Parsed, simplified: Simplified) -> Indices:
    """Rewrites kinds, and returns each node's place in the canonical order."""
    reordering = Reordering(len(tree))
    _affirm_branches(tree, simplified, reordering)
    _orient_comparisons(tree, reordering)
    _unfold_loops(tree, parsed, reordering)
    return reordering.places()


def _affirm_branches(tree: Tree, simplified: Simplified, reordering: Reordering) -> None:
    """`if (!c) A else B` becomes `if (c) B else A`; likewise for `!=`, `<=` and `>=`."""
    meaning = np.arange(len(tree))
    meaning[simplified.uses] = simplified.values
    branches = tree.having(3, Kind.IF)
    condition = meaning[branches + 1]
    negated = tree.are(condition, Kind.NOT) & (tree.child_count[condition] == 1)
    tree.kind[condition[negated]] = Kind.OTHER
    condition[negated] = meaning[condition[negated] + 1]
    kind = tree.kind[condition]
    for negative, positive in (
        (Kind.NOT, Kind.OTHER),
        (Kind.UNEQUAL, Kind.EQUAL),
        (Kind.AT_MOST, Kind.GREATER),
        (Kind.AT_LEAST, Kind.LESS),
    ):
        flipped = kind == negative.value
        tree.kind[condition[flipped]] = positive
        negated ^= flipped
    consequence = tree.after[branches[negated] + 1]
    reordering.exchange(consequence, tree.after[consequence], tree.after[branches[negated]])


def _orient_comparisons(tree: Tree, reordering: Reordering) -> None:
    """`a > b` becomes `b < a`, and `0 == a` becomes `a == 0`."""
    falling = tree.having(2, Kind.GREATER, Kind.AT_LEAST)
    tree.kind[falling] = np.where(tree.are(falling, Kind.GREATER), Kind.LESS, Kind.AT_MOST)
    symmetric = tree.having(2, Kind.EQUAL, Kind.UNEQUAL, Kind.MULTIPLY)
    turned = np.append(falling, symmetric[IS_LITERAL[tree.kind[symmetric + 1]]])
    reordering.exchange(turned + 1, tree.after[turned + 1], tree.after[turned])


def _unfold_loops(tree: Tree, parsed: Parsed, reordering: Reordering) -> None:
    """`for (A; c; U) B` becomes `A; while (c) { B; U }`, and `do B while (c)` becomes `while (c) B`."""
    loops = tree.having(2, Kind.DO)
    reordering.exchange(loops + 1, tree.after[loops + 1], tree.after[loops])

    loops = tree.nodes(Kind.FOR)
    parts = np.flatnonzero(tree.mask(Kind.FOR)[tree.parent])
    loop = np.searchsorted(loops, tree.parent[parts])
    semicolons = np.flatnonzero((parsed.data == ord(";")) & parsed.code)
    section = np.searchsorted(semicolons, tree.start[parts]) - np.searchsorted(semicolons, tree.start[loops[loop]])
    section = np.where(tree.is_last(parts) & tree.are(parts, *_STATEMENTS), 3, np.minimum(section, 2))
    # Where the condition, the update and the body begin; a missing one begins where the next does.
    begins = np.repeat(tree.after[loops], 4).reshape(-1, 4)
    np.minimum.at(begins, (loop, section), parts)
    _, condition, update, body = np.minimum.accumulate(begins[:, ::-1], axis=1)[:, ::-1].T
    reordering.exchange(loops, loops + 1, condition)
    reordering.exchange(update, body, tree.after[loops])
    tree.kind[tree.mask(Kind.FOR, Kind.DO)] = Kind.LOOP


_STATEMENTS = (
    *(Kind.BLOCK, Kind.STATEMENT, Kind.IF, Kind.FOR, Kind.EACH),
    *(Kind.LOOP, Kind.DO, Kind.TRY, Kind.SWITCH, Kind.RETURN),
)
