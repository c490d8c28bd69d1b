"""Class lists and sections, for the verbs that take them."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from indexer.api.options import Names, Paths, listed
from indexer.model import Submission
from indexer.results import Result

if TYPE_CHECKING:
    from indexer.catalog.class_lists.listed import ListedStudent
    from indexer.catalog.reading import IndexCorpus
    from indexer.catalog.roster import People, Roster
    from indexer.catalog.summaries import Update
    from indexer.store.connections import Connections


def absolute(paths: Paths) -> list[str]:
    return [os.path.abspath(os.path.expanduser(path)) for path in listed(paths)]


def check_readable(paths: Iterable[str]) -> None:
    """Before any work is done, or anything written."""
    for path in paths:
        from indexer.catalog.class_lists.reading import read_class_list

        read_class_list(path)


def with_class_lists(index: "Connections", update: "Update", named: Mapping[str, Iterable[str]]) -> "Update":
    """Matches the index's lists with the submissions that it has now. `named` has sources by a list's path."""
    from indexer.catalog.opening import open_catalog, open_for_writing
    from indexer.catalog.roster import stored_rosters

    with open_catalog(index) as catalog:
        if not (named or any(roster.class_list for roster in stored_rosters(catalog))):
            return update
    from indexer.catalog.class_lists.storing import update_class_lists

    with open_for_writing(index) as catalog:
        return replace(update, notes=[*update.notes, *update_class_lists(catalog, named)])


class ScanClassLists:
    """Reads the lists at once, and matches them when the class has been read."""

    def __init__(self, paths: Paths) -> None:
        self._rosters: list[Roster] = []
        self._notes: list[str] = []
        self._read: dict[str, list[ListedStudent]] = {}
        for path in absolute(paths):
            from indexer.catalog.class_lists.reading import read_class_list

            self._read[path], notes = read_class_list(path)
            self._notes += notes

    def with_owners(self, submissions: list[Submission]) -> list[Submission]:
        if not self._read:
            return submissions
        from indexer.catalog.class_lists.listed import ClassList
        from indexer.catalog.class_lists.matching import fits_nobody, matched

        for path, students in self._read.items():
            found = matched(path, ClassList(students), submissions)
            if len(found.unlisted) == len(submissions):
                raise fits_nobody(path)
            self._rosters.append(found.roster)
            self._notes += found.notes
        return list(map(self.people().applied, submissions))

    def people(self) -> "People":
        from indexer.catalog.roster import People

        return People(self._rosters)

    def finished(self, result: Result, sections: Names) -> Result:
        if not (self._read or sections or len(_collections(result)) > 1):
            return replace(result, scores=[])
        return finished(self.noted(result), self.people(), sections)

    def noted(self, result: Result) -> Result:
        options = {**result.options, "class list": ", ".join(self._read)} if self._read else result.options
        return replace(result, options=options, notes=[*result.notes, *self._notes])


def finished_check(corpus: "IndexCorpus", result: Result, sections: Names) -> Result:
    from indexer.catalog.roster import People, current_rosters

    def dismissed() -> set[str]:
        from indexer.pipeline.people.outcome import dismissed_cases

        return dismissed_cases(corpus)

    return finished(result, People(current_rosters(corpus.catalog)), sections, dismissed)


def finished(result: Result, people: "People", sections: Names, dismissed: Callable[[], set[str]] = set) -> Result:
    """With its people, and narrowed to the sections. One collection without a class list needs neither."""
    collections = _collections(result)
    if not (sections or len(collections) > 1 or people.described & collections):
        return replace(result, scores=[])
    from indexer.pipeline.people.outcome import in_sections, with_people

    result = with_people(result, people, dismissed())
    return in_sections(result, listed(sections)) if sections else result


def _collections(result: Result) -> set[str]:
    return {entry.submission.collection for entry in result.submissions}
