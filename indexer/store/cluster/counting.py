"""How many live documents hold each term.

A shard's term dictionary answers ten times as fast as any query, but it counts deleted documents until they are
merged away. So it is read first, and queries count again only if it turns out to hold some.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from indexer.fields import FIELDS, Terms, spelled
from indexer.retrieval.engine import Size
from indexer.store.cluster.failures import TOO_LARGE, Refusal
from indexer.store.cluster.server import Answer, Server
from indexer.store.cluster.templates import Json, array, fill

Counts = NDArray[np.int64]

_TERMS_IN_REQUEST = 50_000
_TERMS_IN_GROUP = 100
_COMMON = 500
"""A group's query tests each of its hits against each of its terms, so a term with more documents goes alone."""


def size_of(server: Server, alias: str) -> Size:
    answer = _totals(server, alias)
    return Size(answer["hits"]["total"]["value"], round(answer["aggregations"]["length"]["value"]))


def count(server: Server, alias: str, terms: Terms) -> Counts:
    if not len(terms):
        return np.zeros(0, np.int64)
    if len(terms) <= _TERMS_IN_REQUEST:
        try:
            return _count(server, alias, terms)
        except Refusal as refusal:
            if refusal.status != TOO_LARGE or len(terms) == 1:
                raise
    return np.concatenate([count(server, alias, half) for half in np.array_split(terms, 2)])


def _totals(server: Server, alias: str) -> Answer:
    [answer] = server.search(alias, [fill("size")])
    return answer


def _count(server: Server, alias: str, terms: Terms) -> Counts:
    totals = _totals(server, alias)
    texts = dict(spelled(terms))
    words = [(field, word) for field, text in texts.items() for word in text.split()]
    # Every document has a digest, so that field's statistics tell how many the dictionary counts.
    body = fill("term_statistics", document={**texts, "digest": "any"})
    counts, counted = np.zeros(len(terms), np.int64), 0
    for shard in range(totals["_shards"]["total"]):
        vectors = server.request("POST", f"/{alias}/_termvectors?preference=_shards:{shard}", body)["term_vectors"]
        counted += vectors["digest"]["field_statistics"]["doc_count"]
        counts += [vectors[field]["terms"][word].get("doc_freq", 0) for field, word in words]
    live = totals["hits"]["total"]["value"]
    if counted == live:
        return counts
    # Fewer than are live: the index changed between the requests, so not even a zero is certain.
    return _live_counts(server, alias, words, counts if counted > live else counts + 1)


def _live_counts(server: Server, alias: str, words: list[tuple[str, str]], at_most: Counts) -> Counts:
    counts = np.zeros_like(at_most)
    common = np.flatnonzero(at_most > _COMMON)
    groups = list(_groups(words, np.flatnonzero((at_most > 0) & (at_most <= _COMMON)).tolist()))
    bodies = chain(
        (fill("count_term", field=words[place][0], word=words[place][1]) for place in common),
        (_group_body([words[place] for place in group]) for group in groups),
    )
    answers = server.search(alias, bodies)
    counts[common] = [next(answers)["hits"]["total"]["value"] for _ in common]
    for group, answer in zip(groups, answers, strict=True):
        counts[group] = [bucket["doc_count"] for bucket in answer["aggregations"]["counts"]["buckets"]]
    return counts


def _groups(words: list[tuple[str, str]], places: list[int]) -> Iterator[list[int]]:
    for field in FIELDS:
        in_field = [place for place in places if words[place][0] == field]
        for start in range(0, len(in_field), _TERMS_IN_GROUP):
            yield in_field[start : start + _TERMS_IN_GROUP]


def _group_body(words: list[tuple[str, str]]) -> Json:
    filters = array(fill("term", field=field, word=word) for field, word in words)
    return fill("count_terms", field=words[0][0], words=[word for _, word in words], filters=filters)
