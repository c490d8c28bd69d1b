"""Runs examples.md in a folder that holds what the examples name."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import docx
import pytest

import indexer
from tests.intake.test_files import pdf
from tests.stores import STORES, fresh_location
from tests.text import samples

pytestmark = pytest.mark.slow

COURSE = Path(__file__).parents[2] / "examples/course"
TEXT = Path(__file__).with_name("examples.md").read_text()
EXAMPLES = {name: (kind, code) for name, kind, code in re.findall(r"## ([\w ]+)\n\n```(\w+)\n(.*?)```", TEXT, re.S)}
PEOPLE = {"ann": "amira", "bo": "felix", "cy": "chen", "di": "dalia", "ed": "emeka", "flo": "bruno"}
CASE, CLUSTER = "k3j5x2ab-m7qp4c5d", "https://search.example.edu:9200"
"""The two stand-ins that a reader has to replace too."""


def lay_out(folder, file_name):
    for number, (name, work) in enumerate(PEOPLE.items()):
        for file in (COURSE / work).iterdir():
            path = folder / file_name.format(name=name, id=4711 + number, file=file.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, path)


@pytest.fixture(autouse=True)
def _course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    shutil.copytree(COURSE, "examples/course")
    shutil.copytree(COURSE / "hugo", "starter")
    shutil.copytree(COURSE / "greta", "2025/hw3/gil")
    shutil.copytree(COURSE / "hugo", "2025/hw3/hal")
    shutil.copytree("2025/hw3", "past/2019/hw1")
    shutil.copy(COURSE / "greta/Solver.java", "Suspect.java")
    lay_out(tmp_path, "hw3/{name}/{file}")
    lay_out(tmp_path, "cs101/2026/hw3/{name}/{file}")
    lay_out(tmp_path, "uploads/{name}-2-{file}")
    lay_out(tmp_path, "canvas/{name}_{id}_998877_{file}")
    lay_out(tmp_path, "moodle/{name} Lee_{id}_assignsubmission_file/{file}")
    for archive, folder in (("moodle", "moodle"), ("downloads/hw3", "canvas"), ("submissions", "canvas")):
        shutil.make_archive(archive, "zip", folder)
    for folder in ("reports", "backup", "Downloads", "DATA"):
        Path(folder).mkdir()


@pytest.fixture
def indexed():
    """The state after the first commands of index.md. Returns the id of its case."""
    indexer.index("past", layout="{year}/{assignment}/{person}", collection="cs101", role="archive")
    indexer.index("downloads/hw3.zip", collection="cs101/2026/hw3")
    return next(pair.id for pair in indexer.check().flagged if (pair.a, pair.b) == ("ann", "bo"))


def run(name, *replacements, before="", status=0):
    kind, code = EXAMPLES[name]
    code = re.sub(r"(?m)^pip install .*\n", "", code)
    for old, new in replacements:
        assert old in code
        code = code.replace(old, new)
    assert "example.edu" not in code
    command = [sys.executable, "-c"] if kind == "python" else ["sh", "-ec"]
    done = subprocess.run([*command, before + code], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_every_example_has_a_test():
    source = Path(__file__).read_text()
    assert len(EXAMPLES) == TEXT.count("\n## ")
    assert [name for name in EXAMPLES if f'"{name}"' not in source] == []


def test_the_readme():
    assert "cs101/2026/hw3/cy" in run("readme 1")
    assert Path("hw3.html").exists()
    assert indexer.status().reported == 1


def test_the_python_api():
    assert "amira felix" in run("commands 1")
    assert " ann bo" in run("index 5")


def test_keeping_an_index(indexed):
    shutil.rmtree(".local")
    run("index 1", (CASE, indexed))
    assert [(each.id, each.note) for each in indexer.reviews()] == [(indexed, "Both follow the lecture slides")]


def test_a_roster(indexed):
    Path("roster.toml").write_text(EXAMPLES["index 2"][1])
    stored = indexer.roster("roster.toml")
    assert (stored.people, stored.teams) == (1, 2)


def test_erasing(indexed):
    indexer.index("canvas", collection="cs101/2026/hw2")
    assert "cs101/2026/hw2/ann" in run("index 3")
    left = {each.name: each.submissions for each in indexer.status().collections}
    assert left == {"cs101/2026/hw2": 6, "cs101/2026/hw3": 5}


@pytest.mark.parametrize("store", STORES[:2])
def test_another_store(indexed, store, tmp_path):
    with fresh_location(store, tmp_path) as location:
        run("index 4", (f"{CLUSTER}/plagindex", location))
        assert indexer.status(index=location).submissions == 8
    Path(".config/plagindex").mkdir(parents=True)
    Path(".config/plagindex/api-key").write_text("id:key")
    with fresh_location(store, tmp_path) as location:
        assert "1 pair flagged" in run("cluster 1", (f"{CLUSTER}/courses", location))


def test_the_inputs():
    assert "canvas:4711" in run("inputs 1")
    assert "1 pair flagged" in run("inputs 2")
    assert [each.name for each in indexer.status().collections] == ["cs101/2026/hw3"]
    assert "1 pair flagged" in run("inputs 3")


def test_the_nightly_job(indexed):
    run("nightly 1")
    assert len(list(Path("reports").iterdir())) == 1
    if not shutil.which("sqlite3"):
        pytest.skip("the sqlite3 program is not installed")
    Path("INDEX").symlink_to(indexer.status().index)
    run("nightly 2")
    assert indexer.reindex(index="backup").complete
    assert indexer.check(index="backup").flagged == indexer.check().flagged


def test_prose():
    report = docx.Document()
    report.add_paragraph(samples.BEES)
    report.save("ann.docx")
    Path("bob.pdf").write_bytes(pdf(samples.BEES))
    assert "flagged" in run("prose 1")
    assert Path("pair.html").exists()
    assert "Honey bees" in run("prose 2", before=f"essay = source = {samples.BEES!r}\n")
    assert "DATA has no training data" in run("prose 3", status=2)  # tests/text trains on real data.


def test_reports(indexed):
    run("reports 1")
    Path("Downloads/verdicts.json").write_text(json.dumps({"verdicts": [{"id": indexed, "verdict": "confirmed"}]}))
    run("reports 2")
    assert [each.verdict for each in indexer.reviews()] == ["confirmed"]
    run("reports 3")
    assert "amira" in Path("board.key.csv").read_text()
