"""Deletes contents that nothing names any more.

Contents are shared by digest, also between machines, so only a writer that has locked every collection deletes one.
"""

import json
import os
import time
from collections.abc import Iterable

from indexer.batching import batches
from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.stored import PINS, RecordType, packed, unsearched_tag
from indexer.store.contract import Record

GRACE_SECONDS = 6 * 3600
"""Readers take no lock, and one that has just read a manifest must still find its contents."""


def discard(catalog: Catalog, digests: Iterable[str]) -> None:
    """Lists contents that may have lost their last holder."""
    if listed := sorted(digests):
        catalog.records.put(RecordType.GARBAGE, [Record(f"{int(time.time())}-{os.urandom(8).hex()}", packed(listed))])


def collect(catalog: Catalog, everything: bool = False) -> None:
    limit = float("inf") if everything else time.time() - GRACE_SECONDS
    keys = list(catalog.records.keys(RecordType.GARBAGE))
    due = {key for key in keys if int(key.partition("-")[0]) <= limit}
    if not due:
        return
    with catalog.store.lock(None):
        lists = {key: json.loads(value) for key, value in catalog.records.get(RecordType.GARBAGE, keys).items()}
        recent = {digest for key in lists.keys() - due for digest in lists[key]}
        for digests in batches({digest for key in lists.keys() & due for digest in lists[key]} - recent, BATCH_FILES):
            unused = _unused(catalog, digests)
            catalog.records.delete(RecordType.ANALYSES, unused)  # First: an analysis vouches for its content.
            catalog.records.delete(RecordType.CONTENTS, unused)
        catalog.records.delete(RecordType.GARBAGE, due)


def _unused(catalog: Catalog, digests: list[str]) -> list[str]:
    tags = [*digests, *map(unsearched_tag, digests)]
    kinds = (RecordType.MANIFESTS, *PINS)
    named = {tag for kind in kinds for record in catalog.records.find(kind, tags) for tag in record.tags}
    return [digest for digest in digests if digest not in named and unsearched_tag(digest) not in named]
