"""Elasticsearch with TLS and logins."""

import base64
import hashlib
import json
import logging
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

import indexer
from indexer.errors import StoreError
from indexer.store.cluster.settings import address_of
from indexer.store.contract import Record
from indexer.store.location import open_store
from tests.cluster.kit import document, found, server_with_logins, terms
from tests.stores import CLUSTERS

PASSWORD = "made-for-this-test"
QUICK_RELOAD = "-Eresource.reload.interval.high=100ms"


@pytest.fixture(scope="module", params=CLUSTERS[:1])
def secured():
    with server_with_logins("elasticsearch9", PASSWORD, QUICK_RELOAD) as started:
        yield started


@pytest.fixture(autouse=True)
def _trust(_plain_settings, secured, monkeypatch):
    monkeypatch.setenv("PLAGINDEX_CA_FILE", str(secured.config / "server.pem"))


def log_in_with(secured, monkeypatch, *privileges):
    """Adds a user to the server's files. Its distribution cannot create the index that holds users and API keys."""
    user, salt = "-".join(privileges), bytes(32)
    key = hashlib.pbkdf2_hmac("sha512", PASSWORD.encode(), salt, 10_000, 32)
    lines = {
        "roles.yml": f"{user}: {json.dumps({'indices': [{'names': ['courses.*'], 'privileges': privileges}]})}",
        "users_roles": f"{user}:{user}",
        "users": f"{user}:{{PBKDF2}}10000${base64.b64encode(salt).decode()}${base64.b64encode(key).decode()}",
    }
    for name, line in lines.items():
        with (secured.config / name).open("a+") as file:
            file.seek(0)
            # Elasticsearch 9.1 never answers a request that it denies to a user who has one role twice.
            if line not in file.read():
                file.write(f"\n{line}\n")
    monkeypatch.setenv("PLAGINDEX_USER", user)
    monkeypatch.setenv("PLAGINDEX_PASSWORD", PASSWORD)
    for _ in range(300):
        with suppress(StoreError):  # Until the server has read the files again.
            return closing(open_store(f"{secured.server}/courses", create=True))
        time.sleep(0.1)
    return closing(open_store(f"{secured.server}/courses", create=True))


def test_the_documented_privileges_suffice_and_no_secret_is_logged(secured, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    with log_in_with(secured, monkeypatch, "read", "write", "manage") as store:
        store.records.put("kind", [Record("k", b"v")])
        store.rebuild(lambda fresh: fresh.generations() or fresh.update("hw", 1, [document("a", [1])]))
        store.erase_deleted(print)
    with log_in_with(secured, monkeypatch, "read", "view_index_metadata") as store:
        assert store.records.get("kind", ["k"]) == {"k": b"v"}
        assert len(found(store.search, [1])) == store.search.count(terms([1]))[0] == store.search.generations()["hw"]
        with pytest.raises(StoreError, match="denied access") as raised:
            store.records.delete("kind", ["k"])
    assert "_bulk" in caplog.text
    for secret in (PASSWORD, address_of(f"{secured.server}/courses").headers["authorization"].split()[1]):
        assert secret not in caplog.text + str(raised.value)


def test_a_user_who_may_only_read_can_check(secured, monkeypatch):
    url = f"{secured.server}/courses"
    with log_in_with(secured, monkeypatch, "read", "write", "manage"):
        indexer.index(Path(__file__).parents[2] / "examples/course", index=url)
    with log_in_with(secured, monkeypatch, "read", "view_index_metadata"):
        [pair, *_] = indexer.check(index=url).flagged
        assert indexer.compare(pair.a, pair.b, index=url).flagged


def test_an_unknown_api_key_is_refused(secured, monkeypatch):
    monkeypatch.setenv("PLAGINDEX_API_KEY", "id:hunter2")
    with pytest.raises(StoreError, match="did not accept the credentials"):
        open_store(f"{secured.server}/courses")


def test_only_the_right_password_gets_in(secured, monkeypatch):
    url = f"{secured.server}/login"
    with pytest.raises(StoreError, match="asks for credentials"):
        open_store(url, create=True)
    monkeypatch.setenv("PLAGINDEX_USER", "elastic")
    monkeypatch.setenv("PLAGINDEX_PASSWORD", "hunter2")
    with pytest.raises(StoreError, match="did not accept the credentials") as raised:
        open_store(url, create=True)
    assert "hunter2" not in str(raised.value)
    monkeypatch.setenv("PLAGINDEX_PASSWORD", PASSWORD)
    with closing(open_store(url, create=True)) as store:
        assert store.search.size().documents == 0


def test_tls_is_verified(secured, monkeypatch):
    with pytest.raises(StoreError, match=r"Cannot trust .*mismatch"):
        open_store(secured.server.replace("127.0.0.1", "localhost") + "/courses")
    with pytest.raises(StoreError, match="use https://"):
        open_store(secured.server.replace("https", "http") + "/courses")
    with pytest.raises(StoreError, match="use http://"):
        open_store(CLUSTERS[0].replace("http", "https") + "/courses")
    monkeypatch.delenv("PLAGINDEX_CA_FILE")
    with pytest.raises(StoreError, match=r"Cannot trust .*PLAGINDEX_CA_FILE"):
        open_store(f"{secured.server}/courses")
