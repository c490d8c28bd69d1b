"""Elasticsearch with TLS and logins."""

import base64
import logging
import socket
import ssl
from contextlib import closing
from types import SimpleNamespace

import pytest

from indexer.errors import StoreError
from indexer.store.contract import Record
from indexer.store.location import open_store
from tests.cluster.kit import ask, document, found, instance_folders, search_server, terms
from tests.stores import CLUSTERS

PASSWORD = "made-for-this-test"


@pytest.fixture(scope="module", params=CLUSTERS[:1])
def secured():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    name = f"secured-{port}"
    try:
        server = search_server("start", "--name", name, "--port", port, "--password", PASSWORD)
        yield SimpleNamespace(server=server, ca_file=str(instance_folders()[server] / "config/server.pem"))
    finally:
        search_server("remove", name)


@pytest.fixture(autouse=True)
def _trust(_plain_settings, secured, monkeypatch):
    monkeypatch.setenv("PLAGINDEX_CA_FILE", secured.ca_file)


def api_key(secured, *privileges):
    role = {"indices": [{"names": ["courses.*"], "privileges": privileges}]}
    login = {"authorization": "Basic " + base64.b64encode(f"elastic:{PASSWORD}".encode()).decode()}
    body = {"name": "test", "role_descriptors": {"plagindex": role}}
    context = ssl.create_default_context(cafile=secured.ca_file)
    return ask("POST", f"{secured.server}/_security/api_key", body, login, context)["encoded"]


def test_the_documented_privileges_suffice_and_no_key_is_logged(secured, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    writer, reader = api_key(secured, "read", "write", "manage"), api_key(secured, "read", "view_index_metadata")
    monkeypatch.setenv("PLAGINDEX_API_KEY", writer)
    with closing(open_store(f"{secured.server}/courses", create=True)) as store:
        store.records.put("kind", [Record("k", b"v")])
        store.rebuild(lambda fresh: fresh.generations() or fresh.update("hw", 1, [document("a", [1])]))
        store.erase_deleted(print)
    monkeypatch.setenv("PLAGINDEX_API_KEY", reader)
    with closing(open_store(f"{secured.server}/courses")) as store:
        assert store.records.get("kind", ["k"]) == {"k": b"v"}
        assert len(found(store.search, [1])) == store.search.count(terms([1]))[0] == store.search.generations()["hw"]
        with pytest.raises(StoreError, match="denied access") as raised:
            store.records.delete("kind", ["k"])
    assert "_bulk" in caplog.text
    assert not any(key in caplog.text + str(raised.value) for key in (writer, reader))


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
