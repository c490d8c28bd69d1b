"""A lasting index, as `check` and `lookup` see it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.record import Analysis
from indexer.catalog.catalog import Catalog
from indexer.catalog.opening import open_catalog
from indexer.catalog.removed import Removed
from indexer.catalog.roster import People, current_rosters
from indexer.catalog.stored import Collection, Manifest, RecordType, Source, collection_tag, manifest_key
from indexer.errors import InputError, StoreError
from indexer.fields import Terms
from indexer.model import Content, Progress, Role, Skipped, Submission, digest_of, no_progress
from indexer.retrieval.engine import Engine, Hit, Query, Size
from indexer.store.connections import Connections
from indexer.store.location import Location
from indexer.timeline import Timeline

_CHOICES_NAMED = 10
Answer = TypeVar("Answer")


@contextmanager
def open_corpus(location: Location | Connections, progress: Progress = no_progress) -> Iterator["IndexCorpus"]:
    """Writes nothing, except that an index from an older analyser is first analysed again, with `progress`."""
    with open_catalog(location, progress=progress) as catalog:
        yield IndexCorpus(catalog)


def read_whole(
    catalog: Catalog, read: "Callable[[IndexCorpus], Answer]", opened: "Callable[[Catalog], IndexCorpus] | None" = None
) -> Answer:
    """Readers take no lock, so this starts again if `remove` has erased something under it."""
    while True:
        corpus = (opened or IndexCorpus)(catalog)
        try:
            answer = read(corpus)
        except Exception:
            if not corpus.is_overtaken():
                raise
        else:
            if not corpus.is_overtaken():
                return answer


def out_of_step(catalog: Catalog, collections: dict[str, Collection]) -> list[str]:
    """The collections, read just before, that the search index does not reflect."""
    generations = catalog.store.search.generations()
    behind = [name for name, collection in collections.items() if generations.get(name, 0) < collection.generation]
    ahead = [name for name, collection in collections.items() if generations.get(name, 0) > collection.generation]
    if not (behind or ahead):
        return []
    # A writer at work explains being ahead, and a removal being behind. Records restored from a backup do not.
    later = catalog.collections()
    return [name for name in behind if name in later] + [
        name
        for name in ahead
        if (now := later.get(name)) and now.pending is None and now.generation < generations[name]
    ]


class IndexCorpus:
    """A `Corpus`. Submissions come sorted by key, with the rosters applied, and without what is being removed."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._removed = Removed(catalog)
        self._collections = catalog.collections()
        self._people = People(current_rosters(catalog))
        self._engine: Engine | None = None
        self._timelines: dict[str, Timeline] = {}
        self._hidden: Set[str] = frozenset()

    @property
    def engine(self) -> Engine:
        if self._engine is None:
            if stale := out_of_step(self.catalog, self._collections):
                raise StoreError(
                    f"The search index at {self.catalog.name} is lost or does not match the records of {stale[0]}, "
                    "so it could miss copies. Run `plagindex reindex` to restore it."
                )
            self._engine = _RosterEngine(self.catalog.store.search, self._people, list(self._collections))
        return self._engine

    def collections(self) -> dict[str, Role]:
        """Those that hold submissions, by name."""
        return {
            name: each.role
            for name, each in self._collections.items()
            if (each.counts.submissions or each.pending) and not self._removed.has("collection", name)
        }

    def is_overtaken(self) -> bool:
        """Whether a removal has begun since this was opened, so that what it has read may be gone."""
        return not Removed(self.catalog).marks.keys() <= self._removed.marks.keys()

    def role(self, collection: str) -> Role:
        if collection not in self._collections:  # It may have been added since this corpus was opened.
            self._collections = self.catalog.collections() | self._collections
        return self._collections[collection].role

    def submissions(self, collection: str) -> list[Submission]:
        return self._tagged([collection_tag(collection)])

    def named(self, name: str) -> Submission:
        """By `collection/name`, or by a name alone. `check` prints those only for current work, so that comes first."""
        name = name.rstrip("/")  # As a shell completes it.
        if version := self._version_named(name):
            return version
        qualified = [(each, name[len(each) + 1 :]) for each in self._collections if name.startswith(f"{each}/")]
        current = [(each, name) for each, stored in self._collections.items() if stored.role is Role.CURRENT]
        for places in (qualified, current, [(each, name) for each in self._collections]):
            manifests = self.catalog.manifests_at(manifest_key(*place, template=False) for place in places)
            if len(found := [one.submission for one in manifests.values() if not self._removed.covers(one.read)]) > 1:
                choices = ", ".join(sorted(each.key for each in found)[:_CHOICES_NAMED])
                raise InputError(f"{len(found)} submissions are called {name}. Give the collection too: {choices}.")
            if found:
                return self._people.applied(found[0])
        raise InputError(
            f"{name} is no submission of the index at {self.catalog.name}. Give two paths that exist, "
            "or two names as `check` prints them."
        )

    def _version_named(self, label: str) -> Submission | None:
        """As in `ann@1a2b3c4d`."""
        name, _, commit = label.rpartition("@")
        if name and re.fullmatch("[0-9a-f]{4,64}", commit):
            with suppress(InputError):
                work = self.named(name)
                return next((v for v in self.timeline_of(work).versions_of(work) if v.commit.startswith(commit)), None)
        return None

    def holders(self, digests: Iterable[str]) -> list[Submission]:
        return [one for one in self._tagged(digests) if one.collection not in self._hidden]

    def course_with(self, collection: str) -> set[str]:
        """The collection, and the other assignments of its course."""
        course, _, assignment = collection.rpartition("/")
        listed = (source.courses.get(course, ()) for source in self._sources)
        return {collection, *(f"{course}/{name}" for names in listed if assignment in names for name in names)}

    def apart_from(self, collections: Set[str]) -> Self:
        """The same corpus, in which no search finds those."""
        if not collections:
            return self
        narrowed = copy(self)
        narrowed._hidden = collections
        return narrowed

    def state(self) -> str:
        """Changes with anything that could change what a search finds. Empty while a write is under way."""
        if any(each.pending is not None for each in self._collections.values()):
            return ""
        kinds = RecordType.ROSTERS, RecordType.RENAMES, RecordType.REMOVED
        records = sorted(repr(each) for kind in kinds for each in self.catalog.records.find(kind))
        return digest_of(
            repr((self._collections, [source.courses for source in self._sources if source.courses])), *records
        )

    def submissions_at(self, keys: Iterable[str]) -> dict[str, Submission]:
        """By the keys of their manifests."""
        return {key: self._people.applied(one.submission) for key, one in self.catalog.manifests_at(keys).items()}

    def timeline_of(self, submission: Submission) -> Timeline:
        if submission.work_key not in self._timelines:
            key = manifest_key(submission.collection, submission.name, template=False)
            self._note_timelines(self.catalog.manifests_at([key]).values())
        return self._timelines.get(submission.work_key, Timeline())

    def notes(self, collections: Iterable[str]) -> list[str]:
        """What their sources had to say when they were last read."""
        from indexer.catalog.inbox import Inbox

        names = set(collections)
        notes = [note for source in self._sources if names.intersection(source.collections) for note in source.notes]
        return notes + Inbox(self.catalog).notes(names)

    @cached_property
    def _sources(self) -> list[Source]:
        return self.catalog.sources()

    def _note_timelines(self, manifests: Iterable[Manifest]) -> None:
        for manifest in manifests:
            if not manifest.template:
                self._timelines[manifest.read.key] = manifest.timeline.without(manifest.failed)

    def templates(self, collection: str) -> list[Submission]:
        given = self._tagged([collection_tag(collection, template=True)])
        if not self._has_permits:
            return given
        from indexer.catalog.cases.permits import permits_in

        return given + [permit.fragment for permit in permits_in(self.catalog, [collection])]

    @cached_property
    def _has_permits(self) -> bool:
        return any(self.catalog.records.keys(RecordType.PERMITS))

    def skipped(self, collection: str) -> list[Skipped]:
        """What its sources hold outside any submission, and what could not be reached at the last update."""
        sources = [source for source in self._sources if collection in source.collections]
        failures = [Skipped(source.path, f"not up to date: {source.problem}") for source in sources if source.problem]
        return failures + [item for source in sources for item in source.skipped]

    def analyses(self, digests: Iterable[str]) -> dict[str, Analysis]:
        return self.catalog.analyses(digests)

    def contents(self, digests: Iterable[str]) -> dict[str, Content]:
        return self.catalog.contents(digests)

    def _tagged(self, tags: Iterable[str]) -> list[Submission]:
        kept = [manifest for manifest in self.catalog.manifests(tags) if not self._removed.covers(manifest.read)]
        self._note_timelines(kept)
        found = (self._people.applied(manifest.submission) for manifest in kept)
        return sorted(found, key=lambda submission: submission.key)


class _RosterEngine:
    """Turns a query's people into the handles that documents carry."""

    def __init__(self, engine: Engine, people: People, collections: list[str]) -> None:
        self._engine = engine
        self._people = people
        self._collections = collections

    def size(self) -> Size:
        return self._engine.size()

    def count(self, terms: Terms) -> NDArray[np.int64]:
        return self._engine.count(terms)

    def search(self, queries: Sequence[Query], limit: int, outside: str | None = None) -> list[list[Hit]]:
        handles = {people: self._people.handles(people, self._collections) for people in {q.people for q in queries}}
        return self._engine.search([replace(query, people=handles[query.people]) for query in queries], limit, outside)
