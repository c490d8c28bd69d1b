"""Everything inside one submission, with its archives opened and nothing read yet."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from indexer.intake import limits
from indexer.intake.files.conventions import BUNDLE_ENDINGS, LIBRARY_FOLDERS, MANAGED_FOLDERS, TOOL_FOLDERS
from indexer.intake.files.exclusion import EXCLUDED
from indexer.intake.files.hand_placed import ToolFiles
from indexer.intake.files.names import FileType, composed, ending_of, without_archive_ending
from indexer.intake.files.sniffing import sniff
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.archives import Unpacker
from indexer.intake.sources.tree import (
    Folder,
    Leaf,
    Node,
    PartialFolder,
    Refused,
    Unavailable,
    Unreadable,
    is_own,
    marking_tool,
    without_litter,
)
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
    is_asked_for: bool = False
    """By the user, so it is read as code whatever it is."""
    language: str = ""
    """If the user has stated it."""

    def called(self, name: str) -> "ListedFile":
        return self if name == self.path[-1] else self._replace(path=(*self.path[:-1], name))


class Inventory:
    def __init__(self, parts: tuple[PlacedNode, ...], context: SourceContext) -> None:
        self.files: list[ListedFile] = []
        self.passed_over: list[tuple[Node, str]] = []
        self.other_types: list[str] = []
        self.not_code: list[ListedFile] = []
        """Files of no known type, which code may still include."""
        self.repositories: list[Folder] = []
        self.managed: list[ToolFiles] = []
        self.interrupted = False
        self._context = context
        self._unpacker: Unpacker | None = None
        self._unwanted: list[ListedFile] = []
        for path, node in parts:
            self._visit(node, _split(path), 0, None)
        if context.exclusion or context.asks_for_files:
            self._choose()

    def refuse(self, node: Node, error: Unreadable) -> None:
        self.passed_over.append((node, str(error)))
        self.interrupted |= isinstance(error, Unavailable)

    def files_inside(self, path: tuple[str, ...], folder: Folder) -> Iterator[ListedFile]:
        """All of them, also where a tool's own files are."""
        with suppress(Unreadable):
            for node in folder.everything():
                if isinstance(node, Folder) and len(path) < limits.FOLDER_DEPTH:
                    yield from self.files_inside((*path, node.name), node)
                elif isinstance(node, Leaf) and not self._context.excludes(node):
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
        for child in children:
            if child.name in MANAGED_FOLDERS and isinstance(child, Folder):
                self.managed += [ToolFiles((*path, child.name), child, tool) for tool in MANAGED_FOLDERS[child.name]]
        if tool := marking_tool(children):
            own = [child for child in children if tool.own_files or is_own(child, tool)]
            self.managed.append(ToolFiles(path, PartialFolder(folder, own), tool))
        for child in without_litter(children):
            self._visit(child, path + _split(child.name), archives, bundle)

    def _visit_file(self, leaf: Leaf, path: tuple[str, ...], archives: int, bundle: Bundle | None) -> None:
        if not bundle and TOOL_FOLDERS.isdisjoint(path):  # An editor's history is code without endings.
            sniff(leaf)
        if self._context.asks_for_files and leaf.type not in self._context.wanted:
            self._unwanted.append(ListedFile(path or (leaf.name,), leaf, bundle))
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
            if leaf.type in (FileType.UNKNOWN, FileType.TEXT) and path and not bundle:
                self.not_code.append(ListedFile(path, leaf))

    def _visit_archive(self, archive: Leaf, path: tuple[str, ...], archives: int, bundle: Bundle | None) -> None:
        if self._context.excludes(archive):
            raise Unreadable(EXCLUDED)
        if archives >= limits.ARCHIVE_DEPTH:
            raise Unreadable(f"archives nested more than {limits.ARCHIVE_DEPTH} deep")
        self._unpacker = self._unpacker or Unpacker(limits.SUBMISSION_UNPACKED_BYTES, limits.SUBMISSION_MEMBERS)
        bundle = bundle or _bundle_at(path)
        listing = self._unpacker.open(archive, all_compiled=not bundle or self._context.asks_for_files)
        children = listing.children()
        has_own_folder = len(children) == 1 and isinstance(children[0], Folder)
        inside = path[:-1] if has_own_folder else (*path[:-1], without_archive_ending(path[-1]))
        self._visit_folder(listing, listing.everything(), inside, archives + 1, bundle)

    def _choose(self) -> None:
        """A pattern may start at the source, at the submission, or below any folder that wraps all of it."""
        context = self._context
        wrappers = shared_folders([file.path for file in self.files or self._unwanted])

        def inner(file: ListedFile) -> list[str]:
            return ["/".join(file.path[start:]) for start in range(min(wrappers + 1, len(file.path)))]

        every = {file.path: file for file in self._unwanted}
        for managed in self.managed if context.asks_for_files else ():
            if any(map(context.names_folder, (*managed.path[-1:], managed.tool.name))):
                every |= {file.path: file for file in self.files_inside(managed.path, managed.folder)}
        known = {file.leaf.place for file in self.files}
        asked = [f for f in every.values() if f.leaf.place not in known and context.is_asked_for(f.leaf, inner(f))]
        places = {file.leaf.place for file in asked}
        self.passed_over = [(node, reason) for node, reason in self.passed_over if node.place not in places]
        chosen = []
        for file in (*self.files, *asked):
            spellings = [context.trail(file.leaf), *inner(file)]
            if context.exclusion.covers(spellings):
                self.passed_over.append((file.leaf, EXCLUDED))
            elif context.is_asked_for(file.leaf, spellings[1:]):
                chosen.append(file._replace(is_asked_for=True, language=context.languages.for_path(spellings)))
            else:
                chosen.append(file)
        self.files = chosen


def shared_folders(paths: list[tuple[str, ...]]) -> int:
    """How many leading folders all the paths have in common."""
    shortest = min(map(len, paths), default=1) - 1
    return next((level for level in range(shortest) if len({path[level] for path in paths}) > 1), shortest)


def _split(name: str) -> tuple[str, ...]:
    """A Windows zip that was unpacked elsewhere leaves backslashes in names."""
    if name and name.isascii() and "/" not in name and "\\" not in name:
        return (name,)
    return tuple(filter(None, composed(name).replace("\\", "/").split("/")))


def _bundle_at(path: tuple[str, ...]) -> Bundle | None:
    name = path[-1].lower()
    if ending_of(name) not in BUNDLE_ENDINGS:
        return None
    if not LIBRARY_FOLDERS.isdisjoint(path):
        return Bundle.LIBRARY
    return None if "source" in name or "src" in name else Bundle.BUILT
