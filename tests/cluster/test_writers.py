"""Several machines at work on one index."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from indexer.errors import StoreError
from indexer.model import digest_of
from indexer.store.cluster import locks
from indexer.store.contract import Record
from indexer.store.location import open_store
from tests.cluster.kit import ask, document, found


@pytest.fixture(autouse=True)
def _quick_beats(monkeypatch):
    monkeypatch.setattr(locks, "BEAT_SECONDS", 0.1)


def test_machines_create_the_index_and_write_different_collections_at_once(url):
    together = threading.Barrier(3, timeout=60)

    def write(collection):
        together.wait()
        with closing(open_store(url, create=True)) as store, store.lock(collection):
            together.wait()
            store.search.update(collection, 1, [document(collection, [1])])

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, "abc"))
    with closing(open_store(url)) as store:
        assert store.search.generations() == dict.fromkeys("abc", 1)


def test_a_write_under_way_at_the_end_of_a_rebuild_is_waited_for_and_kept(store, other):
    writing, rebuilt = threading.Event(), threading.Event()

    def write():
        with other.lock("late"):
            writing.set()
            rebuilt.wait(60)
            other.search.update("late", 1, [document("late", [1])])
            other.records.put("collections", [Record("late", b"")])

    def catch_up(fresh):
        for collection in list(store.records.keys("collections")):
            fresh.update(collection, 1, [document(collection, [1])])
        rebuilt.set()

    with ThreadPoolExecutor(1) as pool:
        written = pool.submit(write)
        writing.wait(60)
        store.rebuild(catch_up)
        written.result()
    assert found(other.search, [1]) == {digest_of("late")}


def test_lookups_get_whole_answers_while_indices_are_swapped(store, other, url):
    documents = [document(str(n), [1]) for n in range(50)]
    store.search.update("hw", 1, documents)

    def catch_up(fresh):
        with pytest.raises(StoreError, match="is rebuilding"):
            other.rebuild(lambda _: None)
        fresh.update("hw", 1, documents)

    with ThreadPoolExecutor(1) as pool:
        rebuilding = pool.submit(store.rebuild, catch_up)
        while not rebuilding.done():
            assert len(found(other.search, [1])) == 50
            assert other.search.generations() == {"hw": 1}
        rebuilding.result()
    assert len(ask("GET", f"{url}.search.*/_alias")) == 1


def test_a_rebuild_whose_index_is_erased_does_not_swap(store, other):
    store.search.update("hw", 1, [document("old", [1])])
    with pytest.raises(StoreError, match="unfinished search index was deleted"):
        store.rebuild(lambda fresh: (other.erase_deleted(print), fresh.update("hw", 1, [])))
    assert found(store.search, [1]) == {digest_of("old")}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells that a lock's holder was on this machine")
def test_the_lock_of_a_process_that_died_here_is_free_at_once(store, url, monkeypatch):
    monkeypatch.setattr(locks, "LEASE_SECONDS", 3600)
    dies = f"import os, indexer.store.location as l\nwith l.open_store({url!r}).lock('hw'): os._exit(0)"
    subprocess.run([sys.executable, "-c", dies], check=True)
    [dead] = ask("GET", f"{url}.locks/_doc/table")["_source"]["holders"]
    with store.lock("hw"):
        assert dead not in ask("GET", f"{url}.locks/_doc/table")["_source"]["holders"]


def test_a_stalled_writer_loses_its_lock_and_writes_no_more(store, other, monkeypatch):
    monkeypatch.setattr(locks, "LEASE_SECONDS", 0.5)
    monkeypatch.setattr(store._locks, "_beat_until", lambda released: None)
    with store.lock("hw"), other.lock("hw"):
        with pytest.raises(StoreError, match="another took over"):
            store.records.put("kind", [Record("stale", b"")])
        other.records.put("kind", [Record("fresh", b"")])
    assert list(store.records.keys("kind")) == ["fresh"]
