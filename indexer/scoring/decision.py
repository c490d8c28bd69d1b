"""Which pairs stand out: those above what honest pairs reach in this cohort, down to the last relative drop."""

import math
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Mask, quantile, ranks_in_runs
from indexer.scoring.cohort import Cohort
from indexer.scoring.similarity import Measured
from indexer.scoring.widespread import leaked

LEAST_AMOUNT = 15
"""Tokens of one's own, below which nothing can be told from chance."""
_LEAST_BITS = 50
"""Of shared code. A token that only two of n people have carries about log2(n) bits."""
_HIGHEST_CEILING = 0.58
_USUAL_CLASS, _USUAL_SIZE, _SMALL_SIZE = 30, 300, 100
_ABOVE_USUAL = 2.5
_DROP = 0.1
_SUSPICIOUS, _CLIFF = 0.25, 0.4
_LARGE_PROJECT = 800
_IN_SMALL_PROGRAM = 2
"""A method must be this much longer to count there, because the similarity already sees it."""
_LIST_LENGTH, _NEIGHBOURS = 32, 4


@dataclass(frozen=True)
class Decision:
    """The arrays are by pair, unless stated."""

    flagged: Mask
    prominence: Floats
    by_method: Mask
    """Flagged for one method, although the rest is not alike."""
    is_explained: Mask
    """Alike, but only through routine or widespread code."""
    ceiling: Floats
    """The similarity that honest pairs of this size reach."""
    usual: float
    """How alike a submission and its close, honest neighbours usually are."""
    is_leaked: Mask
    """By unit."""
    twins_stand_out: Mask
    """By unit: whether it would mean something if several people handed in this very work."""

    @property
    def scores(self) -> Floats:
        return score_of(self.prominence, self.flagged)


class Lists:
    """Each unit's partners, best first. A pair stands in two lists."""

    def __init__(self, measured: Measured, values: Floats, units: int) -> None:
        owner, both = np.append(measured.a, measured.b), np.tile(values, 2)
        order = np.argsort(owner - both / (both.max(initial=0) + 1), kind="stable")
        self.pair, self.owner, self.values = order % max(len(values), 1), owner[order], both[order]
        rank = ranks_in_runs(self.owner)
        self.table = np.zeros((units, _LIST_LENGTH))
        shown = rank < _LIST_LENGTH
        self.table[self.owner[shown], rank[shown]] = self.values[shown]

    def honest_levels(self, suspicious: float) -> Floats:
        """For each unit, the mean of a few values just past its copies, which end at the last steep drop."""
        table = self.table
        lengths = (table > 0).sum(axis=1)
        is_cliff = (table[:, :-1] > suspicious) & (table[:, 1:] < (1 - _CLIFF) * table[:, :-1])
        # A long list may just have been cut off, but a short one has really ended.
        is_cliff &= (table[:, 1:] > 0) | (lengths[:, None] < 2 * _NEIGHBOURS)
        past = (is_cliff * np.arange(1, _LIST_LENGTH)).max(axis=1).clip(0, _LIST_LENGTH - _NEIGHBOURS - 1)
        levels: Floats = np.take_along_axis(table, past[:, None] + 1 + np.arange(_NEIGHBOURS), axis=1).mean(axis=1)
        return levels

    def down_to_last_drop(self, above: Mask, drop: float) -> Mask:
        """Marks the pairs above the ceiling that, in either list, stand before a drop that starts above it."""
        following = np.append(np.where(self.owner[1:] == self.owner[:-1], self.values[1:], 0), 0)[: len(self.values)]
        drops = np.flatnonzero(above[self.pair] & (following < (1 - drop) * self.values))
        last = np.full(len(self.table), -1)
        np.maximum.at(last, self.owner[drops], drops)
        kept = np.zeros(len(above), np.bool_)
        kept[self.pair[np.arange(len(self.pair)) <= last[self.owner]]] = True
        return kept & above


def decide(cohort: Cohort, measured: Measured) -> Decision:
    askers = cohort.census.in_class  # Only they were searched for, and have whole lists.
    a, b, similarity = measured.a, measured.b, measured.similarity
    lists = Lists(measured, similarity, len(cohort.units))
    levels = lists.honest_levels(_SUSPICIOUS)
    # The lower quartile stays honest even if most of the class has one source.
    usual = quantile(levels[askers], 0.25)
    size, crowd = np.maximum(measured.size, 1e-9), _crowd(cohort)
    by_chance = cohort.reading.ceiling * crowd * np.maximum(size / _USUAL_SIZE, 1) ** cohort.reading.size_exponent
    by_chance *= np.minimum(size / _SMALL_SIZE, 1) ** -0.2
    ceiling = np.maximum(by_chance, _ABOVE_USUAL * usual).clip(max=_HIGHEST_CEILING)
    ceiling = np.maximum(ceiling, _least_weight(cohort) / size)
    judgeable = np.minimum(cohort.amount[a], cohort.amount[b]) >= LEAST_AMOUNT
    is_distinctive = (measured.distinctive >= ceiling) & (measured.distinctive_weight >= _least_weight(cohort))
    is_above = judgeable & (similarity >= ceiling)
    is_leaked = leaked(cohort, measured, is_above)
    is_telling = is_distinctive | (is_leaked[a] & is_leaked[b])
    alike = lists.down_to_last_drop(is_above & is_telling, _DROP)

    usual_method = quantile(Lists(measured, measured.method, len(cohort.units)).honest_levels(0)[askers], 0.5)
    is_large = np.maximum(cohort.amount[a], cohort.amount[b]) >= _LARGE_PROJECT
    least_method = cohort.reading.member_weight * np.where(is_large, 1, _IN_SMALL_PROGRAM) * max(crowd, 1) ** 2
    by_method = (
        ~alike
        & (measured.distinctive_weight >= least_method)
        & (measured.method >= np.maximum(least_method, 2 * usual_method))
    )

    # Being alike means less for submissions that are rather like everyone.
    level = (levels[a] + levels[b]) / 2
    prominence = similarity**2 * (1 + level) / (similarity + level + 1e-9)
    flagged, least = alike | by_method, _least_weight(cohort)
    twins = (cohort.amount >= LEAST_AMOUNT) & (cohort.rare_amount - cohort.logic.widespread_mass * ~is_leaked >= least)
    return Decision(flagged, prominence, by_method, is_above & ~is_telling, ceiling, usual, is_leaked, twins)


def _crowd(cohort: Cohort) -> float:
    """More people make more coincidences, and very few cannot show which code is common."""
    people = max(cohort.people, 2)
    return float((people / _USUAL_CLASS) ** 0.15 * (1 + 1.5 / people))


def _least_weight(cohort: Cohort) -> float:
    return _LEAST_BITS / math.log2(max(cohort.people, 2) + 1)


def score_of(similarity: Floats, flagged: Mask) -> Floats:
    """Flagged pairs fill the upper half of the scale, so that scores compare between cohorts."""
    score: Floats = (flagged + np.sqrt(similarity, dtype=np.float64)) / 2
    return score
