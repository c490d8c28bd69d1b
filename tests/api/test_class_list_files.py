"""What is read from a class list, and which submission each row is taken for."""

import random

import pytest

from indexer.catalog.class_lists.listed import ClassList
from indexer.catalog.class_lists.matching import matched
from indexer.catalog.class_lists.reading import read_class_list
from indexer.catalog.class_lists.times import read_times
from indexer.catalog.roster import People
from indexer.errors import InputError
from indexer.model import Person, Submission
from indexer.pipeline.classes import are_strangers


@pytest.fixture
def read(tmp_path):
    def students(text, encoding="utf-8"):
        (tmp_path / "list.csv").write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return read_class_list(str(tmp_path / "list.csv"))[0]

    return students


def work(name, *ids, collection="hw", owner=None):
    return Submission(collection, name, (), tuple(Person(id, owner or name) for id in ids))


@pytest.fixture
def match(read):
    def found(text, *submissions):
        """By submission, the names that the list gives it; and who is missing."""
        roster = matched("list.csv", ClassList(read(text)), submissions).roster
        people = People([roster])
        names = {
            one.name: [people.listed[o.id].name for o in people.applied(one).owners if o.id in people.listed]
            for one in submissions
        }
        return names, [student.name for student in roster.class_list.students if student.missing]

    return found


EXPORTS = {
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Maze (81)\n,,,,,Manual Posting\n    Points Possible,,,,,10\n"
        '"Lee, Ann",4711,900,alee,CS1-01 and CS1-L2,9\n"Student, Test",4999,,3f1c,CS1-01,\n',
        ("alee", "900", "4711"),
        ["CS1-01", "CS1-L2"],
    ),
    "GitHub Classroom": (
        '"identifier","github_username","github_id","name"\n"Lee, Ann","alee","77","Bo Ray"\n',
        ("alee",),
        [],
    ),
    "Moodle": (
        '"First name","Last name","ID number",Institution,"Email address",Groups\nAnn,Lee,,,alee@example.edu,"A, B"\n',
        ("alee@example.edu",),
        ["A", "B"],
    ),
    "Moodle's worksheet": (
        'Identifier,"Full name","Email address",Status\n"Participant 17","Ann Lee",alee@example.edu,Submitted\n',
        ("alee@example.edu",),
        [],
    ),
    "Moodle in German": ("Vorname;Nachname;ID-Nummer;Gruppe\nAnn;Lee;900;Mo\n", ("900",), ["Mo"]),
    "Blackboard": (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Child Course ID"\n"Lee"\t"Ann"\t"alee"\t"900"\t"01"\n'
        '"Ray_PreviewUser"\t"Bo"\t"bray_previewuser"\t""\t""\n',
        ("alee", "900"),
        ["01"],
    ),
    "Brightspace": ("OrgDefinedId,Username,Last Name,First Name\n#900,#alee,Lee,Ann\n", ("alee", "900"), []),
    "Dolos": ("filename,label,created_at,full_name\na.java,Mo,,Ann Lee\nb.java,Mo,,Ann Lee\n", (), ["Mo"]),
    "by hand": ("sep=;\nCS 1, spring;;\n\n Name ; Vorname ;Student ID\nLee;Ann;900,0\n;;\n", ("900",), []),
}


@pytest.mark.parametrize("platform", EXPORTS)
def test_each_platforms_export_gives_its_one_student(read, platform):
    text, ids, sections = EXPORTS[platform]
    assert [(one.name, one.ids, one.sections) for one in read(text)] == [("Ann Lee", ids, sections)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_accents_survive_what_a_spreadsheet_saves(read, encoding):
    text = "Name,Section\r\nZoë Müller,Monday\r\nJosé Núñez,monday\r\nRenée Dupré,Monday\r\n"
    assert [(one.name, one.sections) for one in read(text, encoding)] == [
        (name, ["Monday"]) for name in ("Zoë Müller", "José Núñez", "Renée Dupré")
    ]


def test_an_old_code_page_still_finds_its_people_and_gets_a_note(match, tmp_path):
    names, _ = match("Name\nZoë Müller\nJosé Núñez\n".encode("cp1252"), work("mullerzoe"), work("José Núñez"))
    assert (names["mullerzoe"], len(names["José Núñez"])) == (["Zoë Müller"], 1)
    assert "UTF-8" in read_class_list(str(tmp_path / "list.csv"))[1][0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no heading"),
        ("Ann Lee,9\nBo Ray,7\n", "no heading"),
        ("Name,Section\n", "no students"),
        ("Name,Section\nLee, Ann,Mo\n", "Row 2 .* more cells"),
        ('Name,Section\n"Ann Lee,Mo\nBo Ray,Tu\n', "Row 2 .* opens a quote"),
        (b"PK\3\4\0\0", "a workbook. Save it as CSV"),
    ],
)
def test_a_wrong_file_gets_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    "written",
    [
        ("2026-03-01 14:05", "2026-03-14 09:00:00"),
        ("3/1/2026 2:05 PM", "3/14/26 9:00"),
        ("01.03.2026 14:05", "14.03.2026 09:00"),
        ("2026/03/01 14:05", "2026/03/14 09:00"),
        ("Sunday, 1 March 2026, 2:05 PM", "Mar 14, 2026 9:00 AM"),
        ("46082.5868055556", "46095,375"),
    ],
)
def test_times_are_read_as_people_save_them(written):
    times, doubt = read_times([*written, "-", ""])
    assert (list(times.values()), doubt) == (["2026-03-01T14:05:00", "2026-03-14T09:00:00"], "")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (["01/03/2026 14:05", "02/02/2026 09:00"], "01/03/2026 14:05” the day or the month"),
        (["14/03/2026 14:05", "03/14/2026 09:00"], "some the month"),
        (["14:05"], "not a date"),
    ],
)
def test_a_time_in_doubt_is_not_guessed(written, cause):
    times, doubt = read_times(written)
    assert (times, cause in doubt) == ({}, True)


def test_a_row_is_found_by_id_login_address_name_or_file(match):
    text = (
        "Name,ID,Email,Filename\nAnn Lee,04711,,\nBo Ray,,BRay@example.edu,\nZoë de Wit,,,\n"
        "Cy Fox,,,s4/Main.java\nDee Orr,,,\n"
    )
    given = work("x", "canvas:4711"), work("bray.zip"), work("dewitzoe", "canvas:9"), work("s4"), work("nobody")
    assert match(text, *given) == (
        {"x": ["Ann Lee"], "bray.zip": ["Bo Ray"], "dewitzoe": ["Zoë de Wit"], "s4": ["Cy Fox"], "nobody": []},
        ["Dee Orr"],
    )


def test_namesakes_are_neither_guessed_nor_called_missing(match):
    text = "Name,Section\nAnn Lee,Mo\nAnn Lee,Tu\nLi Wei,Mo\nWei Li,Mo\nBo Ray,Mo\nCy Fox,Mo\n"
    given = work("Ann Lee"), work("liwei"), work("mo/bo-ray"), work("tu/bo-ray"), work("Cy Fox")
    names, missing = match(text, *given)
    assert ([name for name, listed in names.items() if listed], missing) == (["Cy Fox"], [])


def test_a_number_from_another_series_does_not_put_a_wrong_name_on_work(match):
    names, _ = match("Name,Student ID\nAnn Lee,12\nBo Ray,11\n", work("leeann", "canvas:11"), work("raybo", "canvas:7"))
    assert names == {"leeann": ["Ann Lee"], "raybo": ["Bo Ray"]}


def test_a_teams_repository_is_each_members(match):
    text = "identifier,github_username,name,group_name\nAnn Lee,alee,,Rockets\nBo Ray,bray,,Rockets\nCy Fox,,,Owls\n"
    assert match(text, work("rockets")) == ({"rockets": ["Ann Lee", "Bo Ray"]}, ["Cy Fox"])
    assert match(text.replace("group_name", "Groups"), work("Rockets"))[1] == ["Cy Fox"]


def test_repositories_are_found_without_the_start_that_most_of_them_have(match):
    text = "Name,Username,Team\nAnn Lee,alee,\nBo Ray,b-ray,\nCy Fox,cfox,Owls\nDee Orr,dorr,Owls\nEd Poe,ray,\n"
    names, missing = match(text, *map(work, ["cs1-sp26-alee", "cs1-sp26-b-ray", "cs1-sp26-owls", "skeleton"]))
    assert list(names.values()) == [["Ann Lee"], ["Bo Ray"], ["Cy Fox", "Dee Orr"], []]
    assert missing == ["Ed Poe"]


def teams_in(students):
    roster = matched("list.csv", ClassList(students), [work(one.alias) for one in students]).roster
    return sorted("".join(team) for team in roster.partners.get("hw", ()))


@pytest.mark.parametrize("word", ["0", "solo", "Individual", "No", "FALSE", "#REF!", "#NAME?", "#N/A", "Err:502", "-"])
def test_those_who_have_no_team_are_not_one(read, word):
    assert teams_in(read(f"Login,Team\na,{word}\nb,{word}\nc,#1\nd,#1\ne,1.1\nf,11\n")) == ["cd"]


def test_teams_that_each_section_numbers_anew_are_not_joined(read):
    def listed(sections):
        rows = zip("abcdefgh", sections, "11221122", strict=True)
        return read("Login,Section,Team\n" + "\n".join(map(",".join, rows)))

    assert teams_in(listed("MMMMTTTT")) == ["ab", "cd", "ef", "gh"]
    assert teams_in(listed("MMMMTTMT")) == ["abef", "cdgh"]


def test_and_may_be_part_of_a_sections_name(read):
    students = read("Login,Section\na,Law and Ethics 01\nb,Law and Ethics 01 and Law and Ethics 02\n")
    assert [one.sections for one in students] == [["Law and Ethics 01"], ["Law and Ethics 01", "Law and Ethics 02"]]


def test_only_members_of_one_small_team_go_uncompared(read):
    chance = random.Random(1)
    for _ in range(30):
        heading = chance.choice(["Team", "Group"])
        teams = {
            f"s{n}": chance.choice(["", "", "-", "red", "blue", *["all"] * chance.randrange(9)]) for n in range(20)
        }
        students = read(f"Login,{heading}\n" + "".join(f"{name},{team}\n" for name, team in teams.items()))
        submissions = list(map(work, teams))
        applied = list(map(People([matched("list.csv", ClassList(students), submissions).roster]).applied, submissions))
        for a in applied:
            mates = {name for name, team in teams.items() if team == teams[a.name]}
            is_team = heading == "Team" and teams[a.name].isalpha() and len(mates) <= 8
            assert {b.name for b in applied if not are_strangers(a, b)} == (mates if is_team else {a.name})


def test_teams_and_times_stay_in_their_assignment(read):
    students = read("Login,Assignment,Team,Submitted\nann,HW 1,,2026-03-01 10:00\nann,proj,red,\nbo,proj,red,\n")
    submissions = [work(name, collection=place) for place in ("cs/hw1", "cs/proj") for name in ("ann", "bo")]
    ann1, bo1, ann2, bo2 = map(People([matched("l", ClassList(students), submissions).roster]).applied, submissions)
    assert (are_strangers(ann1, bo1), are_strangers(ann2, bo2)) == (True, False)
    assert (ann1.submitted, ann2.submitted) == ("2026-03-01T10:00:00", "")
