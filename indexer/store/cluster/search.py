"""The search index. Beside the documents it holds one marker for each collection, with its generation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from indexer.errors import StoreError
from indexer.fields import Terms, spelled
from indexer.model import digest_of
from indexer.retrieval.engine import Document, Hit, Query, Size
from indexer.store.cluster.counting import count, size_of
from indexer.store.cluster.failures import Missing
from indexer.store.cluster.ranking import rank
from indexer.store.cluster.server import Answer, Server, delete_action, index_action
from indexer.store.cluster.templates import Json, fill, from_keyword, to_keyword


class ClusterSearch:
    def __init__(self, server: Server, alias: str, guard: Callable[[], None], provide: Callable[[], None]) -> None:
        """`provide` is called before an update. If the index is missing, it creates one or raises."""
        self._server = server
        self._alias = alias
        self._guard = guard
        self._provide = provide

    def size(self) -> Size:
        with self._needed():
            return size_of(self._server, self._alias)

    def count(self, terms: Terms) -> NDArray[np.int64]:
        with self._needed():
            return count(self._server, self._alias, terms)

    def search(self, queries: Sequence[Query], limit: int, outside: str | None = None) -> list[list[Hit]]:
        with self._needed():
            return rank(self._server, self._alias, queries, limit, outside)

    def update(self, collection: str, generation: int, add: Iterable[Document], drop: Iterable[str] = ()) -> None:
        self._provide()
        keyword = to_keyword(collection)
        added = (index_action(digest_of(collection, each.digest), _source_of(keyword, each)) for each in add)
        self._write(chain(added, (delete_action(digest_of(collection, digest)) for digest in drop)))
        self._write([index_action(digest_of(collection), {"collection": keyword, "generation": generation})])

    def generations(self) -> dict[str, int]:
        return {from_keyword(hit["sort"][0]): hit["sort"][1] for hit in self._listed(fill("generations"))}

    def documents(self, collection: str) -> dict[str, frozenset[str]]:
        return {
            hit["sort"][0]: frozenset(map(from_keyword, hit.get("fields", {}).get("people", ())))
            for hit in self._listed(fill("documents", collection=to_keyword(collection)))
        }

    def forget(self, collection: str) -> None:
        self._provide()
        self._write([delete_action(digest_of(collection))])
        self._write(delete_action(digest_of(collection, digest)) for digest in self.documents(collection))

    def _write(self, actions: Iterable[str]) -> None:
        with self._needed():
            self._server.bulk(self._alias, actions, self._guard)

    def _listed(self, body: Json) -> list[Answer]:
        try:
            return list(self._server.scan(self._alias, body))
        except Missing:
            return []

    @contextmanager
    def _needed(self) -> Iterator[None]:
        try:
            yield
        except Missing as missing:
            url = self._server.address.url
            raise StoreError(f"The search index of {url} is gone. Run `plagindex reindex --rebuild`.") from missing


def _source_of(collection: str, document: Document) -> dict[str, object]:
    people = sorted(map(to_keyword, document.people))
    described = {"collection": collection, "digest": document.digest, "people": people, "length": document.length}
    return described | dict(spelled(document.terms))
