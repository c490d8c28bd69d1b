"""A small course in real git: a skeleton, and a clone of it for each student."""

import shutil

from tests.intake.building import git, write
from tests.programs import java, methods

NAMES = ("ann", "bo", "cy", "di", "ed", "flo")
STUBS = {"hw1/Maze.java": java(methods(1, 1), "Maze"), "hw2/Sort.java": java(methods(2, 1), "Sort")}


def day(number):
    return f"2026-03-{number:02}T10:00:00+01:00"


def work(name, assignment="hw1", count=3, **style):
    """What that student writes on their own."""
    return java(methods(1000 * int(assignment[-1]) + 10 * NAMES.index(name), count), "Work", **style)


def fresh(seed):
    return java(methods(9000 + seed), "Work")


def save(clone, files, on, *options):
    write(clone, files)
    git(clone, "add", "-A")
    git(clone, "commit", "-qm", "work", *options, date=day(on))
    return git(clone, "rev-parse", "HEAD")


def begin(root):
    """Everyone has done both assignments honestly, a method at a time."""
    skeleton = write(root / "skeleton", {"README.md": "Welcome"})
    git(skeleton, "init", "-q", "-b", "main", "--template=")
    save(skeleton, STUBS, 1)
    for name in NAMES:
        clone = root / "clones" / name
        shutil.copytree(skeleton, clone)
        for count in (1, 2, 3):
            save(clone, {"hw1/Work.java": work(name, count=count)}, 1 + count)
        save(clone, {"hw2/Work.java": work(name, "hw2")}, 5)


def cases(result):
    return sorted((pair.a.removeprefix("clones/"), pair.b.removeprefix("clones/")) for pair in result.flagged)


def arrivals(side):
    return [arrival.commit for arrival in side.appearance.arrivals]
