"""Keeps class lists in an index, and matches them again when its submissions change."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from indexer.catalog.catalog import Catalog
from indexer.catalog.class_lists.listed import ClassList, ListedStudent
from indexer.catalog.class_lists.matching import MatchedList, matched
from indexer.catalog.class_lists.reading import read_class_list
from indexer.catalog.removed import Removed
from indexer.catalog.roster import fits, store_roster, stored_rosters
from indexer.catalog.stored import collection_tag
from indexer.errors import InputError


def match_in_index(catalog: Catalog, path: str, listed: ClassList) -> MatchedList:
    of_sources = (s.collections for s in catalog.sources() if s.path in listed.sources and not s.template)
    fitting = (name for name in catalog.collections() if any(fits(pattern, name) for pattern in listed.patterns))
    removed, tags = Removed(catalog), map(collection_tag, set(fitting).union(*of_sources))
    found = matched(path, listed, (each.read for each in catalog.manifests(tags) if not removed.covers(each.read)))
    return found._replace(roster=found.roster.without(removed))


def stored_lists(catalog: Catalog) -> dict[str, ClassList]:
    return {roster.name: roster.class_list for roster in stored_rosters(catalog) if roster.class_list}


def update_class_lists(catalog: Catalog, named: Mapping[str, Iterable[str]]) -> list[str]:
    """Reads each known list again, and those `named`, by path, for these sources too. Returns notes."""
    known, notes = stored_lists(catalog), []
    for path in sorted({*known, *named}):
        listed = known.get(path, ClassList([]))
        students, remarks = _read_again(path, listed.students)
        sources = sorted({*listed.sources, *named.get(path, ())})
        found = match_in_index(catalog, path, replace(listed, students=students, sources=sources))
        store_roster(catalog, found.roster)
        notes += [f"{os.path.basename(path)}: {note}" for note in (*remarks, *found.notes)]
    return notes


def _read_again(path: str, stored: Sequence[ListedStudent]) -> tuple[Sequence[ListedStudent], list[str]]:
    """A download that was deleted is no fault."""
    try:
        return read_class_list(path) if os.path.exists(path) else (stored, [])
    except InputError as error:
        return stored, [f"{error} What it said before stays."]
