"""A confirmed case that no longer means anything neither stops a check nor is shown as a case."""

import indexer
from tests.api.people import assignment
from tests.catalog.course import program
from tests.programs import write


def test_two_who_turned_out_to_be_one_person_are_not_shown(tmp_path):
    seeds = {"ann_1": 1, "ann_2": 1, "bo_1": 2, "cy_1": 3}
    write(tmp_path / "hw", {f"{name}/Main.java": program(seed, seed + 10, seed + 20) for name, seed in seeds.items()})
    with indexer.Index(tmp_path / "index") as index:
        index.add(tmp_path / "hw")
        [pair] = index.check().flagged
        index.review(pair.id, "confirmed")
        index.add(tmp_path / "hw", layout="{person}_{attempt}")
        result = index.check()
        assert len(index.reviews()) == 1
    assert [pair for pair in (*result.pairs, *result.closest) if pair.verdict] == []
    assert [note for note in result.notes if "confirmed" in note] == []


def test_one_that_cannot_be_judged_is_noted_without_names(tmp_path):
    assignment(tmp_path / "hw", 1, ["ann", "bo", "cy"], bo="ann")
    write(tmp_path / "hw", {"dee/main.py": "def double(number):\n    return 2 * number\n"})
    with indexer.Index(tmp_path / "index") as index:
        index.add(tmp_path / "hw")
        index.review(("cy", "dee"), "confirmed")
        result = index.check()
    assert [(pair.a, pair.b) for pair in result.flagged] == [("ann", "bo")]
    assert "A confirmed case can no longer be judged. `plagindex review` lists it." in result.notes
