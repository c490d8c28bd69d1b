"""One submission's files through the commits of its repository."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property

from indexer.frozen import frozen
from indexer.intake.files.conventions import BUNDLE_ENDINGS, conventions_of
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import FileType, ending_of, language_of, most_bytes
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.commit_log import Changes, CommitLog
from indexer.intake.sources.tree import Listing, Node, PackedLeaf, Unreadable
from indexer.model import Commit
from indexer.timeline import Tracer, pack_lines

_LEAST_NEW = 150
"""Characters that a version must have, in lines which no searched one has: about five lines."""


@frozen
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

    def __init__(self, work: TrackedWork, context: SourceContext | None = None) -> None:
        self._work, self._log, self._context = work, work.log, context
        self._changes = work.changes()
        self._by_file: dict[tuple[str, str], set[int]] = {}
        self._tracer = Tracer()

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
            arrivals[place] = self._lines_of(changed) - seen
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
            lost = self._lines_of(open_files) - known
            if self._size(lost) >= _LEAST_NEW:
                first = self._complete_at(lost, arrived)
                had = self._lines_of(self.states.get(first, {}))
                is_enough = 2 * self._size(lost - had) < _LEAST_NEW
                known |= had if is_enough else lost
                yield first if is_enough else place
            examined.update(blob for path, blob in open_files.items() if self._lines(path, blob) <= known)

    def _complete_at(self, lines: set[int], arrived: dict[int, int]) -> int:
        """The first commit by which all but a few of them had come."""
        later = 0
        for line in sorted(lines, key=lambda line: -arrived[line]):
            if 2 * (later := later + self._tracer.lengths[line]) >= _LEAST_NEW:
                break
        return arrived[line]

    def _size(self, lines: set[int]) -> int:
        return sum(map(self._tracer.lengths.__getitem__, lines))

    def _lines_of(self, files: Changes) -> set[int]:
        return set().union(*(self._lines(path, blob) for path, blob in files.items()))

    def _lines(self, path: str, blob: str) -> set[int]:
        if (path, blob) not in self._by_file:
            self._by_file[path, blob] = self._read(path, blob) if blob else set()
        return self._by_file[path, blob]

    def _read(self, path: str, blob: str) -> set[int]:
        name, context = path.rpartition("/")[2], self._context
        if isinstance(file := self._log.file(path, blob), str) or ending_of(name) in BUNDLE_ENDINGS:
            return set()
        leaf = PackedLeaf(name, f"{self._work.root.place}/{path}", file)
        is_wanted = leaf.type in (context.wanted if context else (FileType.CODE,))
        if leaf.type is FileType.ARCHIVE or (is_wanted and leaf.type is FileType.DOCUMENT):
            self._tracer.lengths[mark := int(blob[:8], 16)] = _LEAST_NEW  # Only loading it shows what it holds.
            return {mark}
        with suppress(Unreadable, ValueError):
            if is_wanted or (context and context.is_asked_for(leaf, [path])):
                text = decode(leaf.read(most_bytes(name, FileType.CODE)))
                code_of = conventions_of(language_of(name)).code_of
                return self._tracer.lines_in([code_of(text) if code_of else text])
        return set()
