"""The index as a token sees it. For a limited one, the other collections do not exist."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from indexer.batching import batches
from indexer.catalog.catalog import BATCH_FILES, Catalog
from indexer.catalog.opening import open_catalog
from indexer.catalog.reading import IndexCorpus, read_whole
from indexer.catalog.roster import People, Roster, current_rosters
from indexer.catalog.stored import RecordType
from indexer.catalog.tokens import AccessToken
from indexer.errors import InputError, StoreError
from indexer.model import Skipped, Submission
from indexer.pipeline.classes import holders_by_digest, identities
from indexer.retrieval.engine import Document, Engine
from indexer.retrieval.memory import MemoryEngine
from indexer.store.connections import Connections
from indexer.store.location import Location

Answer = TypeVar("Answer")
_ENGINES_KEPT = 4
_NOT_UP_TO_DATE = "not up to date: it could not be read. `plagindex status` on the server says why."


@contextmanager
def open_served(location: Location | Connections) -> Iterator[Catalog]:
    """An index that has gone, or a wrong setting, is no fault of a caller's, who must not be told where it is."""
    with ExitStack() as stack:
        try:
            catalog = stack.enter_context(open_catalog(location))
        except InputError as error:
            raise StoreError(str(error)) from error
        yield catalog


def stored_values(catalog: Catalog, kind: RecordType, tags: Iterable[str] | None = None) -> list[bytes]:
    return sorted(record.value for record in catalog.records.find(kind, tags))


class KeptEngines:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_names: dict[tuple[str, ...], tuple[str, Engine]] = {}

    def of(self, names: tuple[str, ...], state: str, build: Callable[[], Engine]) -> Engine:
        with self._lock:
            kept = self._by_names.pop(names, None)
            self._by_names[names] = kept = kept if kept and kept[0] == state else (state, build())
            if len(self._by_names) > _ENGINES_KEPT:
                del self._by_names[next(iter(self._by_names))]
            return kept[1]

    def clear(self) -> None:
        self._by_names = {}


class VisibleCorpus(IndexCorpus):
    """Where some collections are hidden, it searches the others in memory, as `scan` does its archives.

    Filtering the store's hits would not do: hidden work would crowd out matches, and show in what counts as rare.
    """

    def __init__(self, catalog: Catalog, token: AccessToken, engines: KeptEngines, checked: str = "") -> None:
        super().__init__(catalog)
        self.token, self._engines, self._checked = token, engines, checked
        everything = self._collections
        self._collections = {name: stored for name, stored in everything.items() if token.reaches(name)}
        self._hides = len(self._collections) < len(everything)
        if self._hides:
            self._people = People(map(self._narrowed, current_rosters(catalog)))

    @property
    def people(self) -> People:
        return self._people

    @property
    def engine(self) -> Engine:
        return self._own_engine if self._hides else super().engine

    def holders(self, digests: Iterable[str]) -> list[Submission]:
        return [one for one in super().holders(digests) if self._is_searched(one.collection)]

    def skipped(self, collection: str) -> list[Skipped]:
        """A source's problem is written for the command line, and may name any folder or collection."""
        if (skipped := super().skipped(collection)) and not self._has_own_sources(collection):
            return [Skipped("A source", "some of it was not read, and this token may not list what")]
        failed = {source.path for source in self._sources if source.problem}
        return [Skipped(one.path, _NOT_UP_TO_DATE) if one.path in failed else one for one in skipped]

    def notes(self, collections: Iterable[str]) -> list[str]:
        return super().notes(filter(self._has_own_sources, collections))

    def _has_own_sources(self, collection: str) -> bool:
        """One that also feeds hidden collections may name what is theirs."""
        feeding = (source for source in self._sources if collection in source.collections)
        return all(self.token.reaches(name) for source in feeding for name in source.collections)

    def _narrowed(self, roster: Roster) -> Roster:
        """Without another course's class list, and without aliases that only lead to hidden work."""
        listed = roster.class_list
        if listed:
            return roster if any(map(self.token.reaches, listed.collections)) else Roster(roster.name, {}, {})
        partners = {member for teams in roster.partners.values() for team in teams for member in team}
        people = {}
        for alias, entries in roster.people.items():
            left = [e for e in entries if ":" in e or "*" in e or any(e.startswith(f"{c}/") for c in self._collections)]
            if len(left) > 1 or len(left) == len(entries) or alias in partners:
                people[alias] = left
        return replace(roster, people=people)

    def _is_searched(self, collection: str) -> bool:
        return self.token.reaches(collection) and not (self._hides and collection == self._checked)

    @cached_property
    def _own_engine(self) -> Engine:
        names = tuple(filter(self._is_searched, self.collections()))
        people = [stored_values(self.catalog, kind) for kind in (RecordType.ROSTERS, RecordType.REMOVED)]
        state = repr(([self._collections[name] for name in names], people))
        return self._engines.of(names, state, lambda: MemoryEngine(self._documents(names)))

    def _documents(self, names: tuple[str, ...]) -> Iterator[Document]:
        holders = holders_by_digest(one for name in names for one in self.submissions(name))
        for digests in batches(holders, BATCH_FILES):
            for digest, analysis in self.analyses(digests).items():
                yield Document(digest, frozenset.intersection(*map(identities, holders[digest])), analysis.terms, 0)


def read_visible(
    catalog: Catalog, token: AccessToken, engines: KeptEngines, reading: Callable[[Any], Answer], checked: str = ""
) -> Answer:
    """`reading` gets a `VisibleCorpus`, and a new one if `remove` has erased something under it."""
    return read_whole(catalog, reading, lambda opened: VisibleCorpus(opened, token, engines, checked))
