"""Small invented courses, and the command line in this process."""

import json

from typer.testing import CliRunner

from indexer.cli.main import app
from tests.catalog.course import program, write

NAMES = ("ann", "bo", "cy", "dee", "eli", "fay", "gus", "hal")


def assignment(folder, number, names=NAMES, **copies):
    """Everyone's own program. `bo="ann"` gives Bo the one that Ann has."""
    seeds = {name: 100 * number + place for place, name in enumerate(names)}
    return write(folder, **{name: seeds[copies.get(name, name)] for name in names})


def borrow(folder, number, *names):
    """They share a few lines, which is far too little for a flag."""
    lines = program(9000 + number).splitlines()[2:6]
    for name in names:
        (folder / name / "Extra.java").write_text("class Extra {\n" + "\n".join(lines) + "\nreturn c; } }\n")


def run(*arguments, **options):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)
    assert done.exit_code == 0, done.output
    return done


def as_json(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


def sides(pairs):
    return {frozenset((pair.a, pair.b)) for pair in pairs}


def two(*pairs):
    return {frozenset(pair.split("+")) for pair in pairs}
