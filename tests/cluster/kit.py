"""Small documents, direct requests, and a relay that spoils a real server's traffic."""

import http.client
import json
import socket
import subprocess
import threading
import urllib.request
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np

from indexer.model import digest_of
from indexer.retrieval.engine import Document, Query

ROOT = Path(__file__).parents[2]


def terms(numbers):
    return np.array(sorted(numbers), dtype=np.uint64)


def document(name, numbers):
    return Document(digest_of(name), frozenset(), terms(numbers), len(numbers))


def query(numbers):
    return Query(terms(numbers), np.ones(len(numbers), dtype=np.int64))


def found(engine, numbers):
    return {hit.digest for hit in engine.search([query(numbers)], 1000)[0]}


def ask(method, url, body=None, headers=(), context=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"content-type": "application/json", **dict(headers)}, method=method)
    with urllib.request.urlopen(request, context=context) as reply:
        return json.load(reply)


def search_server(*arguments):
    return subprocess.check_output([ROOT / "scripts/search-server", *map(str, arguments)], text=True).strip()


def instance_folders():
    return {url: Path(folder) for _, url, folder in (row.split(" ", 2) for row in search_server("list").splitlines())}


@contextmanager
def server_with_logins(kind, password, *settings):
    """A new server with TLS. Yields its URL and its folder of settings, which holds its certificate."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    name = f"secured-{port}"
    try:
        server = search_server("start", kind, "--name", name, "--port", port, "--password", password, *settings)
        yield SimpleNamespace(server=server, config=instance_folders()[server] / "config")
    finally:
        search_server("remove", name)


@contextmanager
def serving(answer):
    """A server on loopback. `answer(request, body)` gives the status, headers and body, or None to hang up."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            if reply := answer(self, self.rfile.read(int(self.headers.get("content-length", 0)))):
                status, headers, body = reply
                self.send_response(status)
                for name, value in {**headers, "content-length": len(body)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

        do_GET = do_PUT = do_POST = do_DELETE = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Relay:
    """Passes requests under /search on to the real server.

    `spoil(path, body, forward)` may stand in: it returns a status and a reply, as `forward(body)` does, or None.
    """

    def __init__(self, real_url):
        self._real = urlsplit(real_url)
        self.spoil = lambda path, body, forward: forward(body)
        self.requests = []

    def __call__(self, request, body):
        path, headers = request.path.removeprefix("/search"), {"content-type": "application/json"}

        def forward(sent):
            connection = http.client.HTTPConnection(self._real.netloc)
            connection.request(
                request.command,
                path,
                sent or None,
                {"content-type": request.headers["content-type"] or "application/json"},
            )
            response = connection.getresponse()
            if product := response.getheader("x-elastic-product"):
                headers["x-elastic-product"] = product
            reply = json.load(response)
            connection.close()
            return response.status, reply

        self.requests.append((path, request.headers, body))
        outcome = self.spoil(path, body, forward)
        return outcome and (outcome[0], headers, json.dumps(outcome[1]).encode())
