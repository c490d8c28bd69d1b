"""What every store must do."""

import random
from contextlib import closing

import numpy as np
import pytest

from indexer.errors import InputError, StoreError
from indexer.fields import FIELDS, HASH_BITS
from indexer.model import digest_of
from indexer.retrieval.engine import Document, Hit, Query, Size
from indexer.store.contract import Record
from indexer.store.location import open_store
from tests.stores import location  # noqa: F401


@pytest.fixture
def store(location):  # noqa: F811
    with closing(open_store(location, create=True)) as opened:
        yield opened


@pytest.fixture
def other(store, location):  # noqa: F811
    """The same index, as a second machine or process sees it."""
    with closing(open_store(location)) as opened:
        yield opened


def terms(numbers):
    return np.array(sorted({(n % len(FIELDS)) << HASH_BITS | n for n in numbers}), dtype=np.uint64)


def document(name, numbers, people=(), length=10):
    return Document(digest_of(name), frozenset(people), terms(numbers), length)


def query(numbers, people=()):
    return Query(terms(numbers), np.ones(len(terms(numbers)), dtype=np.int64), frozenset(people))


def found(engine, numbers, **options):
    return {hit.digest for hit in engine.search([query(numbers)], 50, **options)[0]}


def test_an_index_that_was_never_created_is_bad_input(location):  # noqa: F811
    with pytest.raises(InputError):
        open_store(location)


def test_a_new_store_is_empty(store):
    assert store.records.get("contents", ["a"]) == {}
    assert list(store.records.find("contents")) == list(store.records.keys("contents")) == []
    assert store.search.generations() == store.search.documents("hw") == {}
    assert store.search.size() == Size(0, 0)
    assert store.search.count(terms([1, 2])).tolist() == [0, 0]
    assert store.search.search([query([1])], 5) == [[]]


def test_records_are_replaced_whole_and_seen_by_every_reader(store, other):
    odd = 'Zoë/李 "x" * ?#%\\'
    first = [Record("a", bytes(range(256)), ("x", "y")), Record(odd, b"", (odd,)), Record("A", b"3", ("X",))]
    store.records.put("one", iter(first))
    store.records.put("two", [Record("a", b"other kind", ("x",))])
    assert other.records.get("one", iter(["a", odd, "missing"])) == {"a": bytes(range(256)), odd: b""}
    assert list(other.records.find("one", ["x", "y"])) == first[:1]
    assert list(other.records.find("one", [odd])) == first[1:2]
    assert list(other.records.find("one", [])) == []
    assert set(other.records.find("one")) == set(first)

    store.records.put("one", [Record("a", b"new", ("z",))])
    store.records.delete("one", [odd, "missing"])
    store.records.put("one", [])
    store.records.delete("one", [])
    assert list(other.records.find("one", ["x", odd])) == []
    assert list(other.records.find("one", ["z"])) == [Record("a", b"new", ("z",))]
    assert sorted(other.records.keys("one")) == ["A", "a"]
    assert other.records.get("two", ["a"]) == {"a": b"other kind"}
    assert other.records.get("two", []) == {}


def test_many_records_and_many_tags_come_back_once_each(store):
    keys = [f"k{n}" for n in range(10_500)]
    store.records.put("many", (Record(key, b"v", ("all", key, keys[-n])) for n, key in enumerate(keys)))
    assert sorted(store.records.keys("many")) == sorted(store.records.get("many", keys)) == sorted(keys)
    assert sorted(record.key for record in store.records.find("many", ["all"])) == sorted(keys)
    assert sorted(record.key for record in store.records.find("many", keys)) == sorted(keys)


def test_a_large_record_survives_reopening(store, location):  # noqa: F811
    value = random.Random(1).randbytes(3_000_000)
    store.records.put("big", [Record("k", value)])
    store.search.update("hw", 1, [document("a", [1])])
    with closing(open_store(location, create=True)) as again:
        assert again.records.get("big", ["k"]) == {"k": value}
        assert found(again.search, [1]) == {digest_of("a")}


def test_documents_are_added_replaced_and_dropped_by_collection(store, other):
    store.search.update("cs 1/hw1", 1, iter([document("a", [1, 2], ["ann", "bo"]), document("b", [2, 3], length=5)]))
    store.search.update("cs 1/hw2", 7, [document("a", [1, 2])])
    assert other.search.generations() == {"cs 1/hw1": 1, "cs 1/hw2": 7}
    assert other.search.documents("cs 1/hw1") == {digest_of("a"): {"ann", "bo"}, digest_of("b"): frozenset()}
    assert other.search.size() == Size(3, 25)
    assert other.search.search([query([1, 2])], 5) == [[Hit(digest_of("a"), 2), Hit(digest_of("b"), 1)]]

    store.search.update("cs 1/hw1", 2, [document("a", [1, 2], ["ann"])], [digest_of("b"), digest_of("never added")])
    assert other.search.documents("cs 1/hw1") == {digest_of("a"): {"ann"}}
    assert other.search.size() == Size(2, 20)
    assert [other.search.count(terms([n]))[0] for n in (1, 2, 3)] == [2, 2, 0]

    store.search.forget("cs 1/hw2")
    store.search.update("empty", 3, [])
    assert other.search.generations() == {"cs 1/hw1": 2, "empty": 3}
    assert other.search.size() == Size(1, 10)
    assert found(other.search, [1], outside="cs 1/hw1") == set()


def test_the_engines_own_model_prefers_rare_terms_and_obeys_filters(store):
    crowd = [document(f"crowd {n}", [1, 100 + n]) for n in range(20)]
    store.search.update("hw", 1, [*crowd, document("rare", [1, 2]), document("own", [1, 2], ["ann"])])
    [hits] = store.search.search([Query(terms([1, 2]), None, frozenset(["ann"]))], 5)
    assert hits[0].digest == digest_of("rare")
    assert len(hits) == 5
    assert digest_of("own") not in {hit.digest for hit in hits}


def test_empty_questions_have_empty_answers(store):
    store.search.update("hw", 1, [document("a", [1]), document("no terms", [], length=0)])
    assert store.search.search([], 5) == []
    assert store.search.search([query([]), query([9])], 5) == [[], []]
    assert store.search.count(terms([])).tolist() == []
    assert store.search.size() == Size(2, 10)


def test_a_wide_tie_is_broken_by_digest(store):
    documents = [document(str(n), [1]) for n in range(700)]
    store.search.update("one", 1, documents)
    store.search.update("two", 1, documents[:300])
    assert store.search.search([query([1])], 7) == [[Hit(d, 1) for d in sorted(d.digest for d in documents)[:7]]]


def test_a_query_may_have_thousands_of_terms(store):
    store.search.update("hw", 1, [document("long", range(3000)), document("short", range(2990, 3010))])
    assert store.search.search([query(range(3005))], 5) == [[Hit(digest_of("long"), 3000), Hit(digest_of("short"), 15)]]
    assert store.search.count(terms(range(20_000))).sum() == 3020


def test_answers_equal_a_plain_model_after_any_updates(store):
    chance = random.Random(5)
    vocabulary = {str(n): chance.sample(range(60), chance.randint(1, 15)) for n in range(80)}
    live = {}
    for generation in range(1, 9):
        collection = chance.choice("abc")
        names = chance.sample(sorted(vocabulary), 40)
        add = [document(n, vocabulary[n], chance.sample("pqr", chance.randint(0, 2)), int(n)) for n in names[:25]]
        drop = [digest_of(name) for name in names[25:]]
        store.search.update(collection, generation, add, drop)
        live |= {(collection, added.digest): added for added in add}
        live = {key: kept for key, kept in live.items() if key[0] != collection or key[1] not in drop}

        every = terms(range(65))
        assert store.search.size() == Size(len(live), sum(kept.length for kept in live.values()))
        assert store.search.count(every).tolist() == [sum(t in kept.terms for kept in live.values()) for t in every]
        outside, limit = chance.choice([None, "a"]), chance.choice([1, 5, 200])
        queries = [
            Query(terms(chance.sample(range(65), 8)), np.array(chance.choices([1, 2, 900], k=8)), frozenset(people))
            for people in ("", "p", "qr") * 6
        ]
        for asked, hits in zip(queries, store.search.search(queries, limit, outside), strict=True):
            scores = {
                digest: asked.weights[np.isin(asked.terms, kept.terms)].sum()
                for (held_in, digest), kept in live.items()
                if held_in != outside and not kept.people & asked.people
            }
            expected = sorted((Hit(*hit) for hit in scores.items() if hit[1]), key=lambda h: (-h.score, h.digest))
            assert hits == expected[:limit]


def test_a_second_writer_is_refused_and_readers_are_not(store, other):
    with store.lock("hw"):
        with store.lock("hw"), store.lock(None):
            store.search.update("hw", 1, [document("a", [1])])
        for wanted in ("hw", None):
            with pytest.raises(StoreError), other.lock(wanted):
                pass
        assert found(other.search, [1]) == {digest_of("a")}
    with other.lock(None), other.lock("hw"), pytest.raises(StoreError), store.lock("another"):
        pass


def test_a_failure_releases_the_lock(store, other):
    with pytest.raises(KeyError), store.lock("hw"):
        raise KeyError
    with other.lock("hw"):
        other.records.put("kind", [Record("k", b"v")])
    assert store.records.get("kind", ["k"]) == {"k": b"v"}


def test_readers_see_the_old_index_until_a_rebuild_is_whole(store, other):
    store.search.update("old", 1, [document("old", [1])])

    def catch_up(fresh):
        assert "old" not in fresh.generations()
        fresh.update("new", 4, [document("new", [1])])
        assert fresh.documents("new") == {digest_of("new"): frozenset()}
        assert found(other.search, [1]) == {digest_of("old")}
        other.records.put("verdicts", [Record("made meanwhile", b"v")])

    store.rebuild(catch_up)
    for reader in (store, other):
        assert found(reader.search, [1]) == {digest_of("new")}
        assert reader.search.generations() == {"new": 4}
    assert list(store.records.keys("verdicts")) == ["made meanwhile"]


def test_a_failed_rebuild_changes_nothing_and_can_be_repeated(store):
    store.search.update("hw", 1, [document("old", [1])])

    def fail(fresh):
        fresh.update("hw", 2, [document("half", [1])])
        raise KeyError

    with pytest.raises(KeyError):
        store.rebuild(fail)
    assert found(store.search, [1]) == {digest_of("old")}
    store.rebuild(lambda fresh: fresh.update("hw", 2, [document("new", [1])]))
    assert found(store.search, [1]) == {digest_of("new")}


@pytest.mark.parametrize("location", ["embedded"], indirect=True)  # tests/cluster waits for all servers at once.
def test_erasing_keeps_what_was_not_deleted(store):
    kept = document("kept", [1])
    store.records.put("kind", [Record("kept", b"1"), Record("gone", b"2")])
    store.search.update("hw", 1, [kept, document("gone", [1])])
    store.records.delete("kind", ["gone"])
    store.search.update("hw", 2, [], [digest_of("gone")])
    with store.lock(None):
        store.erase_deleted(lambda fresh: fresh.update("hw", 2, [kept]))
    assert list(store.records.find("kind")) == [Record("kept", b"1")]
    assert found(store.search, [1]) == {kept.digest}
    assert store.search.generations() == {"hw": 2}
