import csv
import io
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from indexer.cli.output import CaseFilesOption, Format, OutputOption, ReportOption, emit
from indexer.errors import InputError, PlagindexError
from indexer.model import Role, Verdict
from indexer.phrases import LEFT_OUT, percent
from indexer.report.wording import precedence
from indexer.results import Standing
from tests.report.samples import ANN_AND_BO, course, embedded, entry, one_match, pair, result


@pytest.fixture
def shown(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "150")

    def show(found, format=Format.TABLE):
        emit(found, format)
        return capsys.readouterr()

    return show


def test_csv_has_the_fixed_columns_first_and_a_row_for_each_pair(shown):
    rows = list(csv.reader(io.StringIO(shown(course(), Format.CSV).out)))
    assert rows[0] == ["a", "b", "score", "flagged", "coverage_a", "coverage_b", "id", "verdict", "label"]
    case = course().pairs[1].id
    assert rows[2] == ["Carl Ortega", "Dee Okafor", "0.810000", "true", "0.8000", "0.6000", case, "dismissed", ""]
    assert [row[3] for row in rows[1:]] == ["true", "true", "true", "false"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('Doe, "Jane"', 'Doe, "Jane"'),
        ("two\nlines", "two\nlines"),
        ("ann-lee@example.org", "ann-lee@example.org"),
        ("=1+1", "'=1+1"),
        (" +1", "' +1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("x;=1+1", "x;'=1+1"),
        ("\x1b[2J", "\\x1b[2J"),
        ("caf\udce9", "caf\\udce9"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(shown, name, cell):
    [row] = csv.DictReader(io.StringIO(shown(result([pair(name, "bo")]), Format.CSV).out))
    assert (row["a"], row["b"]) == (cell, "bo")


def test_json_is_one_object_with_everything(shown):
    data = json.loads(shown(course(), Format.JSON).out)
    assert data["pairs"][1] == {
        "a": "Carl Ortega",
        "b": "Dee Okafor",
        "score": 0.81,
        "flagged": True,
        "coverage_a": 0.8,
        "coverage_b": 0.6,
        "id": course().pairs[1].id,
        "verdict": "dismissed",
        "label": "",
        "note": "Dee had leave to pair up",
        "disputed": False,
        "opinions": [],
        "reason": None,
        "similarity": None,
        "files_a": [],
        "files_b": [],
    }
    assert data["options"]["method"] == "evidence"
    assert [group["kind"] for group in data["groups"]] == ["linked", "widespread"]
    assert data["submissions"][4]["standing"] == "not checked"
    assert data["skipped"][0]["reason"] == "the archive is encrypted"


@pytest.mark.parametrize("count", [0, 1, 2000, 4001])
def test_json_holds_any_number_of_pairs_and_any_name(shown, count):
    pairs = [replace(pair(f'"\x1b\\{n}é', "bo"), coverage_a=None) for n in range(count)]
    out = shown(result(pairs), Format.JSON).out
    assert [(each["a"], each["coverage_a"]) for each in json.loads(out)["pairs"]] == [(p.a, None) for p in pairs]
    assert "\x1b" not in out


def test_messages_go_to_stderr(shown):
    assert shown(course(), Format.CSV).err.splitlines() == [
        "Each folder, such as Finn Berg, is one submission.",
        "Skipped Eve Novak_77_assignsubmission_file/work.zip: the archive is encrypted",
        "5 submissions checked, 3 pairs flagged, 1 with too little code to judge, 1 NOT CHECKED, "
        "1 item skipped or partly read.",
    ]


def test_the_table_shows_leads_groups_and_who_was_not_checked(shown):
    out = shown(course()).out
    assert "a lead for a person to review" in out
    assert " ".join(out.splitlines()[4].split()) == f"0.93 yes Ann Lee Bo Müller 80% 60% {course().pairs[0].id}"
    assert out.count("class FastReader") == 1
    assert "1 submission with too little code to judge\n  Finn Berg" in out
    assert "NOT CHECKED: 1 submission with nothing readable\n  Eve Novak: the archive is encrypted" in out


@pytest.mark.parametrize(
    ("standings", "headline"),
    [
        ([Standing.CHECKED, Standing.CHECKED, Standing.TOO_LITTLE], "Nothing stands out."),
        ([Standing.TOO_LITTLE, Standing.TOO_LITTLE], "There is too little code to judge."),
        ([Standing.NOT_CHECKED], "Nothing could be checked."),
    ],
)
def test_finding_nothing_is_a_result(shown, standings, headline):
    entries = [entry(f"s{number}", standing) for number, standing in enumerate(standings)]
    assert shown(result(entries=entries)).out.splitlines()[0] == headline


def test_cases_reported_before_are_not_passed_off_as_nothing(shown):
    assert shown(replace(course(), pairs=[], options={LEFT_OUT: "3 earlier cases"})).out.startswith(
        "Nothing new stands out."
    )


def test_short_essays_are_not_called_code(shown):
    printed = shown(result(entries=[entry(name, Standing.TOO_LITTLE, paths=["essay.docx"]) for name in "ab"]))
    assert printed.out.startswith("There is too little text to judge.")
    assert "code" not in printed.out + printed.err


def test_compare_tells_of_a_dismissal(shown):
    dismissed = pair("a", "b", flagged=False, verdict=Verdict.DISMISSED, note="partners")
    out = shown(result([dismissed], evidence=one_match("int x = 1;", "x"), command="compare")).out
    assert out.startswith("This pair was dismissed") and "dismissed: partners" in out
    assert out.count("int x = 1;") == 2


@pytest.mark.parametrize("command", ["scan", "compare"])
def test_markup_and_escape_codes_stay_text_in_the_terminal(shown, monkeypatch, command):
    monkeypatch.setenv("FORCE_COLOR", "1")
    nasty = "[red]x[/b]:smile:\x1b]0;t\x07\u202e"
    evidence = one_match(f"// {nasty}\n", nasty, path=f"{nasty}.java", reasons=(nasty,), shared_comments=(nasty,))
    out, err = shown(result([pair(nasty, "a\nb")], evidence=evidence, command=command, notes=[nasty]))
    assert "[red]x[/b]:smile:\\x1b]0;t\\x07\\u202e" in out
    assert "a\\nb" in out
    assert not any(code in out + err for code in ("\x1b]", "\x07", "\u202e"))


def comparison():
    return result(course().pairs[:1], course().submissions[:2], ANN_AND_BO, "compare")


def test_compare_gives_reasons_and_puts_like_lines_side_by_side(shown):
    out = shown(comparison()).out
    assert out.startswith("This pair stands out: score 0.93.")
    for expected in ("80% of A's own code", "A has the earlier recorded time, by 2 days", "off by won", "sum -> acc"):
        assert expected in out
    rows = [[cell.strip() for cell in line.split("│")] for line in out.splitlines() if "│" in line]
    assert ["", "", "6", 'System.out.println("adding");'] in rows
    assert ["7", "return sum;", "8", "return acc;"] in rows
    assert "Match 2 of 2: identical, 14 tokens, 3 of the 10 others compared have this\n" in out


def test_compare_wraps_prose_and_shows_only_the_passage(shown):
    passage = " ".join(f"word{number}" for number in range(60))
    evidence = one_match(f"Before. {passage} After.", passage, path="essay.txt")
    out = shown(result([pair("a", "b")], evidence=evidence, command="compare")).out
    assert all(out.split().count(word) == 2 for word in passage.split())
    assert "Before" not in out and "12 words" in out


def test_json_for_compare_has_the_fragments(shown):
    [record] = json.loads(shown(comparison(), Format.JSON).out)["pairs"]
    side = record["fragments"][1]["b"]
    assert ANN_AND_BO.b.texts[side["path"]][side["start"] : side["end"]].startswith("void greet()")
    assert record["fragments"][0]["renamed"][1] == ["sum", "acc"]
    assert record["reasons"] == list(ANN_AND_BO.reasons)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("2026-03-01T12:00:00+05:00", "2026-03-01T10:00:00+00:00", "A was submitted first, by 3 hours"),
        ("2026-03-01T12:00:00", "2026-03-01T11:50:00", "B was submitted first, by 10 minutes"),
        ("2026-03-09T12:00:00", "2026-03-01T12:00:00+00:00", "B was submitted first, by 8 days"),
        ("2026-03-01T12:00:00", "2026-03-01T10:00:00+00:00", ""),
        ("2026-03-01T12:00:00", "2026-03-01T12:00:00", ""),
        ("2026-03-01T12:00:00", "", ""),
    ],
)
def test_who_was_first_is_said_only_when_known(a, b, expected):
    sentence = precedence(entry("a", submitted=a), entry("b", submitted=b))
    assert expected in sentence and bool(sentence) == bool(expected)


def test_archived_work_is_named_as_earlier():
    assert precedence(entry("a"), entry("b", role=Role.ARCHIVE)) == "B is from the archive of earlier work."


def test_nearly_all_is_not_rounded_to_all():
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "1%", "50%", "99%", "100%"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--output", "missing/out.csv"], "there is no folder"),
        (["--output", "ann.java/out.csv"], "there is no folder"),
        (["--report", "."], "it is a folder"),
        (["--report", "ann.java"], "would be overwritten"),
        (["--case-files", "ann.java"], "it is not a folder"),
        (["--output", "x" * 300], "too long"),
        (["--output", "out", "--report", "./out"], "Two outputs"),
    ],
)
def test_a_bad_destination_is_refused_before_the_work(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("ann.java").write_text("class A {}")
    app = typer.Typer()

    @app.command()
    def scan(output: OutputOption = None, report: ReportOption = None, case_files: CaseFilesOption = None):
        raise AssertionError("the work started")

    error = CliRunner().invoke(app, arguments).exception
    assert isinstance(error, InputError) and cause in str(error)
    assert os.listdir() == ["ann.java"]


def test_a_failed_run_leaves_the_old_file_and_no_litter(tmp_path):
    def fail(_):
        raise PlagindexError("the index went away")

    old = tmp_path / "out.json"
    old.write_text("last night")
    with pytest.raises(PlagindexError, match="went away"):
        emit(replace(comparison(), evidence=fail), Format.JSON, old)
    assert old.read_text() == "last night"
    assert list(tmp_path.iterdir()) == [old]


def test_writing_keeps_a_link_and_the_permissions(tmp_path, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    target, link = tmp_path / "private.txt", tmp_path / "latest.txt"
    target.touch(0o600)
    link.symlink_to(target)
    emit(course(), Format.TABLE, link)
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o600
    assert target.read_text().startswith("3 pairs flagged")


def python(code, **options):
    prelude = "from indexer.cli.output import *; from tests.report.samples import *; import sys, typer\n"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.Popen([sys.executable, "-c", prelude + code], cwd=Path(__file__).parents[2], **pipes)


def test_a_closed_pipe_ends_quietly_and_not_as_a_success():
    with python("typer.run(lambda: emit(result([pair(str(n), 'b') for n in range(9000)]), Format.CSV))") as process:
        assert process.stdout.readline().startswith(b"a,b,score")
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == 1


def test_output_to_stdout_by_name_adds_to_a_log(tmp_path):
    log = tmp_path / "log"
    log.write_text("last night\n")
    with log.open("a") as file, python("emit(course(), Format.CSV, Path('/dev/stdout'))", stdout=file) as process:
        process.communicate()
    assert log.read_text().startswith("last night\na,b,score")


def test_csv_is_utf8_whatever_the_locale_and_loads_no_display_library():
    code = "emit(course(), Format.CSV); assert not {'rich', 'jinja2', 'tree_sitter'} & set(sys.modules)"
    with python(code, env=os.environ | {"PYTHONIOENCODING": "ascii"}) as process:
        out, err = process.communicate()
    assert process.returncode == 0, err
    assert "Bo Müller" in out.decode()


def test_each_of_many_pairs_gets_its_own_evidence_and_shared_text_is_stored_once(tmp_path):
    pairs = [pair(f"a{number}", f"b{number % 7}", flagged=number % 5 > 0) for number in range(60)]
    found = replace(result(pairs), evidence=lambda each: one_match(f"int {each.a};", "int", f"int {each.b};"))
    emit(found, report=tmp_path / "report.html")
    data = embedded(tmp_path / "report.html")
    assert (len(data["pairs"]), len(data["files"])) == (60, 67)
    for record in data["pairs"]:
        for side in "ab":
            assert data["files"][record["evidence"][side][0]["file"]]["text"] == f"int {record[side]};"


def test_a_commits_date_is_not_called_a_time_of_submission():
    sentence = precedence(entry("a", submitted="2001-01-01", commit="ab12"), entry("b", submitted="2026-03-01"))
    assert sentence.startswith("A has the earlier recorded time, by ")
    assert "can be set to anything" in sentence
