import shutil
import subprocess
import sys

import numpy as np
import pytest

from indexer import text
from indexer.errors import InputError
from indexer.text import corpora
from indexer.text.weights import SHIPPED, load_weights
from indexer.text.wordpairs.detector import ENGLISH_MODEL, TRANSLATION_MODEL, PairClassifier
from tests.text.samples import COPIED, HONEST, SOURCE


@pytest.fixture(scope="module")
def small_corpus(prose_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    for part in (prose_data / "pan13-train").iterdir():
        if part.name != "pairs":
            (folder / part.name).symlink_to(part)
    lines = (prose_data / "pan13-train/pairs").read_text().splitlines(keepends=True)
    (folder / "pairs").write_text("".join(lines[::45]))
    return folder


def test_training_is_reproducible_and_its_model_works(small_corpus, tmp_path):
    first, second = (text.train(small_corpus, tmp_path / name, detectors=["default"], seed=3) for name in "ab")
    assert first.written[0].read_bytes() == second.written[0].read_bytes()
    assert len(text.find_passages(COPIED, SOURCE, models=tmp_path / "a")) == 1
    assert text.find_passages(HONEST, SOURCE, models=tmp_path / "a") == []


def test_the_wordnet_classifier_trains_from_a_pan_corpus(small_corpus, wordnet, tmp_path):
    text.train(small_corpus, tmp_path, detectors=["wordnet-svm"])
    assert len(text.find_passages(COPIED, SOURCE, detector="wordnet-svm", models=tmp_path)) == 1


def test_training_reproduces_the_shipped_translation_model_and_names_what_it_left_out(prose_data, tmp_path):
    for name in ("pud-indonesian-english", "nusax-mt"):
        (tmp_path / name).symlink_to(prose_data / name)
    training = text.train(tmp_path, tmp_path / "models")
    assert {skipped.path for skipped in training.skipped} == {
        "default",
        ENGLISH_MODEL,
        "lstm",
        "densenet",
        "wordnet-svm",
    }
    fresh, shipped = (load_weights(folder, TRANSLATION_MODEL) for folder in (tmp_path / "models", None))
    assert fresh["svm.weights"] == pytest.approx(shipped["svm.weights"], abs=0.05)


@pytest.mark.parametrize(("kind", "least"), [("svm", 0.85), ("naive-bayes", 0.7)])
def test_shipped_word_pair_models_keep_their_accuracy(prose_data, kind, least):
    translations = corpora.nusax_translations(prose_data / "nusax-mt", held_out=True)
    for model, pairs in (
        (ENGLISH_MODEL, corpora.paraphrases(prose_data / "pan10-sentence-pairs", held_out=True)[::4]),
        (TRANSLATION_MODEL, corpora.with_mismatches(translations, seed=0)),
    ):
        margins = PairClassifier(kind, load_weights(None, model)).margins([p.a for p in pairs], [p.b for p in pairs])
        assert np.mean((margins > 0) == [pair.copied for pair in pairs]) >= least


def test_a_folder_without_data_says_what_training_needs(tmp_path):
    with pytest.raises(InputError, match="a PAN corpus"):
        text.train(tmp_path, tmp_path / "models", detectors=["default"])
    assert not (tmp_path / "models").exists()


def test_missing_damaged_pickled_and_wrong_models_are_refused(tmp_path):
    path = tmp_path / "default.npz"
    for spoil, message in (
        (lambda: None, "There is no model"),
        (lambda: path.write_bytes((SHIPPED / "default.npz").read_bytes()[:999]), "not a plagindex model"),
        (lambda: np.savez(path, model=np.array([{}], object)), "not a plagindex model"),
        (lambda: shutil.copy(SHIPPED / "lstm.npz", path), "not the `default` model"),
    ):
        spoil()
        with pytest.raises(InputError, match=message):
            text.find_passages(COPIED, SOURCE, models=tmp_path)


def last_words_of(program):
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    return (run.stdout + run.stderr).splitlines()[-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "name", "extra"),
    [("Stemmer", "default", "text"), ("sklearn", "tfidf", "text"), ("keras", "lstm", "deep")],
)
def test_a_missing_extra_is_named(module, name, extra):
    hide = f"import sys; sys.modules[{module!r}] = None"
    message = last_words_of(f"{hide}; from indexer import text; text.find_passages('a', 'b', detector={name!r})")
    assert message.startswith("indexer.errors.PlagindexError")
    assert f"pip install 'plagindex[{extra}]'" in message


@pytest.mark.slow
def test_missing_wordnet_comes_with_the_command_that_fetches_it():
    hide = "import nltk; nltk.data.path.clear()"
    message = last_words_of(f"{hide}; from indexer import text; text.find_passages('a', 'b', detector='wordnet-svm')")
    assert "python -m nltk.downloader wordnet wordnet_ic" in message


def test_neither_the_commands_nor_the_default_detector_import_a_heavy_library():
    loaded = "print(sorted({'numpy', 'scipy', 'sklearn', 'nltk', 'keras', 'Stemmer'} & set(sys.modules)))"
    assert last_words_of(f"import sys, indexer.cli.text_commands, indexer.analysis.words; {loaded}") == "[]"
    run = "import sys; from indexer import text; text.find_passages('a', 'b')"
    assert last_words_of(f"{run}; {loaded}") == "['Stemmer', 'numpy']"
