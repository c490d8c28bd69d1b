import random
from dataclasses import replace
from pathlib import Path

import pytest

import indexer
from indexer import workers
from indexer.results import Discount, GroupKind, Likeness, Standing
from tests.programs import EVERY_DISGUISE, flagged, honest_class, java, methods, pairs, write

EXAMPLES = Path(__file__).parents[2] / "examples"


def standing(result, name):
    return next(entry for entry in result.submissions if entry.name == name)


@pytest.mark.parametrize("style", [*({name: True} for name in EVERY_DISGUISE), EVERY_DISGUISE], ids="+".join)
def test_no_disguise_hides_a_copy(tmp_path, style):
    files = honest_class(12) | {"copy.java": java(methods(100), **style)}
    [pair] = indexer.scan(write(tmp_path, files)).pairs
    assert (pair.a, pair.b) == ("copy.java", "s000.java")
    assert min(pair.coverage_a, pair.coverage_b) > (0.6 if "extract_methods" in style else 0.95)


@pytest.mark.parametrize("size", [2, 3, 30, 300])
def test_an_honest_class_has_no_flag_and_a_copy_in_it_has_one(tmp_path, size):
    assert indexer.scan(write(tmp_path, honest_class(size))).pairs == []
    write(tmp_path, {"copy.java": java(methods(101), **EVERY_DISGUISE)})
    assert flagged(indexer.scan(tmp_path)) == pairs("copy.java s001.java")


def test_a_disguised_copy_is_found_below_a_verbatim_one(tmp_path):
    copies = {
        "same.java": java(methods(100), "Same"),
        "sly.java": java(methods(100)[:2] + methods(9, 1), **EVERY_DISGUISE),
    }
    result = indexer.scan(write(tmp_path, honest_class(20) | copies))
    assert flagged(result) == pairs("s000.java same.java", "s000.java sly.java", "same.java sly.java")
    assert [group.members for group in result.groups] == [("s000.java", "same.java", "sly.java")]


def test_splitting_and_renaming_files_hides_nothing(tmp_path):
    split = {f"split/src/Part{n}.java": java([one], f"Part{n}", rename=True) for n, one in enumerate(methods(100))}
    [pair] = indexer.scan(write(tmp_path, honest_class(8) | split)).pairs
    assert (pair.a, pair.b, pair.coverage_a, pair.coverage_b) == ("s000.java", "split", 1, 1)


def test_one_stolen_method_in_a_large_project_is_found(tmp_path):
    files = {f"p{p}/F{f}.java": java(methods(100 * p + f, 5), f"F{f}") for p in range(8) for f in range(8)}
    stolen = methods(9999, 1, 7)
    files["p7/F5.java"] = java(methods(705, 5) + stolen, "F5")
    files["p0/F3.java"] = java(stolen + methods(3, 5), "F3", rename=True)
    result = indexer.scan(write(tmp_path, files))
    assert flagged(result) == pairs("p0 p7")
    longest = max(result.evidence(result.pairs[0]).fragments, key=lambda fragment: fragment.tokens)
    assert (longest.a.path, longest.b.path, longest.likeness) == ("F3.java", "F5.java", Likeness.RENAMED)


def test_patchwork_shows_its_combined_coverage(tmp_path):
    patched = java([*methods(100, 4)[:2], *methods(101, 4)[:2]], rename=True)
    result = indexer.scan(write(tmp_path, honest_class(15, count=4) | {"quilt.java": patched}))
    assert flagged(result) == pairs("quilt.java s000.java", "quilt.java s001.java")
    assert all(pair.coverage_a < 0.7 for pair in result.pairs)
    assert standing(result, "quilt.java").combined_coverage > 0.95


@pytest.mark.parametrize("size", [3, 20])
def test_starter_code_is_no_evidence_and_no_excuse(tmp_path, size):
    old, new = methods(1, 10), methods(1, 8) + methods(2, 2)
    files = {
        f"class/s{n}.java": java([new, old][n % 2] + methods(100 + n, 1)).replace("a + b", "b + a") for n in range(size)
    }
    files |= {"class/copy.java": java(new + methods(100, 1), rename=True), "class/idle.java": java(new)}
    write(tmp_path, files | {"old/Main.java": java(old), "new/Main.java": java(new)})
    result = indexer.scan(tmp_path / "class", template=[tmp_path / "old", tmp_path / "new"])
    assert flagged(result) == pairs("copy.java s0.java")
    assert min(result.pairs[0].coverage_a, result.pairs[0].coverage_b) > 0.9
    assert standing(result, "idle.java").standing == Standing.TOO_LITTLE
    assert Discount.STARTER in {reason for _, reason in result.evidence(result.pairs[0]).a.discounted}


def test_undeclared_starter_code_is_one_group_and_accuses_nobody(tmp_path):
    files = {f"s{n:02}.java": java(methods(1, 10) + methods(100 + n, 1)) for n in range(25)}
    result = indexer.scan(write(tmp_path, files | {f"idle{n}.java": java(methods(1, 10)) for n in range(3)}))
    assert result.pairs == []
    [group] = result.groups
    assert (group.kind, len(group.members)) == (GroupKind.WIDESPREAD, 28)
    assert group.excerpt in files["s00.java"]


@pytest.mark.parametrize("size", [3, 4, 8, 30])
def test_undeclared_starter_code_accuses_nobody_in_any_class_or_archive(tmp_path, size):
    starter = methods(1, 6)
    write(tmp_path / "class", {f"s{n}.java": java(starter + methods(100 + n, 2)) for n in range(size)})
    old = honest_class(40, 500) | {"blank.java": java(starter), "earlier.java": java(starter + methods(7, 2))}
    result = indexer.scan(tmp_path / "class", archive=write(tmp_path / "old", old))
    assert result.pairs == []
    assert {group.kind for group in result.groups} == {GroupKind.WIDESPREAD}


def test_two_undeclared_versions_of_starter_code_are_two_groups(tmp_path):
    files = {f"s{n:02}.java": java(methods(int(n < 10), 6) + methods(100 + n, 1)) for n in range(30)}
    result = indexer.scan(write(tmp_path, files))
    assert (result.pairs, [len(group.members) for group in result.groups]) == ([], [20, 10])


def test_a_stolen_file_counts_although_main_never_calls_it(tmp_path):
    main = "class Main { public static void main(String[] arguments) { System.out.println(arguments[0]); } }"
    files = {f"p{p}/F{f}.java": java(methods(100 * p + f, 3, 7), f"F{f}") for p in range(6) for f in range(6)}
    files |= {f"p{p}/Main.java": main for p in range(6)} | {"p0/F0.java": files["p5/F5.java"]}
    assert flagged(indexer.scan(write(tmp_path, files))) == pairs("p0 p5")


def test_a_solution_that_most_of_a_class_copied_is_flagged(tmp_path):
    copies = {f"c{n:02}.java": java(methods(1), f"C{n}", rename=n % 2, while_loops=n % 3) for n in range(21)}
    result = indexer.scan(write(tmp_path, honest_class(9) | copies))
    assert [group.members for group in result.groups if group.kind == GroupKind.LINKED] == [tuple(copies)]


def test_accessors_and_input_helpers_are_no_evidence(tmp_path):
    routine = "".join(
        f"int f{n}; int get{n}() {{ return f{n}; }} void set{n}(int v) {{ f{n} = v; }}\n" for n in range(30)
    )
    routine += """String next() { while (st == null || !st.hasMoreTokens()) st = new StringTokenizer(in.readLine());
        return st.nextToken(); } int nextInt() { return Integer.parseInt(next()); }
        static boolean isVisible(int c) { return 33 <= c && c <= 126; }
        String word() { StringBuilder text = new StringBuilder(); int c = in.read();
            if (c < 0) throw new NoSuchElementException();
            while (isVisible(c)) { text.appendCodePoint(c); c = in.read(); } return text.toString(); }"""
    files = {f"s{n}.java": java(methods(100 + n, 2)).replace("{", "{" + routine, 1) for n in range(2)}
    assert indexer.scan(write(tmp_path, files)).pairs == []


@pytest.mark.parametrize("size", [{}, {"count": 1, "statements": 2}])
def test_a_shared_licence_header_is_a_lead_and_no_case(tmp_path, size):
    rng = random.Random(0)
    header = "/* " + " ".join("".join(rng.choices("abcdefghij", k=6)) for _ in range(600)) + " */\n"
    files = honest_class(10, **size)
    files |= {name: header + files[name] for name in ("s000.java", "s001.java")}
    result = indexer.scan(write(tmp_path, files))
    assert result.pairs == []
    assert [(pair.a, pair.b) for pair in result.closest if pair.reason.is_lead] == [("s000.java", "s001.java")]


def test_the_task_s_text_that_several_pasted_is_not_even_a_lead(tmp_path):
    header = "/* " + " ".join(f"rule{number}" for number in range(600)) + " */\n"
    files = honest_class(30)
    files |= {name: header + files[name] for name in list(files)[:4]}
    result = indexer.scan(write(tmp_path, files))
    assert result.pairs == [] and not any(pair.reason.is_lead for pair in result.closest)


def test_submissions_of_comments_alone_are_too_little_to_judge(tmp_path):
    note = "// " + " ".join(f"excuse{number}" for number in range(80)) + "\n"
    result = indexer.scan(write(tmp_path, {"ann.java": note, "bo.java": note + "// Sorry."}), all_pairs=True)
    assert result.flagged == []
    assert {entry.standing for entry in result.submissions} == {Standing.TOO_LITTLE}


def test_tiny_programs_are_too_little_to_judge(tmp_path):
    hello = 'class A { public static void main(String[] a) { System.out.println("Hello, world"); } }'
    result = indexer.scan(write(tmp_path, {f"s{n}.java": hello for n in range(5)}))
    assert result.pairs == []
    assert {entry.standing for entry in result.submissions} == {Standing.TOO_LITTLE}


def test_hundreds_of_identical_submissions_get_a_row_each(tmp_path):
    same = {f"t{n:03}.java": java(methods(1)) + "\n" * n for n in range(200)}
    result = indexer.scan(write(tmp_path, honest_class(5) | same))
    assert len(result.pairs) == 199
    assert [(group.kind, group.members) for group in result.groups] == [(GroupKind.IDENTICAL, tuple(same))]


def test_attempts_are_searched_but_two_people_get_one_case(tmp_path):
    def attempt(user, minute):
        return f"hw_{user}_attempt_2026-03-01-14-{minute:02}-00_Main.java"

    files = {attempt(f"u{n}", 0): java(methods(100 + n)) for n in range(6)}
    files |= {attempt("u0", 1): java(methods(100), rename=True), attempt("u1", 1): java(methods(100), comments=True)}
    files[attempt("u1", 2)] = java(methods(50))
    result = indexer.scan(write(tmp_path, files))
    [pair] = result.pairs
    assert [standing(result, name).submission.owners[0].name for name in (pair.a, pair.b)] == ["u0", "u1"]


def test_archives_are_matched_with_the_class_but_not_with_each_other(tmp_path):
    write(tmp_path / "now/hw", honest_class(6))
    old = honest_class(6, 200) | {"source.java": java(methods(103), rename=True), "twin.java": java(methods(200), "T")}
    result = indexer.scan(tmp_path / "now/hw", archive=write(tmp_path / "2025", old))
    assert flagged(result) == pairs("s003.java 2025/source.java")


def test_fragments_mark_the_copied_lines_and_count_others(tmp_path):
    shared = methods(1, 1, 9)
    files = {f"t{n}.java": java(methods(10 + n, 1, 2) + shared, rename=n == 1) for n in range(3)}
    result = indexer.scan(write(tmp_path, honest_class(12) | files))
    evidence = result.evidence(next(pair for pair in result.pairs if (pair.a, pair.b) == ("t0.java", "t1.java")))
    fragment = max(evidence.fragments, key=lambda fragment: fragment.tokens)
    marked = files["t0.java"][fragment.a.start : fragment.a.end]
    assert marked.startswith("static int step1x0(")
    assert marked.rstrip("\n}").endswith("return a + b + c + d;")
    assert files["t0.java"].splitlines()[fragment.a.first_line - 1].startswith("static int step1x0(")
    assert (fragment.likeness, fragment.shared_by) == (Likeness.RENAMED, 1)
    assert ("cells", "table") in fragment.renamed


@pytest.mark.parametrize("seed", range(3))
def test_results_do_not_depend_on_names_order_or_workers(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    texts = [java(methods(rng.randrange(25), 6)[: rng.randrange(2, 7)], f"C{n}", rename=n % 2) for n in range(60)]

    def scores(folder, order):
        write(tmp_path / folder, {f"{place:02}.java": texts[number] for place, number in enumerate(order)})
        found = indexer.scan(tmp_path / folder, all_pairs=True).pairs
        return {
            frozenset(order[int(name[:2])] for name in (pair.a, pair.b)): (pair.score, pair.flagged) for pair in found
        }

    expected = scores("sorted", range(60))
    monkeypatch.setattr(workers, "core_count", lambda: 1 + 2 * seed)
    assert scores("shuffled", rng.sample(range(60), 60)) == expected


def test_compare_is_symmetric(tmp_path):
    write(tmp_path, {"x.java": java(methods(1, 4)), "y.java": java(methods(1, 2) + methods(2, 1), **EVERY_DISGUISE)})
    [forth], [back] = (
        indexer.compare(tmp_path / a, tmp_path / b).pairs for a, b in (("x.java", "y.java"), ("y.java", "x.java"))
    )
    assert min(forth.coverage_a, forth.coverage_b) > 0.4
    assert forth == replace(
        back,
        a=back.b,
        b=back.a,
        coverage_a=back.coverage_b,
        coverage_b=back.coverage_a,
        files_a=back.files_b,
        files_b=back.files_a,
    )
    assert (forth.a, back.a) == ("x.java", "y.java")


def test_prose_goes_through_the_same_pipeline(tmp_path):
    rng = random.Random(1)
    vocabulary = ["".join(rng.choices("abcdeilmnoprstu", k=7)) for _ in range(3000)]

    def essay(length):
        return " the ".join(" ".join(rng.choices(vocabulary, k=3)) for _ in range(length)) + ". "

    task, passage = essay(40), essay(30)
    files = {f"class/s{n}/report.txt": task + essay(150) + passage * (n < 2) + essay(50) for n in range(4)}
    write(tmp_path, files | {"task.txt": task})
    result = indexer.scan(tmp_path / "class", template=tmp_path / "task.txt", prose=True)
    assert flagged(result) == pairs("s0 s1")
    span = max(result.evidence(result.pairs[0]).fragments, key=lambda fragment: fragment.tokens).a
    assert files["class/s0/report.txt"][span.start : span.end] == passage.rstrip(". ")


@pytest.fixture(scope="module")
def partial_copy():
    result = indexer.compare("jonas", "leila", classmates=EXAMPLES / "course", template=EXAMPLES / "starter")
    return result.evidence(result.pairs[0])


def test_the_last_line_of_own_code_does_not_join_the_starter_code_after_it(partial_copy):
    given = (EXAMPLES / "starter/maze.py").read_text()
    for side in partial_copy.a, partial_copy.b:
        spans = [span for span, discount in side.discounted if discount is Discount.STARTER]
        assert len(spans) == 3
        assert all(side.texts[span.path][span.start : span.end] in given for span in spans)


def test_a_signature_that_the_class_has_is_no_match_even_in_a_short_function(partial_copy):
    [fragment] = partial_copy.fragments
    assert partial_copy.a.texts["maze.py"][fragment.a.start :].startswith("def fill_dead_ends")
