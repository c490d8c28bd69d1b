"""One view of files, whether they lie on disk, in an archive or in a commit."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from operator import attrgetter
from typing import IO, NamedTuple

from indexer.intake import limits
from indexer.intake.files.conventions import MANAGED_FOLDERS, MARKED_FOLDERS
from indexer.intake.files.names import SIDECAR_PREFIXES, FileType, composed, type_of
from indexer.languages.conventions import ManagedFolder

LINK = "a link, which is not followed"

_APPLE_DOUBLE = b"\0\5\x16\7"
_OFFICE_LOCK_BYTES = 162


class Unreadable(Exception):
    """The message is the reason that the user sees."""


class Unavailable(Unreadable):
    """Nothing is known to be wrong with the content: another try may succeed."""


class Revision(NamedTuple):
    commit: str = ""
    time: str = ""


class Node:
    __slots__ = ("name", "place", "type")

    def __init__(self, name: str, place: str, file_type: FileType) -> None:
        self.name = name
        self.place = place
        """The absolute path or remote, continued with `/` through archives and commits."""
        self.type = file_type

    def stamp(self) -> str:
        """Changes with the content. Empty for a folder that has to be walked to know."""
        return ""


class Refused(Node):
    """Something that is known to be there but will not be read."""

    __slots__ = ("reason",)

    def __init__(self, name: str, place: str, reason: str) -> None:
        super().__init__(name, place, type_of(name))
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

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)


class Folder(Node):
    __slots__ = ()

    def __init__(self, name: str, place: str) -> None:
        super().__init__(name, place, FileType.OTHER)

    def everything(self) -> list[Node]:
        """In any order. Raises `Unreadable`."""
        raise NotImplementedError

    def children(self) -> list[Node]:
        """Sorted by name, without what systems and tools leave behind. Raises `Unreadable`."""
        return without_litter(self.everything())

    def has(self, name: str) -> bool:
        return any(node.name == name for node in self.everything())

    def is_repository(self) -> bool:
        return False

    def revision(self) -> Revision:
        return Revision()

    def revision_stamp(self) -> str:
        return ""


class PackedFile(NamedTuple):
    """A file inside an archive or a commit."""

    size: int
    stamp: str = ""
    open: Callable[[], IO[bytes]] | None = None
    """None for a file that nobody will read, going by its name and size."""


class PackedLeaf(Leaf):
    __slots__ = ("_stored",)

    def __init__(self, name: str, place: str, stored: PackedFile) -> None:
        super().__init__(name, place, type_of(name))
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

    def __init__(self, name: str, place: str, members: Iterable[tuple[str, PackedFile | str | None]] = ()) -> None:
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

    def _add(self, parts: list[str], member: PackedFile | str | None) -> None:
        folder = self
        for part in parts if member is None else parts[:-1]:
            if part not in folder._folders:
                folder._folders[part] = Listing(part, f"{folder.place}/{part}")
            folder = folder._folders[part]
        name, place = parts[-1], f"{folder.place}/{parts[-1]}"
        if member is not None:
            folder._files.append(
                Refused(name, place, member) if isinstance(member, str) else PackedLeaf(name, place, member)
            )

    def everything(self) -> list[Node]:
        return [*self._folders.values(), *self._files]

    def is_repository(self) -> bool:
        return ".git" in self._folders


class PartialFolder(Folder):
    """Some of what a folder holds."""

    __slots__ = ("_nodes",)

    def __init__(self, folder: Node, nodes: list[Node]) -> None:
        super().__init__(folder.name, folder.place)
        self._nodes = nodes

    def everything(self) -> list[Node]:
        return self._nodes


def without_litter(nodes: list[Node]) -> list[Node]:
    """Sorted by name. Of a folder that a tool manages, only the code that the tool did not put there is left."""
    if tool := marking_tool(nodes):
        nodes = [node for node in nodes if not is_own(node, tool)]
        if tool.own_files:
            nodes = [kept for n in nodes for kept in (_stray_code(n, [tool], 1) if isinstance(n, Folder) else [n])]
    kept: list[Node] = []
    for node in nodes:
        if node.name in MANAGED_FOLDERS and isinstance(node, Folder):
            kept += _stray_code(node, MANAGED_FOLDERS[node.name], 0)
        elif not _is_litter(node):
            kept.append(node)
    return sorted(kept, key=attrgetter("name"))


def marking_tool(nodes: list[Node]) -> ManagedFolder | None:
    """The tool that has left its mark among a folder's nodes."""
    return next((MARKED_FOLDERS[node.name] for node in nodes if node.name in MARKED_FOLDERS), None)


def is_own(node: Node, tool: ManagedFolder) -> bool:
    """Of a node directly in the tool's folder."""
    return bool(re.fullmatch(tool.own_folders if isinstance(node, Folder | Refused) else tool.own_files, node.name))


def _stray_code(folder: Folder, tools: list[ManagedFolder], depth: int) -> Iterator[Node]:
    """Yields the folder with just that code in it, if there is any."""
    strays: list[Node] = []
    with suppress(Unreadable):
        for node in folder.everything():
            if not isinstance(node, Folder):
                is_code = node.type is FileType.CODE and isinstance(node, Leaf) and not _is_litter(node)
                strays += [node] * (is_code and not any(is_own(node, tool) for tool in tools))
            elif depth < limits.FOLDER_DEPTH and not any(
                (depth == 0 and is_own(node, tool)) or (tool.package_mark and node.has(tool.package_mark))
                for tool in tools
            ):
                strays += _stray_code(node, tools, depth + 1)
    if strays:
        yield PartialFolder(folder, strays)


def _is_litter(node: Node) -> bool:
    return node.type is FileType.LITTER or (node.name.startswith(SIDECAR_PREFIXES) and _is_sidecar(node))


def _is_sidecar(node: Node) -> bool:
    """Code may borrow the name of one."""
    if isinstance(node, Folder):
        return False
    if node.type is FileType.CODE and isinstance(node, Leaf):
        with suppress(Unreadable):
            head = node.head(len(_APPLE_DOUBLE))
            return (
                not head
                or head.startswith(_APPLE_DOUBLE)
                or (node.name[0] == "~" and node.size() == _OFFICE_LOCK_BYTES)
            )
        return False
    return True


def listed(folder: Folder) -> list[Node]:
    """Its children, or none. What cannot be listed is reported when its submission is loaded."""
    with suppress(Unreadable):
        return folder.children()
    return []


def is_archive(node: Node) -> bool:
    return node.type is FileType.ARCHIVE and isinstance(node, Leaf)


def is_container(node: Node) -> bool:
    return isinstance(node, Folder) or is_archive(node)


def check_size(size: int, most: int) -> None:
    if size > most:
        raise Unreadable(f"too large: {limits.spelled(size)}, and the limit is {limits.spelled(most)}")
