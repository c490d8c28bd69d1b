"""A submission's languages are judged apart, and their evidence adds up."""

import json
import re

import pytest

import indexer
from indexer.results import GroupKind, Reason
from tests.programs import flagged, java, methods, pairs, write


def python(program, **style):
    """The Java text, reworded."""
    lines, depth = [], 0
    for line in java(program, **style).replace("} else {", "}\nelse {").splitlines()[1:-1]:
        depth -= line == "}"
        line = re.sub(r"for \(int (\w+) = 0; \1 < (.*); \1\+\+\)", r"for \1 in range(\2)", line)
        line = re.sub(r"int(\[\])? ", "", line.replace("static int", "def")).replace("System.out.println", "print")
        lines += ["    " * depth + line.replace(" {", ":").rstrip(";")] * (line != "}")
        depth += line.endswith("{")
    return "\n".join(lines) + "\n"


def course(size=12):
    files = {f"p{n}/Main.java": java(methods(n)) for n in range(size)}
    return files | {f"p{n}/tool.py": python(methods(100 + n)) for n in range(size)}


def test_a_copy_in_one_language_is_told_as_that(tmp_path):
    result = indexer.scan(write(tmp_path, course() | {"p0/tool.py": python(methods(101))}))
    [pair] = result.pairs
    assert (pair.a, pair.b, result.skipped) == ("p0", "p1", [])
    assert pair.reason is not Reason.IDENTICAL
    assert [group.kind for group in result.groups] == [GroupKind.LINKED]
    assert 0.3 < pair.coverage_a < 0.7
    assert result.submissions[0].combined_coverage == pair.coverage_a
    assert [(file.path, file.share) for file in pair.files_a] == [("tool.py", 1), ("Main.java", 0)]
    assert result.evidence(pair).reasons[0].startswith("In their Python files: ")


def test_a_copy_in_both_languages_is_one_case_with_both(tmp_path):
    files = course()
    files |= {"p0/Main.java": files["p1/Main.java"], "p0/tool.py": files["p1/tool.py"]}
    result = indexer.scan(write(tmp_path, files))
    [pair] = result.pairs
    assert (pair.reason, pair.coverage_a, pair.coverage_b) == (Reason.IDENTICAL, 1, 1)
    assert [group.kind for group in result.groups] == [GroupKind.IDENTICAL]
    assert {fragment.a.path for fragment in result.evidence(pair).fragments} == {"Main.java", "tool.py"}


@pytest.mark.slow
def test_passages_that_are_too_small_in_each_language_add_up(tmp_path):
    plain = [statement for statement in methods(7000, 1, 30)[0][1] if statement[0] in ("+=", "-=")]

    def is_flagged(in_java, in_python):
        files = course()
        for text, path, size in (java, "Main.java", in_java), (python, "tool.py", in_python):
            taken = [("taken", plain[:size])] * bool(size)
            files |= {f"p{n}/{path}": text(methods(500 + n) + taken, rename=n) for n in (0, 1)}
        return flagged(indexer.scan(write(tmp_path, files))) == pairs("p0 p1")

    least = next(size for size in range(1, len(plain)) if is_flagged(size, size))
    assert not is_flagged(least, 0)
    assert not is_flagged(0, least)


def test_the_only_two_who_wrote_a_language_are_judged(tmp_path):
    files = {f"p{n}/Main.java": java(methods(n)) for n in range(10)}
    files |= dict.fromkeys(("ann/main.py", "bo/main.py"), python(methods(99)))
    assert flagged(indexer.scan(write(tmp_path, files))) == pairs("ann bo")


def test_a_few_with_another_version_of_the_graders_script_are_no_case(tmp_path):
    grader = methods(900, 6)
    files = {f"p{n}/Main.java": java(methods(n, 12)) for n in range(20)}
    files |= {f"p{n}/grade.py": python(grader + methods(901, 2) * (n < 3)) for n in range(20)}
    result = indexer.scan(write(tmp_path, files))
    assert not result.flagged
    assert not [pair for pair in result.closest if pair.reason.is_lead]


@pytest.mark.parametrize("method", ["evidence", "lm"])
def test_languages_are_not_compared_with_each_other(tmp_path, method):
    files = {f"p{n}/Main.java": java(methods(n)) for n in range(10)} | {"ann/main.py": python(methods(3))}
    scored = indexer.scan(write(tmp_path, files), method=method, all_pairs=True).pairs
    assert scored
    assert all("ann" not in (pair.a, pair.b) for pair in scored)


def test_one_family_of_several_languages_is_shown_in_each_file(tmp_path):
    cell = {"cell_type": "code", "source": python(methods(41))}
    files = {f"p{n}/main.py": python(methods(n)) for n in range(10)}
    files |= {"ann/a.py": python(methods(40)), "ann/b.ipynb": json.dumps({"nbformat": 4, "cells": [cell]})}
    files |= {"bo/all.py": python(methods(40) + methods(41))}
    result = indexer.scan(write(tmp_path, files))
    evidence = result.evidence(*result.pairs)
    assert {fragment.a.path for fragment in evidence.fragments} == {"a.py", "b.ipynb"}
    for fragment in evidence.fragments:
        one, other = (
            side.texts[span.path][span.start : span.end]
            for side, span in ((evidence.a, fragment.a), (evidence.b, fragment.b))
        )
        assert one == other
