"""Large array operations release the interpreter's lock, so two threads can share the work without copying it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Begin = Callable[[Callable[[], Any]], Callable[[], Any]]
"""Starts a task, and returns what waits for its outcome."""

_LEAST_ITEMS = 200_000
_THREADS = 2
"""Each holds large temporary arrays, and more would mostly wait for the lock."""


@contextmanager
def helpers(items: int) -> Iterator[Begin]:
    """`items` is the length of the arrays that the tasks work on. Short ones are not worth a thread."""
    if items < _LEAST_ITEMS:
        yield lambda task: task
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_THREADS) as pool:
        yield lambda task: pool.submit(task).result
