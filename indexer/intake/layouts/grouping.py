"""Decides what counts as one submission."""

import re
from contextlib import suppress
from itertools import pairwise

from indexer.errors import InputError
from indexer.intake import limits
from indexer.intake.context import Context
from indexer.intake.files.exclusion import EXCLUDED
from indexer.intake.files.names import BUILD_FILES, FileType, without_archive_suffix
from indexer.intake.layouts import shapes
from indexer.intake.layouts.platforms import PLATFORMS, Export, Upload, entries_of
from indexer.intake.sources.archives import Unpacker
from indexer.intake.sources.disk import followed
from indexer.intake.sources.tree import Entry, Folder, Leaf, Node, Refused, Unreadable, is_archive, is_container
from indexer.model import Skipped

LAYOUTS = ("auto", "plain", "project", "remotes", *PLATFORMS)

Level = tuple[Node, list[Node]]
"""A folder or archive, with its children."""

_ABOUT_THE_CLASS = re.compile(r"\..*|readme\.(md|txt)|index\.html?|plagindex\.toml", re.IGNORECASE)
_MOST_WRAPPERS = 5
_MOST_EXPORTS = 100
_TRIED_AS_EXPORTS = 3
_MOST_BESIDE_THE_CLASS = 8


class Grouper:
    """Collects the entries of one source, and what belongs to none of them."""

    def __init__(self, context: Context, follow_links: bool) -> None:
        self.entries: list[Entry] = []
        self.skipped: list[Skipped] = []
        self.unreadable: list[Skipped] = []
        """Folders and archives of whole collections."""
        self.context = context
        self._follow_links = follow_links
        self._unpacker = Unpacker(limits.SOURCE_UNPACKED_BYTES, limits.SOURCE_MEMBERS)

    def children(self, node: Node) -> list[Node]:
        """Of a folder or archive that the instructor laid out, whose links are therefore the instructor's own."""
        children = _opened(node, self._unpacker).children()
        if self._follow_links and not (isinstance(node, Folder) and node.is_repository()):
            return [followed(child) if isinstance(child, Refused) else child for child in children]
        return children

    def skip(self, node: Node, reason: str) -> None:
        self.skipped.append(Skipped(self.context.trail(node), reason))

    def group(self, collection: str, node: Node, layout: str) -> str:
        """Takes the submissions in a folder or archive, and says how. Raises `Unreadable` if it cannot be listed.

        Besides those in `LAYOUTS`, the layout may be `class`: a platform's export, or else plain.
        """
        if layout == "project":
            return self._one(collection, node, "--layout says")
        return self._group(collection, node, self.children(node), layout)

    def _group(self, collection: str, source: Node, children: list[Node], layout: str) -> str:
        levels = _unwrapped(source, children)
        for depth, (folder, inside) in enumerate(levels if layout != "plain" else ()):
            if title := self._take_export(collection, folder, inside, layout):
                self._take_beside_wrappers(collection, levels[: depth + 1])
                return f"{title} export: one submission per person and attempt"
        if layout in PLATFORMS:
            title = PLATFORMS[layout].title
            raise InputError(
                f"Nothing in {source.name} is named as {title} names it. Leave out --layout, or give a pattern."
            )
        depth = 0
        while depth + 1 < len(levels) and self._is_wrapper(levels[: depth + 2], layout):
            depth += 1
        folder, children = levels[depth]
        inner = self._class_among(children) if layout == "auto" else None
        if layout == "auto" and not inner:
            if shapes.is_project_root(children):
                return self._one(collection, source, "it has a build file or src/")
            if isinstance(folder, Folder) and folder.is_repository() and shapes.is_one_program(children):
                return self._one(collection, source, "it is a repository of one program")
        self._take_beside_wrappers(collection, levels[: depth + 1])
        if inner:
            return self._group(collection, inner, inner.children(), layout)
        if layout == "auto" and (count := self._take_exports(collection, children)):
            return f"{count} platform exports: one collection each, with one submission per person and attempt"
        self._take_plain(collection, children)
        return f"Each file, folder or archive in {self.context.trail(folder)} is one submission"

    def _is_wrapper(self, levels: list[Level], layout: str) -> bool:
        """On disk a lone child is most likely the first student to hand in; in an archive, what was packed."""
        (outer, beside), (folder, children) = levels[-2:]
        essays = [c for c in beside if c.kind in self.context.wanted and not _ABOUT_THE_CLASS.fullmatch(c.name)]
        if shapes.is_project_root(beside) or len(essays) > 1:
            return False
        if is_archive(outer):
            return True
        content = _content(children)
        if is_archive(levels[0][0]) and len(content) > 1 and all(map(is_container, content)):
            return layout == "auto"
        same_name = without_archive_suffix(folder.name) == outer.name
        return layout == "auto" and (
            same_name or shapes.is_named_like_a_class(folder) or shapes.looks_like_a_class(children)
        )

    def _one(self, collection: str, node: Node, why: str) -> str:
        self.entries.append(Entry.of(collection, node))
        return f"{node.name} is one submission, as {why}"

    def _take_beside_wrappers(self, collection: str, levels: list[Level]) -> None:
        for (_, beside), (wrapper, _) in pairwise(levels):
            self._take_plain(collection, [child for child in beside if child is not wrapper])

    def _take_plain(self, collection: str, children: list[Node]) -> None:
        wanted = self.context.wanted
        for child in children:
            if child.kind is not FileType.JAVA and _ABOUT_THE_CLASS.fullmatch(child.name):
                if shapes.holds_java(child):
                    self.skip(child, "hidden, so not taken as a submission")
            elif self.context.excludes(child):
                self.skip(child, EXCLUDED)
            elif (
                child.kind in wanted
                or child.kind in (FileType.ARCHIVE, FileType.JAVA_LOOKALIKE)
                or not isinstance(child, Leaf)
            ):
                self.entries.append(Entry.of(collection, child))
            elif child.kind is FileType.METADATA:
                self.skip(child, "not understood, so submissions keep their folders' names")
            elif child.name not in BUILD_FILES:
                self.skip(child, "not Java or readable prose" if self.context.options.prose else "not Java")

    def _take_export(self, collection: str, folder: Node, children: list[Node], layout: str) -> str:
        title, uploads = _recognised(Export(collection, folder, children, layout in PLATFORMS), layout)
        if not uploads:
            return ""
        claimed = {upload.node for upload in uploads}
        self._take_plain(collection, [c for c in children if c not in claimed and c.kind is not FileType.METADATA])
        self.take(entries_of(collection, uploads))
        return title

    def take(self, entries: list[Entry]) -> None:
        """`--exclude` knows a submission by its folder's name and by the person's."""
        exclusion = self.context.exclusion
        for entry in entries:
            if exclusion.covers([entry.name + "/"]) or all(self.context.excludes(node) for _, node in entry.parts):
                self.skip(entry.parts[0].node, EXCLUDED)
            else:
                self.entries.append(entry)

    def _take_exports(self, collection: str, children: list[Node]) -> int:
        """A folder of several downloads. An ordinary class is told apart by its first few children."""
        content = _content(children) if len(children) <= _MOST_EXPORTS else []
        exports: dict[Node, Level] = {}
        for tried, child in enumerate(content):
            if tried == _TRIED_AS_EXPORTS and not exports:
                break
            if export := next(filter(_is_export, _unwrapped(child, _peek(child))), None):
                exports[child] = export
        if not exports or 2 * len(exports) < len(content):
            return 0
        for child in children:
            if child not in exports and is_archive(child) and not _peek(child):
                self.unreadable.append(Skipped(self.context.trail(child), "the archive is empty or cannot be read"))
            elif child in exports and not self.context.excludes(child):
                self._take_export(f"{collection}/{without_archive_suffix(child.name)}", *exports[child], "auto")
            else:
                self._take_plain(collection, [child])
        return len(exports)

    def _class_among(self, children: list[Node]) -> Folder | None:
        """A course's `submissions/` folder, beside its starter code and solution."""
        content = _content(children) if len(children) <= 4 * _MOST_BESIDE_THE_CLASS else []
        classes = [child for child in content if shapes.is_named_like_a_class(child)]
        if len(classes) != 1 or len(content) > _MOST_BESIDE_THE_CLASS or not isinstance(inner := classes[0], Folder):
            return None
        inside = _peek(inner)
        # `students` is also a common name for a package.
        unmistakable = "submissions" in inner.name.lower() and not shapes.is_project_root(children)
        if not (unmistakable or shapes.looks_like_a_class(inside, 2) or _is_export((inner, inside))):
            return None
        if shapes.looks_like_a_class([child for child in content if child is not inner]) and len(content) > len(inside):
            return None
        for child in content:
            if child is not inner and shapes.holds_java(child):
                self.skip(child, f"outside {inner.name}/, which holds the class")
        return inner


def _recognised(export: Export, layout: str) -> tuple[str, list[Upload]]:
    for platform in [PLATFORMS[layout]] if layout in PLATFORMS else PLATFORMS.values():
        if uploads := platform.uploads(export):
            return platform.title, uploads
    return "", []


def _is_export(level: Level) -> bool:
    return bool(_recognised(Export("", *level, declared=False), "auto")[1])


def _unwrapped(node: Node, children: list[Node]) -> list[Level]:
    """The node and, for as long as there is only one, the folder or archive inside."""
    levels = [(node, children)]
    while len(levels) <= _MOST_WRAPPERS and len(children) <= _MOST_EXPORTS:
        content = _content(children)
        if len(content) != 1 or not (children := _peek(content[0])):
            break
        levels.append((content[0], children))
    return levels


def _content(children: list[Node]) -> list[Node]:
    return [
        c
        for c in children
        if (c.kind is FileType.JAVA or not isinstance(c, Leaf) or is_container(c)) and c.name[0] != "."
    ]


def _peek(node: Node) -> list[Node]:
    """Into what may be one student's, so on one student's allowance. Failures are reported when it is loaded."""
    with suppress(Unreadable):
        return _opened(node, Unpacker(limits.SUBMISSION_UNPACKED_BYTES, limits.SUBMISSION_MEMBERS)).children()
    return []


def _opened(node: Node, unpacker: Unpacker) -> Folder:
    if isinstance(node, Folder):
        return node
    if isinstance(node, Leaf) and is_archive(node):
        return unpacker.open(node)
    raise Unreadable(node.reason if isinstance(node, Refused) else "not a folder or archive")
