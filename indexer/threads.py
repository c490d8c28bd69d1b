"""Large array operations release the interpreter's lock, so a few threads can share the work without copying it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Outcome = TypeVar("Outcome")

_LEAST_ITEMS = 200_000
_THREADS = 2
"""Each holds large temporary arrays, and more would mostly wait for the lock."""


def side_by_side(tasks: Sequence[Callable[[], Outcome]], items: int) -> list[Outcome]:
    """`items` is the length of the arrays that the tasks work on."""
    if items < _LEAST_ITEMS:
        return [task() for task in tasks]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_THREADS) as pool:
        return [future.result() for future in [pool.submit(task) for task in tasks]]
