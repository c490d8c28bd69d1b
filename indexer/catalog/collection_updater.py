"""Brings one collection up to what its sources hold now."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from indexer.batching import batches
from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.commits import commit
from indexer.catalog.format_1.former_names import without_removed
from indexer.catalog.moved_sources import LeftBehind
from indexer.catalog.removed import Removed, mark_of
from indexer.catalog.renames import store_renames
from indexer.catalog.stored import (
    Collection,
    Manifest,
    Outline,
    RecordType,
    collection_tag,
    manifest_key,
    now,
    party_of,
)
from indexer.catalog.succession import Succession, renamed_clones
from indexer.catalog.summaries import SourceUpdate
from indexer.catalog.timelines import carried_on
from indexer.intake.found import Found, Loaded
from indexer.model import COURSE_ID, Content, Progress, Submission, digest_of
from indexer.phrases import counted

_BATCH_CHARACTERS = 16_000_000
_NAMESAKES_LISTED = 3


@dataclass(slots=True)
class Share:
    """One source's part in a collection's update."""

    source: str
    tally: SourceUpdate
    listing: str
    """A digest of the names and stamps that it has now."""
    own: dict[str, Outline] = field(default_factory=dict)
    """What was indexed from it before, by the names that it uses."""
    moved: dict[str, Manifest] = field(default_factory=dict)
    """What it takes over from a source that is gone, by the same names."""
    settled: bool = True
    """False if it has to be read again, even with the same listing."""
    kept_out: list[Submission] = field(default_factory=list)
    pruned_origins: set[str] = field(default_factory=set)
    namesakes: list[tuple[str, str]] = field(default_factory=list)
    """Each name that was taken, and the one that was given instead."""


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
        self.left_behind = LeftBehind(catalog)

    def take(
        self,
        source: str,
        found: Sequence[Found],
        unreachable: set[str],
        tally: SourceUpdate,
        elsewhere: Callable[[], list[Submission]],
    ) -> Share:
        """`elsewhere` reads what the source gives to other collections."""
        share = self._shares[source] = Share(source, tally, _listing(found))
        if self._collection.settled.get(source) == share.listing:  # Years of archive cost no reading.
            tally.unchanged += len(found)
            return share
        share.own = self._outlines[source]
        vanished = self._read(share, found)
        gone = set() if "" in unreachable else vanished - unreachable  # A part with no owner may have held anyone.
        if gone or (len(found) > len(share.own) and self.left_behind.manifests):
            self._write()
            gone -= self._replace_renamed(share, gone, {item.name for item in found}, elsewhere)
            self._retire(share, [share.own[name] for name in sorted(gone)])
        tally.kept_out += len(share.kept_out)
        if share.kept_out or unreachable or (vanished and not self._prune):
            share.settled = False
        return share

    def finish(self) -> None:
        self._write()
        for share in self._shares.values():
            share.tally.notes += _namesake_notes(self._collection.name, share.namesakes)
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
        others = {
            source: (self._key(outline.name) for outline in outlines.values())
            for source, outlines in self._outlines.items()
            if source not in self._shares
        }
        if others and (new := {item.name: item for item in found if item.name not in share.own}):
            self.left_behind.expect(new, others)
        for done, item in enumerate(found, 1):
            indexed = share.own.get(item.name)
            if indexed and indexed.stamp and indexed.stamp == item.stamp and not indexed.absent:
                share.tally.unchanged += 1
                vanished.discard(item.name)
                continue
            loaded = item.load()
            submission = replace(loaded.submission, collection=self._collection.name)
            if not indexed and (moved := self.left_behind.claim(submission)):
                share.moved[item.name] = moved
            if not (admitted := self._admitted(share, submission)):
                share.kept_out.append(submission)
                if name := _indexed_name(share, item.name):  # Only mended ids show that it is a removed person's.
                    commit(self._catalog, self._collection, (), {}, [self._key(name)])
                    vanished.discard(item.name)
                continue
            vanished.discard(item.name)
            self._waiting.append((share, item, replace(loaded, submission=admitted)))
            self._files += len(loaded.contents) + len(loaded.other_contents) or 1
            self._characters += sum(len(content.text) for content in (*loaded.contents, *loaded.other_contents))
            if self._files >= BATCH_FILES or self._characters >= _BATCH_CHARACTERS:
                self._write()
            self._progress(f"Indexing {self._collection.name}", done, len(found))
        return vanished

    def _admitted(self, share: Share, found: Submission) -> Submission | None:
        kept = without_removed(found, self._removed)
        if name := _indexed_name(share, found.name):  # Its name in the source may be that of a removed namesake.
            kept = kept or found
            return None if self._removed.covers(replace(kept, name=name)) else kept
        return None if not kept or self._removed.keeps_out(kept, share.source) else kept

    def _write(self) -> None:
        waiting, self._waiting, self._files, self._characters = self._waiting, [], 0, 0
        if not waiting:
            return
        names = [_indexed_name(share, item.name) or item.name for share, item, _ in waiting]
        latest = self._manifests(name for name in names if name in self._taken)
        coming = set(names)
        put: list[Manifest] = []
        renamed: list[tuple[Submission, Submission]] = []
        contents: dict[str, Content] = {}
        for (share, item, loaded), name in zip(waiting, names, strict=True):
            previous = latest.get(name)
            if not _indexed_name(share, item.name) and (previous or self._is_marked(name)):
                name, previous = self._free_name(name, coming), None
                if self._removed.has_from_format_1("submission", f"{self._collection.name}/{name}"):
                    share.kept_out.append(loaded.submission)  # That mark knew it only by this name.
                    continue
                share.namesakes.append((item.name, name))
            self._taken.add(name)
            manifest = latest[name] = self._manifest(share.source, name, item, loaded, previous)
            put.append(manifest)
            if loaded.deadline and previous:
                share.tally.notes += self._late_change(previous.read, manifest.read, share.source, loaded.deadline)
            if previous and previous.read.people != manifest.read.people:
                renamed += [(previous.read, manifest.read)] * self._succession.is_same_work(previous, manifest)
            contents.update((content.digest, content) for content in (*loaded.contents, *loaded.other_contents))
            _count(share.tally, manifest, previous)
        store_renames(self._catalog, renamed)
        for manifest in commit(self._catalog, self._collection, put, contents):
            share = self._shares[manifest.source]
            share.tally.skipped += manifest.submission.skipped
            share.settled &= bool(manifest.stamp)

    def _late_change(self, old: Submission, new: Submission, source: str, deadline: str) -> list[str]:
        """A commit can be given any date, and pushed at any time."""
        if not new.commit or new.commit == old.commit:
            return []
        last_read = next((each.updated for each in self._catalog.sources() if each.key == source), "")
        if not last_read or datetime.fromisoformat(last_read) <= datetime.fromisoformat(deadline):
            return []
        return [
            f"The commit that counts for {new.key} has changed after the deadline: it is {new.commit[:8]}, dated "
            f"{new.submitted}, and on {last_read[:10]} it was {old.commit[:8] or 'none'}."
        ]

    def _manifest(self, source: str, name: str, item: Found, loaded: Loaded, previous: Manifest | None) -> Manifest:
        submission = loaded.submission.renamed(name)
        if name != item.name:  # A namesake from another source is another person.
            own = f"{COURSE_ID}{submission.course}/{name}"
            owners = (replace(one, id=own) if one.id.startswith(COURSE_ID) else one for one in submission.owners)
            submission = replace(submission, owners=tuple(owners))
        stamp, found_as = "" if loaded.interrupted else item.stamp, "" if name == item.name else item.name
        manifest = Manifest(submission, source, stamp, found_as, self._template)
        if not self._template:
            manifest = replace(manifest, timeline=carried_on(previous, loaded))
        if previous:
            is_same = previous.digests == manifest.digests
            manifest = replace(manifest, rewritten=previous.rewritten if is_same else now())
        if previous and loaded.interrupted:
            return _with_missing_files(manifest, previous)
        if previous and previous.read.files and not (submission.files or manifest.timeline.versions or self._prune):
            # Emptied, which is a way to vanish: what it held stays searchable.
            kept = replace(previous.read, absent=True, skipped=submission.skipped)
            return replace(previous, read=kept, source=source, stamp="")
        return manifest

    def _replace_renamed(
        self, share: Share, gone: set[str], found: set[str], elsewhere: Callable[[], list[Submission]]
    ) -> set[str]:
        """Drops what the source now has under other names, lest it match itself. Returns those of `gone`."""
        vanished = list(self._manifests(share.own[name].name for name in gone if not share.own[name].absent).values())
        left = self.left_behind.manifests
        if self._template or not (vanished or left):
            return set()
        present = [
            one
            for one in self._catalog.manifests([collection_tag(self._collection.name)])
            if one.source == share.source and one.own_name in found
        ]
        if any(old.provisional for old in vanished):
            present += [Manifest(one, share.source, "") for one in (*elsewhere(), *share.kept_out)]
        replaced = self._succession.heirs(vanished, present) + self._succession.heirs(left, present, moved=True)
        with_heirs = {old.key for old, _ in replaced}
        replaced += renamed_clones([old for old in vanished if old.key not in with_heirs], present, share.own)
        if not replaced:
            return set()
        # Where one submission turns out to be several people's, its cases stay as they were pinned.
        followed = [(old.read, new[0].read) for old, new in replaced if len({party_of(n.read) for n in new}) == 1]
        store_renames(self._catalog, [(old, new) for old, new in followed if new not in share.kept_out])
        for some in batches((old.key for old, _ in replaced), BATCH_FILES):
            commit(self._catalog, self._collection, (), {}, some)
        for old, _ in replaced:
            if old.source != share.source:
                self.left_behind.release(old)
        example, [heir, *_] = replaced[0]
        share.tally.notes.append(
            f"Replaced {counted(len(replaced), 'submission')} of {self._collection.name} by the same work under "
            f"another name, such as {example.read.name} by {heir.read.name}."
        )
        return {old.own_name for old, _ in replaced if old.source == share.source}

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

    @cached_property
    def _succession(self) -> Succession:
        return Succession({source.key: source.path for source in self._catalog.sources()})

    def _free_name(self, name: str, coming: set[str]) -> str:
        number = 2
        while (free := f"{name} ({number})") in self._taken or free in coming or self._is_marked(free):
            number += 1
        return free

    def _is_marked(self, name: str) -> bool:
        """A removed submission's name is not given to another, so that `remove --readmit` means only one."""
        return bool(self._removed.marks.get(mark_of("submission", f"{self._collection.name}/{name}")))

    def _manifests(self, names: Iterable[str]) -> dict[str, Manifest]:
        return {old.read.name: old for old in self._catalog.manifests_at(map(self._key, names)).values()}

    def _key(self, name: str) -> str:
        return manifest_key(self._collection.name, name, self._template)


def _indexed_name(share: Share, found_as: str) -> str:
    if found_as in share.own:
        return share.own[found_as].name
    return share.moved[found_as].read.name if found_as in share.moved else ""


def _namesake_notes(collection: str, namesakes: list[tuple[str, str]]) -> list[str]:
    if len(namesakes) <= _NAMESAKES_LISTED:
        return [f"{collection} has another {taken}, so this one is {given}." for taken, given in namesakes]
    return [
        f"{collection} already has {len(namesakes):,} of these names, so it now has both, as in {namesakes[0][1]}. "
        "To update a class instead, save a new download over the old one and run `plagindex reindex`."
    ]


def _listing(found: Sequence[Found]) -> str:
    parts = (part for item in found for part in (item.name, item.stamp))
    return digest_of(*(digest_of(*some) for some in batches(parts, 2000)))


def _count(tally: SourceUpdate, manifest: Manifest, previous: Manifest | None) -> None:
    if previous is None:
        tally.added += 1
    elif manifest.read.absent:
        tally.absent += 1
    elif (previous.read, previous.timeline.versions) == (manifest.read, manifest.timeline.versions):
        tally.unchanged += 1
    else:
        tally.changed += 1


def _with_missing_files(manifest: Manifest, previous: Manifest) -> Manifest:
    """A file that cannot be read tonight stays as it was, while the others are brought up to date."""
    files = {file.path: file for file in (*previous.read.files, *manifest.read.files)}
    whole = replace(manifest.read, files=tuple(files.values()))
    return replace(manifest, read=whole, partial=previous.partial, failed=previous.failed)
