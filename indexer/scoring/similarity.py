"""How alike each nominated pair is."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from indexer.arrays import Floats, Indices
from indexer.scoring.cohort import Cohort
from indexer.scoring.rarity import SharedGrams, WeightedGrams
from indexer.threads import helpers

_SMALLER_SIDE = 0.7
"""A pair's size leans to its smaller side, so that padding hides little and a small common part proves little."""
_CHANCE_WEIGHT = 2
"""Added to a size: any two programs share a few tokens."""
_WORDING_EMPHASIS = 1.2
_DOUBT_MARGIN = 1.1
"""Edits leave scraps of widespread code that look rare."""


@dataclass(frozen=True)
class Measured:
    """The arrays are by pair. Weights count tokens, each by its rarity."""

    a: Indices
    b: Indices
    similarity: Floats
    structure: Floats
    wording: Floats
    size: Floats
    method: Floats
    """The weight of the largest single method that both have."""
    distinctive: Floats
    """The similarity, at the least, apart from routine code and what much of the class has."""
    distinctive_weight: Floats
    coverage_a: Floats
    coverage_b: Floats
    """Estimates from the n-grams; alignment gives the exact shares."""


def _size(a: Floats, b: Floats) -> Floats:
    size: Floats = np.minimum(a, b) ** _SMALLER_SIDE * np.maximum(a, b) ** (1 - _SMALLER_SIDE)
    return size


def measure(cohort: Cohort, a: Indices, b: Indices) -> Measured:
    """For pairs of units, sorted by `a`."""

    def share(view: WeightedGrams, common: Floats, chance: float) -> Floats:
        return (common / (_size(view.mass[a], view.mass[b]) + chance + 1e-9)).clip(0, 1)

    with helpers(len(cohort.is_starter)) as begin:  # One view is arranged while the one before is compared.
        arranged = [begin(partial(SharedGrams, view)) for view in (cohort.logic, cohort.wording, cohort.shape)]
        logic, words = (arranged.pop(0)().common_weight(a, b) for _ in range(2))
        shapes: SharedGrams = arranged.pop()()
    shape, method = shapes.common_weight(a, b), np.zeros(len(a))
    sizeable = np.flatnonzero(shape >= cohort.reading.member_weight)
    sides = np.append(a[sizeable], b[sizeable]), np.append(b[sizeable], a[sizeable])
    method[sizeable] = shapes.best_member(*sides, cohort.reading.member_share).reshape(2, -1).max(axis=0)

    structure = (1 - cohort.reading.shape_share) * share(cohort.logic, logic, _CHANCE_WEIGHT)
    structure += cohort.reading.shape_share * share(cohort.shape, shape, _CHANCE_WEIGHT)
    # Where there is code to compare, a licence header or a comment alone must not make a case.
    code = np.maximum(np.minimum(cohort.logic.mass[a], cohort.logic.mass[b]), 1)
    wording = np.minimum(share(cohort.wording, words, 0), 2 * structure + 0.05 + 10 / code)
    similarity = np.hypot(structure, _WORDING_EMPHASIS * wording) / np.hypot(1, _WORDING_EMPHASIS)

    distinctive, distinctive_weight = np.zeros(len(a)), np.zeros(len(a))
    for view, common in (cohort.logic, logic), (cohort.wording, words):
        beyond = (common - _DOUBT_MARGIN * np.minimum(view.doubtful_mass[a], view.doubtful_mass[b])).clip(0)
        rest = (view.mass - view.doubtful_mass).clip(0)
        distinctive = np.maximum(distinctive, beyond / (_size(rest[a], rest[b]) + 1e-9))
        distinctive_weight += beyond

    coverages = (((logic + shape) / (cohort.logic.mass + cohort.shape.mass + 1e-9)[side]).clip(0, 1) for side in (a, b))
    size = _size(cohort.rare_amount[a], cohort.rare_amount[b])
    return Measured(a, b, similarity, structure, wording, size, method, distinctive, distinctive_weight, *coverages)
