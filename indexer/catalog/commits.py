"""Changes a collection safely without transactions, and keeps the search index in step with the manifests.

Contents are written first, then search documents, then manifests; removal goes the other way. So whatever a
manifest names can be found at every moment. The collection's record lists the digests in flux until the change is
whole, and the next writer finishes what an interrupted one left.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from indexer.analysis.record import Analysis
from indexer.batching import batches
from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.garbage import discard
from indexer.catalog.roster import handles_of
from indexer.catalog.stored import Collection, Manifest, RecordType, collection_tag, content_record
from indexer.errors import StoreError
from indexer.model import Content, Progress, no_progress
from indexer.retrieval.documents import document_of
from indexer.store.contract import Record, SearchIndex

DocumentPeople = dict[str, frozenset[str]]
"""By digest, what its document's `people` must be."""


def commit(
    catalog: Catalog,
    collection: Collection,
    put: Sequence[Manifest],
    contents: Mapping[str, Content],
    delete: Sequence[str] = (),
) -> list[Manifest]:
    """Returns the manifests as written. `contents` holds those that may be new. The caller has the lock."""
    old = catalog.manifests_at([*(manifest.key for manifest in put), *delete])
    touched = {digest for manifest in (*put, *old.values()) for digest in manifest.held}
    collection.pending, collection.settled = sorted(touched), {}
    collection.writes += 1
    catalog.save(collection)

    analyses = catalog.analyses(contents)
    fresh = [content for digest, content in contents.items() if digest not in analyses]
    catalog.records.put(RecordType.CONTENTS, map(content_record, fresh))
    made, failures = store_analyses(catalog, fresh)
    analyses |= made
    problems = {digest: analysis.problem for digest, analysis in analyses.items()}
    put = [with_troubles(manifest, problems, failures) for manifest in put]

    holders = _holders(catalog, collection.name, touched - {content.digest for content in fresh})
    before = _people(holders, touched)
    during = _people([*holders, *put], touched)
    after = _people([*(holder for holder in holders if holder.key not in old), *put], touched)
    _move(catalog, collection, before, during, analyses)
    catalog.records.put(RecordType.MANIFESTS, (manifest.record() for manifest in put))
    catalog.records.delete(RecordType.MANIFESTS, delete)
    _move(catalog, collection, during, after, analyses)

    discard(catalog, touched.difference(*(manifest.held for manifest in put)))
    collection.counts.add(old.values(), -1).add(put)
    collection.pending = None
    catalog.save(collection)
    return put


def store_analyses(catalog: Catalog, contents: Sequence[Content]) -> tuple[dict[str, Analysis], dict[str, str]]:
    """The analyses, and the reasons why the other contents have none."""
    if not contents:
        return {}, {}
    from indexer.analysis.run import analyse

    outcomes = {content.digest: outcome for content, outcome in analyse(contents)}
    analyses = {digest: outcome for digest, outcome in outcomes.items() if not isinstance(outcome, str)}
    catalog.records.put(
        RecordType.ANALYSES, (Record(digest, analysis.to_bytes()) for digest, analysis in analyses.items())
    )
    return analyses, {digest: outcome for digest, outcome in outcomes.items() if isinstance(outcome, str)}


def with_troubles(manifest: Manifest, problems: Mapping[str, str], failures: Mapping[str, str]) -> Manifest:
    """Takes over what became of its files. Those in neither mapping stay as they were."""
    digests = sorted(manifest.held)
    partial = {d: why for d in digests if d not in failures and (why := problems.get(d, manifest.partial.get(d)))}
    failed = {d: why for d in digests if d not in problems and (why := failures.get(d, manifest.failed.get(d)))}
    if (partial, failed) == (manifest.partial, manifest.failed):
        return manifest
    # A time limit or a dead worker may not recur, so a failure is tried again.
    return replace(manifest, partial=partial, failed=failed, stamp="" if failed else manifest.stamp)


def repair(catalog: Catalog, collection: Collection, generation: int, progress: Progress = no_progress) -> None:
    """Finishes an interrupted write, and mends a search index at another `generation`. The caller has the lock."""
    if is_whole(collection, generation):
        return
    collection.counts = catalog.counts(collection)
    collection.generation = _following(max(collection.generation, generation))
    _reconcile(catalog, catalog.store.search, collection, generation, progress)
    discard(catalog, collection.pending or ())
    collection.pending = None
    catalog.save(collection)


def is_whole(collection: Collection, generation: int) -> bool:
    return collection.pending is None and collection.generation == generation


def catch_up(catalog: Catalog, search: SearchIndex, progress: Progress = no_progress) -> None:
    """Brings a search index up to the records, which it leaves as they are."""
    generations, collections = search.generations(), catalog.collections()
    for name in generations.keys() - collections.keys():
        search.forget(name)
    for name, collection in collections.items():
        if not is_whole(collection, generations.get(name, 0)):
            _reconcile(catalog, search, collection, generations.get(name, 0), progress)


def _reconcile(catalog: Catalog, search: SearchIndex, collection: Collection, reached: int, progress: Progress) -> None:
    wanted = _people(catalog.manifests([collection_tag(collection.name)]))
    held = search.documents(collection.name)
    missing, done = [digest for digest, people in wanted.items() if held.get(digest) != people], 0
    for digests in batches(missing, BATCH_FILES):
        analyses = _all_analyses(catalog, digests)
        search.update(collection.name, reached, (document_of(d, wanted[d], analyses[d]) for d in digests))
        done += len(digests)
        progress("Rebuilding the search index", done, len(missing))
    search.update(collection.name, collection.generation, (), held.keys() - wanted.keys())


def _holders(catalog: Catalog, collection: str, digests: set[str]) -> list[Manifest]:
    tag = collection_tag(collection)
    return [
        Manifest.of(record.value)
        for record in catalog.records.find(RecordType.MANIFESTS, digests)
        if tag in record.tags
    ]


def _people(manifests: Iterable[Manifest], only: set[str] | None = None) -> DocumentPeople:
    people: DocumentPeople = {}
    for manifest in manifests:
        handles = handles_of(manifest.read)
        for digest in manifest.searchable if only is None else manifest.searchable & only:
            people[digest] = people[digest] & handles if digest in people else handles
    return people


def _move(
    catalog: Catalog, collection: Collection, old: DocumentPeople, new: DocumentPeople, known: Mapping[str, Analysis]
) -> None:
    if old == new:
        return
    changed = [digest for digest, people in new.items() if old.get(digest) != people]
    analyses = {**known, **_all_analyses(catalog, [digest for digest in changed if digest not in known])}
    collection.generation = _following(collection.generation)
    documents = (document_of(digest, new[digest], analyses[digest]) for digest in changed)
    catalog.store.search.update(collection.name, collection.generation, documents, old.keys() - new.keys())
    catalog.save(collection)


def _all_analyses(catalog: Catalog, digests: list[str]) -> dict[str, Analysis]:
    analyses = catalog.analyses(digests)
    if len(analyses) < len(digests):
        raise StoreError(f"The index at {catalog.name} has lost records. Restore it from a backup, or index afresh.")
    return analyses


def _following(generation: int) -> int:
    """From the clock, so that a collection that was erased and made again repeats no generation."""
    return max(generation + 1, time.time_ns() // 1000)
