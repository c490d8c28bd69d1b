"""Brings one collection up to what its sources hold now."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from indexer.batching import batches
from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.commits import commit
from indexer.catalog.removed import Removed
from indexer.catalog.stored import Collection, Manifest, Outline, RecordType, collection_tag, manifest_key
from indexer.catalog.summaries import SourceUpdate
from indexer.intake.found import Found, Loaded
from indexer.model import Content, Progress, Submission, digest_of

_BATCH_CHARACTERS = 16_000_000


@dataclass(slots=True)
class Share:
    """One source's part in a collection's update."""

    source: str
    tally: SourceUpdate
    listing: str
    """A digest of the names and stamps that it has now."""
    own: dict[str, Outline] = field(default_factory=dict)
    """What was indexed from it before, by the names that it uses."""
    settled: bool = True
    """False if it has to be read again, even with the same listing."""
    kept_out_origins: list[str] = field(default_factory=list)
    pruned_origins: set[str] = field(default_factory=set)


class CollectionUpdater:
    """Call `take` for each source, then `finish`: sources share commits. The caller has the collection's lock."""

    def __init__(
        self,
        catalog: Catalog,
        collection: Collection,
        template: bool,
        removed: Removed,
        prune: bool,
        progress: Progress,
    ) -> None:
        self._catalog = catalog
        self._collection = collection
        self._template = template
        self._removed = removed
        self._prune = prune
        self._progress = progress
        self._shares: dict[str, Share] = {}
        self._taken: set[str] = set()
        self._waiting: list[tuple[Share, Found, Loaded]] = []
        self._files = self._characters = 0
        self.took_from: set[str] = set()
        """The sources that turned out to have moved here."""

    def take(self, source: str, found: Sequence[Found], unreachable: set[str], tally: SourceUpdate) -> Share:
        share = self._shares[source] = Share(source, tally, _listing(found))
        if self._collection.settled.get(source) == share.listing:  # Years of archive cost no reading.
            tally.unchanged += len(found)
            return share
        share.own = self._outlines[source]
        vanished = self._read(share, found)
        if "" not in unreachable and (gone := vanished - unreachable):  # A part with no owner may have held anyone.
            self._write()
            self._retire(share, [share.own[name] for name in sorted(gone)])
        tally.kept_out += len(share.kept_out_origins)
        if share.kept_out_origins or unreachable or (vanished and not self._prune):
            share.settled = False
        return share

    def finish(self) -> None:
        self._write()
        settled = {source: share.listing for source, share in self._shares.items() if share.settled}
        if not settled.items() <= self._collection.settled.items():
            self._collection.settled |= settled
            self._catalog.save(self._collection)

    @cached_property
    def _outlines(self) -> dict[str, dict[str, Outline]]:
        """By source. Reading them also shows which names are taken."""
        outlines: dict[str, dict[str, Outline]] = defaultdict(dict)
        for record in self._catalog.records.find(
            RecordType.MANIFESTS, [collection_tag(self._collection.name, self._template)]
        ):
            outline = Outline.of(record.value)
            self._taken.add(outline.name)
            outlines[outline.source][outline.found_as] = outline
        return outlines

    def _read(self, share: Share, found: Sequence[Found]) -> set[str]:
        """Queues what is new or changed, and returns the names that the source no longer has."""
        vanished = set(share.own)
        for done, item in enumerate(found, 1):
            indexed = share.own.get(item.name)
            if indexed and indexed.stamp and indexed.stamp == item.stamp and not indexed.absent:
                share.tally.unchanged += 1
                vanished.discard(item.name)
                continue
            loaded = item.load()
            submission = replace(loaded.submission, collection=self._collection.name)
            if self._removed.covers(submission):
                share.kept_out_origins.append(submission.origin)
                continue
            vanished.discard(item.name)
            self._waiting.append((share, item, replace(loaded, submission=submission)))
            self._files += len(loaded.contents) or 1
            self._characters += sum(len(content.text) for content in loaded.contents)
            if self._files >= BATCH_FILES or self._characters >= _BATCH_CHARACTERS:
                self._write()
            self._progress(f"Indexing {self._collection.name}", done, len(found))
        return vanished

    def _write(self) -> None:
        waiting, self._waiting, self._files, self._characters = self._waiting, [], 0, 0
        if not waiting:
            return
        names = [share.own[item.name].name if item.name in share.own else item.name for share, item, _ in waiting]
        latest = self._manifests(name for name in names if name in self._taken)
        coming = set(names)
        put: list[Manifest] = []
        contents: dict[str, Content] = {}
        for (share, item, loaded), name in zip(waiting, names, strict=True):
            previous = latest.get(name)
            if previous and item.name not in share.own and not self._has_moved(previous, loaded.submission):
                name, previous = self._free_name(name, coming), None
                share.tally.notes.append(f"{self._collection.name} has another {item.name}, so this one is {name}.")
            self._taken.add(name)
            manifest = latest[name] = self._manifest(share.source, name, item, loaded, previous)
            put.append(manifest)
            contents.update((content.digest, content) for content in loaded.contents)
            _count(share.tally, manifest, previous)
        for manifest in commit(self._catalog, self._collection, put, contents):
            share = self._shares[manifest.source]
            share.tally.skipped += manifest.submission.skipped
            share.settled &= bool(manifest.stamp)

    def _manifest(self, source: str, name: str, item: Found, loaded: Loaded, previous: Manifest | None) -> Manifest:
        submission = loaded.submission.renamed(name)
        stamp, found_as = "" if loaded.interrupted else item.stamp, "" if name == item.name else item.name
        manifest = Manifest(submission, source, stamp, found_as, self._template)
        if previous and loaded.interrupted:
            return _with_missing_files(manifest, previous)
        if previous and previous.read.files and not submission.files and not self._prune:
            # Emptied, which is a way to vanish: what it held stays searchable.
            kept = replace(previous.read, absent=True, skipped=submission.skipped)
            return replace(previous, read=kept, source=source, stamp="")
        return manifest

    def _retire(self, share: Share, vanished: list[Outline]) -> None:
        if self._prune:
            for names in batches((indexed.name for indexed in vanished), BATCH_FILES):
                share.pruned_origins.update(old.read.origin for old in self._manifests(names).values())
                commit(self._catalog, self._collection, (), {}, list(map(self._key, names)))
            share.tally.pruned += len(vanished)
            return
        for names in batches((indexed.name for indexed in vanished if not indexed.absent), BATCH_FILES):
            marked = [replace(old, read=replace(old.read, absent=True)) for old in self._manifests(names).values()]
            commit(self._catalog, self._collection, marked, {})
        share.tally.absent += len(vanished)

    def _has_moved(self, previous: Manifest, submission: Submission) -> bool:
        """Whether another source's submission of this name is this very one, from a place where it no longer is."""
        same_owners = bool(submission.people) and previous.read.people == submission.people
        is_gone = previous.source not in self._shares and previous.source in self._gone
        moved = is_gone and (same_owners or previous.read.files == submission.files)
        if moved:
            self.took_from.add(previous.source)
        return moved

    @cached_property
    def _gone(self) -> set[str]:
        return {
            other.key
            for other in self._catalog.sources()
            if not other.followed or (os.path.isabs(other.path) and not os.path.exists(other.path))
        }

    def _free_name(self, name: str, coming: set[str]) -> str:
        number = 2
        while (free := f"{name} ({number})") in self._taken or free in coming:
            number += 1
        return free

    def _manifests(self, names: Iterable[str]) -> dict[str, Manifest]:
        return {old.read.name: old for old in self._catalog.manifests_at(map(self._key, names)).values()}

    def _key(self, name: str) -> str:
        return manifest_key(self._collection.name, name, self._template)


def _listing(found: Sequence[Found]) -> str:
    parts = (part for item in found for part in (item.name, item.stamp))
    return digest_of(*(digest_of(*some) for some in batches(parts, 2000)))


def _count(tally: SourceUpdate, manifest: Manifest, previous: Manifest | None) -> None:
    if previous is None:
        tally.added += 1
    elif manifest.read.absent:
        tally.absent += 1
    elif previous.read == manifest.read:
        tally.unchanged += 1
    else:
        tally.changed += 1


def _with_missing_files(manifest: Manifest, previous: Manifest) -> Manifest:
    """A file that cannot be read tonight stays as it was, while the others are brought up to date."""
    files = {file.path: file for file in (*previous.read.files, *manifest.read.files)}
    whole = replace(manifest.read, files=tuple(files.values()))
    return replace(manifest, read=whole, partial=previous.partial, failed=previous.failed)
