"""Keeps class lists in an index, and matches them again when its submissions change."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from indexer.catalog.catalog import Catalog
from indexer.catalog.class_lists.listed import ClassList, ListedStudent
from indexer.catalog.class_lists.matching import MatchedList, fits_nobody, matched
from indexer.catalog.class_lists.reading import read_class_list
from indexer.catalog.removed import Removed
from indexer.catalog.roster import fits, store_roster, stored_rosters
from indexer.catalog.stored import collection_tag
from indexer.catalog.typed_names import collections_called, courses_in
from indexer.errors import InputError
from indexer.intake.sources.mirrors import without_credentials
from indexer.model import Role


def match_in_index(catalog: Catalog, path: str, listed: ClassList) -> MatchedList:
    of_sources = (s.collections for s in catalog.sources() if s.path in listed.sources and not s.template)
    fitting = (name for name in catalog.collections() if any(fits(pattern, name) for pattern in listed.patterns))
    removed, tags = Removed(catalog), map(collection_tag, set(fitting).union(*of_sources))
    found = matched(path, listed, (each.read for each in catalog.manifests(tags) if not removed.covers(each.read)))
    return found._replace(roster=found.roster.without(removed))


def stored_lists(catalog: Catalog) -> dict[str, ClassList]:
    return {roster.name: roster.class_list for roster in stored_rosters(catalog) if roster.class_list}


def store_class_list(catalog: Catalog, path: str, patterns: Sequence[str]) -> MatchedList:
    """Without `patterns`, a known list describes what it did before, and a new one the current collections."""
    students, notes = read_class_list(path)
    listed, collections = stored_lists(catalog).get(path), catalog.collections()
    patterns = [_pattern(catalog, typed) for typed in patterns]
    if patterns or not listed:
        current = [name for name, collection in collections.items() if collection.role is Role.CURRENT]
        listed = ClassList([], patterns or current, erased=listed.erased if listed else ())
    found = match_in_index(catalog, path, replace(listed, students=students))
    if found.unlisted and not any(found.roster.people.values()):
        raise fits_nobody(path)
    store_roster(catalog, found.roster)
    return found._replace(notes=[*notes, *found.notes])


def _pattern(catalog: Catalog, typed: str) -> str:
    """A course's also fits the assignments that are still to come."""
    if "*" in typed or catalog.collection(typed):
        return typed
    if (course := typed.rstrip("/")) in courses_in(catalog):
        return f"{course}/*"
    return collections_called(catalog, typed, Role.CURRENT)[0]


def update_class_lists(catalog: Catalog, named: Mapping[str, Iterable[str]]) -> list[str]:
    """Reads each known list again, and those `named`, by path, for these sources too. Returns notes."""
    known, notes = stored_lists(catalog), []
    for path in sorted({*known, *named}):
        listed = known.get(path, ClassList([]))
        students, remarks = _read_again(path, listed.students, is_known=path in known)
        sources = sorted({*listed.sources, *map(without_credentials, named.get(path, ()))})
        found = match_in_index(catalog, path, replace(listed, students=students, sources=sources))
        store_roster(catalog, found.roster)
        notes += [f"{os.path.basename(path)}: {note}" for note in (*remarks, *found.notes)]
    return notes


def _read_again(
    path: str, stored: Sequence[ListedStudent], is_known: bool
) -> tuple[Sequence[ListedStudent], list[str]]:
    """A download that was deleted is no fault."""
    try:
        return read_class_list(path) if os.path.exists(path) or not is_known else (stored, [])
    except InputError as error:
        if not is_known:
            raise
        return stored, [f"{error} What it said before stays."]
