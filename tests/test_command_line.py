import csv
import io
import json
import os
import pty
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import honest_class, write

ROOT = Path(__file__).parents[1]
COURSE = ROOT / "tests/data/java/course"
COMMAND = [sys.executable, "-m", "indexer"]


def run(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options)


def test_a_small_class_has_two_copied_pairs_and_leaves_no_index():
    done = run("scan", COURSE, "--format", "csv")
    rows = list(csv.reader(io.StringIO(done.stdout)))
    assert rows[0][:4] == ["a", "b", "score", "flagged"]
    assert [(a, b, flag) for a, b, _, flag, *_ in rows[1:]] == [("chen", "greta", "true"), ("amira", "felix", "true")]
    assert done.returncode == 0
    assert "--layout" in done.stderr
    assert "\x1b" not in done.stderr
    assert not Path(os.environ["XDG_DATA_HOME"]).exists()


def test_fail_on_match_exits_with_3_only_for_a_flagged_pair():
    assert run("scan", COURSE, "--fail-on-match").returncode == 3
    assert run("scan", COURSE / "amira", COURSE / "bruno", "--fail-on-match").returncode == 0


@pytest.mark.slow
def test_index_status_lookup_check_and_explain_use_the_default_index():
    assert run("index", COURSE).returncode == 0
    assert json.loads(run("status", "--format", "json").stdout)["submissions"] == 8
    found = json.loads(run("lookup", "-", "--format", "json", input=(COURSE / "amira/Maze.java").read_text()).stdout)
    assert [pair["b"] for pair in found["pairs"]] == ["course/amira", "course/felix"]
    assert len(json.loads(run("check", "--new", "--format", "json").stdout)["pairs"]) == 2
    assert json.loads(run("check", "--new", "--format", "json").stdout)["pairs"] == []
    assert "method name explore" in run("explain", COURSE / "amira/Maze.java").stdout


def test_compare_gives_its_reasons():
    shown = run("compare", COURSE / "amira", COURSE / "felix").stdout
    assert "walk backwards and drop breadcrumbs" in shown
    assert "cameFrom -> parent" in shown


def test_a_bad_file_is_listed_and_the_rest_is_checked(tmp_path):
    write(tmp_path, honest_class(3) | {"broken.java": "class A { void f( { int x = 1; }"})
    (tmp_path / "image.java").write_bytes(bytes(range(256)) * 8)
    result = json.loads(run("scan", tmp_path, "--format", "json").stdout)
    reasons = {item["path"]: item["reason"] for item in result["skipped"]}
    assert reasons.keys() == {"broken.java", "image.java"}
    assert "syntax error" in reasons["broken.java"]
    assert len(result["submissions"]) == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["scan", "nowhere"], "nowhere"),
        (["scan", "notes"], "no readable code"),
        (["scan", COURSE, "--template", "nowhere"], "nowhere"),
        (["scan", COURSE, "--top-k", "3"], "--method lm"),
        (["check", "--index", "notes"], "index"),
        (["lookup", COURSE / "amira", "--index", "nowhere"], "plagindex index"),
        (["compare", COURSE / "amira"], "two paths or names"),
        (["explain", COURSE / "felix"], "Name one"),
    ],
)
def test_bad_input_gets_one_message_and_exit_2(tmp_path, arguments, cause):
    done = run(*arguments, cwd=write(tmp_path, {"notes/todo.txt": "no code here"}))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run([*COMMAND, "scan", COURSE], stdout=subprocess.DEVNULL, stderr=terminal, env=environment, check=True)
    assert b"Reading" in os.read(screen, 1 << 16)


def test_the_java_path_imports_no_prose_library_and_no_cluster_client():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "scan", COURSE], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "tree_sitter" in imported
    assert not imported & {"sklearn", "scipy", "nltk", "keras", "Stemmer", "pypdf", "elasticsearch", "tantivy"}


def test_the_command_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts/write_command_reference.py"))
    assert script["page"]() == script["PAGE"].read_text(encoding="utf-8"), "Run scripts/write_command_reference.py."


def test_prose_without_its_extra_is_one_message(tmp_path):
    write(tmp_path, {"class/a.txt": "Some words here.", "class/b.txt": "Other words.", "Stemmer.py": "import absent"})
    done = run("scan", "class", "--prose", cwd=tmp_path)
    assert (done.returncode != 0, done.stderr.count("\n")) == (True, 1)
    assert done.stderr.startswith("Error: This needs the `text` extra")


def closed(streams, *arguments, **options):
    command = ["sh", "-c", f'exec "$@" {streams}', "sh", *COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.mark.slow
def test_a_closed_stdout_is_like_the_null_device(tmp_path):
    for arguments in (
        ["scan", COURSE, "--report", tmp_path / "report.html"],
        ["scan", COURSE, "--dry-run"],
        ["compare", COURSE / "amira", COURSE / "felix"],
        ["index", COURSE],
        ["status"],
    ):
        done = closed(">&-", *arguments)
        assert (done.returncode, "Error" in done.stderr) == (0, False), done.stderr
    assert (tmp_path / "report.html").exists()
    assert closed("<&- >&- 2>&-", "remove", "course/hugo").returncode == 0


@pytest.mark.slow
def test_new_cases_are_not_lost_to_a_closed_stdout(tmp_path):
    run("index", COURSE)
    refused = closed(">&-", "check", "--new")
    assert (refused.returncode, "nobody would see" in refused.stderr) == (2, True)
    assert closed(">&-", "check", "--new", "--format", "csv", "--output", tmp_path / "new.csv").returncode == 0
    assert "amira,felix" in (tmp_path / "new.csv").read_text()


def test_messages_for_a_closed_stderr_do_not_end_up_in_the_result():
    assert closed("2>&-", "scan", COURSE, "--format", "csv").stdout == run("scan", COURSE, "--format", "csv").stdout


@pytest.mark.parametrize("arguments", [["scan", COURSE, "--dry-run"], ["explain", COURSE / "amira"], ["--version"]])
def test_a_reader_who_has_left_causes_no_traceback(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *map(str, arguments)], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, "Error" in done.stderr) == (1, False), done.stderr
