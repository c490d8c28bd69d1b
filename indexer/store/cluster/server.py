"""Requests that end with a whole answer or a `StoreError`: batched, checked item by item, and tried again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from indexer.errors import StoreError
from indexer.store.cluster.clients import Client
from indexer.store.cluster.failures import FAULT_SECONDS, TOO_LARGE, Refusal, partial_answer, patiently, refusal_of
from indexer.store.cluster.settings import Address
from indexer.store.cluster.templates import Json, encode, extended

Answer = dict[str, Any]

WINDOW = 10_000
"""The most hits that a server returns at once (`index.max_result_window`)."""
REQUEST_BYTES = 4_000_000
REQUEST_SECONDS = 120.0

_BULK_ITEMS = 5_000
_GET_ITEMS = 1_000
_SEARCH_ITEMS = 500


class Server:
    def __init__(self, address: Address, client: Client) -> None:
        self.address = address
        self._client = client
        self._request_bytes = REQUEST_BYTES

    def request(self, method: str, target: str, body: object = None, seconds: float = REQUEST_SECONDS) -> Answer:
        text = None if body is None else body if isinstance(body, Json) else encode(body)
        return patiently(lambda: self._once(method, target, text, "application/json", seconds))

    def bulk(self, alias: str, actions: Iterable[str], guard: Callable[[], None]) -> None:
        """Streams the actions, calling `guard` before each request. On return they are durable and searchable."""

        def send(batch: Sequence[str]) -> list[Answer]:
            guard()
            # Without require_alias, a write to a deleted index would create one, with guessed mappings.
            target = f"/{alias}/_bulk?require_alias=true&timeout=30s&filter_path=items.*.status,items.*.error,error"
            return [next(iter(item.values())) for item in self._lines(target, batch).get("items", [])]

        refresh = f"/{alias}/_refresh"
        try:
            written = sum(1 for _ in self._each(actions, _BULK_ITEMS, send))
        except BaseException:
            with suppress(StoreError):  # The next writer must see what is there, to clear it away.
                self._once("POST", refresh, None, "application/json", FAULT_SECONDS)
            raise
        if written:
            self.request("POST", refresh)

    def get(self, alias: str, ids: Iterable[str], field: str) -> Iterator[Any]:
        """Each document's field, or None if it does not exist. It needs no refresh."""

        def send(batch: Sequence[str]) -> list[Answer]:
            body = f'{{"ids":[{",".join(batch)}]}}'
            documents: list[Answer] = self._once("POST", f"/{alias}/_mget", body, "application/json").get("docs", [])
            return documents

        for document in self._each(map(encode, ids), _GET_ITEMS, send):
            yield document["_source"][field] if document["found"] else None

    def search(self, alias: str, bodies: Iterable[Json], whole_statistics: bool = False) -> Iterator[Answer]:
        """One answer for each body. Unless asked otherwise, a server scores with each shard's own term statistics."""
        kind = "dfs_query_then_fetch" if whole_statistics else "query_then_fetch"
        header = encode({"search_type": kind, "allow_partial_search_results": False})

        def send(batch: Sequence[str]) -> list[Answer]:
            answers: list[Answer] = self._lines(f"/{alias}/_msearch", batch).get("responses", [])
            return answers

        return self._each((f"{header}\n{body}\n" for body in bodies), _SEARCH_ITEMS, send)

    def scan(
        self, alias: str, body: Json, size: int = WINDOW, after: object = None, whole_statistics: bool = False
    ) -> Iterator[Answer]:
        """Every hit of a sorted search, past the window too.

        Unlike a scroll it keeps no state on a node, so any page can be asked for again.
        """
        while True:
            [answer] = self.search(alias, [page(body, size, after)], whole_statistics)
            hits = answer["hits"]["hits"]
            yield from hits
            if len(hits) < size:
                return
            after = hits[-1]["sort"]

    def close(self) -> None:
        self._client.close()

    def _each(self, items: Iterable[str], most: int, send: Callable[[Sequence[str]], list[Answer]]) -> Iterator[Answer]:
        batch: list[str] = []
        size = 0
        for item in items:
            if batch and (len(batch) == most or size + len(item) > self._request_bytes):
                yield from self._whole(batch, send)
                batch, size = [], 0
            batch.append(item)
            size += len(item)
        if batch:
            yield from self._whole(batch, send)

    def _whole(self, batch: list[str], send: Callable[[Sequence[str]], list[Answer]]) -> list[Answer]:
        """A reply with status 200 can hold failed items. Only those are sent again."""
        answers: dict[int, Answer] = {}

        def attempt() -> None:
            pending = [place for place in range(len(batch)) if place not in answers]
            replies = send([batch[place] for place in pending])
            if len(replies) != len(pending):
                raise partial_answer(self.address, f"{len(replies)} of {len(pending)} items came back")
            refusals = []
            for place, reply in zip(pending, replies, strict=True):
                if refusal := self._flaw(reply):
                    refusals.append(refusal)
                else:
                    answers[place] = reply
            if refusals:
                raise min(refusals, key=lambda refusal: refusal.patience)

        try:
            patiently(attempt)
        except Refusal as refusal:
            if refusal.status != TOO_LARGE or len(batch) == 1:
                raise
            self._request_bytes = sum(map(len, batch)) // 2
            return list(self._each(batch, len(batch), send))
        return [answers[place] for place in range(len(batch))]

    def _flaw(self, answer: Answer) -> Refusal | None:
        if "error" in answer:
            return refusal_of(self.address, answer.get("status", 503), answer["error"])
        if answer.get("timed_out") or answer.get("acknowledged") is False:
            return partial_answer(self.address, "it ran out of time")
        shards = answer.get("_shards", {})
        # A search does not count a shard without a live copy as failed.
        if failed := shards.get("failed") or ("hits" in answer and shards["total"] - shards["successful"]):
            return partial_answer(self.address, f"{failed} of {shards['total']} shards did not answer")
        return None

    def _lines(self, target: str, lines: Sequence[str]) -> Answer:
        return self._once("POST", target, "".join(lines), "application/x-ndjson")

    def _once(self, method: str, target: str, text: str | None, kind: str, seconds: float = REQUEST_SECONDS) -> Answer:
        headers = {"accept": "application/json", "content-type": kind, **self.address.headers}
        status, body = self._client.send(method, target, None if text is None else text.encode(), headers, seconds)
        if status >= 300:
            raise refusal_of(self.address, status, body.get("error") if isinstance(body, dict) else None)
        if not isinstance(body, dict):
            raise partial_answer(self.address, "it is not JSON")
        if refusal := self._flaw(body):
            raise refusal
        return body


def page(body: Json, size: int, after: object = None) -> Json:
    return extended(body, size=size, track_total_hits=False, **({"search_after": after} if after else {}))


def index_action(identifier: str, document: object) -> str:
    return f'{{"index":{{"_id":"{identifier}"}}}}\n{encode(document)}\n'


def delete_action(identifier: str) -> str:
    return f'{{"delete":{{"_id":"{identifier}"}}}}\n'
