import csv
import random
import re
from dataclasses import replace

import pytest

from indexer.cli.output import Format, emit
from indexer.errors import InputError
from indexer.model import Person, Skipped
from indexer.report.anonymous import anonymized
from tests.report.samples import ANN_AND_BO, SUM_A, SUM_B, course, embedded, entry, one_match, pair, result

NAMES = re.compile(
    r"\b(ann|lee|annlee|bo|m(ü|\\u00fc)ller|carl|ortega|dee|okafor|eve|novak|finn|berg|gita|rao|471100|c0ffee1)\b", re.I
)


def key_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row["name"]: row["alias"] for row in csv.DictReader(file)}


@pytest.mark.parametrize("command", ["scan", "compare"])
@pytest.mark.parametrize("format", Format)
def test_no_name_is_left_in_any_output(tmp_path, capsys, format, command):
    found = replace(course(), command=command)
    emit(found, format, report=tmp_path / "out.html", anonymize=True, case_files=tmp_path / "cases")
    out, err = capsys.readouterr()
    pages = [tmp_path / "out.html", *(tmp_path / "cases").iterdir()]
    assert len(pages) > 2
    for text in (out, err, *(str(embedded(page)) for page in pages)):
        assert NAMES.search(text.replace("_", " ").replace("\\n", " ")) is None
    key = key_of(tmp_path / "out.key.csv")
    assert key["Ann Lee"] in out
    first = embedded(pages[0])["pairs"][0]
    assert (first["a"], first["b"], first["id"]) == (key["Ann Lee"], key["Bo Müller"], course().pairs[0].id)
    assert (tmp_path / "out.key.csv").stat().st_mode & 0o077 == 0


def test_matches_keep_their_text_when_names_change_length(tmp_path):
    hidden = anonymized(course(), tmp_path / "key.csv")
    evidence = hidden.evidence(hidden.pairs[0])
    a, b = evidence.fragments[0].a, evidence.fragments[0].b
    assert a.path == f"src/{hidden.pairs[0].a}/Till.java" and a.start != ANN_AND_BO.fragments[0].a.start
    assert evidence.a.texts[a.path][a.start : a.end] == SUM_A
    assert evidence.b.texts[b.path][b.start : b.end] == SUM_B


def test_spans_follow_the_text_wherever_names_fall(tmp_path):
    chance = random.Random(6)
    words = ["Ann Lee", "lee", "ortega", "x@y.org", "é😀", "\n", "\t", "sum", "/*", "*/", '"', "//"]
    for _ in range(60):
        before, inside, after = (" ".join(chance.choices(words, k=chance.randrange(8))) for _ in range(3))
        evidence = one_match(f"{before} <{inside}> {after}", f"<{inside}>")
        hidden = anonymized(result(course().pairs[:1], course().submissions, evidence), tmp_path / "key.csv")
        moved = hidden.evidence(hidden.pairs[0])
        text, span = moved.a.texts["Main.java"], moved.fragments[0].a
        assert (span.start, span.end) == (text.index("<"), text.index(">") + 1)
        assert text.count("\n", 0, span.start) + 1 == span.first_line


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("// José Núñez", "// {jose}"),
        ("// NUNEZ, Jose\u0301", "// {jose}"),
        ("// jnunez, id 20261234", "// {jose}, id {jose}"),
        ("class JoseNunezList { int jose_total; }", "class {jose}List {{ int {jose}_total; }}"),
        ("package edu.nunez.hw;", "package edu.{jose}.hw;"),
        ('String s = "thanks, mueller";', 'String s = "thanks, {other}";'),
        ("// 作者张伟完成", "// 作者{zhang}完成"),
        ("// Max Long, ask Max", "// {max}, ask {max}"),
        ("long top = Math.max(a, Long.MAX_VALUE); // max of a long", None),
        ("int hill = josef; // leeway", None),
        ("/** @author Someone Unknown */", "/** @author [removed] */"),
        ("// Name: Pepe (José) N.\n// rest", "// Name: {jose}\n// rest"),
        ("// Created by pepe on 1/2/26", "// Created by [removed]"),
        ('print("Name: " + name);', None),
        ("// pepe99@mail.example.org", "// [removed]"),
        ('open("C:\\\\Users\\\\pepe\\\\in.txt");', 'open("C:\\\\Users\\\\[removed]\\\\in.txt");'),
    ],
)
def test_names_are_found_as_people_write_them_and_code_is_left_readable(tmp_path, written, expected):
    names = {"jose": "jn", "max": "Max Long", "other": "Uta Müller-Hill", "zhang": "张伟"}
    entries = [entry("jn", owners=(Person("sis:20261234", "José Núñez"),)), *map(entry, list(names.values())[1:])]
    found = result([pair("jn", "Max Long")], entries, one_match(written, written))
    hidden = anonymized(found, tmp_path / "key.csv")
    aliases = {short: key_of(tmp_path / "key.csv")[name] for short, name in names.items()}
    assert hidden.evidence(hidden.pairs[0]).a.texts["Main.java"] == (
        expected.format(**aliases) if expected else written
    )


def test_a_single_file_loses_even_a_short_name(tmp_path):
    entries = [entry(name, paths=[name]) for name in ("7.java", "will.java")]
    found = result([pair("7.java", "will.java")], entries, one_match("int x = 7;", "x", path="7.java"))
    hidden = anonymized(found, tmp_path / "key.csv")
    assert [each.submission.files[0].path for each in hidden.submissions] == ["P001.java", "P002.java"]
    assert hidden.evidence(hidden.pairs[0]).a.texts == {f"{hidden.pairs[0].a}.java": "int x = 7;"}


def test_an_everyday_word_is_a_name_as_a_folder_or_package(tmp_path):
    text = "package will;\n// this will do"
    evidence = one_match(text, "do", path="src/will/Main.java")
    hidden = anonymized(result([pair("will", "bo")], evidence=evidence, notes=["Read hw/will."]), tmp_path / "key.csv")
    alias = hidden.pairs[0].a
    assert hidden.evidence(hidden.pairs[0]).a.texts == {f"src/{alias}/Main.java": f"package {alias};\n// this will do"}
    assert hidden.notes == [f"Read hw/{alias}."]


def test_someone_who_could_not_be_fetched_is_not_named(tmp_path):
    unreachable = Skipped("git.example/hw-zed", "not fetched: 'https://git.example/hw-zed.git/' not found", "zed")
    hidden = anonymized(replace(course(), skipped=[unreachable]), tmp_path / "key.csv")
    assert hidden.skipped == [Skipped("[removed]", "not fetched: [removed] not found", "")]


def test_the_key_is_extended_and_aliases_do_not_follow_the_class_list(tmp_path):
    names = [f"name{number:02}" for number in range(30)] + ["=odd, name", "a;-b\x1b"]
    key = tmp_path / "key.csv"
    anonymized(result(entries=[entry(name) for name in names]), key)
    before = key_of(key)
    assert [before[name] for name in names[:30]] != sorted(before[name] for name in names[:30])
    anonymized(result(entries=[entry(name) for name in ["late", *names[10:]]]), key)
    assert key_of(key) == before | {"late": "P033"}


def test_a_file_that_is_no_key_is_not_overwritten(tmp_path):
    (tmp_path / "key.csv").write_text("marks,ann,71\n")
    with pytest.raises(InputError, match="not a key"):
        anonymized(course(), tmp_path / "key.csv")
    assert (tmp_path / "key.csv").read_text() == "marks,ann,71\n"


def test_a_case_file_holds_no_other_student(tmp_path):
    emit(course(), case_files=tmp_path)
    open_cases = [course().pairs[0], course().pairs[2]]
    assert {path.name for path in tmp_path.iterdir()} == {f"case-{each.id}.html" for each in open_cases}
    page = (tmp_path / f"case-{open_cases[0].id}.html").read_text(encoding="utf-8")
    assert "Ann Lee" in page and "Bo Müller, with thanks to [another student]" in page
    assert re.search(r"(?i)\b(carl|ortega|dee|okafor|novak|finn|gita|rao|FastReader|Secret)\b", page) is None
