"""Which of a submission's files are its own work, and what they are called.

A name alone drops no code: a file in a build's or an editor's folder must also be the kind of file that they put there.
"""

import re
from functools import cache
from typing import NamedTuple

from indexer.intake.files.conventions import BY_LANGUAGE, OUTPUT_FOLDERS, TOOL_FOLDERS, folders_of, package_of
from indexer.intake.files.inventory import Bundle, ListedFile, shared_folders
from indexer.intake.files.names import FileType, unused
from indexer.intake.files.not_written import Neighbours
from indexer.languages.registry import PROSE, language_named
from indexer.model import Content

_BUILT = "build output"
_OF_A_TOOL = "in an editor's or build tool's own folder"
_SNAPSHOT_OR_TEMPLATE = r"_\d{14}\.\w+$|/fileTemplates/"
_GENERATORS_FOLDER = r"gen|generated.*|.*-sources"
_GENERATORS_HEADER = r"(?i)generated (by|from|code|file)|@generated|auto-?generated|do not edit"
_HEADER_CHARACTERS = 2_000
_SHORTEST_TELLING_LINE = 4


class TextFile(NamedTuple):
    listed: ListedFile
    content: Content


def why_never_read(file: ListedFile) -> str:
    if file.is_asked_for:
        return ""
    if file.bundle is Bundle.LIBRARY:
        return "inside a library"
    if TOOL_FOLDERS.isdisjoint(file.path):
        return ""
    is_the_tools = file.leaf.type is not FileType.CODE or re.search(_SNAPSHOT_OR_TEMPLATE, "/".join(file.path))
    return _OF_A_TOOL if is_the_tools else ""


def own_work(files: list[TextFile]) -> tuple[list[TextFile], list[tuple[TextFile, str]]]:
    """The files that are kept, and the others with the reason. The only code of a language is kept wherever it is."""
    neighbours = Neighbours({file.listed.path: file.content for file in files})
    dropped, doubted = [], []
    for file in files:
        if file.listed.is_asked_for:
            doubted.append((file, ""))
        elif reason := neighbours.why_not_written(file.listed.path, file.content):
            dropped.append((file, reason))
        elif not _is_tool_written(file, files):
            doubted.append((file, _doubt_about(file)))
    written = [file for file, doubt in doubted if not doubt]
    families = set(map(_family, written))

    @cache
    def written_lines() -> set[str]:
        return {line for file in written for line in _lines(file)}

    def is_derived(file: TextFile) -> bool:
        if file.listed.bundle or file.content.language == PROSE.name or _is_generated(file):
            return True
        if _is_checkpoint(file, written):
            return True
        lines = _lines(file)
        return 3 * len(lines & written_lines()) >= 2 * len(lines)

    kept = list(written)
    for file, doubt in doubted:
        if doubt and _family(file) in families and is_derived(file):
            dropped.append((file, doubt))
        elif doubt:
            kept.append(file)
    return kept, dropped


def by_path(files: list[TextFile]) -> dict[str, Content]:
    """Sorted, and without the folders that only wrap the project, which differ with every way of packing it."""
    start = shared_folders([file.listed.path for file in files])
    for file in files:
        start = start and min(start, _sources_start(file), _package_start(file))
    named: dict[str, Content] = {}
    taken: dict[str, int] = {}
    for path, _, content in sorted({("/".join(listed.path[start:]), c.digest, c) for listed, c in files}):
        named[unused(path, taken)] = content
    return named


def _doubt_about(file: TextFile) -> str:
    """Why, going by its place, it may not be the student's writing."""
    folders = file.listed.path[:-1]
    if file.listed.bundle:
        return _BUILT
    if not TOOL_FOLDERS.isdisjoint(folders):
        return _OF_A_TOOL
    if OUTPUT_FOLDERS.isdisjoint(folders):
        return ""
    outside_sources = folders[: min(_package_start(file), _sources_start(file))]
    return "" if folders_of(_family(file)).output.isdisjoint(outside_sources) else _BUILT


def _family(file: TextFile) -> str:
    return language_named(file.content.language).family


def _is_checkpoint(file: TextFile, written: list[TextFile]) -> bool:
    """An editor's earlier state of a file that is there too."""
    original = (*file.listed.path[:-2], file.listed.path[-1].replace("-checkpoint.", "."))
    return original[-1] != file.listed.path[-1] and any(other.listed.path == original for other in written)


def _is_tool_written(file: TextFile, files: list[TextFile]) -> bool:
    """One that the student's code calls may have been filled with anything."""
    conventions, name = BY_LANGUAGE.get(file.content.language), file.listed.path[-1]
    if not (conventions and conventions.is_tool_written(name, file.content.text)):
        return False
    return not any(name.partition(".")[0] in other.content.text for other in files if other.listed.path[-1] != name)


def _is_generated(file: TextFile) -> bool:
    in_its_folder = any(re.fullmatch(_GENERATORS_FOLDER, name) for name in file.listed.path[:-1])
    return in_its_folder or bool(re.search(_GENERATORS_HEADER, file.content.text[:_HEADER_CHARACTERS]))


def _lines(file: TextFile) -> set[str]:
    return {line for line in map(str.strip, file.content.text.split("\n")) if len(line) >= _SHORTEST_TELLING_LINE}


def _sources_start(file: TextFile) -> int:
    folders, sources = file.listed.path[:-1], folders_of(_family(file)).sources
    return next((level for level, name in enumerate(folders) if name in sources), len(folders))


def _package_start(file: TextFile) -> int:
    """How many of the file's folders come before those that its package names."""
    folders = file.listed.path[:-1]
    package = package_of(file.content.text, file.content.language)
    shared = next((n for n in range(min(len(package), len(folders)), 0, -1) if folders[-n:] == package[-n:]), 0)
    return len(folders) - shared
