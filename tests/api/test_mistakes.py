"""What a first-time user gets wrong must never read as an all-clear, and the message must lead on."""

import json
import re
from dataclasses import replace

import pytest
from rich.console import Console

import indexer
from indexer.catalog.near_names import did_you_mean
from indexer.errors import InputError
from indexer.model import Commit
from indexer.report import wording
from indexer.report.anonymous import anonymized
from indexer.report.page_data import PageData
from indexer.report.table import as_table
from indexer.results import Group, GroupKind
from tests.api.people import assignment, run


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PLAGINDEX_INDEX", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def test_a_folder_too_high_is_no_all_clear_and_the_layout_that_it_offers_works(tmp_path):
    for number, name in enumerate(["sorting", "mazes"]):
        assignment(tmp_path / "cs" / name, number, bo="ann")
    result = indexer.scan("cs")
    assert "were not compared" in wording.headline(result)
    assert "were not compared" in wording.headline(anonymized(result, tmp_path / "key.csv"))
    assert len(indexer.scan("cs", layout=re.search("--layout '(.*?)'", result.notes[0])[1]).flagged) == 2


def test_one_submission_is_no_all_clear(tmp_path):
    assignment(tmp_path / "hw", 1, ["ann"])
    assignment(tmp_path / "old", 2, ["bo"])
    assert "nothing was compared" in wording.headline(indexer.scan("hw"))
    assert wording.headline(indexer.scan("hw", archive="old")) == "Nothing stands out"


def test_the_staffs_folders_in_a_class_are_pointed_out(tmp_path):
    assignment(tmp_path / "hw", 1, ["ann", "bo", "Starter", "solution"])
    note = indexer.scan("hw").notes[0]
    assert re.search("Starter was taken .* --template", note) and re.search("solution was taken .* --archive", note)
    assert "was taken" not in indexer.scan("hw", template="hw/Starter", archive="hw/solution").notes[0]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("dana muller", ["Dana Müller"]),
        ("Müller, Dana", ["Dana Müller"]),
        ("chen", ["Chen Wei", "Li Chen"]),
        ("hw1/rayjoe", ["rayjo"]),
        ("zoe", []),
        ("--", []),
    ],
)
def test_a_near_name_is_offered(typed, offered):
    assert re.findall('"(.*?)"', did_you_mean(typed, ["Dana Müller", "Chen Wei", "Li Chen", "rayjo"])) == offered


def test_a_typo_is_refused_with_an_offer(tmp_path):
    assignment(tmp_path / "hw", 1, ["annika", "bo"])
    indexer.index("hw", index="index")
    for where in {"classmates": "hw"}, {"index": "index"}:
        with pytest.raises(InputError, match='Did you mean "annika"'):
            indexer.compare("anika", "bo", **where)
        with pytest.raises(InputError, match='Did you mean "annika"'):
            indexer.person("anika", **where)


@pytest.mark.parametrize("verb", [indexer.compare_case, indexer.person])
def test_what_a_scan_printed_needs_its_class(verb):
    with pytest.raises(InputError, match="--class PATH"):
        verb("k3j5x2ab")


def test_an_outputs_ending_tells_its_format_unless_one_is_given(tmp_path):
    assignment(tmp_path / "hw", 1, ["ann", "bo"])
    run("scan", "hw", "-o", "a.JSON")
    run("scan", "hw", "-o", "b.csv", "--format", "json")
    assert {json.loads((tmp_path / name).read_text())["command"] for name in ("a.JSON", "b.csv")} == {"scan"}
    with pytest.raises(InputError, match="web page"):
        run("scan", "hw", "--report", "hw.pdf")


def test_a_group_counts_someones_versions_once(tmp_path):
    result = indexer.scan(assignment(tmp_path / "hw", 1, ["ann", "bo", "cy", "dee"]))
    ann = result.submissions[0]
    earlier = replace(ann.submission, version=Commit("1a2b3c4d", ""))
    members = ("ann", earlier.label, "bo", "cy", "dee")
    result = replace(
        result,
        submissions=[*result.submissions, replace(ann, name=earlier.label, submission=earlier)],
        groups=[Group(GroupKind.LINKED, members, "x = 1", members)],
    )
    for shown in result, anonymized(result, tmp_path / "key.csv"):
        assert "(4 people, 5 versions of their work)" in "".join(as_table(shown, Console(color_system=None)))
        assert [(group["people"], group["ring"]) for group in PageData(shown).listing()["groups"]] == [(4, None)]


def test_a_download_beside_other_paths_is_still_a_class(tmp_path):
    assignment(tmp_path / "moodle", 1, [f"{name}_{n}_assignsubmission_file" for n, name in enumerate(["Ann", "Bo"])])
    assignment(tmp_path / "late", 1, ["cy", "dee"])
    result = indexer.scan(["moodle", "late/cy"])
    assert [entry.name for entry in result.submissions] == ["Ann", "Bo", "cy"]
    assert [(pair.a, pair.b) for pair in result.flagged] == [("Ann", "cy")]


def test_a_class_beside_another_path_is_no_all_clear(tmp_path):
    assignment(tmp_path / "hw", 1, bo="ann")
    assignment(tmp_path, 2, ["late"])
    assert "were not compared" in wording.headline(indexer.scan(["hw", "late"]))


@pytest.mark.parametrize("template", ["hw", "."])
def test_the_class_is_not_its_own_template(tmp_path, template):
    assignment(tmp_path / "hw", 1, ["ann", "bo"])
    with pytest.raises(InputError, match="holds the class itself"):
        indexer.scan("hw", template=template)


def test_a_script_can_write_the_pages_but_not_over_someones_work(tmp_path):
    result = indexer.scan(assignment(tmp_path / "hw", 1, bo="ann"))
    indexer.write_report(result, "hw.html")
    [case] = indexer.write_case_files(result, "cases")
    assert all(result.flagged[0].id in page.read_text() for page in (case, tmp_path / "hw.html"))
    with pytest.raises(InputError, match="someone's work"):
        indexer.write_report(result, next((tmp_path / "hw/ann").iterdir()))


def test_a_damaged_notebook_is_checked_and_listed(tmp_path):
    (tmp_path / "hw").mkdir()
    text = json.dumps({"cells": [{"cell_type": "code", "source": ["print(1)"]}], "nbformat": 4})
    (tmp_path / "hw/ann.ipynb").write_text(text[:-9])
    result = indexer.scan("hw")
    assert [item.reason for item in result.skipped] == ["partly read: it is cut off or damaged (line 1)"]
    assert list(result.texts.values()) == ["# %% cell 1\nprint(1)\n"]
