"""Templates, archives and several paths, through a whole scan."""

import shutil
from pathlib import Path

import pytest

import indexer
from indexer.errors import InputError
from indexer.intake.found import IntakeOptions
from indexer.intake.preview import preview_scan
from indexer.intake.scan_inputs import ScanInputs
from indexer.phrases import skip_notice
from tests.intake.building import write

COURSE = Path(__file__).parents[2] / "examples/course"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(**places):
    """Each student of the example course, in the given folders."""
    for student, folders in places.items():
        for folder in folders.split():
            shutil.copytree(COURSE / student, folder)


def flagged(*arguments, **options):
    return [(pair.a, pair.b) for pair in indexer.scan(*arguments, **options).pairs if pair.flagged]


def test_archives_of_one_name_keep_their_years():
    put(amira="2026/hw/ann 2024/hw/bo", bruno="2026/hw/cy", dalia="2025/hw/di", emeka="2024/hw/ed")
    assert flagged("2026/hw", archive=["2025/hw", "2024/hw"]) == [("ann", "2024/hw/bo")]


@pytest.mark.parametrize("layout", ["{person}/{attempt}", "moodle"])
def test_an_archive_need_not_be_laid_out_like_the_class(layout):
    ann, cy = ("ann/1", "cy/1") if "{" in layout else ("ann_1_assignsubmission_file", "cy_2_assignsubmission_file")
    put(amira=f"hw/{ann} solution", bruno=f"hw/{cy}")
    assert flagged("hw", layout=layout, archive="solution") == [("ann", "solution/Maze.java")]


def test_an_empty_template_or_archive_is_noted_and_stops_nothing():
    put(amira="hw/ann hw/bo", bruno="hw/cy")
    write(Path(), {"starter/Main.java": "", "old": None})
    result = indexer.scan("hw", template="starter", archive="old")
    assert [(pair.a, pair.b) for pair in result.pairs if pair.flagged] == [("ann", "bo")]
    assert "no readable code in the template starter (Main.java: empty)" in result.notes[1]
    assert "no readable code in the archive old" in result.notes[2]
    compared = indexer.compare("hw/ann", "hw/bo", template="starter")
    assert (compared.skipped, compared.notes) == ([], [result.notes[1]])
    with pytest.raises(InputError, match="does not exist"):
        indexer.scan("hw", template="strater")


@pytest.mark.parametrize("paths", [["hw"], ["link"], ["hw/ann", "hw/bo", "hw/old", "hw/starter"]])
def test_a_template_or_archive_inside_the_class_is_no_student(paths):
    put(amira="hw/ann", bruno="hw/bo", dalia="hw/starter", emeka="hw/old/ed")
    Path("link").symlink_to("hw")
    result = indexer.scan(paths, template="hw/starter/", archive="./hw/old")
    assert [entry.name for entry in result.submissions if entry.under_check] == ["ann", "bo"]
    assert list(preview_scan(ScanInputs(paths, ["hw/starter"], ["hw/old"], IntakeOptions())))[-1].startswith("3 sub")


def test_paths_that_are_sections_or_downloads_are_one_class():
    put(amira="north/ann south/bo", bruno="north/cy", dalia="north/di", emeka="south/ed")
    assert flagged(["north", "south"]) == [("north/ann", "south/bo")]
    assert len(indexer.scan(["north", "south"], layout="project").submissions) == 2
    team = "Team_1_assignsubmission_file"
    put(amira=f"a/{team} b/{team}")
    assert flagged(["a", "b"]) == [("a/Team", "b/Team")]


def test_a_class_without_code_says_what_was_found():
    write(Path(), {"hw/ann.pdf": "%PDF", "hw/marks.csv": ""})
    with pytest.raises(InputError, match=r"ann\.pdf: no code in it, only \.pdf; marks\.csv: not code"):
        indexer.scan("hw")


def test_a_file_that_was_read_is_not_called_skipped():
    put(amira="hw/ann")
    write(Path(), {"hw/bo/A.java": "class A { void f( { int x = 1; }", "hw/bo/B.java": ""})
    notices = sorted(skip_notice(item).partition(":")[0] for item in indexer.scan("hw").skipped)
    assert notices == ["Note on bo/A.java", "Skipped bo/B.java"]
