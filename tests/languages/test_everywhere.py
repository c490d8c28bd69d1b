"""Every command works in every language."""

import json
import random
import tarfile
from pathlib import Path

import pytest

import indexer
from indexer.languages.registry import CODE
from tests.programs import flagged, pairs, write
from tests.stores import location  # noqa: F401

_C = "int {name}(int {a}, int {b}) {{\n{body}    return {a};\n}}\n", "    if ({0} < {1}) {2} = {3};\n"
_JS = "function {name}({a}, {b}) {{\n{body}    return {a};\n}}\n", _C[1]
_PYTHON = "def {name}({a}, {b}):\n{body}    return {a}\n", "    if {0} < {1}:\n        {2} = {3}\n"
_BRACED = "    if {0} < {1} {{\n        {2} = {3};\n    }}\n"
FORMS = {
    ".java": _C,
    ".c": _C,
    ".cpp": _C,
    ".cs": _C,
    ".py": _PYTHON,
    ".ipynb": _PYTHON,
    **dict.fromkeys((".js", ".ts", ".tsx", ".html", ".vue"), _JS),
    ".kt": ("fun {name}() : Int {{\n    var {a} = one()\n    var {b} = two()\n{body}    return {a}\n}}\n", _C[1]),
    ".go": ("func {name}({a} int, {b} int) int {{\n{body}    return {a}\n}}\n", _BRACED),
    ".rs": ("fn {name}(mut {a}: i32, mut {b}: i32) -> i32 {{\n{body}    return {a};\n}}\n", _BRACED),
    ".r": ("{name} <- function({a}, {b}) {{\n{body}    {a}\n}}\n", "    if ({0} < {1}) {2} <- {3}\n"),
    ".hs": ("{name} {a} {b}\n{body}  | otherwise = {a}\n", "  | {0} < {1} = {3}\n"),
}
ENDINGS = [ending for ending in FORMS if ending in (".r", ".hs") or any(ending in one.endings for one in CODE)]


def functions(ending, seed, names="ab"):
    rng, (function, statement) = random.Random(seed), FORMS[ending]

    def expression(depth):
        if not depth:
            return rng.choice([*names, str(rng.randrange(2, 99))])
        return f"({expression(rng.randrange(depth))} {rng.choice('+-*/')} {expression(depth - 1)})"

    def body():
        return "".join(statement.format(expression(2), expression(1), names[0], expression(3)) for _ in range(4))

    return "".join(function.format(name=f"{names}{seed}x{n}", a=names[0], b=names[1], body=body()) for n in range(3))


def saved(ending, code):
    if ending == ".ipynb":
        return json.dumps({"cells": [{"cell_type": "code", "source": code}], "nbformat": 4})
    wrapper = {".java": "class Work {{\n{}}}\n", ".cs": "class Work {{\n{}}}\n", ".go": "package main\n{}"}
    return (wrapper | dict.fromkeys((".html", ".vue"), "<script>\n{}</script>\n")).get(ending, "{}").format(code)


def course(folder, ending):
    """Bo has Ann's code, and Cy has Old's. Ann and Di alone kept the starter code."""
    given = functions(ending, 1)
    files = {f"now/s{n}": functions(ending, 10 + n) for n in range(4)}
    files |= {"now/ann": given + functions(ending, 2), "now/bo": functions(ending, 2, "pq")}
    files |= {"now/di": given + functions(ending, 4), "starter": given}
    files |= {"now/cy": functions(ending, 3, "xy"), "then/old": functions(ending, 3), "then/e": functions(ending, 5)}
    write(folder, {f"{path}/work{ending}": saved(ending, code) for path, code in files.items()})


def test_every_language_with_a_grammar_is_tried():
    assert all(set(language.endings) & set(ENDINGS) for language in CODE)


@pytest.mark.slow
@pytest.mark.parametrize("ending", ENDINGS)
def test_scan_with_a_template_and_an_archive(tmp_path, ending):
    course(tmp_path, ending)
    given = {"template": tmp_path / "starter", "archive": tmp_path / "then"}
    result = indexer.scan(tmp_path / "now", **given)
    assert flagged(result) == pairs("ann bo", "cy then/old")
    assert not result.skipped
    assert all(result.evidence(pair).fragments for pair in result.flagged)
    best = indexer.scan(tmp_path / "now", method="lm", all_pairs=True, **given).pairs[:2]
    assert {frozenset((pair.a, pair.b)) for pair in best} == pairs("ann bo", "cy then/old")
    assert indexer.explain(tmp_path / f"now/bo/work{ending}", index=None).terms


@pytest.mark.slow
def test_an_index_holds_them_all(tmp_path, location):  # noqa: F811
    endings = [".ipynb", ".c", ".hs"]
    with indexer.Index(location) as index:
        for number, ending in enumerate(endings):
            course(folder := tmp_path / str(number), ending)
            index.add(folder / "now", collection=f"now{number}")
            index.add(folder / "starter", collection=f"now{number}", role="template")
            index.add(folder / "then", collection=f"then{number}", role="archive")
        for number, ending in enumerate(endings):
            result = index.check(f"now{number}")
            assert flagged(result) == pairs("ann bo", f"cy then{number}/old")
            assert all(result.evidence(pair).fragments for pair in result.flagged)
            query = write(tmp_path, {f"query{ending}": saved(ending, functions(ending, 5, "uv"))}) / f"query{ending}"
            assert [pair.b for pair in index.lookup(query).flagged] == [f"then{number}/e"]
            assert index.lookup(query, method="lm", all_pairs=True).pairs[0].b == f"then{number}/e"


@pytest.mark.slow
def test_a_stored_source_keeps_its_languages(tmp_path):
    course(tmp_path, ".hs")
    for file in tmp_path.rglob("*.hs"):
        file.rename(file.with_suffix(".answer"))
    (tmp_path / "plagindex.toml").write_text(
        'index = "index"\nlanguage = ["haskell=*.answer"]\n'
        '[[collection]]\nname = "now"\nsources = ["now"]\ntemplates = ["starter"]\n'
    )
    with indexer.Index(tmp_path / "index") as index:
        index.reindex(config=tmp_path / "plagindex.toml")
        assert flagged(index.check()) == pairs("ann bo")


@pytest.mark.slow
def test_a_released_index_takes_up_other_languages_and_no_case_about_shared_scripts(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "data/release-0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    root, collection = tmp_path / "course", "cs/2026/maze"
    people = {file.name.rsplit("_", 2)[0] for file in (root / "2026").glob("*.java")}
    for person in people:
        write(
            root / "2026",
            {
                f"{person}_{person[-4:]}71_grader.py": functions(".py", 1),
                f"{person}_{person[-4:]}72_run.sh": "javac *.java\n",
            },
        )
    for person, names in ("dalia_1004", "ab"), ("greta_1007", "pq"):
        write(
            root / "2026",
            {f"{person}_{person[-4:]}73_solver.hs": "".join(functions(".hs", n, names) for n in range(4))},
        )
    with indexer.Index(root / "index") as index:
        verdicts = [(review.id, review.verdict) for review in index.reviews()]
        for source in index.status().sources:  # They were somewhere else when the index was recorded.
            index.forget(source.path)
        index.add(root / "2026", collection=collection)
        index.add(root / "starter", collection=collection, role="template")
        [dalia] = [one for one in index.submissions(collection) if one.name == "dalia"]
        assert {"grader.py", "solver.hs"} < {file.path for file in dalia.files}
        assert [(review.id, review.verdict) for review in index.reviews()] == verdicts
        assert flagged(index.check(new=True)) == pairs("dalia greta")
