"""Completion, by pressing Tab in real shells."""

import os
import pty
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import indexer
from indexer.catalog.opening import open_catalog, versions_of
from indexer.store.contract import Record
from tests.api.people import assignment, run

ODD = "Zoë O'Neil $(touch ran) `x`!"
SHELLS = {
    "bash": (["--norc", "-i"], "source <(plagindex completion bash)"),
    "zsh": (["-f", "-i"], "source <(plagindex completion zsh)"),
    "fish": (["--no-config", "-i"], "plagindex completion fish | source"),
}


@pytest.fixture
def case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["annika-4711", "bo-5000", "cy-6000", f"{ODD}-7000"]
    assignment(tmp_path / "work", 1, names, **{"bo-5000": "annika-4711"})
    indexer.index("work", collection="cs/hw1", layout="{person}-{id}")
    return indexer.check().flagged[0].id


def completed(line):
    return run("completion", "fish", f"--line=plagindex {line}").stdout.splitlines()


def test_each_place_gets_its_own_kind_of_word(case):
    assert completed("com") == ["compare", "completion"]
    assert completed("text ") == ["compare", "pan", "train"]
    assert completed("check --format ") == ["csv", "json", "table"]
    assert completed("check --collection=") == ["--collection=cs/hw1"]
    assert completed("review ") == completed("compare --case ") == [case]
    assert completed(f"review --note 'a b' {case} ") == ["confirmed", "dismissed"]
    assert completed("remove cs/hw1/a") == ["cs/hw1/annika"]
    assert completed("compare --class work --index nowhere bo") == ["bo-5000"]
    assert completed("scan w") == completed("person --index nowhere a") == completed("person x\\") == []


def test_a_key_press_does_not_upgrade_the_index(case):
    old = b'{"format": 2, "analyser": 0, "state": "ready"}'
    with open_catalog(None) as catalog:
        catalog.records.put("versions", [Record("index", old)])
        assert completed("person an") == ["annika"]
        assert versions_of(catalog)["analyser"] == 0


def test_other_commands_do_not_load_it():
    code = "import sys, indexer.cli.main; print([m for m in sys.modules if 'completion.' in m and 'indexer' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.slow
@pytest.mark.parametrize("shell", SHELLS)
def test_a_shell_passes_on_exactly_what_was_completed(shell, case, tmp_path):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    typed = {
        "rev\t" + case[:3] + "\tdis\t": ["review", case, "dismissed"],
        "compare an\tZ\t": ["compare", "annika", ODD],
        'person "Zoë O\t': ["person", ODD],
        "remove --person id:4\t": ["remove", "--person", "id:4711"],
        "check --collection=c\t": ["check", "--collection=cs/hw1"],
        "scan wo\tbo\t": ["scan", "work/bo-5000"],
    }
    # In place of the command: it completes as the real one does, and otherwise writes down its arguments.
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/plagindex").write_text(
        f'#!/bin/sh\n[ "$1" = completion ] && exec "{sys.executable}" -m indexer "$@"\n'
        'printf "%s\\n" "$@" "" >> "$HOME/given"; echo "<done>"\n'
    )
    (tmp_path / "bin/plagindex").chmod(0o755)
    flags, loading = SHELLS[shell]
    path = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "HOME": str(tmp_path), "TERM": "dumb", "LC_ALL": "C.UTF-8"}
    screen, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen(["setsid", "--ctty", "--wait", shell, *flags], env=environment, **streams) as process:
        try:
            for line in (f"{loading}; plagindex ready", *(f"plagindex {keys}" for keys in typed)):
                os.write(screen, f"{line}\n".encode())
                shown = b""
                while b"<done>" not in shown:
                    assert select.select([screen], [], [], 60)[0], shown
                    shown += os.read(screen, 4096)
        finally:
            os.close(screen)
            os.close(terminal)
            process.kill()
    given = [
        [word.rstrip("/") for word in call.split("\n")] for call in Path("given").read_text().strip().split("\n\n")
    ]
    assert given == [["ready"], *typed.values()]
    assert not Path("ran").exists()
