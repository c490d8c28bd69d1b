#!/usr/bin/env python3
"""How often people are shown as close in several assignments: as they are, shuffled, and with planted pairs.

Usage: recurrence.py COURSE [SHUFFLES] [PLANTINGS]

COURSE holds ASSIGNMENT/PERSON/ and starter/ASSIGNMENT/, in Java. Nobody is named.
"""

import random
import shutil
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import tree_sitter
import tree_sitter_java

from indexer.catalog.roster import People
from indexer.intake.found import IntakeOptions
from indexer.intake.scan_inputs import ScanInputs
from indexer.model import no_progress
from indexer.pipeline.people.linking import Author
from indexer.pipeline.people.outcome import with_people
from indexer.pipeline.scan import scan_paths
from indexer.pipeline.settings import Settings
from indexer.results import Standing

PLANTED_IN = (2, 3, 4, 5)
METHODS_TAKEN = (1, 3)
RAISED = 50
METHOD_LINES = range(10, 31)


def scan(folder, starter):
    inputs = ScanInputs([str(folder)], [str(starter)], [], IntakeOptions("plain"))
    return scan_paths(inputs, Settings(), no_progress)


def as_course(results):
    """One result of several, with names that tell the assignments apart."""
    entries = [replace(entry, name=entry.submission.key) for result in results for entry in result.submissions]
    pairs, scores = ([each for result in results for each in getattr(result, part)] for part in ("pairs", "scores"))
    return replace(next(iter(results)), submissions=entries, pairs=pairs, scores=scores)


def shuffled(results, chance):
    """Each assignment's work goes to its people by lot."""
    authors = {}
    for result in results:
        submissions = [entry.submission for entry in result.submissions]
        for one, other in zip(submissions, chance.sample(submissions, len(submissions)), strict=True):
            authors.setdefault(one.name, Author()).submissions.append(other)
    return with_people(as_course(results), People([]), authors=list(authors.values())).recurring


@cache
def methods_in(folder):
    language = tree_sitter.Language(tree_sitter_java.language())
    query = tree_sitter.QueryCursor(tree_sitter.Query(language, "(method_declaration) @method"))
    trees = (tree_sitter.Parser(language).parse(path.read_bytes()) for path in sorted(folder.rglob("*.java")))
    found = (node.text for tree in trees for node in query.captures(tree.root_node).get("method", ()))
    return sorted(text for text in found if text.count(b"\n") + 1 in METHOD_LINES)


def planted(course, results, chance, scratch):
    """For each number of assignments and of methods, one person gets that many of another's."""
    own = {}
    for name, result in results.items():
        given = set(methods_in(course / "starter" / name))
        for entry in result.submissions:
            methods = [text for text in methods_in(course / name / entry.name) if text not in given]
            if methods and entry.standing is Standing.CHECKED:
                own.setdefault(entry.name, {})[name] = methods
        shutil.copytree(course / name, scratch / name, ignore_dangling_symlinks=True)
    free, plants = sorted(own), {}
    for count, taken in product(PLANTED_IN, METHODS_TAKEN):
        while len(common := sorted(own[(two := chance.sample(free, 2))[0]].keys() & own[two[1]].keys())) < count:
            pass
        free = [name for name in free if name not in two]
        plants[count, taken] = sorted(two), (chosen := chance.sample(common, count))
        for name in chosen:
            methods = b"\n".join(chance.sample(its := own[two[0]][name], min(taken, len(its))))
            (scratch / name / two[1] / "Borrowed.java").write_bytes(b"class Borrowed {\n%s\n}\n" % methods)
    scanned = {name: scan(scratch / name, course / "starter" / name) for name in results}
    shown = [[pair.a, pair.b] for pair in with_people(as_course(list(scanned.values())), People([])).recurring]
    for kind, (two, chosen) in plants.items():
        is_flagged = any([pair.a, pair.b] == two for name in chosen for pair in scanned[name].flagged)
        yield kind, is_flagged, two in shown


def raised(results, chance, count, lowest):
    """Whether two people are shown whose score in that many assignments is set between `lowest` and a flag."""
    largest = {name: max(result.scores, key=lambda each: len(each.a)) for name, result in results.items()}
    numbers = {
        name: {
            key.rpartition("/")[2]: n for n, keys in enumerate(one.solutions) if one.can_be_judged[n] for key in keys
        }
        for name, one in largest.items()
    }
    common = []
    while len(common) < count:
        two = sorted(chance.sample(sorted(set().union(*numbers.values())), 2))
        common = [name for name, judged in numbers.items() if judged.keys() >= set(two)]
    changed = dict(results)
    for name in chance.sample(common, count):
        scores, (a, b) = largest[name], sorted(numbers[name][person] for person in two)
        score = np.where((scores.a == a) & (scores.b == b), chance.uniform(lowest, 0.5), scores.score)
        changed[name] = replace(results[name], scores=[replace(scores, score=score)])
    return any([pair.a, pair.b] == two for pair in with_people(as_course(changed.values()), People([])).recurring)


def main(course, shuffles=1000, plantings=20):
    course, chance = Path(course), random.Random(0)
    names = sorted(path.name for path in course.iterdir() if path.name != "starter")
    results = {name: scan(course / name, course / "starter" / name) for name in names}
    for pair in with_people(as_course(list(results.values())), People([])).recurring:
        flags = sum(close.flagged for close in pair.close)
        print(f"As they are: close in {len(pair.close)} of {pair.compared}, {flags} flagged, chance {pair.chance:.1g}")
    drawn = (shuffled(list(results.values()), chance) for _ in range(int(shuffles)))
    least = [min((pair.chance for pair in found), default=1) for found in drawn]
    for bound in (0.05, 0.01, 0.001):
        print(
            f"Shuffled: {sum(each <= bound for each in least)} of {shuffles} show a pair at {bound} or less", flush=True
        )
    for lowest, count in product((0.35, 0.2), PLANTED_IN):
        shown = sum(raised(results, chance, count, lowest) for _ in range(RAISED))
        print(f"Scores from {lowest} in {count}: shown {shown} of {RAISED}", flush=True)
    outcomes = Counter()
    for _ in range(int(plantings)):
        with tempfile.TemporaryDirectory() as scratch:
            outcomes.update(planted(course, results, chance, Path(scratch)))
    for taken, count in product(METHODS_TAKEN, PLANTED_IN):
        shown, tried = (
            {flag: sum(outcomes[(count, taken), flag, each] for each in kinds) for flag in (False, True)}
            for kinds in ([True], [True, False])
        )
        print(
            f"{taken} planted in {count}: shown {shown[False]} of {tried[False]} never flagged, "
            f"and {shown[True]} of {tried[True]} flagged somewhere"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
