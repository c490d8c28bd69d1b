import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from indexer.catalog.config import load_config
from indexer.cli.main import main
from indexer.errors import InputError
from tests.catalog.course import program, write

EXAMPLES = Path(__file__).parents[2] / "examples/nightly"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["plagindex", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        assert ended.value.code == status, err
        return out, err

    return command


def write_class(folder):
    return write(folder, ann=1, bo=program(10, 11, 12, comment="mine"), cy=3, di=4, ed=5, flo=6)


def cases(run, *options):
    return list(csv.DictReader(run("check", "--format", "csv", *options)[0].splitlines()))


def test_a_term_from_the_first_index_to_an_erasure(run, tmp_path):
    write_class(tmp_path / "hw")
    assert "Nothing was written" in run("index", "hw", "--dry-run")[1]
    assert "no index" in run("status", status=2)[1]
    out, err = run("index", "hw")
    assert out.startswith("hw: 6 added")
    assert "--layout" in err
    counts = json.loads(run("status", "--format", "json")[0])
    assert (counts["submissions"], counts["files"]) == (6, 6)

    [case] = cases(run)
    assert "hw/ann" in run("review", case["id"], "dismissed", "--note", "\x1b[2Jpair work")[0]
    assert "\\x1b[2Jpair work" in run("review")[0]
    assert [(row["flagged"], row["verdict"]) for row in cases(run)] == [("false", "dismissed")]
    run("review", case["id"], "--withdraw")
    assert cases(run, "--new") == [case]
    assert cases(run, "--new") == []

    shutil.rmtree(tmp_path / "hw/bo")
    assert "1 absent" in run("reindex")[0]
    assert "absent" in run("status", "--collection", "hw")[0]
    assert "1 pruned" in run("reindex", "--prune")[0]
    assert "m10" in run("compare", "--case", case["id"])[0]
    assert "Erased 1 submission and 1 case" in run("remove", "hw/bo")[1]
    run("compare", "--case", case["id"], status=2)
    run("index", "--collection", "hw", "--role", "archive")
    assert "archive" in run("migrate", "--from", counts["index"], "--to", "copy")[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("index", "No source"),
        ("index nowhere", "does not exist"),
        ("index hw --collection /", "cannot name a collection"),
        ("index hw --index ftp://host/name", "folder, or http"),
        ("index --collection nope --role archive", "no collection"),
        ("review nonsense confirmed", "not a case id"),
        ("review aaaaaaaa-bbbbbbbb confirmed", "no case"),
        ("review aaaaaaaa-bbbbbbbb guilty", "not a verdict"),
        ("review aaaaaaaa-bbbbbbbb", "confirmed, dismissed"),
        ("review --import nowhere.json", "Cannot read"),
        ("remove", "Nothing was named"),
        ("remove anne", "collection/name"),
        ("forget nowhere", "not a source"),
        ("reindex --config nowhere.toml", "Cannot read"),
        ("migrate --from nowhere --to elsewhere", "no index"),
    ],
)
def test_bad_usage_gets_one_line_that_names_the_cause(run, tmp_path, arguments, cause):
    run("index", str(write(tmp_path / "hw", ann=1, bo=2)))
    [message] = run(*arguments.split(), status=2)[1].splitlines()
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("indx = 'x'", "`indx` at the top"),
        ("prune = 'yes'", "true or false"),
        ('index = "C:\\Users\\ann"', "single quotes"),
        ("[collection]\nname = 'hw'", r"\[\[collection\]\]"),
        ("[[collection]]\nname = 'hw'", "needs `sources`"),
        ("[[collection]]\nsources = 'hw'", "must be a list"),
        ("[[collection]]\nsources = ['hw']\nrole = 'old'", "not current"),
        ("[people]\nann = [4711]", "texts in quotes"),
        ("[partners]\nhw = ['ann', 'bo']", "list of teams"),
        ("index = 'https://search.example.org/x'", "If you trust it"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, monkeypatch, text, cause):
    monkeypatch.chdir(tmp_path)
    Path("plagindex.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    with pytest.raises(InputError, match=cause):
        load_config()


@pytest.mark.slow
def test_the_nightly_example_reports_once_and_checks_despite_a_missing_source(tmp_path, run):
    shutil.copy(EXAMPLES / "plagindex.toml", tmp_path)
    write_class(tmp_path / "submissions/hw3")
    write(tmp_path / "starter", hw3=9)
    write(tmp_path / "past/2025/hw3", ann=program(10, 11, 12, comment="last year"), gil=3)

    def night():
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        command = ["sh", EXAMPLES / "nightly.sh", tmp_path / "plagindex.toml", tmp_path / "reports"]
        return subprocess.run(command, cwd="/", env=os.environ | {"PATH": path}, capture_output=True, text=True)

    first = night()
    assert first.returncode == 1
    assert "project-remotes.txt does not exist" in first.stderr
    assert len(list((tmp_path / "reports").iterdir())) == 1
    assert cases(run, "--new") == []
    pairs = {frozenset((row["a"], row["b"])) for row in cases(run)}
    assert frozenset(("cy", "cs101/2025/hw3/gil")) in pairs
    assert frozenset(("ann", "cs101/2025/hw3/ann")) not in pairs
    assert json.loads(run("status", "--format", "json")[0])["index"] == str(tmp_path / "index")


def test_a_dry_run_shows_the_same_as_for_scan(run, tmp_path):
    write_class(tmp_path / "hw")
    for stray in ("notes.odt", "ann/Old.java.bak"):
        (tmp_path / "hw" / stray).write_text("stray")
    shown = run("index", "hw", "--dry-run")[0]
    assert shown == run("scan", "hw", "--dry-run")[0]
    assert "6 submissions, 6 files; 0 not checked, 2 skipped." in shown


@pytest.mark.parametrize("method", ["evidence", "lm"])
def test_old_cases_alone_are_nothing_new(run, tmp_path, method):
    run("index", str(write_class(tmp_path / "hw")))
    assert "to review" in run("check", "--new", "--method", method)[0]
    assert run("check", "--new", "--method", method)[0].startswith("Nothing new stands out.")


def test_reviewers_disagree_on_a_case_of_anonymous_output(run, tmp_path):
    run("index", str(write_class(tmp_path / "hw")))
    [case] = cases(run, "--anonymize")
    review = ("review", case["id"], "--key", "plagindex.key.csv")
    run(*review, "confirmed", "--reviewer", "Kim", "--note", "same typo")
    assert "Reviewers disagree on 1 case" in run(*review, "dismissed", "--reviewer", "Lee")[1]
    assert "disputed" in run("check")[0]
    assert "confirmed (disputed)" in run("review")[0]
    assert "dismissed by Lee" in run("compare", "ann", "bo")[0]
    [pair] = json.loads(run("check", "--format", "json")[0])["pairs"]
    assert (pair["verdict"], pair["disputed"]) == (None, True)
    assert [each["reviewer"] for each in pair["opinions"]] == ["Kim", "Lee"]
    assert not {"Kim", "Lee"} & set(run("check", "--format", "json", "--anonymize")[0].split('"'))
    assert "stays dismissed by Lee" in run(*review, "--withdraw", "--reviewer", "kim")[1]
    history = json.loads(run(*review, "--history", "--format", "json")[0])["history"]
    assert [(each["verdict"], each["stands"]) for each in history] == [
        ("confirmed", False),
        ("dismissed", True),
        (None, False),
    ]
    assert "withdrawn" in run("review", "--history")[0]


def test_what_names_people_is_not_taken_for_anonymous_output(run, tmp_path):
    write_class(tmp_path / "hw")
    assert run("scan", "hw", "--dry-run", "--anonymize", status=2)[0] == ""
    assert "not anonymized" in run("scan", "hw/ann/missing", "--anonymize", status=2)[1]
    assert "anonymized" not in run("scan", "hw/ann/missing", status=2)[1]


def test_settings_that_were_copied_from_a_web_page_are_read(run, tmp_path):
    write_class(tmp_path / "my\xa0class")
    (tmp_path / "plagindex.toml").write_text("[[collection]]\nrole\xa0=\xa0'Archive'\nsources =\xa0['my\xa0class']")
    run("reindex")
    assert "archive" in run("status")[0]


def test_starter_code_may_be_empty_or_lie_in_the_class_folder(run, tmp_path):
    write(write_class(tmp_path / "hw"), given=90)
    (tmp_path / "empty").mkdir()
    (tmp_path / "empty/notes.md").write_text("Start from nothing.")
    for template in ("empty", "hw/given"):
        run("index", template, "--role", "template", "--collection", "hw")
    run("index", "hw", "--collection", "hw")
    assert "given" not in run("status", "--collection", "hw")[0]
