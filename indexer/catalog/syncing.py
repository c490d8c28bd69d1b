"""Brings one collection up to what one source holds now."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from indexer.batching import batches
from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.removed import Removed
from indexer.catalog.stored import Collection, Kind, Manifest, Outline, Source, collection_tag, manifest_key
from indexer.catalog.summaries import SourceUpdate
from indexer.catalog.writing import commit
from indexer.intake.source import Found, Loaded
from indexer.model import Content, Progress, Submission, digest_of

_BATCH_CHARACTERS = 16_000_000


class CollectionSync:
    """The caller has the collection's lock."""

    def __init__(self, catalog: Catalog, collection: Collection, source: Source, tally: SourceUpdate) -> None:
        self._catalog = catalog
        self._collection = collection
        self._source = source
        self._source_key = source.key
        self._tally = tally
        self._own: dict[str, Outline] = {}
        self._taken: set[str] = set()
        self._retry = False
        self.kept_out: list[Submission] = []
        self.pruned_origins: set[str] = set()
        self.took_from: set[str] = set()
        """The sources that turned out to have moved here."""

    def run(
        self, found: Sequence[Found], unreachable: set[str], removed: Removed, prune: bool, progress: Progress
    ) -> None:
        listing = digest_of(*(part for item in found for part in (item.name, item.stamp)))
        if self._collection.settled.get(self._source_key) == listing:  # Years of archive cost no reading.
            self._tally.unchanged += len(found)
            return
        for record in self._catalog.records.find(
            Kind.MANIFESTS, [collection_tag(self._collection.name, self._source.template)]
        ):
            outline = Outline.of(record.value)
            self._taken.add(outline.name)
            if outline.source == self._source_key:
                self._own[outline.found_as] = outline
        vanished = self._read(found, removed, prune, progress)
        if "" not in unreachable:  # A part with no owner may have held anyone.
            self._retire([self._own[name] for name in sorted(vanished - unreachable)], prune)
        self._tally.kept_out += len(self.kept_out)
        if not (self._retry or self.kept_out or unreachable or (vanished and not prune)):
            self._collection.settled[self._source_key] = listing
            self._catalog.save(self._collection)

    def _read(self, found: Sequence[Found], removed: Removed, prune: bool, progress: Progress) -> set[str]:
        """Writes what is new or changed, and returns the names that the source no longer has."""
        waiting: list[tuple[Found, Loaded]] = []
        files = characters = 0
        vanished = set(self._own)
        for done, item in enumerate(found, 1):
            indexed = self._own.get(item.name)
            if indexed and indexed.stamp and indexed.stamp == item.stamp and not indexed.absent:
                self._tally.unchanged += 1
                vanished.discard(item.name)
                continue
            loaded = item.load()
            submission = replace(loaded.submission, collection=self._collection.name)
            if removed.covers(submission):
                self.kept_out.append(submission)
                continue
            vanished.discard(item.name)
            waiting.append((item, replace(loaded, submission=submission)))
            files += len(loaded.contents) or 1
            characters += sum(len(content.text) for content in loaded.contents)
            if files >= BATCH_FILES or characters >= _BATCH_CHARACTERS:
                self._write(waiting, prune)
                waiting, files, characters = [], 0, 0
            progress(f"Indexing {self._collection.name}", done, len(found))
        self._write(waiting, prune)
        return vanished

    def _write(self, waiting: list[tuple[Found, Loaded]], prune: bool) -> None:
        names = [self._own[item.name].name if item.name in self._own else item.name for item, _ in waiting]
        old = self._manifests(name for name in names if name in self._taken)
        coming = set(names)
        put: list[Manifest] = []
        contents: dict[str, Content] = {}
        for (item, loaded), name in zip(waiting, names, strict=True):
            previous = old.get(name)
            if previous and item.name not in self._own and not self._has_moved(previous, loaded.submission):
                name, previous = self._free_name(name, coming), None
                self._tally.notes.append(f"{self._collection.name} has another {item.name}, so this one is {name}.")
            self._taken.add(name)
            submission = _renamed(loaded.submission, name)
            stamp, found_as = "" if loaded.interrupted else item.stamp, "" if name == item.name else item.name
            manifest = Manifest(submission, self._source_key, stamp, found_as, self._source.template)
            if previous and loaded.interrupted:
                manifest = _with_missing_files(manifest, previous)
            elif previous and previous.read.files and not submission.files and not prune:
                # Emptied, which is a way to vanish: what it held stays searchable.
                kept = replace(previous.read, absent=True, skipped=submission.skipped)
                manifest = replace(previous, read=kept, source=self._source_key, stamp="")
            put.append(manifest)
            contents.update((content.digest, content) for content in loaded.contents)
            if previous is None:
                self._tally.added += 1
            elif manifest.read.absent:
                self._tally.absent += 1
            elif previous.read == manifest.read:
                self._tally.unchanged += 1
            else:
                self._tally.changed += 1
        if put:
            for manifest in commit(self._catalog, self._collection, put, contents):
                self._tally.skipped += manifest.submission.skipped
                self._retry |= not manifest.stamp

    def _retire(self, vanished: list[Outline], prune: bool) -> None:
        if prune:
            for names in batches((indexed.name for indexed in vanished), BATCH_FILES):
                self.pruned_origins.update(old.read.origin for old in self._manifests(names).values())
                commit(self._catalog, self._collection, (), {}, list(map(self._key, names)))
            self._tally.pruned += len(vanished)
            return
        for names in batches((indexed.name for indexed in vanished if not indexed.absent), BATCH_FILES):
            marked = [replace(old, read=replace(old.read, absent=True)) for old in self._manifests(names).values()]
            commit(self._catalog, self._collection, marked, {})
        self._tally.absent += len(vanished)

    def _has_moved(self, previous: Manifest, submission: Submission) -> bool:
        """Whether another source's submission of this name is this very one, from a place where it no longer is."""
        same_owners = bool(submission.people) and previous.read.people == submission.people
        moved = previous.source in self._gone and (same_owners or previous.read.files == submission.files)
        if moved:
            self.took_from.add(previous.source)
        return moved

    @cached_property
    def _gone(self) -> set[str]:
        return {
            other.key
            for other in self._catalog.sources()
            if not other.followed or (os.path.isabs(other.path) and not os.path.exists(other.path))
        } - {self._source_key}

    def _free_name(self, name: str, coming: set[str]) -> str:
        number = 2
        while (free := f"{name} ({number})") in self._taken or free in coming:
            number += 1
        return free

    def _manifests(self, names: Iterable[str]) -> dict[str, Manifest]:
        return {old.read.name: old for old in self._catalog.manifests_at(map(self._key, names)).values()}

    def _key(self, name: str) -> str:
        return manifest_key(self._collection.name, name, self._source.template)


def _with_missing_files(manifest: Manifest, previous: Manifest) -> Manifest:
    """A file that cannot be read tonight stays as it was, while the others are brought up to date."""
    files = {file.path: file for file in (*previous.read.files, *manifest.read.files)}
    whole = replace(manifest.read, files=tuple(files.values()))
    return replace(manifest, read=whole, partial=previous.partial, failed=previous.failed)


def _renamed(submission: Submission, name: str) -> Submission:
    if name == submission.name:
        return submission
    return replace(submission, name=name, skipped=tuple(replace(item, owner=name) for item in submission.skipped))
