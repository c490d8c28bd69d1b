"""The verbs that keep a lasting index.

Each takes `index`: a folder, a cluster's URL, or None for `PLAGINDEX_INDEX` or else the user's data directory.
"""

import os
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from indexer.api.keeping_sources import forget, index, reindex, set_role
from indexer.catalog import reviewing
from indexer.catalog.cases import checked_id, unknown_case
from indexer.catalog.catalog import unknown_collection
from indexer.catalog.config import read_config
from indexer.catalog.opening import open_catalog, open_for_writing, versions_of
from indexer.catalog.reading import IndexCorpus, out_of_step
from indexer.catalog.removed import Removed
from indexer.catalog.roster import Roster, fits, spelled_out, store_roster, stored_rosters
from indexer.catalog.stored import FORMAT, RecordType
from indexer.catalog.summaries import CollectionStatus, Imported, Removal, Review, RosterStatus, SourceStatus, Status
from indexer.errors import InputError
from indexer.model import Progress, Submission, Verdict, no_progress
from indexer.store.location import Location, mirrors_of

__all__ = [
    "forget",
    "import_reviews",
    "index",
    "migrate",
    "reindex",
    "remove",
    "review",
    "reviews",
    "roster",
    "set_role",
    "status",
    "submissions",
    "withdraw_review",
]


def status(*, index: Location = None, progress: Progress = no_progress) -> Status:
    """What is indexed, and whether anything needs attention."""
    with open_catalog(index, progress=progress) as catalog:
        stored = catalog.collections()
        warnings = [
            f"The search index of {name} is lost or stale. Run `plagindex reindex`."
            for name in out_of_step(catalog, stored)
        ]
        warnings += [
            f"An update of {name} is under way or was cut short. `plagindex reindex` finishes it."
            for name, collection in stored.items()
            if collection.pending is not None
        ]
        collections = [CollectionStatus(name, c.role, **asdict(catalog.counts(c))) for name, c in stored.items()]
        sources = [
            SourceStatus(each.path, each.template, each.collections, each.followed, each.updated, each.problem)
            for each in catalog.sources()
        ]
        return Status(
            index=catalog.name,
            format=FORMAT,
            analyser=int(versions_of(catalog).get("analyser", 0)),
            submissions=sum(collection.submissions for collection in collections),
            files=sum(collection.files for collection in collections),
            reported=sum(1 for _ in catalog.records.keys(RecordType.REPORTED)),
            reviewed=sum(1 for _ in catalog.records.keys(RecordType.VERDICTS)),
            collections=collections,
            sources=sources,
            rosters=[each.name for each in stored_rosters(catalog)],
            warnings=warnings,
        )


def submissions(collection: str, *, index: Location = None) -> list[Submission]:
    """One collection's submissions, with their owners, files and what was skipped."""
    with open_catalog(index) as catalog:
        if catalog.collection(collection) is None:
            raise unknown_collection(collection)
        return IndexCorpus(catalog).submissions(collection)


def review(case: str, verdict: Verdict | str, note: str | None = None, *, index: Location = None) -> Review:
    """Records a verdict, and pins both sides as they are now. Without `note`, an earlier note stays."""
    decision = {checked_id(case): (reviewing.checked_verdict(verdict), note)}
    with open_catalog(index) as catalog:
        recorded = reviewing.record(catalog, decision)
    if recorded.unknown:
        raise unknown_case(case)
    return recorded.reviews[0]


def import_reviews(path: str | Path, *, index: Location = None) -> Imported:
    """Records the verdicts in a file that the HTML report saved."""
    decisions = reviewing.read_decisions(Path(path))
    with open_catalog(index) as catalog:
        return reviewing.record(catalog, decisions, repeats_count=False)


def withdraw_review(case: str, *, index: Location = None) -> None:
    with open_catalog(index) as catalog:
        reviewing.withdraw(catalog, checked_id(case))


def reviews(*, index: Location = None) -> list[Review]:
    """Oldest first."""
    with open_catalog(index) as catalog:
        found = map(reviewing.review_of, catalog.pins(RecordType.VERDICTS).values())
        return sorted(found, key=lambda each: (each.time, each.id))


def roster(path: str | Path, *, forget: bool = False, index: Location = None) -> RosterStatus:
    """Stores the `[people]` and `[partners]` of a TOML file, in place of what that file declared before."""
    name = os.path.abspath(os.path.expanduser(path))
    declared = Roster(name, {}, {}) if forget else read_config(Path(path)).roster
    with open_for_writing(index) as catalog:
        if not (declared.people or declared.partners) and all(r.name != declared.name for r in stored_rosters(catalog)):
            problem = "is not a roster of this index" if forget else "has neither [people] nor [partners]"
            raise InputError(f"{path} {problem}. `plagindex status` lists the rosters, and docs/index.md the format.")
        declared = declared.without(Removed(catalog))
        store_roster(catalog, declared)
        indexed = [manifest.read for manifest in catalog.manifests(None)]
    teams = sum(map(len, declared.partners.values()))
    return RosterStatus(len(declared.people), teams, _unmatched(declared, indexed))


def _unmatched(declared: Roster, indexed: list[Submission]) -> list[str]:
    known = {name for submission in indexed for name in (submission.key, *submission.people)}
    collections = {submission.collection for submission in indexed}
    entries = (entry for listed in declared.people.values() for entry in listed)
    unmatched = [entry for entry in entries if known.isdisjoint(spelled_out(entry, collections))]
    for pattern, teams in declared.partners.items():
        meant = [name for name in collections if fits(pattern, name)]
        members = [member for team in teams for member in team if member not in declared.people] if meant else []
        unmatched += [m for m in members if known.isdisjoint([m, *(f"{name}/{m}" for name in meant)])]
        unmatched += [] if meant else [pattern]
    return unmatched


def remove(
    submissions: str | Iterable[str] = (),
    *,
    people: str | Iterable[str] = (),
    collections: str | Iterable[str] = (),
    dry_run: bool = False,
    readmit: bool = False,
    index: Location = None,
) -> Removal:
    """Erases submissions (`collection/name`), people (ids or aliases) and collections, with their cases.

    They stay out of the index, until a call with `readmit` lets their sources bring them back.
    """
    from indexer.catalog.erasing import Erasure, Targets

    targets = Targets(*(frozenset([n] if isinstance(n, str) else n) for n in (submissions, people, collections)))
    if not targets.named():
        raise InputError("Nothing was named. Give a submission as collection/name, --person or --collection.")
    with open_catalog(index) as catalog:
        if dry_run:
            return Erasure(catalog, targets).summary()
        with catalog.store.lock(None):
            erasure = Erasure(catalog, targets)
            if readmit:
                erasure.readmit()
                return Removal([], 0, [])
            summary = erasure.summary()
            erasure.carry_out(mirrors_of(index))
            return summary


def migrate(origin: str | Path, destination: str | Path, *, progress: Progress = no_progress) -> Status:
    """Copies a whole index to a new folder or cluster index, and returns the copy's status."""
    from indexer.catalog import migrating

    migrating.migrate(origin, destination, progress)
    return status(index=destination)
