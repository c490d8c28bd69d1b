"""URLs, credentials and servers that are not what they should be. No search server is needed."""

import base64
import socket

import pytest

from indexer.errors import InputError, StoreError
from indexer.store.cluster import clients
from indexer.store.cluster.settings import address_of, spread
from indexer.store.location import open_store
from tests.cluster.kit import serving

URL = "https://127.0.0.1:9200/courses"


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("https://search.example/courses/", "https://search.example:443"),
        ("http://[::1]:9200/courses", "http://[::1]:9200"),
        ("https://search.example:9243/behind/proxy/courses", "https://search.example:9243/behind/proxy"),
    ],
)
def test_the_last_part_of_a_url_is_the_name(url, server):
    assert (address_of(url).server, address_of(url).name) == (server, "courses")


@pytest.mark.parametrize(
    "url",
    [
        *(f"http://localhost:9200{path}" for path in ("", "/", "/Courses", "/a.b", "/*", "/a,b", "/_all", "/a b/c")),
        *("http:///courses", "http://localhost:hunter2/courses", "http://[::1/courses", "http://a b/courses"),
        *("http://ann:hunter2@localhost/courses", "http://ann:hunter2/x@localhost/c", "http://localhost/c?key=hunter2"),
    ],
)
def test_a_bad_url_is_refused_without_repeating_it(url):
    with pytest.raises(InputError) as raised:
        address_of(url)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("saved", ["pä ss:word", "pä ss:word\n", "\ufeffpä ss:word\r\n"])
def test_a_password_file_may_be_saved_by_any_editor(saved, tmp_path, monkeypatch):
    (tmp_path / "password").write_bytes(saved.encode())
    monkeypatch.setenv("PLAGINDEX_USER", "ann")
    monkeypatch.setenv("PLAGINDEX_PASSWORD_FILE", str(tmp_path / "password"))
    encoded = base64.b64encode("ann:pä ss:word".encode()).decode()
    assert address_of(URL).headers == {"authorization": f"Basic {encoded}"}
    assert encoded not in repr(address_of(URL))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"USER": "ann"}, "PLAGINDEX_PASSWORD is not set"),
        ({"PASSWORD": "hunter2"}, "PLAGINDEX_USER is not set"),
        ({"API_KEY": "hunter2", "USER": "ann"}, "Both an API key"),
        ({"API_KEY": "hunter2\nmore"}, "not an API key"),
        ({"API_KEY": "hunter2", "API_KEY_FILE": "x"}, "Unset one"),
        ({"API_KEY_FILE": "hunter2"}, "No such file"),
        ({"CA_FILE": __file__}, "holds no certificate"),
        ({"SHARDS": "0"}, "from 1"),
        ({"REPLICAS": "two"}, "whole number"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is(settings, message, monkeypatch):
    for name, value in settings.items():
        monkeypatch.setenv(f"PLAGINDEX_{name}", value)
    with pytest.raises(InputError, match=message) as raised:
        address_of(URL), spread()
    assert "hunter2" not in str(raised.value)


def test_credentials_do_not_cross_a_network_unencrypted(monkeypatch):
    monkeypatch.setenv("PLAGINDEX_API_KEY", "id:key")
    for host in ("127.0.0.1", "[::1]", "localhost", "elasticsearch"):
        assert address_of(f"http://{host}/courses").headers == {"authorization": "ApiKey aWQ6a2V5"}
    for host in ("search.example", "192.0.2.1"):
        with pytest.raises(InputError, match="unencrypted"):
            address_of(f"http://{host}/courses")


def test_a_server_that_is_down_or_silent_is_named(monkeypatch):
    monkeypatch.setattr(clients, "GREETING_SECONDS", 0.2)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{port.getsockname()[1]}/courses"
        with pytest.raises(StoreError, match=r"Cannot reach .* connection refused"):
            open_store(url)
        port.listen()
        with pytest.raises(StoreError, match=r"Cannot reach .* does not answer"):
            open_store(url)


@pytest.mark.parametrize(
    ("status", "message"), [(200, "neither"), (302, "neither"), (404, "neither"), (502, "HTTP status 502")]
)
def test_a_page_from_some_other_server_is_not_shown(status, message, monkeypatch):
    monkeypatch.setenv("PLAGINDEX_API_KEY", "hunter2")
    with (
        serving(lambda request, _: (status, {}, str(request.headers).encode())) as server,
        pytest.raises((InputError, StoreError), match=message) as raised,
    ):
        open_store(f"{server}/courses", create=True)
    assert "hunter2" not in str(raised.value)
