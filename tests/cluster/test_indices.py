"""Shards, limits, blocks and lost indices on a real server."""

import random
import secrets
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from indexer.errors import InputError, StoreError
from indexer.model import digest_of
from indexer.retrieval.engine import Document, Query
from indexer.store.contract import Record
from indexer.store.location import open_store
from tests.cluster.kit import ask, document, found, instance_folders, query, terms
from tests.stores import CLUSTERS, fresh_location


def spread_of(alias):
    [index] = ask("GET", f"{alias}/_settings").values()
    return tuple(index["settings"]["index"][f"number_of_{what}"] for what in ("shards", "replicas"))


def test_three_shards_count_and_score_as_one_does(store, url, monkeypatch):
    chance = random.Random(3)
    documents = [document(str(n), {0, *chance.sample(range(1, 300), chance.randint(1, 40))}) for n in range(600)]
    queries = [query(chance.sample(range(300), 20)) for _ in range(10)]
    queries += [Query(asked.terms, None) for asked in queries]
    store.search.update("hw", 1, documents)
    on_one_shard = store.search.search(queries, 20)

    monkeypatch.setenv("PLAGINDEX_SHARDS", "3")
    store.rebuild(lambda fresh: fresh.generations() or fresh.update("hw", 1, documents))
    assert spread_of(f"{url}.search")[0] == "3"
    assert store.search.search(queries, 20) == on_one_shard
    every = terms(range(310))
    assert store.search.count(every).tolist() == [sum(term in each.terms for each in documents) for term in every]
    store.search.update("hw", 2, [], [each.digest for each in documents[:20]])
    assert store.search.count(every).tolist() == [sum(term in each.terms for each in documents[20:]) for term in every]


def test_shards_and_replicas_are_set_once_and_outlast_a_rebuild(url, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PLAGINDEX_SHARDS", "2")
        patch.setenv("PLAGINDEX_REPLICAS", "2")
        open_store(url, create=True).close()
    with closing(open_store(url)) as store:
        store.rebuild(lambda fresh: None)
    assert spread_of(f"{url}.records") == spread_of(f"{url}.search") == ("2", "2")


def test_answers_reach_past_the_window_of_ten_thousand_hits(store):
    documents = [document(str(n), [1]) for n in range(10_050)]
    digests = sorted(each.digest for each in documents)
    store.search.update("hw", 1, documents)
    assert sorted(store.search.documents("hw")) == digests
    assert [hit.digest for hit in store.search.search([query([1])], 10_020)[0]] == digests[:10_020]
    assert store.search.count(terms([1])).tolist() == [10_050] == [store.search.size().documents]


def test_names_stay_text(store):
    odd = '"$kind" %s %41 \udcff *\n{"match_all":{}}'
    store.records.put("kind", [Record(odd, b"v", (odd,)), Record("plain", b"w", ("plain",))])
    assert list(store.records.find("kind", [odd])) == [Record(odd, b"v", (odd,))]
    store.search.update(odd, 1, [Document("a" * 24, frozenset([odd]), terms([1]), 1)])
    assert store.search.generations() == {odd: 1}
    assert store.search.documents(odd) == {"a" * 24: {odd}}
    assert store.search.search([query([1])], 5, outside=odd) == [[]]
    assert store.search.search([Query(terms([1]), None, frozenset([odd]))], 5) == [[]]


def test_a_read_only_index_says_so_and_can_still_be_read(store, url):
    store.records.put("kind", [Record("k", b"v")])
    for block in ("write", "read_only_allow_delete"):  # The second is what a full disk brings, with status 429.
        ask("PUT", f"{url}.records/_settings", {f"index.blocks.{block}": True})
        with pytest.raises(StoreError, match="is read-only"):
            store.records.put("kind", [Record("k", b"new")])
        assert store.records.get("kind", ["k"]) == {"k": b"v"}
        ask("PUT", f"{url}.records/_settings", {f"index.blocks.{block}": None})


def test_a_lost_search_index_never_answers_nothing_found(store, url):
    store.search.update("hw", 1, [document("a", [1])])
    ask("DELETE", f"{url}.search.first")
    assert store.search.generations() == {}
    with pytest.raises(StoreError, match="reindex --rebuild"):
        found(store.search, [1])
    store.search.update("hw", 1, [document("a", [1])])
    assert found(store.search, [1]) == {digest_of("a")}


def test_lost_records_are_not_quietly_replaced(store, url):
    store.search.update("hw", 1, [document("a", [1])])
    ask("DELETE", f"{url}.records.first")
    for attempt in (
        lambda: store.records.put("kind", [Record("k", b"v")]),
        lambda: store.records.get("kind", ["k"]),
        lambda: open_store(url, create=True),
    ):
        with pytest.raises(StoreError, match="snapshot"):
            attempt()


def test_another_programs_index_and_a_newer_layout_are_left_alone(url):
    ask("PUT", f"{url}.records")
    with pytest.raises(InputError, match="another program"):
        open_store(url, create=True)
    ask("PUT", f"{url}.records/_mapping", {"_meta": {"plagindex": 2}})
    with pytest.raises(StoreError, match="newer plagindex"):
        open_store(url)


def test_a_missing_client_is_named_with_its_extra(url, monkeypatch):
    for client in ("elasticsearch", "opensearchpy"):
        monkeypatch.setitem(sys.modules, client, None)
    with pytest.raises(InputError, match=r"pip install 'plagindex\[(elasticsearch|opensearch)\]'"):
        open_store(url, create=True)


@pytest.mark.parametrize("_first", CLUSTERS[:1])
def test_erasing_leaves_no_trace_on_the_servers_disks(_first, tmp_path):
    folders = instance_folders()

    def erase(server):
        marker = secrets.token_hex(16)
        with fresh_location(server, tmp_path) as url, closing(open_store(url, create=True)) as store:
            uuids = [index["settings"]["index"]["uuid"] for index in ask("GET", f"{url}.*/_settings").values()]

            def traces():
                files = [file for uuid in uuids for file in folders[server].glob(f"data/**/{uuid}/**/*")]
                return {file for file in files if file.is_file() and marker.encode() in file.read_bytes()}

            # One record is too small a share of its segment to cause a merge, and one is its whole segment.
            store.records.put("kind", [Record(marker, b"v"), *(Record(f"k{n}", b"v") for n in range(200))])
            store.records.put("other", [Record(marker, b"v")])
            store.search.update("hw", 1, [document(str(n), [1]) for n in range(200)])
            store.search.update(marker, 1, [document("a", [1])])
            store.records.delete("kind", [marker])
            store.records.delete("other", [marker])
            store.search.forget(marker)
            assert traces()
            store.erase_deleted(lambda fresh: None)
            assert not traces()
            assert len(list(store.records.keys("kind"))) == store.search.size().documents == 200

    with ThreadPoolExecutor() as pool:  # Each server takes half a minute to let go of deleted documents.
        list(pool.map(erase, CLUSTERS))
