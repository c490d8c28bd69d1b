"""Which assignments a course has, and where each person keeps them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from indexer.intake.course.clones import Clone
from indexer.intake.course.moved import UsualFiles, common_paths
from indexer.intake.course.names import names_an_assignment, names_work, plain_name
from indexer.intake.layouts import shapes

_SAMPLE = 7
_USUAL_SHARE = 0.25
"""Of the class. A folder that fewer have is their own affair, unless it is named like an assignment."""


def assignments_of(clones: Sequence[Clone], skeletons: Sequence[Clone], known: Iterable[str]) -> dict[str, str]:
    """From plain names, of which an assignment may have several, to names.

    The `known` were found before, and keep their spelling.
    """
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    holders: dict[str, set[Clone]] = defaultdict(set)
    for clone in clones:
        for plain, (name, path) in clone.candidates.items():
            if clone.has_work_in(path):
                spellings[plain][name] += 1
                holders[plain].add(clone)
    handed_out = {
        plain: name
        for skeleton in skeletons
        if is_of_whole_course(skeleton, spellings)
        for plain, (name, path) in skeleton.candidates.items()
        if plain in spellings or skeleton.has_work_in(path)
    }
    found = handed_out | {plain_name(name): name for name in known}

    @cache
    def files(plain: str) -> set[str]:
        return _usual_paths(plain, clones, skeletons)

    def is_other_name(plain: str, other: str) -> bool:
        """Hardly anyone has both folders, and they hold the same files."""
        numbers, its_numbers = (re.findall(r"\d+", name) for name in (plain, other))
        if (numbers and its_numbers and numbers != its_numbers) or 4 * len(holders[plain] & holders[other]) > len(
            holders[plain]
        ):
            return False
        return 2 * len(files(plain) & files(other)) > max(len(files(plain)), len(files(other)))

    for plain in sorted(spellings.keys() - found.keys(), key=lambda plain: (-len(holders[plain]), plain)):
        names = spellings[plain]
        is_usual = names.total() >= _USUAL_SHARE * len(clones)
        if names.total() > 1 and (is_usual or (names_work(plain) and not handed_out)):
            same = (name for other, name in found.items() if is_other_name(plain, other))
            found[plain] = next(same, min(names, key=lambda name: (-names[name], name)))
    return found


def is_of_whole_course(skeleton: Clone, plain_names: Iterable[str]) -> bool:
    """As opposed to one assignment's starter code, whose folders are packages."""
    return not skeleton.candidates.keys().isdisjoint(plain_names)


def usual_files(assignments: dict[str, str], clones: Sequence[Clone], skeletons: Sequence[Clone]) -> UsualFiles:
    by_name: dict[str, set[str]] = defaultdict(set)
    for plain, name in assignments.items():
        by_name[name] |= _usual_paths(plain, clones, skeletons)
    return UsualFiles(by_name)


def _usual_paths(plain: str, clones: Sequence[Clone], skeletons: Sequence[Clone]) -> set[str]:
    def inner_paths(among: Sequence[Clone]) -> list[set[str]]:
        having = [clone for clone in among if plain in clone.candidates][:_SAMPLE]
        return [paths for clone in having if (paths := clone.inner_paths(clone.candidates[plain][1]))]

    return common_paths(inner_paths(clones)).union(*inner_paths(skeletons))


def likely_assignments(clones: Sequence[Clone]) -> tuple[list[str], bool]:
    """The folders that most of these have, if they may be a course's; and whether they surely are."""
    if len(clones) < 2 or 2 * sum(shapes.has_project_marks([*c.children("").values()]) for c in clones) > len(clones):
        return [], False
    holders = Counter(
        plain
        for clone in clones
        for plain, (_, path) in clone.candidates.items()
        if clone.children(path) and (names_work(plain) or shapes.has_project_marks([*clone.children(path).values()]))
    )
    spelled = {plain: name for clone in clones for plain, (name, _) in clone.candidates.items()}
    usual = sorted(spelled[plain] for plain, count in holders.items() if count > 1 and 2 * count >= len(clones))
    # One program that is split into `week1` and `week2` has something beside them that runs it.
    are_programs = 2 * sum(bool(shapes.loose_code([*c.children("").values()])) for c in clones) > len(clones)
    return usual if len(usual) > 1 else [], sum(map(names_an_assignment, usual)) > 1 and not are_programs
