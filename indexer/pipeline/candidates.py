"""Files retrieve, submissions are scored: from each file's hits to each work's nominees."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from typing import TypeVar

from indexer.retrieval.engine import Hit

Holder = TypeVar("Holder", int, str)

Hits = Mapping[str, list[list[Hit]]]
"""By the digest of the asking file, each window's hits."""

_IDENTICAL_SCORE = 1_000
_FEWEST, _MOST = 6, 100


def depth(askers: int, reach: int) -> int:
    """How many nominees each asker gets: a small class can afford nearly everyone."""
    return min(max(int(reach / math.sqrt(max(askers, 1))), _FEWEST), _MOST)


def _windows(digests: Iterable[str], hits: Hits) -> Iterator[list[Hit]]:
    for digest in digests:
        yield [Hit(digest, _IDENTICAL_SCORE)]
        yield from hits.get(digest, ())


def nominees(
    digests: Iterable[str], hits: Hits, holders: Mapping[str, Sequence[Holder]], limit: int, most_holders: int
) -> set[Holder]:
    """Those with the most hits overall, and each window's best: one stolen method is little in a large project."""
    tally: dict[Holder, float] = defaultdict(float)
    certain: set[Holder] = set()
    for window in _windows(digests, hits):
        if window:
            certain.update(holders.get(window[0].digest, ())[:most_holders])
        for found, score in window:
            held = holders.get(found, ())
            for holder in held[:most_holders]:
                tally[holder] += score / len(held)
    if len(tally) <= limit + 1:
        return set(tally)
    return certain.union(nlargest(limit, tally, key=tally.__getitem__))
