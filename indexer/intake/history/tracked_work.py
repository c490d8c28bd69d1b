"""One submission's files through the commits of its repository."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from indexer.intake.files.conventions import BUNDLE_ENDINGS, BY_LANGUAGE
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import FileType, ending_of, language_of, most_bytes, type_of
from indexer.intake.sources.commit_log import Changes, CommitLog
from indexer.intake.sources.tree import Listing, Node, PackedLeaf, Unreadable
from indexer.model import Commit
from indexer.timeline import pack_lines, traced

_LEAST_NEW = 150
"""Characters that a version must have, in lines which no searched one has: about five lines."""

Lines = dict[int, int]
"""As `traced` gives them."""


@dataclass(frozen=True)
class TrackedWork:
    log: CommitLog
    root: Node
    """The folder that the log's paths start from."""
    folders: tuple[str, ...]
    is_own_repository: bool = True
    """If so, what was moved in from another folder is the same person's."""

    def changes(self) -> dict[int, Changes]:
        return self.log.changes_to(self.log.paths_in(self.folders))

    def last_change(self, changes: dict[int, Changes], deadline: datetime | None) -> int | None:
        """On the main line, in or before the last commit that is not dated after the deadline."""
        line, limit = self.log.main_line, deadline.timestamp() if deadline else float("inf")
        start = next((n for n, place in enumerate(line) if self.log.commits[place].seconds <= limit), len(line))
        return next((place for place in line[start:] if place in changes), None)

    def commit(self, place: int) -> Commit:
        return self.log.commits[place].commit


class Replay:
    """Reads the files. It lasts for one loading, so that a source's submissions hold none of this."""

    def __init__(self, work: TrackedWork) -> None:
        self._work, self._log = work, work.log
        self._changes = work.changes()
        self._by_blob: dict[str, Lines] = {}

    @cached_property
    def states(self) -> dict[int, Changes]:
        """For each commit that changed the work, all the files that it then had."""
        every: list[Changes] = []
        for place, logged in enumerate(self._log.commits):
            state = {} if logged.parent is None else every[logged.parent]
            if place in self._changes:
                state = {path: blob for path, blob in (state | self._changes[place]).items() if blob}
            every.append(state)
        return {place: every[place] for place in self._changes}

    def folder(self, place: int) -> Listing:
        members = ((path, self._log.file(path, blob)) for path, blob in self.states[place].items())
        return Listing(self._work.root.name, self._work.root.place, members)

    @cached_property
    def arrivals(self) -> dict[int, set[int]]:
        """By commit, the lines that it was the first to have."""
        changes = self._changes
        paths = set(self._log.paths_in(self._work.folders))
        if self._work.is_own_repository and (earlier := self._log.moved_to(paths)):
            changes = self._log.changes_to(paths | earlier)
        seen: set[int] = set()
        arrivals = {}
        for place, changed in changes.items():
            arrivals[place] = self._lines_of(changed).keys() - seen
            seen |= arrivals[place]
        return arrivals

    def commits(self, wanted: set[int] | None = None) -> tuple[tuple[Commit, str], ...]:
        """As a timeline has them."""
        return tuple(
            (self._work.commit(place), pack_lines(lines if wanted is None else lines & wanted))
            for place, lines in self.arrivals.items()
        )

    def worth_searching(self, known: set[int]) -> Iterator[int]:
        """Few commits, which have nearly every line that there ever was apart from the `known`.

        Work that only grows needs none. Where lines were lost, it is the commit in which they were first all there.
        """
        known, examined = set(known), set[str]()
        arrived = {line: place for place, lines in self.arrivals.items() for line in lines}
        for place, state in reversed(self.states.items()):
            # A file that had nothing new has nothing new later.
            open_files = {path: blob for path, blob in state.items() if blob not in examined}
            lost = {line: size for line, size in self._lines_of(open_files).items() if line not in known}
            if sum(lost.values()) >= _LEAST_NEW:
                first = _complete_at(lost, arrived)
                had = self._lines_of(self.states.get(first, {}))
                is_enough = 2 * sum(size for line, size in lost.items() if line not in had) < _LEAST_NEW
                known.update(had if is_enough else lost)
                yield first if is_enough else place
            examined.update(blob for path, blob in open_files.items() if known.issuperset(self._lines(path, blob)))

    def _lines_of(self, files: Changes) -> Lines:
        lines: Lines = {}
        for path, blob in files.items():
            lines |= self._lines(path, blob)
        return lines

    def _lines(self, path: str, blob: str) -> Lines:
        if blob not in self._by_blob:
            name = path.rpartition("/")[2]
            file_type = type_of(name)
            if not blob or ending_of(name) in BUNDLE_ENDINGS:
                return {}
            if file_type is FileType.ARCHIVE:  # What is in it is not known until it is loaded.
                return {int(blob[:8], 16): _LEAST_NEW}
            if file_type is not FileType.CODE:
                return {}
            self._by_blob[blob] = traced(set(self._text(path, blob).split("\n")))
        return self._by_blob[blob]

    def _text(self, path: str, blob: str) -> str:
        file, name = self._log.file(path, blob), path.rpartition("/")[2]
        with suppress(Unreadable, ValueError):
            if not isinstance(file, str):
                text = decode(PackedLeaf(name, path, file).read(most_bytes(name, FileType.CODE)))
                conventions = BY_LANGUAGE.get(language_of(name))
                return conventions.code_of(text) if conventions and conventions.code_of else text
        return ""


def _complete_at(lines: Lines, arrived: dict[int, int]) -> int:
    """The first commit by which all but a few of them had come."""
    later = 0
    for line in sorted(lines, key=lambda line: -arrived[line]):
        if 2 * (later := later + lines[line]) >= _LEAST_NEW:
            break
    return arrived[line]
