import random

import numpy as np

from indexer.text.passages import WordMatch, clusters, copied_runs, equal_keys, merged, without_overlaps
from indexer.text.split_text import SplitText
from tests.text.samples import BEES, COPIED, SOURCE, place_of


def test_a_gap_on_either_side_splits_a_cluster():
    seeds = np.array([(0, 0), (5, 1), (11, 2), (1, 40)])
    assert sorted(sorted(cluster.tolist()) for cluster in clusters(seeds, gap=4)) == [
        [[0, 0], [5, 1]],
        [[1, 40]],
        [[11, 2]],
    ]


def test_equal_keys_agrees_with_brute_force_and_respects_its_limit():
    chance = random.Random(2)
    for _ in range(100):
        a, b = (np.array(chance.choices(range(6), k=chance.randrange(20)), np.int64) for _ in "ab")
        expected = {(i, j) for i, x in enumerate(a) for j, y in enumerate(b) if x == y}
        assert set(zip(*equal_keys(a, b, most=20), strict=True)) == expected
        limited = set(zip(*equal_keys(a, b, most=2), strict=True))
        assert limited <= expected
        assert len(limited) == sum(min(list(b).count(x), 2) for x in a)


def test_a_copied_run_is_found_whole_despite_its_layout():
    a, b = SplitText(COPIED), SplitText(SOURCE.upper().replace(" ", "\n"))
    [run] = copied_runs(a, b, shortest=8)
    assert a.characters(run.a) == place_of(BEES, COPIED)


def test_matches_merge_only_when_near_on_both_sides():
    first, next_to_it = WordMatch(range(10), range(10)), WordMatch(range(12, 20), range(12, 20))
    elsewhere = WordMatch(range(21, 30), range(90, 99))
    assert merged([first, next_to_it, elsewhere], slack=5) == [WordMatch(range(20), range(20)), elsewhere]


def test_a_stretch_keeps_only_its_best_source():
    best, worse = WordMatch(range(10, 30), range(20)), WordMatch(range(12, 32), range(50, 70))
    same_source = WordMatch(range(9), range(20))
    assert without_overlaps([best, worse, same_source]) == [same_source, best]
