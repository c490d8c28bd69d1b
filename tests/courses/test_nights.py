from datetime import UTC, datetime

import pytest

import indexer
from indexer.catalog import garbage
from indexer.errors import InputError
from tests.courses.term import NAMES, STUBS, arrivals, cases, day, fresh, save, work
from tests.intake.building import git, write

pytestmark = pytest.mark.slow


def configure(term, *lines, source="clones"):
    course = ["[[collection]]", 'name = "cs1"', f'sources = ["{source}"]', 'templates = ["skeleton"]', *lines]
    write(term, {"plagindex.toml": "\n".join(course)})
    write(term, {"clones.txt": "\n".join((term / "clones" / name).as_uri() for name in NAMES)})


def night():
    update = indexer.reindex(config="plagindex.toml", index="index")
    assert update.complete
    return update.sources[0]


def check(**options):
    return indexer.check(index="index", **options)


def test_index_and_check_agree_with_scan_and_the_next_night_reads_only_what_changed(term):
    copied = save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 9)
    save(term / "clones/bo", {"hw1/Work.java": fresh(1)}, 10)
    save(term / "clones/cy", {"hw2/Work.java": work("di", "hw2"), "hw1/Reused.java": work("di", "hw2")}, 9)
    indexer.index("clones", template="skeleton", history=True, index="index")
    assert check().flagged == indexer.scan("clones", template="skeleton", history=True).flagged
    assert cases(check()) == [("hw1/ann", f"hw1/bo@{copied[:8]}"), ("hw2/cy", "hw2/di")]
    assert [(c.submissions, c.templates) for c in indexer.status(index="index").collections] == [(6, 1), (6, 1)]
    save(term / "clones/ed", {"hw2/More.java": fresh(2)}, 11)
    update = indexer.reindex(index="index").sources[0]
    assert (update.changed, update.unchanged) == (1, 11)


def test_a_new_assignment_gets_its_starter_code_on_the_night_that_it_appears(term):
    configure(term)
    night()
    for folder in "skeleton", "clones/ann", "clones/bo":
        save(term / folder, {"final/Game.java": fresh(1)}, 9)
    assert night().collections == ["cs1/final", "cs1/hw1", "cs1/hw2"]
    assert cases(check()) == []
    assert set(check(collection="cs1/hw2").starter_texts) == {STUBS["hw2/Sort.java"]}


def test_an_indexed_source_does_not_turn_into_a_course_by_itself(term):
    for name in NAMES:
        (term / "clones" / name / "hw2").rename(term / f"{name}-hw2")
    indexer.index("clones", index="index")
    for name in NAMES:
        (term / f"{name}-hw2").rename(term / "clones" / name / "hw2")
    update = indexer.reindex(index="index").sources[0]
    assert update.collections == ["clones"]
    assert "--layout '{person}/{assignment}'" in update.grouping


@pytest.mark.parametrize("source", ["clones", "clones.txt"])
def test_a_force_push_erases_nothing_that_was_indexed(term, source, monkeypatch):
    monkeypatch.setattr(garbage, "GRACE_SECONDS", -1)
    configure(term, "history = true", source=source)
    copied = save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 9)
    night()
    save(term / "clones/bo", {"hw1/Work.java": fresh(1)}, 9, "--amend")
    night()
    save(term / "clones/bo", {"hw1/More.java": fresh(2)}, 10)
    night()
    result = check(new=True)
    assert cases(result) == [("cs1/hw1/ann", f"cs1/hw1/bo@{copied[:8]}")]
    evidence = result.evidence(pair := result.flagged[0])
    assert [(commit.id, commit.gone) for commit in arrivals(evidence.b)] == [(copied, True)]
    with indexer.Index("index") as index:
        pinned = index.compare_case(pair.id)
        assert pinned.evidence(pinned.pairs[0]).b.appearance == evidence.b.appearance
        assert index.compare(pair.a, pair.b).pairs[0].score == pair.score
        index.review(pair.id, "dismissed")
        assert index.check().flagged == []
        assert index.remove("cs1/hw1/bo").cases == 1
        assert index.reviews() == []
    assert not any(b"step1010x" in path.read_bytes() for path in (term / "index").glob("records*"))


@pytest.mark.parametrize("history", ["true", "false"])
def test_a_false_date_does_not_change_when_the_index_first_saw_the_lines(term, history):
    configure(term, f"history = {history}")
    night()
    between = datetime.now(UTC).isoformat()
    save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 1)
    night()
    result = check()
    ann, bo = (getattr(result.evidence(result.flagged[0]), side).appearance for side in "ab")
    assert bo.arrivals[0].commit.time < ann.arrivals[0].commit.time
    assert [each.time for each in ann.sightings] == [ann.watched_since]
    assert ann.watched_since < between < bo.sightings[-1].time
    assert bo.watched_since < between


def test_a_deadline_picks_the_commit_that_counts(term):
    in_time = save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 9)
    save(term / "clones/bo", {"hw1/Work.java": work("bo")}, 11)
    late = save(term / "clones/cy", {"hw1/Work.java": work("di"), "hw2/Work.java": work("di", "hw2")}, 11)
    configure(term, "deadline = {hw1 = 2026-03-09T10:00:00+01:00}")
    night()
    result = check()
    assert cases(result) == [("cs1/hw1/ann", "cs1/hw1/bo"), ("cs1/hw2/cy", "cs1/hw2/di")]
    bo = next(entry.submission for entry in result.submissions if entry.name == "cs1/hw1/bo")
    assert (bo.commit, bo.submitted) == (in_time, day(9))
    backdated = save(term / "clones/bo", {"hw1/Work.java": fresh(1)}, 8)
    assert any(f"cs1/hw1/bo has changed after the deadline: it is {backdated[:8]}" in n for n in night().notes)
    configure(term, "deadline = 2026-03-10", "history = true")
    night()
    assert ("cs1/hw1/cy@" + late[:8], "cs1/hw1/di") in cases(check())


def test_work_with_no_commit_before_the_deadline_is_not_checked(term):
    configure(term, 'deadline = "2026-03-04T12:00:00+01:00"')
    git(term / "clones/bo", "checkout", "-q", "--orphan", "anew")
    save(term / "clones/bo", {}, 9)
    assert {item.owner for item in night().skipped if "before the deadline" in item.reason} == {"bo"}


@pytest.mark.parametrize("line", ['deadline = "Friday"', "deadline = 12:00:00", "deadline = {hw1 = 3}"])
def test_a_deadline_that_is_no_time_is_refused(term, line):
    configure(term, line)
    with pytest.raises(InputError, match="deadline"):
        night()


def test_a_deadline_for_no_assignment_is_pointed_out(term):
    configure(term, "deadline = {hw7 = 2026-03-10}")
    assert any("hw7" in note for note in night().notes)


def test_the_skeleton_may_be_indexed_before_the_clones(term):
    indexer.index("skeleton", role="template", collection="cs1", index="index")
    indexer.index("clones", collection="cs1", index="index")
    assert check(collection="cs1/hw2").starter_texts == (STUBS["hw2/Sort.java"],)


@pytest.mark.parametrize("with_config", [True, False])
def test_a_folder_that_is_used_again_next_term_is_not_read_into_the_old_one(term, with_config):
    indexer.index("clones", collection="2026", template="skeleton", index="index")
    (term / "clones").rename(term / "old")
    for seed, name in enumerate(("ann", "ivo", "jun")):
        write(term / "clones" / name, {"hw1/Work.java": fresh(seed), "hw2/Work.java": fresh(10 + seed)})
    write(term, {"clones/ivo/hw1/Work.java": work("ann")})
    if with_config:
        configure(term, 'layout = "{person}/{assignment}"')
    else:
        indexer.index("clones", collection="cs1", layout="{person}/{assignment}", index="index")
        write(term, {"plagindex.toml": ""})
    night()
    night()
    assert cases(check(collection=["cs1/hw1", "cs1/hw2"])) == [("cs1/hw1/ivo", "2026/hw1/ann")]


def test_a_skeleton_branch_that_students_merged_is_starter_code(term):
    git(term / "skeleton", "checkout", "-qb", "fix")
    save(term / "skeleton", {"hw2/Fix.java": fresh(1), "hw3/Game.java": fresh(2)}, 6)
    git(term / "skeleton", "checkout", "-q", "main")
    for name in "ann", "bo":
        git(term / "clones" / name, "pull", "-q", "--no-rebase", "--no-edit", term / "skeleton", "fix", date=day(7))
    configure(term)
    night()
    for result in check(), indexer.scan("clones", template=(term / "skeleton").as_uri()):
        assert cases(result) == []
        assert {fresh(1), fresh(2)} < set(result.starter_texts)
