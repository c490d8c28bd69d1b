import json
import tarfile
from pathlib import Path

import pytest


@pytest.fixture
def released(tmp_path):
    """A course and its whole index folder, as record_release.py left them under release 0.1.0."""
    with tarfile.open(Path(__file__).parents[1] / "data/release-0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "course"


@pytest.fixture
def recorded(released):
    """What that release printed and offered."""
    return json.loads((released / "recorded.json").read_text())
