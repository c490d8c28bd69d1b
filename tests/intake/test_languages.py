"""Which files are read, and as what."""

import json

import pytest

from indexer.errors import InputError
from indexer.intake import limits
from tests.intake.building import PACKERS, find, java, reasons, stamps, submissions, texts, under, write
from tests.languages.lexed_programs import PROGRAMS, written

PYTHON = "def double(items):\n    return [2 * item for item in items]\n\n\nprint(double([1, 2]))\n"
C = '#include <stdio.h>\nint main(void) {\n    puts("hello");\n    return 0;\n}\n'
HASKELL = written(PROGRAMS["haskell"])
STYLES = "a { color: red; }\n"
VENV = {
    "pyvenv.cfg": "home = /usr/bin\n",
    "bin/activate_this.py": PYTHON,
    "lib/python3.12/site-packages/PyLeaf-1.0.dist-info/RECORD": "leaf/__init__.py,,\nsingle.py,,\n",
    "lib/python3.12/site-packages/leaf/__init__.py": PYTHON,
    "lib/python3.12/site-packages/single.py": PYTHON,
}


def read(source, **options):
    """Ann's files, each with its language."""
    [loaded] = [one.load() for one in find(source, layout="plain", **options).found if one.name.startswith("ann")]
    return {file.path: content.language for file, content in zip(loaded.submission.files, loaded.contents, strict=True)}


def handed_in(folder, files, **options):
    return read(write(folder, under("ann", files)), **options)


def listed(folder, **options):
    found = reasons(submissions(folder, layout="plain", **options)["ann"])
    return {path.removeprefix("ann/"): reason for path, reason in found.items()}


def notebook(code, output=""):
    cell = {"cell_type": "code", "source": code, "outputs": [{"output_type": "stream", "text": output}]}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4})


@pytest.mark.parametrize("language", PROGRAMS)
def test_the_ending_and_the_text_tell_the_language(tmp_path, language):
    name = f"work{PROGRAMS[language].ending}"
    assert handed_in(tmp_path, {name: written(PROGRAMS[language])}) == {name: language}


@pytest.mark.parametrize(
    ("name", "text", "language"),
    [
        ("shape.h", "#import <Foundation/Foundation.h>\n@interface Shape : NSObject\n@end\n", "objective-c"),
        ("shape.m", '#import "shape.h"\n@implementation Shape\n@end\n', "objective-c"),
        ("shape.h", "int area(int side);\n", "c"),
        ("shape.h", "class Shape {\npublic:\n    int area() const;\n};\n", "cpp"),
        ("plus.v", "Theorem zero : forall n, 0 + n = n.\nProof. reflexivity. Qed.\n", "coq"),
        ("count.pl", "use strict;\nmy $count = 0;\n", "perl"),
        ("boot.asm", "section .text\nstart: mov eax, 1 ; exit\n", "nasm"),
        ("sum.s", ".globl sum\nsum:\n  addq %rsi, %rdi # both\n", "gas"),
        ("main.d", "import std.stdio;\nvoid main() { writeln(1); }\n", "d"),
        ("backup", "#!/usr/bin/env bash\ntar cf a.tar .\n", "bash"),
        ("double", "#!/usr/bin/python3.12 -u\nprint(2)\n", "python"),
        ("double.txt", PYTHON, "python"),
        ("main.c.txt", C, "c"),
        ("Work.hs (1).txt", HASKELL, "haskell"),
        ("WORK.HS", HASKELL, "haskell"),
    ],
)
def test_an_ending_that_says_little_is_settled_by_the_text(tmp_path, name, text, language):
    assert handed_in(tmp_path, {name: text}) == {name: language}


def test_data_markup_build_files_and_lock_files_are_not_code(tmp_path):
    others = {
        "Makefile": "all:\n\tgcc main.c\n",
        "CMakeLists.txt": "add_executable(main main.c)\n",
        "build.gradle": "plugins { id 'application' }\n",
        "main.d": "main.o: main.c\n",
        "go.mod": "module example\n",
        "app.pro": "QT += core\n",
        "light.fs": "uniform vec4 light;\n",
        "yarn.lock": "left@1:\n  version 1\n",
        "style.css": STYLES,
        "report.tex": "\\begin{document}\\end{document}\n",
        "j.r.smith.txt": "An essay.\n",
        "main.c.o": b"\x7fELF\0\0",
        "empty/__init__.py": "",
    }
    assert handed_in(tmp_path, {"main.c": C, **others}) == {"main.c": "c"}
    assert listed(tmp_path) == {}


def test_a_script_that_builds_the_work_is_listed_and_one_that_is_the_work_is_read(tmp_path):
    scripts = {
        "run.sh": "javac *.java && java Main\n",
        "gradlew": "#!/bin/sh\nCLASSPATH=$APP_HOME/gradle/wrapper/gradle-wrapper.jar\n" + "shift\n" * 99,
        "setup.py": "from setuptools import setup\nsetup(name='a')\n",
    }
    work = {"Main.java": java("ann"), "rotate.sh": "# needs make\n" + written(PROGRAMS["bash"]) + "make\n"}
    assert set(handed_in(tmp_path, work | scripts)) == set(work)
    assert listed(tmp_path) == dict.fromkeys(scripts, "a build script")


def test_a_grader_is_known_by_running_the_other_language(tmp_path):
    grader = 'import subprocess\nsubprocess.run(["java", "Main"])\n'
    work = {"Main.java": java("ann"), "test_double.py": PYTHON, "bridge.py": grader}
    assert set(handed_in(tmp_path, work | {"run_tests.py": grader})) == set(work)
    assert listed(tmp_path) == {"run_tests.py": "a script that builds or tests the other code"}
    assert "run_tests.py" in read(tmp_path, language=("python",))


def test_a_build_script_that_is_imported_is_read(tmp_path):
    files = {"main.py": "from setup import double\n", "setup.py": PYTHON}
    assert set(handed_in(tmp_path, files)) == set(files)


def test_a_compilers_assembly_is_listed(tmp_path):
    compiled = '\t.file\t"main.c"\n\t.text\nmain:\n\tret\n\t.ident\t"GCC: 13.2"\n'
    assert handed_in(tmp_path, {"main.c": C, "main.s": compiled}) == {"main.c": "c"}
    assert listed(tmp_path) == {"main.s": "a compiler's output"}


@pytest.mark.parametrize("ending", ["", *PACKERS])
def test_a_notebook_keeps_its_code_however_large_its_outputs(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(limits, "TEXT_BYTES", 2_000)
    monkeypatch.setattr(limits, "SUBMISSION_TEXT_BYTES", 3_000)
    files = {"a.ipynb": notebook(PYTHON, "1 2 3\n" * 9_000), "b.ipynb": notebook("x = 1\n" * 400), "c.py": PYTHON}
    write(tmp_path, {f"ann{ending}": PACKERS[ending](files)} if ending else under("ann", files))
    [kept] = texts(tmp_path, layout="plain").values()
    assert set(kept) == {"a.ipynb", "c.py"}
    assert PYTHON in kept["a.ipynb"]
    assert "1 2 3" not in kept["a.ipynb"]


def test_too_much_code_for_a_lexer_is_refused(tmp_path):
    assert handed_in(tmp_path, {"dump.sql": "SELECT 1;\n" * 120_000, "a.py": PYTHON}) == {"a.py": "python"}
    assert listed(tmp_path) == {"dump.sql": "too large: 1.14 MB, and the limit is 1 MB"}


@pytest.mark.parametrize("folder", ["venv", "tools"])
def test_a_virtual_environment_is_known_by_its_mark(tmp_path, folder):
    files = {"main.py": "import leaf, single\n", "env/game.py": PYTHON, f"{folder}/own.py": PYTHON}
    assert set(handed_in(tmp_path, files | under(folder, VENV))) == set(files)
    assert listed(tmp_path) == {folder: "a virtual environment in it"}


def test_a_virtual_environment_in_the_projects_own_folder(tmp_path):
    assert set(handed_in(tmp_path, {"main.py": "import leaf\n", "game/rules.py": PYTHON, **VENV})) == {
        "main.py",
        "game/rules.py",
    }


@pytest.mark.parametrize("ending", ["", ".tar.gz"])
@pytest.mark.parametrize("hidden", ["stolen.py", "stolen/__init__.py"])
def test_code_that_was_put_among_installed_packages_is_read(tmp_path, hidden, ending):
    hidden = f"venv/lib/python3.12/site-packages/{hidden}"
    files = {"main.py": "import leaf, single, stolen\n", hidden: PYTHON} | under("venv", VENV)
    write(tmp_path, {f"ann{ending}": PACKERS[ending](files)} if ending else under("ann", files))
    assert set(read(tmp_path)) == {"main.py", hidden}


def test_a_borrowed_mark_hides_nothing(tmp_path):
    files = {"Main.java": "class Main { Stolen s; lib.Stolen t; }", "lib/Stolen.java": java("bo", "lib")}
    assert set(handed_in(tmp_path, files | {"pyvenv.cfg": "home = /usr/bin\n"})) == set(files)


@pytest.mark.parametrize("folder", ["env", "venv", "obj", "Debug", "vendor", "_build", "site-packages", "lib", "bin"])
def test_one_languages_folders_hide_no_others_code(tmp_path, folder):
    files = {"Main.java": java("ann"), f"{folder}/Maze.java": "class Maze { int rows; }", f"{folder}/a.hs": HASKELL}
    assert set(handed_in(tmp_path, files)) == set(files)


def test_language_reads_only_those_named(tmp_path):
    files = {"a.py": PYTHON, "b.ipynb": notebook(PYTHON), "Main.java": java("ann"), "m.c": C, "w.hs": HASKELL}
    assert set(handed_in(tmp_path, files, language=("Python",))) == {"a.py", "b.ipynb"}
    assert set(read(tmp_path, language=("c++", "hs"))) == {"m.c", "w.hs"}
    assert read(tmp_path, language=("ruby",)) == {}
    assert listed(tmp_path, language=("ruby",)) == {"ann": "no Ruby in it, only .c, .hs, .ipynb, .java, .py"}


def test_language_with_a_pattern_overrides_the_ending(tmp_path):
    files = {"a.py": PYTHON, "answers/q1.txt": "x = 1\n", "q2.txt": "x = 2\n", "old.c": HASKELL}
    chosen = ("python3=/answers/*.txt", "ocaml=*.c", "haskell=old.*")
    assert handed_in(tmp_path, files, language=chosen) == {
        "a.py": "python",
        "answers/q1.txt": "python",
        "old.c": "haskell",
    }


def test_language_settles_a_shared_ending_and_can_name_markup(tmp_path):
    files = {"facts.pl": "likes(ann, X), true\n", "style.css": STYLES, "a.py": PYTHON}
    assert handed_in(tmp_path, files, language=("prolog", "css")) == {"facts.pl": "prolog", "style.css": "css"}


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("pyhton", "Did you mean python?"),
        ("klingon", "Give one of java, "),
        ("c,python", "Repeat it"),
        ("python=", "has no pattern"),
        ("=*.txt", "not a known language"),
        ("prose", "not a known language"),
    ],
)
def test_a_bad_language_is_an_error(tmp_path, word, message):
    with pytest.raises(InputError, match=message):
        handed_in(tmp_path, {"a.py": PYTHON}, language=(word,))


@pytest.mark.parametrize("ending", ["", *PACKERS])
def test_include_reads_what_would_be_left_out(tmp_path, ending):
    asked = {"style.css": STYLES, "Makefile": "all:\n\ttrue\n", "cases/1.dat": "1 2\n", "run.sh": "python a.py\n"}
    files = {"a.py": PYTHON, "other.dat": "3\n", **asked}
    write(tmp_path, {f"ann{ending}": PACKERS[ending](under("hw", files))} if ending else under("ann", files))
    assert read(tmp_path, include=("*.css", "Makefile", "/cases/", "run.sh")) == {
        "a.py": "python",
        "style.css": "css",
        "Makefile": "make",
        "cases/1.dat": "text",
        "run.sh": "bash",
    }


def test_include_enters_a_tools_folder_only_by_its_name(tmp_path):
    files = {"main.py": PYTHON} | under("venv", VENV)
    assert set(handed_in(tmp_path, files, include=("*.py",))) == {"main.py"}
    assert set(read(tmp_path, include=("venv/bin/",))) == {"main.py", "venv/bin/activate_this.py"}


@pytest.mark.parametrize(
    ("exclude", "include", "kept"),
    [
        ("*", "*.c", {"m.c", "tests/t.c"}),
        ("tests/", "*.css", {"m.c", "a.py", "s.css"}),
        ("tests/", "tests/t.c", {"m.c", "a.py", "tests/t.c"}),
        ("*.c", "m.c", {"m.c", "a.py"}),
    ],
)
def test_the_narrower_of_exclude_and_include_decides(tmp_path, exclude, include, kept):
    files = {"m.c": C, "a.py": PYTHON, "s.css": STYLES, "tests/t.c": C, "tests/t.css": STYLES}
    assert set(handed_in(tmp_path, files, exclude=(exclude,), include=(include,))) == kept


def test_a_class_of_included_files_is_found_and_their_changes_are_noticed(tmp_path):
    write(tmp_path, {"ann.css": STYLES, "bo.css": STYLES, "marks.csv": "1\n"})
    before = stamps(tmp_path, include=("*.css",))
    assert set(before) == {"ann.css", "bo.css"}
    assert before != stamps(tmp_path, language=("css",))
    after = stamps(write(tmp_path, {"bo.css": STYLES * 2}), include=("*.css",))
    assert [name for name in after if after[name] != before[name]] == ["bo.css"]


SCRIPT = "function double(items) {\n    return items.map((item) => 2 * item);\n}\n" * 20


def minified(size):
    return "".join(f"function f{n}(a){{return g(a,{n})}}" for n in range(size // 30))


def test_a_page_without_a_script_is_no_code(tmp_path):
    assert handed_in(tmp_path, {"page.html": "<p>Hello</p>", "lang.ts": '<?xml version="1.0"?>\n<TS></TS>\n'}) == {}
    assert listed(tmp_path) == {"ann": "no code in it, only .html, .ts"}


def test_what_was_packed_or_published_is_listed(tmp_path):
    packed = {
        "app.min.js": (minified(1_000), "a minified copy of the other code"),
        "dist/main.4f2a.js": (minified(1_000), "a minified copy of the other code"),
        "charts.js": (minified(40_000), "a minified library or bundle"),
        "tips.js": ("/*! tips v2.1.0 */" + minified(9_000), "a minified library or bundle"),
        "dates.js": ("/* Dates, MIT licence */\nif (define.amd) define();\n" + SCRIPT * 30, "a published library"),
        "all.js": ("__webpack_require__(1);\n" * 9 + SCRIPT, "a bundle of the other code"),
    }
    assert set(handed_in(tmp_path, {"app.js": SCRIPT} | {path: text for path, (text, _) in packed.items()})) == {
        "app.js"
    }
    assert listed(tmp_path) == {path: reason for path, (_, reason) in packed.items()}


@pytest.mark.parametrize("name", ["jquery.min.js", "app.min.js", "dist/bundle.js"])
def test_minifying_a_copy_hides_nothing(tmp_path, name):
    files = {"app.js": "start();\n", name: "/*! jQuery v3.7.1 */" + minified(4_000)}
    assert set(handed_in(tmp_path, files)) == set(files)


def test_generated_documentation_and_reports_are_listed(tmp_path):
    pages = {"element-list": "maze\n", "script.js": SCRIPT, "maze/Main.html": "<script>load();</script>"}
    files = {"Main.java": "class Main { String doc, script; }", "doc/Kept.java": java("ann")}
    generated = under("doc", pages) | {"build/reports/tests/js/report.js": SCRIPT}
    assert set(handed_in(tmp_path, files | generated)) == set(files)
    assert listed(tmp_path) == {
        "doc": "generated documentation in it",
        "build/reports/tests/js/report.js": "part of a build's report",
    }


def test_a_package_that_was_not_installed_is_read(tmp_path):
    packages = {".package-lock.json": '{"packages": {"node_modules/left": {}}}'}
    for name in "left", "stolen":
        packages |= {f"{name}/package.json": "{}", f"{name}/index.js": SCRIPT}
    own = {"app.js": 'require("left");\nrequire("stolen");\n'}
    assert set(handed_in(tmp_path, own | under("node_modules", packages))) == {"app.js", "node_modules/stolen/index.js"}
    assert listed(tmp_path) == {"node_modules": "installed packages in it"}
