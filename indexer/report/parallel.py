"""Aligning the pairs is most of a report's cost, so all cores share it."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

from indexer.batching import batches
from indexer.groups import connected
from indexer.results import Pair
from indexer.workers import core_count, in_workers

Outcome = TypeVar("Outcome")

_PAIRS_WORTH_A_FORK = 24
_BATCHES_PER_CORE = 3
_SECONDS_PER_BATCH = 3600

_inherited: dict[int, Callable[[Pair], Any]] = {}
"""A result cannot be pickled, so workers find the work here, as the fork left it."""


def for_each_pair(work: Callable[[Pair], Outcome], pairs: list[Pair]) -> list[Outcome]:
    # Only flagged pairs are sure to be in memory, and a connection to the index must not cross a fork.
    flagged = [pair for pair in pairs if pair.flagged]
    done: dict[Pair, Outcome | None] = {}
    if sys.platform == "linux" and core_count() > 1 and len(flagged) >= _PAIRS_WORTH_A_FORK:
        _inherited[id(work)] = work
        try:
            tasks = ([(id(work), pair) for pair in batch] for batch in _batches(flagged))
            done = {pair: outcome for (_, pair), outcome in in_workers(_run, tasks, _SECONDS_PER_BATCH)}
        finally:
            del _inherited[id(work)]
    return [work(pair) if (outcome := done.get(pair)) is None else outcome for pair in pairs]


def _run(batch: list[tuple[int, Pair]]) -> list[Any]:
    return [_inherited[work](pair) for work, pair in batch]


def _batches(pairs: list[Pair]) -> list[list[Pair]]:
    """A group stays together where it can, so that each file is parsed by one worker only."""
    groups = connected((pair.a, pair.b) for pair in pairs)
    place = {name: number for number, members in enumerate(groups) for name in members}
    ordered = sorted(pairs, key=lambda pair: place[pair.a])
    size = len(pairs) // (_BATCHES_PER_CORE * core_count()) + 1
    return list(batches(ordered, size))
