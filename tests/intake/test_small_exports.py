"""Exports that give little to go by, and ordinary folders that only look like one."""

import pytest

from tests.intake.building import java, submissions, write, zipped

NAMES = ["leeann", "李明", "o_neil_bo"]
PDF = b"%PDF-1.4\n"


def people(source):
    return {name: (len(one.files), one.people) for name, one in submissions(source, collection="c").items()}


@pytest.mark.parametrize("folder", ["submissions", "hw"])
@pytest.mark.parametrize("first_user", [1, 4711])
@pytest.mark.parametrize("step", [0, 2], ids=["one file id for everybody", "each their own"])
@pytest.mark.parametrize("first_file", [1, 555, 998877])
def test_canvas_joins_a_persons_files_whatever_the_numbers(tmp_path, folder, first_user, step, first_file):
    files = {
        f"{name}_{first_user + n}_{first_file + step * n}_{file}.java": java(name + file)
        for n, name in enumerate(NAMES)
        for file in "AB"
    }
    lasts = folder == "submissions" or first_file == 998877 or (first_user, first_file) == (4711, 555)
    assert people(write(tmp_path / folder, files)) == {
        name: (2, {f"canvas:{first_user + n}" if lasts else f"local:c:{name}_{first_user + n}"})
        for n, name in enumerate(NAMES)
    }


@pytest.mark.parametrize("name", ["2026-01 - {} - 2026-03-01", "hw_1_{}_2026_10_12_final", "{}_2026_101_hw"])
def test_people_whose_folders_look_like_an_export_are_compared(tmp_path, name):
    ann, bo = people(write(tmp_path, {f"{name.format(who)}/Main.java": java(who) for who in ("ann", "bo")})).values()
    assert not ann[1] & bo[1]


@pytest.mark.parametrize(
    ("folders", "ids"),
    [
        (["Rendus/Lee_Ann_alee_1", "Rendus/Ray_Bo_bray_2"], {"Lee Ann": "ilias:1", "Ray Bo": "ilias:2"}),
        (["Lee, Ann(alee)/Adjuntos", "Ray, Bo(bray)/Adjuntos"], {"Lee, Ann": "sakai:alee", "Ray, Bo": "sakai:bray"}),
    ],
)
def test_a_translated_export_of_two_people_is_known(tmp_path, folders, ids):
    files = {f"HW1/{folder}/Main.java": java(folder) for folder in folders} | {"HW1/grades.csv": ""}
    source = write(tmp_path, {"hw.zip": zipped(files)}) / "hw.zip"
    assert people(source) == {name: (1, {one}) for name, one in ids.items()}


def test_a_brightspace_group_is_one_whichever_member_handed_in(tmp_path):
    files = {f"11-22 - Group 1 - {who} - Dec 5, 2024 1149 AM/Main.java": java(who) for who in ("Ann Lee", "Bo Ray")}
    assert [ids for _, ids in people(write(tmp_path, files)).values()] == [{"local:c:11"}] * 2


@pytest.mark.parametrize(
    ("name", "teams"),
    [
        ("cs1-Sort-80{n}-{team}/Main.java", ["gruppea", "gruppeb"]),
        ("cs1-Sort-80{n}-{team}/Main.java", ["teamred", "teamblue", "owls"]),
        ("HW1_{team}_attempt_2026-03-01-14-05-59_Main.java", ["1", "2"]),
    ],
)
def test_a_series_of_teams_has_no_lasting_ids(tmp_path, name, teams):
    read = people(write(tmp_path, {name.format(n=n, team=team): java(team) for n, team in enumerate(teams)}))
    assert set(read) == set(teams)
    assert all(one.startswith("local:") for _, ids in read.values() for one in ids)


@pytest.mark.parametrize(
    "files",
    [
        {"ann/Main.java": java("ann")},
        {"ann_4711_998877_Main.java": java("ann"), "bo_4712_998878_Main.java": java("bo")},
        {f"{day}/{who}{day}/Main.java": java(who) for day in ("monday", "friday") for who in ("ann", "bo")},
    ],
    ids=["one other person", "an export", "sections"],
)
def test_a_lone_pdf_is_a_person_beside(tmp_path, files):
    read = people(write(tmp_path, {"hw.zip": zipped(files | {"cy.pdf": PDF, "assignment.pdf": PDF})}) / "hw.zip")
    assert read.pop("cy.pdf") == (0, set())
    assert [count for count, _ in read.values()] == [1] * len(files)


@pytest.mark.parametrize("folder", ["", "files/"])
def test_info_csv_names_people_and_their_attempts(tmp_path, folder):
    rows = [
        "1.java,7,2026-03-01 14:05:59 +0100,Ann Lee",
        "2.java,7,2026-03-02 09:00:00 UTC,Ann Lee",
        "3.java,8,,Ann Lee",
        'bo/Main.java,9,,"Ray, Bo"',
    ]
    files = {
        folder + path: java(path) for path in ("1.java", "2.java", "3.java", "4.java", "bo/Main.java", "bo/B.java")
    }
    table = "\n".join(["filename,id,created_at,full_name", *(folder + row for row in rows)])
    write(tmp_path, files | {"info.csv": table, "plagindex.toml": ""})
    read = people(tmp_path)
    assert read.pop(f"{folder}4.java")[0] == 1
    assert read == {
        "Ann Lee (7)": (1, {"local:c:7:Ann Lee"}),
        "Ann Lee (7) (2026-03-02 09:00:00+00:00)": (1, {"local:c:7:Ann Lee"}),
        "Ann Lee (8)": (1, {"local:c:8:Ann Lee"}),
        "Ray, Bo": (2, {"local:c:9:Ray, Bo"}),
    }
    assert submissions(tmp_path)["Ann Lee (7)"].submitted == "2026-03-01T14:05:59+01:00"


def test_an_info_csv_without_names_changes_nothing(tmp_path):
    write(tmp_path, {"a.java": java("a"), "b.java": java("b"), "info.csv": "filename,label\na.java,x\nb.java,x\n"})
    assert people(tmp_path) == {"a.java": (1, set()), "b.java": (1, set())}


@pytest.mark.parametrize("separator", ",;\t")
def test_an_info_csv_may_be_saved_by_any_spreadsheet(tmp_path, separator):
    rows = [
        ("HW 3", ""),
        ("Filename", "Full Name"),
        ("1.java", '"Lee, Ann"'),
        ("2.java", ' "Lee,\xa0Ann"'),
        ("3.java", "Bo"),
    ]
    write(tmp_path, {f"{n}.java": java(str(n)) for n in (1, 2, 3)})
    write(tmp_path, {"info.csv": "\ufeff" + "".join(separator.join(row) + "\r\n" for row in rows)})
    assert people(tmp_path) == {"Lee, Ann": (2, {"local:c::Lee, Ann"}), "Bo": (1, {"local:c::Bo"})}
