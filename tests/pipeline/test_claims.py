"""Each kind of statement is counted again from the raw texts, with another lexer and no normal form."""

import random
import re

import javalang
import pytest

import indexer
from indexer.results import Discount, Likeness
from tests.programs import honest_class, java, methods, write

SHARED, STARTER = methods(1, 2, 8), methods(2, 3)
REMARK, TOAST = "// tallies the wieghted colums of every table\n", 'System.out.println("all colums tallied");\n'


def lexemes(text):
    return list(javalang.tokenizer.tokenize(text + "\n"))


def skeleton(text):
    """Without the names that are not called or qualified."""
    found = lexemes(text)
    around = zip([None, *found], found, [*found[1:], None], strict=False)
    return " ".join(
        "_"
        if isinstance(one, javalang.tokenizer.Identifier) and "." not in (a and a.value, b and b.value)
        else one.value
        for a, one, b in around
    )


def shown(evidence, fragment):
    return [
        side.texts[span.path][span.start : span.end]
        for side, span in ((evidence.a, fragment.a), (evidence.b, fragment.b))
    ]


@pytest.fixture(scope="module", params=range(2))
def course(request, tmp_path_factory):
    """Five have the shared methods, two of them as twins. Three have the comment, and two the string."""
    rng, folder = random.Random(request.param), tmp_path_factory.mktemp("claims")
    styles = [{}, {"rename": True}, {"comments": True, "one_line": True}, {"rename": True, "reorder": True}]
    texts = {f"h{n:02}": java(STARTER + methods(rng.randrange(10**6))) for n in range(30)}
    texts |= {f"c{n}": java(STARTER + SHARED + methods(rng.randrange(10**6), 1), **one) for n, one in enumerate(styles)}
    texts["c4"] = texts["c0"] = texts["c0"].replace("return", REMARK + "return")
    texts["c1"] = texts["c1"].replace("return", REMARK + "return")
    texts |= {f"d{n}": java(STARTER + methods(3), **one) for n, one in enumerate([{}, {"while_loops": True}])}
    texts |= {name: texts[name].removesuffix("}\n") + f"void say() {{ {TOAST} }} }}" for name in ("d0", "d1")}
    write(
        folder, {f"class/{name}/Main.java": text for name, text in texts.items()} | {"starter/Main.java": java(STARTER)}
    )
    result = indexer.scan(folder / "class", template=folder / "starter", all_pairs=True)
    assert len(result.flagged) == 11
    return texts, result, [(pair, result.evidence(pair)) for pair in result.pairs[:60]]


def test_identical_and_renamed_are_true_of_the_spans(course):
    seen = set()
    for _, evidence in course[2]:
        for fragment in evidence.fragments:
            a, b = (lexemes(text) for text in shown(evidence, fragment))
            changed = {(x.value, y.value) for x, y in zip(a, b, strict=False) if x.value != y.value}
            assert (fragment.likeness is Likeness.IDENTICAL) == (len(a) == len(b) and not changed)
            if fragment.likeness is Likeness.RENAMED:
                assert len({skeleton(text) for text in shown(evidence, fragment)}) == 1
                assert changed == set(fragment.renamed)
            for old, new in fragment.renamed:
                assert old != new and old in {x.value for x in a} and new in {y.value for y in b}
            seen.add(fragment.likeness)
    assert seen == set(Likeness)


def test_restructured_code_has_the_same_values_and_library_calls(course):
    def values(text):
        return {*re.findall(r"\b\d{2,}\b|(?<=\.)\w+(?=\()", text)}

    found = [shown(e, f) for _, e in course[2] for f in e.fragments if f.likeness is Likeness.RESTRUCTURED]
    assert found and all(values(a) == values(b) for a, b in found)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("n += x * 3; n ^= k; }", "n += x * 3; } n ^= k;"),
        ("'{'", "'}'"),
        ("break", "continue"),
        ("true", "false"),
        ("Math.max", "Math.min"),
        ("n - k", "k - n"),
        ("List<Integer> seen", "Set<Integer> seen"),
    ],
)
def test_a_change_of_meaning_is_neither_identical_nor_renamed(tmp_path, old, new):
    text = """class T { static int count(int[] xs, int k, List<Integer> seen) { int n = 0; boolean odd = k > 2;
        for (int x : xs) { if (x > k) { n += x * 3; n ^= k; } if (x == '{') { odd = true; break; } seen.add(n - k);
        k = Math.max(k, x * 5); } return odd ? n + k * 2 : n % 11; } }"""
    write(tmp_path, {"a.java": text, "b.java": text.replace(old, new)})
    result = indexer.compare(tmp_path / "a.java", tmp_path / "b.java")
    [fragment] = result.evidence(result.pairs[0]).fragments
    assert fragment.likeness is (Likeness.RESTRUCTURED if "List" in old else Likeness.SIMILAR)
    assert not fragment.renamed


def test_the_number_of_others_who_have_a_fragment_counts_twins(course):
    texts, _, explained = course
    counts = []
    for pair, evidence in explained:
        for fragment in evidence.fragments:
            if fragment.tokens > 40 and fragment.likeness is not Likeness.SIMILAR:
                wanted = skeleton(shown(evidence, fragment)[0])
                others = sum(wanted in skeleton(text) for name, text in texts.items() if name not in (pair.a, pair.b))
                assert fragment.shared_by == others
                counts.append(others)
    assert {0, 3} <= set(counts)


def test_quotes_are_in_both_and_as_rare_as_stated(course):
    texts, _, explained = course
    seen = set()
    for pair, evidence in explained:
        for what, quotes in ("comment", evidence.shared_comments), ("string", evidence.shared_strings):
            for quote in quotes:
                holders = {name for name, text in texts.items() if quote in text}
                [sentence] = [one for one in evidence.reasons if one.startswith(f"Both have {len(quotes)} {what}")]
                assert {pair.a, pair.b} <= holders
                assert len(holders) - 2 <= int((re.findall(r"at most (\d+)", sentence) or [0])[0])
                seen.add(what)
    assert seen == {"comment", "string"}


def test_only_what_the_template_has_is_called_starter_code(course):
    starter, found = skeleton(java(STARTER)), 0
    for _, evidence in course[2]:
        for span, why in evidence.a.discounted:
            if why is Discount.STARTER:
                assert skeleton(evidence.a.texts[span.path][span.start : span.end]) in starter
                found += 1
    assert found


@pytest.mark.parametrize("seed", range(4))
def test_shares_are_those_of_the_lexemes_that_were_copied(tmp_path, seed):
    def size(program):
        return len(lexemes(java(program)))

    copied, own = methods(10 + seed, 2 + seed, 12), methods(20 + seed, 2, 12)
    files = {
        "a/Part.java": java(STARTER + copied + own),
        "a/Rest.java": java(methods(30, 1, 12)),
        "t/T.java": java(STARTER),
    }
    write(tmp_path, files | {"b/All.java": java(STARTER + copied, rename=True)})
    result = indexer.compare(tmp_path / "a", tmp_path / "b", template=tmp_path / "t")
    [pair] = result.pairs
    assert pair.coverage_a == pytest.approx(size(copied) / size(copied + own + methods(30, 1, 12)), abs=0.04)
    assert pair.coverage_b == pytest.approx(1, abs=0.01)
    assert [file.path for file in pair.files_a] == ["Part.java", "Rest.java"]
    assert [file.share for file in pair.files_a] == pytest.approx([size(copied) / size(copied + own), 0], abs=0.04)
    assert f"{pair.coverage_a:.0%} of A's own code" in " ".join(result.evidence(pair).reasons)


def test_what_other_pairs_reach_is_what_the_result_lists(course):
    texts, result, explained = course
    for pair, evidence in explained:
        highest = max(other.similarity for other in result.pairs if other != pair and not other.flagged)
        assert f"they are {pair.similarity:.0%} alike" in evidence.reasons[1] or pair.similarity > 0.99
        assert f"closest unflagged one is {highest:.0%} alike" in evidence.reasons[1]
        assert evidence.others == len(texts) - 2


def test_identical_files_cover_each_other_wholly_in_either_order(tmp_path):
    text = java(methods(1) + methods(1))
    write(tmp_path, {"x.java": text, "y.java": text})
    for a, b in ("x.java", "y.java"), ("y.java", "x.java"):
        [pair] = indexer.compare(tmp_path / a, tmp_path / b).pairs
        assert (pair.coverage_a, pair.coverage_b) == (1, 1)


@pytest.mark.parametrize(("honest", "is_said"), [(0, False), (1, True), (18, True), (19, False)])
def test_a_flag_in_a_small_class_says_how_little_its_rarity_shows(tmp_path, honest, is_said):
    write(tmp_path, honest_class(honest) | {"a.java": java(SHARED), "b.java": java(SHARED, rename=True)})
    result = indexer.scan(tmp_path, all_pairs=True)
    assert len(result.flagged) == 1
    said = [pair for pair in result.pairs[:3] if "Among so few" in " ".join(result.evidence(pair).reasons)]
    assert said == list(result.flagged) * is_said


@pytest.mark.parametrize(("indexed", "is_said"), [(5, True), (100, False)])
def test_those_whom_a_lookup_passed_over_were_compared_too(tmp_path, indexed, is_said):
    write(tmp_path / "class", honest_class(indexed) | {"a.java": java(SHARED)})
    write(tmp_path, {"query.java": java(SHARED, rename=True)})
    with indexer.Index(tmp_path / "index") as index:
        index.add(tmp_path / "class")
        result = index.lookup(tmp_path / "query.java")
        [pair] = result.flagged
        assert ("Among so few" in " ".join(result.evidence(pair).reasons)) == is_said
