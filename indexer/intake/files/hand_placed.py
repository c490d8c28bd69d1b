"""Code that a student put among a tool's files. To run, it has to be named by the student's other code."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from indexer.intake import limits
from indexer.intake.files.conventions import PACKAGE_FILES
from indexer.intake.files.names import FileType
from indexer.intake.sources.tree import Folder, Leaf, Node, Unreadable, is_own
from indexer.languages.conventions import ManagedFolder

_MOST_BY_HAND = 12
"""More code files in one folder are a copy of a language's own library."""
_DEEPEST = 6


class ToolFiles(NamedTuple):
    """A folder, or the part of one, that a tool fills."""

    path: tuple[str, ...]
    folder: Folder
    tool: ManagedFolder

    def holds_the_tools_own(self) -> bool:
        nodes, mark = _nodes_in(self.folder), self.tool.package_mark
        if any(self.tool.mark or is_own(node, self.tool) for node in nodes):
            return True
        folders = [node for node in nodes if isinstance(node, Folder)] if mark else []
        scoped = (inner for folder in folders for inner in _nodes_in(folder) if isinstance(inner, Folder))
        return any(folder.has(mark) for folder in chain(folders, scoped))


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def names_in(text: str) -> set[str]:
    """Its words and, with a slash, those that it uses as folders."""
    return words_in(text) | {f"{folder}/" for folder in re.findall(r"\b(\w+)[/\\]", text.lower())}


def hand_placed(managed: ToolFiles, own_words: set[str]) -> Iterator[tuple[tuple[str, ...], Leaf]]:
    """With their paths. Where no record could show that the tool did not install one, the folder must be named too."""
    tool = managed.tool
    is_folder_named = any(f"{word}/" in own_words for name in managed.path[-1:] for word in words_in(name))

    def search(path: tuple[str, ...], folder: Folder, is_recorded: bool) -> Iterator[tuple[tuple[str, ...], Leaf]]:
        nodes = _nodes_in(folder)
        installed = _installed(nodes, tool)
        is_recorded |= bool(installed)
        nodes = [node for node in nodes if not words_in(_stem(node)) <= installed]
        code = [node for node in nodes if node.type is FileType.CODE and isinstance(node, Leaf)]
        if len(code) > _MOST_BY_HAND:
            return
        for leaf in code if is_recorded or is_folder_named or (tool.records and tool.mark) else ():
            name = folder.name if leaf.name in PACKAGE_FILES else _stem(leaf)
            if name.lower() in own_words or (is_folder_named and words_in(name) <= own_words):
                yield (*path, leaf.name), leaf
        depth = len(path) - len(managed.path)
        are_packages = is_recorded or (tool.package_mark and not depth)
        for node in nodes if depth < _DEEPEST else ():
            if isinstance(node, Folder) and (not are_packages or words_in(node.name) <= own_words):
                yield from search((*path, node.name), node, is_recorded)

    if tool.records or is_folder_named:
        yield from search(managed.path, managed.folder, False)


def _installed(nodes: list[Node], tool: ManagedFolder) -> set[str]:
    """The words in the records that lie here, or in a folder with a version in its name."""
    if not tool.records:
        return set()
    versioned = [node for node in nodes if isinstance(node, Folder) and re.search(r"-\d", node.name)]
    words: set[str] = set()
    for node in (*nodes, *(inner for folder in versioned for inner in _nodes_in(folder))):
        if isinstance(node, Leaf) and re.fullmatch(tool.records, node.name):
            with suppress(Unreadable):
                words |= words_in(node.read(limits.TEXT_BYTES).decode(errors="replace"))
    return words and words.union(*(words_in(folder.name) for folder in versioned))


def _nodes_in(folder: Folder) -> list[Node]:
    with suppress(Unreadable):
        return folder.everything()
    return []


def _stem(node: Node) -> str:
    return node.name if isinstance(node, Folder) else node.name.rpartition(".")[0] or node.name
