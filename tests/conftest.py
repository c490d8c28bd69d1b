import os

import pytest

from tests.shared import NO_DATA
from tests.stores import CLUSTERS

_SLOW_FIXTURES = {"prose_data", "secured", "browser"}


@pytest.fixture(autouse=True)
def _private_home(tmp_path_factory, monkeypatch):
    """No test may touch the user's own index."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    for name in ("PLAGINDEX_INDEX", "PLAGINDEX_CONFIG"):
        monkeypatch.delenv(name, raising=False)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test is slow if it needs a server, a browser or the shared data."""
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        on_server = any(value in CLUSTERS for value in given.values() if isinstance(value, str))
        if on_server or _SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if os.environ.get("PLAGINDEX_NO_SKIPS") and any(NO_DATA not in str(report.longrepr) for report in skipped):
        reporter.write_line("\nPLAGINDEX_NO_SKIPS is set, so the skipped tests fail the run.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
