import sys
import tarfile
from pathlib import Path

import pytest

from indexer.text.kinds import NEURAL_DETECTORS, SEMANTIC_DETECTORS, DetectorName

SHARED = Path(__file__).resolve().parents[3] / "shared"


def _may_start_jax(item):
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return any(isinstance(value, str) and value in NEURAL_DETECTORS for value in values)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """A process that has started JAX's threads can deadlock when it forks, so those tests end the whole run."""
    items.sort(key=_may_start_jax)


@pytest.fixture(autouse=True)
def _jax_starts_last(request):
    was_started = "jax" in sys.modules
    yield
    if "jax" in sys.modules and not was_started:
        assert _may_start_jax(request.node), "Name the neural detector in a parameter, so that this test runs last."


@pytest.fixture(scope="session")
def prose_data(tmp_path_factory):
    archive = SHARED / "data/text.tar.xz"
    if not archive.exists():
        pytest.skip("the prose data sets are not in ../shared")
    folder = tmp_path_factory.mktemp("prose")
    with tarfile.open(archive, "r|xz") as members:
        members.extractall(folder, filter="data")
    return folder / "text"


@pytest.fixture(scope="session")
def plagdet_script(prose_data):
    return SHARED / "plagdet.py"


@pytest.fixture(scope="session")
def wordnet(prose_data):
    import nltk

    from indexer.text.semantic.lexicon import lexicon

    nltk.data.path.insert(0, str(prose_data / "wordnet-3.0"))
    return lexicon()


@pytest.fixture(params=[name.value for name in DetectorName])
def detector(request):
    """The name of each detector whose needs are met."""
    if request.param in SEMANTIC_DETECTORS:
        request.getfixturevalue("wordnet")
    if request.param in NEURAL_DETECTORS:
        pytest.importorskip("jax", reason="the `deep` extra is not installed")
    return request.param
