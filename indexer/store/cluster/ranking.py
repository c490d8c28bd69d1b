"""The best digests for each query."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from indexer.fields import spelled
from indexer.retrieval.engine import Hit, Query
from indexer.store.cluster.server import WINDOW, Answer, Server, page
from indexer.store.cluster.templates import Json, array, fill, to_keyword

CLAUSES = 1_000
"""Every server takes 1,024 clauses in a query, filters included."""


def rank(server: Server, alias: str, queries: Sequence[Query], limit: int, outside: str | None) -> list[list[Hit]]:
    ranked: list[list[Hit]] = [[] for _ in queries]
    if limit < 1:
        return ranked
    size = min(limit + limit // 2 + 1, WINDOW)  # A content that several collections hold comes up once for each.
    for own_model in (False, True):
        simple: dict[int, Json] = {}
        for place, query in enumerate(queries):
            if (query.weights is None) == own_model:
                bodies = list(_bodies(query, outside))
                if len(bodies) == 1:
                    simple[place] = bodies[0]
                else:
                    ranked[place] = _summed((server.scan(alias, b, whole_statistics=own_model) for b in bodies), limit)
        answers = server.search(alias, (page(body, size) for body in simple.values()), own_model)
        for (place, body), answer in zip(simple.items(), answers, strict=True):
            hits = answer["hits"]["hits"]
            more = server.scan(alias, body, size, hits[-1]["sort"], own_model) if len(hits) == size else ()
            ranked[place] = _first_distinct(chain(hits, more), limit)
    return ranked


def _bodies(query: Query, outside: str | None) -> Iterator[Json]:
    words = [(field, word) for field, joined in spelled(query.terms) for word in joined.split()]
    if query.weights is None:
        clauses = [fill("term", field=field, word=word) for field, word in words]
    else:
        weighted = zip(words, query.weights.tolist(), strict=True)
        clauses = [fill("weighted_term", field=field, word=word, weight=weight) for (field, word), weight in weighted]
    people = sorted(map(to_keyword, query.people))
    left_out = [] if outside is None else [to_keyword(outside)]
    for start in range(0, len(clauses), CLAUSES):
        yield fill("search", wanted=array(clauses[start : start + CLAUSES]), people=people, outside=left_out)


def _first_distinct(hits: Iterable[Answer], limit: int) -> list[Hit]:
    scores: dict[str, float] = {}
    for hit in hits:
        score, digest = hit["sort"]
        scores.setdefault(digest, score)
        if len(scores) == limit:
            break
    return [Hit(*scored) for scored in scores.items()]


def _summed(parts: Iterable[Iterable[Answer]], limit: int) -> list[Hit]:
    """A query over the clause limit is sent in parts. A sum is exact only if each part gives all its hits."""
    scores: Counter[str] = Counter()
    for hits in parts:
        scores.update({hit["sort"][1]: hit["sort"][0] for hit in hits})
    return sorted((Hit(*scored) for scored in scores.items()), key=lambda hit: (-hit.score, hit.digest))[:limit]
