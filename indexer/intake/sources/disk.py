"""Files and folders on disk."""

import io
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from indexer.intake import limits
from indexer.intake.files.names import storable, type_of
from indexer.intake.sources.git import Repository
from indexer.intake.sources.spool import Window
from indexer.intake.sources.tree import LINK, Folder, Leaf, Node, Refused, Revision, Unavailable, check_size

_SECOND = 1_000_000_000
_CLOCK_TICK = _SECOND // 80
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)


class DiskFile(Leaf):
    __slots__ = ()

    def __init__(self, name: str, place: str) -> None:
        super().__init__(name, place, type_of(name))

    def stamp(self) -> str:
        return _stamp(self.place)

    def size(self) -> int:
        try:
            return os.stat(self.place).st_size
        except OSError as error:
            raise _unavailable(error) from error

    def read(self, most: int) -> bytes:
        return self._start(most, is_all=True)

    def head(self, size: int) -> bytes:
        return self._start(size, is_all=False)

    def _start(self, most: int, is_all: bool) -> bytes:
        """Python's file objects would take twice the system calls."""
        try:
            file = os.open(self.place, _READING)
            try:
                status = os.fstat(file)
                if is_all:
                    check_size(status.st_size, most)
                _let_the_clock_pass(status.st_ctime_ns)
                data = os.read(file, min(most, status.st_size) + 1)
                if len(data) != status.st_size:  # It is longer, or the system gave only a part.
                    while len(data) < most and (more := os.read(file, most - len(data))):
                        data += more
                return data[:most]
            finally:
                os.close(file)
        except OSError as error:
            raise _unavailable(error) from error

    def open(self) -> IO[bytes]:
        """Holds no descriptor, so any number of archives can be open at once."""
        with self._opened() as file:
            status = os.fstat(file.fileno())
        _let_the_clock_pass(status.st_ctime_ns)
        return io.BufferedReader(Window(self._read_at, 0, status.st_size), 1 << 15)

    def _read_at(self, offset: int, size: int) -> bytes:
        with self._opened() as file:
            file.seek(offset)
            return file.read(size)

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        try:
            with open(self.place, "rb", buffering=0) as file:
                yield file
        except OSError as error:
            raise _unavailable(error) from error


class DiskFolder(Folder):
    __slots__ = ()

    def everything(self) -> list[Node]:
        try:
            with os.scandir(self.place) as entries:
                return list(map(_node_of, entries))
        except OSError as error:
            raise _unavailable(error) from error

    def has(self, name: str) -> bool:
        return os.access(f"{self.place}/{name}", os.F_OK)

    def is_repository(self) -> bool:
        return git_folder_of(self.place) is not None

    def revision(self) -> Revision:
        git_folder = git_folder_of(self.place)
        return Repository(git_folder).revision_if_known() if git_folder else Revision()

    def revision_stamp(self) -> str:
        git_folder = git_folder_of(self.place)
        moved_by_a_commit = ("HEAD", "logs/HEAD", "refs/heads", "reftable")
        return " ".join(_stamp(f"{git_folder}/{name}") for name in moved_by_a_commit) if git_folder else ""


def node_at(place: str, name: str) -> Node:
    """Follows links: this is for a path that the user chose. Raises `OSError`."""
    mode = os.stat(place).st_mode
    if stat.S_ISDIR(mode):
        return _folder(name, place)
    return DiskFile(name, place) if stat.S_ISREG(mode) else Refused(name, place, "not a regular file")


def followed(node: Node) -> Node:
    if isinstance(node, Refused) and node.reason == LINK and os.path.islink(node.place):
        try:
            return node_at(node.place, node.name)
        except OSError:
            return Refused(node.name, node.place, "a link to something that is not there")
    return node


def git_folder_of(place: str) -> str | None:
    """A work tree or submodule has a `.git` file that names the folder."""
    with suppress(OSError, ValueError):
        if not os.access(f"{place}/.git", os.F_OK):  # As for nearly every folder, and an exception is slow.
            return None
        marker = os.path.join(place, ".git")
        mode = os.lstat(marker).st_mode
        if stat.S_ISDIR(mode):
            return marker
        if stat.S_ISREG(mode):
            with open(marker, "rb") as file:
                return os.path.join(place, os.fsdecode(file.read(limits.MB)).removeprefix("gitdir:").strip())
    return None


def _node_of(entry: os.DirEntry[str]) -> Node:
    name = storable(entry.name)
    if entry.is_file(follow_symlinks=False):
        return DiskFile(name, entry.path)
    if entry.is_symlink():
        return Refused(name, entry.path, LINK)
    if not entry.is_dir():
        return Refused(name, entry.path, "not a regular file")
    return DiskFolder(name, entry.path) if name == ".git" else _folder(name, entry.path)  # That is no bare repository.


def _folder(name: str, place: str) -> Folder:
    if (
        os.access(f"{place}/HEAD", os.F_OK)
        and os.path.exists(f"{place}/refs")
        and os.path.isdir(f"{place}/objects/pack")
    ):
        return Repository(place).folder(name, place)
    return DiskFolder(name, place)


def _stamp(place: str) -> str:
    """Unlike the modification time, the inode's change time cannot be set back."""
    try:
        status = os.stat(place)
    except (OSError, ValueError):
        return "missing"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _let_the_clock_pass(changed: int) -> None:
    """Two edits in one tick of the file system's clock share a stamp, so a file is read only after that tick."""
    tick = _CLOCK_TICK if changed % _SECOND else 2 * _SECOND
    age = time.time_ns() - changed
    if 0 <= age < tick:
        time.sleep((tick - age) / _SECOND)


def _unavailable(error: OSError) -> Unavailable:
    return Unavailable(f"cannot be read: {(error.strerror or str(error)).lower()}")
