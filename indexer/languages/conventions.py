"""How a language's projects lie on disk. Intake asks this, and parses nothing."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from indexer.frozen import frozen


class Embedded(NamedTuple):
    """Code that a file holds among other things."""

    language: str
    """Any name or ending of it."""
    text: str
    name: str = ""
    """What tells it from the file's other code, if its language does not."""
    damage: str = ""
    """Why some of the file's code may be missing."""


@frozen
class ManagedFolder:
    """A folder that a tool fills, often with thousands of files. What is the tool's own is never entered."""

    name: str
    own_folders: str = ""
    """A regular expression for the tool's folders directly inside."""
    own_files: str = ""
    """A regular expression for the names of the tool's files, at any depth."""
    package_mark: str = ""
    """A file that shows a folder at any depth to be an installed package, such as `package.json`."""
    mark: str = ""
    """A file by which the folder is known under any name, such as `pyvenv.cfg`. Then `name` is only the usual one."""
    title: str = ""
    """What it is listed as, such as `a virtual environment`. Empty: it is passed over in silence."""
    records: str = ""
    """A regular expression for the names of the files in which the tool notes what it has installed.

    A package that the submission's code names, and that none of them does, was put there by hand and is read.
    """


@frozen
class Conventions:
    """A language leaves out what it does not have: C, for one, declares no packages."""

    resembles: Callable[[str], bool] = lambda _: False
    """Whether a text is code of this language. It is asked about files whose ending says nothing."""
    interpreters: frozenset[str] = frozenset()
    """What a first line such as `#!/usr/bin/env python3` names, without a version."""
    shared_endings: frozenset[str] = frozenset()
    """Another language's endings, under which code of this one is found too, as C++ is in `.h`."""
    claims: Callable[[str, str], bool] = lambda _name, _text: False
    """Whether a file with such an ending, given its name and text, is in this language."""
    declares_name: Callable[[str, str], bool] | None = None
    """Whether a text defines what its file is named after, given the name without its ending, and the text.

    It tells one program's files from files named after people. None where code does not repeat its file's name.
    """
    package_of: Callable[[str], tuple[str, ...]] = lambda _: ()
    """The folders that a text says it lies in."""
    includes: Callable[[str], Iterable[str]] = lambda _: ()
    """The names of the files that a text has the compiler paste in."""
    is_tool_written: Callable[[str, str], bool] = lambda _name, _text: False
    """Whether a file, given its name and text, is one that a build tool adds to every project."""
    why_left_out: Callable[[str, str], str] = lambda _name, _text: ""
    """What a file is listed as, given its name and text, if no student wrote it: `the library jQuery`.

    It must go by the whole text. Anyone can borrow a name or a header.
    """
    build_scripts: str = ""
    """A regular expression for the names of code files that only set up a build or a tool, such as `setup\\.py`.

    One is read all the same if other code names it, or if it is long or has much logic.
    """
    code_of: Callable[[str], str] | None = None
    """The text to keep of a file that is mostly something else, such as a notebook. Empty if it holds no code.

    Raises `ValueError` with the cause if the file is damaged.
    """
    embedded: Callable[[str], Iterable[Embedded]] | None = None
    """Takes the place of `code_of` where the code may be in other languages too."""
    without_library: Callable[[str], str] | None = None
    """What was added around a library, on its own lines. Empty if the text is no library, or nothing else."""
    passes_for: Callable[[str], bool] | None = None
    """Whether a text is in this format beyond doubt, whatever its ending says."""
    cells: Callable[[str], list[tuple[int, int]]] | None = None
    """For each cell in a kept text: the line of that text on which its code starts, and its number in the file."""

    project_files: frozenset[str] = frozenset()
    """They mark a project's root: `pom.xml`, `pyproject.toml`, `CMakeLists.txt`, or an ending, as in `*.sln`."""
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
