import shutil

import pytest

from tests.courses.term import begin


@pytest.fixture(scope="session")
def honest_term(tmp_path_factory):
    begin(root := tmp_path_factory.mktemp("term"))
    return root


@pytest.fixture
def term(honest_term, tmp_path, monkeypatch):
    """The working directory, with `skeleton/` and `clones/` in it."""
    root = shutil.copytree(honest_term, tmp_path / "term")
    monkeypatch.chdir(root)
    return root
