"""Hashes by which erased work is recognised outside the index, in the results of MOSS queries.

A MOSS client names files as it likes, so work is known by its text, and a person also by their name or id in a path.
They are stored, so that a server on another machine finds them too.
"""

import json
import os
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from indexer.batching import batches
from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.stored import RecordType, packed, unsearched_tag
from indexer.model import digest_of
from indexer.store.contract import Record

_LEAST_CHARACTERS = 100
_MOST_HOLDERS = 10
"""A shorter text, or one that more submissions have, is nobody's own."""
_LEAST_DIGITS = 4
_MOST_WORDS = 6


def traces_of_text(text: str) -> list[str]:
    dense = "".join(text.split())
    return [digest_of("text", dense)] if len(dense) >= _LEAST_CHARACTERS else []


def traces_of_name(name: str) -> list[str]:
    """A short number is more often that of a task or an attempt."""
    words = _words(name)
    is_telling = any(not word.isdigit() or len(word) >= _LEAST_DIGITS for word in words)
    return [_trace_of(words[:_MOST_WORDS])] if is_telling else []


def traces_in_path(path: str) -> Iterator[str]:
    """Those of every name that it may hold."""
    words = _words(path)
    for start in range(len(words)):
        for end in range(start + 1, min(start + _MOST_WORDS, len(words)) + 1):
            yield _trace_of(words[start:end])


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())


def _trace_of(words: list[str]) -> str:
    return digest_of("name", *sorted(words))  # Platforms differ on which name comes first.


def traces_of_files(catalog: Catalog, digests: Iterable[str]) -> Iterator[str]:
    """Of those that are not starter code, declared or not."""
    for some in batches(digests, BATCH_FILES):
        holders: Counter[str] = Counter()
        starter: set[str] = set()
        for manifest in catalog.manifests([*some, *map(unsearched_tag, some)]):
            (starter if manifest.template else holders).update(manifest.held)
        own = [digest for digest in some if digest not in starter and holders[digest] <= _MOST_HOLDERS]
        for content in catalog.contents(own).values():
            yield from traces_of_text(content.text)


class ErasedTraces:
    """One record for each erasure."""

    def __init__(self, catalog: Catalog) -> None:
        self._records = catalog.records

    def add(self, traces: Iterable[str]) -> None:
        key = f"{int(time.time())}-{os.urandom(8).hex()}"
        self._records.put(RecordType.TRACES, [Record(key, packed(sorted(set(traces))))])

    def erasures(self) -> frozenset[str]:
        return frozenset(self._records.keys(RecordType.TRACES))

    def since(self, known: Iterable[str]) -> set[str]:
        """The traces of all but the `known` erasures."""
        later = self._records.get(RecordType.TRACES, self.erasures().difference(known))
        return {trace for value in later.values() for trace in json.loads(value)}

    def expire(self, seconds: int) -> None:
        old = [key for key in self.erasures() if time.time() - int(key.partition("-")[0]) > seconds]
        self._records.delete(RecordType.TRACES, old)
