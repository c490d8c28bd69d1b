"""Everything inside one submission, with its archives opened and nothing read yet."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from indexer.intake import limits
from indexer.intake.files.conventions import BUNDLE_ENDINGS, LIBRARY_FOLDERS, MANAGED_FOLDERS, TOOL_FOLDERS
from indexer.intake.files.exclusion import EXCLUDED
from indexer.intake.files.names import FileType, composed, ending_of, without_archive_ending
from indexer.intake.files.sniffing import sniff
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.archives import Unpacker
from indexer.intake.sources.tree import Folder, Leaf, Node, Refused, Unavailable, Unreadable, without_litter
from indexer.intake.unread import PlacedNode


class Bundle(Enum):
    """An archive that a build made, and that is not the way in which the sources were handed in."""

    LIBRARY = auto()
    BUILT = auto()


class ListedFile(NamedTuple):
    path: tuple[str, ...]
    """As it would be with every archive unpacked in place."""
    leaf: Leaf
    bundle: Bundle | None = None


class Inventory:
    def __init__(self, parts: tuple[PlacedNode, ...], context: SourceContext) -> None:
        self.files: list[ListedFile] = []
        self.passed_over: list[tuple[Node, str]] = []
        self.other_types: list[str] = []
        self.repositories: list[Folder] = []
        self.managed: list[tuple[tuple[str, ...], Folder]] = []
        """Folders that a tool manages, with their paths."""
        self.interrupted = False
        self._context = context
        self._unpacker: Unpacker | None = None
        for path, node in parts:
            self._visit(node, _split(path), 0, None)
        if context.exclusion:
            self._exclude()

    def refuse(self, node: Node, error: Unreadable) -> None:
        self.passed_over.append((node, str(error)))
        self.interrupted |= isinstance(error, Unavailable)

    def code_inside(self, path: tuple[str, ...], folder: Folder) -> Iterator[ListedFile]:
        """All of it, also where a tool's own files are."""
        with suppress(Unreadable):
            for node in folder.everything():
                if isinstance(node, Folder) and len(path) < limits.FOLDER_DEPTH:
                    yield from self.code_inside((*path, node.name), node)
                elif isinstance(node, Leaf) and node.type is FileType.CODE and not self._context.excludes(node):
                    yield ListedFile((*path, node.name), node)

    def _visit(self, node: Node, path: tuple[str, ...], archives: int, bundle: Bundle | None) -> None:
        try:
            if isinstance(node, Leaf):
                self._visit_file(node, path, archives, bundle)
            elif isinstance(node, Refused):
                raise Unreadable(node.reason)
            elif isinstance(node, Folder):
                self._visit_folder(node, node.everything(), path, archives, bundle)
        except Unreadable as error:
            self.refuse(node, error)

    def _visit_folder(
        self, folder: Folder, children: list[Node], path: tuple[str, ...], archives: int, bundle: Bundle | None
    ) -> None:
        if len(path) > limits.FOLDER_DEPTH:
            raise Unreadable(f"more than {limits.FOLDER_DEPTH} folders deep")
        if len(path) <= 2 and folder.is_repository():
            self.repositories.append(folder)
        self.managed += [((*path, c.name), c) for c in children if c.name in MANAGED_FOLDERS and isinstance(c, Folder)]
        for child in without_litter(children):
            self._visit(child, path + _split(child.name), archives, bundle)

    def _visit_file(self, leaf: Leaf, path: tuple[str, ...], archives: int, bundle: Bundle | None) -> None:
        if not bundle and TOOL_FOLDERS.isdisjoint(path):  # An editor's history is code without endings.
            sniff(leaf)
        if leaf.type in self._context.wanted:
            if leaf.type is FileType.CODE or not bundle:
                self.files.append(ListedFile(path or (leaf.name,), leaf, bundle))
        elif leaf.type is FileType.ARCHIVE:
            self._visit_archive(leaf, path or (leaf.name,), archives, bundle)
        elif leaf.type is FileType.CODE_LOOKALIKE:
            raise Unreadable("a backup or printout, not the source file")
        elif leaf.type is FileType.FOREIGN_DOCUMENT and self._context.options.prose:
            raise Unreadable("this format cannot be read; ask for PDF or .docx")
        else:
            self.other_types.append(ending_of(leaf.name) or "files without an extension")

    def _visit_archive(self, archive: Leaf, path: tuple[str, ...], archives: int, bundle: Bundle | None) -> None:
        if self._context.excludes(archive):
            raise Unreadable(EXCLUDED)
        if archives >= limits.ARCHIVE_DEPTH:
            raise Unreadable(f"archives nested more than {limits.ARCHIVE_DEPTH} deep")
        self._unpacker = self._unpacker or Unpacker(limits.SUBMISSION_UNPACKED_BYTES, limits.SUBMISSION_MEMBERS)
        listing = self._unpacker.open(archive)
        children = listing.children()
        has_own_folder = len(children) == 1 and isinstance(children[0], Folder)
        inside = path[:-1] if has_own_folder else (*path[:-1], without_archive_ending(path[-1]))
        self._visit_folder(listing, listing.everything(), inside, archives + 1, bundle or _bundle_at(path))

    def _exclude(self) -> None:
        """A pattern may start at the source, at the submission, or below any folder that wraps all of it."""
        wrappers = shared_folders([file.path for file in self.files])
        kept = []
        for file in self.files:
            inner = ("/".join(file.path[start:]) for start in range(wrappers + 1))
            if self._context.exclusion.covers([self._context.trail(file.leaf), *inner]):
                self.passed_over.append((file.leaf, EXCLUDED))
            else:
                kept.append(file)
        self.files = kept


def shared_folders(paths: list[tuple[str, ...]]) -> int:
    """How many leading folders all the paths have in common."""
    shortest = min(map(len, paths), default=1) - 1
    return next((level for level in range(shortest) if len({path[level] for path in paths}) > 1), shortest)


def _split(name: str) -> tuple[str, ...]:
    """A Windows zip that was unpacked elsewhere leaves backslashes in names."""
    return tuple(filter(None, composed(name).replace("\\", "/").split("/")))


def _bundle_at(path: tuple[str, ...]) -> Bundle | None:
    name = path[-1].lower()
    if ending_of(name) not in BUNDLE_ENDINGS:
        return None
    if not LIBRARY_FOLDERS.isdisjoint(path):
        return Bundle.LIBRARY
    return None if "source" in name or "src" in name else Bundle.BUILT
