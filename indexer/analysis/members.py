"""Cuts files into members, and members into statements."""

import numpy as np

from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Indices, Mask, is_in
from indexer.languages.grammar import Grammar, TopLevel
from indexer.languages.kinds import FIELDS, METHODS, NodeKind, NodeRole

_MEMBERS = (*METHODS, *FIELDS, NodeKind.INITIALISER)
_HOLD_STATEMENTS = (NodeKind.BLOCK, NodeKind.STATEMENT, *FIELDS)
_OPEN_STATEMENTS = (
    *(NodeKind.IF, NodeKind.LOOP, NodeKind.FOR, NodeKind.DO, NodeKind.EACH, NodeKind.SWITCH, NodeKind.CASE),
    *(NodeKind.RETURN, NodeKind.BREAK, NodeKind.CONTINUE, NodeKind.THROW, NodeKind.TRY, NodeKind.CATCH),
    *(NodeKind.ASSERT, *_MEMBERS),
)


def members(tree: Tree, parsed: Parsed, grammar: Grammar) -> tuple[Indices, Indices]:
    """Each member's first node and first byte. A member owns the comments before it; a file's head has node 0."""
    is_head = tree.mask(*_MEMBERS)
    if grammar.top_level is TopLevel.SCRIPT:
        is_head[_scripts(tree, is_head)] = True
    nodes = tree.outermost(np.flatnonzero(is_head))
    code = np.append(-1, np.flatnonzero(parsed.code))
    begins = code[np.searchsorted(code, tree.start[nodes]) - 1] + 1
    begins = np.append(parsed.bounds[:-1], np.maximum(begins, parsed.bounds[parsed.file_of(tree.start[nodes])]))
    order = np.argsort(begins, kind="stable")
    return np.append(np.zeros(len(parsed.bounds) - 1, np.intp), nodes)[order], begins[order]


def _scripts(tree: Tree, is_member: Mask) -> Indices:
    """The first of each run of statements that stand directly in a file or a class."""
    above = tree.parent[tree.parent]
    loose = np.flatnonzero(tree.are(tree.parent, NodeKind.BLOCK) & ((above == 0) | tree.are(above, NodeKind.CLASS)))
    loose = loose[tree.count_within(loose, is_member | tree.mask(NodeKind.CLASS)) == 0]
    size = len(tree) + 1
    return loose[~is_in(tree.parent[loose] * size + loose, tree.parent[loose] * size + tree.after[loose])]


def statements(tree: Tree, parsed: Parsed) -> Indices:
    """The nodes whose first token opens a statement. Each variable of a declaration has its own."""
    opens = tree.mask(*_OPEN_STATEMENTS) | tree.mask(*_HOLD_STATEMENTS)[tree.parent]
    parts, role = parsed.parts(tree, NodeKind.FOR)
    opens[parts[role != NodeRole.CONDITION.value]] = True
    return np.flatnonzero(opens)
