"""Documents and queries in Tantivy."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import tantivy
from numpy.typing import NDArray
from tantivy import Occur

from indexer.fields import FIELDS, Terms, spelled
from indexer.retrieval.engine import Document, Hit, Query, Size

_HALF = 12
"""A digest is kept as two numbers of this many hex digits, which Tantivy reads without unpacking a document."""


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("collection", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("people", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("key", tokenizer_name="raw", index_option="basic")
    for name in ("digest_high", "digest_low", "length"):
        builder.add_unsigned_field(name, fast=True)
    for name in FIELDS:
        builder.add_text_field(name, tokenizer_name="whitespace", index_option="basic")
    return builder.build()


SCHEMA = _schema()


def key_of(collection: str, digest: str) -> str:
    return f"{collection}/{digest}"


def tantivy_document(collection: str, document: Document) -> tantivy.Document:
    made = tantivy.Document()
    made.add_text("collection", collection)
    made.add_text("key", key_of(collection, document.digest))
    made.add_unsigned("digest_high", int(document.digest[:_HALF], 16))
    made.add_unsigned("digest_low", int(document.digest[_HALF:], 16))
    made.add_unsigned("length", document.length)
    for person in document.people:
        made.add_text("people", person)
    for field, words in spelled(document.terms):
        made.add_text(field, words)
    return made


def _term(field: str, word: str) -> tantivy.Query:
    return tantivy.Query.term_query(SCHEMA, field, word, "basic")


def _words(terms: Terms) -> Iterator[tuple[str, str]]:
    return ((field, word) for field, words in spelled(terms) for word in words.split())


class Snapshot:
    """The search index as one commit left it."""

    def __init__(self, searcher: tantivy.Searcher, has_deleted: bool) -> None:
        self._searcher = searcher
        self.has_deleted = has_deleted

    def size(self) -> Size:
        summed = self._searcher.aggregate(tantivy.Query.all_query(), {"length": {"sum": {"field": "length"}}})
        return Size(self._searcher.num_docs, round(summed["length"]["value"] or 0))

    def count(self, terms: Terms) -> NDArray[np.int64]:
        frequency = self._searcher.doc_freq
        if self.has_deleted:  # Tantivy's frequencies include deleted documents until their segment is merged.
            counts = (frequency(*word) and self._matches(_term(*word)) for word in _words(terms))
        else:
            counts = (frequency(*word) for word in _words(terms))
        return np.fromiter(counts, np.int64, len(terms))

    def search(self, query: Query, limit: int, outside: str | None) -> list[Hit]:
        wanted = [_term(*word) for word in _words(query.terms)]
        if not wanted or limit < 1:
            return []
        if query.weights is not None:
            wanted = list(map(tantivy.Query.const_score_query, wanted, query.weights.tolist()))
        unwanted = [_term("people", person) for person in query.people]
        if outside is not None:
            unwanted.append(_term("collection", outside))
        clauses = [(Occur.Should, term) for term in wanted] + [(Occur.MustNot, term) for term in unwanted]
        return self._best(tantivy.Query.boolean_query(clauses), limit)

    def documents(self, collection: str) -> dict[str, frozenset[str]]:
        query = _term("collection", collection)
        addresses = [address for _, address in self._searcher.search(query, self._matches(query) + 1).hits]
        people = (frozenset(self._searcher.doc(address).get_all("people")) for address in addresses)
        return dict(zip(self._digests(addresses), people, strict=True))

    def _best(self, query: tantivy.Query, limit: int) -> list[Hit]:
        """Tantivy breaks ties by position, so the list is widened until it reaches below the last place's score."""
        width = 4 * limit
        while True:
            found = self._searcher.search(query, min(width, self._searcher.num_docs + 1), count=False).hits
            scores: dict[str, float] = {}
            for (score, _), digest in zip(found, self._digests([address for _, address in found]), strict=True):
                scores.setdefault(digest, score)
            best = sorted(scores, key=lambda digest: (-scores[digest], digest))[:limit]
            if len(found) < width or (len(best) == limit and found[-1][0] < scores[best[-1]]):
                return [Hit(digest, scores[digest]) for digest in best]
            width *= 8

    def _digests(self, addresses: list[tantivy.DocAddress]) -> Iterable[str]:
        halves: Sequence[Sequence[object]] = [
            self._searcher.fast_field_values(name, addresses) for name in ("digest_high", "digest_low")
        ]
        return (f"{high:0{_HALF}x}{low:0{_HALF}x}" for high, low in zip(*halves, strict=True))

    def _matches(self, query: tantivy.Query) -> int:
        return int(self._searcher.search(query, 1, count=True).count)  # type: ignore[attr-defined]
