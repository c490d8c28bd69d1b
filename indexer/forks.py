"""Shares work on what this process holds among all cores. Only a fork has that without a copy being sent to it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from indexer.threads import can_fork, core_count

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_SECONDS_PER_BATCH = 3600


def on_all_cores(
    work: Callable[[list[Item]], list[Outcome]], batches: Sequence[list[Item]], is_worth_it: bool = True
) -> Iterator[tuple[Item, Outcome]]:
    """Each item with its outcome, in order. `work` must not use an open index: no connection may cross a fork."""
    if is_worth_it and len(batches) > 1 and core_count() > 1 and can_fork():
        from indexer.workers import in_workers

        for item, outcome in in_workers(work, batches, _SECONDS_PER_BATCH, fork=True):
            yield item, work([item])[0] if outcome is None else outcome
    else:
        for batch in batches:
            yield from zip(batch, work(batch), strict=True)
