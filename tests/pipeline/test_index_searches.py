import pytest

import indexer
from tests.programs import EVERY_DISGUISE, flagged, honest_class, java, methods, pairs, write


@pytest.fixture
def course(tmp_path):
    files = honest_class(15) | {"copy.java": java(methods(100), rename=True)}
    indexer.index(write(tmp_path / "hw", files), index=tmp_path / "index")
    return tmp_path


@pytest.mark.parametrize("method", ["evidence", "lm"])
def test_check_gives_what_scan_gives(course, method):
    checked = indexer.check(index=course / "index", method=method, all_pairs=True)
    assert checked.pairs == indexer.scan(course / "hw", method=method, all_pairs=True).pairs
    assert (checked.pairs[0].a, checked.pairs[0].b) == ("copy.java", "s000.java")


@pytest.mark.parametrize("method", ["evidence", "lm"])
def test_an_indexed_archive_gives_what_a_scanned_one_gives(course, method):
    old = write(course / "old", honest_class(30, 300) | {"source.java": java(methods(105), "Source")})
    indexer.index(old, role="archive", index=course / "index")
    checked = indexer.check(index=course / "index", method=method)
    assert checked.pairs == indexer.scan(course / "hw", archive=old, method=method).pairs
    assert pairs("s005.java old/source.java") <= flagged(checked)


def test_an_unrelated_collection_changes_nothing_inside_a_class(course):
    before = indexer.check("hw", index=course / "index", all_pairs=True).pairs
    indexer.index(write(course / "other", honest_class(40, 500)), index=course / "index")
    after = indexer.check("hw", index=course / "index", all_pairs=True).pairs
    assert [pair for pair in after if "/" not in pair.b] == before


def test_lookup_ranks_the_original_of_a_disguised_copy_first(course):
    write(course, {"Suspect.java": java(methods(107), **EVERY_DISGUISE)})
    result = indexer.lookup(course / "Suspect.java", index=course / "index", all_pairs=True)
    assert (result.pairs[0].a, result.pairs[0].b) == ("Suspect.java", "hw/s007.java")
    assert result.flagged == result.pairs[:1]
    assert result.evidence(result.pairs[-1]).reasons[0].startswith("Nothing stands out")


def test_lookup_labels_the_own_entry_and_does_not_flag_it(course):
    found = indexer.lookup(course / "hw/s000.java", index=course / "index").pairs
    assert [(pair.b, pair.label, pair.flagged) for pair in found] == [
        ("hw/s000.java", "own entry", False),
        ("hw/copy.java", "", True),
    ]


def test_an_identical_file_from_elsewhere_is_no_own_entry(course):
    write(course, {"mail/s003.java": java(methods(103))})
    [pair] = indexer.lookup(course / "mail/s003.java", index=course / "index").pairs
    assert (pair.b, pair.label, pair.flagged) == ("hw/s003.java", "same name", True)


@pytest.mark.parametrize("method", ["evidence", "lm"])
def test_lookup_leaves_out_the_starter_code_of_what_it_finds(tmp_path, method):
    starter, index = methods(1, 8), tmp_path / "index"
    write(tmp_path, {f"hw/s{n}.java": java(starter + methods(100 + n, 1)) for n in range(2)})
    write(tmp_path, {"starter/Main.java": java(starter), "New.java": java(starter + methods(50, 1))})
    indexer.index(tmp_path / "hw", index=index)
    indexer.index(tmp_path / "starter", collection="hw", role="template", index=index)
    assert indexer.lookup(tmp_path / "New.java", index=index, method=method).pairs == []


@pytest.mark.parametrize("identical", [True, False])
def test_lookup_names_everyone_who_has_a_leaked_solution(course, identical):
    ring = {f"r{n:02}.java": java(methods(1), "Main" if identical else f"C{n}") for n in range(15)}
    indexer.index(write(course / "old", ring), role="archive", index=course / "index")
    write(course, {"New.java": java(methods(1), rename=True)})
    assert {pair.b for pair in indexer.lookup(course / "New.java", index=course / "index").pairs} == {
        f"old/{n}" for n in ring
    }


def test_a_solution_is_evidence_although_a_later_assignment_starts_from_it(course):
    index, solution = course / "index", methods(104)
    indexer.index(write(course / "staff", {"Key.java": java(solution, "Key")}), role="reference", index=index)
    indexer.index(write(course / "next", {f"n{n}.java": java(solution + methods(n)) for n in range(3)}), index=index)
    indexer.index(
        write(course / "given", {"Main.java": java(solution)}), collection="next", role="template", index=index
    )
    assert flagged(indexer.check("hw", index=index)) == pairs("copy.java s000.java", "s004.java staff/Key.java")


def test_each_part_of_a_long_file_finds_its_source(course):
    padding = [methods(900 + n, 6) for n in range(3)]
    write(
        course, {"Long.java": java([*methods(102), *padding[0], *padding[1], *methods(109), *padding[2]], rename=True)}
    )
    assert {pair.b for pair in indexer.lookup(course / "Long.java", index=course / "index").pairs} == {
        "hw/s002.java",
        "hw/s009.java",
    }


def test_a_case_can_be_compared_after_a_rewrite(course):
    [case] = indexer.check(new=True, index=course / "index").pairs
    write(course, {"hw/copy.java": java(methods(77))})
    indexer.reindex(index=course / "index")
    assert indexer.check(index=course / "index").pairs == []
    [pinned] = indexer.compare_case(case.id, index=course / "index").pairs
    assert (pinned.id, pinned.flagged, pinned.coverage_a) == (case.id, True, 1)


def test_explain_scores_terms_against_the_index(course):
    terms = indexer.explain(course / "hw/s000.java", index=course / "index").terms
    [name] = [term for term in terms if term.field == "classes"]
    assert (name.text, name.other_files) == ("Main", 15)
    assert sum(term.in_query for term in terms if term.field == "ngrams") == indexer.LanguageModel().terms_per_field
