"""Class lists through `scan`, an index and plagindex.toml."""

import csv
import shutil
from pathlib import Path

import pytest

import indexer
from tests.api.people import as_json, assignment, run, sides, two

pytestmark = pytest.mark.slow
LIST = """Name,Username,Student ID,Section,Team,Submitted
Annika Okafor,ann,7001,Quartz,,2026-03-01 10:00
Bodhi Vasquez,bo,7002,Topaz,,2026-03-02 10:00
Cyrus Lindqvist,cy,7003,Topaz,Herons,
Deepa Raman,dee,7004,Topaz,Herons,
Elio Marchetti,eli,7005,Zircon,,
Fayola Adeyemi,fay,7006,Zircon,,
Gustav Horvath,gus,7007,Zircon,,
=Ingrid Szabo,ing,7009,Quartz,,
"""


@pytest.fixture(autouse=True)
def _class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assignment(tmp_path / "hw", 1, bo="ann", dee="cy", fay="eli")
    Path("list.csv").write_text(LIST)


def by_scan(**options):
    return indexer.scan("hw", class_list="list.csv", **options)


def by_index(**options):
    indexer.index("hw", class_list="list.csv")
    return indexer.check(**options)


def by_roster(**options):
    indexer.index("hw")
    stored = indexer.roster("list.csv")
    assert (stored.people, stored.teams, stored.unmatched, stored.unlisted) == (8, 1, ["ing"], ["hw/hal"])
    return indexer.check(**options)


def by_config(**options):
    Path("plagindex.toml").write_text('class_list = "list.csv"\n[[collection]]\nsources = ["hw"]\n')
    indexer.reindex(config="plagindex.toml")
    return indexer.check(**options)


def missing(result):
    return [student.full_name for student in result.people if student.missing]


@pytest.mark.parametrize("way", [by_scan, by_index, by_roster, by_config])
def test_a_list_gives_names_sections_teams_times_and_absences(way):
    result = way()
    assert sides(result.flagged) == two("ann+bo", "eli+fay")
    ann = next(student for student in result.people if student.name == "ann")
    assert (ann.full_name, ann.sections, ann.ids) == ("Annika Okafor", ("Quartz",), ("ann", "7001"))
    assert result.submissions[0].submission.submitted == "2026-03-01T10:00:00"
    assert (missing(result), [one.name for one in result.people if one.unlisted]) == (["=Ingrid Szabo"], ["hal"])


def test_a_list_changes_no_case_id():
    assert {pair.id for pair in by_scan().flagged} < {pair.id for pair in indexer.scan("hw").flagged}


def test_a_section_keeps_the_pairs_that_cross_it_and_lists_nobody_else():
    shown = as_json("scan", "hw", "--class-list", "list.csv", "--section", "quartz")
    assert [(pair["a"], pair["b"]) for pair in shown["pairs"]] == [("ann", "bo")]
    assert [entry["name"] for entry in shown["submissions"]] == ["ann", "bo"]
    assert {student["full_name"] for student in shown["people"]} == {"Annika Okafor", "Bodhi Vasquez", "=Ingrid Szabo"}
    with pytest.raises(indexer.InputError, match=r"Opal is no section.*Quartz, Topaz, Zircon"):
        by_scan(section="Opal")
    with pytest.raises(indexer.InputError, match="needs sections"):
        indexer.scan("hw", section="Quartz")


def test_one_sections_new_cases_leave_the_others_new():
    assert sides(by_index(section="Quartz", new=True).pairs) == two("ann+bo")
    assert sides(indexer.check(new=True).pairs) == two("eli+fay")


def test_the_table_and_the_csv_show_what_the_list_adds():
    table = run("scan", "hw", "--class-list", "list.csv").stdout
    assert "Annika Okafor (Quartz); Bodhi Vasquez (Topaz)" in table
    assert "handed in nothing\n  =Ingrid Szabo (Quartz)" in table
    assert "no row of the class list fits\n  hal" in table
    Path("list.csv").write_text(LIST.replace("Annika", "=Annika"))
    rows = csv.DictReader(run("scan", "hw", "--class-list", "list.csv", "--format", "csv").stdout.splitlines())
    [row] = [row for row in rows if row["a"] == "ann"]
    assert (row["name_a"], row["section_b"]) == ("'=Annika Okafor", "Topaz")


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_anonymous_output_has_nothing_of_the_list(format):
    for name in ("ann", "bo"):
        with open(f"hw/{name}/Main.java", "a") as file:
            file.write("// Annika Okafor, with Szabo\n")
    options = "--anonymize", "--format", format, "--report", "r.html", "--section", "Quartz"
    done = run("scan", "hw", "--class-list", "list.csv", *options)
    everything = done.stdout + done.stderr + Path("r.html").read_text()
    secrets = ["Okafor", "Vasquez", "Szabo", "Ingrid", "Quartz", "Topaz", "Herons", "2026-03-01", "list.csv"]
    assert "P00" in done.stdout
    assert [word for word in secrets if word in everything] == []
    assert '"7001"' not in everything


def test_a_sections_case_file_names_nobody_else_on_the_list():
    for name in ("ann", "bo"):
        code = Path(f"hw/{name}/Main.java")
        code.write_text(code.read_text().replace("int c = a;", "int c = a; // Gustav Horvath, Ingrid Szabo helped", 1))
    run("scan", "hw", "--class-list", "list.csv", "--section", "Quartz", "--case-files", "cases")
    [page] = [path.read_text() for path in Path("cases").iterdir()]
    assert ("Horvath" in page, "Szabo" in page, "another student" in page) == (False, False, True)


def test_a_list_of_another_class_is_refused_and_a_bad_one_writes_nothing():
    Path("other.csv").write_text("Name\nZed Zane\n")
    with pytest.raises(indexer.InputError, match="No row of the class list"):
        indexer.scan("hw", class_list="other.csv")
    with pytest.raises(indexer.InputError, match="Cannot read the class list"):
        indexer.index("hw", class_list="absent.csv", index="new")
    assert not Path("new").exists()


def test_reindex_follows_the_list_and_late_work_and_survives_a_deleted_file():
    by_index()
    Path("list.csv").write_text(LIST + "Hallie Brandt,hal,7008,Topaz,,\n")
    indexer.reindex()
    Path("list.csv").unlink()
    assignment(Path("hw"), 2, ["ing"])
    indexer.reindex()
    result = indexer.check()
    assert (missing(result), [one for one in result.people if one.unlisted], len(result.people)) == ([], [], 9)
    indexer.roster("list.csv", forget=True)
    assert len(indexer.check().flagged) == 3


def test_this_terms_list_says_nothing_of_the_archive():
    shutil.copytree("hw/gus", "past/gus")
    assignment(Path("past"), 3, ["zed"])
    indexer.index("past", role="archive")
    assert two("gus+past/gus") <= sides(by_roster().flagged)


@pytest.mark.parametrize(
    ("target", "name"),
    [({"submissions": "gus"}, "Horvath"), ({"people": "7007"}, "Horvath"), ({"people": "ing"}, "Szabo")],
)
def test_remove_erases_a_row_for_good(target, name, tmp_path):
    indexer.index("hw", class_list="list.csv", index="kept")
    indexer.remove(**target, index="kept")
    for _ in range(2):
        stored = b"".join(path.read_bytes() for path in Path("kept").rglob("*") if path.is_file())
        assert (name.encode() in stored, b"Okafor" in stored) == (False, True)
        indexer.reindex(index="kept")


def test_removing_a_collection_erases_its_list():
    indexer.index("hw", class_list="list.csv", index="kept")
    indexer.remove(collections="hw", index="kept")
    for _ in range(2):
        stored = b"".join(path.read_bytes() for path in Path("kept").rglob("*") if path.is_file())
        assert (b"Okafor" in stored, b"Szabo" in stored) == (False, False)
        indexer.reindex(index="kept")


def test_a_second_list_of_teams_joins_the_first_and_covers_who_did_not_upload():
    Path("list.csv").write_text(LIST + "Juno Baptiste,juno,7010,Topaz,,\n")
    rows = "Gustav Horvath,gus,Owls\nJuno Baptiste,juno,Owls\n=Ingrid Szabo,ing,\n"
    Path("teams.csv").write_text(f"name,login_id,group_name\n{rows}")
    result = indexer.scan("hw", class_list=["list.csv", "teams.csv"])
    assert (missing(result), len(result.people)) == (["=Ingrid Szabo"], 10)
