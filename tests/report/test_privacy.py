"""Anonymous output and case files, on results built by hand."""

import csv
import dataclasses
import gc
import pickle
import random
import re
from dataclasses import replace

import pytest

from indexer import model, results
from indexer.catalog.cases.ids import case_id
from indexer.cli.output import Format, emit
from indexer.errors import InputError
from indexer.model import File, Person, Role, Skipped
from indexer.report.anonymous import anonymized
from indexer.report.html import write_report
from indexer.report.privacy.key import real_case_id, real_halves
from indexer.report.privacy.third_parties import CasePrivacy
from tests.report.samples import ANN_AND_BO, SUM_A, SUM_B, course, embedded, entry, one_match, pair, result

NAMES = re.compile(
    r"\b(ann|lee|annlee|bo|m(ü|\\u00fc)ller|carl|ortega|dee|okafor|eve|novak|finn|berg|gita|rao|471100|c0ffee1|hw3)\b"
    r"|2026-03",
    re.I,
)


@pytest.fixture
def key(tmp_path):
    return tmp_path / "key.csv"


def key_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row["name"]: row["alias"] for row in csv.DictReader(file)}


def with_texts(found, texts, starter=()):
    """`texts` has one file's text for some of the entries, by name."""
    entries = [
        replace(each, submission=replace(each.submission, files=(File("Main.java", each.name),)))
        for each in found.submissions
    ]
    return replace(found, submissions=entries, texts=texts, starter_texts=starter)


def shown(found, key):
    """The first pair's first file, with the real names in braces where its aliases are, and placeholders as ?."""
    hidden = anonymized(found, key)
    [text] = hidden.evidence(hidden.pairs[0]).a.texts.values()
    for name, alias in key_of(key).items():
        text = text.replace(alias, f"{{{name}}}")
    return re.sub(r"(?i)anon\d+", "?", text)


def in_case_file(found):
    evidence, _ = CasePrivacy(found).of(found.pairs[0], found.evidence(found.pairs[0]))
    [text] = evidence.a.texts.values()
    return re.sub(r"\[another student]|AnotherStudent\d+", "?", text)


def written_by(a, b, text, others=()):
    entries = [entry(name) if isinstance(name, str) else name for name in (a, b, *others)]
    return result([pair(entries[0].name, entries[1].name)], entries, one_match(text, text))


@pytest.mark.parametrize("command", ["scan", "compare"])
@pytest.mark.parametrize("format", Format)
def test_no_name_is_left_in_any_output(tmp_path, capsys, format, command):
    emit(replace(course(), command=command), format, None, tmp_path / "out.html", True, tmp_path / "cases")
    out, err = capsys.readouterr()
    pages = [tmp_path / "out.html", *(tmp_path / "cases").iterdir()]
    assert len(pages) > 2
    for text in (out, err.replace(str(tmp_path), ""), *(str(embedded(page) | {"created": ""}) for page in pages)):
        assert NAMES.search(text.replace("_", " ").replace("\\n", " ")) is None
    key = key_of(tmp_path / "out.key.csv")
    assert key["Ann Lee"] in out
    first = embedded(pages[0])["pairs"][0]
    assert {first["a"], first["b"]} == {key["Ann Lee"], key["Bo Müller"]}
    assert (tmp_path / "out.key.csv").stat().st_mode & 0o077 == 0


def test_someone_has_decided_how_each_field_is_shown():
    """Before a field is added here, handle it in anonymous.py and privacy/rewriting.py, or mean it to be absent."""
    decided = {
        results.Result: (
            "command options pairs submissions groups skipped evidence notes texts starter_texts closest people"
            " recurring scores classmates"
        ),
        results.Pair: (
            "a b score flagged coverage_a coverage_b id label verdict note reason similarity files_a files_b opinions"
        ),
        results.Opinion: "id reviewer time verdict note",
        results.Entry: "name submission role standing best_score combined_coverage under_check version",
        results.Group: "kind members excerpt holders",
        results.Evidence: "a b fragments shared_comments shared_strings reasons others",
        results.Side: "texts discounted shares languages appearance",
        results.FileShare: "path tokens share",
        results.Fragment: "a b likeness tokens shared_by renamed",
        results.Span: "path start end first_line last_line",
        model.Skipped: "path reason owner",
    }
    for record, names in decided.items():
        assert {field.name for field in dataclasses.fields(record)} == set(names.split())


def test_either_side_can_come_first_and_nothing_else_tells_which_did(key):
    seen = {}
    while len(seen) < 2:
        key.unlink(missing_ok=True)
        hidden = anonymized(course(), key)
        first = hidden.pairs[0]
        assert first.a < first.b
        seen[first.a == key_of(key)["Ann Lee"]] = first, hidden.evidence(first)
    for is_ann, (first, evidence) in seen.items():
        order = slice(None, None, 1 if is_ann else -1)
        [match] = [each for each in evidence.fragments if each.renamed]
        sides = ((evidence.a, match.a), (evidence.b, match.b))
        assert [side.texts[span.path][span.start : span.end] for side, span in sides] == [SUM_A, SUM_B][order]
        assert (first.coverage_a, first.coverage_b) == (0.8, 0.6)[order]
        assert match.renamed[0] == ("prices", "costs")[order]
        assert evidence.reasons[0].startswith(f"{'A' if is_ann else 'B'} has the earlier recorded time. ")
        assert ANN_AND_BO.reasons[0] not in evidence.reasons
        assert all(list(side.texts) == sorted(side.texts) for side, _ in sides)


def test_rows_of_equal_score_and_people_follow_the_aliases(key):
    names = [f"name{number:02}" for number in range(30)]
    hidden = anonymized(result([pair(a, b) for a, b in zip(names[::2], names[1::2], strict=True)]), key)
    assert [each.a for each in hidden.pairs] == sorted(each.a for each in hidden.pairs)
    assert [each.name for each in hidden.submissions] == sorted(key_of(key).values())


def test_earlier_work_stays_the_second_side(key):
    old = replace(entry("old", role=Role.ARCHIVE), under_check=False)
    key.write_text("alias,collection,name,owners\nP001,hw3,old,\nP002,hw3,new,\n")
    [only] = anonymized(written_by("new", old, "int x;"), key).pairs
    assert (only.a, only.b) == ("P002", "P001")


def test_only_the_key_leads_from_an_anonymous_case_id_to_the_real_one(tmp_path, key):
    found = course()
    real = case_id(found.submissions[0].submission, found.submissions[1].submission)
    first, again, other = (anonymized(found, path).pairs[0].id for path in (key, key, tmp_path / "other.csv"))
    assert first == again
    assert len({*first.split("-"), *other.split("-"), *real.split("-")}) == 6
    assert real_case_id(first, real_halves(key)) == real
    assert real_case_id(other, real_halves(key)) == other


def test_spans_follow_the_text_wherever_names_fall(key):
    chance = random.Random(6)
    words = ["Ann Lee", "lee", "ortega", "x@y.org", "é😀", "\n", "\t", "sum", "/*", "*/", '"', "//", "王小明", "1/2/26"]
    for _ in range(60):
        before, inside, after = (" ".join(chance.choices(words, k=chance.randrange(8))) for _ in range(3))
        evidence = one_match(f"{before} <{inside}> {after}", f"<{inside}>")
        hidden = anonymized(result(course().pairs[:1], course().submissions, evidence), key)
        moved = hidden.evidence(hidden.pairs[0])
        text, span = moved.a.texts["Main.java"], moved.fragments[0].a
        assert (span.start, span.end) == (text.index("<"), text.index(">") + 1)
        assert text.count("\n", 0, span.start) + 1 == span.first_line


JOSE = entry("jn", owners=(Person("sis:20261234", "José Núñez"),))
CLASSMATES = [
    "Uta Müller-Hill",
    "张伟",
    "Mark Green",
    "Will String",
    "Иван Петров",
    "김민준",
    "محمد الأحمد",
    "okaforchidi",
    "Tess Harding",
]
UNCHANGED = [
    "long max = Math.max(a, Long.MAX_VALUE); // max of a long",
    "String mark = markCell(green); // mark it, and it will stay green",
    "// Mark the cell as visited. Will return a String",
    '// Mark visited cells\nprint("Max value: " + 1000000007 % 1024 + "\\nSteps\\t%d%n");',
    'print("Name: " + name);',
    "// get Head commit and the Green one",
]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("// José Núñez", "// {jn}"),
        ("// NUNEZ, Jose\u0301", "// {jn}"),
        ("// jnunez, id 20261234", "// {jn}, id {jn}"),
        ("class JoseNunezList { int jose_total = 20261234; }", "class ?List { int ?_total = ?; }"),
        ("package edu.nunez.hw;", "package edu.?.hw;"),
        ("// 作者张伟完成", "// ?{张伟} ?"),
        ("// Max Long, ask Max", "// {Max Long}, ask Someone"),
        ("// max", "// Someone"),
        ("// Mark helped me, and so did M. Green", "// Someone helped me, and so did {Mark Green}"),
        ("class MaxSolver { int maxLong; }", "class ?Solver { int ?; }"),
        ("// from Pepe Zubiri, J. Zubiri and J.Z.", "// from ? ?, ?. ? and ?."),
        ("// checked by will power", "// checked by ?"),
        ("// Per Zubiri did it", "// ? ? did it"),
        ("// written with Rose White", "// written with Someone Someone"),
        ("/** @author Early Bird */", "/** @author Someone Someone */"),
        ("// Created by root on 1/2/26", "// Created by ? ? ?"),
        ("// call 555-12-34 at 14:05, k3j5", "// call ? at ?, ?"),
        ("// test99@list.org", "// ?@?.?"),
        ('open("C:\\\\Users\\\\player\\\\in.txt");', 'open("C:\\\\Users\\\\?\\\\in.txt");'),
        ("// Đỗ, Zu\u200bbiri, \\u005aubiri, Ⓩⓤⓑ, Z&uuml;b", "// ?, ?, ?, ?, ?"),
        *((text, text) for text in UNCHANGED),
    ],
)
def test_anonymous_code_shows_only_harmless_words(key, written, expected):
    assert shown(written_by(JOSE, "Max Long", written, CLASSMATES), key) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("// by Ann Lee, with Ann Novak", "// by Ann Lee, with ?"),
        ("// Mark Green, mark green, M. Green. Thanks, Mark", "// ?, ?, ?. Thanks, ?"),
        ("// from Ann Marie Novak; Novak and Novak", "// from ?; ? and ?"),
        ("int okaforSearch, hardingSort;", "int ?Search, ?Sort;"),
        ("// Mark's idea", "// ?'s idea"),
        ("// Müllers Idee, umueller@uni.example", "// ? Idee, ?"),
        ("// у Ивана Петрова, с Петровым, Ivan Petrov", "// у ?, с ?, ?"),
        ("// 和张伟一起, 민준이의 코드, وبمحمد", "// 和?一起, ?이의 코드, ?"),
        ("// No\u200bvak, \\u004eovak, M&uuml;ller, ＮＯＶＡＫ", "// ?, ?, ?, ?"),
        ('print("\\nnovak, from Chidi Okafor");', 'print("\\n?, from ?");'),
        ("int novakSearch, novaksearch, markGreen;", "int ?Search, ?, ?;"),
        ('String hash = "a1b2c3Uta4d5e6f7";', None),
        ("int hill = leeway + novel; // Novel, Annotate", None),
        *((text, None) for text in UNCHANGED),
    ],
)
def test_a_case_file_loses_other_students_names_and_nothing_else(written, expected):
    found = written_by("Ann Lee", "Bo Ray", written, ["Ann Novak", "Max Long", *CLASSMATES])
    assert in_case_file(found) == (expected or written)


def test_a_name_that_someone_signs_counts_where_only_logins_are_known():
    text = "/** @author Ann Lee */\n// with Pepe Zubiri"
    texts = {"s1": text, "s3": "/** @author Pepe Zubiri */", "s4": "/** @author Ann Lee */"}
    assert in_case_file(with_texts(written_by("s1", "s2", text, ["s3", "s4"]), texts)) == text.replace(
        "Pepe Zubiri", "?"
    )


def test_a_shared_misspelling_has_one_placeholder_and_different_words_have_two(key):
    a, b = "int recieve, Recieve, zorp;", "int blip, recieve;"
    hidden = anonymized(result([pair("ann", "bo")], evidence=one_match(a, a, b, b)), key)
    evidence = hidden.evidence(hidden.pairs[0])
    short, long = sorted((re.findall(r"\w+\d", side.texts["Main.java"]) for side in (evidence.a, evidence.b)), key=len)
    assert short[1] == long[0] == long[1].lower()
    assert len({*short, *long}) == 4


OTHERS = ["s3", "s4", "s5", "s6", "s7", "s8", "s9"]


@pytest.mark.parametrize(
    ("texts", "linked", "is_shown"),
    [
        (["int zorp;", "zorp++;", "return zorp;"], [], True),
        (["int zorp;", "zorp++;"], [], False),
        (["int zorp;", "int zorp; \n", "\tint zorp;"], [], False),
        (["int zorp;", "zorp++;", "return zorp;"], [("s3", "s4")], False),
        (["// Zorp A", "// Zorp B", "// Zorp C"], [], False),
        (["// zorp@a.org", "// @author zorp b", "// /home/zorp"], [], False),
    ],
    ids=["three people", "two", "copies that were not flagged", "flagged", "a popular name", "signatures"],
)
def test_a_word_is_harmless_once_several_unrelated_people_use_it(key, texts, linked, is_shown):
    found = written_by("s1", "s2", "int zorp;", OTHERS)
    found = replace(found, pairs=[*found.pairs, *(pair(a, b, 0.5) for a, b in linked)])
    found = with_texts(found, dict.fromkeys(OTHERS, "") | dict(zip(OTHERS, texts, strict=False)))
    assert shown(found, key) == ("int zorp;" if is_shown else "int ?;")


def test_team_mates_are_not_unrelated(key):
    team = [entry(name, owners=(Person("sis:1", "x"),)) for name in OTHERS[:3]]
    texts = dict(zip(OTHERS, ["int zorp;", "zorp++;", "return zorp;"], strict=False))
    assert shown(with_texts(written_by("s1", "s2", "int zorp;", team), texts), key) == "int ?;"


@pytest.mark.parametrize(
    ("uses", "expected"),
    [
        (["// zorp a", "// zorp b", "int zorpCount;"], "int ?;"),
        (["int zorp;", "zorp += 1;", "return zorp;"], "int zorp;"),
    ],
)
def test_a_classmates_name_is_harmless_only_as_a_thing_in_the_assignment(key, uses, expected):
    found = with_texts(
        written_by("s1", "s2", "int zorp;", [*OTHERS, "Ida Zorp"]), dict(zip(OTHERS, uses, strict=False))
    )
    assert shown(found, key) == expected


def test_the_starter_code_reads_the_same_in_everyones_work(key):
    starter = "// Long names are fine\nclass Gitlet {}"
    found = with_texts(written_by("Max Long", "bo", starter + "\n// Long"), {}, (starter,))
    assert shown(found, key) == starter + "\n// Someone"


def test_encoded_data_in_the_starter_code_makes_no_name_harmless(key):
    starter = f'String data = "{"Hui3Ian/" * 9}";'
    found = with_texts(written_by("s1", "s2", starter + "\n// Hui, Ian"), {}, (starter,))
    assert shown(found, key) == starter + "\n// ?, ?"


def test_a_single_file_loses_even_a_short_name(key):
    entries = [entry(name, paths=[name]) for name in ("7.java", "will.java")]
    hidden = anonymized(
        result([pair("7.java", "will.java")], entries, one_match("int x = 7;", "x", path="7.java")), key
    )
    assert [each.submission.files[0].path for each in hidden.submissions] == ["P001.java", "P002.java"]
    assert hidden.evidence(hidden.pairs[0]).a.texts == {f"{key_of(key)['7.java']}.java": "int x = 7;"}


def test_an_everyday_word_is_a_name_as_a_folder_or_package(key):
    evidence = one_match("package will;\n// this will do", "do", path="src/will/Main.java")
    hidden = anonymized(result([pair("will", "bo")], evidence=evidence, notes=["Read hw/will."]), key)
    assert hidden.evidence(hidden.pairs[0]).a.texts == {"src/anon1/Main.java": "package anon1;\n// this will do"}
    assert hidden.notes == ["Read [removed]."]


@pytest.mark.parametrize(
    ("reason", "expected"),
    [
        ("not fetched: 'https://git.example/hw-zed.git/' not found", "not fetched: [removed] not found"),
        ("no Java in it, only .zubiri, .pdf", "no Java in it, only .[removed], .pdf"),
        ("the archive is damaged or cut short (Pepe Zubiri 20269)", "the archive is damaged or cut short ([removed])"),
        ("too many files for one submission: the limit is 5,000", None),
        ("only compiled classes, no Java source", None),
        ("encrypted; ask for a copy without a password", None),
    ],
)
def test_a_reason_for_skipping_keeps_its_sense_and_names_nobody(key, reason, expected):
    hidden = anonymized(replace(course(), skipped=[Skipped("git.example/hw-zed", reason, "zed")]), key)
    assert hidden.skipped == [Skipped("[removed]", expected or reason, "")]


def test_a_reason_that_quotes_the_work_loses_the_quote(key):
    evidence = one_match("void zubiriSort() {}", "void", reasons=("Both have zubiriSort, among the 3,238 compared.",))
    hidden = anonymized(result([pair("ann", "bo")], evidence=evidence), key)
    assert hidden.evidence(hidden.pairs[0]).reasons[0] == "Both have [removed], among the 3,238 compared."


def test_our_own_words_stay_in_a_class_without_code(key):
    reason, note = (
        "With rare text counting most, A and B are alike.",
        "Each file is one submission, with no Java in it.",
    )
    evidence = one_match("This text is rare.", "text", path="essay.txt", reasons=(reason,))
    entries = [entry(name, paths=["essay.txt"]) for name in ("ann", "bo")]
    hidden = anonymized(result([pair("ann", "bo")], entries, evidence, notes=[note]), key)
    assert (hidden.evidence(hidden.pairs[0]).reasons[0], hidden.notes) == (reason, [note])


def test_the_key_is_extended_and_aliases_do_not_follow_the_class_list(key):
    names = [f"name{number:02}" for number in range(30)] + ["=odd, name", "a;-b\x1b"]
    anonymized(result(entries=[entry(name) for name in names]), key)
    before = key_of(key)
    assert [before[name] for name in names[:30]] != sorted(before[name] for name in names[:30])
    anonymized(result(entries=[entry(name) for name in ["late", *names[10:]]]), key)
    assert key_of(key) == before | {"late": "P033"}


def test_a_file_that_is_no_key_is_not_overwritten(key):
    key.write_text("marks,ann,71\n")
    with pytest.raises(InputError, match="not a key"):
        anonymized(course(), key)
    assert key.read_text() == "marks,ann,71\n"


def test_an_anonymous_result_pickles(key):
    first = course().pairs[0]
    hidden = anonymized(replace(course(), pairs=[first], evidence={first: ANN_AND_BO}.get), key)
    assert pickle.loads(pickle.dumps(hidden)).evidence(hidden.pairs[0]) == hidden.evidence(hidden.pairs[0])


def test_no_text_outlives_its_result(tmp_path, key):
    word = "".join(reversed("iribuz"))
    for prepare in (lambda found: found, lambda found: anonymized(found, key)):
        write_report(prepare(written_by("ann", "bo", f"int {word}Kept;")), tmp_path / "report.html")
    gc.collect()
    held = (each for holder in gc.get_objects() for each in gc.get_referents(holder))
    inner = (each for one in held for each in (one, *(gc.get_referents(one) if type(one) in (tuple, dict) else ())))
    assert not any(type(each) is str and word in each and "Kept" in each for each in inner)


def test_a_case_file_holds_no_other_student(tmp_path):
    emit(course(), case_files=tmp_path)
    open_cases = [course().pairs[0], course().pairs[2]]
    assert {path.name for path in tmp_path.iterdir()} == {f"case-{each.id}.html" for each in open_cases}
    page = (tmp_path / f"case-{open_cases[0].id}.html").read_text(encoding="utf-8")
    assert "Ann Lee" in page and "Bo Müller, with thanks to [another student]" in page
    assert re.search(r"(?i)\b(carl|ortega|dee|okafor|novak|finn|gita|rao|FastReader|Secret)\b", page) is None
