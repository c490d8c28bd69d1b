"""The chance that is stated for people who are close in several assignments."""

import math
from itertools import combinations

import numpy as np
import pytest

from indexer.model import Person, Submission
from indexer.people import ClassScores
from indexer.pipeline.people.rankings import ranked_assignments
from indexer.pipeline.people.recurrence import recurrences
from indexer.report.people_wording import odds


def ranking(scores, size, can_be_judged=None, teams=()):
    """`scores` go by pair, in the order of `combinations`."""
    a, b = np.triu_indices(size, 1)
    judged = np.ones(size, bool) if can_be_judged is None else np.array(can_be_judged)
    work = {
        f"hw/{n}": (
            Submission("hw", str(n), (), tuple(Person(f"partners:{t}", "") for t in teams if n in t)),
            frozenset([n]),
        )
        for n in range(size)
    }
    return ranked_assignments([ClassScores([[key] for key in work], judged, a, b, scores)], work)["hw"].ranking


def course(chance, size, assignments, planted=0, copies=0, lasting=0.0, ordinary=0.0, **options):
    """People 0 and 1 are closest but for the `copies` in `planted` of them. Shares of the scores' variance last."""
    a, b = np.triu_indices(size, 1)
    habit, likeness = chance.normal(size=size), chance.normal(size=len(a))
    rankings = []
    for number in range(assignments):
        scores = math.sqrt(ordinary / 2) * (habit[a] + habit[b]) + math.sqrt(lasting) * likeness
        scores += math.sqrt(1 - ordinary - lasting) * chance.normal(size=len(a))
        scores = np.argsort(np.argsort(scores)) / len(a) * 0.4
        scores[0] = 0.45 if number < planted else scores[0]
        scores[chance.choice(len(a) - 1, copies, replace=False) + 1] = chance.uniform(0.5, 1, copies)
        rankings.append(ranking(scores, size, **options))
    return rankings


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shares", "most"),
    [({}, 0.08), ({"copies": 4}, 0.08), ({"ordinary": 0.3}, 0.1), ({"lasting": 0.3}, 0.15), ({"lasting": 1}, 0)],
)
def test_few_honest_courses_show_anyone(shares, most):
    chance = np.random.default_rng(0)
    assert np.mean([bool(recurrences(course(chance, 20, 5, **shares))) for _ in range(200)]) <= most


def test_the_chance_is_exact_for_rankings_that_have_nothing_else_in_common():
    places = list(combinations(range(8), 2))
    tops = [(2, 3), (4, 5)], [(2, 4), (6, 7)], [(2, 6), (3, 5)]
    scores = [np.array([0.2 * (pair == (0, 1)) + 0.1 * (pair in top) for pair in places]) for top in tops]
    [found] = recurrences([ranking(each, 8) for each in scores])
    assert (found.two, found.compared, found.tried) == ((0, 1), 3, 28)
    assert found.chance == pytest.approx(28 / 28**3)


def test_more_assignments_are_more_unusual_and_one_is_nothing():
    found = [recurrences(course(np.random.default_rng(1), 30, 6, planted)) for planted in (1, 3, 5)]
    assert [[each.two for each in shown] for shown in found] == [[], [(0, 1)], [(0, 1)]]
    assert found[2][0].chance < found[1][0].chance / 100


def test_other_peoples_copies_do_not_hide_two_who_stay_just_below_them():
    [found] = recurrences(course(np.random.default_rng(4), 30, 6, planted=3, copies=12))
    assert (found.two, [(each.ranks[0, 1], each.pairs) for each in found.close[:3]]) == ((0, 1), [(1, 423)] * 3)


def test_team_mates_and_untouched_starter_code_take_no_part():
    for options, pairs in ({"teams": [(0, 1)]}, 189), ({"can_be_judged": [False] + [True] * 19}, 171):
        rankings = course(np.random.default_rng(2), 20, 4, planted=4, **options)
        assert (recurrences(rankings), rankings[0].pairs) == ([], pairs)


def test_equal_pairs_all_get_the_last_of_their_places():
    scores = np.concatenate([[0.9] * 3, np.linspace(0.5, 0.1, 187)])
    assert list(ranking(scores, 20).ranks.values())[:4] == [3, 3, 3, 4]
    assert ranking(np.ones(190), 20).ranks == {}


def test_dismissed_and_carried_over_likeness_does_not_add_up():
    rankings = course(np.random.default_rng(3), 30, 3, planted=3)
    assert len(recurrences(rankings)) == 1
    assert recurrences(rankings, is_excused=lambda two, each: each is not rankings[0]) == []
    assert recurrences(rankings, is_carried=lambda *_: True) == []


def test_odds_are_rounded_in_the_pairs_favour():
    assert list(map(odds, (0.05, 0.0201, 0.00101, 1e-9))) == [
        "at most 1 course in 20",
        "at most 1 course in 40",
        "at most 1 course in 900",
        "fewer than 1 course in 1,000",
    ]
