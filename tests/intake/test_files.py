import io
import os
import random
import struct
import sys
import tarfile
import zipfile
import zlib

import docx
import inflate64
import pypdf
import pytest

from indexer.errors import InputError
from indexer.intake import limits
from indexer.intake.discover import one_submission
from indexer.intake.found import IntakeOptions
from tests.intake.building import (
    PACKERS,
    find,
    java,
    reasons,
    seven_zipped,
    stamps,
    submissions,
    tarred,
    texts,
    under,
    write,
    zipped,
)

MAIN = {"Main.java": java("ann")}
PROJECT = {"src/app/Main.java": java("main", "app"), "src/app/out/Café.java": java("out", "app.out")}
MAVEN_WRAPPER = """public class MavenWrapperDownloader {
    public static void main(String args[]) { downloadFileFromURL(args[0]); }
    private static void downloadFileFromURL(String url) throws Exception { }
}
"""
JUNK = {
    "__MACOSX/src/._Main.java": b"\0\5\x16\7",
    "src/app/._Main.java": b"\0\5\x16\7",
    ".mvn/wrapper/MavenWrapperDownloader.java": MAVEN_WRAPPER,
    ".idea/misc.xml": "<xml/>",
    ".DS_Store": b"\0",
}


@pytest.mark.parametrize("seed", range(15))
def test_packing_changes_neither_paths_nor_contents(tmp_path, seed):
    chance = random.Random(seed)
    files = PROJECT | JUNK
    for level in range(chance.randint(1, 4)):
        suffix = chance.choice([None, *PACKERS])
        files = {f"hw {level}{suffix}": PACKERS[suffix](files)} if suffix else under(f"final, {level}", files)
    write(tmp_path, under("ann", files) | under("bob", PROJECT))
    assert texts(tmp_path) == {"ann": PROJECT, "bob": PROJECT}
    assert submissions(tmp_path)["ann"].skipped == ()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_saving_does_not_change_the_text(tmp_path, encoding, line_end):
    text = "// Größe der Fläche, für später\n" + java("ann")
    write(tmp_path, {"a.java": text.replace("\n", line_end).encode(encoding)})
    assert texts(tmp_path) == {"a.java": {"a.java": text}}


@pytest.mark.parametrize("encoding", ["gbk", "cp932", "cp950"])
def test_a_legacy_comment_leaves_the_code_whole(tmp_path, encoding):
    write(tmp_path, {"a.java": ("// 合計\n" + java("ann")).encode(encoding)})
    assert texts(tmp_path)["a.java"]["a.java"].endswith("\n" + java("ann"))


@pytest.mark.parametrize(
    "extra", ["// ╔═╦═╗ ║☺║☻║ ╚═╩═╝ ♠♥♦♣ 😀😀\n" * 30, "// coding: latin-1 é\n", "char c = '\0';\x1a"]
)
def test_odd_but_valid_utf8_is_read_as_it_is(tmp_path, extra):
    write(tmp_path, {"a.java": extra + java("ann")})
    assert texts(tmp_path)["a.java"]["a.java"] == extra + java("ann")


@pytest.mark.parametrize("letters", ["ÄÖÜ", "ñ¿", "Ωμέγα", "ÀÉÎ" * 200], ids=lambda letters: letters[:5])
@pytest.mark.parametrize("code", ["class A {}", java("ann") * 20], ids=["short", "long"])
def test_utf8_is_never_taken_for_a_legacy_encoding(tmp_path, letters, code):
    text = f"// {letters}\n{code}"
    assert texts(write(tmp_path, {"a.java": text})) == {"a.java": {"a.java": text}}


@pytest.mark.parametrize("name", ["Main.JAVA", "Main.java.txt", "Main (1).java", "Main.java (1).txt", ".hidden/A.java"])
def test_java_under_another_name_is_java(tmp_path, name):
    write(tmp_path, {f"ann/{name}": java("ann")})
    assert [content.language for content in find(tmp_path, prose=True).found[0].load().contents] == ["java"]


def test_names_from_other_systems_become_the_same_paths(tmp_path):
    windows = {path.replace("/", "\\"): text for path, text in PROJECT.items()}
    mac = {path.replace("é", "e\u0301"): text for path, text in PROJECT.items()}
    unflagged = zipped({path.replace("é", "QQ"): text for path, text in PROJECT.items()}).replace(b"QQ", "é".encode())
    write(tmp_path, {"a.zip": zipped(windows), "b.zip": zipped(mac), "c.zip": unflagged} | under("d", windows))
    assert list(texts(tmp_path).values()) == [PROJECT] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="other file systems refuse such names")
def test_a_name_that_is_not_utf8_can_be_stored(tmp_path):
    write(tmp_path, {os.fsdecode(b"Jos\xe9/A\xf1o.java"): java("a")})
    assert texts(tmp_path) == {"José": {"Año.java": java("a")}}
    assert submissions(tmp_path)["José"].origin.encode()


def test_java_that_is_passed_over_is_listed(tmp_path):
    extras = {
        "target/generated-sources/gen/G.java": java("g", "gen"),
        "lib/algs4.jar": zipped({"StdIn.java": java("lib")}),
        "lib/junit.jar": zipped({"Test.class": b"\xca\xfe"}),
        ".history/Main_1.java": java("old"),
        "Main.java.bak": java("old"),
        "Binary.java": b"\xca\xfe\xba\xbe\0\0\0\x34" + bytes(range(32)) * 9,
        "Empty.java": "",
    }
    own = MAIN | {"build/Builder.java": java("b", "build")}
    write(tmp_path, under("ann", own | extras))
    assert texts(tmp_path) == {"ann": own}
    ann = submissions(tmp_path)["ann"]
    assert {skipped.owner for skipped in ann.skipped} == {"ann"}
    assert reasons(ann) == {
        "ann/target/generated-sources/gen/G.java": "build output",
        "ann/lib/algs4.jar/StdIn.java": "inside a library",
        "ann/.history/Main_1.java": "in an editor's or build tool's own folder",
        "ann/Main.java.bak": "a backup or printout, not the source file",
        "ann/Binary.java": "binary, not text",
        "ann/Empty.java": "empty",
    }


@pytest.mark.parametrize("files", [under("out", MAIN), {"hw.jar": zipped(MAIN)}, {"hw.zip": seven_zipped(MAIN)}])
def test_the_only_code_is_taken_wherever_it_is(tmp_path, files):
    assert texts(write(tmp_path, under("ann", files))) == {"ann": MAIN}


def test_two_files_of_one_path_are_both_kept(tmp_path):
    write(tmp_path, under("ann", {"a.zip": zipped(under("hw", MAIN)), "b.zip": zipped({"hw/Main.java": java("b")})}))
    assert sorted(texts(tmp_path)["ann"].values()) == [java("ann"), java("b")]


def with_zip_field(data, offset, value):
    """Sets a two-byte field of the only member, in both of its headers."""
    data = bytearray(data)
    struct.pack_into("<H", data, offset, value)
    struct.pack_into("<H", data, data.rindex(b"PK\1\2") + offset + 2, value)
    return bytes(data)


def nested(depth):
    return {"in.zip": zipped(nested(depth - 1))} if depth else MAIN


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"x": None}, "it is empty"),
        ({"Main.class": b"\xca\xfe"}, "only compiled code"),
        ({"main.css": "a {}"}, "only .css"),
        ({"hw.rar": b"Rar!\x1a\7\0"}, "RAR"),
        ({"hw.zip": zipped(MAIN)[:60]}, "damaged"),
        ({"hw.zip": b""}, "damaged"),
        ({"hw.zip": with_zip_field(zipped(MAIN), 6, 1)}, "encrypted"),
        ({"hw.zip": with_zip_field(zipped(MAIN), 8, 77)}, "method"),
        ({"hw.7z": seven_zipped(MAIN, password="secret")}, "encrypted"),
        ({"hw.7z": seven_zipped(MAIN, password="secret", header_encryption=True)}, "encrypted"),
        ({"Main.java": "version https://git-lfs.github.com/spec/v1\n"}, "LFS"),
        ({"Main.java": random.Random(0).randbytes(3000)}, "binary"),
        ({"hw.zip": zipped({"Main.java": " " * (limits.TEXT_BYTES + 1)})}, "too large"),
        ({"hw.zip": zipped({"a/" * 2000 + "Main.java": java("a")})}, "folders deep"),
        (nested(limits.ARCHIVE_DEPTH + 1), "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_person_without_readable_code_is_a_submission_that_says_why(tmp_path, files, reason):
    found = submissions(write(tmp_path, under("ann", files) | under("bob", MAIN)))
    assert found["ann"].files == ()
    assert reason in " ".join(reasons(found["ann"]).values())
    assert found["bob"].files


@pytest.mark.parametrize("limit", ["SUBMISSION_FILES", "SUBMISSION_MEMBERS", "SUBMISSION_TEXT_BYTES"])
@pytest.mark.parametrize("suffix", PACKERS)
def test_a_limit_refuses_one_submission(tmp_path, monkeypatch, limit, suffix):
    monkeypatch.setattr(limits, limit, 1)
    found = submissions(write(tmp_path, {f"ann{suffix}": PACKERS[suffix](PROJECT)} | under("bob", MAIN)))
    assert "limit" in found[f"ann{suffix}"].skipped[0].reason
    assert [len(one.files) for one in found.values()] == [0, 1]


def test_a_tar_is_refused_by_the_size_that_it_declares(tmp_path):
    header = tarfile.TarInfo("zeros.bin")
    header.size = 3 * limits.GB
    write(tmp_path, {"ann.tar": header.tobuf()})
    assert "limit of 2 GB" in submissions(tmp_path)["ann.tar"].skipped[0].reason


def test_deflate64_is_read(tmp_path):
    data, deflater, buffer = java("ann").encode(), inflate64.Deflater(), io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("Main.java", deflater.deflate(data) + deflater.flush())
        info = archive.getinfo("Main.java")
        info.compress_type, info.file_size, info.CRC = 9, len(data), zlib.crc32(data)
    assert texts(write(tmp_path, {"ann.zip": buffer.getvalue()})) == {"ann.zip": MAIN}


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_damaged_archive_never_raises_or_passes_for_other_code(tmp_path, suffix):
    whole, chance = PACKERS[suffix](PROJECT), random.Random(1)
    damaged = {}
    for number in range(60):
        at = chance.randrange(len(whole))
        rest = bytes([whole[at] ^ 0x55]) + whole[at + 1 :] if number % 2 else b""
        damaged[f"s{number}{suffix}"] = whole[:at] + rest
    for found in find(write(tmp_path, damaged)).found:
        loaded = found.load()
        assert loaded.submission.skipped or {content.text for content in loaded.contents} == set(PROJECT.values())


def test_links_and_paths_never_lead_out_of_a_submission(tmp_path):
    secret = write(tmp_path / "outside", {"Secret.java": java("secret")})
    link, buffer = zipfile.ZipInfo("Link.java"), io.BytesIO()
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(link, str(secret / "Secret.java"))
    source = write(
        tmp_path / "hw", under("ann", MAIN) | {"bob.zip": buffer.getvalue(), "cy.tgz": tarred(under("../..", MAIN))}
    )
    (source / "ann/Link.java").symlink_to(secret / "Secret.java")
    (source / "ann/folder").symlink_to(secret)
    os.mkfifo(source / "ann/Pipe.java")
    before = sorted(tmp_path.rglob("*"))
    assert texts(source) == {"ann": MAIN, "bob.zip": {}, "cy.tgz": MAIN}
    assert set(reasons(submissions(source)["ann"])) == {"ann/Link.java", "ann/folder", "ann/Pipe.java"}
    assert sorted(tmp_path.rglob("*")) == before


def test_a_class_may_be_put_together_from_links(tmp_path):
    write(tmp_path, under("store/ann", MAIN) | {"hw": None})
    (tmp_path / "hw/ann").symlink_to(tmp_path / "store/ann")
    (tmp_path / "hw/bob").symlink_to(tmp_path / "store/bob")
    assert texts(tmp_path / "hw") == {"ann": MAIN, "bob": {}}


@pytest.mark.parametrize("path", ["ann.java", "ann/src/Main.java"])
def test_a_stamp_sees_an_edit_that_keeps_size_and_time(tmp_path, path):
    write(tmp_path, {path: java("a"), "bob.java": java("b")})
    for letter in "bcd":
        status, before = (tmp_path / path).stat(), stamps(tmp_path)
        texts(tmp_path)
        assert stamps(tmp_path) == before
        write(tmp_path, {path: java(letter)})
        os.utime(tmp_path / path, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert [name for name, stamp in stamps(tmp_path).items() if stamp != before[name]] == [path.split("/")[0]]
    assert stamps(tmp_path, prose=True)["bob.java"] != before["bob.java"]


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_new_download_changes_only_the_stamps_of_those_who_changed(tmp_path, suffix):
    seen = []
    for letter in "ab":
        write(tmp_path, {f"hw{suffix}": PACKERS[suffix]({"ann/A.java": java(letter), "bob/B.java": java("b")})})
        seen.append(stamps(tmp_path / f"hw{suffix}"))
    assert [name for name in seen[0] if seen[0][name] != seen[1][name]] == ["ann"]


def test_a_file_that_cannot_be_read_now_asks_for_another_try(tmp_path):
    found = find(write(tmp_path, {"ann.java": java("a")})).found[0]
    (tmp_path / "ann.java").unlink()
    loaded = found.load()
    assert loaded.interrupted
    assert "cannot be read" in reasons(loaded.submission)["ann.java"]


@pytest.mark.parametrize(
    ("name", "message"), [("gone", "does not exist"), ("hw.zip", "damaged"), ("a\0b", "not exist")]
)
def test_a_bad_source_is_one_clear_error(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        find(write(tmp_path, {"hw.zip": "not a zip"}) / name)


@pytest.mark.parametrize("data", [java("ann").encode("utf-16"), zipped(MAIN)], ids=["text", "zip"])
def test_standard_input_is_one_submission(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert [content.text for content in one_submission("-", IntakeOptions(), "query").load().contents] == [java("ann")]


def pdf(*pages):
    objects, writer, buffer = pypdf.generic, pypdf.PdfWriter(), io.BytesIO()

    def dictionary(**entries):
        return objects.DictionaryObject({objects.NameObject(f"/{key}"): value for key, value in entries.items()})

    font = dictionary(Subtype=objects.NameObject("/Type1"), BaseFont=objects.NameObject("/Helvetica"))
    for text in pages:
        page, content = writer.add_blank_page(200, 200), objects.ContentStream(None, None)
        content.set_data(f"BT /F1 12 Tf 10 100 Td ({text}) Tj ET".encode())
        page.replace_contents(content)
        page.update(dictionary(Resources=dictionary(Font=dictionary(F1=font))))
    writer.write(buffer)
    return buffer.getvalue()


def test_prose_is_read_only_when_asked_for(tmp_path):
    document, buffer = docx.Document(), io.BytesIO()
    document.add_paragraph("A paragraph.")
    document.add_table(1, 1).cell(0, 0).text = "A cell."
    document.save(buffer)
    notes = "The café’s “best” answer is the one that the reader can follow.\n"
    files = {
        "a.docx": buffer.getvalue(),
        "b.pdf": pdf("A page.", ""),
        "c.txt": notes.encode("cp1252"),
        "d.md": "# Hi\n",
    }
    unread = {"scan.pdf": pdf(""), "cut.pdf": b"%PDF-1.4", "old.doc": b"\xd0\xcf", "LICENSE.txt": "Terms"}
    write(tmp_path, under("ann", MAIN | files | unread))
    assert texts(tmp_path) == {"ann": MAIN}
    assert texts(tmp_path, prose=True)["ann"] == MAIN | {
        "a.docx": "A paragraph.\n\nA cell.\n",
        "b.pdf": "A page.\n",
        "c.txt": notes,
        "d.md": "# Hi\n",
    }
    loaded = find(tmp_path, prose=True).found[0].load()
    assert [content.language for content in loaded.contents] == ["java"] + ["prose"] * 4
    assert set(reasons(loaded.submission)) == {"ann/b.pdf", "ann/scan.pdf", "ann/cut.pdf", "ann/old.doc"}
    assert "no text" in reasons(loaded.submission)["ann/scan.pdf"]


@pytest.mark.parametrize("limit", ["DOCUMENT_PAGES", "DOCUMENT_SECONDS"])
def test_a_limit_refuses_one_pdf(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, -1)
    ann = submissions(write(tmp_path, under("ann", MAIN | {"a.pdf": pdf("A page.")})), prose=True)["ann"]
    assert [file.path for file in ann.files] == ["Main.java"]
    assert "limit" in reasons(ann)["ann/a.pdf"]


@pytest.mark.parametrize(
    "comment",
    ["// “Ł”\n".encode() + "// été\n".encode("cp1252"), "// Größe “x” été\n".encode("mac_roman") * 5],
    ids=["two encodings", "mac roman"],
)
def test_a_comment_in_no_known_encoding_leaves_the_code_whole(tmp_path, comment):
    codes = {f"s{size}.java": java("ann") * size for size in (1, 3, 10, 40)}
    found = texts(write(tmp_path, {name: comment + code.encode() for name, code in codes.items()}))
    assert all(found[name][name].endswith("\n" + code) for name, code in codes.items())
