"""Each file becomes a pseudo-query, and the engine answers with the files that are worth a closer look."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from indexer.analysis.record import Analysis, column_lengths
from indexer.arrays import Floats, Indices, Mask, chunks, locate
from indexer.fields import FIELDS, Terms
from indexer.frozen import frozen
from indexer.retrieval.bags import Bags
from indexer.retrieval.engine import Hit
from indexer.retrieval.language_model import term_score
from indexer.retrieval.memory import rarity_weights
from indexer.retrieval.parameters import LanguageModel, TermRanking
from indexer.retrieval.queries import Selection, queries_of, select
from indexer.retrieval.scope import Scope

_TERMS_AT_ONCE = 200_000
_EQUALLY_RARE = 4
"""If the rarest terms always won, those that a verbatim copy shares would hide a second, partial source."""
_NOMINATING_PLACES = [48 if field == "ngrams" else 8 for field in FIELDS]


@frozen
class QueryFiles:
    """The distinct contents of a class."""

    digests: Sequence[str]
    analyses: Mapping[str, Analysis]
    people: Mapping[str, frozenset[str]]
    template_terms: Terms

    def batches(self) -> Iterator[tuple[Sequence[str], Bags]]:
        sizes = column_lengths([self.analyses[digest] for digest in self.digests], "terms")
        for part in chunks(sizes, _TERMS_AT_ONCE):
            yield self.digests[part], Bags([self.analyses[digest] for digest in self.digests[part]])

    def are_original(self, terms: Terms) -> Mask:
        return ~locate(self.template_terms, terms)[1]


@frozen
class ModelQueries:
    """The published method's pseudo-queries. The arrays are by entry of the bags."""

    selection: Selection
    score: Floats
    in_collection: Floats
    holders: Indices


def model_queries(bags: Bags, files: QueryFiles, scope: Scope, model: LanguageModel) -> ModelQueries:
    vocabulary, place = bags.vocabulary
    in_collection = (scope.occurrences(vocabulary) / max(scope.length(), 1))[place]
    holders = scope.holders(vocabulary)[1][place]
    score = term_score(model, bags.in_field, in_collection)
    eligible = files.are_original(vocabulary)[place]
    # A term that nobody else has retrieves nothing, so it gets only a place that would stay empty. There it raises
    # the anchor: a file that shares little must not look like a copy of whoever shares that little.
    priority = score * np.where(holders > 0, 1, 1e-6) if model.ranking == TermRanking.RATIO else score
    selection = select(bags, priority, eligible, [model.terms_per_field] * len(FIELDS))
    return ModelQueries(selection, score, in_collection, holders)


def nominate(files: QueryFiles, scope: Scope, limit: int) -> dict[str, list[list[Hit]]]:
    """By digest, the hits of each window."""
    hits: dict[str, list[list[Hit]]] = {}
    documents = scope.documents()
    for digests, bags in files.batches():
        vocabulary, place = bags.vocabulary
        holders, findable = scope.holders(vocabulary)
        eligible = (findable > 0) & files.are_original(vocabulary)
        selection = select(bags, (1 / np.maximum(holders, _EQUALLY_RARE))[place], eligible[place], _NOMINATING_PLACES)
        chosen = place[selection.entries]
        weights = rarity_weights(holders[chosen], documents)
        people = [files.people[digest] for digest in digests]
        queries = queries_of(vocabulary[chosen], selection, findable[chosen], weights, people)
        answers = scope.engine.search(queries, limit, scope.outside)
        for file, answer in zip(selection.window_file.tolist(), answers, strict=True):
            hits.setdefault(digests[file], []).append(answer)
    return hits
