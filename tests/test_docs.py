"""The docs' commands print what the docs show, and their links lead somewhere.

A `sh` block that a `text` block follows is run, and so is every `sh` block of the tutorial. In the output that is
shown, a line of `...` stands for any lines.
"""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")])
TUTORIAL = ROOT / "docs/tutorial.md"
END_OF_STEP = "--- end of step ---"


def steps(page):
    found = re.findall(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", page.read_text(), re.S)
    return [(commands, shown) for commands, shown in found if shown or page == TUTORIAL]


@pytest.fixture
def clone(tmp_path):
    """The examples. What would install plagindex leads to the one under test."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for path, text in {"scripts/run": '#!/bin/sh\nexec plagindex "$@"\n', ".venv/bin/activate": ""}.items():
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(text)
        (tmp_path / path).chmod(0o755)
    return tmp_path


def elided(printed, shown):
    """What was printed, as the page shows it if the two agree."""
    parts = re.split(r"(?m)^ *\.\.\.\n", shown)
    return shown if re.fullmatch(r"(?:.*\n)*".join(map(re.escape, parts)), printed) else printed


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if steps(page)], ids=lambda page: page.name)
def test_the_commands_print_what_the_page_shows(page, clone):
    script = "".join(f"{commands}echo '{END_OF_STEP}'\n" for commands, _ in steps(page))
    settings = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "COLUMNS": "80"}
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=clone,
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout
    *outputs, _ = done.stdout.split(f"{END_OF_STEP}\n")
    for (commands, shown), printed in zip(steps(page), outputs, strict=True):
        if shown:
            assert elided(printed, shown) == shown, commands


def test_the_readme_and_the_tutorial_show_output():
    assert all(any(shown for _, shown in steps(page)) for page in (ROOT / "README.md", TUTORIAL))


def test_the_export_holds_the_example_course():
    script = runpy.run_path(str(ROOT / "scripts/write_example_export.py"))
    with ZipFile(script["EXPORT"]) as export:
        assert {path: export.read(path) for path in export.namelist()} == script["members"]()


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_to_files_and_headings():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
