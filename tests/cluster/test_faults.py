"""A real server's answers, spoiled on the way in each manner that a cluster under strain spoils them."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest

from indexer.errors import StoreError
from indexer.store.cluster import failures, locks
from indexer.store.contract import Record
from indexer.store.location import open_store
from tests.cluster.kit import Relay, ask, document, found, query, serving, terms

BUSY = {"type": "es_rejected_execution_exception", "reason": "queue is full"}
RECORDS = [Record(f"k{n:02}", bytes([n]) * 300) for n in range(40)]


@pytest.fixture
def relay(url):
    return Relay(url)


@pytest.fixture
def store(url, relay, monkeypatch):
    monkeypatch.setenv("PLAGINDEX_API_KEY", "aWQ6a2V5")
    with serving(relay) as server, closing(open_store(f"{server}/search/{url.split('/')[-1]}", True)) as opened:
        yield opened


def spoiling(endpoint, edit):
    def spoil(path, body, forward):
        status, reply = forward(body)
        if endpoint in path:
            edit(reply)
        return status, reply

    return spoil


def test_each_product_is_reached_through_its_own_client_with_the_api_key(store, relay, url, caplog):
    caplog.set_level("DEBUG")
    store.search.size()
    assert {headers["authorization"] for _, headers, _ in relay.requests} == {"ApiKey aWQ6a2V5"}
    assert "_msearch" in caplog.text
    assert "aWQ6a2V5" not in caplog.text
    is_opensearch = "opensearch" in json.dumps(ask("GET", f"{url.rsplit('/', 1)[0]}/_nodes/plugins"))
    assert relay.requests[-1][1]["user-agent"].startswith("opensearch-py" if is_opensearch else "elasticsearch-py")


def test_only_the_rejected_items_of_a_bulk_are_sent_again(store, relay):
    sizes = []

    def reject_all_but_fifteen(path, body, forward):
        if "_bulk" not in path:
            return forward(body)
        lines = body.splitlines(keepends=True)
        sizes.append(len(lines) // 2)
        status, reply = forward(b"".join(lines[:30]))
        reply["items"] += [{"index": {"status": 429, "error": BUSY}}] * (sizes[-1] - 15)
        return status, reply

    relay.spoil = reject_all_but_fifteen
    store.records.put("kind", RECORDS)
    assert sizes == [40, 25, 10]
    assert list(store.records.find("kind")) == RECORDS


def test_an_item_that_the_server_refuses_fails_the_update_and_holds_back_its_generation(store, relay):
    relay.spoil = lambda path, body, forward: forward(body.replace(b'"length":2', b'"length":"two"'))
    with pytest.raises(StoreError, match=r"rejected a request: .*length"):
        store.search.update("hw", 1, [document("a", [1]), document("b", [1, 2])])
    assert store.search.generations() == {}
    assert list(store.search.documents("hw")) == [document("a", [1]).digest]


def test_an_overloaded_server_is_given_ever_more_time_but_not_for_ever(store, relay, monkeypatch):
    pauses = []
    monkeypatch.setattr(failures, "time", SimpleNamespace(sleep=pauses.append, monotonic=lambda: sum(pauses)))
    relay.spoil = lambda path, body, forward: forward(body) if len(pauses) == 4 else (429, {"error": BUSY})
    store.records.put("kind", RECORDS)
    assert pauses == [0.05, 0.1, 0.2, 0.4]
    assert list(store.records.find("kind")) == RECORDS

    relay.spoil = lambda path, body, forward: (429, {"error": BUSY})
    with pytest.raises(StoreError, match="stayed overloaded: queue is full"):
        store.search.search([query([1])], 5)
    assert sum(pauses) <= failures.BUSY_SECONDS + 1


def test_a_partial_answer_is_an_error(store, relay):
    store.search.update("hw", 1, [document("a", [1])])
    store.records.put("kind", RECORDS)
    flaws = [
        lambda reply: reply["responses"][-1].update(timed_out=True),
        lambda reply: reply["responses"][-1]["_shards"].update(total=3, successful=2, failed=1),
        lambda reply: reply["responses"][-1]["_shards"].update(total=3, successful=2, failed=0),
        lambda reply: reply["responses"].pop(),
    ]
    for flaw in flaws:
        relay.spoil = spoiling("_msearch", flaw)
        with pytest.raises(StoreError, match="only part of an answer"):
            store.search.search([query([1]), query([2])], 5)
    for read in (store.search.size, store.search.generations, lambda: list(store.records.find("kind"))):
        with pytest.raises(StoreError, match="only part of an answer"):
            read()
    relay.spoil = spoiling("_mget", lambda reply: reply["docs"][-1].update(error={"reason": "no shard"}))
    with pytest.raises(StoreError, match="no shard"):
        store.records.get("kind", ["k01", "k02"])
    relay.spoil = spoiling("_refresh", lambda reply: reply["_shards"].update(failed=1))
    with pytest.raises(StoreError, match="only part of an answer"):
        store.search.update("hw", 2, [document("b", [1])])
    assert store.search.generations() == {"hw": 1}


def test_statistics_from_a_copy_that_lags_are_not_believed(store, relay):
    def lag(reply):
        reply["term_vectors"]["digest"]["field_statistics"]["doc_count"] = 0
        reply["term_vectors"]["classes"]["terms"]["0000000001"] = {}

    store.search.update("hw", 1, [document("a", [1])])
    relay.spoil = spoiling("_termvectors", lag)
    assert store.search.count(terms([1, 2])).tolist() == [1, 0]


def test_requests_shrink_to_what_a_proxy_lets_through(store, relay):
    relay.spoil = lambda path, body, forward: (413, "too large") if len(body) > 3000 else forward(body)
    store.records.put("kind", RECORDS)
    assert list(store.records.find("kind")) == RECORDS
    store.search.update("hw", 1, [document("a", [1])])
    assert all(store.search.search([query([1])] * 30, 5))
    assert store.search.count(terms(range(1000))).sum() == 1
    with pytest.raises(StoreError, match="too large"):
        store.records.put("kind", [Record("big", bytes(3000))])


def test_a_lost_reply_costs_nothing_and_a_lost_server_is_named(store, relay, monkeypatch):
    def lose_every_other_reply(path, body, forward):
        reply = forward(body)
        return reply if len(relay.requests) % 2 else None

    relay.spoil = lose_every_other_reply
    monkeypatch.setattr(locks, "BEAT_SECONDS", 3600)  # A beat would upset the turns.
    with store.lock("hw"):
        store.search.update("hw", 1, [document("a", [1])])
    assert len(found(store.search, [1])) == 1
    relay.spoil = lambda path, body, forward: None
    with pytest.raises(StoreError, match="Cannot reach the server"):
        store.search.size()
