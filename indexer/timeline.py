"""The past of a submission that is kept in git."""

import base64
import struct
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from indexer.frozen import frozen
from indexer.model import Commit, File, Submission

_SHORTEST_TRACED = 8
"""Characters of a line, without its spaces. Everyone has the shorter ones."""


class Tracer(dict[str, int]):
    """From a line to its hash, which is 0 for a short one. Spaces do not count, so a formatter makes no line new."""

    def __init__(self) -> None:
        self.lengths: dict[int, int] = {}
        """By hash."""

    def __missing__(self, line: str) -> int:
        bare = "".join(line.split())
        own = self[line] = zlib.crc32(bare.encode("utf-8", "surrogatepass")) * (len(bare) >= _SHORTEST_TRACED)
        self.lengths[own] = len(bare)
        return own

    def lines_in(self, texts: Iterable[str]) -> set[int]:
        return set().union(*(map(self.__getitem__, text.split("\n")) for text in texts)) - {0}


def traced_in(texts: Iterable[str]) -> set[int]:
    return Tracer().lines_in(texts)


def pack_lines(hashes: Collection[int]) -> str:
    return base64.b64encode(struct.pack(f"<{len(hashes)}I", *sorted(hashes))).decode()


def unpack_lines(lines: str) -> tuple[int, ...]:
    data = base64.b64decode(lines)
    return struct.unpack(f"<{len(data) // 4}I", data)


class Version(NamedTuple):
    commit: Commit
    files: tuple[File, ...]


@frozen(slots=True)
class Timeline:
    """Lines are packed hashes."""

    versions: tuple[Version, ...] = ()
    """Those with code that the submission itself lacks."""
    commits: tuple[tuple[Commit, str], ...] = ()
    """All that changed it, parents first, each with the lines that it was the first to have."""
    sightings: tuple[tuple[str, str], ...] = ()
    """The times at which an index read lines that were new to it, with those lines."""

    @property
    def digests(self) -> set[str]:
        return {file.digest for version in self.versions for file in version.files}

    def without(self, unusable: Collection[str]) -> "Timeline":
        """Those digests have no analysis."""
        if not unusable:
            return self
        kept = (Version(commit, tuple(f for f in files if f.digest not in unusable)) for commit, files in self.versions)
        return replace(self, versions=tuple(kept))

    def versions_of(self, work: Submission) -> Iterator[Submission]:
        for commit, files in self.versions:
            yield replace(work, files=files, commit=commit.id, submitted=commit.time, skipped=(), version=commit)


TimelineOf = Callable[[Submission], Timeline]
"""The same for all versions of a submission."""


def no_timeline(submission: Submission) -> Timeline:
    return Timeline()
