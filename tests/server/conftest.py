import pytest

from tests.server.running import serving
from tests.stores import location  # noqa: F401


@pytest.fixture
def server(location):  # noqa: F811
    with serving(location) as running:
        yield running
        assert "Traceback" not in running.log, running.log
