"""Runs batches of work on all cores. An item that hangs or kills its worker costs only itself."""

import faulthandler
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    bytes(30_000_000)  # Once it has freed a block this large, glibc stops returning each temporary array to the kernel.
    gc.disable()  # The work makes many objects and no cycles.
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A worker left behind by a killed run would keep that run's locks."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _within(seconds: float, work: Callable[[list[Item]], list[Outcome]], batch: list[Item]) -> list[Outcome]:
    # Unlike a signal handler, this watchdog also ends a worker that is stuck in C.
    with open(os.devnull, "w") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            return work(batch)
        finally:
            faulthandler.cancel_dump_traceback_later()


def _pool(workers: int) -> ProcessPoolExecutor:
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    return ProcessPoolExecutor(workers, context, _start_worker)


def in_workers(
    work: Callable[[list[Item]], list[Outcome]], batches: Iterable[list[Item]], seconds: float
) -> Iterator[tuple[Item, Outcome | None]]:
    """Yields each item, in order, with its outcome: None if it killed its worker or ran out of time."""
    batches, workers = iter(batches), core_count()
    waiting: deque[list[Item]] = deque()
    while True:
        futures: deque[Future[list[Outcome]]] = deque()
        pool = _pool(workers)
        try:
            while True:
                waiting.extend(islice(batches, 4 * workers - len(waiting)))
                if not waiting:
                    return
                futures.extend([pool.submit(_within, seconds, work, batch) for batch in list(waiting)[len(futures) :]])
                outcomes = futures.popleft().result()
                yield from zip(waiting.popleft(), outcomes, strict=True)
        except BrokenProcessPool:
            pass
        finally:
            pool.shutdown(cancel_futures=True)
        while waiting:
            yield from _isolated(work, waiting.popleft(), seconds)


def _isolated(
    work: Callable[[list[Item]], list[Outcome]], batch: list[Item], seconds: float
) -> Iterator[tuple[Item, Outcome | None]]:
    """Runs the items one by one, so that the blame falls on the right one."""
    remaining = deque(batch)
    while remaining:
        with _pool(1) as pool:
            try:
                while remaining:
                    [outcome] = pool.submit(_within, seconds, work, [remaining[0]]).result()
                    yield remaining.popleft(), outcome
            except BrokenProcessPool:
                yield remaining.popleft(), None
