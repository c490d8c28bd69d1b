"""What an engine holds of a file, and how the collection frequency is read back from it.

Engines count live documents exactly, but not occurrences. So a term's occurrences beyond the first are indexed too,
as one marker term for each bit of their number, and the markers' document counts add up to the collection frequency.
"""

import numpy as np

from indexer.analysis.hashing import mixed
from indexer.analysis.packing import MOST_REPEATS
from indexer.analysis.record import Analysis
from indexer.arrays import Indices, distinct
from indexer.fields import Terms, terms_of
from indexer.retrieval.engine import Document, Engine

_BITS = (1 << np.arange((MOST_REPEATS - 1).bit_length())).astype(np.uint8)[:, None]


def _markers(terms: Terms) -> Terms:
    """A row for each bit."""
    return terms_of("repeats", mixed(terms << np.uint64(8) | _BITS))


def document_of(digest: str, people: frozenset[str], analysis: Analysis) -> Document:
    repeated = analysis.frequencies > 1
    markers = _markers(analysis.terms[repeated])[(analysis.frequencies[repeated] - 1) & _BITS > 0]
    return Document(digest, people, np.append(analysis.terms, distinct(markers)), int(analysis.frequencies.sum()))


def collection_frequencies(engine: Engine, terms: Terms) -> Indices:
    """Of sorted, distinct terms."""
    counts = engine.count(terms)
    held = np.flatnonzero(counts)
    markers = _markers(terms[held])
    wanted = distinct(markers.ravel())
    counts[held] += (engine.count(wanted)[np.searchsorted(wanted, markers)] * _BITS).sum(axis=0)
    return counts
