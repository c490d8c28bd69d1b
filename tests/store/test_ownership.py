import os

import pytest

import indexer
from tests.catalog.course import write

SERVICE_USER = 4711


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can write to another user's index.")
def test_what_root_writes_belongs_to_the_owner_of_the_index(tmp_path):
    index, outside = tmp_path / "index", tmp_path / "outside"
    indexer.index(write(tmp_path / "hw", ann=1, bo=2), index=index)
    for path in index, *index.rglob("*"):
        os.chown(path, SERVICE_USER, SERVICE_USER)
    outside.touch()
    (index / "link").symlink_to(outside)
    indexer.remove("hw/ann", index=index)
    assert {path.lstat().st_uid for path in index.rglob("*")} == {SERVICE_USER}
    assert outside.stat().st_uid == 0
