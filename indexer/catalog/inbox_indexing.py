"""Indexes what waits in the inbox. Doing so again, as after a kill, changes nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from indexer.batching import batches
from indexer.catalog.catalog import Catalog
from indexer.catalog.commits import commit, repair
from indexer.catalog.inbox import Handover, HandoverKind, Inbox, Parcel
from indexer.catalog.removed import Removed
from indexer.catalog.source_updater import ReadSource, SourceUpdater
from indexer.catalog.stored import Collection, Manifest, Source, collection_tag
from indexer.errors import PlagindexError, StoreError
from indexer.intake.class_as_template import holds_the_class, is_most_of_class
from indexer.intake.found import Discovery, Found, Loaded
from indexer.model import Content, Progress, Role, Submission
from indexer.phrases import counted

_SUBMITTED = "submitted"
"""No remembered source has this key, so none prunes these submissions or takes them over."""
_SUBMISSIONS_AT_ONCE = 200


def index_waiting(
    catalog: Catalog, mirrors: Path, progress: Progress, begin: Callable[[Handover], object] = id
) -> list[str]:
    """Returns notes on what it indexed. `begin` is told which upload the progress is that of."""
    inbox = Inbox(catalog)
    if not inbox.waiting():
        return []
    failures: list[StoreError] = []
    held_up: set[str] = set()
    with catalog.store.lock("\0inbox"):
        waiting = inbox.waiting()
        submitted: dict[str, list[Handover]] = defaultdict(list)
        for handover in waiting:
            if handover.kind is HandoverKind.SUBMISSION:
                submitted[handover.collection].append(handover)
        for collection, handovers in submitted.items():
            with _noting(failures, held_up, [collection]), catalog.store.lock(collection):
                for some in batches(handovers, _SUBMISSIONS_AT_ONCE):
                    _add_attempts(catalog, collection, parcels := inbox.parcels(some))
                    inbox.close((replace(one, summary="The submission is indexed.") for one in some), parcels)
        for upload in (handover for handover in waiting if handover.kind is HandoverKind.UPLOAD):
            if held_up.isdisjoint(upload.collections):  # A later download must not be overwritten by an earlier one.
                with _noting(failures, held_up, upload.collections):
                    begin(upload)
                    parcels = inbox.parcels([upload])
                    updater = SourceUpdater(catalog, mirrors, progress)
                    done = _refused(catalog, upload, parcels) or _indexed_upload(updater, upload, parcels)
                    inbox.close([done], parcels)
    if failures:
        raise failures[0]
    return [f"Indexed {counted(len(waiting), 'upload')} that the server had accepted."] * bool(waiting)


@contextmanager
def _noting(failures: list[StoreError], held_up: set[str], collections: list[str]) -> Iterator[None]:
    """On a cluster, another writer has only some collections. The others need not wait for it."""
    try:
        yield
    except StoreError as error:
        failures.append(error)
        held_up.update(collections)


def _add_attempts(catalog: Catalog, name: str, parcels: list[Parcel]) -> None:
    collection = catalog.collection(name) or Collection(name, Role.CURRENT)
    repair(catalog, collection, catalog.store.search.generations().get(name, 0))
    removed = Removed(catalog)
    indexed = [manifest.read for manifest in catalog.manifests([collection_tag(name)])]
    taken, put = {one.name for one in indexed}, []
    contents: dict[str, Content] = {}
    for parcel in parcels:
        new = parcel.submission
        earlier = [one for one in indexed if one.people == new.people]
        if removed.covers(new) or any(one.files == new.files for one in earlier):
            continue
        new = new.renamed(_free_name(new, len(earlier), taken, removed))
        taken.add(new.name)
        indexed.append(new)
        put.append(Manifest(new, _SUBMITTED, parcel.key))
        contents.update((content.digest, content) for content in parcel.contents)
    if put:
        commit(catalog, collection, put, contents)


def _free_name(new: Submission, earlier: int, taken: set[str], removed: Removed) -> str:
    wanted = f"{new.name} (attempt {earlier + 1})" if earlier else new.name
    names = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
    return next(n for n in names if n not in taken and not removed.has("submission", f"{new.collection}/{n}"))


def _refused(catalog: Catalog, upload: Handover, parcels: list[Parcel]) -> Handover | None:
    """A class that is also its own starter code, whichever was sent first. Only now is the first one indexed."""
    is_template, sent = upload.role == Role.TEMPLATE, [parcel.submission for parcel in parcels]
    names = {one.collection for one in sent}
    for source in catalog.sources() if is_template else ():
        names.update(source.collections if upload.collection in source.courses else ())
    for name in sorted(names):
        stored = [each.read for each in catalog.manifests([collection_tag(name, template=not is_template)])]
        templates, work = (sent, stored) if is_template else (stored, [one for one in sent if one.collection == name])
        for template in templates:
            if is_most_of_class(template, work):
                advice = "Send only the starter code." if is_template else "Remove it, and send the class again."
                return replace(upload, has_failed=True, summary=f"{holds_the_class(template.key)} {advice}")
    return None


def _indexed_upload(updater: SourceUpdater, upload: Handover, parcels: list[Parcel]) -> Handover:
    """It is a source that is not followed. So nothing prunes it, and a later download takes over the same work."""
    role = Role(upload.role) if upload.role else None
    path = f"upload {upload.id[-6:]} by {upload.sender} on {upload.time[:10]}"
    source = Source(path, upload.collection, role or Role.CURRENT, followed=False, courses=upload.courses)
    found = [Found(one.submission.collection, one.submission.name, one.key, partial(_loaded, one)) for one in parcels]
    try:
        [tally] = updater.add([ReadSource(source, Discovery("", found, upload.skipped), role)])
    except StoreError:
        raise
    except PlagindexError as error:  # Trying again would only hold up the others.
        return replace(upload, has_failed=True, summary=str(error))
    counts = {"added": tally.added, "changed": tally.changed, "unchanged": tally.unchanged}
    counts |= {"emptied": tally.absent, "kept out, as they were removed": tally.kept_out}
    listed = ", ".join(f"{number:,} {what}" for what, number in counts.items() if number) or "none"
    summary = "The starter code is indexed." if source.template else f"Submissions: {listed}."
    return replace(upload, summary=summary, notes=[*upload.notes, *tally.notes], skipped=tally.skipped)


def _loaded(parcel: Parcel) -> Loaded:
    return Loaded(parcel.submission, parcel.contents)
