import pytest

from tests.server.running import serving
from tests.stores import STORES, fresh_location


@pytest.fixture(params=STORES[:2])
def location(request, tmp_path, monkeypatch):
    """The embedded store and one cluster. The stores' own tests show that the other clusters behave alike."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with fresh_location(request.param, tmp_path) as fresh:
        yield fresh


@pytest.fixture
def server(location):
    with serving(location) as running:
        yield running
        assert "Traceback" not in running.log, running.log
