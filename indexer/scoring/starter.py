"""Finds declared starter code in the solutions that were given it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from indexer.analysis.views import Run, Tokens, column
from indexer.arrays import Hashes, Indices, Mask, distinct, inside, is_in, locate, offsets, sums, true_runs
from indexer.scoring.ngrams import Files, Views
from indexer.scoring.policy import Policy


@dataclass(frozen=True)
class Templates:
    """Solutions with the same templates form a group. One assignment's starter code may be another's solution."""

    group_of_solution: Indices
    by_group: Sequence[Sequence[Files]]

    @property
    def all(self) -> list[Files]:
        return [template for group in self.by_group for template in group]


class DeclaredStarter:
    def __init__(self, templates: Templates, views: Views) -> None:
        self._templates, self._policy = templates, views.policy
        self._views = Views.of(templates.all, views.policy, views.library) if templates.all else None

    def known(self, view: Callable[[Views], Hashes], hashes: Hashes, run: Run) -> Mask:
        """Marks the n-grams of the run that its solution's templates have."""
        if not self._views:
            return np.zeros(len(hashes), np.bool_)
        templates, starter = self._templates, self._views.tokens if isinstance(run, Tokens) else self._views.words
        groups = np.repeat(np.arange(len(templates.by_group), dtype=np.uint64), [*map(len, templates.by_group)])
        given = distinct(view(self._views) + np.repeat(groups, starter.unit_size))
        return locate(given, hashes + np.repeat(templates.group_of_solution.astype(np.uint64), run.unit_size))[1]

    def stretches(self, known_logic: Mask, tokens: Tokens, member_names: Indices) -> Mask:
        """The tokens that can be called starter code: a loop of one's own that is like one of the template's is not."""
        if not self._views:
            return known_logic
        marked = long_stretches(known_logic, tokens, self._policy)
        names = column(self._templates.all, "member_name", np.uint32)[0]
        is_given = is_in(member_names, names[names > 0]) | is_most_of_member(marked, tokens, self._policy)
        return marked & np.repeat(is_given, tokens.member_size)


def long_stretches(known: Mask, tokens: Tokens, policy: Policy) -> Mask:
    """The tokens of known logic n-grams, where many follow one another. A bare call between them is passed over."""
    starts, stops = true_runs(known | tokens.is_aside)
    before = offsets(known)
    is_long = before[stops] - before[starts] > policy.shortest_stretch - policy.logic_length
    return patched_stretches(known & inside(len(known), starts[is_long], stops[is_long]), tokens, policy)


def patched_stretches(known: Mask, tokens: Tokens, policy: Policy) -> Mask:
    """The tokens of known logic n-grams, where they overlap or touch. So can the idioms in one's own code."""
    firsts = np.flatnonzero(known)
    ends = firsts + np.minimum(tokens.remaining[firsts], policy.logic_length)
    starts, stops = true_runs(inside(len(known), firsts, ends))
    is_long = stops - starts >= policy.shortest_stretch
    return inside(len(known), starts[is_long], stops[is_long])


def is_most_of_member(marked: Mask, run: Run, policy: Policy) -> Mask:
    return sums(marked, run.member_size) >= policy.nearly_all * run.member_size
