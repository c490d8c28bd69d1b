"""The conventions of all languages together, for when it is not known which one a folder holds."""

from indexer.languages.conventions import Conventions, ManagedFolder
from indexer.languages.registry import CODE

BY_LANGUAGE: dict[str, Conventions] = {language.name: language.part("conventions") for language in CODE}

_ALL = BY_LANGUAGE.values()
# These turn up beside code of any language.
_EDITORS_FOLDERS = frozenset({".idea", ".vscode", ".history"})
_MANAGED_ANYWHERE = (
    ManagedFolder("__MACOSX"),
    ManagedFolder(".git", own_folders="objects|refs|logs|lfs|modules|worktrees|rr-cache"),
    ManagedFolder(".svn", own_folders="pristine"),
    ManagedFolder(".hg", own_folders="store"),
    ManagedFolder("__pycache__"),
    ManagedFolder("node_modules", package_mark="package.json"),
)

PROJECT_FILES = frozenset(name for each in _ALL for name in each.project_files)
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
    folder.name: folder
    for folders in (_MANAGED_ANYWHERE, *(each.managed_folders for each in _ALL))
    for folder in folders
}


def package_of(language: str, text: str) -> tuple[str, ...]:
    return BY_LANGUAGE[language].package_of(text) if language in BY_LANGUAGE else ()


def language_resembled(text: str) -> str:
    """Empty if the text is code in none."""
    return next((name for name, conventions in BY_LANGUAGE.items() if conventions.resembles(text)), "")
