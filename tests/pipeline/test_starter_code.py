"""What a class was given is no evidence, declared or not. What it passed around is."""

import pytest

import indexer
from indexer.results import Discount, GroupKind, Reason, Standing
from tests.programs import flagged, honest_class, java, methods, pairs, standings, write

GIVEN, EXTRA = java(methods(1, 6), "Given"), java(methods(2, 4), "Extra")


def workers(size, **files):
    own = {f"w{n:02}/Own.java": java(methods(100 + n), "Own") for n in range(size)}
    return own | {f"w{n:02}/{name}.java": text for n in range(size) for name, text in files.items()}


def idle(size, **files):
    return {f"idle{n}/{name}.java": text for n in range(size) for name, text in files.items()}


@pytest.mark.parametrize(("working", "untouched"), [(20, 2), (20, 4), (6, 30), (2, 2)])
def test_untouched_starter_code_with_placeholders_is_too_little_to_judge(tmp_path, working, untouched):
    files = workers(working, Given=GIVEN) | idle(untouched, Given=GIVEN, Own=java(methods(3, 1, 1), "Own"))
    result = indexer.scan(write(tmp_path, files))
    assert result.pairs == []
    assert {name[0]: kind for name, kind in standings(result).items()} == {
        "i": Standing.TOO_LITTLE,
        "w": Standing.CHECKED,
    }


def test_a_starter_file_that_few_kept_is_known_from_the_untouched(tmp_path):
    files = workers(25, Given=GIVEN) | workers(3, Extra=EXTRA) | idle(4, Given=GIVEN, Extra=EXTRA)
    assert indexer.scan(write(tmp_path, files)).pairs == []


def test_tests_that_few_uncommented_are_still_starter_code(tmp_path):
    commented = "class Extra {\n" + "".join(f"// {line}\n" for line in EXTRA.splitlines()[1:-1]) + "}\n"
    write(tmp_path / "class", workers(15, Extra=commented) | workers(2, Extra=EXTRA))
    write(tmp_path, {"starter/Extra.java": commented})
    for template in [], [tmp_path / "starter"]:
        assert indexer.scan(tmp_path / "class", template=template).pairs == []


@pytest.mark.parametrize(("pasting", "expected"), [(2, pairs("w00 w01")), (5, set())])
def test_a_documented_helper_that_several_pasted_in_came_from_the_course(tmp_path, pasting, expected):
    note = """/** Returns the checksum that the course's own grader expects for any four values and one table.
        Give this file a good read: it saves you from writing such things yourself. None of the values may be negative,
        the table must not be empty, and it is left as it was. Throws an exception in any other case. */\n"""
    helper = java(methods(4, 2), "Utils").replace("static int", note + "static int")
    files = workers(30) | {f"w{n:02}/More.java": java(methods(500 + n, 12), "More") for n in range(30)}
    files |= {f"w{n:02}/Utils.java": helper for n in range(pasting)}
    result = indexer.scan(write(tmp_path, files))
    assert flagged(result) == expected
    assert [len(group.members) for group in result.groups] == [pasting]


def test_a_ring_that_shares_a_file_beside_its_own_work_is_a_case(tmp_path):
    result = indexer.scan(write(tmp_path, workers(30, Given=GIVEN) | workers(6, Extra=EXTRA)))
    [ring] = [group for group in result.groups if group.kind is GroupKind.LINKED]
    assert ring.members == ring.holders == tuple(f"w{n:02}" for n in range(6))
    assert ring.excerpt in EXTRA


def test_a_name_comment_does_not_make_untouched_starter_code_work(tmp_path):
    signed = {f"idle{n}/Given.java": f"// Handed in by number {n}\n{GIVEN}" for n in range(3)}
    result = indexer.scan(write(tmp_path, workers(12, Given=GIVEN) | signed))
    assert result.pairs == []
    assert {standings(result)[f"idle{n}"] for n in range(3)} == {Standing.TOO_LITTLE}


def test_who_adds_work_to_a_leaked_solution_is_in_its_ring(tmp_path):
    ring = {f"r{n:02}.java": java(methods(1, 6), f"C{n}", rename=n % 2) for n in range(14)}
    ring["r99.java"] = java(methods(1, 6) + methods(2, 2))
    result = indexer.scan(write(tmp_path, honest_class(16) | ring))
    assert [group.members for group in result.groups if group.kind is GroupKind.LINKED] == [tuple(ring)]


def test_copies_on_top_of_undeclared_starter_code_are_flagged(tmp_path):
    files = workers(20, Given=GIVEN) | idle(3, Given=GIVEN, Own=java(methods(9), "Own"))
    assert flagged(indexer.scan(write(tmp_path, files))) == pairs("idle0 idle1", "idle0 idle2", "idle1 idle2")


@pytest.mark.parametrize("holders", [8, 9, 14, 40])
def test_a_handed_down_file_is_a_case_through_every_verb(tmp_path, holders):
    old, index = write(tmp_path / "old", workers(holders, Extra=EXTRA) | honest_class(5, 700)), tmp_path / "index"
    write(tmp_path / "now", honest_class(3, 300) | {"ann/Own.java": java(methods(9)), "ann/Extra.java": EXTRA})
    indexer.index(old, role="archive", index=index)
    indexer.index(tmp_path / "now", index=index)
    have_it = {f"old/w{n:02}" for n in range(holders)}
    for result in indexer.scan(tmp_path / "now", archive=old), indexer.check(new=True, index=index):
        assert {pair.a for pair in result.flagged} == {"ann"}
        [group] = result.groups
        assert set(group.members) - {"ann"} == {pair.b for pair in result.flagged} <= have_it
        assert len(group.holders) > min(holders, 14)
    assert {pair.b for pair in indexer.lookup(tmp_path / "now/ann", index=index).flagged} == have_it


def test_a_lookup_is_not_flagged_for_an_indexed_class_s_undeclared_starter_code(tmp_path):
    indexer.index(write(tmp_path / "hw", workers(20, Given=GIVEN)), index=tmp_path / "index")
    write(tmp_path, {"new/Given.java": GIVEN, "new/Own.java": java(methods(9))})
    for query in "new", "hw/w00":
        assert indexer.lookup(tmp_path / query, index=tmp_path / "index").flagged == []


def test_two_alone_cannot_tell_starter_code_from_a_copy(tmp_path):
    write(tmp_path / "class", workers(12, Given=GIVEN))
    result = indexer.compare(tmp_path / "class/w00", tmp_path / "class/w01")
    [pair] = result.pairs
    assert (pair.flagged, pair.reason) == (False, Reason.NO_CLASS)
    assert pair.coverage_a > 0.5
    assert Discount.COMMON not in {why for _, why in result.evidence(pair).a.discounted}
    [among_class] = indexer.compare("w00", "w01", classmates=tmp_path / "class").pairs
    assert (among_class.reason, among_class.coverage_a < 0.2) == (Reason.NOT_ALIKE, True)


LIBRARY = {f"Lib{n}": java(methods(700 + n, 30), f"Lib{n}") for n in range(4)}


@pytest.mark.parametrize("has_archive", [False, True])
def test_files_that_nearly_everyone_has_count_as_if_they_were_declared(tmp_path, has_archive):
    files = workers(14, **LIBRARY) | {"w00/Own.java": java(methods(101), "Mine")}
    for number in range(4):
        del files[f"w1{number}/Lib{number}.java"]
    write(tmp_path / "class", files)
    write(tmp_path / "given", {f"{name}.java": text for name, text in LIBRARY.items()})
    write(tmp_path / "earlier", idle(1, Own=java(methods(105), "Own"), **LIBRARY) | {"other/A.java": EXTRA})
    archive = [tmp_path / "earlier"] * has_archive
    undeclared, declared = (
        indexer.scan(tmp_path / "class", template=template, archive=archive, all_pairs=True)
        for template in ([], [tmp_path / "given"])
    )
    assert len(undeclared.flagged) == 1 + has_archive
    assert [(p.id, p.score) for p in undeclared.flagged] == [(p.id, p.score) for p in declared.flagged]
    assert {(p.id, p.similarity) for p in undeclared.pairs} >= {(p.id, p.similarity) for p in declared.pairs}
    assert set(standings(undeclared).values()) == {Standing.CHECKED}

    [crowd] = [group for group in undeclared.groups if group.kind is GroupKind.WIDESPREAD]
    lines = {line.strip() for line in crowd.excerpt.splitlines()}
    holders = {path[:3] for path, text in files.items() if lines <= set(map(str.strip, text.splitlines()))}
    assert set(crowd.members) - {"earlier/idle0"} == holders


def test_an_edited_copy_of_such_a_file_is_common_code_and_not_called_starter_code(tmp_path):
    edited = GIVEN.replace("class Given", "class Given2")
    files = workers(14, Given=GIVEN) | {"w00/Own.java": java(methods(101), "Mine"), "w00/Given.java": edited}
    result = indexer.scan(write(tmp_path, files))
    [pair] = result.flagged
    assert {kind for span, kind in result.evidence(pair).a.discounted if span.path == "Given.java"} == {Discount.COMMON}


@pytest.mark.parametrize("starter", ["class Main { }", EXTRA], ids=["short", "long"])
@pytest.mark.parametrize("is_declared", [False, True])
def test_a_leaked_solution_that_nearly_all_hand_in_beside_signed_starter_code_is_flagged(
    tmp_path, starter, is_declared
):
    files = {f"c{n:02}/Own.java": GIVEN for n in range(17)} | workers(3)
    files |= {path.replace("Own", "Main"): f"// By number {n}\n{starter}" for n, path in enumerate(files)}
    template = [write(tmp_path / "starter", {"Main.java": starter})] * is_declared
    result = indexer.scan(write(tmp_path / "class", files), template=template)
    assert {name for pair in result.flagged for name in (pair.a, pair.b)} == {f"c{n:02}" for n in range(17)}
