"""Every commit of a repository with the files that it changed, from two runs of git."""

import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from indexer.intake import limits
from indexer.intake.files.names import composed, is_ever_read
from indexer.intake.sources.git import MOST_COMMITS, Blobs, Repository
from indexer.intake.sources.tree import PackedFile
from indexer.model import Commit

Changes = dict[str, str]
"""From a path to its new blob, which is empty if the file was deleted."""


class LoggedCommit(NamedTuple):
    commit: Commit
    parent: int | None
    """The place in the log of its first parent, which its changes are measured against."""
    seconds: int


def branches_of(repository: Repository) -> dict[str, str]:
    """From the commit at the tip of each branch or tag to its name. Raises `Unavailable`."""
    if any(os.path.exists(f"{repository.git_folder}/{mark}") for mark in ("commondir", "worktrees")):
        return {}  # Work trees share their branches, and each may be someone else's.
    fields = "%(objecttype) %(objectname) %(*objecttype) %(*objectname) %(refname)"
    listed = repository.run("for-each-ref", f"--format={fields}", "refs/heads", "refs/remotes", "refs/tags")
    tips: dict[str, str] = {}
    for *_, kind, tip, ref in map(str.split, listed.decode(errors="replace").splitlines()):
        # What was fetched from the skeleton or from a friend is not this person's.
        is_own = ref.startswith("refs/remotes/origin/") or not ref.startswith("refs/remotes/")
        if kind == "commit" and is_own and not ref.endswith("/HEAD"):
            tips.setdefault(tip, ref.split("/", 2)[2].removeprefix("origin/"))
    return tips


class CommitLog:
    def __init__(self, repository: Repository, inside: str, head: str, branches: dict[str, str]) -> None:
        """Paths start from the folder `inside`, and no other is looked at. Raises `Unavailable`."""
        self._repository = repository
        self.commits = _commits(repository, head, branches)
        """Parents first, whatever their dates say."""
        self._places = {logged.commit.id: place for place, logged in enumerate(self.commits)}
        self._by_path: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._read_changes(inside)
        self.paths = sorted(self._by_path)
        """Of all the files that there ever were."""
        self.main_line: list[int] = []
        """From the head back, along first parents."""
        place = self._places.get(head)
        while place is not None:
            self.main_line.append(place)
            place = self.commits[place].parent

    def _read_changes(self, inside: str) -> None:
        ids = [logged.commit.id for logged in self.commits]
        asked = (f"{c.commit.id}\n" if c.parent is None else f"{c.commit.id} {ids[c.parent]}\n" for c in self.commits)
        changes = self._repository.run(
            *("diff-tree", "--stdin", "-z", "-r", "--root", "--raw", "--no-renames", "--no-ext-diff", "--no-textconv"),
            *("--", *([inside] if inside else [])),
            stdin="".join(asked).encode(),
        )
        place, start = 0, len(inside) + bool(inside)
        fields = iter(os.fsdecode(changes).split("\0"))
        for field in fields:
            if field.startswith(":"):
                _, mode, _, blob, _ = field.split()
                path = next(fields)[start:] or inside.rpartition("/")[2]
                self._by_path[composed(path)].append((place, blob if mode.startswith("100") else ""))
            else:
                place = self._places.get(field.strip(), place)

    def paths_in(self, folders: Iterable[str]) -> Iterator[str]:
        """A folder may be a single file too."""
        for folder in folders:
            if folder in self._by_path:
                yield folder
            first, last = (bisect_left(self.paths, folder + end) for end in "/0")
            yield from self.paths[first:last] if folder else self.paths

    def changes_to(self, paths: Iterable[str]) -> dict[int, Changes]:
        """By place in the log, in its order."""
        found: dict[int, Changes] = defaultdict(dict)
        for path in paths:
            for place, blob in self._by_path[path]:
                found[place][path] = blob
        return dict(sorted(found.items()))

    def moved_to(self, paths: Container[str]) -> set[str]:
        """The other paths that these files had before they were moved."""
        earlier: set[str] = set()
        for old, new in reversed(self._moves):
            if (new in paths or new in earlier) and old not in paths:
                earlier.add(old)
        return earlier

    @cached_property
    def _moves(self) -> list[tuple[str, str]]:
        """A commit deletes a file, and adds one with its content or its name."""
        came: dict[tuple[int, str], list[str]] = defaultdict(list)
        for path, [(place, blob), *_] in self._by_path.items():
            for mark in (blob, path.rpartition("/")[2]):
                came[place, mark].append(path)
        moves = [
            (place, path, new)
            for path, changes in self._by_path.items()
            for (_, blob), (place, left) in pairwise(changes)
            if blob and not left
            for new in (came.get((place, blob)) or came.get((place, path.rpartition("/")[2]), []))[:1]
        ]
        return [(old, new) for _, old, new in sorted(moves)]

    def file(self, path: str, blob: str) -> PackedFile | str:
        """Or why it cannot be had."""
        if (size := self._sizes.get(blob)) is None:
            return "missing from the repository"
        if not is_ever_read(path, size):
            return PackedFile(size, blob)
        return PackedFile(size, blob, partial(self._blobs.open, blob))

    @cached_property
    def _sizes(self) -> dict[str, int]:
        blobs = {blob for changes in self._by_path.values() for _, blob in changes if blob}
        listed = self._repository.run("cat-file", "--batch-check", stdin="".join(f"{b}\n" for b in blobs).encode())
        rows = map(str.split, listed.decode().splitlines())
        return {row[0]: int(row[2]) for row in rows if len(row) == 3}

    @cached_property
    def _blobs(self) -> Blobs:
        """Small ones first, so that the limit costs a few archives and no code."""
        blobs, room = Blobs(self._repository), limits.SUBMISSION_UNPACKED_BYTES
        sizes = {
            blob: size
            for path, changes in self._by_path.items()
            for _, blob in changes
            if (size := self._sizes.get(blob)) is not None and is_ever_read(path, size)
        }
        for blob in sorted(sizes, key=sizes.__getitem__):
            if (room := room - sizes[blob]) >= 0:
                blobs.wanted[blob] = sizes[blob]
        return blobs


def _commits(repository: Repository, head: str, branches: dict[str, str]) -> list[LoggedCommit]:
    listed = repository.run(
        *("rev-list", f"-{MOST_COMMITS}", "--date-order", "--parents", "--format=%ct %cI %aI", "--stdin"),
        stdin="".join(f"{tip}\n" for tip in (head, *branches)).encode(),
    )
    rows = listed.decode(errors="replace").splitlines()
    family = [row.split()[1:] for row in rows[::2]]
    # A commit's dates may be missing or malformed.
    dates = [row.split() if row[:1].isdigit() and len(row.split()) == 3 else ["0", "", ""] for row in rows[1::2]]
    places = {own: len(family) - 1 - n for n, (own, *_) in enumerate(family)}
    seconds = {own: int(date[0]) for (own, *_), date in zip(family, dates, strict=True)}
    names, cut_off = branches | {head: ""}, _shallow_commits(repository)
    commits = []
    for (own, *parents), (_, time, authored) in zip(family, dates, strict=True):  # Children first.
        for parent in parents:
            names[parent] = names[own] and names.get(parent, names[own])
        is_early = any(seconds[own] < seconds.get(parent, 0) for parent in parents)
        commit = Commit(own, time, "" if authored == time else authored, names[own], is_early, own in cut_off)
        commits.append(LoggedCommit(commit, places.get(parents[0]) if parents else None, seconds[own]))
    return commits[::-1]


def _shallow_commits(repository: Repository) -> set[str]:
    try:
        with open(f"{repository.git_folder}/shallow", encoding="ascii", errors="replace") as file:
            return set(file.read(limits.TEXT_BYTES).split())
    except OSError:
        return set()
