"""Typed access to a store's records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from indexer.catalog.stored import (
    Collection,
    Counts,
    Manifest,
    RecordType,
    Source,
    collection_tag,
    content_of,
    party_of,
)
from indexer.errors import InputError
from indexer.model import Content, Submission, digest_of
from indexer.store.contract import Store

if TYPE_CHECKING:
    from indexer.analysis.record import Analysis

BATCH_FILES = 4000
"""Every write is a commit or a round trip, so files go many at a time."""


def unknown_collection(name: str) -> InputError:
    return InputError(f"The index has no collection {name}. `plagindex status` lists them.")


class Catalog:
    def __init__(self, store: Store, name: str) -> None:
        self.store = store
        self.records = store.records
        self.name = name

    def collections(self) -> dict[str, Collection]:
        found = (Collection.of(record.value) for record in self.records.find(RecordType.COLLECTIONS))
        return {collection.name: collection for collection in sorted(found, key=lambda collection: collection.name)}

    def collection(self, name: str) -> Collection | None:
        return next(map(Collection.of, self.records.get(RecordType.COLLECTIONS, [digest_of(name)]).values()), None)

    def sources(self) -> list[Source]:
        found = (Source.of(record.value) for record in self.records.find(RecordType.SOURCES))
        return sorted(found, key=lambda source: (source.path, source.key))

    def save(self, changed: Collection | Source) -> None:
        self.records.put(
            RecordType.SOURCES if isinstance(changed, Source) else RecordType.COLLECTIONS, [changed.record()]
        )

    def save_sources(self, sources: Iterable[Source]) -> None:
        self.records.put(RecordType.SOURCES, [source.record() for source in sources])

    def manifests(self, tags: Iterable[str] | None) -> Iterator[Manifest]:
        return (Manifest.of(record.value) for record in self.records.find(RecordType.MANIFESTS, tags))

    def manifests_at(self, keys: Iterable[str]) -> dict[str, Manifest]:
        return {key: Manifest.of(value) for key, value in self.records.get(RecordType.MANIFESTS, keys).items()}

    def manifests_in(self, collection: str) -> Iterator[Manifest]:
        """Templates included."""
        return self.manifests([collection_tag(collection), collection_tag(collection, template=True)])

    def submissions_by_party(self, parties: Iterable[str]) -> dict[str, list[Submission]]:
        found: dict[str, list[Submission]] = defaultdict(list)
        for manifest in sorted(self.manifests(parties), key=lambda manifest: manifest.read.key):
            found[party_of(manifest.read)].append(manifest.submission)
        return found

    def counts(self, collection: Collection) -> Counts:
        return collection.counts if collection.pending is None else Counts().add(self.manifests_in(collection.name))

    def contents(self, digests: Iterable[str]) -> dict[str, Content]:
        return {
            digest: content_of(digest, value)
            for digest, value in self.records.get(RecordType.CONTENTS, digests).items()
        }

    def analyses(self, digests: Iterable[str]) -> "dict[str, Analysis]":
        from indexer.analysis.record import Analysis

        return {
            digest: Analysis.from_bytes(data) for digest, data in self.records.get(RecordType.ANALYSES, digests).items()
        }
