"""A file is known by what it is, whatever it is called."""

import io
import os
import zipfile

import pytest

from tests.intake.building import PACKERS, find, java, reasons, stamps, submissions, texts, under, write, zipped
from tests.intake.test_files import MAVEN_WRAPPER

STUB = {"Main.java": "public class Main {\n    int go() { return new Impl().solve(3); }\n}\n"}
WORK = "public class Impl {\n    int solve(int n) {\n        int sum = n * n;\n        return sum + 1;\n    }\n}\n"


def handed_in(tmp_path, files, packing=None):
    write(tmp_path, {f"ann{packing}": PACKERS[packing](files)} if packing else under("ann", files))
    [read] = texts(tmp_path).values()
    return read


@pytest.mark.parametrize("packing", [None, *PACKERS])
@pytest.mark.parametrize(
    "path",
    [
        *(f"{folder}/Impl.java" for folder in ("node_modules", "node_modules/a/b", ".gradle", "__pycache__", ".git")),
        *(f"{folder}/Impl.java" for folder in ("__MACOSX", ".svn", "build", "out/production", ".idea", ".mvn/wrapper")),
        *("._Impl.java", "~$Impl.java", "MavenWrapperDownloader.java", "Impl", "Impl.txt", "Impl.jav", "LICENSE"),
    ],
)
def test_no_name_hides_code(tmp_path, path, packing):
    assert handed_in(tmp_path, STUB | {path: WORK}, packing) == STUB | {path: WORK}


@pytest.mark.parametrize("name", ["work", "work.v2", "gradle-wrapper.jar"])
def test_no_name_hides_an_archive(tmp_path, name):
    write(tmp_path, {name: zipped({"Impl.java": WORK}), f"bo/{name}": zipped({"Impl.java": WORK})})
    assert texts(tmp_path) == {name: {"Impl.java": WORK}, "bo": {"Impl.java": WORK}}


def test_a_change_to_code_without_an_ending_is_noticed(tmp_path):
    before = stamps(write(tmp_path, {"ann/Impl": WORK}))
    assert stamps(write(tmp_path, {"ann/Impl": WORK + "\n"})) != before


@pytest.mark.parametrize(
    "text",
    [
        "My notes\nI began with\n\npublic class Main {\n}\n\nand then wrote the rest.\nIt works\nmost of the time.\n",
        "3 4\n1 2\n",
    ],
)
def test_notes_and_data_are_not_taken_for_code(tmp_path, text):
    assert handed_in(tmp_path, STUB | {"notes.txt": text, "input": text}) == STUB


def test_code_in_a_text_file_is_code_with_prose_too(tmp_path):
    write(tmp_path, {"ann.txt": f"Ann Lee\n\n{WORK}".encode("utf-16"), "bo.txt": "An essay."})
    assert [one.load().contents[0].language for one in find(tmp_path, prose=True).found] == ["java", "prose"]


def test_what_tools_really_leave_is_not_the_students_work(tmp_path):
    ignored = {
        "node_modules/native/package.json": "{}",
        "node_modules/native/android/Bridge.java": WORK,
        "node_modules/@scope/native/package.json": "{}",
        "node_modules/@scope/native/Bridge.java": WORK,
        ".gradle/8.5/dependencies-accessors/sources/Libraries.java": WORK,
        ".metadata/.plugins/.history/a1/30f1": WORK,
        ".mvn/wrapper/MavenWrapperDownloader.java": MAVEN_WRAPPER,
        "__MACOSX/._Main.java": b"\0\5\x16\7\0\2",
        "~$Main.java": b"\3Ann".ljust(162, b"\0"),
    }
    listed = {
        "bin/Main.java": STUB["Main.java"],
        "build/Parser.java": f"// Generated from Calc.g4\n{WORK}",
        ".history/Main_20260301140559.java": WORK,
        ".idea/fileTemplates/Class.java": WORK,
    }
    assert handed_in(tmp_path, STUB | ignored | listed) == STUB
    assert set(reasons(submissions(tmp_path)["ann"])) == {*under("ann", listed), "ann/node_modules"}


def test_an_installed_package_is_never_listed(tmp_path, monkeypatch):
    write(tmp_path, under("ann", STUB | {"node_modules/left/package.json": "{}", "node_modules/left/lib/a.js": ""}))
    visited, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: visited.append(str(path)) or scandir(path))
    assert texts(tmp_path) == {"ann": STUB}
    assert any(path.endswith("node_modules") for path in visited)
    assert not any("left" in path for path in visited)


def test_code_that_is_imported_from_an_installed_package_is_read(tmp_path):
    files = {
        "Main.java": "import node_modules.left.Impl;\n" + STUB["Main.java"],
        "node_modules/left/Impl.java": "package node_modules.left;\n" + WORK,
    }
    others = {"node_modules/left/package.json": "{}", "node_modules/left/android/Bridge.java": java("a", "android")}
    assert handed_in(tmp_path, files | others) == files


@pytest.mark.parametrize(
    "files",
    [
        STUB | {"MavenWrapperDownloader.java": MAVEN_WRAPPER + WORK},
        {"Main.java": "class Main { MavenWrapperDownloader work; }", "MavenWrapperDownloader.java": MAVEN_WRAPPER},
    ],
)
def test_a_maven_wrapper_that_was_added_to_or_is_used_is_read(tmp_path, files):
    assert handed_in(tmp_path, files) == files


def legacy_zip(files, encoding):
    class Unflagged(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            archive.writestr(Unflagged(path), content)
    return buffer.getvalue()


@pytest.mark.parametrize("separator", ["/", "\\"])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("big5", "許志明 許淑芬 吳俊功 張家豪 黃美惠"),
        ("shift_jis", "能登一郎 能登花子 鈴木十郎 高橋ソラ 伊藤さくら"),
        ("gbk", "王伟 李娜 张敏 刘洋 陈静 杨磊"),
        ("cp949", "김민준 이서연 박지훈"),
        ("cp866", "Иванов Петрова Сидоров"),
        ("cp1251", "Иванов Петрова Сидоров"),
        ("cp437", "Müller José Núñez François"),
        ("cp1252", "Müller José Núñez François Søren"),
    ],
)
def test_names_in_a_legacy_code_page_are_read_right(tmp_path, encoding, names, separator):
    files = {f"{name}{separator}Main.java": java(name) for name in names.split()}
    source = write(tmp_path, {"hw.zip": legacy_zip(files, encoding)}) / "hw.zip"
    assert texts(source) == {name: {"Main.java": java(name)} for name in names.split()}
