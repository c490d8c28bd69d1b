"""The container's nightly script, with the real command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import indexer
from tests.cluster.kit import ROOT


def test_new_cases_are_reported_once_even_when_a_source_is_missing(tmp_path):
    index, gone = tmp_path / "index", shutil.copytree(ROOT / "examples/course/amira", tmp_path / "gone/amira").parent
    indexer.index(str(ROOT / "examples/course"), index=index)
    indexer.index(str(gone), role="archive", index=index)
    shutil.rmtree(gone)

    def night(reports):
        reports.mkdir()
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        settings = {"PATH": path, "PLAGINDEX_INDEX": str(index), "NIGHTLY_REPORTS": str(reports)}
        run = subprocess.run([ROOT / "docker/nightly", "now"], env=os.environ | settings, cwd=tmp_path)
        assert run.returncode == 1
        assert len(list(reports.glob("*.html"))) == 1
        return next(reports.glob("*.csv")).read_text().splitlines()[1:]

    assert night(tmp_path / "first")
    assert not night(tmp_path / "second")
