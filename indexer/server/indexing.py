"""The thread that indexes what was accepted, whenever no other writer is at work."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from indexer.catalog.inbox import Handover, Inbox
from indexer.catalog.inbox_indexing import index_waiting
from indexer.catalog.opening import open_catalog
from indexer.errors import PlagindexError
from indexer.server.replies import log
from indexer.store.connections import Connections
from indexer.store.location import mirrors_of

_PAUSE_SECONDS = 0.3
"""Between two rounds, so that a writer who waits for the lock gets it."""
_LOOK_SECONDS = 2.0


class InboxThread:
    def __init__(self, connections: Connections, tidy: Callable[[], None]) -> None:
        """`tidy` is called after each round."""
        self._connections, self._tidy = connections, tidy
        self._woken, self._stopped = threading.Event(), threading.Event()
        self._lock = threading.Lock()
        self._next_round: list[Future[None]] = []
        self._thread = threading.Thread(target=self._run, name="inbox", daemon=True)
        self._last_problem = ""
        self.progress: dict[str, tuple[str, int, int | None]] = {}
        """By id, of the upload at hand."""

    def start(self) -> None:
        self._thread.start()

    def stop(self, seconds: float) -> None:
        """What it has not finished by then stays in the inbox."""
        self._stopped.set()
        self._woken.set()
        self._thread.join(seconds)

    def wake(self) -> Future[None]:
        """It ends with a round that began after this call, whether or not that got the lock."""
        ended: Future[None] = Future()
        ended.set_running_or_notify_cancel()
        with self._lock:
            self._next_round.append(ended)
            self._woken.set()
        return ended

    def _run(self) -> None:
        while not self._stopped.is_set():
            with self._lock:
                watchers, self._next_round = self._next_round, []
                self._woken.clear()
            self._attempt(self._index)
            self.progress = {}
            for watcher in watchers:
                watcher.set_result(None)
            self._attempt(self._tidy)
            self._stopped.wait(_PAUSE_SECONDS)
            self._woken.wait(_LOOK_SECONDS)

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Exception as error:  # The thread must outlive any failure, and tries again.
            if str(error) != self._last_problem:
                log.warning("Waiting, to try again: %s", error, exc_info=not isinstance(error, PlagindexError))
            self._last_problem = str(error)

    def _index(self) -> None:
        with open_catalog(self._connections) as catalog:
            if Inbox(catalog).waiting():
                with catalog.store.lock("\0server", awaited=True):
                    index_waiting(catalog, mirrors_of(self._connections.location), self._note_progress, self._begin)
                self._last_problem = ""

    def _begin(self, upload: Handover) -> None:
        self.progress = {upload.id: ("Indexing", 0, None)}

    def _note_progress(self, _stage: str, done: int, total: int | None) -> None:
        self.progress = dict.fromkeys(self.progress, ("Indexing", done, total))
