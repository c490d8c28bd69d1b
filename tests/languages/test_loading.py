import subprocess
import sys
from pathlib import Path

import pytest

COURSE = str(Path(__file__).parents[2] / "tests/data/java/course")


def parsers_loaded_by(*arguments, folder):
    script = (
        "import atexit, sys\n"
        "atexit.register(lambda: print('\\n', *sorted({m.split('.')[0] for m in sys.modules if 'tree_sitter' in m})))\n"
        "from indexer.cli.main import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", script, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1].split()


@pytest.mark.slow
def test_a_run_loads_only_the_grammars_that_it_reads(tmp_path):
    index = ("--index", str(tmp_path / "index"))
    assert parsers_loaded_by("--help", folder=tmp_path) == []
    assert parsers_loaded_by("scan", COURSE, folder=tmp_path) == ["tree_sitter", "tree_sitter_java"]
    parsers_loaded_by("index", COURSE, *index, folder=tmp_path)
    assert parsers_loaded_by("status", *index, folder=tmp_path) == []
