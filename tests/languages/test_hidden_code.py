"""A copy is found wherever it was put, and what two people were given makes no case."""

import base64
import io
import json
import zipfile
from html import escape

import pytest

import indexer
from indexer.analysis.lexed.lexing import Sort, lex
from indexer.languages.notebook.cells import code_in
from indexer.languages.registry import language_named
from tests.languages.lexed_programs import PROGRAMS, written
from tests.languages.reading import analysed
from tests.languages.test_everywhere import functions, saved
from tests.programs import flagged, pairs, write

COPY = {ending: functions(ending, 0, "pq") for ending in (".py", ".r", ".js", ".c", ".cs", ".rs", ".java")}
JS_LINES = COPY[".js"].splitlines(keepends=True)
LIBRARY = "(function () {\n" + "  jQuery.noConflict(expando, cssHooks, valHooks);\n" * 1300 + "})();\n"


def notebook(*cells, kernel="python"):
    cells = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": kernel}}, "nbformat": 4})


def scanned(folder, ending, others, **options):
    files = {f"{name}/work{ending}": saved(ending, functions(ending, n)) for n, name in enumerate(("ann", "cy", "di"))}
    return indexer.scan(write(folder, files | others), **options)


HIDDEN = {
    "R kernel": (".r", {"a.ipynb": notebook(COPY[".r"], kernel="R")}),
    "JavaScript kernel": (".js", {"a.ipynb": notebook(COPY[".js"], kernel="javascript")}),
    "false kernel": (".py", {"a.ipynb": notebook(COPY[".py"], kernel="R")}),
    "written file": (".c", {"a.ipynb": notebook("!ls", "%%writefile a.c\n" + COPY[".c"])}),
    "R cell": (".r", {"a.ipynb": notebook("f(1)", "%%R -i a\n" + COPY[".r"])}),
    "open string": (".py", {"a.ipynb": notebook('a = """b', COPY[".py"], '"""c"""')}),
    "notebook as script": (".py", {"a.py": notebook(COPY[".py"])}),
    "notebook as JSON": (".py", {"a.ipynb.json": notebook(COPY[".py"])}),
    "script as notebook": (".py", {"a.ipynb": COPY[".py"]}),
    "R Markdown": (".r", {"a.Rmd": f"It's text.\n```{{r a, echo=FALSE}}\n{COPY['.r']}```\n"}),
    "Quarto": (".py", {"a.qmd": f"```{{r}}\nf(1)\n```\n```{{python}}\n{COPY['.py']}```\n"}),
    "R as text": (".r", {"a.R.txt": COPY[".r"]}),
    "executed literal": (".py", {"a.py": f"exec({COPY['.py']!r})\n"}),
    "executed variable": (".py", {"a.py": f"a = '''\n{COPY['.py']}'''\nexec(a)\n"}),
    "Base64": (".py", {"a.py": f"exec(base64.b64decode({base64.b64encode(COPY['.py'].encode())!r}))\n"}),
    "setup.py": (".py", {"setup.py": COPY[".py"], "a.py": "f(1)\n"}),
    "build.rs": (".rs", {"build.rs": COPY[".rs"], "a.rs": "fn main() {}\n"}),
    "included": (".c", {"a.c": '#include "parts/b.dat"\n', "parts/b.dat": '#include "c.inc"', "c.inc": COPY[".c"]}),
    "after a library": (".js", {"jquery.js": LIBRARY + COPY[".js"]}),
    "beside a library": (".js", {"a.html": f"<script>{LIBRARY}</script><script>{COPY['.js']}</script>"}),
    "handler": (".js", {"a.html": f'<body onload="{COPY[".js"].replace("<", "&lt;")}">'}),
    "Svelte": (".js", {"a.svelte": f"<script>{COPY['.js']}</script>"}),
    "Vue binding": (".js", {"a.vue": f'<template><p :a="(() => {{{escape(COPY[".js"])}}})()"/></template>'}),
    "Vue loop": (".js", {"a.vue": f'<template><p v-for="(a, b) in (() => {{{escape(COPY[".js"])}}})()"/></template>'}),
    "Vue text": (".js", {"a.vue": "<template>{{ (() => {" + COPY[".js"] + " })() }}</template><script>f()</script>"}),
    "Svelte expression": (".js", {"a.svelte": "<p>It's</p><p on:click={() => {" + COPY[".js"] + "}}/>"}),
    "eval": (".js", {"a.js": f"eval({json.dumps(COPY['.js'])});\n"}),
    "between two evals": (".js", {"a.js": 'if (0) {\neval("x=`");\n}\n' + COPY[".js"] + 'if (0) {\neval("`");\n}\n'}),
    "between evals in comments": (".js", {"a.js": '//;eval("\\nx=`")\n' + COPY[".js"] + '//;eval("`")\n'}),
    "eval of lines": (".js", {"a.ts": "const a = eval(" + " +\n".join(map(repr, JS_LINES)) + ");\n"}),
    "eval of a list": (".js", {"a.js": f"window.eval({json.dumps(JS_LINES, indent=1)}.join(''))\n"}),
    "eval of a variable": (".js", {"a.js": f"const a = `\n{COPY['.js']}`;\neval(a);\n"}),
    "eval of Base64": (".js", {"a.js": f"eval(atob('{base64.b64encode(COPY['.js'].encode()).decode()}'))\n"}),
    "Function": (".js", {"a.html": f"<script>new Function('a', `{COPY['.js']}`)(1)</script>"}),
    "macro's body": (".rs", {"a.rs": "macro_rules! a {\n() => {\n" + COPY[".rs"] + "};\n}\na!();\n"}),
    "macro's statements": (
        ".rs",
        {"a.rs": "macro_rules! a { ($($b:expr),*) => {{ $(f($b);)*\n" + COPY[".rs"] + "}} }"},
    ),
    "macro's argument": (".rs", {"a.rs": "a! {\n" + COPY[".rs"] + "}\n"}),
    "macro in a macro": (".rs", {"a.rs": "fn main() { let a = b::c!(1, || { d!(" + COPY[".rs"] + "); }); }\n"}),
    "macro with its own syntax": (".rs", {"a.rs": "a!(@all =>\n" + COPY[".rs"] + ");\n"}),
    "PHP page": (".js", {"a.php": f"<?php echo 1; ?><script>{COPY['.js']}</script>"}),
    "Razor": (".cs", {"A.razor": f"<p>@a</p>\n@code {{\n{COPY['.cs']}}}\n"}),
    "Processing": (".java", {"a.pde": COPY[".java"]}),
}


@pytest.mark.slow
@pytest.mark.parametrize(("ending", "files"), HIDDEN.values(), ids=HIDDEN)
def test_a_copy_is_found(tmp_path, ending, files):
    result = scanned(tmp_path, ending, {f"bo/{path}": text for path, text in files.items()})
    assert flagged(result) == pairs("ann bo")
    assert result.evidence(result.flagged[0]).fragments


@pytest.mark.slow
def test_language_chooses_among_a_files_pieces(tmp_path):
    result = scanned(tmp_path, ".c", {"bo/a.ipynb": HIDDEN["written file"][1]["a.ipynb"]}, language=["c"])
    assert [file.path for file in result.submissions[1].submission.files] == ["a.ipynb#a.c"]


@pytest.mark.slow
def test_a_live_script_is_read_and_a_damaged_one_listed(tmp_path):
    code, packed = written(PROGRAMS["matlab"]), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        paragraph = f'<w:pStyle w:val="code"/></w:pPr><w:r><w:t><![CDATA[{code}]]></w:t>'
        archive.writestr("matlab/document.xml", paragraph)
    for name, data in ("ann", packed.getvalue()), ("bo", packed.getvalue()[:99]):
        (tmp_path / f"{name}.mlx").write_bytes(data)
    result = indexer.scan(tmp_path)
    assert list(result.texts.values()) == [code]
    assert [item.reason for item in result.skipped] == ["it is cut off or damaged"]


@pytest.mark.parametrize("line", ['// never call eval("x") on input', "alert(\"do not use eval('x') here\");"])
def test_an_eval_that_is_only_mentioned_is_no_syntax_error(tmp_path, line):
    assert not scanned(tmp_path, ".js", {"bo/a.js": f"{line}\n{COPY['.js']}"}).skipped


SAMPLE = "class ExampleUnitTest {\n  @Test fun addition_isCorrect() { assertEquals(4, 2 + 2) }\n}\n"


def test_a_sample_file_is_left_out_until_code_is_added():
    why_left_out = language_named("kotlin").part("conventions").why_left_out
    assert "Android Studio" in why_left_out("A.kt", SAMPLE)
    assert not why_left_out("A.kt", SAMPLE + functions(".kt", 1))
    assert not why_left_out("A.kt", "// addition_isCorrect 2 + 2\nfun f() = 1\n")


@pytest.mark.slow
def test_a_shared_library_makes_no_case_although_code_was_added(tmp_path):
    added = {f"{name}/jquery.js": LIBRARY + functions(".js", n) for n, name in enumerate(("cy", "di"), 7)}
    assert not scanned(tmp_path, ".js", added).flagged


def test_cells_in_other_languages_keep_their_numbers():
    found = code_in(notebook("f(1)", "%%sql\nSELECT 1", "%%sql\nSELECT 2"))
    assert [(one.language, one.text.split()) for one in found] == [
        ("notebook", ["#", "%%", "cell", "1", "f(1)"]),
        ("sql", ["--", "%%", "cell", "2", "SELECT", "1", "--", "%%", "cell", "3", "SELECT", "2"]),
    ]


@pytest.mark.parametrize(
    ("name", "stray"), [("haskell", 'a = "b\n'), ("sql", "it's mine\n"), ("sql", "# it's\n"), ("mips", '"\n')]
)
def test_a_stray_quote_hides_no_code(name, stray):
    def strings(text):
        return [text[start:stop] for start, stop, sort in lex(text, language_named(name)) if sort is Sort.STRING]

    assert strings(stray + written(PROGRAMS[name])) == strings(written(PROGRAMS[name]))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("python", "def f():\n    x = (a +\n  b)\n    return (x -\nb)\n"),
        ("python", "class A[T = int]: pass\n\x1a"),
        ("notebook", "# %% cell 1\ncd data\n\n# %% cell 2\nls -l\n"),
        ("c", 'int main() { list_for_each(p, &h) { printf("%" PRIu64 "\\n", p); } }'),
        ("cpp", 'void f(vector<int> v = {}) {}\nTEST_CASE("a", "[b]") { SECTION("c") { f(); } }'),
    ],
)
def test_valid_code_is_no_syntax_error(name, text):
    assert len(analysed(text, language_named(name).grammar).words)
