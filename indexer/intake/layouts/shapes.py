"""Whether a folder that no platform named is one project or a class."""

import re
from collections import Counter
from contextlib import suppress

from indexer.intake import limits
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import BUILD_FILES, OUTPUT_FOLDERS, FileType
from indexer.intake.sources.tree import Folder, Leaf, Node, Unreadable, is_archive

_CLASS_FOLDER = re.compile(r"(.+[-_ ])?(submissions|students|hand-?ins|abgaben|entregas)", re.IGNORECASE)
_TOP_PACKAGES = frozenset({"com", "org", "net", "edu"})
_NOT_PEOPLE = OUTPUT_FOLDERS | {"src", "test", "tests", "lib", "libs", "gradle"}
_SAMPLE = 20


def is_named_like_a_class(folder: Node) -> bool:
    return isinstance(folder, Folder) and bool(_CLASS_FOLDER.fullmatch(folder.name))


def is_project_root(children: list[Node]) -> bool:
    """One student's stray `src`, or a build file to compile them all, does not make a class one project."""
    if not _has_project_marks(children):
        return False
    return not _repeats(children, 3)


def is_one_program(children: list[Node]) -> bool:
    """For a repository without project marks: its files are named after their classes, not after people."""
    if any(isinstance(child, Folder) and child.name in _TOP_PACKAGES for child in children):
        return True
    java = _loose_java(children)
    return bool(java) and all(map(_declares_its_name, java)) and not _repeats(children, 2)


def looks_like_a_class(children: list[Node], least: int = 3) -> bool:
    """Two projects side by side may still be two parts or versions of one student's work."""
    if _has_project_marks(children):
        return _repeats(children, 3)
    java = _loose_java(children)
    if len(java) >= 2 * least and not any(map(_declares_its_name, java)):
        return True
    archives = sum(is_archive(child) and not child.name.lower().endswith(".jar") for child in children)
    projects = sum(folder.is_repository() or _has_project_marks(_listed(folder)) for folder in _folders(children))
    return archives + projects >= least or _repeats(children, least)


def holds_java(node: Node, depth: int = 0) -> bool:
    if isinstance(node, Folder):
        return depth < limits.FOLDER_DEPTH and any(holds_java(child, depth + 1) for child in _listed(node))
    return node.kind in (FileType.JAVA, FileType.ARCHIVE)


def _loose_java(children: list[Node]) -> list[Leaf]:
    return [child for child in children if child.kind is FileType.JAVA and isinstance(child, Leaf)][:_SAMPLE]


def _has_project_marks(children: list[Node]) -> bool:
    return any(c.name in BUILD_FILES or (c.name == "src" and isinstance(c, Folder)) for c in children)


def _repeats(children: list[Node], least: int) -> bool:
    """Classmates name their files alike. The packages and modules of one project do not."""
    folders = _folders(children)
    counts = Counter(name for folder in folders for name in _java_names(folder, 8))
    del counts["package-info.java"], counts["module-info.java"]
    return max(counts.values(), default=0) >= max(least, len(folders) / 2)


def _folders(children: list[Node]) -> list[Folder]:
    return [c for c in children if isinstance(c, Folder) and c.name not in _NOT_PEOPLE and c.name[0] != "."][:_SAMPLE]


def _java_names(folder: Folder, depth: int) -> set[str]:
    names = set()
    for child in _listed(folder):
        if child.kind is FileType.JAVA:
            names.add(child.name)
        elif isinstance(child, Folder) and depth:
            names |= _java_names(child, depth - 1)
    return names


def _listed(folder: Folder) -> list[Node]:
    """What cannot be listed is reported when its submission is loaded."""
    with suppress(Unreadable):
        return folder.children()
    return []


def _declares_its_name(leaf: Leaf) -> bool:
    name = re.escape(leaf.name.partition(".")[0])
    with suppress(Unreadable):
        text = decode(leaf.read(limits.TEXT_BYTES))
        return "-info" in leaf.name or bool(re.search(rf"\b(class|interface|enum|record)\s+{name}\b", text))
    return True
