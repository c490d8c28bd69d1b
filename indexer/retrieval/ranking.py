"""The published method: rank by the field language model, and cut the list at the first large relative drop."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from indexer.analysis.record import Analysis
from indexer.arrays import Floats, Indices, chunks, offsets, ranges, run_numbers
from indexer.fields import Terms
from indexer.retrieval.bags import Bags
from indexer.retrieval.language_model import cut_off, ratio
from indexer.retrieval.parameters import LanguageModel
from indexer.retrieval.queries import queries_of
from indexer.retrieval.scope import Scope
from indexer.retrieval.search import QueryFiles, model_queries

_LOOKUPS_AT_ONCE = 1_000_000


class Ranked(NamedTuple):
    query: str
    found: str
    similarity: float
    """The score as a share of the query's score against itself."""
    kept: bool


def jelinek_mercer(
    model: LanguageModel, terms: Terms, in_collection: Floats, sizes: Indices, documents: Bags, pairs: Indices
) -> Floats:
    """The exact score for each row (query, document) of `pairs`. The queries' terms lie end to end."""
    query, document = pairs.T
    starts, scores = offsets(sizes), np.zeros(len(pairs))
    for part in chunks(sizes[query], _LOOKUPS_AT_ONCE):
        entries, pair = ranges(starts[query[part]], sizes[query[part]]), run_numbers(sizes[query[part]])
        gains = ratio(model, documents.share_of(document[part][pair], terms[entries]), in_collection[entries])
        scores[part] = np.bincount(pair, gains, len(query[part]))
    return scores


def rank(
    files: QueryFiles,
    scope: Scope,
    model: LanguageModel,
    limit: int,
    load: Callable[[Iterable[str]], Mapping[str, Analysis]],
) -> Iterator[Ranked]:
    """The engine only nominates: its own scores differ from store to store."""
    for digests, bags in files.batches():
        queries = model_queries(bags, files, scope, model)
        selection = queries.selection
        people = [files.people[digest] for digest in digests]
        sent = queries_of(bags.terms[selection.entries], selection, queries.holders[selection.entries], None, people)
        nominees: list[set[str]] = [set() for _ in digests]
        for file, hits in zip(
            selection.window_file.tolist(), scope.engine.search(sent, limit, scope.outside), strict=True
        ):
            nominees[file].update(hit.digest for hit in hits if hit.digest != digests[file])
        analyses = load(sorted(set().union(*nominees)))
        number = {digest: place for place, digest in enumerate(analyses)}
        lists = [
            sorted(digest for digest in found & number.keys() if analyses[digest].family == query.family)
            for found, query in zip(nominees, bags.analyses, strict=True)
        ]
        pairs = [(file, number[digest]) for file, found in enumerate(lists) for digest in found]

        entries = selection.entries
        query = bags.terms[entries], queries.in_collection[entries], np.bincount(bags.file[entries], None, len(digests))
        anchors = jelinek_mercer(model, *query, bags, np.arange(len(digests)).repeat(2).reshape(-1, 2))
        scores = jelinek_mercer(model, *query, Bags(list(analyses.values())), np.array(pairs, np.intp).reshape(-1, 2))
        remaining = iter(scores.tolist())
        for digest, anchor, found in zip(digests, anchors.tolist(), lists, strict=True):
            yield from _cut(digest, anchor, found, [next(remaining) for _ in found], model.drop, limit)


def _cut(
    query: str, anchor: float, found: Sequence[str], scores: list[float], drop: float, limit: int
) -> Iterator[Ranked]:
    ranked = sorted(zip(scores, found, strict=True), key=lambda item: -item[0])
    kept = cut_off(anchor, [score for score, _ in ranked], drop)
    if kept >= limit - 1:  # No drop before the engine's list ended: many are this alike, and none stands out.
        kept = 0
    for place, (score, digest) in enumerate(ranked):
        yield Ranked(query, digest, min(score / anchor, 1), place < kept)
