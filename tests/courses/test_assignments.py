import random
import shutil
from collections import Counter

import pytest

import indexer
from indexer.errors import InputError
from indexer.intake.course.moved import UsualFiles, home_of
from indexer.results import Standing
from tests.courses.term import NAMES, STUBS, cases, day, fresh, save, work
from tests.intake.building import find, git, write, zipped

LAYOUT = "{person}/{assignment}"


def scan(source="clones", **options):
    return indexer.scan(source, **{"template": "skeleton"} | options)


def found(**options):
    return {f"{one.collection}/{one.name}": one.load().submission for one in find("clones", **options).found}


def test_clones_become_a_collection_for_each_assignment_without_a_layout(term):
    copied = save(term / "clones/bo", {"hw2/Work.java": work("ann", "hw2", rename=True)}, 9)
    result = scan()
    assert cases(result) == [("hw2/ann", "hw2/bo")]
    assert "6 people and 2 assignments" in result.notes[0]
    bo = {entry.submission.collection: entry.submission for entry in result.submissions if entry.name.endswith("/bo")}
    assert (bo["clones/hw2"].commit, bo["clones/hw2"].submitted) == (copied, day(9))
    assert bo["clones/hw1"].submitted == day(4)
    assert bo["clones/hw1"].people == bo["clones/hw2"].people != frozenset()
    assert [pair.id for pair in scan(layout=LAYOUT).flagged] == [result.flagged[0].id]


def test_one_assignments_starter_code_may_be_anothers_solution(term):
    given = {"hw2/Given.java": fresh(1), "lib/Draw.java": fresh(2)}
    save(term / "skeleton", given, 6)
    for name in "ann", "bo":
        save(term / "clones" / name, given | {"hw1/Work.java": fresh(1)}, 7)
    for name in "cy", "di":
        save(term / "clones" / name, {"hw1/Draw.java": fresh(2)}, 7)
    assert cases(scan()) == [("hw1/ann", "hw1/bo")]


@pytest.mark.slow
def test_a_skeleton_updated_in_mid_term_is_starter_code_in_every_version(term):
    save(term / "skeleton", {"hw2/Helper.java": fresh(1)}, 6)
    for name in "ann", "bo":
        git(term / "clones" / name, "pull", "-q", "--no-rebase", "--no-edit", term / "skeleton", "main", date=day(7))
    save(term / "skeleton", {"hw2/Helper.java": fresh(2)}, 8)
    for name in "bo", "cy", "di":
        git(term / "clones" / name, "pull", "-q", "--no-rebase", "--no-edit", term / "skeleton", "main", date=day(9))
    assert cases(scan(history=True)) == []
    shutil.rmtree(term / "skeleton/.git")
    assert ("hw2/ann", "hw2/bo") in [(a, b.partition("@")[0]) for a, b in cases(scan(history=True))]


@pytest.mark.slow
def test_a_branch_of_the_skeleton_is_no_starter_code(term):
    git(term / "skeleton", "checkout", "-qb", "solutions")
    save(term / "skeleton", {"hw1/Work.java": fresh(1)}, 6)
    git(term / "skeleton", "checkout", "-q", "main")
    for name in "ann", "bo":
        save(term / "clones" / name, {"hw1/Work.java": fresh(1)}, 7)
    assert cases(scan(history=True)) == [("hw1/ann", "hw1/bo")]


@pytest.mark.parametrize("home", ["Homework_01", "old/hw1", "maze", "done/mine", "."])
@pytest.mark.parametrize("skeletons", [(), ("skeleton",)])
def test_a_moved_or_renamed_folder_is_still_checked(term, home, skeletons):
    shutil.rmtree(term / "clones/bo/hw1")
    write(term / "clones/bo" / home, {"Maze.java": STUBS["hw1/Maze.java"], "Work.java": work("ann")})
    submissions = found(skeletons=skeletons)
    assert len(submissions) == 2 * len(NAMES)
    assert submissions["clones/hw1/bo"].files == submissions["clones/hw1/ann"].files


@pytest.mark.parametrize("skeletons", [(), ("skeleton",)])
def test_a_name_that_half_the_class_chose_is_the_same_assignment(term, skeletons):
    for name in NAMES[:3]:
        (term / "clones" / name / "hw1").rename(term / "clones" / name / "maze-handout")
    submissions = found(skeletons=skeletons, layout=LAYOUT).values()
    assert sorted(Counter(one.collection for one in submissions).values()) == [len(NAMES)] * 2


def test_swapped_and_nested_folders_are_told_apart_and_a_doubt_is_named(term):
    before = found(skeletons=("skeleton",))
    for old, new in ("hw1", "t"), ("hw2", "hw1"), ("t", "hw2"):
        (term / "clones/ann" / old).rename(term / "clones/ann" / new)
    (term / "clones/bo/hw2").rename(term / "clones/bo/hw1/hw2")
    assert {key: one.files for key, one in found(skeletons=("skeleton",)).items()} == {
        key: one.files for key, one in before.items()
    }
    shutil.rmtree(term / "clones/cy/hw1")
    write(term / "clones", {"cy/stuff/Mine.java": fresh(1), "di/lectures/Demo.java": fresh(2)})
    assert "that its owner lacks: cy." in find("clones").notes[0]


def test_what_is_outside_the_assignments_is_one_line_with_details_on_request(term):
    for name in NAMES:
        write(term / "clones" / name, {"library/Draw.java": fresh(1), "library/Read.java": fresh(2)})
    write(term / "clones", {"ann/lectures/Demo.java": fresh(3), "zed/notes/Only.java": fresh(4)})
    discovery = find("clones")
    [note] = discovery.notes
    assert "14 files outside the assignments (library, " in note
    assert {item.path for item in discovery.details} >= {"ann/lectures", "flo/library"}
    assert [(item.owner, item.reason[:11]) for item in discovery.skipped] == [("zed", "NOT CHECKED")]


@pytest.mark.slow
def test_excluding_all_but_one_assignment_leaves_its_starter_code(term):
    for name in "ann", "bo":
        (term / "clones" / name / "hw2/Work.java").unlink()
    for patterns in ["/*/*/**", "!/*/hw2/**"], ["hw1"], ["/hw1/"]:
        result = scan(exclude=patterns)
        assert (cases(result), result.starter_texts) == ([], (STUBS["hw2/Sort.java"],))
        checked = [entry for entry in result.submissions if entry.standing is not Standing.NOT_CHECKED]
        assert {entry.submission.collection for entry in checked} == {"clones/hw2"}


def test_the_starter_code_of_one_assignment_goes_to_that_one(term):
    assert scan(template="skeleton/hw2").starter_texts == (STUBS["hw2/Sort.java"],)


@pytest.mark.slow
def test_remotes_and_bare_clones_give_what_working_copies_do(term):
    save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 9)
    for name in NAMES:
        git(term, "clone", "-q", "--bare", f"clones/{name}", f"bare/clones/{name}.git")
    write(term, {"clones.txt": "\n".join((term / "clones" / name).as_uri() for name in NAMES)})
    ids = [pair.id for pair in scan().flagged]
    for source in "bare/clones", "clones.txt":
        assert [pair.id for pair in scan(source, template=(term / "skeleton").as_uri()).flagged] == ids != []


def test_parts_of_one_task_are_only_suggested(term):
    for name in NAMES:
        for number in "12":
            (term / f"clones/{name}/hw{number}").rename(term / f"clones/{name}/task{number}")
    discovery = find("clones")
    assert len(discovery.found) == len(NAMES)
    assert f"task1, task2. If those are separate assignments, pass --layout '{LAYOUT}'" in discovery.grouping


def test_the_layout_takes_files_archives_and_years_without_git(tmp_path):
    files = {"2026/ann/hw1.java": fresh(1), "2026/ann/hw2.zip": zipped({"A.java": fresh(2)})}
    files["2026/bo.zip"] = zipped({"bo/hw1/A.java": fresh(3), "bo/hw2/A.java": fresh(4)})
    discovery = find(write(tmp_path / "cs", files), layout="{year}/" + LAYOUT)
    names = [one.load().submission.key for one in discovery.found if one.load().contents]
    assert names == [f"cs/2026/hw{number}/{name}" for number in "12" for name in ("ann", "bo")]
    with pytest.raises(InputError, match="fits --layout"):
        find(write(tmp_path / "flat", {"ann.java": fresh(1)}), layout=LAYOUT)


def test_no_file_ever_gets_two_homes():
    rng = random.Random(1)
    usual = UsualFiles({"hw1": {"A.java", "p/B.java"}, "hw2": {"A.java", "C.java", "p/D.java"}})
    for _ in range(300):
        folders = ["", "hw1/", "hw2/", "x/", "p/", "my-hw1/"]
        paths = {"".join(rng.choices(folders, k=3)) + rng.choice("ABCD") + ".java" for _ in range(8)}
        homes = usual.homes(paths, {})
        assert not any(home_of(home.rpartition("/")[0], homes) for home in homes)
        assert all(any(home_of(path, {home}) for path in paths) for home in homes)
