"""Which pairs stand out: those above what honest pairs reach in this cohort, down to the last relative drop."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Indices, Mask, ranks_in_runs
from indexer.evidence.cohort import Cohort
from indexer.evidence.similarity import Measured

LEAST_AMOUNT = 20
"""Tokens of one's own, below which nothing can be told from chance."""
_LIST_LENGTH = 32
_P = dict(c=0.3, ga=0.15, d=0.1, s=1.5, lv=2.5, q=0.25, cap=0.7, t=0.1, m=60.0, ml=2.0, tiny=25.0)


@dataclass(frozen=True)
class Decision:
    """By pair."""

    flagged: Mask
    by_method: Mask
    """Flagged for one method, although the rest is not alike."""
    ceiling: Floats
    usual: float
    """How alike a submission and its closest honest neighbours usually are."""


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
        is_cliff = (table[:, :-1] > suspicious) & (table[:, 1:] < 0.6 * table[:, :-1])
        is_cliff &= (table[:, 1:] > 0) | (lengths[:, None] < 8)
        past = (is_cliff * np.arange(1, _LIST_LENGTH)).max(axis=1).clip(0, _LIST_LENGTH - 5)
        levels: Floats = np.take_along_axis(table, past[:, None] + np.arange(1, 5), axis=1).mean(axis=1)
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


def decide(cohort: Cohort, measured: Measured, askers: Indices) -> Decision:
    """`askers` are the units that were searched for, and so have whole lists."""
    P = _P
    people = max(cohort.people, 2)
    lists = Lists(measured, measured.similarity, len(cohort.units))
    usual = float(np.quantile(lists.honest_levels(0.25)[askers], P["q"]))
    size = np.maximum(measured.size, 1e-9)
    crowd = (people / 30) ** P["d"] * (1 + P["s"] / people)
    chance = P["c"] * (size / 150) ** -P["ga"] * crowd
    ceiling = np.maximum(np.minimum(np.maximum(chance, P["lv"] * usual), P["cap"]), P["tiny"] / size)
    judgeable = np.minimum(cohort.amount[measured.a], cohort.amount[measured.b]) >= LEAST_AMOUNT
    alike = lists.down_to_last_drop(judgeable & (measured.similarity >= ceiling), P["t"])

    methods = Lists(measured, measured.method, len(cohort.units))
    usual_method = float(np.median(methods.honest_levels(P["m"])[askers]))
    by_method = ~alike & (measured.method >= max(P["m"] * crowd, P["ml"] * usual_method))
    return Decision(alike | by_method, by_method, ceiling, usual)


def twins_stand_out(cohort: Cohort, unit: int) -> bool:
    """Whether it means something that several people handed in this very unit."""
    return bool(cohort.amount[unit] >= LEAST_AMOUNT and cohort.rare_amount[unit] >= _P["tiny"])


def score_of(similarity: Floats, flagged: Mask) -> Floats:
    """Flagged pairs fill the upper half of the scale, so that scores compare between cohorts."""
    score: Floats = (flagged + np.sqrt(similarity, dtype=np.float64)) / 2
    return score
