"""The threads that answer lookups. While more keep coming, each leaves the index open, which saves a tenth."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from indexer.catalog.catalog import Catalog

Answer = TypeVar("Answer")
_OPEN_SECONDS = 20
"""Files that stayed open would outlive an erasure or a restored backup."""


class LookupWorkers:
    def __init__(self, count: int, opened: Callable[[], AbstractContextManager[Catalog]]) -> None:
        self._opened = opened
        self._waiting: SimpleQueue[tuple[Callable[[Catalog], Any], Future[Any]]] = SimpleQueue()
        for _ in range(count):
            threading.Thread(target=self._run, name="lookups", daemon=True).start()

    def submit(self, work: Callable[[Catalog], Answer]) -> Future[Answer]:
        answer: Future[Answer] = Future()
        self._waiting.put((work, answer))
        return answer

    def _run(self) -> None:
        while True:
            self._answer_some()

    def _answer_some(self) -> None:
        work, answer = self._waiting.get()
        closes = time.monotonic() + _OPEN_SECONDS
        try:
            with ExitStack() as stack:
                catalog = None
                while True:
                    if answer.set_running_or_notify_cancel():
                        catalog = catalog or stack.enter_context(self._opened())
                        answer.set_result(work(catalog))
                    if (left := closes - time.monotonic()) <= 0:
                        return
                    work, answer = self._waiting.get(timeout=left)
        except Empty:
            pass
        except Exception as error:
            if not answer.done():
                answer.set_exception(error)
