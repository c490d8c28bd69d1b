"""Files retrieve, submissions are scored: from each file's hits to each work's nominees."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from typing import TypeVar

from indexer.checking.classes import MOST_HOLDERS
from indexer.retrieval.engine import Hit

Holder = TypeVar("Holder", int, str)

Hits = Mapping[str, list[list[Hit]]]
"""By the digest of the asking file, each window's hits."""

_IDENTICAL_SCORE = 1_000
_FEWEST, _MOST = 6, 100


def depth(askers: int, reach: int) -> int:
    """How many nominees each asker gets: a small class can afford nearly everyone."""
    return min(max(int(reach / math.sqrt(max(askers, 1))), _FEWEST), _MOST)


def nominees(digests: Iterable[str], hits: Hits, holders: Mapping[str, Sequence[Holder]], limit: int) -> set[Holder]:
    """Those with the most hits overall, and each window's best: one stolen method is little in a large project."""
    tally: dict[Holder, float] = defaultdict(float)
    certain: set[Holder] = set()
    for asking in digests:
        identical = [Hit(asking, _IDENTICAL_SCORE)]
        for window in (identical, *hits.get(asking, ())):
            if window:
                certain.update(holders.get(window[0][0], ())[:MOST_HOLDERS])
            for found, score in window:
                if held := holders.get(found):
                    for holder in held[:MOST_HOLDERS]:
                        tally[holder] += score / len(held)
    if len(tally) <= limit + 1:
        return set(tally)
    return certain.union(nlargest(limit, tally, key=tally.__getitem__))
