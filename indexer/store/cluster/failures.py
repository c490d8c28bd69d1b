"""What a server's refusals mean to the user, and which of them are worth another try."""

import math
import time
from collections.abc import Callable
from typing import Any, TypeVar

from indexer.errors import StoreError
from indexer.store.cluster.settings import LOGIN_ADVICE, Address

T = TypeVar("T")

BUSY_SECONDS = 90.0
FAULT_SECONDS = 5.0
TOO_LARGE = 413


class Refusal(StoreError):
    def __init__(self, message: str, status: int = 0, kind: str = "", patience: float = 0) -> None:
        super().__init__(message)
        self.status = status
        self.kind = kind
        self.patience = patience
        """For how many seconds the request is tried again."""


class Missing(Refusal):
    """An index or alias is not there."""


def patiently(attempt: Callable[[], T]) -> T:
    """Repeats a harmless-to-repeat request, at doubling intervals, for as long as its failure may pass."""
    first_failure, pause = math.inf, 0.05
    while True:
        try:
            return attempt()
        except Refusal as refusal:
            first_failure = min(first_failure, time.monotonic())
            if time.monotonic() + pause - first_failure > refusal.patience:
                raise
        time.sleep(pause)
        pause = min(2 * pause, 8.0)


def refusal_of(address: Address, status: int, error: Any) -> Refusal:
    """`error` is the server's own object. Anything else, such as a proxy's page, may echo secrets and is not shown."""
    details = error if isinstance(error, dict) else {}
    details = (details.get("root_cause") or [details])[0]
    kind, reason = str(details.get("type", "")), str(details.get("reason") or f"HTTP status {status}")[:400]
    server, patience = f"The server at {address.server}", 0.0
    if kind == "index_not_found_exception":
        message = f"A part of the index at {address.url} is gone ({reason}). Restore it from a snapshot."
        return Missing(message, status, kind)
    if status == 401 and address.headers:
        message = f"{server} did not accept the credentials. Check {LOGIN_ADVICE}."
    elif status == 401:
        message = f"{server} asks for credentials. Set {LOGIN_ADVICE}."
    elif kind == "cluster_block_exception" and status < 500:  # A full disk answers 429, but waiting is no cure.
        cure = "Free disk space on the cluster" if "disk" in reason else "Ask its administrator to lift the block"
        message = f"The index at {address.url} is read-only: {reason.rstrip(';')}. {cure}."
    elif status == 403:
        message = (
            f"{server} denied access: {reason}. Ask its administrator for rights on {address.name}.*, "
            "and on OpenSearch for the cluster permissions in docs/cluster.md."
        )
    elif status == TOO_LARGE:
        message = (
            f"{server} refused one record or query as too large. Raise http.max_content_length or its proxy's limit."
        )
    elif status == 429:
        message, patience = f"{server} stayed overloaded: {reason}. Try again later.", BUSY_SECONDS
    elif status >= 500:
        message, patience = f"{server} failed: {reason}. Check the cluster's health and try again.", FAULT_SECONDS
    else:
        message = f"{server} rejected a request: {reason}. Check the URL and the server's log."
    return Refusal(message, status, kind, patience)


def partial_answer(address: Address, cause: str) -> Refusal:
    return Refusal(
        f"The server at {address.server} gave only part of an answer: {cause}. "
        "Check the cluster's health and try again.",
        patience=FAULT_SECONDS,
    )


def unreachable(address: Address, cause: str, may_pass: bool = False) -> Refusal:
    return Refusal(
        f"Cannot reach the server at {address.server}: {cause}. Check the URL, and that the server is running.",
        patience=FAULT_SECONDS if may_pass else 0,
    )
