"""Rare shared code counts by how much of it there is, whatever is done to hide it."""

import random
import re

import pytest

import indexer
from indexer.results import Reason
from tests.programs import flagged, honest_class, java, methods, pairs, projects, write

STATEMENT = re.compile(r"(?m)^(?=(?:[a-z]+ [-+]?= |System|for |if |return ))")


def test_a_copied_file_is_not_diluted_and_has_its_own_share(tmp_path):
    files = projects(12, 10) | {"p0/Taken.java": java(methods(503, 3), "Taken", rename=True)}
    [pair] = indexer.scan(write(tmp_path, files)).pairs
    assert (pair.a, pair.b, pair.reason) == ("p0", "p5", Reason.PASSAGES)
    assert max(pair.coverage_a, pair.coverage_b) < 0.3
    assert [(side[0].path, side[0].share) for side in (pair.files_a, pair.files_b)] == [
        ("Taken.java", 1),
        ("F3.java", 1),
    ]
    assert all(file.share < 0.4 for file in (*pair.files_a[1:], *pair.files_b[1:]))


def test_methods_that_are_too_small_alone_add_up(tmp_path):
    small = methods(9999, 5, 2)
    files = projects(30, 3) | {"p1/Source.java": java(small, "Source")}

    def scanned(taken):
        return flagged(indexer.scan(write(tmp_path, files | {"p0/Own.java": java(taken + methods(77), rename=True)})))

    assert scanned([min(small, key=lambda method: len(str(method)))]) == set()
    assert scanned(small) == pairs("p0 p1")


def test_stolen_methods_count_although_nothing_calls_them(tmp_path):
    def program(text):
        return text.replace("{", "{ public static void main(String[] a) { System.out.println(a.length); }", 1)

    files = honest_class(30) | {"thief.java": java(methods(7, 4) + methods(100), rename=True)}
    result = indexer.scan(write(tmp_path, {name: program(text) for name, text in files.items()}))
    assert flagged(result) == pairs("s000.java thief.java")


def test_each_who_took_a_part_is_linked_to_the_source(tmp_path):
    files = projects(20, 6)
    files |= {f"p{n}/Part.java": java(methods(n, 3)[:2], "Part", rename=True) for n in (1, 2, 3)}
    assert flagged(indexer.scan(write(tmp_path, files))) == pairs("p0 p1", "p0 p2", "p0 p3")


def test_a_block_from_the_middle_of_a_long_method_is_found(tmp_path):
    def long_method(seed, middle):
        [(name, body)] = methods(seed, 1, 40)
        return java([(name, body[:20] + middle + body[20:])], rename=seed % 2)

    block = methods(1, 1, 12)[0][1]
    files = {f"s{n:02}.java": long_method(100 + n, block * (n < 2)) for n in range(30)}
    assert flagged(indexer.scan(write(tmp_path, files))) == pairs("s00.java s01.java")


def test_one_method_that_is_looked_up_finds_its_author(tmp_path):
    indexer.index(write(tmp_path / "hw", projects(20, 6)), index=tmp_path / "index")
    write(tmp_path, {"Snippet.java": "\n".join(java(methods(702, 3)[1:2]).splitlines()[1:-1])})
    assert [pair.b for pair in indexer.lookup(tmp_path / "Snippet.java", index=tmp_path / "index").pairs] == ["hw/p7"]


@pytest.mark.parametrize(
    "junk",
    [
        ["rest();", "Math.abs(%d);", 'System.err.append("%d");'],
        ["String.valueOf(red);", 'watch("step %d", green, blue);'],
        ["tally[%d]++;", "ticks += %d;", "if (ticks < -%d) ticks = 0;"],
    ],
    ids=["idle calls", "calls on variables", "counters"],
)
@pytest.mark.parametrize("size", [8, 150])
def test_junk_before_each_statement_hides_nothing(tmp_path, junk, size):
    rng = random.Random(0)
    copy = STATEMENT.sub(
        lambda _: rng.choice(junk).replace("%d", str(rng.randrange(9))) + "\n", java(methods(100), rename=True)
    )
    [pair] = indexer.scan(write(tmp_path, honest_class(size) | {"copy.java": copy})).pairs
    assert (pair.a, pair.b) == ("copy.java", "s000.java")
    assert pair.coverage_b > 0.5


def test_exchanged_statements_hide_nothing(tmp_path):
    def interleaved(seed, order):
        """Three calculations that share no variable, so that any merge of them does the same."""
        chains = []
        for chain in range(3):
            lines = java(methods(10 * seed + chain, 1, 40)).splitlines()
            simple = [line for line in lines if re.match(r"[a-d] [-+]?= ", line)][:8]
            chains.append([re.sub(r"\b([a-d]|cells)\b", rf"\g<1>{chain}", line) for line in simple])
        return "class Main { void run() {\n" + "\n".join(chains[chain].pop(0) for chain in order) + "\n} }"

    files = {f"s{n:02}.java": interleaved(n, sorted([0, 1, 2] * 8)) for n in range(20)}
    files["copy.java"] = re.sub(r"\b([a-d]\d)\b", r"my_\1", interleaved(0, [2, 1, 0] * 8))
    assert flagged(indexer.scan(write(tmp_path, files))) == pairs("copy.java s00.java")


@pytest.mark.parametrize("size", [10, 200])
def test_many_attempts_do_not_crowd_out_their_source(tmp_path, size):
    def attempt(user, minute):
        return f"hw_{user}_attempt_2026-03-01-14-{minute:02}-00_Main.java"

    files = {attempt(f"user{n}x", 0): java(methods(100 + n)) for n in range(size)}
    files |= {attempt("keen", n): java(methods(100) + methods(n, 1, 1), rename=True) for n in range(35)}
    result = indexer.scan(write(tmp_path, files))
    [pair] = result.pairs
    assert (pair.a.split()[0], pair.b) == ("keen", "user0x")
    assert {fragment.shared_by for fragment in result.evidence(pair).fragments} == {0}
