"""Every verb judges a pair alike, from plain data, and leaves a workload that a person can finish."""

import gc
import itertools
import json
import pickle
import subprocess
import sys
from dataclasses import replace

import pytest

import indexer
from indexer.intake.found import IntakeOptions
from indexer.intake.scan_inputs import ScanInputs
from indexer.model import no_progress
from indexer.pipeline.scan import scan_paths
from indexer.pipeline.settings import Settings
from indexer.results import Reason, Standing
from indexer.scoring.cohort import Cohort
from indexer.scoring.policy import CODE_POLICY
from tests.programs import EVERY_DISGUISE, honest_class, java, methods, standings, write


def printed(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "indexer", *map(str, arguments)], capture_output=True, text=True
    ).stdout


@pytest.fixture
def course(tmp_path):
    copies = {"whole.java": java(methods(100), **EVERY_DISGUISE), "part.java": java(methods(101)[:2] + methods(9, 6))}
    return write(tmp_path / "hw", honest_class(15) | copies)


def test_compare_in_a_class_or_an_index_gives_what_scan_gives(course, tmp_path):
    indexer.index(course, index=tmp_path / "index")
    scanned = indexer.scan(course, all_pairs=True)
    assert len(scanned.flagged) == 2
    for pair in scanned.pairs[:4]:
        for result in (
            indexer.compare(course / pair.a, course / pair.b, classmates=course),
            indexer.compare(pair.a, pair.b, classmates=course),
            indexer.compare(pair.a, pair.b, index=tmp_path / "index"),
            indexer.compare_case(pair.id, index=tmp_path / "index"),
        ):
            assert result.pairs == [pair]
            assert result.evidence(pair) == scanned.evidence(pair)


def test_compare_judges_a_file_from_elsewhere_among_the_class(course, tmp_path):
    write(tmp_path, {"late.java": java(methods(105), rename=True)})
    result = indexer.compare(tmp_path / "late.java", "s005.java", classmates=course)
    assert (result.pairs[0].flagged, result.evidence(result.pairs[0]).others) == (True, 16)
    with pytest.raises(indexer.InputError, match="neither a path nor a name"):
        indexer.compare("nobody", "s005.java", classmates=course)


def test_without_a_class_no_rarity_is_claimed(course):
    text = printed("compare", course / "whole.java", course / "s000.java")
    assert text.startswith("This pair stands out")
    assert not any(claim in " ".join(text.split()) for claim in ("rare", "none of", "others", "unusual"))


@pytest.mark.parametrize("method", ["evidence", "lm"])
def test_a_result_pickles_with_its_evidence_and_keeps_no_cohort(course, method):
    result = indexer.scan(course, all_pairs=True, method=method)
    expected = [result.evidence(pair) for pair in (result.pairs[0], result.pairs[-1])]
    gc.collect()
    assert not any(type(each) is Cohort for each in gc.get_objects())
    again = pickle.loads(pickle.dumps(result))
    assert again == result
    assert [again.evidence(pair) for pair in (again.pairs[0], again.pairs[-1])] == expected


def test_a_policy_can_be_varied_without_patching(course):
    def reasons(**changes):
        settings = Settings(code_policy=replace(CODE_POLICY, **changes))
        return [
            pair.reason
            for pair in scan_paths(ScanInputs([str(course)], [], [], IntakeOptions()), settings, no_progress).pairs
        ]

    assert reasons(least_code=1e9, least_words=1e9) == [Reason.PASSAGES] * 2
    assert reasons(least_code=1e9, least_words=1e9, least_passages=1e9) == []


def test_the_score_grows_with_the_copied_part_and_has_no_jump(tmp_path):
    [(name, theirs)], [(_, own)] = methods(1, 1, 40), methods(2, 1, 40)
    write(tmp_path, honest_class(20, count=1, statements=40) | {"source.java": java([(name, theirs)])})
    scores = []
    for taken in *range(12), *range(12, 41, 4):
        write(tmp_path, {"copy.java": java([(name, theirs[:taken] + own[taken:])], rename=True)})
        [pair] = indexer.compare("copy.java", "source.java", classmates=tmp_path).pairs
        assert pair.flagged == (pair.score >= 0.5)
        scores.append(pair.score)
    steps = [later - earlier for earlier, later in itertools.pairwise(scores)]
    assert scores[0] < 0.3 and scores[-1] > 0.7
    assert min(steps) > -0.02 and max(steps) < 0.25


def test_with_no_flag_the_closest_pairs_are_shown(tmp_path):
    result = indexer.scan(write(tmp_path, honest_class(10)))
    assert result.closest == indexer.scan(tmp_path, all_pairs=True).pairs[:3]
    assert result.evidence(result.closest[0]).reasons[0] == "Nothing stands out."
    text = printed("scan", tmp_path)
    assert "A flag starts at 0.50" in text and all(pair.id in text for pair in result.closest)


def test_two_identical_short_files_are_never_nothing(tmp_path):
    short = "class A { int f(int[] row) { int n = 0; for (int x : row) { if (x > 2) n += x * 2; n--; } return n; } }"
    result = indexer.scan(write(tmp_path, {"ann.java": short, "bo.java": short}))
    assert [pair.reason for pair in result.closest] == [Reason.IDENTICAL_BUT_SHORT]
    assert set(standings(result).values()) == {Standing.TOO_LITTLE}
    for text in printed("scan", tmp_path), printed("compare", tmp_path / "ann.java", tmp_path / "bo.java"):
        assert "Nothing stands out" not in text
        assert "the same" in text.splitlines()[0] and "too little code to judge" in text.splitlines()[0]


@pytest.mark.slow
def test_a_large_ring_is_one_case_with_its_code(tmp_path):
    ring = {f"r{n:03}.java": java(methods(1) + methods(2000 + n, 1, 0), f"C{n}", rename=n % 2) for n in range(120)}
    write(tmp_path, honest_class(100) | ring | {"copy.java": java(methods(100), rename=True)})
    lines = printed("scan", tmp_path).splitlines()
    assert lines[0] == "1 group of 120 and 1 pair to review."
    assert len(lines) < 30
    excerpt = [line.removeprefix("    | ") for line in lines if line.startswith("    | ") and "more lines" not in line]
    assert len(excerpt) > 5 and any("\n".join(excerpt) in java(methods(1), rename=rename) for rename in (False, True))
    data = json.loads(printed("scan", tmp_path, "--format", "json"))
    assert len(data["pairs"]) > 120
    assert data["groups"][0]["holders"] == list(ring)
