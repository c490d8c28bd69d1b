"""Which files were handed out, and what follows from that, does not depend on what the submissions are called."""

import random

import pytest

import indexer
from tests.programs import java, methods, write

LIBRARY = {f"Lib{n}.java": java(methods(700 + n, 8), f"Lib{n}") for n in range(2)}


def random_class(chance):
    """Just enough people have each library file. Some twins differ from the others only in its layout."""
    works = [LIBRARY | {"Own.java": java(methods(100 + n), "Own")} for n in range(11)]
    for name in LIBRARY:
        del chance.choice(works)[name]
    twins = chance.sample(works, 3)
    return works + [{name: text.replace("{\n", "{\n  ") for name, text in work.items()} for work in twins]


def outcome(folder, works, names):
    """With each person's place in `works` for their name."""
    files = {f"{name}/{path}": text for name, work in zip(names, works, strict=True) for path, text in work.items()}
    result, place = indexer.scan(write(folder, files), all_pairs=True), names.index
    return (
        {frozenset((place(pair.a), place(pair.b))): (pair.flagged, pair.score) for pair in result.pairs},
        {place(entry.name): (entry.standing, entry.best_score) for entry in result.submissions},
        {(group.kind, frozenset(map(place, group.members)), group.excerpt) for group in result.groups},
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_result_is_the_same_under_any_names(tmp_path, seed):
    chance = random.Random(seed)
    works = random_class(chance)
    names = [f"s{number:02}" for number in range(len(works))]
    pairs, _, groups = expected = outcome(tmp_path / "first/class", works, names)
    assert sum(flagged for flagged, _ in pairs.values()) == 3
    assert groups
    for number, others in enumerate([names[::-1], chance.sample(names, len(names))]):
        assert outcome(tmp_path / f"{number}/class", works, others) == expected
