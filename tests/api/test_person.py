import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import indexer
from indexer.pipeline.people import outcome
from tests.api.people import NAMES, as_json, assignment, borrow, run, sides, two

LAYOUT = "{assignment}/{person}"
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Bo has Ann's work in hw1 and Cy in hw3. Eli and Fay share a few lines in hw2, hw4, hw5 and hw6."""
    root = tmp_path_factory.mktemp("people") / "cs"
    for number, copies in enumerate([{"bo": "ann"}, {}, {"cy": "ann"}, {}, {}, {}], 1):
        folder = assignment(root / f"hw{number}", number, **copies)
        if not copies:
            borrow(folder, number, "eli", "fay")
    return root


@pytest.fixture
def indexed(course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    indexer.index(course, layout=LAYOUT)


def asked(result):
    return [student for student in result.people if student.asked]


def test_two_who_are_close_again_and_again_are_shown_and_not_flagged(course):
    result = indexer.scan(course, layout=LAYOUT)
    assert sides(result.flagged) == two("cs/hw1/ann+cs/hw1/bo", "cs/hw3/ann+cs/hw3/cy")
    [pair] = result.recurring
    assert (pair.a, pair.b, pair.compared, pair.tried) == ("eli", "fay", 6, 28)
    assert [(close.collection[3:], close.rank, close.pairs, close.flagged) for close in pair.close] == [
        (name, 1, 28, False) for name in ("hw2", "hw4", "hw5", "hw6")
    ]
    assert as_json("person", "fay", "--class", course, "--layout", LAYOUT)["recurring"][0]["chance"] == pair.chance


def test_recurrence_alone_never_fails_a_run_and_reads_as_no_flag(indexed):
    shown = run("person", "eli", "--fail-on-match").stdout
    assert shown.startswith("eli: no case in 6 submissions.")
    for words in (
        "This is not a flag",
        "hw4: the closest of 28 pairs",
        "4 of the 6 assignments",
        "None of those is flagged",
    ):
        assert words in shown


def test_a_dismissal_takes_its_assignment_out_and_the_night_does_not_repeat_it(indexed):
    [pair] = indexer.check().recurring
    assert indexer.check(new=True).recurring == []
    for close in pair.close[:3]:
        indexer.review(close.id[:6], "dismissed")
    assert indexer.check().recurring == []


def test_a_file_that_both_carry_through_the_course_counts_once(course, tmp_path):
    shutil.copytree(course, tmp_path / "cs")
    for number in (4, 5, 6):
        borrow(tmp_path / f"cs/hw{number}", 2, "eli", "fay")
    assert indexer.scan(tmp_path / "cs", layout=LAYOUT).recurring == []


def test_a_person_has_their_cases_of_all_assignments_and_nobody_elses(indexed):
    checked = {pair.id: pair.score for pair in indexer.check().flagged}
    shown = as_json("person", "ann")
    assert {pair["id"]: pair["score"] for pair in shown["pairs"]} == pytest.approx(checked)
    assert (shown["people"][0]["name"], len(shown["people"][0]["submissions"])) == ("ann", 6)
    assert [student["name"] for student in shown["people"][1:]] == ["bo", "cy"]
    assert sides(indexer.person("cs/hw2/bo").pairs) == two("cs/hw1/ann+cs/hw1/bo")
    result = pickle.loads(pickle.dumps(indexer.person("cy")))
    assert result.evidence(result.pairs[0]).fragments


def test_reviewed_cases_of_past_terms_are_there_and_a_namesake_stands_apart(indexed, tmp_path):
    indexer.index(assignment(tmp_path / "old", 9, ["ann", "yan", "zed"], zed="ann"))
    indexer.review(("old/ann", "zed"), "confirmed", "Admitted")
    indexer.set_role("old", "archive")
    result = indexer.person("ann")
    assert [len(student.submissions) for student in asked(result)] == [6, 1]
    assert [(pair.b, pair.note) for pair in result.pairs if pair.verdict] == [("old/zed", "Admitted")]
    now, then = run("person", "ann").stdout.split("it may be someone else's")
    assert ("old/" in now, "confirmed" in then) == (False, True)
    assert len(indexer.person("cs/hw1/ann").pairs) == 2
    Path("roster.toml").write_text('[people]\nlee = ["cs/*/ann", "old/ann"]\n')
    indexer.roster("roster.toml")
    assert [len(student.submissions) for student in asked(indexer.person("lee"))] == [7]


def test_ids_join_a_person_under_any_name_and_keep_namesakes_apart(tmp_path):
    assignment(tmp_path / "cs/hw1", 1, ["ann-4711", "ann-4799", "bo-5000"], **{"bo-5000": "ann-4711"})
    assignment(tmp_path / "cs/hw2", 2, ["annie-4711", "ann-4799", "bo-5000"])
    indexer.index(tmp_path / "cs", layout="{assignment}/{person}-{id}")
    for typed in "id:4711", "4711", "id:471", "annie":
        assert [(len(one.submissions), one.ids) for one in asked(indexer.person(typed))] == [(2, ("id:4711",))]
    assert indexer.person("id:4799").pairs == []
    for typed, message in ("id:47", "could be 2 people"), ("zed", "Nobody is called zed"):
        with pytest.raises(indexer.InputError, match=message):
            indexer.person(typed)


def test_anonymous_output_keeps_the_pattern_and_its_aliases_can_be_typed(indexed):
    done = run("check", "--anonymize", "--format", "json", "--output", "out.json")
    text = Path("out.json").read_text()
    assert [name for name in (*NAMES, "hw2") if f'"{name}"' in text or f"/{name}" in text + done.stderr] == []
    [pair] = as_json("person", "eli", "--anonymize", "--report", "out.html")["recurring"]
    assert pair["a"] in text
    assert asked(indexer.person(pair["a"], key="out.key.csv"))[0].name in ("eli", "fay")
    real = indexer.compare_case(pair["close"][0]["id"][:12], key="out.key.csv")
    assert sides(real.pairs) == two("eli+fay")


def test_the_class_lists_of_two_terms_join_someone_who_repeats(tmp_path):
    for term, names, ann in ("old", ["ann1", "yan"], "ann1"), ("new", ["ann2", "bo"], "ann2"):
        (tmp_path / f"{term}.csv").write_text(f"Name,Login,Student ID\nAnn Lee,{ann},7001\n")
        indexer.index(assignment(tmp_path / term, len(term + names[1]), names), class_list=tmp_path / f"{term}.csv")
    assert [sorted(one.submissions) for one in asked(indexer.person("ann2"))] == [["new/ann2", "old/ann1"]]


def test_first_places_count_for_nothing_where_nobodys_work_is_alike(course, monkeypatch):
    """The same ranks, with every score a tenth as high."""
    ranked = outcome.ranked_assignments
    monkeypatch.setattr(
        outcome,
        "ranked_assignments",
        lambda scores, work: ranked([replace(one, score=one.score / 10) for one in scores], work),
    )
    assert indexer.scan(course, layout=LAYOUT).recurring == []
