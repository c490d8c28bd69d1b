"""The searchable fields, as mappings/ defines them, and how a term names its field."""

import json
from collections.abc import Iterator
from pkgutil import get_data
from typing import Any

import numpy as np
from numpy.typing import NDArray

Terms = NDArray[np.uint64]
"""A term is a field's number above a hash of `HASH_BITS` bits, so sorted terms are grouped by field."""

HASH_BYTES = 5
HASH_BITS = 8 * HASH_BYTES
TERM_BITS = HASH_BITS + 4

SEARCH_MAPPING: dict[str, Any] = json.loads(get_data("indexer.mappings", "search.json") or b"")
FIELDS: tuple[str, ...] = tuple(
    name for name, definition in SEARCH_MAPPING["mappings"]["properties"].items() if definition["type"] == "text"
)
_FIELD_STARTS = np.arange(len(FIELDS) + 1, dtype=np.uint64) << HASH_BITS


def terms_of(field: str, hashes: NDArray[np.uint64]) -> Terms:
    return hashes >> np.uint64(64 - HASH_BITS) | np.uint64(FIELDS.index(field) << HASH_BITS)


def field_numbers(terms: Terms) -> NDArray[np.intp]:
    return (terms >> HASH_BITS).astype(np.intp)


def spelled(terms: Terms) -> Iterator[tuple[str, str]]:
    """Each field that the sorted terms use, with its terms as the space-separated words that an engine indexes."""
    words = terms.astype(">u8").view(np.uint8).reshape(-1, 8)[:, -HASH_BYTES:].tobytes().hex(" ", HASH_BYTES)
    bounds = (np.searchsorted(terms, _FIELD_STARTS) * (2 * HASH_BYTES + 1)).tolist()
    for field, start, end in zip(FIELDS, bounds, bounds[1:], strict=False):
        if start < end:
            yield field, words[start : end - 1]
