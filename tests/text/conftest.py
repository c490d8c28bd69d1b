import pytest

from indexer.text.kinds import NEURAL_DETECTORS, SEMANTIC_DETECTORS, DetectorName
from tests.shared import SHARED, unpacked


@pytest.fixture(scope="session")
def prose_data(tmp_path_factory):
    return unpacked("text", tmp_path_factory)


@pytest.fixture(scope="session")
def plagdet_script(prose_data):
    return SHARED / "plagdet.py"


@pytest.fixture(scope="session")
def wordnet(prose_data):
    import nltk

    from indexer.text.semantic.lexicon import lexicon

    nltk.data.path.insert(0, str(prose_data / "wordnet-3.0"))
    return lexicon()


@pytest.fixture(
    params=[
        pytest.param(name.value, marks=[pytest.mark.slow] if name in SEMANTIC_DETECTORS else [])
        for name in DetectorName
    ]
)
def detector(request):
    """The name of each detector whose needs are met."""
    if request.param in SEMANTIC_DETECTORS:
        request.getfixturevalue("wordnet")
    if request.param in NEURAL_DETECTORS:
        pytest.importorskip("jax", reason="the `deep` extra is not installed")
    return request.param
