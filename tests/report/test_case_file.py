"""A case on paper and in the terminal: one page first, and nobody else's name."""

import random
import re
from dataclasses import replace

import pytest
from rich.console import Console

import indexer
from indexer.report import first_page
from indexer.report.classmates import Classmates
from indexer.report.html import write_case_files
from indexer.report.side_by_side import as_side_by_side
from indexer.results import Evidence, Fragment, Likeness, Side
from tests.report.browsers import printed_sheets
from tests.report.samples import course, one_match, pair, result, span

FIRST = course().pairs[0].id


@pytest.mark.parametrize("way", ["command line", "saved from the report", "printed from the report"])
def test_a_case_prints_with_its_evidence_and_nobody_else(page, visit, tmp_path, way):
    if way == "command line":
        page.goto(write_case_files(course(), tmp_path / "cases")[0].as_uri())
    else:
        visit(course(), f"case/{FIRST}")
        page.keyboard.press("c")
        page.get_by_label("Note").fill("Gita saw it, as did ORTEGA's friend and the Okafors")
    if way == "saved from the report":
        page.get_by_role("link", name="Case file").click()
        with page.expect_download() as saved:
            page.get_by_role("button", name="Save as its own page").click()
        saved.value.save_as(tmp_path / "case.html")
        assert not any(word in (tmp_path / "case.html").read_text() for word in ("Carl", "Gita", "Secret", "<script"))
        page.goto((tmp_path / "case.html").as_uri())
    text = " ".join(printed_sheets(page))
    for expected in (
        "Ann Lee and Bo Müller",
        "return sum;",
        "return acc;",
        "3 of the 10 others compared have this",
        "// and",
        "again",
    ):
        assert expected in text
    assert not any(name in text.lower() for name in ("carl", "ortega", "okafor", "gita"))


def a_project(name="Ann Lee"):
    """Forty matches of thirty lines, of which the 23rd is the only one that nobody else has."""
    bodies = ["".join(f"  work{n}({line});\n" for line in range(28)) for n in range(40)]
    preface = "  // about it\n" * 14
    methods = [f"void step{n}() {{\n{preface * (n == 22)}{body}}}" for n, body in enumerate(bodies)]
    text = "\n".join(methods)
    spans = [span("Main.java", text, method) for method in methods]
    fragments = tuple(Fragment(each, each, Likeness.IDENTICAL, 90, 3 * (n != 22)) for n, each in enumerate(spans))
    side, quotes = Side({"Main.java": text}, ()), tuple(f"comment {n} " * 4 for n in range(10))
    reasons = ("A reason of about the usual length, which takes more than a line to give.",) * 8
    evidence = Evidence(side, side, fragments, quotes, quotes, reasons, others=50)
    return result([pair(name, "Bo Müller")], evidence=evidence, command="compare")


@pytest.mark.parametrize(("name", "paper"), [("Ann Lee", "A4"), ("Maximiliane Wolfeschlegelstein " * 4, "Letter")])
def test_a_project_leads_with_one_page_and_the_rest_is_an_appendix(page, tmp_path, name, paper):
    page.goto(write_case_files(a_project(name), tmp_path)[0].as_uri())
    first, *appendix = printed_sheets(page, paper)
    for expected in (
        "Bo Müller",
        "80% 60%",
        "The strongest of 40 matches",
        "void step22()",
        "work22(2)",
        "are not evidence",
    ):
        assert expected in first
    assert "Appendix" in appendix[0]
    assert len(set(re.findall(r"work\d+\(27", " ".join(appendix)))) == 40
    page.get_by_label("With the appendix").uncheck()
    assert len(printed_sheets(page, paper)) == 1


def in_terminal(found):
    return "".join(as_side_by_side(found, Console(width=120, color_system=None)))


def test_compare_leads_with_one_page():
    first, appendix = in_terminal(a_project()).split(" Appendix ")
    assert first.count("\n") < 60
    assert "80% is matched in B" in first and "void step22()" in first and "work22(2)" in first
    assert "work22(27" in appendix and "comment 9" in appendix


_BODIES = [
    "int {v} = 0;\nfor (int cell : row) {{\n    {v} += cell * {n};\n}}\nreturn {v};",
    "int {v} = row.length;\nwhile ({v} > {n}) {{\n    {v} -= row[{v} - 1];\n}}\nreturn {v};",
    "if (row.length < {n}) {{\n    return -1;\n}}\nint {v} = row[0] ^ row[1];\nreturn {v} % {n};",
]
_COPIED = """int best = Integer.MIN_VALUE, run = 0, from = 0, width = 0;
for (int at = 0; at < row.length; at++) {
    run = Math.max(row[at], run + row[at]);
    if (run == row[at] && at % 3 != 1) { from = at; }
    if (run > best || run == best && at - from < width) { best = run; width = at - from + 1; }
}
return best * 31 + (from << 4) - width / 2;"""
_UNRELATED = "    void unrelated() {\n        System.out.println(new java.util.Date());\n    }\n"


def a_class(folder, seed):
    """Each of the others has their own and a friend's name in a comment, a string and a variable."""
    chance = random.Random(seed)
    names = ["".join(chance.choices("bdfgklmnprstvz", k=7)) for _ in range(14)]
    bodies = {"ann": _COPIED, "bo": _COPIED}
    for n, (name, friend) in enumerate(zip(names[:7], names[7:], strict=True)):
        body = _BODIES[n % 3].format(v=f"{friend}Sum", n=n + 2)
        bodies[name] = f'// by {name}\nSystem.out.println("{friend}" /* {name} */ + 4711{n}00);\n{body}'
    for name, body in bodies.items():
        lines = "".join(f"        {line}\n" for line in body.splitlines())
        (folder / name).mkdir(parents=True)
        text = f"class Grid {{\n{_UNRELATED}    int score(int[] row) {{\n{lines}    }}\n}}\n"
        (folder / name / "Grid.java").write_text(text)
    return names


@pytest.mark.parametrize("seed", range(3))
def test_the_rest_of_the_class_is_shown_at_the_same_function_and_names_nobody(tmp_path, seed):
    names = a_class(tmp_path, seed)
    found = indexer.scan([tmp_path], all_pairs=True)
    copy = next(each for each in found.pairs if (each.a, each.b) == ("ann", "bo"))
    evidence = found.evidence(copy)
    rest = Classmates(found).at(copy, evidence, evidence.fragments[first_page.strongest(evidence)[0]])
    assert "of 7 others" in rest.explanation and len(rest.passages) == 2
    for passage in rest.passages.values():
        assert passage.startswith('int score(int[] row) {\n    System.out.println("…" + …);\n')
        assert "name1" in passage and not any(name in passage for name in names)


def test_compare_and_its_case_file_show_the_rest_of_the_class(page, tmp_path):
    names = a_class(tmp_path / "class", 0)
    found = indexer.compare("ann", "bo", classmates=tmp_path / "class")
    [file] = write_case_files(found, tmp_path / "cases")
    page.goto(file.as_uri())
    for text in (in_terminal(found), printed_sheets(page)[0]):
        assert first_page.REST_OF_CLASS in text and "int name1" in text
    assert not any(name in file.read_text() + in_terminal(found) for name in names)
    assert first_page.REST_OF_CLASS not in in_terminal(replace(found, classmates=()))
    page.get_by_label("With classmates' passages").uncheck()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as its own page").click()
    for text in (saved.value.path().read_text(), " ".join(printed_sheets(page))):
        assert "best" in text and "name1" not in text and first_page.REST_OF_CLASS not in text


def test_a_classmates_passage_keeps_no_vowel_sign_of_a_name(tmp_path):
    a_class(tmp_path, 0)
    for number, path in enumerate(tmp_path.glob("???????/Grid.java")):
        path.write_text(path.read_text().replace("Sum", "प्रिया" + "क" * number))
    found = indexer.compare("ann", "bo", classmates=tmp_path)
    evidence = found.evidence(copy := found.pairs[0])
    rest = Classmates(found).at(copy, evidence, evidence.fragments[first_page.strongest(evidence)[0]])
    assert [passage.replace("…", "").isascii() for passage in rest.passages.values()] == [True, True]


def test_a_notebook_is_numbered_by_cell_and_line(page, visit):
    script = "# %% cell 2\nimport os\n\n# %% cell 5\nx = 1\ny = x + 2\nprint(y)\n"
    evidence = one_match(script, "y = x + 2\nprint(y)", path="lab.ipynb")
    side = replace(evidence.a, languages={"lab.ipynb": "notebook"})
    found = result([pair("a", "b")], evidence=replace(evidence, a=side, b=side), command="compare")
    assert re.search(r"5:2 │ y = x \+ 2 +│ 5:2 │", in_terminal(found))
    visit(found)
    margins = page.locator("[data-side=a] .line").evaluate_all("lines => lines.map(line => line.dataset.number)")
    assert margins == ["", "2:1", "2:2", "", "5:1", "5:2", "5:3"]
    assert "A: lab.ipynb, cell 5, lines 2–3" in printed_sheets(page)[0]


def test_a_classmates_passage_is_their_own_code_without_its_docstring(tmp_path):
    given = "def load(rows):\n    cells = [row.split() for row in rows]\n    return [len(cell) for cell in cells]\n"
    bodies = dict.fromkeys(
        ["ann", "bo"], "    parts = [row.split() for row in rows]\n    return sum(len(p) for p in parts)"
    )
    bodies["cy"] = "    while rows:\n        yield {1: rows.pop(), 2: (\n            'x'\n        )}"
    for name, body in bodies.items():
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "a.py").write_text(f'{given}\ndef solve(rows):\n    """a b c"""\n{body}\n')
    (tmp_path / "given.py").write_text(given)
    found = indexer.compare("ann", "bo", classmates=tmp_path / "class", template=tmp_path / "given.py")
    evidence = found.evidence(copy := found.pairs[0])
    [passage] = Classmates(found).at(copy, evidence, evidence.fragments[-1]).passages.values()
    assert passage == f"def solve(rows):\n{bodies['cy']}"
