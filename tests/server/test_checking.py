"""Checks run outside the server's process, which is left to answer."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest

import indexer
from indexer.analysis import lexemes
from indexer.catalog.opening import open_catalog
from indexer.catalog.tokens import AccessToken, TokenRole
from indexer.errors import PlagindexError
from indexer.pipeline.rounds.round import Round
from indexer.report.page_data import PageData
from indexer.server.apart import run_apart
from indexer.server.checks import Checks
from indexer.server.visible import KeptEngines, VisibleCorpus
from tests.catalog.course import write
from tests.server.classes import COPIED, honest, with_a_copy

pytestmark = pytest.mark.slow

ANN = AccessToken("", "Ann", TokenRole.REVIEWER, (), "", "")


def test_a_process_that_is_killed_or_fails_says_so():
    with pytest.raises(PlagindexError, match="was killed"):
        run_apart(partial(signal.raise_signal, signal.SIGKILL))
    with pytest.raises(FileNotFoundError) as failure:
        run_apart(partial(os.stat, ""))
    assert "Traceback" in failure.value.__notes__[0]


@pytest.fixture
def index(tmp_path):
    indexer.index(write(tmp_path / "hw", **with_a_copy(12)), index=tmp_path / "index")
    indexer.index(write(tmp_path / "old", **honest(5, 30), cy=COPIED), role="archive", index=tmp_path / "index")
    return tmp_path / "index"


@pytest.fixture
def checked(index):
    @contextmanager
    def corpus_for(token, collection):
        with open_catalog(index) as catalog:
            yield VisibleCorpus(catalog, token, KeptEngines(), collection)

    def check():
        with corpus_for(ANN, "hw") as corpus:
            checks.start(corpus, "hw").outcome.result()
            return checks.latest(corpus, "hw")

    with ThreadPoolExecutor(1) as workers:
        checks = Checks(workers, index, corpus_for)
        yield check


def undated(pages):
    return [page | {"created": ""} for page in pages]


@pytest.mark.parametrize("is_recalled", [False, True])
def test_the_server_judges_no_class_itself_and_shows_the_commands_cases(index, checked, monkeypatch, is_recalled):
    if is_recalled:
        indexer.check("hw", index=index)
    with monkeypatch.context() as patch:
        patch.delattr(Round, "judge")
        check = checked()
        opened = undated(map(check.opened, check.result.pairs))
    expected = indexer.check("hw", index=index)
    assert len(opened) == 3 and opened == undated(map(PageData(expected).case, expected.pairs))


def test_the_next_check_reads_no_classmate_again_until_something_is_erased(index, checked, tmp_path, monkeypatch):
    read, lexemes_by = [], lexemes.lexemes_by
    monkeypatch.setattr(lexemes, "lexemes_by", lambda grammar, text: read.append(text) or lexemes_by(grammar, text))

    def read_for_the_cases():
        check = checked()
        read.clear()
        for pair in check.result.pairs:
            check.opened(pair)
        return set(read)

    classmate, late = honest(1)["s01"], honest(1, 50)
    assert classmate in read_for_the_cases()
    indexer.index(write(tmp_path / "hw", **late), index=index)
    assert read_for_the_cases() == set(late.values())
    indexer.remove("hw/s02", index=index)
    assert classmate in read_for_the_cases()
