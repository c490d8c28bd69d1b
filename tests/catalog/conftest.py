import pytest

from tests.stores import STORES, fresh_location


@pytest.fixture(params=STORES[:2])
def location(request, tmp_path, monkeypatch):
    """One server is enough here: the contract suite shows that they all behave alike."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with fresh_location(request.param, tmp_path) as fresh:
        yield fresh
