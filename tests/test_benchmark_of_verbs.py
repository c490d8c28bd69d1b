"""The benchmark calls every verb, so it would be the first thing to go stale."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def benchmark(*arguments):
    command = [sys.executable, ROOT / "scripts/benchmarks/verbs.py", f"python:{ROOT / 'indexer/languages/c'}"]
    return subprocess.run([*command, *arguments], capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_each_verb_finds_the_planted_copy_through_each_interface(tmp_path):
    run = benchmark("--size", "small", "--csv", tmp_path / "times.csv")
    assert run.returncode == 0, run.stderr
    rows = list(csv.DictReader((tmp_path / "times.csv").read_text().splitlines()))
    assert {row["interface"] for row in rows if row["verb"] == "lookup"} == {"command", "api", "server"}
    assert all(f"| {row['verb']} |" in run.stdout for row in rows)


@pytest.mark.slow
def test_too_few_files_are_not_repeated_to_fill_a_class():
    run = benchmark("--size", "large", "--interface", "server")
    assert run.returncode == 1
    assert "A class of 400 needs 360 Python files" in run.stderr
