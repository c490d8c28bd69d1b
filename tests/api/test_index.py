import os
import pickle
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import indexer
from indexer.catalog import opening
from tests.catalog.conftest import location  # noqa: F401

COURSE = Path(__file__).parents[2] / "tests/data/java/course"


@pytest.fixture
def index(location):  # noqa: F811
    with indexer.Index(location) as opened:
        opened.add(COURSE, collection="2026")
        yield opened


def matches(index, name):
    return {pair.b for pair in index.lookup(COURSE / name).pairs if pair.flagged}


def test_it_sees_what_another_process_wrote(index, location, tmp_path):  # noqa: F811
    assert matches(index, "bruno") == set()
    shutil.copytree(COURSE / "bruno", tmp_path / "2025/ida")
    shutil.copytree(COURSE / "hugo", tmp_path / "2025/jo")
    command = [sys.executable, "-m", "indexer", "index", tmp_path / "2025", "--role", "archive", "--index", location]
    subprocess.run(command, check=True, capture_output=True)
    assert matches(index, "bruno") == {"2025/ida"}
    indexer.reindex(rebuild=True, index=location)
    assert matches(index, "bruno") == {"2025/ida"}


def test_it_follows_a_folder_that_was_replaced(tmp_path):
    with indexer.Index(tmp_path / "index") as index:
        with pytest.raises(indexer.InputError, match="There is no index"):
            index.status()
        index.add(COURSE)
        assert index.status().submissions == 8
        shutil.rmtree(tmp_path / "index")
        indexer.index(COURSE, collection="other", index=tmp_path / "index")
        assert matches(index, "greta") == {"other/chen"}


def test_a_relative_path_means_the_folder_at_the_time_of_opening(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    index = indexer.Index("index")
    index.add(COURSE)
    monkeypatch.chdir(COURSE)
    assert index.status().index == str(tmp_path / "index")


def test_threads_that_write_take_turns_while_others_read(index):
    with ThreadPoolExecutor(4) as pool:
        added = [pool.submit(index.add, COURSE, collection=f"old{n}", role="archive") for n in range(3)]
        read = [pool.submit(lambda: len(index.submissions("2026"))) for _ in range(12)]
    assert [each.result().sources[0].added for each in added] == [8, 8, 8]
    assert {each.result() for each in read} == {8}
    assert index.status().submissions == 32


def test_threads_that_find_it_outdated_wait_for_one_upgrade(index, monkeypatch):
    monkeypatch.setattr(opening, "ANALYSER_VERSION", opening.ANALYSER_VERSION + 1)
    stages = []

    def progress(stage, *_):
        stages.append(stage)
        time.sleep(0.2)  # Longer than a writer waits for the store's lock.

    with ThreadPoolExecutor(4) as pool:
        assert [status.submissions for status in pool.map(lambda _: index.status(progress=progress), "abcd")] == [8] * 4
    assert stages.count("Analysing the stored files again") == 1


def test_it_serves_both_sides_of_a_fork(index):
    assert index.status().submissions == 8
    if not (child := os.fork()):
        try:
            os._exit(any(index.status().submissions != 8 for _ in range(5)))
        finally:
            os._exit(2)
    assert all(len(index.submissions("2026")) == 8 for _ in range(5))
    assert os.waitpid(child, 0)[1] == 0


def test_it_and_its_summaries_pickle(index, tmp_path):
    case = index.check().flagged[0].id
    (tmp_path / "roster.toml").write_text('[partners]\n2026 = [["amira", "nobody"]]')
    (tmp_path / "verdicts.json").write_text(f'{{"verdicts": [{{"id": "{case}", "verdict": "dismissed"}}]}}')
    summaries = [
        index.add(COURSE, collection="2026", dry_run=True),
        index.reindex(),
        index.status(),
        index.submissions("2026"),
        index.review(case, "confirmed", "Seen"),
        index.import_reviews(tmp_path / "verdicts.json"),
        index.roster(tmp_path / "roster.toml"),
        index.remove("2026/hugo", dry_run=True),
        index.explain(COURSE / "hugo"),
    ]
    assert pickle.loads(pickle.dumps(summaries)) == summaries
    with pickle.loads(pickle.dumps(index)) as copy:
        assert copy.reviews() == index.reviews()
