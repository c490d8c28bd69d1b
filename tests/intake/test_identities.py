"""On every platform, different people are compared and nobody is compared with themselves."""

import itertools
import random
import re
from dataclasses import dataclass, field, replace

import pytest
import yaml

from indexer.intake.layouts.format_1 import with_mended_owners
from indexer.model import File, Person, Submission
from tests.intake.building import find, java, submissions, texts, under, write, zipped

SEEDS = 5
FIRST = ["Ann", "Wei", "Mary-Jo", "Mary-Lou", "José", "Łukasz", "Иван", "明", "さくら", "민준", "محمد", "Jo Ann"]
LAST = ["Lee", "Li", "O'Neil", "Müller", "van der Berg", "Ray-Fox", "Петров", "李", "김", "Νικολάου", "Smith 2"]
STEMS = ["li_wei", "li_na", "li", "a.lee", "mary-jo", "mary-lou", "wei", "s10", "bo-2-x", "x_1_y"]
TEAMS = ["Team {}", "team_{}", "Group-{}", "Équipe {}", "ryhmä-{}", "第{}组", "команда-{}", "hold-{}", "team_10{}"]


@dataclass
class Student:
    number: int
    first: str
    last: str
    login: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.login}@example.edu"


@dataclass
class Party:
    """A student or a team, in one year."""

    members: list[Student]
    team: str = ""
    attempts: int = 1
    files: list[str] = field(default_factory=list)
    mark: str = ""

    def __getattr__(self, name):
        return getattr(self.members[0], name)

    def each_file(self, attempts=True):
        for attempt, file in itertools.product(range(1, 1 + (self.attempts if attempts else 1)), self.files):
            yield attempt, file, java(f"{self.mark} {attempt} {file}")


def moodle_4(party, serial):
    name = (party.team or party.name).replace("_", " ")
    prefix = f"{name}_{party.mark[5:]}_assignsubmission_file" + "/_"[party.year % 2]
    return {prefix + file: text for _, file, text in party.each_file(False)}


def moodle_3(party, serial):
    team = f"{party.team}-".replace("_", " ") if party.team else ""
    prefixes = [f"{team}{member.name}_{next(serial)}_assignsubmission_file_/" for member in party.members]
    return {prefix + file: text for prefix in prefixes for _, file, text in party.each_file(False)}


def moodle_vpl(party, serial):
    folder = f"{party.team} {party.mark[5:]} " if party.team else f"{party.name} {party.number} {party.login}"
    files = {f"{folder}/2026-03-0{n}-14-05-59/{file}": text for n, file, text in party.each_file()}
    return files | {f"{folder}/2026-03-01-14-05-59.ceg/grade.txt": "10", "Report.txt": "Report"}


def canvas_name(party):
    return re.sub(r"[^\w]", "", party.team or f"{party.last}_{party.first}").lower()


def canvas(party, serial):
    prefix = f"{canvas_name(party)}{'_LATE' * (party.number % 3 == 0)}_{party.number}"
    return {f"{prefix}_{next(serial)}_{file}": text for _, file, text in party.each_file(False)}


def canvas_quiz(party, serial):
    prefix = f"{canvas_name(party)}{party.number}_question_55501"
    return {f"{prefix}_{next(serial)}_{file}": text for _, file, text in party.each_file(False)}


def blackboard(party, serial):
    word = ["attempt", "尝试", "deneme"][party.year % 3]
    files = {}
    for attempt, file, text in party.each_file():
        prefix = f"HW_1_{party.team or party.login}_{word}_2026-03-0{attempt}-14-05-59"
        files[f"{prefix}_{file}"] = text
        files[f"{prefix}.txt"] = f"Name: {party.team or f'{party.name} ({party.login})'}\nAssignment: HW_1\n"
    return files


def brightspace(party, serial):
    date = ["Dec {}, 2024 1149 AM", "{} déc. 2024 11 h 49", "2024年12月{}日 1149", "0{}.12.2024 11.49"][party.year % 4]
    who = f"{party.mark[5:]}{party.year}-22 - {party.team}" if party.team else f"{party.number}-22 - {party.name}"
    return {f"{who} - {date.format(n)}{[' - ', '/'][party.year % 2]}{file}": t for n, file, t in party.each_file()}


def gradescope(party, serial):
    folder = f"submission_{next(serial)}"
    submitters = [{":name": member.name, ":email": member.email} for member in party.members]
    record = yaml.dump({folder: {":submitters": submitters}}) + "...\n"
    return {f"{folder}/{file}": text for _, file, text in party.each_file(False)} | {"submission_metadata.yml": record}


def github_classroom(party, serial):
    name = (party.team or party.login).replace(" ", "-").lower()
    return {f"hw-1-submissions/hw-1-{name}/{file}": text for _, file, text in party.each_file(False)}


def artemis(party, serial):
    login = re.sub(r"\W", "", party.team).lower() or party.login
    folders = [f"{start}cs1-Sort-2-{next(serial)}-{login}" for start in ("", "practice-", "practice-")]
    return {f"{folders[min(n - 1, 1)]}/src/{n}/{file}": text for n, file, text in party.each_file()}


def autolab(party, serial):
    return {f"{party.email}_{n}_{file}": text for n, file, text in party.each_file()}


def prairielearn(party, serial):
    ids = {n: next(serial) for n in range(1, 4)}
    start = f"{party.team or party.email}_1_{['maze_2', 'graphs/maze'][party.year % 2]}_1"
    return {f"{start}_{n}_{ids[n]}_{file}": text for n, file, text in party.each_file()}


def prairielearn_manual(party, serial):
    start = f"{party.email}_6500{party.number}_maze_{next(serial)}"
    return {f"{start}_{file}": text for _, file, text in party.each_file(False)}


def ilias(party, serial):
    team = f"Team {party.mark[5:]}/" if party.team else ""
    folders = [f"Blatt_1/Rendus/{team}{m.last}_{m.first}_{m.login}_{m.number}" for m in party.members]
    return {f"{folder}/{file}": text for folder in folders for _, file, text in party.each_file(False)}


def sakai(party, serial):
    folder = f"{party.team}({party.team})" if party.team else f"{party.last}, {party.first}({party.login})"
    files = {f"Submission attachment(s)/{file}": text for _, file, text in party.each_file(False)}
    extras = {"timestamp.txt": "20260301140559000", "Feedback Attachment(s)/Solution.java": java("the solution")}
    return under(f"HW1/{folder}", files | extras) | {"HW1/grades.csv": ""}


def pattern(party, serial):
    return {f"{party.team or party.login}_{n}_{file}": text for n, file, text in party.each_file()}


WITH_TEAMS = [
    *(moodle_4, moodle_3, moodle_vpl, canvas, blackboard, brightspace, gradescope, github_classroom, artemis),
    *(prairielearn, ilias, sakai, pattern),
]
WITHOUT_TEAMS = [canvas_quiz, autolab, prairielearn_manual]
WITHOUT_LASTING_IDS = [moodle_4, moodle_3, pattern]


def students(chance, count):
    numbers = chance.sample(range(1000, 99999), count)
    logins = chance.sample([stem + end for stem in STEMS for end in ("", "z", "407")], count)
    return [
        Student(n, chance.choice(FIRST), chance.choice(LAST), login) for n, login in zip(numbers, logins, strict=True)
    ]


def borrowed(platform, victim):
    """A file's name that holds a classmate's whole prefix."""
    prefix = next(iter(platform(victim, itertools.count(700_000)))).split("/")[0]
    return f"{prefix.removesuffix('Main.java')}_Copy.java".replace("__", "_")


def year_of(platform, chance, year, people, team_name):
    if team_name:
        parties = [Party(people[n::4], team_name.format(n + 1)) for n in range(4)]
    else:
        parties = [Party([student]) for student in people]
    for number, party in enumerate(parties, 1):
        party.mark, party.year, party.attempts = f"{year} {number}", year, chance.choice([1, 1, 2, 3])
        party.files = ["Main.java", *chance.sample(["my_list-2.java", "A - B.java"], chance.randint(0, 2))]
    if platform is not pattern:
        cheat, victim = chance.sample(parties, 2)
        cheat.files.append(borrowed(chance.choice([platform, platform, moodle_4, canvas, blackboard]), victim))
    serial, files = itertools.count(900_000 + 1000 * (year % 100)), {}
    for party in parties:
        for path, text in platform(party, serial).items():
            files[path] = files.get(path, "") + text if path.endswith(".yml") else text
    return parties, files


@pytest.mark.parametrize(
    ("platform", "in_teams"),
    [(platform, False) for platform in WITH_TEAMS + WITHOUT_TEAMS] + [(platform, True) for platform in WITH_TEAMS],
)
def test_different_people_are_compared_and_nobody_with_themselves(tmp_path, platform, in_teams):
    for seed in range(SEEDS):
        chance = random.Random(seed)
        everyone, team_name = students(chance, 20), chance.choice(TEAMS) if in_teams else ""
        first_year = chance.randrange(2020, 2030)
        # Someone who takes the course again is the same person. Next year's team of the same name is not.
        years = {first_year: everyone[:10], first_year + 1: everyone[10 if in_teams else 8 :]}
        read = []
        for year, people in years.items():
            parties, files = year_of(platform, chance, year, people, team_name)
            source = write(tmp_path, {f"{year}.zip": zipped(files)}) / f"{year}.zip"
            discovery = find(source, layout="{person}_{attempt}_{file}" if platform is pattern else None)
            by_mark, seen = {party.mark: party for party in parties}, set()
            for found in discovery.found:
                loaded = found.load()
                marks = {re.search(r'"(\d+ \d+) ', content.text)[1] for content in loaded.contents}
                assert len(marks) == 1 and ".java" not in found.name, (seed, found.name, marks)
                read.append((by_mark[marks.pop()], loaded.submission))
                seen |= {content.text for content in loaded.contents}
            assert seen == {text for text in files.values() if re.search(r'"\d+ \d+ ', text)}, seed
        for (party, one), (other_party, other) in itertools.combinations(read, 2):
            returns = party.members == other_party.members and platform not in WITHOUT_LASTING_IDS
            assert bool(one.people & other.people) == (party is other_party or returns), (seed, one, other)


def moodle(teams):
    """Each name with the code that it holds."""
    numbered = enumerate(teams.items(), 100)
    return {f"{name}_{number}_assignsubmission_file_/Main.java": java(code) for number, (name, code) in numbered}


@pytest.mark.parametrize(
    ("uploads", "names"),
    [
        ({"A-Ann Lee": 1, "A-Jo-Ann Ray": 1, "B-Participant": 1, "C-Cy Fox": 2}, ["A", "B", "C"]),
        ({"Lab-A-Ann Lee": 1, "Lab-A-Bo Ray": 1, "Lab-B-Cy Fox": 1, "Lab-B-Di Orr": 1}, ["Lab-A", "Lab-B"]),
        ({"A-Jean-Luc Roy": 1, "A-Mary-Jo Lee": 1, "B-Cy Fox": 2}, ["A", "B"]),
        ({"Code-Ninjas": 1, "Code-Monkeys": 1, "Bit-Flippers": 2}, ["Bit-Flippers", "Code-Monkeys", "Code-Ninjas"]),
        (
            {"G1-Ann Lee": 1, "G1-Bo Ray": 1} | {f"G{n}-Cy Fox": n for n in range(2, 7)},
            [f"G{n}" for n in range(1, 7)],
        ),
        (
            {"Team A-Ann Lee": 1, "Team A-Bo Ray": 1, "Cy": 2, "Ed": 3, "Jo-Di Orr": 4},
            ["Cy", "Ed", "Jo-Di Orr", "Team A"],
        ),
        ({"Team-Red Owls": 1, "Team-Blue Jays": 1, "Cy Fox": 2}, ["Cy Fox", "Team-Blue Jays", "Team-Red Owls"]),
        (
            {"A-Ann Lee": 1, "A-Bo Ray": 1} | {f"{team}-Cy Fox": team for team in "BCDEF"},
            list("ABCDEF"),
        ),
        ({"Team-1": 1, "Team-2": 1}, ["Team-1", "Team-2"]),
        ({"Jo-Ann Lee": 1, "Jo-Lou Ray": 1, "Cy Fox": 2}, ["Cy Fox", "Jo-Ann Lee", "Jo-Lou Ray"]),
        ({"Jo-Ann Lee": 1, "Jo-Lou Ray": 1, "Jo-Di Orr": 2}, ["Jo-Ann Lee", "Jo-Di Orr", "Jo-Lou Ray"]),
    ],
)
def test_a_moodle_team_is_one_submission_and_a_copy_is_no_team(tmp_path, uploads, names):
    assert list(texts(write(tmp_path, moodle(uploads)))) == names


def test_moodles_default_group_has_no_number(tmp_path):
    files = {
        "Default group_assignsubmission_file/A.java": java("a"),
        "Team A_17_assignsubmission_file/B.java": java("b"),
    }
    assert list(texts(write(tmp_path, files))) == ["Default group", "Team A"]


@pytest.mark.parametrize(
    ("date", "time"),
    [
        ("Dec 5, 2024 105 PM", "2024-12-05T13:05:00"),
        ("Dec 5, 2024 12_05 a.m.", "2024-12-05T00:05:00"),
        ("5 août 2024 9 h 49", "2024-08-05T09:49:00"),
        ("5 de diciembre de 2024 2305", "2024-12-05T23:05:00"),
        ("5. März 2024 0905", "2024-03-05T09:05:00"),
        ("2024年12月5日 下午 105", "2024-12-05T13:05:00"),
        ("2024-12-05 1149", "2024-12-05T11:49:00"),
        ("05.12.2024 11.49", "2024-12-05T11:49:00"),
        ("25-12-2024 1149", "2024-12-25T11:49:00"),
        ("05-12-2024 1149", ""),
        ("5.12.24 11.49", ""),
        ("5 ธันวาคม 2567 1149", ""),
    ],
)
def test_a_brightspace_date_gives_its_time_or_none(tmp_path, date, time):
    [one] = submissions(write(tmp_path, {f"11-22 - alee Ann Lee 2026 - {date}/A.java": java("a")})).values()
    assert (one.name, one.people, one.submitted) == ("alee Ann Lee 2026", {"brightspace:11"}, time)


def test_an_id_of_one_assignment_is_the_same_wherever_the_source_lies(tmp_path):
    files = {"HW1_Group 1_attempt_2026-03-01-14-05-59_A.java": java("a")}
    here, there = (submissions(write(tmp_path / name, files), collection="hw") for name in ("here", "moved"))
    assert here["Group 1"].people == there["Group 1"].people == {"local:hw:Group 1"}


def stored(name, person, origin, digest="a"):
    owners = (Person(person, name),) if person else ()
    return Submission("hw", name, (File("Main.java", digest),), owners, origin=f"/hw.zip/{origin}")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            [
                stored(f"Group {n}", f"blackboard:Group {n}", f"HW_Group {n}_attempt_2026-03-01-14-05-59_A.java")
                for n in "12"
            ],
            [{"local:hw:Group 1"}, {"local:hw:Group 2"}],
        ),
        (
            [
                stored(user, f"blackboard:{user}", f"HW_{user}_attempt_2026-03-01-14-05-59_A.java")
                for user in ("al", "z")
            ]
            + [
                stored(
                    "al (2)", "blackboard:al", "HW_z_attempt_2026-03-01-14-05-59_al_attempt_2026-03-02-10-00-00_A.java"
                )
            ],
            [{"blackboard:al"}, {"blackboard:z"}, {"blackboard:z"}],
        ),
        (
            [stored(f"team ({n})", f"canvas:{n}", f"team_{n}_471{n}_99887{n}_A.java") for n in "12"],
            [{"canvas:4711"}, {"canvas:4712"}],
        ),
        ([stored(f"equipo-{n}", f"github:equipo-{n}", f"hw-equipo-{n}") for n in "12"], [set(), set()]),
        ([stored(user, f"github:{user}", f"hw-{user}") for user in ("al", "bo")], [{"github:al"}, {"github:bo"}]),
        ([stored(f"a@b.edu_{n}_hw.zip", "", f"a@b.edu_{n}_hw.zip") for n in "12"], [{"autolab:a@b.edu"}] * 2),
        (
            [stored(name, f"local:hw:1:{name}", f"{name}_1_assignsubmission_file") for name in ("A-Al Li", "A-Bo Ray")],
            [{"local:hw:1:A-Al Li", "local:hw:1:A-Bo Ray"}] * 2,
        ),
        ([stored(name, "", name) for name in ("ann", "bo.zip")], [set(), set()]),
    ],
)
def test_owners_stored_in_format_1_are_mended_without_their_source(before, after):
    mended = with_mended_owners(before)
    assert [one.people for one in mended] == after
    assert [replace(one, owners=()) for one in mended] == [replace(one, owners=()) for one in before]
    assert with_mended_owners(mended) == mended
