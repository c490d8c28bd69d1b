"""An inverted index in arrays, for what is in memory anyway: the class being checked, and a scan's archives."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Indices, changes, chunks, joined, locate, offsets, ranges, ranks_in_runs, run_numbers
from indexer.errors import InputError
from indexer.fields import TERM_BITS, Terms
from indexer.retrieval.bags import MOST_FILES
from indexer.retrieval.engine import Document, Hit, Query, Size

_FILE_BITS = 64 - TERM_BITS
_SCORE_BITS = 24
_POSTINGS_AT_ONCE = 200_000


class MemoryEngine:
    def __init__(self, documents: Iterable[Document]) -> None:
        ordered = sorted(documents, key=lambda document: document.digest)
        if len(ordered) >= MOST_FILES:
            raise InputError(f"One run can hold {MOST_FILES:,} files in memory. Index them in several collections.")
        self._digests = [document.digest for document in ordered]
        self._length = sum(document.length for document in ordered)
        self._own_work: dict[str, list[int]] = defaultdict(list)
        for number, document in enumerate(ordered):
            for person in document.people:
                self._own_work[person].append(number)
        keys = joined([document.terms for document in ordered], np.uint64)
        keys <<= _FILE_BITS
        keys |= run_numbers(np.array([len(document.terms) for document in ordered], np.intp)).view(np.uint32)
        keys.sort()
        self._postings = (keys & np.uint64(MOST_FILES - 1)).astype(np.int32)
        keys >>= _FILE_BITS
        firsts = np.flatnonzero(changes(keys))
        self._terms, self._bounds = keys[firsts], np.append(firsts, len(keys))

    def size(self) -> Size:
        return Size(len(self._digests), self._length)

    def count(self, terms: Terms) -> NDArray[np.int64]:
        return self._find(terms)[1].astype(np.int64)

    def _find(self, terms: Terms) -> tuple[Indices, Indices]:
        order = np.argsort(terms)  # In order, each search finds its way in the cache.
        places, present = np.empty(len(terms), np.intp), np.empty(len(terms), np.bool_)
        places[order], present[order] = locate(self._terms, terms[order])
        starts = self._bounds.take(places)
        return starts, self._bounds.take(places + present) - starts

    def search(self, queries: Sequence[Query], limit: int, outside: str | None = None) -> list[list[Hit]]:
        """It never holds the collection that `outside` names."""
        sizes = np.array([len(query.terms) for query in queries], np.intp)
        starts, counts = self._find(joined([query.terms for query in queries], np.uint64))
        bounds = offsets(sizes)
        weights = rarity_weights(counts, len(self._digests))
        for query, start in zip(queries, bounds.tolist(), strict=False):
            if query.weights is not None:
                weights[start : start + len(query.weights)] = query.weights
        hits: list[list[Hit]] = []
        for part in chunks(np.diff(offsets(counts)[bounds]) + 1, _POSTINGS_AT_ONCE):
            terms = slice(bounds[part.start], bounds[part.stop])
            keys = run_numbers(sizes[part]).astype(np.int64) << (_FILE_BITS + _SCORE_BITS) | weights[terms]
            keys = np.repeat(keys, counts[terms])
            keys |= self._postings[ranges(starts[terms], counts[terms])].astype(np.int64) << _SCORE_BITS
            hits += self._best(keys, queries[part], limit)
        return hits

    def _best(self, keys: NDArray[np.int64], queries: Sequence[Query], limit: int) -> list[list[Hit]]:
        """Each key holds a query, a document and a weight. One sort sums the weights, and another ranks the sums."""
        full_score, last_file = (1 << _SCORE_BITS) - 1, MOST_FILES - 1
        keys.sort()
        pair = keys >> _SCORE_BITS
        firsts = np.flatnonzero(changes(pair))
        pair, score = pair[firsts], np.diff(offsets(keys & full_score)[np.append(firsts, len(keys))])
        own = [
            number << _FILE_BITS | document
            for number, query in enumerate(queries)
            for person in query.people
            for document in self._own_work.get(person, ())
        ]
        places, present = locate(pair, np.array(own, np.int64))
        score[places[present]] = 0
        keys = ((pair >> _FILE_BITS << _SCORE_BITS | full_score - score) << _FILE_BITS | pair & last_file)[score > 0]
        keys.sort()
        keys = keys[ranks_in_runs(keys >> (_FILE_BITS + _SCORE_BITS)) < limit]
        digests = map(self._digests.__getitem__, (keys & last_file).tolist())
        hits = list(map(Hit, digests, (full_score - (keys >> _FILE_BITS & full_score)).tolist()))
        bounds = offsets(np.bincount(keys >> (_FILE_BITS + _SCORE_BITS), minlength=len(queries))).tolist()
        return [hits[start:stop] for start, stop in pairwise(bounds)]


def rarity_weights(counts: Indices, documents: int) -> NDArray[np.int64]:
    """Whole numbers, so that every engine adds them up to the same score."""
    return np.ceil(4 * np.log1p((documents + 1) / np.maximum(counts, 1))).astype(np.int64)
