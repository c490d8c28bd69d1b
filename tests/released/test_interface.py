"""Every command, option, name and keyword of release 0.1.0 is still there."""

import inspect
import pkgutil

import typer

from indexer.cli.main import app
from tests.released.record_release import flags, parameters


def test_each_command_still_takes_its_options(recorded):
    now = dict(flags(typer.main.get_command(app)))
    assert {command: set(then) - set(now[command]) for command, then in recorded["flags"].items()} == {
        command: set() for command in recorded["flags"]
    }


def test_each_function_still_takes_its_arguments(recorded):
    for name in recorded["names"]:
        found = pkgutil.resolve_name(":".join(name.rsplit(".", 1)))
        assert inspect.isfunction(found) == (name in recorded["functions"]), name
        if then := recorded["functions"].get(name):
            now = parameters(found)
            assert now["positional"][: len(then["positional"])] == then["positional"], name
            assert set(then["keywords"]) <= set(now["keywords"]), name
            assert then["defaults"].items() <= now["defaults"].items(), name
