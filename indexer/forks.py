"""Shares work on what this process holds among all cores. Only a fork has that without a copy being sent to it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from indexer.threads import can_fork, core_count

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_SECONDS_PER_BATCH = 3600

_is_worker = False
"""Then the other cores have their work already."""


def on_all_cores(
    work: Callable[[list[Item]], list[Outcome]], batches: Iterable[list[Item]], is_worth_it: bool = True
) -> Iterator[tuple[Item, Outcome]]:
    """Each item with its outcome, in order. `work` must not use an open index: no connection may cross a fork.

    The batches are taken as they are needed, in this process.
    """

    def in_worker(batch: list[Item]) -> list[Outcome]:
        global _is_worker
        _is_worker = True
        return work(batch)

    batches = iter(batches)
    first = list(islice(batches, 2))
    if is_worth_it and len(first) > 1 and core_count() > 1 and not _is_worker and can_fork():
        from indexer.workers import in_workers

        for item, outcome in in_workers(in_worker, chain(first, batches), _SECONDS_PER_BATCH, fork=True):
            yield item, work([item])[0] if outcome is None else outcome
    else:
        for batch in chain(first, batches):
            yield from zip(batch, work(batch), strict=True)
