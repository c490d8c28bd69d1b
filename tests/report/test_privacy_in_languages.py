"""Mark Page is made of everyday words, so only the place where they stand shows that they are a name."""

import json
import re
from dataclasses import replace

import pytest

import indexer
from indexer.languages.notebook.conventions import CONVENTIONS
from indexer.languages.registry import CODE, language_named
from indexer.model import Commit, Content, File
from indexer.report.anonymous import anonymized
from indexer.report.privacy.third_parties import CasePrivacy
from indexer.report.syntax import colours_of
from indexer.results import Appearance, Arrival
from tests.report.samples import entry, one_match, pair, result

_SLASHES = '// ask mark page\n/* Author: will */\n%s = "from mark page";\n'
_SCRIPT = _SLASHES % "let zubiriSum" + "let s = `by mark page ${1}`;\n"
TEXTS = {
    "java": "class A {\n" + _SLASHES % "String zubiriSum" + "}",
    "python": '"""Name: will\n\nask mark page"""\n__author__ = "will"\n'
    'if a:  # mark page\n    zubiri_sum = f"{a} mark page"',
    "notebook": "# %% cell 123\n!cd /drive/mark page\n%cd mark page\nif a: zubiri = 1  # Name: will\n",
    "c": _SLASHES % "static char *zubiriSum" + "#pragma by mark page\n#if 0\nmark page\n#endif\n",
    "cpp": _SLASHES % "auto zubiriSum" + 'const auto s = R"(mark page)";\n',
    "javascript": _SCRIPT + "let view = <p>ask mark page</p>;\n",
    "typescript": _SCRIPT,
    "tsx": _SCRIPT + "let view = <p>ask mark page</p>;\n",
    "html": _SCRIPT + "<!-- mark page\n",
    "vue": _SCRIPT,
    "csharp": "#region mark page\nclass A {\n" + _SLASHES % "string zubiriSum" + "}\n#endregion\n",
    "kotlin": _SLASHES % "val zubiriSum",
    "go": "package main\n" + _SLASHES % "var zubiriSum",
    "rust": "//! mark page\nfn f() {\n" + _SLASHES % "let zubiriSum" + "}",
    "haskell": '-- Name: will\n{- ask mark page -}\nzubiriSum = let a = "mark page" in a\n',
    "scheme": ';; Name: will\n(define zubiri-sum "mark page") ; mark page\n',
    "ocaml": '(* Name: will *)\n(* mark page *)\nlet zubiri_sum = "mark page"\n',
    "matlab": "% Name: will\nif a, zubiri = 'mark page'; end % mark page\n",
    "sql": "-- Name: will\nSELECT zubiri FROM a WHERE b = 'mark page';\n",
    "gas": '# Name: will\n# mark page\n  zubiri %eax\n.ascii "mark page"\n',
}


def written_in(language, text):
    path, content = f"work{language_named(language).endings[0]}", Content.of(text, language)
    entries = [entry(name) for name in ("ann", "bo", "Mark Page")]
    entries = [replace(one, submission=replace(one.submission, files=(File(path, content.digest),))) for one in entries]
    evidence = one_match(text, text, path=path)
    side = replace(evidence.a, languages={path: language})
    found = result([pair("ann", "bo")], entries, replace(evidence, a=side, b=side))
    return replace(found, texts={content.digest: text})


def anonymous_text(found, folder):
    hidden = anonymized(found, folder / "key.csv")
    [(path, text)] = hidden.evidence(hidden.pairs[0]).a.texts.items()
    return path, text


@pytest.mark.parametrize("language", [*(language.name for language in CODE), *list(TEXTS)[-6:]])
def test_names_are_hidden_and_code_is_coloured(tmp_path, language):
    found = written_in(language, TEXTS[language])
    path, anonymous = anonymous_text(found, tmp_path)
    assert re.findall("mark|page|will|zubiri", anonymous) == []
    assert path == f"work{language_named(language).endings[0]}"
    [in_case_file] = CasePrivacy(found).of(found.pairs[0], found.evidence(found.pairs[0]))[0].a.texts.values()
    assert re.findall("mark|page", in_case_file) == []
    assert "zubiri" in in_case_file
    assert "comment" in colours_of(TEXTS[language], language)


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", 'def mark(self, page):\n    """name: the list"""\n    return sorted(enumerate(page), key=len)'),
        ("haskell", "mark page = case page of\n  _ -> let x = 1 in x"),
    ],
)
def test_the_languages_own_words_stay(tmp_path, language, code):
    assert anonymous_text(written_in(language, code), tmp_path)[1] == code


def test_a_notebooks_cells_keep_their_numbers(tmp_path):
    assert CONVENTIONS.cells(anonymous_text(written_in("notebook", TEXTS["notebook"]), tmp_path)[1]) == [(2, 123)]


def test_a_case_file_tells_when_lines_appeared_and_anonymous_output_does_not(tmp_path):
    found = written_in("python", "a = 1")
    evidence = found.evidence(found.pairs[0])
    came = Appearance(1, (Arrival(Commit("c0ffee", "2026-03-01", branch="from-MarkPage"), 1),))
    found = replace(found, evidence=lambda _: replace(evidence, a=replace(evidence.a, appearance=came)))
    [arrival] = CasePrivacy(found).of(found.pairs[0], found.evidence(found.pairs[0]))[0].a.appearance.arrivals
    assert (arrival.commit.id, arrival.commit.branch) == ("c0ffee", "from-AnotherStudent1")
    hidden = anonymized(found, tmp_path / "key.csv")
    shown = hidden.evidence(hidden.pairs[0])
    assert shown.a.appearance is shown.b.appearance is None


def test_another_commits_version_goes_by_its_works_alias(tmp_path):
    ann, bo = entry("ann"), entry("bo")
    earlier = replace(ann, name="ann@c0ffee12", submission=replace(ann.submission, version=Commit("c0ffee12", "")))
    hidden = anonymized(result([pair(earlier.name, "bo")], [ann, earlier, bo]), tmp_path / "key.csv")
    [work] = [line[:4] for line in (tmp_path / "key.csv").read_text().splitlines() if ",ann," in line]
    assert {work, f"{work}@1"} < {one.name for one in hidden.submissions}


def test_a_compared_pairs_case_file_loses_their_classmates_names():
    text = "a = 1  # from Pepe Zubiri"
    found = replace(written_in("python", text), classmates=(entry("Pepe Zubiri").submission,))
    [shown] = CasePrivacy(found).of(found.pairs[0], found.evidence(found.pairs[0]))[0].a.texts.values()
    assert shown == "a = 1  # from [another student]"


def test_only_a_notebooks_code_reaches_a_report(tmp_path):
    code = "def total(rows):\n    return sum(len(row) * 3 for row in rows if row and row[0] > 7)"
    for name in ("ann", "bo"):
        cells = [
            {"cell_type": "markdown", "source": "Zubiri"},
            {"cell_type": "code", "source": code, "outputs": ["Zubiri"]},
        ]
        (tmp_path / f"{name}.ipynb").write_text(json.dumps({"cells": cells, "metadata": {"author": "Zubiri"}}))
    [text] = indexer.scan([str(tmp_path)]).texts.values()
    assert text == f"# %% cell 2\n{code}\n"
