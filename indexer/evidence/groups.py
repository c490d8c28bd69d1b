"""Joins flagged pairs into groups, and finds undeclared code that much of a class has."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from indexer.arrays import Indices, sums
from indexer.evidence.alignment import common_stretches
from indexer.evidence.cohort import Cohort
from indexer.evidence.description import holders_of, within_members

Node = TypeVar("Node", bound=Hashable)

_WIDESPREAD_SHARE, _WIDESPREAD_PEOPLE = 0.25, 5
_SHORTEST_WIDESPREAD = 30
_SAME_CROWD = 0.7
_EXAMINED_UNITS = 12


def connected(links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    group_of: dict[Node, list[Node]] = {}
    for a, b in links:
        smaller, larger = sorted((group_of.setdefault(a, [a]), group_of.setdefault(b, [b])), key=len)
        if smaller is not larger:
            larger += smaller
            group_of.update(dict.fromkeys(smaller, larger))
    return list({id(group): group for group in group_of.values()}.values())


class Widespread(NamedTuple):
    holders: Indices
    unit: int
    stretch: slice
    """The excerpt, in `unit`."""


def widespread(cohort: Cohort) -> Iterator[Widespread]:
    """One for each crowd: starter code that nobody declared has one, and a leaked solution another."""
    view, least = cohort.logic, max(_WIDESPREAD_SHARE * cohort.people, _WIDESPREAD_PEOPLE)
    counts = cohort.is_routine[cohort.tokens.member] | cohort.is_starter
    is_common = (view.people(slice(None)) >= least) & ~counts
    candidates = []
    for unit in np.argsort(-sums(is_common, cohort.tokens.unit_size), kind="stable")[:_EXAMINED_UNITS].tolist():
        part = view.of(unit)
        marked = common_stretches(cohort, unit, _WIDESPREAD_SHARE, _SHORTEST_WIDESPREAD) & ~counts[part]
        candidates += [(unit, stretch) for stretch in within_members(marked, cohort.tokens.member[part])]
    grams = cache(view.grams)
    crowds: list[set[int]] = []
    for unit, stretch in sorted(candidates, key=lambda candidate: candidate[1].start - candidate[1].stop):
        if stretch.stop - stretch.start < _SHORTEST_WIDESPREAD:
            break
        holders = holders_of(view, grams(unit)[stretch.start : stretch.stop - cohort.reading.logic.length + 1])
        crowd = set(holders.tolist())
        is_known = any(len(crowd & other) >= _SAME_CROWD * max(len(crowd), len(other)) for other in crowds)
        if cohort.votes[holders].sum() >= least and not is_known:
            crowds.append(crowd)
            yield Widespread(holders, unit, stretch)
