"""Upgrades an index of format 1 in place.

The first step only adds records, derived from those of format 1, and the second applies them. Either can be repeated,
so the next command finishes an upgrade that was killed. The caller has locked every collection.
"""

import json
import secrets
from collections import defaultdict
from dataclasses import replace
from itertools import product

from indexer.batching import batches
from indexer.catalog.cases.ids import distinct, sides_of
from indexer.catalog.cases.pins import HistoryEntry, Pin
from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.renames import Renames, store_renames
from indexer.catalog.stored import RecordType, Source, collection_tag
from indexer.intake.layouts.format_1 import with_mended_owners
from indexer.model import Submission, digests_of

VERDICTS = "verdicts"
"""The kind of record that held a case's one verdict."""


def derive(catalog: Catalog) -> None:
    _start_histories(catalog)
    platforms = {source.key for source in catalog.sources() if _may_be_an_export(source)}
    for name in catalog.collections():
        by_source: dict[str, list[Submission]] = defaultdict(list)
        for manifest in catalog.manifests([collection_tag(name)]):
            by_source[manifest.source].append(manifest.read)
        exports = (by_source[source] for source in by_source.keys() & platforms)
        store_renames(catalog, [pair for old in exports for pair in zip(old, with_mended_owners(old), strict=True)])


def apply(catalog: Catalog) -> None:
    """The search index must be derived afresh afterwards, as its documents name their owners."""
    renames = Renames(catalog)
    for name in catalog.collections():
        waiting = [manifest for manifest in catalog.manifests([collection_tag(name)]) if not manifest.provisional]
        for manifests in batches(waiting, BATCH_FILES):
            mended = (replace(old, read=renames.current(old.read), provisional=True) for old in manifests)
            catalog.records.put(RecordType.MANIFESTS, (manifest.record() for manifest in mended))
    _start_histories(catalog)  # A review takes no lock, so an older release may have been in the middle of one.
    catalog.records.delete(VERDICTS, list(catalog.records.keys(VERDICTS)))


def _start_histories(catalog: Catalog) -> None:
    entries = []
    for record in catalog.records.find(VERDICTS):
        pin, stored = Pin.of(record.key, record.value), json.loads(record.value)
        paired = _best_match(catalog, pin)
        entry = HistoryEntry(
            key=f"{pin.case}.format-1",
            case=pin.case,
            time=pin.time,
            submissions=distinct([*paired, *pin.submissions]),
            id=secrets.token_hex(8),
            verdict=stored["verdict"],
            note=stored["note"],
        )
        entries.append(entry.record())
    catalog.records.put(RecordType.HISTORY, entries)


def _best_match(catalog: Catalog, pin: Pin) -> tuple[Submission, Submission]:
    """By their lines, as the stored analyses are an older analyser's."""
    contents = catalog.contents(digests_of(pin.submissions))
    lines = {
        one: {line.strip() for f in one.files if f.digest in contents for line in contents[f.digest].text.splitlines()}
        for one in pin.submissions
    }
    return max(product(*sides_of(pin.case, pin.submissions)), key=lambda pair: len(lines[pair[0]] & lines[pair[1]]))


def _may_be_an_export(source: Source) -> bool:
    layout = source.layout or ""
    return layout.lower() not in ("plain", "project") and ("{person}" not in layout or layout.endswith("/{person}"))
