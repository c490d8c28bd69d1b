"""Which of a submission's files are its own work, and what they are called."""

import re
from typing import NamedTuple

from indexer.intake.files.inventory import Item, shared_folders
from indexer.intake.files.names import OUTPUT_FOLDERS, TOOL_FOLDERS, unused
from indexer.model import Content

_PACKAGE = re.compile(r"(?:^|\*/)[ \t]*package\s+([\w.$]+)\s*;", re.MULTILINE)


class Read(NamedTuple):
    item: Item
    content: Content


def foreign(item: Item) -> str:
    """Why the file is never taken, if so."""
    if item.jar == "library":
        return "inside a library"
    return "" if TOOL_FOLDERS.isdisjoint(item.path) else "in an editor's or build tool's own folder"


def without_build_output(files: list[Read]) -> tuple[list[Read], list[Read]]:
    """What is kept and what is not. Build output that is all there is of a language is kept."""
    built = [_is_built(file) for file in files]
    written = {file.content.language for file, is_built in zip(files, built, strict=True) if not is_built}
    kept: list[Read] = []
    dropped: list[Read] = []
    for file, is_built in zip(files, built, strict=True):
        (dropped if is_built and file.content.language in written else kept).append(file)
    return kept, dropped


def by_path(files: list[Read]) -> dict[str, Content]:
    """Sorted, and without the folders that only wrap the project, which differ with every way of packing it."""
    start = shared_folders([file.item.path for file in files])
    if start:
        path = files[0].item.path[:start]
        start = min(path.index("src") if "src" in path else start, *map(_package_start, files))
    named: dict[str, Content] = {}
    taken: dict[str, int] = {}
    for path_inside, _, content in sorted({("/".join(i.path[start:]), c.digest, c) for i, c in files}):
        named[unused(path_inside, taken)] = content
    return named


def package_of(text: str) -> tuple[str, ...]:
    declared = _PACKAGE.search(text, 0, 20_000)
    return tuple(declared[1].split(".")) if declared else ()


def _package_start(file: Read) -> int:
    """How many of the file's folders come before those that its package names."""
    folders = file.item.path[:-1]
    package = package_of(file.content.text) if file.content.language == "java" else ()
    shared = next((n for n in range(min(len(package), len(folders)), 0, -1) if folders[-n:] == package[-n:]), 0)
    return len(folders) - shared


def _is_built(file: Read) -> bool:
    folders = file.item.path[:-1]
    if file.item.jar or OUTPUT_FOLDERS.isdisjoint(folders):
        return bool(file.item.jar)
    outside_sources = min(_package_start(file), folders.index("src") if "src" in folders else len(folders))
    return not OUTPUT_FOLDERS.isdisjoint(folders[:outside_sources])
