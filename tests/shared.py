"""The public data sets, which are kept beside the checkout and not in it."""

import os
import tarfile
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("PLAGINDEX_TEST_SHARED") or Path(__file__).resolve().parents[2] / "shared")
NO_DATA = "no shared data"
"""The one reason for a skip that CI accepts."""


def unpacked(name, tmp_path_factory):
    archive = SHARED / f"data/{name}.tar.xz"
    if not archive.exists():
        pytest.skip(f"{NO_DATA}: {archive} is missing. PLAGINDEX_TEST_SHARED names another folder.")
    folder = tmp_path_factory.mktemp(name)
    with tarfile.open(archive, "r|xz") as members:
        members.extractall(folder, filter="data")
    return folder / name
