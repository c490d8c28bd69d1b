"""What the command line says is true, and users' text in it stays text."""

import os
import pty
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import indexer
from indexer.cli.main import app
from indexer.errors import InputError
from tests.api.people import assignment, run


@pytest.fixture
def indexed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("index", assignment(tmp_path / "hw", 1, ["ann", "bo", "cy"], bo="ann"))


def refusal(*arguments):
    with pytest.raises(InputError) as raised:
        CliRunner().invoke(app, arguments, catch_exceptions=False)
    return str(raised.value)


def test_a_folders_name_cannot_add_a_line_to_a_note(tmp_path):
    assignment(tmp_path / "hw", 1, ["ann", "bo"])
    assignment(tmp_path / "hw/x\nAll is well.", 2, ["cy", "dee", "eli"])
    said = run("scan", tmp_path / "hw").stderr
    assert "Several separate programs are in x\\nAll is well." in said


@pytest.mark.slow
@pytest.mark.parametrize(("name", "shown"), [("hw [old]", b"hw [old]"), ("hw\x1b]0;x\a", rb"hw\x1b]0;x\x07")])
def test_a_collections_name_is_plain_text_in_the_progress_bar(tmp_path, name, shown):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "indexer", "index", assignment(tmp_path / name, 1)]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, env=environment, check=True, timeout=120)
    assert b"Indexing " + shown in os.read(screen, 1 << 16)


def test_a_dry_run_of_readmitting_threatens_no_erasure_and_changes_nothing(indexed):
    run("remove", "hw/cy")
    said = run("remove", "hw/cy", "--readmit", "--dry-run").stderr
    assert said == "This would let the next `reindex` take them again. Nothing was changed.\n"
    assert indexer.reindex().sources[0].kept_out == 1


def test_a_verdict_on_an_empty_case_is_an_error(indexed):
    """As from a script whose variable is not set."""
    assert refusal("review", "", "confirmed").startswith("Give a CASE")


def test_an_option_that_needs_a_path_is_neither_ignored_nor_blamed_on_the_settings(indexed, tmp_path):
    (tmp_path / "plagindex.toml").write_text('[[collection]]\nname = "hw"\nsources = ["hw"]\n')
    assert refusal("index", "--dry-run").startswith("--dry-run needs a PATH.")
    assert refusal("index", "--collection", "hw", "--role", "archive", "--no-history").startswith("--history needs")
    assert [each.role for each in indexer.status().collections] == ["current"]
