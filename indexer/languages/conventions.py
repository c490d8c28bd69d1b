"""How a language's projects lie on disk. Intake asks this, and parses nothing."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class ManagedFolder:
    """A folder that a tool fills, often with thousands of files. What is the tool's own is never entered."""

    name: str
    own_folders: str = ""
    """A regular expression for the tool's folders directly inside."""
    package_mark: str = ""
    """A file that shows a folder at any depth to be an installed package, such as `package.json`."""


@dataclass(frozen=True)
class Conventions:
    """A language leaves out what it does not have: C, for one, declares no packages."""

    resembles: Callable[[str], bool]
    """Whether a text is code of this language. It is asked about files whose ending says nothing."""
    declares_name: Callable[[str, str], bool] | None = None
    """Whether a text defines what its file is named after, given the name without its ending, and the text.

    It tells one program's files from files named after people. None where code does not repeat its file's name.
    """
    package_of: Callable[[str], tuple[str, ...]] = lambda _: ()
    """The folders that a text says it lies in."""
    is_tool_written: Callable[[str, str], bool] = lambda _name, _text: False
    """Whether a file, given its name and text, is one that a build tool adds to every project."""
    code_of: Callable[[str], str] | None = None
    """The text to keep of a file that is mostly something else, such as a notebook. Empty if it holds no code.

    Raises `ValueError` with the cause if the file is damaged.
    """
    cells: Callable[[str], list[tuple[int, int]]] | None = None
    """For each cell in a kept text: the line of that text on which its code starts, and its number in the file."""

    project_files: frozenset[str] = frozenset()
    """They mark a project's root: `pom.xml`, `pyproject.toml`, `CMakeLists.txt`."""
    source_folders: frozenset[str] = frozenset()
    """They mark a project's root too, and the paths that are shown start at them."""
    top_packages: frozenset[str] = frozenset()
    """Folders that can only be the top of one program's code."""
    part_folders: frozenset[str] = frozenset()
    """Other usual parts of a project, which are never people: `test`, `include`."""
    library_folders: frozenset[str] = frozenset()
    output_folders: frozenset[str] = frozenset()
    tool_folders: frozenset[str] = frozenset()
    """Editors and build tools keep settings there, and sometimes copies of the code."""
    managed_folders: tuple[ManagedFolder, ...] = ()
    package_files: frozenset[str] = frozenset()
    """Any package may have one, so the name says nothing about who wrote it: `__init__.py`."""
    compiled_endings: frozenset[str] = frozenset()
    bundle_endings: frozenset[str] = frozenset()
    """Zips that a build makes: `.jar`, `.whl`."""
