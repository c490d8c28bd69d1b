"""Post-processing: Filter I, adaptive extension, the copy-paste detector and the output selector."""

from collections.abc import Iterator
from dataclasses import replace

from indexer.text.kinds import Reuse
from indexer.text.passages import Seed, WordMatch, clusters, copied_runs, rows_of, sentence_match, without_overlaps
from indexer.text.semantic.features import gross_similarity
from indexer.text.semantic.phases import Prepared
from indexer.text.split_text import Integers

REGULAR_GAP, SUMMARY_GAP = 4, 24
SMALLEST_GAP = 0
LEAST_GROSS_SIMILARITY = 0.34
"""The paper's Sim1."""
COPY_CHARACTERS = 256
SUMMARY_RATIO = 3
MOST_LEMMAS = 1000
"""Validation compares every word with every other, so it reads only this far into a segment."""


def best_source_only(seeds: list[Seed]) -> list[Seed]:
    """Filter I: a suspicious sentence keeps the source sentence with the highest METEOR score."""
    return list({seed.a: seed for seed in sorted(seeds, key=lambda seed: (seed.score, -seed.b))}.values())


def extension(a: Prepared, b: Prepared, seeds: Integers, gap: int, judged: int = 0) -> Iterator[WordMatch]:
    """Cluster the seeds, and cluster again with a smaller gap wherever the two segments are not alike."""
    for cluster in clusters(seeds, gap):
        first, last = cluster.min(axis=0), cluster.max(axis=0) + 1
        here, there = (text.lemmas(range(first[side], last[side]))[:MOST_LEMMAS] for side, text in enumerate((a, b)))
        # A cluster that the smaller gap left whole has failed already.
        similarity = 0 if len(cluster) == judged else gross_similarity(here, there)
        if similarity >= LEAST_GROSS_SIMILARITY:
            yield sentence_match(a.document, b.document, cluster, similarity)
        elif gap > SMALLEST_GAP:
            yield from extension(a, b, cluster, gap - 1, len(cluster))


def selected_passages(a: Prepared, b: Prepared, seeds: list[Seed]) -> list[WordMatch]:
    """Where the three kinds of case overlap, a copy goes before a summary, and a summary before a regular one."""
    rows = rows_of(best_source_only(seeds))
    regular = sorted(extension(a, b, rows, REGULAR_GAP), key=lambda match: -len(match.a))
    if not regular:
        return []
    copies = [
        run
        for run in copied_runs(a.document, b.document, shortest=8)
        if len(a.document.characters(run.a)) >= COPY_CHARACTERS and any(run.touches(match) for match in regular)
    ]
    summaries = [
        replace(match, reuse=Reuse.SUMMARY)
        for match in extension(a, b, rows, SUMMARY_GAP)
        if len(b.document.characters(match.b)) >= SUMMARY_RATIO * len(a.document.characters(match.a))
    ]
    others = [match for match in summaries + regular if not any(match.touches(copy) for copy in copies)]
    return without_overlaps(copies + others)
