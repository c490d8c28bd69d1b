"""Everything inside one submission, with its archives opened and nothing read yet."""

from typing import NamedTuple

from indexer.intake import limits
from indexer.intake.context import Context
from indexer.intake.files.exclusion import EXCLUDED
from indexer.intake.files.names import FileType, composed, suffix_of, without_archive_suffix
from indexer.intake.sources.archives import Unpacker
from indexer.intake.sources.tree import Folder, Leaf, Node, Part, Refused, Unavailable, Unreadable

_LIBRARY_FOLDERS = frozenset({"lib", "libs", "library", "libraries"})


class Item(NamedTuple):
    path: tuple[str, ...]
    """As it would be with every archive unpacked in place."""
    leaf: Leaf
    jar: str = ""
    """`library` or `built`, inside a jar that is not the way in which the sources were handed in."""


class Inventory:
    def __init__(self, parts: tuple[Part, ...], context: Context) -> None:
        self.items: list[Item] = []
        self.passed_over: list[tuple[Node, str]] = []
        self.other_types: list[str] = []
        self.repositories: list[Folder] = []
        self.interrupted = False
        self._context = context
        self._unpacker: Unpacker | None = None
        for path, node in parts:
            self._visit(node, _split(path), 0, "")
        if context.exclusion:
            self._exclude()

    def refuse(self, node: Node, error: Unreadable) -> None:
        self.passed_over.append((node, str(error)))
        self.interrupted |= isinstance(error, Unavailable)

    def _visit(self, node: Node, path: tuple[str, ...], archives: int, jar: str) -> None:
        try:
            if isinstance(node, Leaf):
                self._visit_file(node, path, archives, jar)
            elif isinstance(node, Refused):
                raise Unreadable(node.reason)
            elif isinstance(node, Folder):
                self._visit_folder(node, node.children(), path, archives, jar)
        except Unreadable as error:
            self.refuse(node, error)

    def _visit_folder(
        self, folder: Folder, children: list[Node], path: tuple[str, ...], archives: int, jar: str
    ) -> None:
        if len(path) > limits.FOLDER_DEPTH:
            raise Unreadable(f"more than {limits.FOLDER_DEPTH} folders deep")
        if len(path) <= 2 and folder.is_repository():
            self.repositories.append(folder)
        for child in children:
            self._visit(child, path + _split(child.name), archives, jar)

    def _visit_file(self, leaf: Leaf, path: tuple[str, ...], archives: int, jar: str) -> None:
        if leaf.kind in self._context.wanted:
            if leaf.kind is FileType.JAVA or not jar:
                self.items.append(Item(path or (leaf.name,), leaf, jar))
        elif leaf.kind is FileType.ARCHIVE:
            self._visit_archive(leaf, path or (leaf.name,), archives, jar)
        elif leaf.kind is FileType.JAVA_LOOKALIKE:
            raise Unreadable("a backup or printout, not a .java file")
        elif leaf.kind is FileType.FOREIGN_DOCUMENT and self._context.options.prose:
            raise Unreadable("this format cannot be read; ask for PDF or .docx")
        else:
            self.other_types.append(suffix_of(leaf.name) or "files without an extension")

    def _visit_archive(self, archive: Leaf, path: tuple[str, ...], archives: int, jar: str) -> None:
        if self._context.excludes(archive):
            raise Unreadable(EXCLUDED)
        if archives >= limits.ARCHIVE_DEPTH:
            raise Unreadable(f"archives nested more than {limits.ARCHIVE_DEPTH} deep")
        self._unpacker = self._unpacker or Unpacker(limits.SUBMISSION_UNPACKED_BYTES, limits.SUBMISSION_MEMBERS)
        listing = self._unpacker.open(archive)
        children = listing.children()
        has_own_folder = len(children) == 1 and isinstance(children[0], Folder)
        inside = path[:-1] if has_own_folder else (*path[:-1], without_archive_suffix(path[-1]))
        self._visit_folder(listing, children, inside, archives + 1, jar or _jar_role(path))

    def _exclude(self) -> None:
        """A pattern may start at the source, at the submission, or below any folder that wraps all of it."""
        wrappers = shared_folders([item.path for item in self.items])
        kept = []
        for item in self.items:
            inner = ("/".join(item.path[start:]) for start in range(wrappers + 1))
            if self._context.exclusion.covers([self._context.trail(item.leaf), *inner]):
                self.passed_over.append((item.leaf, EXCLUDED))
            else:
                kept.append(item)
        self.items = kept


def shared_folders(paths: list[tuple[str, ...]]) -> int:
    """How many leading folders all the paths have in common."""
    shortest = min(map(len, paths), default=1) - 1
    return next((level for level in range(shortest) if len({path[level] for path in paths}) > 1), shortest)


def _split(name: str) -> tuple[str, ...]:
    """A Windows zip that was unpacked elsewhere leaves backslashes in names."""
    return tuple(filter(None, composed(name).split("\\")))


def _jar_role(path: tuple[str, ...]) -> str:
    name = path[-1].lower()
    if not name.endswith((".jar", ".war")):
        return ""
    if not _LIBRARY_FOLDERS.isdisjoint(path):
        return "library"
    return "" if "source" in name or "src" in name else "built"
