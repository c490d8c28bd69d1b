"""What all requests share: the index, the workers, and what is kept between requests."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from indexer.catalog.catalog import Catalog
from indexer.catalog.inbox import Inbox
from indexer.catalog.moss_results import MossResults
from indexer.catalog.reading import IndexCorpus
from indexer.catalog.tokens import AccessToken, token_for
from indexer.catalog.traces import ErasedTraces
from indexer.errors import PlagindexError
from indexer.heap import return_free_memory
from indexer.server import limits
from indexer.server.address import ServerAddress
from indexer.server.checking import removals_in
from indexer.server.checks import Checks
from indexer.server.indexing import InboxThread
from indexer.server.lookup_workers import LookupWorkers
from indexer.server.replies import log
from indexer.server.turns import Turns
from indexer.server.visible import KeptEngines, VisibleCorpus, open_served, read_visible
from indexer.store.connections import Connections

Answer = TypeVar("Answer")
_EXPIRY_SECONDS = 3600
_STOP_SECONDS = 5


class Service:
    def __init__(self, connections: Connections, address: ServerAddress) -> None:
        self._connections = connections
        self.address = address
        # Two of each, so that one large job holds nobody up. More would only share the same cores.
        self.class_workers = ThreadPoolExecutor(2, "classes")
        self.unpacking_workers = ThreadPoolExecutor(2, "unpacking")
        self._lookup_workers = LookupWorkers(2, self.catalog)
        self.checks = Checks(self.class_workers, connections.location, self.corpus_for)
        self.turns = Turns(self.checks.is_busy)
        self.inbox = InboxThread(connections, self._tidy)
        self.moss_results = MossResults(connections.name)
        self._engines = KeptEngines()
        self._removals: frozenset[str] | None = None
        self._next_expiry = 0.0
        self._health = -math.inf, True
        """When it was last asked for, and the answer."""

    def stop(self) -> None:
        for workers in self.class_workers, self.unpacking_workers:
            workers.shutdown(wait=False, cancel_futures=True)
        self.inbox.stop(_STOP_SECONDS)

    def is_healthy(self) -> bool:
        """Whether the index can be searched. Anyone may ask, so an answer stands for a moment."""
        asked, was_healthy = self._health
        if time.monotonic() - asked > limits.HEALTH_SECONDS:
            try:
                with self.catalog() as catalog:
                    IndexCorpus(catalog).engine.size()
                self._health = time.monotonic(), True
            except PlagindexError as error:
                if was_healthy:
                    log.error("%s", error)
                self._health = time.monotonic(), False
        return self._health[1]

    def catalog(self) -> AbstractContextManager[Catalog]:
        return open_served(self._connections)

    @contextmanager
    def corpus_for(self, token: AccessToken, checked: str = "") -> Iterator[VisibleCorpus]:
        with self.catalog() as catalog:
            yield VisibleCorpus(catalog, token, self._engines, checked)

    def read(self, token: AccessToken, reading: Callable[[VisibleCorpus], Answer], checked: str = "") -> Answer:
        with self.catalog() as catalog:
            return read_visible(catalog, token, self._engines, reading, checked)

    def look_up(self, token: AccessToken, reading: Callable[[VisibleCorpus], Answer]) -> Future[Answer]:
        return self._lookup_workers.submit(lambda catalog: read_visible(catalog, token, self._engines, reading))

    def token_for(self, secret: str) -> AccessToken | None:
        """Asked of the index each time, so that a revocation counts at once."""
        with self.catalog() as catalog:
            return token_for(catalog, secret)

    def _tidy(self) -> None:
        """Drops what `remove` has erased, also if that ran on another machine, and what has expired."""
        return_free_memory()
        with self.catalog() as catalog:
            removals = removals_in(catalog) | ErasedTraces(catalog).erasures()
            if removals != self._removals or time.monotonic() > self._next_expiry:
                self.checks.forget_erased(catalog)
                self._engines.clear()
                self.moss_results.expire(catalog)
                Inbox(catalog).expire()
                self._removals, self._next_expiry = removals, time.monotonic() + _EXPIRY_SECONDS
