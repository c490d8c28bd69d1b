"""Each distinct file is worked on once, and that changes nothing."""

import gc
import random
import subprocess
import sys
import tracemalloc

import pytest

import indexer
from indexer import memo
from indexer.intake.files import decoding
from indexer.intake.found import IntakeOptions
from indexer.intake.layouts import shapes
from indexer.intake.starter import template_at
from indexer.memo import remembering
from tests.intake.building import commit, find, java, write, zipped

TEXTS = [
    java("Ann"),
    java("Ann", "app.core"),
    java("Zoë").encode("cp1252"),
    '#include "part.inc"\nint main(void) {\n    return 0;\n}\n',
    "#include <vector>\nint main() {\n    std::vector<int> all;\n}\n",
    "#!/usr/bin/env python3\ndef main():\n    return 1\n",
    "test = {'name': 'q1', 'suites': []}\n",
    "# gradle wrapper\nexec java\n",
    "",
    b"\0\1\2\3" * 50,
]
NAMES = "Main.java Main.java.txt main.c main.h main.py setup.py notes.txt part.inc gradlew run a.min.js x.csv".split()  # noqa: SIM905
FOLDERS = ["", "src/", "app/core/", "build/", ".idea/", "tests/"]
OPTIONS = [
    {},
    {"prose": True},
    {"include": ("*.txt", "*.csv")},
    {"exclude": ("tests/",)},
    {"language": ("c",)},
    {"language": ("python=*.java",)},
]


def loaded(root, options):
    discovery = find(root, **options)
    return discovery.grouping, discovery.skipped, [found.load() for found in discovery.found]


@pytest.mark.parametrize(("seed", "room"), [(0, 1 << 20), (2, 20_000)])
def test_a_files_fate_does_not_depend_on_the_same_bytes_under_another_name_place_or_option(
    tmp_path, monkeypatch, seed, room
):
    monkeypatch.setattr(memo, "_MOST_BYTES", room)
    pick = random.Random(seed).choice
    projects = [{pick(FOLDERS) + pick(NAMES): pick(TEXTS) for _ in range(8)} for _ in range(12)]
    write(tmp_path, {f"s{n}/{path}": text for n, files in enumerate(projects) for path, text in files.items()})
    write(tmp_path, {"packed.zip": zipped(projects[0]), **{f"loose-{name}": pick(TEXTS) for name in NAMES}})
    alone = [loaded(tmp_path, options) for options in OPTIONS]
    assert len({repr(each) for each in alone}) == len(OPTIONS)
    with remembering():
        assert [loaded(tmp_path, options) for options in OPTIONS] == alone


def test_a_template_holds_a_file_once_however_many_commits_have_it(tmp_path):
    commit(tmp_path, {"Given.java": java("given"), "Main.java": java("first")})
    commit(tmp_path, {"Main.java": java("second")})
    with remembering():
        files = template_at(str(tmp_path), IntakeOptions(history=True), "hw").load().submission.files
    assert [file.path.rpartition("/")[2] for file in files] == ["Given.java", "Main.java", "Main.java"]


@pytest.fixture
def decoded(monkeypatch):
    seen, from_bytes = [], decoding.from_bytes
    monkeypatch.setattr(decoding, "from_bytes", lambda data, **how: seen.append(data) or from_bytes(data, **how))
    return seen


def test_a_scan_decodes_each_distinct_file_once_and_the_next_scan_starts_afresh(tmp_path, decoded):
    write(tmp_path, {"starter/Given.java": java("given")})
    for name in ("ann", "bo", "cy"):
        write(tmp_path / "class" / name, {"Given.java": java("given"), "Main.java": java(name)})
    for scans in (1, 2):
        indexer.scan(tmp_path / "class", template=tmp_path / "starter")
        assert len(decoded) == 4 * scans


def test_a_file_that_changes_during_a_run_is_read_as_it_is_now(tmp_path):
    with remembering():
        for name in ("Ann", "Bob"):
            [found] = find(write(tmp_path, {"ann/Main.java": java(name)})).found
            assert [content.text for content in found.load().contents] == [java(name)]


def test_memory_is_bounded_in_a_run_and_freed_after_it(monkeypatch):
    monkeypatch.setattr(memo, "_MOST_BYTES", 200_000)
    decoding.decode(b"Whatever the library sets up once.")
    tracemalloc.start()
    try:
        with remembering():
            for number in range(300):
                decoding.decode(b"%d " % number + b"x" * 10_000)
        gc.collect()
        left, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1_000_000
    assert left < 100_000


def test_the_layout_of_a_large_class_is_found_without_reading_everyones_files(tmp_path, monkeypatch):
    read, text_in = set(), shapes.decode
    monkeypatch.setattr(shapes, "decode", lambda data: read.add(data) or text_in(data))
    names = ("caesar.py", "mario.py", "credit.py")
    write(tmp_path, {f"student-{n}/{name}": f"print({n}, {k})\n" for n in range(150) for k, name in enumerate(names)})
    discovery = find(tmp_path)
    assert len(discovery.found) == 150
    assert discovery.grouping.endswith("pass --layout.")
    assert 0 < len(read) < 200


def test_code_is_found_among_the_compiled_files_of_a_bundle(tmp_path):
    compiled = {f"{folder}/C{n}.class": b"\xca\xfe" for folder in ("app", "org") for n in range(5)}
    jars = {"ann.jar": zipped({**compiled, "app/Main.java": java("ann")}), "bo.jar": zipped(compiled)}
    ann, bo = (found.load().submission for found in find(write(tmp_path, jars)).found)
    assert [file.path for file in ann.files] == ["Main.java"]
    assert [item.reason for item in bo.skipped] == ["only compiled code, no source"]


def test_a_scan_of_plain_folders_imports_nothing_for_archives_or_courses(tmp_path):
    write(tmp_path, {f"{name}/Main.java": java(name) for name in ("ann", "bo", "cy")})
    code = f"import indexer, sys; indexer.scan({str(tmp_path)!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"tarfile", "statistics", "indexer.intake.course", "indexer.intake.history.loading"}.isdisjoint(modules)
