"""From seeds to merged passages: the steps that all detectors share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from indexer.text.kinds import Reuse
from indexer.text.split_text import Integers, SplitText

QUOTED_WORDS = 12


@dataclass(frozen=True, slots=True)
class WordMatch:
    """Word positions in the suspicious text `a` and in the source `b`."""

    a: range
    b: range
    score: float = 1.0
    reuse: Reuse = Reuse.REWORDING

    def swapped(self) -> "WordMatch":
        return WordMatch(self.b, self.a, self.score, self.reuse)

    def touches(self, other: "WordMatch", slack: int = 0) -> bool:
        return overlap(self.a, other.a) > -slack and overlap(self.b, other.b) > -slack


Detector = Callable[[SplitText, SplitText], list[WordMatch]]


def overlap(one: range, other: range) -> int:
    """Negative for ranges that lie apart."""
    return min(one.stop, other.stop) - max(one.start, other.start)


def hull(*ranges: range) -> range:
    return range(min(r.start for r in ranges), max(r.stop for r in ranges))


def clusters(seeds: Integers, gap: int) -> Iterator[Integers]:
    """Split rows of (place in a, place in b) until no cluster skips more than `gap` places on either side."""
    pending = [seeds] if len(seeds) else []
    while pending:
        cluster = pending.pop()
        for side in (0, 1):
            cluster = cluster[np.argsort(cluster[:, side], kind="stable")]
            cuts = np.flatnonzero(np.diff(cluster[:, side]) > gap + 1) + 1
            if len(cuts):
                pending += np.split(cluster, cuts)
                break
        else:
            yield cluster


def sentence_match(a: SplitText, b: SplitText, seeds: Integers, score: float = 1.0) -> WordMatch:
    """From the first to the last of the sentences that the seeds name, on each side."""
    first, last = seeds.min(axis=0), seeds.max(axis=0)
    return WordMatch(
        hull(a.sentences[first[0]], a.sentences[last[0]]), hull(b.sentences[first[1]], b.sentences[last[1]]), score
    )


def merged(matches: Iterable[WordMatch], slack: int) -> list[WordMatch]:
    """Join matches that are less than `slack` words apart on both sides."""
    done: list[WordMatch] = []
    for match in sorted(matches, key=lambda match: match.a.start):
        while near := [other for other in done if match.touches(other, slack)]:
            done = [other for other in done if other not in near]
            match = WordMatch(hull(match.a, *(m.a for m in near)), hull(match.b, *(m.b for m in near)), match.score)
        done.append(match)
    return done


def without_overlaps(best_first: Iterable[WordMatch]) -> list[WordMatch]:
    """A stretch of `a` has one source: drop each match that mostly lies under better ones."""
    kept: list[WordMatch] = []
    for match in best_first:
        if 2 * sum(max(overlap(match.a, other.a), 0) for other in kept) < len(match.a):
            kept.append(match)
    return sorted(kept, key=lambda match: match.a.start)


def long_enough(a: SplitText, b: SplitText, match: WordMatch, characters: int) -> bool:
    return min(len(a.characters(match.a)), len(b.characters(match.b))) >= characters


def gram_keys(codes: Integers, length: int) -> Integers:
    """A hash of each run of `length` words."""
    count = max(len(codes) - length + 1, 0)
    keys = codes[:count]
    for offset in range(1, length):
        keys = keys * 0x100000001B3 + codes[offset : offset + count]
    return keys


def equal_keys(a: Integers, b: Integers, most: int) -> tuple[Integers, Integers]:
    """The pairs of indices with the same key. Each of `a` gets at most `most`, so repetitive text stays cheap."""
    order_a, order_b = np.argsort(a, kind="stable"), np.argsort(b, kind="stable")
    a, b = a[order_a], b[order_b]
    first = np.searchsorted(b, a)
    found = np.searchsorted(b, a, "right") - first
    taken = np.minimum(found, most)
    # The n-th repeat in `a` takes the repeats around the n-th in `b`, which keeps a whole copy on one diagonal.
    repeat = np.arange(len(a)) - np.searchsorted(a, a)
    first += np.clip(repeat - most // 2, 0, found - taken)
    return np.repeat(order_a, taken), order_b[
        np.repeat(first - np.cumsum(taken) + taken, taken) + np.arange(taken.sum())
    ]


def copied_runs(a: SplitText, b: SplitText, shortest: int) -> list[WordMatch]:
    """The maximal runs of at least `shortest` words that both texts have, whatever their layout and word endings."""
    in_a, in_b = equal_keys(gram_keys(a.codes, shortest), gram_keys(b.codes, shortest), most=8)
    order = np.lexsort((in_a, in_b - in_a))
    starts = np.column_stack((in_a, in_b))[order]
    runs = np.split(starts, np.flatnonzero((np.diff(starts, axis=0) != 1).any(axis=1)) + 1) if len(starts) else []
    matches = [
        WordMatch(range(run[0, 0], run[-1, 0] + shortest), range(run[0, 1], run[-1, 1] + shortest), reuse=Reuse.COPY)
        for run in runs
    ]
    return without_overlaps(sorted(matches, key=lambda match: -len(match.a)))


def quotations(a: SplitText, b: SplitText) -> list[WordMatch]:
    """The copied runs that are too long and too varied for chance."""
    return [run for run in copied_runs(a, b, QUOTED_WORDS) if len(set(a.content_stems(run.a))) >= QUOTED_WORDS // 3]


@dataclass(frozen=True, slots=True)
class Seed:
    """A sentence of `a` and a sentence of `b` that a detector takes for the same."""

    a: int
    b: int
    score: float


def rows_of(seeds: Iterable[Seed]) -> Integers:
    return np.array([(seed.a, seed.b) for seed in seeds], np.int64).reshape(-1, 2)


def merged_seeds(a: SplitText, b: SplitText, seeds: list[Seed], gap: int, fewest: int = 1) -> list[WordMatch]:
    """Passages of at least `fewest` sentences that are at most `gap` apart, each with its seeds' mean score."""
    scores = {(seed.a, seed.b): seed.score for seed in seeds}
    return without_overlaps(
        sentence_match(a, b, cluster, float(np.mean([scores[here, there] for here, there in cluster.tolist()])))
        for cluster in sorted(clusters(rows_of(seeds), gap), key=len, reverse=True)
        if min(len(set(side)) for side in cluster.T.tolist()) >= fewest
    )
