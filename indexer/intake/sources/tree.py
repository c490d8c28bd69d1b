"""One view of files, whether they lie on disk, in an archive or in a commit."""

from collections.abc import Callable, Iterable
from typing import IO, NamedTuple

from indexer.intake import limits
from indexer.intake.files.names import JUNK_FOLDERS, FileType, composed, kind_of
from indexer.model import Person

LINK = "a link, which is not followed"


class Unreadable(Exception):
    """The message is the reason that the user sees."""


class Unavailable(Unreadable):
    """Nothing is known to be wrong with the content: another try may succeed."""


class Revision(NamedTuple):
    commit: str = ""
    time: str = ""


class Node:
    __slots__ = ("kind", "name", "place")

    def __init__(self, name: str, place: str, kind: FileType) -> None:
        self.name = name
        self.place = place
        """The absolute path or remote, continued with `/` through archives and commits."""
        self.kind = kind

    def stamp(self) -> str:
        """Changes with the content. Empty for a folder that has to be walked to know."""
        return ""


class Refused(Node):
    """Something that is known to be there but will not be read."""

    __slots__ = ("reason",)

    def __init__(self, name: str, place: str, reason: str) -> None:
        super().__init__(name, place, kind_of(name))
        self.reason = reason

    def stamp(self) -> str:
        return self.reason


class Leaf(Node):
    __slots__ = ()

    def size(self) -> int:
        raise NotImplementedError

    def open(self) -> IO[bytes]:
        raise NotImplementedError

    def read(self, most: int) -> bytes:
        raise NotImplementedError


class Folder(Node):
    __slots__ = ()

    def __init__(self, name: str, place: str) -> None:
        super().__init__(name, place, FileType.JUNK if name in JUNK_FOLDERS else FileType.OTHER)

    def children(self) -> list[Node]:
        """Sorted by name, without junk. Raises `Unreadable`."""
        raise NotImplementedError

    def is_repository(self) -> bool:
        return False

    def revision(self) -> Revision:
        return Revision()

    def revision_stamp(self) -> str:
        return ""


class Part(NamedTuple):
    path: str
    """Where the node lies inside its submission."""
    node: Node


class Entry(NamedTuple):
    """What a layout takes as one submission."""

    collection: str
    name: str
    parts: tuple[Part, ...]
    owners: tuple[Person, ...] = ()
    submitted: str = ""

    @classmethod
    def of(cls, collection: str, node: Node) -> "Entry":
        return cls(collection, node.name, (whole(node),))


def whole(node: Node) -> Part:
    return Part("" if isinstance(node, Folder) else node.name, node)


class Stored(NamedTuple):
    """A file inside an archive or a commit."""

    size: int
    stamp: str = ""
    open: Callable[[], IO[bytes]] | None = None
    """None for a file that nobody will read, going by its name and size."""


class Member(Leaf):
    __slots__ = ("_stored",)

    def __init__(self, name: str, place: str, stored: Stored) -> None:
        super().__init__(name, place, kind_of(name))
        self._stored = stored

    def stamp(self) -> str:
        return f"{self._stored.size} {self._stored.stamp}"

    def size(self) -> int:
        return self._stored.size

    def open(self) -> IO[bytes]:
        if self._stored.open is None:
            raise Unreadable("not a kind of file that is read")
        return self._stored.open()

    def read(self, most: int) -> bytes:
        check_size(self.size(), most)
        with self.open() as stream:
            return stream.read(self.size() + 1)


class Listing(Folder):
    """A folder made from the paths in an archive or a commit."""

    __slots__ = ("_files", "_folders")

    def __init__(self, name: str, place: str, members: Iterable[tuple[str, Stored | str | None]] = ()) -> None:
        """Each path comes with its file, the reason why it is refused, or None for a folder."""
        super().__init__(name, place)
        self._folders: dict[str, Listing] = {}
        self._files: list[Node] = []
        for path, member in members:
            parts = [part for part in composed(path).replace("\\", "/").split("/") if part not in ("", ".", "..")]
            if len(parts) > limits.FOLDER_DEPTH:
                parts, member = [parts[0], parts[-1]], f"more than {limits.FOLDER_DEPTH} folders deep"
            if parts:
                self._add(parts, None if path.endswith(("/", "\\")) else member)

    def _add(self, parts: list[str], member: Stored | str | None) -> None:
        folder = self
        for part in parts if member is None else parts[:-1]:
            if part not in folder._folders:
                folder._folders[part] = Listing(part, f"{folder.place}/{part}")
            folder = folder._folders[part]
        name, place = parts[-1], f"{folder.place}/{parts[-1]}"
        if member is not None:
            folder._files.append(
                Refused(name, place, member) if isinstance(member, str) else Member(name, place, member)
            )

    def children(self) -> list[Node]:
        return in_order([*self._folders.values(), *self._files])

    def is_repository(self) -> bool:
        return ".git" in self._folders


def in_order(nodes: Iterable[Node]) -> list[Node]:
    return sorted((node for node in nodes if node.kind is not FileType.JUNK), key=lambda node: node.name)


def is_archive(node: Node) -> bool:
    return node.kind is FileType.ARCHIVE and isinstance(node, Leaf)


def is_container(node: Node) -> bool:
    return isinstance(node, Folder) or is_archive(node)


def check_size(size: int, most: int) -> None:
    if size > most:
        raise Unreadable(f"too large: {limits.spelled(size)}, and the limit is {limits.spelled(most)}")
