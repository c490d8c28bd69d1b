import shutil

import pytest

import indexer
from indexer.analysis import run
from indexer.pipeline import memory_corpus
from indexer.pipeline.rounds import remembering
from tests.courses.term import NAMES, arrivals, cases, day, fresh, save, work
from tests.intake.building import find, git, write
from tests.programs import java, methods

pytestmark = pytest.mark.slow


def scan(source="clones", **options):
    return indexer.scan(source, **{"template": "skeleton", "history": True} | options)


def copy_and_rewrite(clone):
    copied = save(clone, {"hw1/Work.java": work("ann")}, 9)
    save(clone, {"hw1/Work.java": work("ann") + "// tidied up a little\n"}, 10)
    save(clone, {"hw1/Work.java": fresh(1)}, 11)
    return copied


def test_a_copy_only_in_an_earlier_commit_names_that_commit(term):
    copied = copy_and_rewrite(term / "clones/bo")
    assert cases(scan(history=False)) == []
    result = scan()
    assert cases(result) == [("hw1/ann", f"hw1/bo@{copied[:8]}")]
    evidence = result.evidence(result.flagged[0])
    assert [commit.time for commit in arrivals(evidence.a)] == [day(2), day(3), day(4)]
    assert [(commit.id, commit.time) for commit in arrivals(evidence.b)] == [(copied, day(9))]
    assert evidence.b.appearance.arrivals[0].lines == evidence.b.appearance.lines > 20
    again = indexer.compare(*cases(result)[0], classmates="clones", template="skeleton", history=True)
    assert (again.pairs[0].id, again.pairs[0].score) == (result.flagged[0].id, result.flagged[0].score)


def test_a_copy_in_an_earlier_commit_is_found_while_rounds_wait(term, monkeypatch):
    copied = copy_and_rewrite(term / "clones/bo")
    monkeypatch.setattr(remembering, "_ROUNDS_WORTH_A_FORK", 2)
    indexer.index("clones", template="skeleton", history=True, index="index")
    [pair] = indexer.check(index="index").flagged
    assert pair.b.endswith(f"hw1/bo@{copied[:8]}")


@pytest.mark.parametrize("source", ["clones", "clones.txt"])
def test_a_copy_on_a_side_branch(term, source):
    git(term / "clones/bo", "checkout", "-qb", "attempt")
    copied = save(term / "clones/bo", {"hw2/Work.java": work("cy", "hw2")}, 9)
    git(term / "clones/bo", "checkout", "-q", "main")
    write(term, {"clones.txt": "\n".join((term / "clones" / name).as_uri() for name in NAMES)})
    result = scan(source)
    assert cases(result) == [(f"hw2/bo@{copied[:8]}", "hw2/cy")]
    assert [commit.branch for commit in arrivals(result.evidence(result.flagged[0]).a)] == ["attempt"]


def test_a_copy_in_a_folder_that_was_deleted(term):
    copied = save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 9)
    shutil.rmtree(term / "clones/bo/hw1")
    save(term / "clones/bo", {}, 10)
    assert cases(scan()) == [("hw1/ann", f"hw1/bo@{copied[:8]}")]


def test_a_case_that_stands_without_history_stays_as_it_is(term):
    save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 9)
    save(term / "clones/bo", {"hw1/Work.java": work("ann", rename=True, while_loops=True)}, 10)
    assert scan().flagged == scan(history=False).flagged != []


@pytest.mark.parametrize("layout", [None, "plain"])
def test_own_versions_neither_match_nor_make_code_look_common(term, layout):
    stolen = methods(77)
    save(term / "clones/ann", {"hw1/Work.java": java(stolen, "Work")}, 6)
    for number in range(12):
        save(term / "clones/bo", {"hw1/Work.java": java(stolen + methods(500 + number, 1), "Work")}, 7 + number)
    save(term / "clones/bo", {"hw1/Work.java": fresh(1)}, 20)
    assert len(find("clones", history=True, layout=layout).found[1].load().timeline.versions) > 10
    [(a, b)] = cases(scan(layout=layout))
    assert (a.removeprefix("hw1/"), b.removeprefix("hw1/")[:3]) == ("ann", "bo@")


def test_each_distinct_file_is_analysed_once_and_growth_costs_nothing(term, monkeypatch):
    analysed = []
    monkeypatch.setattr(
        memory_corpus, "analyse", lambda contents: run.analyse(c for c in contents if not analysed.append(c))
    )
    scan(history=False)
    plain = len(analysed)
    for on in range(6, 12):
        save(term / "clones/bo", {"hw1/Work.java": fresh(1) if on % 2 == 0 else work("bo")}, on)
    analysed.clear()
    scan()
    assert len(analysed) == len(set(analysed)) == plain + 1


def test_a_shallow_clone_is_named_and_dates_nothing_before_its_start(term):
    save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 9)
    (term / "clones/ann").rename(term / "whole")
    git(term, "clone", "-q", "--depth", "1", (term / "whole").as_uri(), "clones/ann")
    result = scan()
    assert cases(result) == [("hw1/ann", "hw1/bo")]
    assert any("earlier commits are missing: ann." in note for note in result.notes)
    evidence = result.evidence(result.flagged[0])
    assert [[commit.cut_off for commit in arrivals(side)] for side in (evidence.a, evidence.b)] == [[True], [False]]


@pytest.mark.parametrize("history", [False, True])
def test_a_false_date_is_shown_as_claimed_and_does_not_change_the_order(term, history):
    save(term / "clones/bo", {"hw1/Work.java": work("ann", count=1)}, 9)
    save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 1)
    result = scan(history=history)
    commits = arrivals(result.evidence(result.flagged[0]).b)
    assert [(commit.time, commit.before_parent) for commit in commits] == [(day(9), False), (day(1), True)]


@pytest.mark.parametrize("history", [False, True])
def test_moving_a_folder_does_not_make_its_lines_new(term, history):
    git(term / "clones/ann", "mv", "hw1", "maze")
    save(term / "clones/ann", {}, 8)
    write(term / "clones/bo", {"hw1/Work.java": work("ann")})
    result = scan(history=history)
    evidence = result.evidence(result.flagged[0])
    assert [commit.time for commit in arrivals(evidence.a)] == [day(2), day(3), day(4)]
    assert arrivals(evidence.b) == []


def test_clones_of_one_repository_do_not_own_each_others_branches(term):
    for name in NAMES:
        git(term / "skeleton", "fetch", "-q", term / "clones" / name, f"main:{name}")
    shutil.rmtree(term / "clones")
    for name in NAMES:
        git(term, "clone", "-q", "-b", name, "skeleton", f"clones/{name}")
    write(term, {"clones.txt": "\n".join(f"{name} {(term / 'skeleton').as_uri()}#{name}" for name in NAMES)})
    assert cases(scan()) == cases(scan("clones.txt")) == []


def test_one_repository_with_a_folder_for_each_student(tmp_path):
    git(tmp_path, "init", "-q", "-b", "main")
    save(tmp_path, {f"{name}/Work.java": work(name) for name in NAMES}, 1)
    copied = save(tmp_path, {"bo/Work.java": work("ann")}, 2)
    save(tmp_path, {"bo/Work.java": fresh(1)}, 3)
    result = indexer.scan(tmp_path, history=True)
    assert cases(result) == [("ann", f"bo@{copied[:8]}")]
    assert arrivals(result.evidence(result.flagged[0]).b)[-1].id == copied


def test_an_earlier_commit_is_searched_in_the_archives_too(term):
    write(term, {"2025/old/Work.java": fresh(5), "2025/other/Work.java": fresh(6)})
    copied = save(term / "clones/bo", {"hw1/Work.java": fresh(5)}, 9)
    save(term / "clones/bo", {"hw1/Work.java": work("bo")}, 10)
    assert cases(scan(archive="2025")) == [(f"hw1/bo@{copied[:8]}", "2025/old")]


def test_a_broken_history_is_named_and_the_working_copy_is_still_checked(term):
    write(term / "clones/bo", {"hw1/Work.java": work("ann")})
    shutil.rmtree(term / "clones/bo/.git/objects")
    result = scan()
    assert cases(result) == [("hw1/ann", "hw1/bo")]
    assert any(note.startswith("In bo (") and "no history was searched" in note for note in result.notes)


def test_a_history_that_was_copied_whole_does_not_look_common(term):
    for number in range(8):
        save(term / "clones/ann", {"hw1/Work.java": java(methods(77) + methods(500 + number, 1), "Work")}, 6 + number)
    shutil.rmtree(term / "clones/bo")
    shutil.copytree(term / "clones/ann", term / "clones/bo")
    for seed, name in enumerate(("ann", "bo")):
        save(term / "clones" / name, {"hw1/Work.java": fresh(seed), "hw2/Work.java": work(name, "hw2")}, 20)
    result = scan()
    [pair] = [pair for pair in result.flagged if "hw1" in pair.a]
    assert pair.coverage_a == 1
    evidence = result.evidence(pair)
    assert sum(fragment.tokens for fragment in evidence.fragments) > 300
    assert {fragment.shared_by for fragment in evidence.fragments} == {0}
    assert evidence.others == len(NAMES) - 2


def test_what_was_only_fetched_from_someone_else_is_not_searched(term):
    git(term / "clones/bo", "remote", "add", "friend", "../ann")
    git(term / "clones/bo", "fetch", "-q", "friend")
    assert cases(scan()) == []
