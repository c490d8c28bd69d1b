"""Records what a release stores and offers, for later releases to be tested against.

Usage: RELEASED_PYTHON -P tests/released/record_release.py FOLDER

FOLDER is new, and its path ends up in the index. Pack it as tests/data/release-VERSION.tar.xz, and never do so again.
"""

import inspect
import json
import shutil
import subprocess
import sys
from pathlib import Path

import typer

import indexer
from indexer import text
from indexer.cli.main import app

EXAMPLES = Path(__file__).resolve().parents[2] / "examples/course"
NOW, THEN = "cs/2026/maze", "cs/2025/maze"
ROSTER = f"""
[people]
dalia = ["canvas:1004", "canvas:804"]

[partners]
"{NOW}" = [["canvas:1005", "canvas:1008"]]
"""


def hand_in(folder, name, person, work):
    """As Canvas names a download's files."""
    folder.mkdir(exist_ok=True)
    for number, file in enumerate(sorted((EXAMPLES / work).iterdir())):
        shutil.copy(file, folder / f"{name}_{person}_{person}0{number}_{file.name}")


def write_index(root):
    def run(*arguments):
        command = [sys.executable, "-P", "-m", "indexer", *map(str, arguments), "--index", root / "index"]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout

    def ask(*arguments):
        return json.loads(run(*arguments, "--format", "json"))

    now, then = root / "2026", root / "2025"
    for person, name in enumerate(["amira", "bruno", "chen", "dalia", "emeka", "felix", "greta"], 1001):
        hand_in(now, name, person, name)
    hand_in(now, "partner", 1008, "emeka")
    (now / "zoë_1009_100900_Maze.class").write_bytes(b"\xca\xfe\xba\xbe")
    for name, person in (("erased", 1010), ("withdrawn", 1011), ("left", 1012)):
        (now / f"{name}_{person}_{person}00_Main.java").write_text(f"class Main {{ int {name}() {{ return 1; }} }}\n")
    hand_in(then, "hana", 802, "bruno")
    hand_in(then, "daliaothername", 804, "dalia")
    hand_in(then, "chen", 1003, "hugo")
    hand_in(root / "2019", "gone", 101, "hugo")
    shutil.copytree(EXAMPLES / "hugo", root / "starter")
    (root / "roster.toml").write_text(ROSTER)

    run("index", now, "--collection", NOW, "--layout", "canvas", "--exclude", "*Test.java")
    run("index", then, "--collection", THEN, "--layout", "canvas", "--role", "archive")
    run("index", root / "2019", "--collection", "cs/2019/maze", "--layout", "canvas", "--role", "archive")
    run("index", root / "starter", "--collection", NOW, "--role", "template")
    run("roster", root / "roster.toml")
    run("remove", f"{NOW}/withdrawn", "--person", "canvas:1010", "--collection", "cs/2019/maze")
    run("forget", then)
    cases = {pair["a"]: pair["id"] for pair in ask("check", "--new")["pairs"]}
    run("review", cases["amira"], "confirmed", "--note", "Heard on 3 March: „same breadcrumbs“")
    run("review", cases["chen"], "dismissed", "--note", "Both follow the slides\nof week 4")
    for file in [*now.glob("felix_*"), *now.glob("left_*")]:
        file.unlink()
    (now / "felix_1006_100690_Maze.java").write_text("class Maze { int rewritten() { return 2; } }\n")
    run("reindex")
    return {
        "cases": cases,
        "status": ask("status"),
        "verdicts": ask("review")["verdicts"],
        "submissions": {name: ask("status", "--collection", name)["entries"] for name in (NOW, THEN)},
    }


def flags(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from flags(command, f"{name} ")
        else:
            yield prefix + name, [f for one in command.params for f in one.opts + one.secondary_opts if f[0] == "-"]


def parameters(function):
    listed = inspect.signature(function).parameters.values()
    return {
        "positional": [one.name for one in listed if one.kind is not one.KEYWORD_ONLY],
        "keywords": [one.name for one in listed if one.kind is one.KEYWORD_ONLY],
        "defaults": {one.name: repr(one.default) for one in listed if not callable(one.default)},
    }


def interface():
    public = [(module, name) for module in (indexer, text) for name in module.__all__]
    return {
        "flags": dict(flags(typer.main.get_command(app))),
        "names": [f"{module.__name__}.{name}" for module, name in public],
        "functions": {
            f"{module.__name__}.{name}": parameters(function)
            for module, name in public
            if inspect.isfunction(function := getattr(module, name))
        },
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    (folder / "recorded.json").write_text(json.dumps(write_index(folder) | interface(), indent=1))
