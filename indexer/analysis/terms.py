"""The fields' terms, each with the stretch of source that it stands for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from indexer.analysis.syntax.parsing import Parsed
from indexer.arrays import Hashes, Indices, inside, true_runs
from indexer.fields import Terms, terms_of
from indexer.languages.kinds import NodeKind

_SHORTEST_WORD = 3
_LONGEST_EXPRESSION = 12
"""In nodes. A longer one is found through its parts."""
_OPERATORS = (
    *(kind for kind in NodeKind if NodeKind.AND <= kind <= NodeKind.CONTAINS),
    NodeKind.GREATER,
    NodeKind.AT_LEAST,
)


class Occurrences(NamedTuple):
    field: str
    start: Indices
    stop: Indices
    spelling: Hashes | None = None
    """Where it is not simply that of the stretch."""

    def terms(self, parsed: Parsed) -> Terms:
        return terms_of(self.field, parsed.hasher(self.start, self.stop) if self.spelling is None else self.spelling)


def occurrences(parsed: Parsed) -> Iterator[Occurrences]:
    """Reads the annotated tree, so it must run before the tree is normalised."""
    tree = parsed.tree
    expressions = tree.having(2, *_OPERATORS)
    imported = np.flatnonzero(tree.mask(NodeKind.IMPORT)[tree.parent])
    for field, nodes in (
        ("classes", tree.nodes(NodeKind.CLASS_NAME)),
        ("methods", tree.nodes(NodeKind.METHOD_NAME)),
        ("calls", tree.nodes(NodeKind.CALL)),
        ("expressions", expressions[tree.after[expressions] - expressions <= _LONGEST_EXPRESSION]),
        ("strings", tree.outermost(tree.nodes(NodeKind.STRING))),
        ("arrays", tree.nodes(NodeKind.INDEX, NodeKind.NEW_ARRAY, NodeKind.TABLE)),
        ("imports", imported[tree.is_first(imported)]),
    ):
        yield Occurrences(field, tree.start[nodes], tree.stop[nodes], tree.spelling[nodes])

    # Only ASCII letters: a wrongly guessed encoding garbles the others.
    is_letter = (parsed.data | 0x20) - np.uint8(ord("a")) < 26
    start, stop = true_runs(is_letter & inside(len(parsed.data), *parsed.comments))
    is_word = stop - start >= _SHORTEST_WORD
    yield Occurrences("comments", start[is_word], stop[is_word])
