"""Interrupted writes. PLAGINDEX_TEST_KILLS sets the number of kills, and PLAGINDEX_TEST_SMALL_DISK a folder to fill."""

import itertools
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from indexer import index, reindex, remove, status
from indexer.catalog.reading import open_corpus
from indexer.errors import InputError
from indexer.store.embedded.records import SqliteRecords
from indexer.store.embedded.search import TantivySearch
from tests.catalog.course import query_for, state, write

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("PLAGINDEX_TEST_KILLS", "4"))
RUN = """
import sys
from indexer import index, reindex
from indexer.catalog import collection_updater, source_updater
from indexer.errors import StoreError
collection_updater.BATCH_FILES = 70
folder, source = sys.argv[1:]
print(flush=True)
try:
    index(source, index=folder) if source else reindex(index=folder, prune=True, rebuild=True)
except StoreError as error:
    sys.exit(str(error))
"""


def start(folder, source="", **options):
    command = [sys.executable, "-c", RUN, folder, source]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
    process.stdout.readline()
    return process


def assert_old_or_new(folder, old, new):
    """Each submission is in one of its two states, none has gone missing, and each can be found."""
    with open_corpus(folder) as corpus:
        present = corpus.submissions("hw")
        assert set(present) <= {*old, *new}
        assert {each.name for each in present} >= {each.name for each in old} & {each.name for each in new}
        hits = corpus.engine.search([query_for(corpus, each) for each in present], 1)
        assert [best.digest for [best] in hits] == [each.files[0].digest for each in present]
    assert status(index=folder).submissions == len(present)


class Night:
    """An index of a class, and that class after some have rewritten, joined, copied or left."""

    def __init__(self, root, students):
        self.source = write(root / "hw", **{f"s{n}": n for n in range(students)})
        self.before = root / "before"
        index(self.source, index=self.before)
        self.old = state(self.before)["submissions"]
        write(self.source, copier=1, newcomer=9999, **{f"s{n}": 1000 + n for n in range(0, students, 2)})
        for n in range(3, students, 10):
            shutil.rmtree(self.source / f"s{n}")
        index(self.source, index=root / "clean")
        self.clean = state(root / "clean")
        self.new = self.clean["submissions"]


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    return Night(tmp_path_factory.mktemp("night"), 130)


def assert_recovers(folder, night, first):
    with suppress(InputError):  # Stopped before there was an index.
        assert_old_or_new(folder, [] if first else night.old, night.new)
    assert first or (folder / "records.sqlite").exists()
    index(night.source, index=folder) if first else reindex(index=folder, prune=True)
    assert state(folder) == night.clean
    assert status(index=folder).warnings == []


@pytest.mark.parametrize("first", [True, False], ids=["index", "reindex"])
def test_a_run_killed_at_any_moment_is_finished_by_the_next(night, tmp_path, first):
    def begin(name):
        folder = tmp_path / name
        if not first:
            shutil.copytree(night.before, folder)
        return folder, start(folder, night.source if first else "", start_new_session=True)

    _, whole = begin("whole")
    started = time.monotonic()
    assert whole.communicate()[1] == ""
    duration, chance, killed = time.monotonic() - started, random.Random(first), 0
    while killed < KILLS / 2:
        folder, process = begin("killed")
        time.sleep(chance.uniform(0, duration))
        process.kill()  # Only the parent: its workers must not keep the lock.
        killed += process.wait() == -signal.SIGKILL
        try:
            assert_recovers(folder, night, first)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()
        shutil.rmtree(folder)


def test_deletions_left_by_a_commit_that_was_cut_short_do_not_block_the_rerun(night, tmp_path):
    finished, folder = (shutil.copytree(night.before, tmp_path / name) for name in ("finished", "cut"))
    reindex(index=finished, prune=True)
    left = list(finished.glob("search/*/*.del"))
    assert left
    for deletions in left:
        shutil.copy(deletions, folder / deletions.relative_to(finished))
    assert_recovers(folder, night, first=False)


@pytest.mark.parametrize(("first", "kilobytes"), [(True, 20), (True, 300), (False, 40), (False, 250)])
def test_a_full_disk_gives_one_message_and_loses_nothing(night, tmp_path, first, kilobytes):
    small_disk = os.environ.get("PLAGINDEX_TEST_SMALL_DISK")
    folder = Path(small_disk or tmp_path) / tmp_path.name
    if not first:
        shutil.copytree(night.before, folder)
    ballast = folder.parent / "ballast"
    if small_disk:
        ballast.write_bytes(bytes(shutil.disk_usage(small_disk).free - 1000 * kilobytes))

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000 * kilobytes, resource.RLIM_INFINITY))

    process = start(folder, night.source if first else "", preexec_fn=None if small_disk else limit_files)
    [message] = process.communicate()[1].splitlines()
    assert "disk has space" in message
    ballast.unlink(missing_ok=True)
    assert_recovers(folder, night, first)
    shutil.rmtree(folder)


def interruptions(monkeypatch, command):
    """Runs the command again and again, each time stopped one write later, until it gets through."""
    for allowed in itertools.count():
        writes = itertools.count()

        def stopping(write, writes=writes, allowed=allowed):
            def stopped(*arguments):
                *first, last = arguments
                last = last if isinstance(last, dict) else list(last)
                if last and next(writes) == allowed:
                    raise KeyboardInterrupt
                return write(*first, last)

            return stopped

        with monkeypatch.context() as patch:
            for owner, name in [(SqliteRecords, "put"), (SqliteRecords, "delete"), (TantivySearch, "_point")]:
                patch.setattr(owner, name, stopping(getattr(owner, name)))
            try:
                command()
            except KeyboardInterrupt:
                pass
            else:
                assert allowed > 10
                return
        yield


def test_a_reindex_may_stop_between_any_two_writes(tmp_path, monkeypatch):
    night, folder = Night(tmp_path, 5), tmp_path / "index"
    shutil.copytree(night.before, folder)
    for _ in interruptions(monkeypatch, lambda: reindex(index=folder, prune=True)):
        assert_recovers(folder, night, first=False)
        shutil.rmtree(folder)
        shutil.copytree(night.before, folder)


def test_an_interrupted_removal_is_finished_by_running_it_again(tmp_path, monkeypatch):
    folder, before = tmp_path / "index", tmp_path / "before"
    index([write(tmp_path / "hw", ann=1, bo=2), write(tmp_path / "zzmarker", cy=3, di=4)], index=before)
    index(tmp_path / "hw", index=tmp_path / "clean")
    shutil.copytree(before, folder)
    for _ in interruptions(monkeypatch, lambda: remove(collections="zzmarker", index=folder)):
        assert state(folder)["submissions"][:2] == state(before)["submissions"][:2]
        remove(collections="zzmarker", index=folder)
        assert state(folder) == state(tmp_path / "clean")
        assert not any(b"zzmarker" in path.read_bytes() for path in folder.rglob("*") if path.is_file())
        shutil.rmtree(folder)
        shutil.copytree(before, folder)
