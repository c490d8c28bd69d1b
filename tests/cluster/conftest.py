import os
from contextlib import closing

import pytest

from indexer.store.cluster import failures
from indexer.store.location import open_store
from tests.stores import CLUSTERS, fresh_location


@pytest.fixture(autouse=True)
def _plain_settings(monkeypatch):
    for name in list(os.environ):
        if name.startswith("PLAGINDEX_") and not name.startswith(("PLAGINDEX_TEST_", "PLAGINDEX_NO_SKIPS")):
            monkeypatch.delenv(name)
    monkeypatch.setattr(failures, "FAULT_SECONDS", 0.4)


@pytest.fixture(params=CLUSTERS)
def url(request, tmp_path):
    with fresh_location(request.param, tmp_path) as fresh:
        yield fresh


@pytest.fixture
def store(url):
    with closing(open_store(url, create=True)) as opened:
        yield opened


@pytest.fixture
def other(store, url):
    with closing(open_store(url)) as opened:
        yield opened
