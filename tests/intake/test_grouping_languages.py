"""A class is grouped alike in every language, and whatever scripts lie beside it."""

import pytest

from tests.intake.building import commit, find, java, under, write, zipped

PEOPLE = ["ann", "bo", "cy", "max"]
JAVA_CLASS = {f"{name}/Main.java": java(name) for name in PEOPLE}
SCRIPT = "import sys\nprint(max(sys.argv))\n"
BESIDE = {
    "grade.py": SCRIPT,
    "run_all.sh": "for d in */; do echo $d; done\n",
    "tidy.bat": "del *.class\n",
    "schema.sql": "CREATE TABLE marks (mark INT);\n",
    "requirements.txt": "pandas\n",
    "Makefile": "all:\n\tjavac */*.java\n",
    "package.json": "{}",
    "index.html": "<script>sortTable();</script>",
}
PROGRAMS = {
    ".py": "# by {0}\nprint(max(input().split()))\n",
    ".c": '/* by {0} */\n#include <stdio.h>\nint main(void) {{ puts("hi"); }}\n',
    ".hs": "-- by {0}\nmain = print (max 1 2)\n",
    ".sql": "-- by {0}\nSELECT max(mark) FROM marks;\n",
    ".sh": "# by {0}\nls | wc -l\n",
}


def names(source, **options):
    return [found.name for found in find(source, **options).found]


@pytest.mark.parametrize("name", BESIDE)
@pytest.mark.parametrize("shape", ["folders", "files", "repository", "wrapped", "zipped"])
def test_the_instructors_files_change_nothing(tmp_path, name, shape):
    files, expected, source = JAVA_CLASS, PEOPLE, tmp_path
    if shape == "files":
        files = {f"{person}.java": java(person) for person in PEOPLE}
        expected = list(files)
    elif shape in ("wrapped", "zipped"):
        files = under("hw1", files)
    files = files | {name: BESIDE[name]}
    if shape == "zipped":
        source = write(tmp_path, {"all.zip": zipped(files)}) / "all.zip"
    (commit if shape == "repository" else write)(tmp_path, files)
    assert names(source) == expected


def test_a_script_of_any_name_does_not_hide_the_class_beside_it(tmp_path):
    assert names(write(tmp_path, under("hw1", JAVA_CLASS) | {"statistics.py": SCRIPT})) == [*PEOPLE, "statistics.py"]


def test_a_script_that_was_taken_for_the_instructors_is_listed_and_can_be_included(tmp_path):
    write(tmp_path, JAVA_CLASS | {"grade.py": SCRIPT})
    assert [(item.path, "--include" in item.reason) for item in find(tmp_path).skipped] == [("grade.py", True)]
    assert "grade.py" in names(tmp_path, include=("grade.py",))


@pytest.mark.parametrize("ending", PROGRAMS)
def test_one_student_may_hand_in_a_bare_file(tmp_path, ending):
    files = {f"{name}/work{ending}": PROGRAMS[ending].format(name) for name in PEOPLE}
    assert names(write(tmp_path, files | {f"zed{ending}": PROGRAMS[ending].format("zed")})) == [*PEOPLE, f"zed{ending}"]


@pytest.mark.parametrize("ending", PROGRAMS)
@pytest.mark.parametrize("beside", [{}, {"Makefile": "all:\n\ttrue\n", "requirements.txt": "numpy\n"}])
def test_files_named_after_people_are_a_class_in_a_repository_too(tmp_path, ending, beside):
    files = {f"{name}{ending}": PROGRAMS[ending].format(name) for name in PEOPLE}
    commit(tmp_path, files | beside)
    assert names(tmp_path) == list(files)


def test_an_ending_that_project_files_have_too_can_be_everyones_work(tmp_path):
    files = {f"{name}.pro": "parent(X, Y) :- mother(X, Y).\n" for name in PEOPLE}
    assert names(write(tmp_path, files)) == list(files)


def test_a_bare_query_among_archives_is_someones_work(tmp_path):
    files = {f"{name}.zip": zipped({"work.sql": PROGRAMS[".sql"].format(name)}) for name in PEOPLE}
    write(tmp_path, files | {"zed.sql": PROGRAMS[".sql"].format("zed"), "unzip_all.sh": "unzip '*.zip'\n"})
    assert names(tmp_path) == [*files, "zed.sql"]


def test_folders_with_unlike_files_are_a_class_beside_a_build_file(tmp_path):
    files = {f"{name}/{name}_hw.py": SCRIPT for name in PEOPLE}
    assert names(write(tmp_path, files | {"requirements.txt": "numpy\n"})) == PEOPLE


@pytest.mark.parametrize("ending", PROGRAMS)
def test_sections_of_files(tmp_path, ending):
    paths = [f"monday/{name}{ending}" for name in PEOPLE] + [f"tuesday/{name}{ending}" for name in ("di", "ed", "flo")]
    assert names(write(tmp_path, {path: PROGRAMS[ending].format("me") for path in paths})) == paths


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import board, rules\n", "board.py": "ROWS = 3\n", "rules.py": "LIVES = 2\n"},
        {"Makefile": "all:\n\tcc *.c\n", "shell.c": '#include "jobs.h"\n', "jobs.c": "int n;\n", "jobs.h": "int n;\n"},
        {"manage.py": SCRIPT, **{f"{app}/{name}.py": SCRIPT for app in PEOPLE for name in ("__init__", "views")}},
        {"Main.java": java("ann"), "plot.py": SCRIPT},
        {"pom.xml": "<project/>", **{f"{part}/{part}.java": java(part) for part in PEOPLE}, "bo/run.sh": "ls\n"}
        | {f"{part}/run.sh": "ls\n" for part in PEOPLE},
    ],
)
def test_one_program_is_one_submission(tmp_path, files):
    commit(tmp_path / "ann", files)
    assert names(tmp_path / "ann") == ["ann"]


def test_people_with_a_few_modules_each_are_not_sections(tmp_path):
    files = {}
    for name, (one, other) in zip(PEOPLE, [("a1", "b1"), ("a2", "b2"), ("a3", "b3"), ("a4", "b4")], strict=True):
        files |= under(name, {f"play_{one}.py": f"import {one}, {other}\n", f"{one}.py": SCRIPT, f"{other}.py": SCRIPT})
    assert names(write(tmp_path, {path: text for path, text in files.items() if "max/" not in path})) == PEOPLE[:3]
