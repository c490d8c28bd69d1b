"""Erases submissions, people and collections for good.

The marks that keep them out are written first and the purge comes last, so an interrupted removal can be run again.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from indexer.batching import batches
from indexer.catalog import garbage
from indexer.catalog.cases.pins import Pin
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.commits import catch_up, commit, repair
from indexer.catalog.inbox import Inbox
from indexer.catalog.moss_results import MossResults
from indexer.catalog.removed import Mark, Removed, mark_of
from indexer.catalog.roster import current_rosters, spelled_out, store_roster, stored_rosters
from indexer.catalog.sources import leave
from indexer.catalog.stored import PINS, Manifest, RecordType, collection_tag, manifest_key, person_tag
from indexer.catalog.summaries import Removal
from indexer.catalog.traces import ErasedTraces, traces_of_files, traces_of_name
from indexer.errors import InputError
from indexer.frozen import frozen
from indexer.intake.sources.mirrors import forget
from indexer.model import Submission, digest_of, digests_of

_ADVICE = {
    "submission": "Name it as collection/name; `plagindex status --collection NAME` lists them.",
    "person": "Give a platform id or a roster alias, not a name; `plagindex status --collection NAME` lists the ids.",
    "collection": "`plagindex status` lists them.",
}


@frozen(slots=True)
class Targets:
    submissions: frozenset[str]
    people: frozenset[str]
    collections: frozenset[str]

    def named(self) -> list[tuple[str, str]]:
        kinds = {"submission": self.submissions, "person": self.people, "collection": self.collections}
        return [(what, name) for what, names in kinds.items() for name in sorted(names)]

    def cover(self, submission: Submission) -> bool:
        return bool(
            submission.collection in self.collections
            or submission.work_key in self.submissions
            or submission.people & self.people
        )


class Erasure:
    """Finds what the targets cover. Only `carry_out` writes."""

    def __init__(self, catalog: Catalog, asked: Targets) -> None:
        self._catalog = catalog
        self._collections = catalog.collections()
        self._aliases = self._entries_of(asked.people)
        entries = {entry for listed in self._aliases.values() for entry in listed}
        self._targets = Targets(asked.submissions | entries, asked.people | entries, asked.collections)
        self._manifests = self._covered_manifests()
        self._removed = Removed(catalog)
        self._marks = self._new_marks()
        self._records = CaseRecords(catalog)
        self._pins = self._covered_pins()
        pinned = (submission for pin in self._every_pin() for submission in pin.submissions)
        self._erased = [*(manifest.read for manifest in self._manifests), *filter(self._covers, pinned)]
        self._erased += filter(self._covers, (parcel.submission for parcel in Inbox(catalog).parcels()))
        self._require_known(asked)

    def summary(self) -> Removal:
        holders = self._catalog.manifests(digests_of(self._erased))
        shared = sorted(holder.read.key for holder in holders if not self._targets.cover(holder.read))
        cases = {pin.case for kind in (RecordType.REPORTED, RecordType.HISTORY) for pin in self._pins[kind]}
        return Removal(sorted({each.work_key for each in self._erased}), len(cases), shared)

    def carry_out(self, mirrors: Path) -> None:
        """The caller has locked every collection."""
        catalog = self._catalog
        if any(catalog.records.keys(RecordType.TOKENS)):  # Else nobody can have sent a MOSS query.
            ErasedTraces(catalog).add(self._traces())
        fresh = (mark.record(key) for key, mark in self._marks.items() if mark.traits or key not in self._removed.marks)
        catalog.records.put(RecordType.REMOVED, fresh)
        self._clean_sources(mirrors)
        renames = self._records.renames
        renamed = [each for each in renames.by_key.values() if self._covers(renames.current(each.new, each.time))]
        names = {each.key for each in (*self._erased, *(rename.old for rename in renamed))}
        for roster in stored_rosters(catalog):
            store_roster(catalog, roster.without(Removed(catalog), names))
        for kind, pins in self._covered_pins().items():  # Again: only now do reviews and reports see the marks.
            self._records.delete(kind, pins)
        catalog.records.delete(RecordType.RENAMES, [rename.key for rename in renamed])
        Inbox(catalog).erase(self._covers, {each.collection for each in self._erased}, self._targets.collections)
        MossResults(catalog.name).expire(catalog)
        catalog.records.delete(RecordType.CHECKS, list(catalog.records.keys(RecordType.CHECKS)))
        self._delete_manifests()
        garbage.collect(catalog, everything=True)
        catalog.store.erase_deleted(partial(catch_up, catalog))

    def readmit(self) -> None:
        self._catalog.records.delete(RecordType.REMOVED, self._marks)

    def _traces(self) -> Iterator[str]:
        """A name counts only where a whole person is erased: their other work, and a namesake's, may have it too."""
        yield from traces_of_files(
            self._catalog, set(digests_of(self._erased)).union(*(m.held for m in self._manifests))
        )
        people = self._targets.people
        theirs = [each for each in self._erased if each.work_key in people or each.people & people]
        owners = [owner for each in theirs for owner in each.owners if owner.id in people or len(each.owners) == 1]
        names = {*self._aliases, *(each.name for each in theirs if not each.owners), *(one.name for one in owners)}
        names.update(re.split("[:/]", owner.id)[-1] for owner in owners)
        for name in names:
            yield from traces_of_name(name)

    def _new_marks(self) -> dict[str, Mark]:
        named = [*self._targets.named(), *(("person", alias) for alias in self._aliases)]
        marks = {(key := mark_of(what, name)): self._removed.mark(key) or Mark() for what, name in named}
        by_name = [manifest for manifest in self._manifests if manifest.read.key in self._targets.submissions]
        namesakes: dict[tuple[str, str], list[Manifest]] = defaultdict(list)
        for other in self._catalog.manifests({collection_tag(manifest.read.collection) for manifest in by_name}):
            if not self._targets.cover(other.read):
                namesakes[other.read.collection, other.own_name].append(other)
        for manifest in by_name:
            others = namesakes[manifest.read.collection, manifest.own_name]
            marks[mark_of("submission", manifest.read.key)] = Mark.on(manifest, others)
        return marks

    def _covers(self, pinned: Submission) -> bool:
        """Its name may since have passed to someone else."""
        mark = self._marks.get(mark_of("submission", pinned.work_key))
        if mark and not mark.may_mean(pinned):
            return replace(self._targets, submissions=frozenset()).cover(pinned)
        return self._targets.cover(pinned)

    def _covered_pins(self) -> dict[RecordType, list[Pin]]:
        """A history goes whole: with gaps, a verdict that was taken back could stand again."""
        found = {kind: self._records.pins(kind, Pin, None) for kind in PINS}
        return {
            kind: [pin for pins in cases.values() if self._covers_any(pins) for pin in pins]
            for kind, cases in found.items()
        }

    def _covers_any(self, pins: list[Pin]) -> bool:
        return any(self._covers(submission) for pin in pins for submission in pin.submissions)

    def _entries_of(self, people: frozenset[str]) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for roster in current_rosters(self._catalog):
            for alias, entries in roster.people.items():
                if people.intersection([alias, *entries]):
                    spelled = {each for entry in entries for each in spelled_out(entry, self._collections)}
                    if alias in found and alias in people and found[alias].isdisjoint(spelled):
                        raise InputError(f"Two rosters have a different {alias}. Give one of the person's ids.")
                    found.setdefault(alias, set()).update(spelled, entries)
        return found

    def _covered_manifests(self) -> list[Manifest]:
        keys = [
            manifest_key(name, key.removeprefix(f"{name}/"), template)
            for key in self._targets.submissions
            for name in self._collections
            for template in (False, True)
            if key.startswith(f"{name}/")
        ]
        found = self._catalog.manifests_at(keys)
        found |= {each.key: each for each in self._catalog.manifests(map(person_tag, self._targets.people))}
        found |= {each.key: each for name in self._targets.collections for each in self._catalog.manifests_in(name)}
        return [manifest for manifest in found.values() if self._targets.cover(manifest.read)]

    def _every_pin(self) -> list[Pin]:
        return [pin for pins in self._pins.values() for pin in pins]

    def _require_known(self, asked: Targets) -> None:
        known = {
            "submission": {each.key for each in self._erased},
            "person": {person for each in self._erased for person in each.people}.union(
                self._aliases, *self._aliases.values()
            ),
            "collection": {each.collection for each in self._erased}.union(self._collections),
        }
        for what, name in asked.named():
            if name not in known[what] and not self._removed.has(what, name):
                raise InputError(f"The index has no {what} {name}, so nothing was changed. {_ADVICE[what]}")

    def _clean_sources(self, mirrors: Path) -> None:
        affected = {each.collection for each in self._erased} | self._targets.collections
        for origin in {each.origin for each in self._erased if each.origin}:
            forget(mirrors, origin)
        for source in self._catalog.sources():
            if affected.intersection(source.collections):
                forget(mirrors, source.path)
                # They may name the person. The next update restores the rest.
                source.skipped, source.notes, source.problem = [], [], ""
                self._catalog.save(source)
            for name in self._targets.collections.intersection(source.collections):
                leave(self._catalog, source, name)

    def _delete_manifests(self) -> None:
        catalog = self._catalog
        keys: dict[str, list[str]] = defaultdict(list)
        for manifest in self._manifests:
            keys[manifest.read.collection].append(manifest.key)
        generations = catalog.store.search.generations()
        for name, collection in self._collections.items():
            repair(catalog, collection, generations.get(name, 0))  # An interrupted write may hold stray contents.
            for some in batches(keys[name], BATCH_FILES):
                commit(catalog, collection, (), {}, some)
        for name in self._targets.collections:
            catalog.records.delete(RecordType.COLLECTIONS, [digest_of(name)])
            catalog.store.search.forget(name)
