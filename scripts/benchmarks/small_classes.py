#!/usr/bin/env python3
"""How often people whom their whole class clears are flagged among only a few of it, for docs/accuracy.md.

COURSES has a folder COURSE/ASSIGNMENT for each class, and its starter code in COURSE/starter/ASSIGNMENT.
"""

import argparse
import random
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import indexer
from indexer.results import Standing

DRAWS = {2: 100, 3: 25, 5: 12, 10: 6, 20: 6}
"""From each assignment, by the size of the class."""


def flagged_among(submissions, template):
    if len(submissions) == 2:
        return len(indexer.compare(*submissions, template=template).flagged)
    with tempfile.TemporaryDirectory() as scratch:
        for submission in submissions:
            shutil.copytree(submission, Path(scratch, submission.name))
        return len(indexer.scan(scratch, template=template).flagged)


def measure(courses):
    classes, alarmed, flags = Counter(), Counter(), Counter()
    for folder in sorted(path for path in courses.glob("*/*/") if path.name != "starter"):
        template = list(folder.parent.glob(f"starter/{folder.name}"))
        whole, rng = indexer.scan(folder, template=template), random.Random(0)
        judged = {entry.name for entry in whole.submissions if entry.standing is Standing.CHECKED}
        cleared = sorted(judged.difference(*((pair.a, pair.b) for pair in whole.flagged)))
        for size, draws in DRAWS.items():
            for _ in range(draws if size <= len(cleared) else 0):
                found = flagged_among([folder / name for name in rng.sample(cleared, size)], template)
                classes[size] += 1
                alarmed[size] += bool(found)
                flags[size] += found
    for size, count in classes.items():
        pairs = count * size * (size - 1) // 2
        print(
            f"{count:,} classes of {size}: {alarmed[size] / count:.1%} have a flag, {flags[size] / pairs:.1%} of pairs"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("courses", type=Path)
    measure(parser.parse_args().courses)
