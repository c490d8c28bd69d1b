import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import indexer
from indexer.cli.main import app

COURSE = Path(__file__).parents[2] / "examples/course"


@pytest.fixture
def _two_years(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, work in (("amira", "felix"), ("ida", "bruno")):
        shutil.copytree(COURSE / work, tmp_path / "past" / name)
    indexer.index(COURSE, collection="cs/2026")
    indexer.index("past", collection="cs/2025", role="archive")


def sides(result):
    return {entry.submission.key for entry in result.submissions}


def test_the_names_of_every_pair_that_check_prints_give_that_case(_two_years):
    flagged = indexer.check().flagged
    assert {pair.b for pair in flagged} >= {"greta", "cs/2025/amira", "cs/2025/ida"}
    for pair in flagged:
        assert [each.id for each in indexer.compare(pair.a, pair.b).pairs] == [pair.id]


def test_a_name_alone_means_current_work_first(_two_years):
    assert sides(indexer.compare("amira", "ida")) == {"cs/2026/amira", "cs/2025/ida"}


def test_a_verdict_is_shown(_two_years):
    indexer.review(indexer.compare("chen", "greta").pairs[0].id, "dismissed", "The slides")
    [pair] = json.loads(CliRunner().invoke(app, ["compare", "greta", "chen", "--format", "json"]).stdout)["pairs"]
    assert (pair["verdict"], pair["note"]) == ("dismissed", "The slides")


def test_paths_come_before_names(_two_years):
    for name in ("chen", "greta"):
        shutil.copytree(COURSE / "hugo", name)
    result = indexer.compare("chen", "greta")
    assert list(result.evidence(result.pairs[0]).a.texts.values()) == [(COURSE / "hugo/Maze.java").read_text()]


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ("chen", "nobody", "nobody is no submission of the index"),
        ("cs/2025/chen", "greta", "cs/2025/chen is no submission"),
        ("chen", "cs/2026/chen", "Both names mean cs/2026/chen"),
        (str(COURSE / "chen"), "typo", "typo does not exist"),
    ],
)
def test_a_wrong_name_is_named(_two_years, a, b, message):
    with pytest.raises(indexer.InputError, match=message):
        indexer.compare(a, b)


def test_an_ambiguous_name_lists_the_choices(_two_years):
    indexer.set_role("cs/2025", "current")
    with pytest.raises(indexer.InputError, match=r"2 submissions are called amira.*cs/2025/amira, cs/2026/amira"):
        indexer.compare("amira", "chen")


def test_without_an_index_a_missing_path_is_just_that():
    with pytest.raises(indexer.InputError, match="ann does not exist"):
        indexer.compare("ann", "bo")


def test_the_options_of_a_class_need_one():
    with pytest.raises(indexer.InputError, match="--class"):
        indexer.compare(COURSE / "chen", COURSE / "greta", archive=COURSE)


def test_with_a_class_the_names_are_its_own(_two_years):
    [scanned] = [pair for pair in indexer.scan(COURSE).flagged if pair.a == "chen"]
    shown = CliRunner().invoke(app, ["compare", "chen", "greta", "--class", str(COURSE), "--format", "json"])
    [pair] = json.loads(shown.stdout)["pairs"]
    assert (pair["flagged"], pair["score"]) == (True, pytest.approx(scanned.score, abs=1e-4))
