"""An index on Elasticsearch or OpenSearch."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress

from indexer.errors import InputError, StoreError
from indexer.store.cluster.clients import connect
from indexer.store.cluster.erasing import purge
from indexer.store.cluster.indices import Indices, definition_of
from indexer.store.cluster.locks import EVERYTHING, REBUILD, Locks, claim_on
from indexer.store.cluster.records import ClusterRecords
from indexer.store.cluster.search import ClusterSearch
from indexer.store.cluster.server import Answer, Server
from indexer.store.cluster.settings import Address, address_of
from indexer.store.contract import SearchIndex, Store

SWAP_PATIENCE_SECONDS = 3600.0
"""A finished rebuild waits this long for other writers, rather than throw its work away."""


class ClusterStore:
    def __init__(self, server: Server, indices: Indices) -> None:
        self._server = server
        self._indices = indices
        self._locks = Locks(server, indices)
        self.records = ClusterRecords(server, indices.records, self._locks.guard)
        self.search = ClusterSearch(server, indices.search, self._locks.guard, self._provide_search)

    def lock(self, collection: str | None, awaited: bool = False) -> AbstractContextManager[None]:
        return self._locks.hold(claim_on(collection), awaited=awaited)

    def rebuild(self, catch_up: Callable[[SearchIndex], None]) -> None:
        with self._locks.hold(REBUILD):
            self._indices.remove_unfinished()
            alias = self._indices.create_following()
            following = ClusterSearch(self._server, alias, self._locks.guard, lambda: self._insist_on(alias))
            try:
                catch_up(following)
                with self._locks.hold(EVERYTHING, SWAP_PATIENCE_SECONDS):
                    catch_up(following)
                    self._locks.guard()
                    if not self._indices.swap_in(alias):
                        _rebuild_was_lost()
            except BaseException:
                with suppress(StoreError):  # The next rebuild clears it away too.
                    self._indices.remove_unfinished(only=alias)
                raise

    def erase_deleted(self, catch_up: Callable[[SearchIndex], None]) -> None:
        with self.lock(None):
            self._indices.remove_unfinished()  # An unfinished rebuild may hold the data too.
            purge(self._server, f"{self._indices.records}.*,{self._indices.search}.*")

    def close(self) -> None:
        self._server.close()

    def _provide_search(self) -> None:
        if not self._indices.exists(self._indices.search):
            self._indices.restore("search")

    def _insist_on(self, alias: str) -> None:
        if not self._indices.exists(alias):
            _rebuild_was_lost()


def _rebuild_was_lost() -> None:
    raise StoreError("The unfinished search index was deleted, as `remove` does. Run `plagindex reindex --rebuild`.")


def open_cluster(url: str, create: bool) -> Store:
    address = address_of(url)
    client, reply = connect(address, f"/{address.name}.records/_mapping")
    with ExitStack() as on_failure:
        on_failure.callback(client.close)
        server = Server(address, client)
        indices = Indices(server)
        if reply.status != 404:
            _check_layout(address, reply.body)
        elif create:
            indices.create_store()
        else:
            raise InputError(f"There is no index at {address.url}. Create one with `plagindex index PATH`.")
        on_failure.pop_all()
    return ClusterStore(server, indices)


def _check_layout(address: Address, mappings: Answer) -> None:
    layout = next(iter(mappings.values()))["mappings"].get("_meta", {}).get("plagindex")
    if not isinstance(layout, int):
        raise InputError(f"{address.url}.records belongs to another program. Choose another name for the index.")
    if layout > definition_of("records")["mappings"]["_meta"]["plagindex"]:
        raise StoreError(f"The index at {address.url} was written by a newer plagindex. Upgrade this one.")
