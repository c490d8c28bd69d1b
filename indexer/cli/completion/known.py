"""The names and ids that a command could be given. It only reads: a key press must not upgrade an index or clone."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from indexer.errors import InputError

if TYPE_CHECKING:
    from indexer.catalog.catalog import Catalog


class Known:
    def __init__(self, given: Mapping[str, list[str]]) -> None:
        self._given = given

    def _last(self, option: str) -> str | None:
        return next(reversed(self._given.get(option, [])), None)

    @contextmanager
    def _catalog(self) -> Iterator["Catalog"]:
        from indexer.catalog.catalog import Catalog
        from indexer.catalog.config import load_config
        from indexer.store.location import open_store

        index = self._last("index") or os.environ.get("PLAGINDEX_INDEX")
        course = None if index else load_config(self._last("config") or os.environ.get("PLAGINDEX_CONFIG"))
        with closing(open_store(index or (course.index if course else None))) as store:
            yield Catalog(store, "")

    def collections(self) -> list[str]:
        with self._catalog() as catalog:
            return list(catalog.collections())

    def sources(self) -> list[str]:
        with self._catalog() as catalog:
            return [source.path for source in catalog.sources() if source.followed]

    def cases(self) -> list[str]:
        from indexer.catalog.typed_ids import recorded_cases

        if self._given.get("classmates"):
            return []
        with self._catalog() as catalog:
            return list(recorded_cases(catalog))

    def _submissions(self) -> list[tuple[str, str]]:
        """Each as its collection and its name."""
        if path := self._last("classmates"):
            from indexer.intake.discover import discover
            from indexer.intake.found import IntakeOptions

            if not os.path.isdir(path := os.path.expanduser(path)) and not path.lower().endswith(".zip"):
                raise InputError("It may be a remote, or a list of them.")
            return [(one.collection, one.name) for one in discover(path, IntakeOptions(self._last("layout"))).found]
        with self._catalog() as catalog:
            return [(each.read.collection, each.read.name) for each in catalog.manifests(None) if not each.template]

    def names(self) -> list[str]:
        """Whole, and each shorter ending that only one submission has."""
        keys = [f"{collection}/{name}".split("/") for collection, name in self._submissions()]
        endings = Counter("/".join(parts[start:]) for parts in keys for start in range(len(parts)))
        return [name for name, count in endings.items() if count == 1]

    def people(self) -> list[str]:
        return [name for _, name in self._submissions()]

    def ids(self) -> list[str]:
        from indexer.catalog.roster import stored_rosters
        from indexer.intake.layouts.identities import is_lasting

        if self._given.get("classmates"):
            return []
        with self._catalog() as catalog:
            ids = [id for each in catalog.manifests(None) for id in each.read.people if is_lasting(id)]
            return ids + [alias for roster in stored_rosters(catalog) for alias in roster.people]

    def sections(self, command: str) -> list[str]:
        from indexer.catalog.class_lists.reading import read_class_list
        from indexer.catalog.class_lists.storing import stored_lists

        if command == "scan":
            lists = [read_class_list(path)[0] for path in self._given.get("class_list", ())]
        else:
            with self._catalog() as catalog:
                lists = [list(each.students) for each in stored_lists(catalog).values()]
        return [section for students in lists for student in students for section in student.sections]
