"""Finds out which product a server is, and reduces its official client to one function."""

import http.client
import json
import ssl
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, NamedTuple

from indexer.errors import InputError, StoreError
from indexer.store.cluster.failures import Refusal, patiently, refusal_of, unreachable
from indexer.store.cluster.settings import Address

GREETING_SECONDS = 6.0


class Reply(NamedTuple):
    status: int
    body: Any


class Client(NamedTuple):
    send: Callable[[str, str, bytes | None, dict[str, str], float], Reply]
    """Takes the method, target, body, headers and time limit. Tries once."""
    close: Callable[[], None]


def connect(address: Address, target: str) -> tuple[Client, Reply]:
    """Gets `target` with the standard library, so that only the right client is imported, and only if it is of use.

    The product is told by a header, since `GET /` needs a cluster-wide privilege.
    """
    reply, is_elasticsearch = patiently(lambda: _greet(address, target))
    product = "Elasticsearch" if is_elasticsearch else "OpenSearch"
    try:
        return (_elasticsearch if is_elasticsearch else _opensearch)(address), reply
    except ImportError:
        raise InputError(
            f"The server at {address.server} is {product}, whose client is not installed. "
            f"Run: pip install 'plagindex[{product.lower()}]'"
        ) from None


def _greet(address: Address, target: str) -> tuple[Reply, bool]:
    host, port = address.host, address.port
    connection = (
        http.client.HTTPSConnection(host, port, timeout=GREETING_SECONDS, context=address.tls)
        if address.tls
        else http.client.HTTPConnection(host, port, timeout=GREETING_SECONDS)
    )
    try:
        with closing(connection):
            connection.request("GET", address.prefix + target, headers=address.headers)
            response = connection.getresponse()
            body = _parsed(response.read()) or {}
    except (OSError, http.client.HTTPException) as error:
        raise _connection_failure(address, error) from None
    if response.status >= 400 and response.status != 404:
        raise refusal_of(address, response.status, body.get("error"))
    if not (body.get("status") == 404 and isinstance(body.get("error"), dict)) and not _is_mapping(body):
        raise InputError(f"The server at {address.server} is neither Elasticsearch nor OpenSearch. Check the URL.")
    return Reply(response.status, body), response.getheader("x-elastic-product") == "Elasticsearch"


def _is_mapping(body: dict[str, Any]) -> bool:
    return bool(body) and all(isinstance(index, dict) and "mappings" in index for index in body.values())


def _parsed(text: str | bytes) -> dict[str, Any] | None:
    with suppress(ValueError):
        if isinstance(body := json.loads(text), dict):
            return body
    return None


def _connection_failure(address: Address, error: Exception) -> StoreError:
    server = f"the server at {address.server}"
    if isinstance(error, ssl.SSLCertVerificationError):
        return StoreError(
            f"Cannot trust {server}: {error.verify_message.rstrip('.')}. "
            "Set PLAGINDEX_CA_FILE to its CA's certificate, and use a host name that its certificate lists."
        )
    if isinstance(error, ssl.SSLError):
        return StoreError(f"Cannot set up TLS with {server} ({error.reason}). If it has no TLS, use http://.")
    if isinstance(error, ConnectionResetError | http.client.HTTPException):
        advice = "Check the port" if address.tls else "If it expects TLS, use https://; otherwise check the port"
        return StoreError(f"There was no HTTP answer from {server}. {advice}.")
    cause = "it does not answer" if isinstance(error, TimeoutError) else getattr(error, "strerror", None) or error
    return unreachable(address, str(cause).lower())


def _lost(address: Address, timed_out: bool) -> Refusal:
    return unreachable(address, "it stopped answering" if timed_out else "the connection was lost", not timed_out)


def _elasticsearch(address: Address) -> Client:
    import elasticsearch

    tls: dict[str, Any] = {"ssl_context": address.tls} if address.tls else {}
    client = elasticsearch.Elasticsearch(address.server, **tls)

    def send(method: str, target: str, body: bytes | None, headers: dict[str, str], seconds: float) -> Reply:
        try:
            # The layer above the transport asks for its own major version, which an older server refuses.
            meta, answer = client.transport.perform_request(
                method, target, body=body, headers=headers, request_timeout=seconds, max_retries=0
            )
        except elasticsearch.TransportError as error:
            raise _lost(address, isinstance(error, elasticsearch.ConnectionTimeout)) from None
        return Reply(meta.status, answer)

    return Client(send, client.close)


def _opensearch(address: Address) -> Client:
    import opensearchpy

    client = opensearchpy.OpenSearch(address.server, ssl_context=address.tls, pool_maxsize=2)  # One for the heartbeat.
    connection = client.transport.get_connection()

    def send(method: str, target: str, body: bytes | None, headers: dict[str, str], seconds: float) -> Reply:
        try:
            status, _, text = connection.perform_request(
                method, target, body=body, headers=headers, timeout=seconds, ignore=range(300, 600)
            )
        except opensearchpy.TransportError as error:
            raise _lost(address, isinstance(error, opensearchpy.ConnectionTimeout)) from None
        return Reply(status, _parsed(text))

    return Client(send, client.close)
