"""The array forms of counting and weighing n-grams agree with their plain definitions."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from indexer import arrays
from indexer.analysis.hashing import mixed
from indexer.analysis.views import Run
from indexer.scoring import counting, rarity
from indexer.scoring.counting import CountedGrams
from indexer.scoring.population import Population
from indexer.scoring.rarity import WeightedGrams, shared_weight


@pytest.fixture(params=range(8))
def cohort(request, monkeypatch):
    """Each solution's symbols, its voter, and their counts. The blocks are so small that every seam is crossed."""
    for module, name in (counting, "_POSITIONS"), (rarity, "_POSITIONS"), (arrays, "_TAKEN"), (arrays, "_SUMMED"):
        monkeypatch.setattr(module, f"{name}_AT_ONCE", 16)
    rng = np.random.default_rng(request.param)
    solutions = [rng.integers(1, 40, rng.integers(0, 60)).tolist() for _ in range(9)]
    voter = np.sort(rng.integers(0, 6, 9)) if request.param % 2 else np.arange(9)
    voter = np.unique(voter, return_inverse=True)[1]
    symbols, sizes = np.array([each for its in solutions for each in its], np.uint64), np.array([*map(len, solutions)])
    population = Population(voter, np.ones(9, np.intp), np.ones(9, np.bool_))
    sought = {"some": mixed(np.array([3, 7, 99], np.uint64))}
    return solutions, voter, CountedGrams(Run(symbols, sizes, sizes), mixed(symbols), population, sought)


def test_each_position_knows_its_voters_and_whether_it_is_a_repeat(cohort):
    solutions, voter, grams = cohort
    places = [(its, place) for its in solutions for place in range(len(its))]

    def voters(symbol, least=0):
        return len({one for one, its in zip(voter, solutions, strict=True) if symbol in its and one >= least})

    assert grams.is_first.tolist() == [its[place] not in its[:place] for its, place in places]
    assert grams.standing_for(grams.found["some"]).tolist() == [its[place] in (3, 7) for its, place in places]
    for least in 0, 1, 4:
        counts = grams.by_position(grams.count(voter >= least))
        assert counts.tolist() == [voters(its[place], least) for its, place in places]


def test_code_matches_as_often_as_both_have_it(cohort):
    solutions, _, grams = cohort
    everywhere, nowhere = np.ones(len(grams.occurrence), np.bool_), np.zeros(grams.size, np.bool_)
    view = WeightedGrams(grams, np.full(grams.size, 2), nowhere, 9, everywhere, np.ones(9))
    pairs = list(combinations(range(9), 2))
    expected = [(Counter(solutions[a]) & Counter(solutions[b])).total() for a, b in pairs]
    assert shared_weight(view, *np.array(pairs).T).tolist() == expected
