"""Aligning the pairs is most of a report's cost, so all cores share it."""

from collections.abc import Callable
from typing import TypeVar

from indexer.batching import batches
from indexer.forks import on_all_cores
from indexer.groups import connected
from indexer.memo import remembering
from indexer.results import Evidence, Pair, Result, evidence_of_each
from indexer.threads import core_count

Outcome = TypeVar("Outcome")

_PAIRS_WORTH_A_FORK = 24
_BATCHES_PER_CORE = 3


def with_evidence(work: Callable[[Pair, Evidence], Outcome], result: Result, pairs: list[Pair]) -> list[Outcome]:
    @remembering()  # A file is split into lexemes for its matches, and again as a classmate's.
    def work_on(some: list[Pair]) -> list[Outcome]:
        return list(map(work, some, evidence_of_each(result, some)))

    # Only flagged pairs are sure to be in memory, and a connection to the index must not cross a fork.
    flagged = [pair for pair in pairs if pair.flagged]
    is_worth_it = len(flagged) >= _PAIRS_WORTH_A_FORK
    done = dict(on_all_cores(work_on, _batches(flagged), is_worth_it))
    others = [pair for pair in pairs if not pair.flagged]
    done.update(zip(others, work_on(others), strict=True))
    return [done[pair] for pair in pairs]


def _batches(pairs: list[Pair]) -> list[list[Pair]]:
    """A group stays together where it can, so that each file is parsed by one worker only."""
    groups = connected((pair.a, pair.b) for pair in pairs)
    place = {name: number for number, members in enumerate(groups) for name in members}
    ordered = sorted(pairs, key=lambda pair: place[pair.a])
    size = len(pairs) // (_BATCHES_PER_CORE * core_count()) + 1
    return list(batches(ordered, size))
