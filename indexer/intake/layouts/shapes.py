"""Whether a folder that no platform named is one project or a class."""

import re
from collections import Counter
from contextlib import suppress

from indexer.intake import limits
from indexer.intake.files.conventions import (
    BUNDLE_ENDINGS,
    BY_LANGUAGE,
    PACKAGE_FILES,
    PROJECT_FILES,
    PROJECT_PARTS,
    SOURCE_FOLDERS,
    TOP_PACKAGES,
)
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import FileType, ending_of, language_of
from indexer.intake.sources.tree import Folder, Leaf, Node, Unreadable, is_archive, listed

_CLASS_FOLDER = re.compile(r"(.+[-_ ])?(submissions|students|hand-?ins|abgaben|entregas)", re.IGNORECASE)
_LATECOMERS = re.compile(r"(.+[-_ ])?(late|re|extra|other|missing)[-_ ].+", re.IGNORECASE)
_SAMPLE = 20


def is_named_like_a_class(folder: Node) -> bool:
    return isinstance(folder, Folder) and bool(_CLASS_FOLDER.fullmatch(folder.name))


def is_named_like_the_whole_class(folder: Node) -> bool:
    """`late submissions` lies among the other students."""
    return is_named_like_a_class(folder) and not _LATECOMERS.fullmatch(folder.name)


def is_project_root(children: list[Node]) -> bool:
    """One student's stray source folder, or a build file to compile them all, does not make a class one project."""
    return has_project_marks(children) and not _repeats(children, 3)


def has_project_marks(children: list[Node]) -> bool:
    return any(c.name in PROJECT_FILES or (c.name in SOURCE_FOLDERS and isinstance(c, Folder)) for c in children)


def is_one_program(children: list[Node]) -> bool:
    """For a repository without project marks: its files are named after what they define, not after people."""
    if any(isinstance(child, Folder) and child.name in TOP_PACKAGES for child in children):
        return True
    code = loose_code(children)
    return bool(code) and all(map(may_declare_its_name, code)) and not _repeats(children, 2)


def looks_like_a_class(children: list[Node], least: int = 3) -> bool:
    """Two projects side by side may still be two parts or versions of one student's work."""
    if has_project_marks(children):
        return _repeats(children, 3)
    code = loose_code(children)
    if len(code) >= 2 * least and not any(map(may_declare_its_name, code)):
        return True
    archives = sum(map(is_handed_in_archive, children))
    projects = sum(folder.is_repository() or has_project_marks(listed(folder)) for folder in _folders(children))
    return archives + projects >= least or _repeats(children, least)


def is_handed_in_archive(node: Node) -> bool:
    return is_archive(node) and ending_of(node.name) not in BUNDLE_ENDINGS


def may_be_a_person(node: Node) -> bool:
    return isinstance(node, Folder) and node.name not in PROJECT_PARTS and node.name[0] != "."


def holds_code(node: Node, depth: int = 0) -> bool:
    if isinstance(node, Folder):
        return depth < limits.FOLDER_DEPTH and any(holds_code(child, depth + 1) for child in listed(node))
    return node.type in (FileType.CODE, FileType.ARCHIVE)


def loose_code(children: list[Node]) -> list[Leaf]:
    return [child for child in children if child.type is FileType.CODE and isinstance(child, Leaf)][:_SAMPLE]


def text_in(leaf: Leaf) -> str:
    """Empty if it cannot be read, which is reported when its submission is loaded."""
    with suppress(Unreadable):
        return decode(leaf.read(limits.TEXT_BYTES))
    return ""


def may_declare_its_name(leaf: Leaf) -> bool:
    """False only for a file that is plainly named after something else than its code, such as its author."""
    conventions = BY_LANGUAGE.get(language_of(leaf.name))
    if not conventions or not conventions.declares_name or leaf.name in PACKAGE_FILES:
        return True
    text = text_in(leaf)
    return not text or conventions.declares_name(leaf.name.partition(".")[0], text)


def _repeats(children: list[Node], least: int) -> bool:
    """Classmates name their files alike. The packages and modules of one project do not."""
    folders = _folders(children)
    counts = Counter(name for folder in folders for name in _code_names(folder, 8) - PACKAGE_FILES)
    return max(counts.values(), default=0) >= max(least, len(folders) / 2)


def _folders(children: list[Node]) -> list[Folder]:
    return [child for child in children if isinstance(child, Folder) and may_be_a_person(child)][:_SAMPLE]


def _code_names(folder: Folder, depth: int) -> set[str]:
    names = set()
    for child in listed(folder):
        if child.type is FileType.CODE:
            names.add(child.name)
        elif isinstance(child, Folder) and depth:
            names |= _code_names(child, depth - 1)
    return names
