"""Finds known starter code in the solutions that were given it."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from indexer.analysis.record import joined_column
from indexer.analysis.views import Run, Tokens
from indexer.arrays import Hashes, Indices, Mask, counts, inside_apart, is_in, offsets, runs_at, sums, true_runs
from indexer.frozen import frozen
from indexer.scoring.counting import CountedGrams
from indexer.scoring.ngrams import Files, Views
from indexer.scoring.policy import Policy


@frozen
class Templates:
    """Solutions with the same templates form a group. One assignment's starter code may be another's solution."""

    group_of_solution: Indices
    by_group: Sequence[Sequence[Files]]

    @classmethod
    def for_all(cls, solutions: int, templates: Sequence[Files]) -> "Templates":
        return cls(np.zeros(solutions, np.intp), [templates])

    @property
    def all(self) -> list[Files]:
        return [template for group in self.by_group for template in group]


class HandedOutFiles(NamedTuple):
    """Those that nearly everyone has. They were left out of the solutions."""

    templates: Sequence[Files]
    amounts: Indices
    """By solution, in tokens."""


class KnownStarter:
    def __init__(self, templates: Templates, views: Views) -> None:
        self._templates, self._policy = templates, views.policy
        self._views = Views.of(templates.all, views.policy, views.library) if templates.all else None

    def hashes(self, view: Callable[[Views], Hashes], run: Run) -> dict[Hashable, Hashes]:
        """Of each group's templates."""
        if not self._views:
            return {}
        starter = self._views.tokens if isinstance(run, Tokens) else self._views.words
        firsts = offsets(np.array([*map(len, self._templates.by_group)]))
        by_group = np.split(view(self._views), offsets(starter.unit_size)[firsts[1:-1]])
        return {(self, group): hashes for group, hashes in enumerate(by_group)}

    def known(self, grams: CountedGrams) -> Mask:
        """Marks the n-grams that their solution's templates have. `grams` must have sought the `hashes`."""
        known = np.zeros(len(grams.occurrence), np.bool_)
        for group in range(len(self._templates.by_group)) if self._views else ():
            if len(found := grams.found[self, group]):
                is_in_group = np.repeat(self._templates.group_of_solution == group, grams.run.unit_size)
                known |= grams.standing_for(found) & is_in_group
        return known

    def stretches(self, known_logic: Mask, tokens: Tokens, member_names: Indices) -> Mask:
        """The tokens that can be called starter code: a loop of one's own that is like one of the template's is not."""
        if not self._views:
            return known_logic
        marked = long_stretches(known_logic, tokens, self._policy)
        names = joined_column(self._templates.all, "member_name")[0]
        is_given = is_in(member_names, names[names > 0]) | is_most_of_member(marked, tokens, self._policy)
        return marked & np.repeat(is_given, tokens.member_size)


def long_stretches(known: Mask, tokens: Tokens, policy: Policy) -> Mask:
    """The tokens of known logic n-grams, where many follow one another. A bare call between them is passed over."""
    is_passed = known | tokens.is_aside
    starts, stops = true_runs(is_passed)
    is_long = counts(known[is_passed], stops - starts) > policy.shortest_stretch - policy.logic_length
    return patched_stretches(known & inside_apart(len(known), starts[is_long], stops[is_long]), tokens, policy)


def patched_stretches(known: Mask, tokens: Tokens, policy: Policy) -> Mask:
    """The tokens of known logic n-grams, where they overlap or touch. So can the idioms in one's own code."""
    starts, stops = true_runs(known)
    member_stops = offsets(tokens.member_size)[runs_at(stops - 1, tokens.member_size) + 1]
    stops = np.minimum(stops - 1 + policy.logic_length, member_stops)
    touching = np.flatnonzero(starts[1:] <= stops[:-1])
    starts, stops = np.delete(starts, touching + 1), np.delete(stops, touching)
    is_long = stops - starts >= policy.shortest_stretch
    return inside_apart(len(known), starts[is_long], stops[is_long])


def without_loose_ends(marked: Mask, tokens: Tokens, policy: Policy) -> Mask:
    """A member's last n-grams are cut short, so they agree with much. Only the next member made a stretch of them."""
    stops = offsets(tokens.member_size)[1:][tokens.member_size >= policy.logic_length]
    ends = stops[:, None] - np.arange(1, policy.logic_length + 1)
    is_marked_to_end = np.logical_and.accumulate(marked[ends], axis=1)
    firm = marked.copy()
    firm[ends[is_marked_to_end & ~is_marked_to_end[:, -1:]]] = False
    return firm


def is_most_of_member(marked: Mask, run: Run, policy: Policy) -> Mask:
    return sums(marked, run.member_size) >= policy.nearly_all * run.member_size
