"""Code that many have: what is widespread in a class, and what joins a ring."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from indexer.arrays import Indices, Mask, is_in, ranges, within_runs
from indexer.evidence.statistics import COMMON, INFERRED, ClassStatistics

_SHORTEST_SHOWN = 30
_SAME_CROWD = 0.7
_STRETCHES_TRIED = 40


class SharedCode(NamedTuple):
    holders: Indices
    solution: int
    stretch: slice
    """The excerpt, in `solution`."""


def _held(statistics: ClassStatistics, stretches: Iterable[tuple[int, slice]]) -> Iterator[SharedCode]:
    """Longest first."""
    tried = sorted(stretches, key=lambda each: each[1].start - each[1].stop)[:_STRETCHES_TRIED]
    if tried:
        starts = np.array([statistics.token_bounds[solution] + stretch.start for solution, stretch in tried])
        lengths = np.array([stretch.stop - stretch.start for _, stretch in tried])
        for has_it, each in zip(statistics.have_most(ranges(starts, lengths), lengths), tried, strict=True):
            yield SharedCode(np.flatnonzero(has_it), *each)


def widespread_code(statistics: ClassStatistics, solutions: Iterable[int], shown: set[int]) -> Iterator[SharedCode]:
    """One for each crowd that these solutions belong to: two versions of starter code make two.

    `shown` is a crowd that is shown already.
    """
    population, stretches = statistics.population, []
    for solution in solutions:
        tokens = statistics.tokens_of(solution)
        parts = within_runs(tokens.discount >= COMMON, tokens.member)
        stretches += [(solution, part) for part in parts if part.stop - part.start >= _SHORTEST_SHOWN]
    crowds = [shown]
    for code in _held(statistics, stretches):
        crowd, classmates = set(code.holders.tolist()), code.holders[population.in_class[code.holders]]
        is_known = any(len(crowd & other) >= _SAME_CROWD * max(len(crowd), len(other)) for other in crowds)
        least = population.widespread_from(statistics.policy)
        if statistics.tokens_of(code.solution).discount[code.stretch.start] == INFERRED:  # Never discounted unseen.
            least = min(least, statistics.policy.fewest_pasting)
        if statistics.people_in(classmates) >= least and not is_known:
            crowds.append(crowd)
            yield code


def ring_code(statistics: ClassStatistics, ring: Indices, solution: int, matched: Mask) -> SharedCode | None:
    """Of one member's matched stretches, the one that most of the ring have."""
    parts = within_runs(matched, statistics.tokens_of(solution).member)
    stretches = [(solution, part) for part in parts if part.stop - part.start >= statistics.policy.shortest_match]
    found = (code._replace(holders=code.holders[is_in(code.holders, ring)]) for code in _held(statistics, stretches))
    return max(found, key=lambda code: int(np.sum(statistics.population.people[code.holders])), default=None)
