"""Whether a folder that no platform named is one project or a class."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import islice, product

from indexer.intake import limits
from indexer.intake.files.conventions import (
    BUNDLE_ENDINGS,
    FAMILIES_BY_PROJECT_MARK,
    PACKAGE_FILES,
    PROJECT_FILES,
    PROJECT_PARTS,
    SOURCE_FOLDERS,
    TOP_PACKAGES,
    conventions_of,
)
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import FileType, ending_of, language_of, without_code_ending
from indexer.intake.layouts.staff_files import code_files, families_among, family_of, is_suspect, staff_files
from indexer.intake.sources.tree import Folder, Leaf, Node, Unreadable, is_archive, listed
from indexer.languages.registry import CODE
from indexer.memo import remembered

_CLASS_FOLDER = re.compile(r"(.+[-_ ])?(submissions|students|hand-?ins|abgaben|entregas)", re.IGNORECASE)
_LATECOMERS = re.compile(r"(.+[-_ ])?(late|re|extra|other|missing)[-_ ].+", re.IGNORECASE)
_PART_OF_A_PROGRAM = (
    r"(?i)main|app|index|program|game|server|client|utils?|helpers?|common|config|constants|models?|types|lib|script|setup"
    r"|solution|tests?|tests?[-_].*|.*[-_.](test|spec|tb)"
    r"|(task|ex|exercise|part|problem|question|lab|hw|q|p)[-_ ]?\d+[a-z]?"
)
# Each branch begins with a plain character, which lets the search skip ahead.
_COMMENT = r'/\*(?s:.*?)(?:\*/|\Z)|"""(?s:.*?)(?:"""|\Z)|//.*|--.*|%(?<!\S%).*|;(?<!\S;).*|#(?! *include).*'
_HEAD = 20_000
_SAMPLE = 20


def is_named_like_a_class(folder: Node) -> bool:
    return isinstance(folder, Folder) and bool(_CLASS_FOLDER.fullmatch(folder.name))


def is_named_like_the_whole_class(folder: Node) -> bool:
    """`late submissions` lies among the other students."""
    return is_named_like_a_class(folder) and not _LATECOMERS.fullmatch(folder.name)


def is_project_root(children: list[Node]) -> bool:
    """One student's stray source folder, or a build file to compile them all, does not make a class one project."""
    return has_project_marks(children) and not _repeats(children, 3)


def _is_project_file(node: Node) -> bool:
    return _as_mark(node) in PROJECT_FILES


def has_project_marks(children: list[Node]) -> bool:
    marks = [c for c in children if _is_project_file(c) or (c.name in SOURCE_FOLDERS and isinstance(c, Folder))]
    if not marks or any(CODE[0].family in FAMILIES_BY_PROJECT_MARK[_as_mark(mark)] for mark in marks):
        return bool(marks)
    # Other languages' build files also serve an instructor's scripts, or compile a whole class.
    others = [child for child in children if child not in marks or isinstance(child, Folder)]
    of_the_staff = staff_files(others)
    others = [child for child in others if child not in of_the_staff]
    families, folders = families_among(others), _folders(others)
    own = max(families[family] for mark in marks for family in FAMILIES_BY_PROJECT_MARK[_as_mark(mark)])
    if any(count > own and (count > 1 or not own) for count in families.values()):
        return False
    holds_a_class = len(folders) == 1 and _repeats(listed(folders[0]), 3)
    return not holds_a_class and not _are_separate_programs(others, marks)


def _as_mark(node: Node) -> str:
    is_by_name = node.name in FAMILIES_BY_PROJECT_MARK or node.type is FileType.CODE
    return node.name if is_by_name else f"*.{node.name.rpartition('.')[2]}"


def _are_separate_programs(children: list[Node], marks: list[Node]) -> bool:
    """Three or more files or folders, which neither the build files nor each other's code name."""
    parts = [*loose_code(children), *(folder for folder in _folders(children) if holds_code(folder))]
    if len(parts) < 3 or any(isinstance(child, Folder) and child.name in PROJECT_PARTS for child in children):
        return False
    builds = _words(" ".join(text_in(mark) for mark in marks if isinstance(mark, Leaf)))
    return not any(_is_a_name(_stem(p)) and _words(_stem(p)) <= builds for p in parts) and _are_unrelated(parts)


def is_one_program(children: list[Node]) -> bool:
    """For a repository without project marks: its files are named after what they define, not after people."""
    if any(isinstance(child, Folder) and child.name in TOP_PACKAGES for child in children):
        return True
    of_the_staff = staff_files(children)
    code = [file for file in loose_code(children) if file not in of_the_staff]
    if not code or _repeats(children, 2):
        return False
    if declaring := [file for file in code if _declares_names(file)]:
        return all(map(may_declare_its_name, declaring))
    folders = [folder for folder in _folders(children) if holds_code(folder)]
    if len(folders) > 1 and _is_mostly_foreign(code, folders):
        return False
    return not are_named_after_people(code)


def _is_mostly_foreign(code: list[Leaf], folders: list[Folder]) -> bool:
    return families_among([*folders]).keys().isdisjoint(map(family_of, code))


def looks_like_a_class(children: list[Node], least: int = 3) -> bool:
    """Two projects side by side may still be two parts or versions of one student's work."""
    if has_project_marks(children):
        return _repeats(children, 3)
    code = loose_code(children)
    if len(code) >= 2 * least and are_named_after_people(code):
        return True
    archives = sum(map(is_handed_in_archive, children))
    projects = sum(folder.is_repository() or has_project_marks(listed(folder)) for folder in _folders(children))
    return archives + projects >= least or _repeats(children, least)


def are_named_after_people(code: list[Leaf]) -> bool:
    """Whether these files, which lie side by side, are plainly not the parts of one program."""
    if declaring := [file for file in code if _declares_names(file)]:
        return not any(map(may_declare_its_name, declaring))
    return len(code) > 1 and _are_unrelated([*code])


def _are_unrelated(parts: list[Node]) -> bool:
    """Few are named like a part of a program, or by code. One student in a class may well be called `max`."""
    read = cache(text_in)
    texts = cache(lambda part: [read(file) for file in islice(code_files(part), 5) if isinstance(file, Leaf)])
    lowered = cache(lambda part: " ".join(text[:_HEAD] for text in texts(part)).lower())
    words = cache(lambda part: set().union(*map(_words_of_code, texts(part))))
    stems = Counter(map(_stem, parts))

    def mentions(part: Node, name: set[str]) -> bool:
        """A person's name is seldom anywhere in another's text, which is far quicker to see."""
        return all(word in lowered(part) for word in name) and name <= words(part)

    def by_name(part: Node) -> bool:
        stem = _stem(part)
        return stems[stem] > 1 or part.name in PACKAGE_FILES or bool(re.fullmatch(_PART_OF_A_PROGRAM, stem))

    def by_own_code(part: Node) -> bool:
        return isinstance(part, Leaf) and may_declare_its_name(part, read)

    def by_other_code(part: Node) -> bool:
        name = _words(stem := _stem(part))
        return _is_a_name(stem) and any(mentions(other, name) for other in parts if other is not part)

    related: set[Node] = set()
    for is_related, part in product((by_name, by_own_code, by_other_code), parts):  # What reads least comes first.
        if part not in related and is_related(part):
            related.add(part)
            if 3 * len(related) >= len(parts):
                return False
    return True


def _is_a_name(stem: str) -> bool:
    """Any code has a `1` or an `a`."""
    return len(stem) > 1 and not stem.isdigit()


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


def may_declare_its_name(leaf: Leaf, read: Callable[[Leaf], str] = text_in) -> bool:
    """False only for a file that is plainly named after something else than its code, such as its author."""
    language = language_of(leaf.name)
    if not language or leaf.name in PACKAGE_FILES or not (text := read(leaf)):
        return True
    return _is_named_after_its_code(text, leaf.name, language)


@remembered
def _is_named_after_its_code(text: str, file_name: str, language: str) -> bool:
    if declares_name := conventions_of(language).declares_name:
        return declares_name(file_name.partition(".")[0], text)
    if not _is_a_name(stem := without_code_ending(file_name)):
        return False
    if re.fullmatch(_PART_OF_A_PROGRAM, stem):
        return True
    name = re.sub(r"[\W_]", "", stem.lower())
    if name not in text[:_HEAD].replace("_", "").lower():
        return False
    lines = _without_comments(text).replace("_", "").lower().split("\n")
    return any(name in _words(line) for line in lines if name in line)


def _declares_names(file: Node) -> bool:
    return bool(conventions_of(language_of(file.name)).declares_name)


@remembered
def _words_of_code(text: str) -> set[str]:
    return _words(_without_comments(text))


def _without_comments(text: str) -> str:
    """Roughly, and only its start. Authors put their names there."""
    return re.sub(_COMMENT, " ", text[:_HEAD])


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _stem(node: Node) -> str:
    return node.name if isinstance(node, Folder) else without_code_ending(node.name)


def _repeats(children: list[Node], least: int) -> bool:
    """Classmates name their files alike. The packages and modules of one project do not."""
    folders = _folders(children)
    code = [[file for file in code_files(folder) if file.name not in PACKAGE_FILES] for folder in folders]
    # Each module of a project may have the same script beside its code.
    names = [{f.name for f in [file for file in files if not is_suspect(file)] or files} for files in code]
    counts = Counter(name for each in names for name in each)
    return max(counts.values(), default=0) >= max(least, len(folders) / 2)


def _folders(children: list[Node]) -> list[Folder]:
    return [child for child in children if isinstance(child, Folder) and may_be_a_person(child)][:_SAMPLE]
