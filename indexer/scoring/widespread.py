"""Undeclared code that much of a class has: starter code, or one solution that many copied."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from indexer.arrays import Indices, Mask, inside, sums, true_runs, within_runs
from indexer.scoring.cohort import Cohort
from indexer.scoring.population import LARGEST_RING
from indexer.scoring.similarity import Measured

_SHORTEST_SHOWN = 30
_SAME_CROWD = 0.7
_EXAMINED_UNITS = 12
_CONTAINED = 0.7
_NEARLY_ALL = 0.9
_FEW_TOKENS = 15
_SMALLEST_CLASS = 5


def common_stretches(cohort: Cohort, unit: int, shortest: int) -> Mask:
    """The unit's long runs of widespread tokens."""
    part = cohort.logic.of(unit)
    firsts, size = np.flatnonzero(cohort.logic.is_widespread[part]), part.stop - part.start
    lengths = np.minimum(cohort.tokens.remaining[part][firsts], cohort.reading.logic.length)
    starts, stops = true_runs(inside(size, firsts, firsts + lengths))
    is_long = stops - starts >= shortest
    return inside(size, starts[is_long], stops[is_long])


def leaked(cohort: Cohort, measured: Measured, is_alike: Mask) -> Mask:
    """Marks the units whose widespread code is a solution: most who have it add next to nothing.

    To starter code, most add their own work. What nearly all of a large class has is starter code in any case.
    """
    view, census, a, b = cohort.logic, cohort.census, measured.a, measured.b
    slack = 0.15 if census.people < _SMALLEST_CLASS else 0.03  # Three or four may well all be copies.
    own = view.mass - view.doubtful_mass
    is_bare = (own < np.maximum(slack * cohort.amount, _FEW_TOKENS)) & (2 * view.widespread_mass > view.doubtful_mass)
    has_a, has_b = is_alike | (measured.coverage_a >= _CONTAINED), is_alike | (measured.coverage_b >= _CONTAINED)
    unit, holder = np.append(a[has_a], b[has_b]), np.append(b[has_a], a[has_b])
    balance = np.where(is_bare, 1, -1)
    is_given = (view.mean_people >= _NEARLY_ALL * census.people) & (census.class_size >= LARGEST_RING)
    return (balance + np.bincount(unit, balance[holder], len(balance)) > 0) & ~is_given


class Widespread(NamedTuple):
    holders: Indices
    unit: int
    stretch: slice
    """The excerpt, in `unit`."""


def widespread(cohort: Cohort, units: Indices) -> Iterator[Widespread]:
    """One for each crowd that these units belong to: starter code has one, and a leaked solution another."""
    view, census = cohort.logic, cohort.census
    is_explained = cohort.is_routine[cohort.tokens.member] | cohort.is_starter
    amounts = sums(view.is_widespread & ~is_explained, cohort.tokens.unit_size)[units]
    candidates = []
    for unit in units[np.argsort(-amounts, kind="stable")[:_EXAMINED_UNITS]].tolist():
        part = view.of(unit)
        marked = common_stretches(cohort, unit, _SHORTEST_SHOWN) & ~is_explained[part]
        candidates += [(unit, stretch) for stretch in within_runs(marked, cohort.tokens.member[part])]
    grams = cache(view.grams)
    crowds: list[set[int]] = []
    for unit, stretch in sorted(candidates, key=lambda candidate: candidate[1].start - candidate[1].stop):
        if stretch.stop - stretch.start < _SHORTEST_SHOWN:
            break
        holders = view.holders_of_most(grams(unit)[stretch.start : stretch.stop - cohort.reading.logic.length + 1])
        crowd, votes = set(holders.tolist()), census.votes[holders]
        is_known = any(len(crowd & other) >= _SAME_CROWD * max(len(crowd), len(other)) for other in crowds)
        if census.is_widespread(votes.sum().round(), votes[census.in_class[holders]].sum().round()) and not is_known:
            crowds.append(crowd)
            yield Widespread(holders, unit, stretch)
