"""Handing in other work does not take a confirmed case out of sight."""

import json

import pytest

import indexer
from tests.api.people import assignment, run
from tests.catalog.course import program


@pytest.fixture
def case(tmp_path, monkeypatch):
    """Bo copied from Ann, and has since replaced the file."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLAGINDEX_INDEX", str(tmp_path / "index"))
    assignment(tmp_path / "hw", 1, ["ann", "bo", "cy", "dee"], bo="ann")
    with indexer.Index() as index:
        index.add("hw")
        [pair] = index.check().flagged
        index.review(pair.id, "confirmed", "Admitted")
        (tmp_path / "hw/bo/Main.java").unlink()
        (tmp_path / "hw/bo/Other.java").write_text(program(71, 72, 73))
        index.reindex()
    return pair.id


def test_it_stays_in_sight_but_is_no_row_and_no_match(case, tmp_path):
    table = run("check", "--fail-on-match", "--report", "all.html", "--case-files", "cases").stdout
    assert table.startswith("No pair is flagged today, but a reviewer has confirmed 1 case.")
    [row] = [line for line in table.splitlines() if case in line]
    assert all(part in row for part in ("bo (as reviewed)", "100%", "confirmed", "Admitted"))
    assert case in (tmp_path / "all.html").read_text()
    assert "Other.java" not in (tmp_path / f"cases/case-{case}.html").read_text()

    csv = run("check", "--format", "csv")
    assert len(csv.stdout.splitlines()) == 1
    assert "1 confirmed case would not be flagged today" in csv.stderr
    assert case not in run("check", "--new").stdout

    run("review", case, "--withdraw")
    assert run("check").stdout.startswith("Nothing stands out")


def test_it_stays_beside_another_flagged_pair(case, tmp_path):
    (tmp_path / "hw/dee/Main.java").write_text((tmp_path / "hw/cy/Main.java").read_text())
    with indexer.Index() as index:
        index.reindex()
        result = index.check()
    assert [(pair.a, pair.b) for pair in result.flagged] == [("cy", "dee")]
    [pinned] = result.closest
    assert pinned.id == case
    assert result.evidence(pinned).fragments


@pytest.mark.slow
def test_it_is_anonymous_and_only_in_its_own_collection(case, tmp_path):
    run("index", assignment(tmp_path / "hw2", 2, ["ann", "bo", "cy"]))
    assert case not in run("check", "--collection", "hw2").stdout
    shown = run("check", "--anonymize", "--format", "json", "--report", "all.html", "--case-files", "cases").stdout
    assert [pair["verdict"] for pair in json.loads(shown)["closest"]].count("confirmed") == 1
    assert not any(word in shown for word in (case, '"bo', "/bo"))
    assert len(list((tmp_path / "cases").iterdir())) == 1
