"""Finds declared starter code in the units that were given it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from indexer.analysis.record import Analysis
from indexer.analysis.views import Run, Tokens, View
from indexer.arrays import Indices, Mask, distinct, inside, locate, true_runs

Unit = Sequence[Analysis]
"""The files of one piece of work."""

_SHORTEST_RUN = 12
_LONGEST_EDIT = 3


@dataclass(frozen=True)
class Starters:
    """Units with the same templates form a group. One assignment's starter code may be another's solution."""

    group_of_unit: Indices
    templates: Sequence[Sequence[Unit]]
    """By group."""

    def known(self, view: View, run: Run, read: Callable[[Sequence[Unit]], Run]) -> Mask:
        """Marks the n-grams of the run that its unit's templates have."""
        templates = [template for group in self.templates for template in group]
        if not templates:
            return np.zeros(len(run.spelling), np.bool_)
        groups = np.repeat(np.arange(len(self.templates), dtype=np.uint64), [len(group) for group in self.templates])
        starter = read(templates)
        given = distinct(view.grams(starter) + np.repeat(groups, starter.unit_size))
        return locate(given, view.grams(run) + np.repeat(self.group_of_unit.astype(np.uint64), run.unit_size))[1]


def stretches(known: Mask, tokens: Tokens, length: int) -> Mask:
    """The tokens of known n-grams that form long stretches, with small edits inside them."""
    firsts = np.flatnonzero(known)
    starts, stops = true_runs(inside(len(known), firsts, firsts + np.minimum(tokens.remaining[firsts], length)))
    is_long = stops - starts >= _SHORTEST_RUN
    starts, stops = starts[is_long], stops[is_long]
    is_edit = (starts[1:] - stops[:-1] <= _LONGEST_EDIT) & (tokens.unit[starts[1:]] == tokens.unit[starts[:-1]])
    stops[:-1][is_edit] = starts[1:][is_edit]
    return inside(len(known), starts, stops)
