"""Whether the children of a folder are people, or folders of people.

Taking a section for a person hides every copy in it. Taking a person for a section compares their own projects. So
folders are opened only where most of them are plainly full of people, and any other doubt is put to the user.
"""

import re
from collections import Counter, defaultdict
from enum import Enum, auto
from typing import NamedTuple

from indexer.intake.files.conventions import PACKAGE_FILES, package_of
from indexer.intake.files.names import FileType, language_of, without_archive_ending, without_code_ending
from indexer.intake.layouts import shapes
from indexer.intake.layouts.identities import says_team
from indexer.intake.layouts.levels import Level, peek, possible_code, unwrapped
from indexer.intake.sources.tree import Folder, Node, is_container, listed

_WORK = (
    "tasks?|ex|exercises?|parts?|problems?|questions?|labs?|hw|homework|weeks?|assignments?|proj|projects?|sheet|step"
    "|chapter|aufgabe|blatt|ue?bung|übung|ejercicio|exercice|pr[aá]ctica|tp|attempt|try|ver|version"
)
_NAME_OF_WORK = re.compile(
    rf"(?:.*[-_ ])?(?:{_WORK})[-_ ]?(?:\d+[a-z]?|[a-e])(?:[-_ ].*)?|[apqv][-_ ]?\d\d?|\d\d?|\d{{4}}-\d\d-\d\d.*"
    r"|(?:.*[-_ ])?(?:old|new|final|draft|backup|copy|main|client|server|common|core|app)(?:[-_ (\d].*)?",
    re.IGNORECASE,
)
_NAME_OF_A_SECTION = re.compile(
    r"(?:(?:mon|tues|wednes|thurs|fri)day|sections?|sec|recitation|tutorial|tutorium|cohort|turma)(?:[-_ \d].*)?",
    re.IGNORECASE,
)
_LATECOMERS = re.compile(r"late(comers?|[-_ ]?(work|ones))?|resubmi(tted|ssions)|extensions", re.IGNORECASE)
_OF_THE_STAFF = re.compile(r"(.*[-_ ])?(starter|skeleton|template|base|solutions?|reference)([-_ ].*)?", re.IGNORECASE)
_FEWEST_PEOPLE = 3
_MOST_SECTIONS = 60
_MOST_CHILDREN = 500
_FEW_CHILDREN = 12
_LARGEST_TEAM = 6
_FOLDERS_READ = 3
_DEEPEST_PACKAGE = 8


class Arrangement(Enum):
    PEOPLE = auto()
    SECTIONS = auto()
    ASSIGNMENTS = auto()


class Survey(NamedTuple):
    arrangement: Arrangement = Arrangement.PEOPLE
    classes: dict[Node, Level] = {}  # noqa: RUF012
    """By child, where its people are. With `PEOPLE`, these are the children that are in doubt."""


def survey(children: list[Node]) -> Survey:
    content = possible_code(children) if len(children) <= _MOST_CHILDREN else []
    are_few = len(content) <= _FEW_CHILDREN
    inside = {c: unwrapped(c, peek(c)) for c in content if isinstance(c, Folder) or (are_few and is_container(c))}
    people = _people_by_child(inside)
    classes = {child: inside[child][-1] for child in people}
    if any(map(_is_named_like_a_section, people)):  # Its neighbour is one too, even if only one person handed in.
        for child, (level, *_) in inside.items():
            if child not in people and _is_named_like_a_section(child) and not _is_a_program(level.children):
                people[child], classes[child] = {one.name for one in level.children}, level
    full = [child for child in people if len(people[child]) >= _FEWEST_PEOPLE or _is_named_for_people(child)]
    others = [child for child in content if child not in people and not _OF_THE_STAFF.fullmatch(child.name)]
    uses = Counter(name for names in people.values() for name in names)
    repeat = 2 * sum(count for count in uses.values() if count > 1) > uses.total()
    if not full:
        if len(people) > max(len(others), 1) and not repeat:  # Pairs of people, or two projects of each.
            return Survey(Arrangement.PEOPLE, classes)
        deeper = [child for child in inside if are_few and _holds_a_class(inside[child][-1])]
        return Survey(Arrangement.PEOPLE, {child: inside[child][-1] for child in deeper})
    from statistics import median  # Slow to import, and few classes get this far.

    size = median(map(len, people.values()))
    may_be_teams = size <= _LARGEST_TEAM and any(says_team(child.name) for child in people)
    if len(others) < len(people) <= _MOST_SECTIONS and not may_be_teams:
        if all(map(_is_named_like_a_section, people)) or (not repeat and len(people) <= size):
            return Survey(Arrangement.SECTIONS, classes)
        if repeat and all(_NAME_OF_WORK.fullmatch(without_archive_ending(child.name)) for child in people):
            return Survey(Arrangement.ASSIGNMENTS, classes)
    if repeat and len(people) >= size:  # Many people with the same few projects.
        full = [child for child in full if all(uses[name] == 1 for name in people[child])]
    return Survey(Arrangement.PEOPLE, {child: classes[child] for child in full})


def _people_by_child(inside: dict[Node, list[Level]]) -> dict[Node, set[str]]:
    """Where more children than there can be sections were read to hold the same, the others like them are not read."""
    people: dict[Node, set[str]] = {}
    alike: dict[tuple[str, ...], list[set[str]]] = defaultdict(list)
    for child, levels in inside.items():
        earlier = alike[tuple(node.name for node in levels[-1].children)]
        if names := earlier[-1] if len(earlier) > _MOST_SECTIONS else _people_in(levels):
            people[child] = names
            earlier.append(names)
    return people


def _is_named_like_a_section(node: Node) -> bool:
    return bool(_NAME_OF_A_SECTION.fullmatch(without_archive_ending(node.name)))


def _is_named_for_people(node: Node) -> bool:
    return (
        _is_named_like_a_section(node) or shapes.is_named_like_a_class(node) or bool(_LATECOMERS.fullmatch(node.name))
    )


def _is_a_program(children: list[Node]) -> bool:
    return not children or shapes.has_project_marks(children) or shapes.is_one_program(children)


def _holds_a_class(level: Level) -> bool:
    """As a year does, with its assignments in it."""
    folders = [child for child in level.children if shapes.may_be_a_person(child)][:_FOLDERS_READ]
    return not shapes.has_project_marks(level.children) and any(
        len(_people_in(unwrapped(folder, peek(folder)))) >= _FEWEST_PEOPLE for folder in folders
    )


def _people_in(levels: list[Level]) -> set[str]:
    """The names of two or more children that each look like one person's program."""
    outer, children = levels[0].node, levels[-1].children
    if len(children) < 2 or any(shapes.has_project_marks(level.children) for level in levels):
        return set()
    folders = [child for child in children if shapes.may_be_a_person(child) or shapes.is_handed_in_archive(child)]
    files = [child for child in possible_code(children) if child.type is FileType.CODE]
    if not _is_named_like_a_section(outer):
        names = [without_code_ending(without_archive_ending(child.name)) for child in (*folders, *files)]
        owner = without_archive_ending(outer.name).lower()
        of_work = sum(bool(_NAME_OF_WORK.fullmatch(name)) or owner in re.split("[-_ ]", name.lower()) for name in names)
        if 2 * of_work >= len(names) or any(isinstance(node, Folder) and node.is_repository() for node, _ in levels):
            return set()
        if files and not shapes.are_named_after_people(shapes.loose_code(files)):
            return set()
    elif not folders and shapes.is_one_program(files):
        return set()
    folders = [folder for folder in folders if shapes.holds_code(folder)]
    first = folders[:_FOLDERS_READ]
    if len(folders) + len(files) < 2 or 2 * sum(map(_is_a_package, first)) >= max(len(first), 1):
        return set()
    return {without_archive_ending(child.name) for child in (*folders, *files)}


def _is_a_package(folder: Node) -> bool:
    """Whether its code is part of a program that starts above it."""
    node: Node | None = folder
    for depth in range(_DEEPEST_PACKAGE):
        children = listed(node) if isinstance(node, Folder) else []
        if not depth and any(child.name in PACKAGE_FILES for child in children):
            return True
        if code := shapes.loose_code(children):
            package = package_of(shapes.text_in(code[0]), language_of(code[0].name))
            return package[-depth - 1 : len(package) - depth] == (folder.name,)
        node = next(filter(shapes.holds_code, children), None)
    return False
