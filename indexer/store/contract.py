"""What a store provides. The catalog builds everything else on it, once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Protocol

from indexer.frozen import frozen
from indexer.retrieval.engine import Document, Engine

AWAITED_SECONDS = 900.0


@frozen(slots=True)
class Record:
    key: str
    value: bytes
    tags: tuple[str, ...] = ()


class Records(Protocol):
    """The lasting truth: opaque values by kind and key.

    Each record is written whole or not at all. When a write returns, it is durable and every reader sees it.
    """

    def get(self, kind: str, keys: Iterable[str]) -> dict[str, bytes]:
        """Keys that are missing are left out."""
        ...

    def find(self, kind: str, tags: Iterable[str] | None = None) -> Iterator[Record]:
        """Streams, once each and in any order, the records that carry any of the tags; with None, all."""
        ...

    def keys(self, kind: str) -> Iterator[str]: ...

    def put(self, kind: str, records: Iterable[Record]) -> None: ...

    def delete(self, kind: str, keys: Iterable[str]) -> None: ...


class SearchIndex(Engine, Protocol):
    """Derived from the records. The catalog adds a document before a manifest names it and drops it afterwards."""

    def update(self, collection: str, generation: int, add: Iterable[Document], drop: Iterable[str] = ()) -> None:
        """Adds or replaces documents and drops digests. Only when all that is searchable does `generation` show."""
        ...

    def generations(self) -> dict[str, int]:
        """By collection. Empty if the search index is lost."""
        ...

    def documents(self, collection: str) -> dict[str, frozenset[str]]:
        """Each digest of the collection, with its document's people."""
        ...

    def forget(self, collection: str) -> None:
        """Drops the collection's documents and its generation."""
        ...


class Store(Protocol):
    """Opened by `indexer.store.location.open_store`. Every failure is a `StoreError` or an `InputError`."""

    @property
    def records(self) -> Records: ...

    @property
    def search(self) -> SearchIndex: ...

    def lock(self, collection: str | None, awaited: bool = False) -> AbstractContextManager[None]:
        """The right to write one collection, or with None all of them. Readers never wait for it.

        A store may lock more than was asked. It is re-entrant, a dead writer's lock does not outlast it for long,
        and a second writer gets a `StoreError`. Only for an `awaited` writer, such as a server, do others wait
        instead, for up to `AWAITED_SECONDS`. It waits for none itself.
        """
        ...

    def rebuild(self, catch_up: Callable[[SearchIndex], None]) -> None:
        """Replaces the search index in one step; readers see the old one until then.

        `catch_up` brings the new, empty index up to the records. Where others can write meanwhile, it is called
        again with every collection locked, just before the swap.
        """
        ...

    def erase_deleted(self, catch_up: Callable[[SearchIndex], None]) -> None:
        """Leaves no trace of deleted records and documents in free pages, logs or old segments.

        A store that cannot purge its search index in place passes `catch_up` to `rebuild`; others ignore it.
        """
        ...

    def close(self) -> None: ...
