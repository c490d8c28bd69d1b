import os

import pytest


@pytest.fixture(autouse=True)
def _private_home(tmp_path_factory, monkeypatch):
    """No test may touch the user's own index."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    for name in ("PLAGINDEX_INDEX", "PLAGINDEX_CONFIG"):
        monkeypatch.delenv(name, raising=False)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("PLAGINDEX_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nPLAGINDEX_NO_SKIPS is set, so the skipped tests fail the run.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
