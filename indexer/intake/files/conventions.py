"""The conventions of each language, and of all together for when it is not known which one a folder holds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from indexer.languages import lexed, web_files
from indexer.languages.conventions import Conventions, ManagedFolder
from indexer.languages.interface import Language
from indexer.languages.registry import CODE
from indexer.memo import remembered

BY_LANGUAGE: dict[str, Conventions] = {language.name: language.part("conventions") for language in CODE}

_ALL = BY_LANGUAGE.values()
_WITHOUT_A_PACKAGE = Conventions(why_left_out=lexed.why_left_out, build_scripts=lexed.BUILD_SCRIPTS)
# These turn up beside code of any language.
_EDITORS_FOLDERS = frozenset({".idea", ".vscode", ".history"})
_MANAGED_ANYWHERE = (
    ManagedFolder("__MACOSX"),
    ManagedFolder(".git", own_folders="objects|refs|logs|lfs|modules|worktrees|rr-cache"),
    ManagedFolder(".svn", own_folders="pristine"),
    ManagedFolder(".hg", own_folders="store"),
    ManagedFolder("__pycache__"),
    ManagedFolder(
        "node_modules",
        own_folders=r"\.[\w-]+",
        package_mark="package.json",
        title="installed packages",
        records=r"\.package-lock\.json|\.yarn-integrity",
    ),
    *web_files.GENERATED_SITES,
    *lexed.MANAGED_FOLDERS,
)


def _managed_for(language: Language) -> Iterator[ManagedFolder]:
    """Loose files of another family are never its tools' own."""
    endings = "|".join(re.escape(ending) for one in CODE if one.family == language.family for ending in one.endings)
    for folder in BY_LANGUAGE[language.name].managed_folders:
        yield replace(folder, own_files=f"(?=.*(?:{endings})$)(?:{folder.own_files})") if folder.own_files else folder


_MANAGED = [*(folder for language in CODE for folder in _managed_for(language)), *_MANAGED_ANYWHERE]

PROJECT_FILES = frozenset(lexed.PROJECT_FILES).union(*(each.project_files for each in _ALL))
SOURCE_FOLDERS = frozenset(name for each in _ALL for name in each.source_folders)
TOP_PACKAGES = frozenset(name for each in _ALL for name in each.top_packages)
LIBRARY_FOLDERS = frozenset(name for each in _ALL for name in each.library_folders)
OUTPUT_FOLDERS = frozenset(name for each in _ALL for name in each.output_folders)
TOOL_FOLDERS = _EDITORS_FOLDERS.union(*(each.tool_folders for each in _ALL))
PROJECT_PARTS = SOURCE_FOLDERS.union(LIBRARY_FOLDERS, OUTPUT_FOLDERS, *(each.part_folders for each in _ALL))
PACKAGE_FILES = frozenset(name for each in _ALL for name in each.package_files)
COMPILED_ENDINGS = frozenset(ending for each in _ALL for ending in each.compiled_endings)
BUNDLE_ENDINGS = frozenset(ending for each in _ALL for ending in each.bundle_endings)
MANAGED_FOLDERS = {
    name: [folder for folder in _MANAGED if folder.name == name and not folder.mark]
    for name in {folder.name for folder in _MANAGED if not folder.mark}
}
"""Several languages' tools may use one name."""
MARKED_FOLDERS = {folder.mark: folder for folder in _MANAGED if folder.mark}
RECORDS = "|".join(folder.records for folder in _MANAGED if folder.records)


def _families_by_project_mark() -> dict[str, set[str]]:
    families = defaultdict(set, {name: {family} for name, family in lexed.PROJECT_FILES.items()})
    for language in CODE:
        for name in BY_LANGUAGE[language.name].project_files | BY_LANGUAGE[language.name].source_folders:
            families[name].add(language.family)
    return dict(families)


FAMILIES_BY_PROJECT_MARK = _families_by_project_mark()


class FolderNames(NamedTuple):
    sources: frozenset[str]
    output: frozenset[str]


@cache
def folders_of(family: str) -> FolderNames:
    """The first language's are those of all: its build tools make and copy files of every kind."""
    own = [BY_LANGUAGE[language.name] for language in CODE if language.family in (family, CODE[0].family)]
    return FolderNames(
        frozenset(name for each in own for name in each.source_folders),
        frozenset(name for each in own for name in each.output_folders),
    )


def conventions_of(language: str) -> Conventions:
    return BY_LANGUAGE.get(language, _WITHOUT_A_PACKAGE)


def cells_of(text: str) -> list[tuple[int, int]]:
    """As `Conventions.cells`, for code of any language: a notebook may hold any."""
    return [cell for each in _ALL if each.cells for cell in each.cells(text)]


@remembered
def package_of(text: str, language: str) -> tuple[str, ...]:
    return conventions_of(language).package_of(text)


@remembered
def why_left_out(text: str, language: str, name: str) -> str:
    return conventions_of(language).why_left_out(name, text)


@remembered
def included_by(text: str, language: str) -> tuple[str, ...]:
    return tuple(conventions_of(language).includes(text))
