"""A fresh index location on each store under test.

Use `from tests.stores import location  # noqa: F401`, or `fresh_location` where a test needs several.
"""

import json
import os
import urllib.request
import uuid
from contextlib import contextmanager

import pytest

_NO_SERVER = pytest.mark.skip(reason="no search server: set PLAGINDEX_TEST_CLUSTERS to the base URLs of some")
CLUSTERS = os.environ.get("PLAGINDEX_TEST_CLUSTERS", "").split() or [pytest.param("cluster", marks=_NO_SERVER)]
STORES = ["embedded", *CLUSTERS]


@contextmanager
def fresh_location(store, folder):
    name = f"test{uuid.uuid4().hex[:12]}"
    if store == "embedded":
        yield str(folder / name)
        return
    server = store.rstrip("/")
    try:
        yield f"{server}/{name}"
    finally:
        with urllib.request.urlopen(f"{server}/_cat/indices/{name}*?format=json&h=index") as reply:
            indices = ",".join(row["index"] for row in json.load(reply))
        if indices:
            urllib.request.urlopen(urllib.request.Request(f"{server}/{indices}", method="DELETE")).close()


@pytest.fixture(params=STORES)
def location(request, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with fresh_location(request.param, tmp_path) as fresh:
        yield fresh
