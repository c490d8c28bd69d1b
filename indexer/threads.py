"""Threads that share array work, and whether the process has any that make a fork unsafe."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

Begin = Callable[[Callable[[], Any]], Callable[[], Any]]
"""Starts a task, and returns what waits for its outcome."""

_LEAST_ITEMS = 200_000
_THREADS = 2
"""Each holds large temporary arrays, and more would mostly wait for the lock."""

HEARTBEAT = "plagindex heartbeat"
"""The name of a thread that holds nothing that a forked worker needs."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """A fork inherits the locks that other threads hold, and nobody to release them."""
    harmless = {threading.get_ident(), *(each.ident for each in threading.enumerate() if each.name == HEARTBEAT)}
    # The frames also show threads that an embedding server started. JAX's own run no Python.
    return sys.platform == "linux" and sys._current_frames().keys() <= harmless and "jax" not in sys.modules


@contextmanager
def helpers(items: int) -> Iterator[Begin]:
    """Large array operations release the interpreter's lock, so two threads can share them without copying.

    `items` is the length of the arrays that the tasks work on. Short ones are not worth a thread.
    """
    if items < _LEAST_ITEMS:
        yield cache
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_THREADS) as pool:
        yield lambda task: pool.submit(task).result
