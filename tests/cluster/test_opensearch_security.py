"""OpenSearch with its security plug-in, and the roles of docs/cluster.md."""

import base64
import json
import re
import ssl
import time
import urllib.error
from contextlib import suppress

import pytest

import indexer
from tests.cluster.kit import ROOT, ask, server_with_logins
from tests.stores import CLUSTERS

PASSWORD = "Made-for-this-test-1"
COURSE = ROOT / "tests/data/java/course"
ROLES = json.loads(re.search(r"```json\n(.*?)```", (ROOT / "docs/cluster.md").read_text(), re.S)[1])


@pytest.fixture(scope="module", params=CLUSTERS[:1])
def secured():
    with server_with_logins("opensearch2", PASSWORD) as started:
        yield started


@pytest.fixture
def log_in(_plain_settings, secured, monkeypatch):
    """As a new user with just this role."""
    certificate = str(secured.config / "server.pem")
    admin = {"authorization": "Basic " + base64.b64encode(f"admin:{PASSWORD}".encode()).decode()}
    trust = ssl.create_default_context(cafile=certificate)

    def put(path, body):
        url = f"{secured.server}/_plugins/_security/api/{path}"
        for _ in range(120):
            with suppress(urllib.error.HTTPError):  # Until the plug-in has read its files.
                return ask("PUT", url, body, admin, trust)
            time.sleep(0.5)
        return ask("PUT", url, body, admin, trust)

    def log_in(user, role):
        put(f"roles/{user}", role)
        put(f"internalusers/{user}", {"password": PASSWORD, "opendistro_security_roles": [user]})
        for name, value in {"CA_FILE": certificate, "USER": user, "PASSWORD": PASSWORD}.items():
            monkeypatch.setenv(f"PLAGINDEX_{name}", value)
        return indexer.Index(f"{secured.server}/courses")

    return log_in


def test_the_documented_roles_suffice_and_their_cluster_permissions_are_needed(log_in):
    with log_in("writer", ROLES["writer"]) as index:
        index.add(COURSE)
        index.reindex(rebuild=True)
        index.review(index.check(new=True).pairs[0].id, "confirmed")
        assert index.remove("course/hugo").submissions == ["course/hugo"]
    with log_in("reader", ROLES["reader"]) as index:
        assert (index.status().submissions, len(index.reviews()), len(index.check().flagged)) == (7, 1, 2)
        assert [pair.b for pair in index.lookup(COURSE / "greta").flagged] == ["course/chen"]
        assert index.lookup(COURSE / "greta", method="lm").pairs
        assert index.explain(COURSE / "greta").terms
        with pytest.raises(indexer.StoreError, match="denied access"):
            index.withdraw_review(index.reviews()[0].id)
    with (
        log_in("indexonly", ROLES["writer"] | {"cluster_permissions": []}) as index,
        pytest.raises(indexer.StoreError, match=r"denied access.*indices:data/read/mget.*cluster permissions"),
    ):
        index.status()
