"""One form for each family of equivalent loops, branches, comparisons and updates."""

import numpy as np

from indexer.analysis.hashing import mixed
from indexer.analysis.normalise.variables import Simplified
from indexer.analysis.syntax.annotation import among
from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Reordering, Tree
from indexer.arrays import Indices
from indexer.languages.grammar import Pass
from indexer.languages.kinds import IS_LITERAL, NodeKind, NodeRole

_ARITHMETIC = (
    *(NodeKind.ADD, NodeKind.SUBTRACT, NodeKind.MULTIPLY, NodeKind.DIVIDE, NodeKind.REMAINDER),
    *(NodeKind.BIT_AND, NodeKind.BIT_OR, NodeKind.BIT_XOR, NodeKind.SHIFT_LEFT, NodeKind.SHIFT_RIGHT),
)


def shortened(tree: Tree) -> Tree:
    """`x = x + 1` becomes `x++`, `x == false` becomes `!x`, and `-1` one literal."""
    dropped = np.zeros(len(tree), np.bool_)
    assignments = tree.having(2, NodeKind.ASSIGN)
    value = tree.after[assignments + 1]
    assignments = assignments[tree.are(value, *_ARITHMETIC) & (tree.child_count[value] == 2)]
    value = tree.after[assignments + 1]
    same = tree.spelling[assignments + 1] == tree.spelling[value + 1]
    same &= ~tree.are(assignments + 1, NodeKind.DECLARED)  # `let x = x + 1` reads another x.
    updates, value = assignments[same], value[same]
    tree.kind[updates], tree.spelling[updates] = NodeKind.UPDATE, tree.kind[value]
    dropped |= tree.subtrees(value + 1)
    dropped[value] = True

    updates = tree.having(2, NodeKind.UPDATE)
    last = tree.after[updates] - 1
    direct = (tree.parent[last] == updates) | dropped[tree.parent[last]]
    by_one = direct & among(tree.spelling[last], "1")
    for operator, step in (NodeKind.ADD, NodeKind.INCREMENT), (NodeKind.SUBTRACT, NodeKind.DECREMENT):
        stepping = by_one & (tree.spelling[updates] == operator.value)
        tree.kind[updates[stepping]] = step
        dropped[last[stepping]] = True

    signs = tree.having(1, NodeKind.SUBTRACT)
    signs = signs[tree.are(signs + 1, NodeKind.NUMBER)]
    tree.spelling[signs + 1] = mixed(tree.spelling[signs + 1])
    dropped[signs] = True

    tests = tree.having(2, NodeKind.EQUAL, NodeKind.UNEQUAL)
    tests = tests[tree.are(tree.after[tests + 1], NodeKind.TRUE, NodeKind.FALSE)]
    truth = tree.after[tests + 1]
    affirms = tree.are(tests, NodeKind.EQUAL) == tree.are(truth, NodeKind.TRUE)
    tree.kind[tests] = NodeKind.NOT
    dropped[truth] = dropped[tests[affirms]] = True
    return tree.without(dropped)


def canonical_places(tree: Tree, parsed: Parsed, simplified: Simplified, passes: Pass) -> Indices:
    """Rewrites kinds, and returns each node's place in the canonical order."""
    reordering = Reordering(len(tree))
    tree.kind[tree.mask(NodeKind.CHOICE)] = NodeKind.IF
    if Pass.BRANCHES in passes:
        _affirm_branches(tree, simplified, reordering)
    if Pass.COMPARISONS in passes:
        _orient_comparisons(tree, reordering)
    else:
        tree.kind[tree.mask(NodeKind.GREATER)] = NodeKind.LESS
        tree.kind[tree.mask(NodeKind.AT_LEAST)] = NodeKind.AT_MOST
    _unfold_loops(tree, parsed, reordering)
    return reordering.places()


def _affirm_branches(tree: Tree, simplified: Simplified, reordering: Reordering) -> None:
    """`if (!c) A else B` becomes `if (c) B else A`; likewise for `!=`, `<=` and `>=`."""
    meaning = np.arange(len(tree))
    meaning[simplified.uses] = simplified.values
    branches = tree.having(3, NodeKind.IF)
    condition = meaning[branches + 1]
    negated = tree.are(condition, NodeKind.NOT) & (tree.child_count[condition] == 1)
    tree.kind[condition[negated]] = NodeKind.OTHER
    condition[negated] = meaning[condition[negated] + 1]
    kind = tree.kind[condition]
    for negative, positive in (
        (NodeKind.NOT, NodeKind.OTHER),
        (NodeKind.UNEQUAL, NodeKind.EQUAL),
        (NodeKind.AT_MOST, NodeKind.GREATER),
        (NodeKind.AT_LEAST, NodeKind.LESS),
    ):
        flipped = kind == negative.value
        tree.kind[condition[flipped]] = positive
        negated ^= flipped
    consequence = tree.after[branches[negated] + 1]
    reordering.exchange(consequence, tree.after[consequence], tree.after[branches[negated]])


def _orient_comparisons(tree: Tree, reordering: Reordering) -> None:
    """`a > b` becomes `b < a`, and `0 == a` becomes `a == 0`."""
    falling = tree.having(2, NodeKind.GREATER, NodeKind.AT_LEAST)
    tree.kind[falling] = np.where(tree.are(falling, NodeKind.GREATER), NodeKind.LESS, NodeKind.AT_MOST)
    symmetric = tree.having(2, NodeKind.EQUAL, NodeKind.UNEQUAL, NodeKind.MULTIPLY)
    turned = np.append(falling, symmetric[IS_LITERAL[tree.kind[symmetric + 1]]])
    reordering.exchange(turned + 1, tree.after[turned + 1], tree.after[turned])


def _unfold_loops(tree: Tree, parsed: Parsed, reordering: Reordering) -> None:
    """`for (A; c; U) B` becomes `A; while (c) { B; U }`, and `do B while (c)` becomes `while (c) B`."""
    loops = tree.having(2, NodeKind.DO)
    reordering.exchange(loops + 1, tree.after[loops + 1], tree.after[loops])

    loops = tree.nodes(NodeKind.FOR)
    parts, role = parsed.parts(tree, NodeKind.FOR)
    parts, section = parts[role > 0], role[role > 0] - NodeRole.START.value
    loop = np.searchsorted(loops, tree.parent[parts])
    # Where the condition, the update and the body begin; a missing one begins where the next does.
    begins = np.repeat(tree.after[loops], 4).reshape(-1, 4)
    np.minimum.at(begins, (loop, section), parts)
    _, condition, update, body = np.minimum.accumulate(begins[:, ::-1], axis=1)[:, ::-1].T
    reordering.exchange(loops, loops + 1, condition)
    reordering.exchange(update, body, tree.after[loops])
    tree.kind[tree.mask(NodeKind.FOR, NodeKind.DO)] = NodeKind.LOOP
