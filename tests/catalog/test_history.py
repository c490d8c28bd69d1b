"""Verdicts as reviewers give them: through a real `check`, and the files that a page saves."""

import json
import os
import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

import indexer
from indexer.catalog import garbage
from indexer.catalog.cases import showing
from indexer.catalog.stored import party_of, version_of
from indexer.errors import InputError
from tests.catalog.course import program, write

SEEN, MORE = (1, 2, 3, 4, 5, 6), (1, 2, 3, 4, 5, 6, 7, 8)


class Course:
    def __init__(self, root, location):
        self.root, self.index = root, indexer.Index(location)
        self.hw = write(root / "hw", ann=program(*MORE), bo=program(*SEEN), **{f"s{n}": n for n in range(2, 9)})
        self.index.add(self.hw)
        self.case = self.pair().id

    def pair(self, **options):
        [pair] = self.index.check(**options).pairs
        return pair

    def status(self):
        pair = self.pair()
        return pair.flagged, pair.verdict, pair.disputed

    def copy_more(self):
        write(self.hw, bo=program(*MORE, comment="mine"))
        self.index.reindex()

    def saved(self, verdict, note="", reviewer="", **more):
        """As the page of a check that is run now saves it."""
        result = self.index.check()
        [pair] = result.pairs
        shown = [entry.submission for entry in result.submissions if entry.name in (pair.a, pair.b)]
        entry = {
            "time": datetime.now(UTC).isoformat(),
            "versions": [f"{party_of(one)}:{version_of(one)}" for one in shown],
            "seen": [opinion.id for opinion in pair.opinions],
        }
        return self.saved_by_release(verdict, note, entry | more, reviewer=reviewer)

    def saved_by_release(self, verdict, note="", more=(), **about):
        file = self.root / f"{os.urandom(4).hex()}.json"
        entry = {"id": self.case, "verdict": verdict, "note": note, **dict(more)}
        file.write_text(json.dumps({"verdicts": [entry], **about}))
        os.utime(file, ns=(time.time_ns(),) * 2)  # The file system's own clock is coarse.
        return file

    def history(self):
        return [(e.reviewer, e.verdict, e.note, e.stands) for e in self.index.review_history(self.case)]


@pytest.fixture(autouse=True)
def _login(monkeypatch):
    monkeypatch.setenv("LOGNAME", "kim")


@pytest.fixture
def course(tmp_path, location):
    made = Course(tmp_path, location)
    with made.index:
        yield made


@pytest.fixture
def local(tmp_path):
    return Course(tmp_path, tmp_path / "index")


def test_a_disagreement_is_shown_until_it_is_settled(course):
    course.pair(new=True)
    course.index.review(course.case, "confirmed", "same typo")
    assert course.index.review(course.case, "dismissed", "slides", reviewer="Lee").disputed
    assert course.status() == (True, None, True)
    assert [(o.reviewer, o.verdict) for o in course.pair(new=True).opinions] == [
        ("kim", "confirmed"),
        ("Lee", "dismissed"),
    ]
    assert course.index.check(new=True).pairs == []
    assert [(r.verdict, r.note, r.disputed) for r in course.index.reviews()] == [
        ("confirmed", "same typo", True),
        ("dismissed", "slides", True),
    ]
    assert "disagree on 1 case" in course.index.status().warnings[0]
    course.index.review(course.case, "dismissed", "heard both", reviewer="Chair", settle=True)
    assert course.status() == (False, "dismissed", False)
    assert course.history() == [
        ("kim", "confirmed", "same typo", False),
        ("Lee", "dismissed", "slides", False),
        ("Chair", "dismissed", "heard both", True),
    ]


def test_withdrawing_is_an_entry_and_takes_back_only_ones_own(local):
    local.index.review(local.case, "dismissed", "slides", reviewer="Lee")
    with pytest.raises(InputError, match="is by Lee"):
        local.index.withdraw_review(local.case)
    local.index.review(local.case, "confirmed")
    local.index.withdraw_review(local.case)
    assert local.status() == (False, "dismissed", False)
    local.index.withdraw_review(local.case, reviewer=" LEE")
    assert local.status() == (True, None, False)
    assert [verdict for _, verdict, _, _ in local.history()] == ["dismissed", "confirmed", None, None]
    assert local.index.reviews() == []


def test_agreeing_reviewers_keep_both_notes(local):
    for name in ("Lee", "Ng"):
        local.index.import_reviews(local.saved("dismissed", f"{name}'s reason", name))
    [review] = local.index.reviews()
    assert (review.reviewer, review.note) == ("Lee, Ng", "Lee's reason / Ng's reason")
    assert local.pair().note == review.note


def test_writers_at_once_lose_nothing(course):
    names = [f"reviewer {n}" for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: course.index.review(course.case, "confirmed", name, reviewer=name), names))
    assert sorted(course.history()) == [(name, "confirmed", name, True) for name in names]


@pytest.mark.parametrize("save", [Course.saved, Course.saved_by_release])
@pytest.mark.parametrize("imported_before", [True, False])
def test_an_old_file_undoes_nothing(local, save, imported_before):
    old = save(local, "dismissed", "at first sight")
    if imported_before:
        local.index.import_reviews(old)
    local.index.review(local.case, "confirmed", "admitted")
    assert local.index.import_reviews(old).notes
    local.index.import_reviews(shutil.copy(old, local.root / "copy.json"))
    assert local.status() == (True, "confirmed", False)
    assert local.history() == [("kim", "dismissed", "at first sight", False), ("kim", "confirmed", "admitted", True)]


@pytest.mark.parametrize("save", [Course.saved, Course.saved_by_release])
def test_files_that_name_nobody_do_not_replace_each_other(local, save):
    for file in [save(local, "confirmed", "one"), save(local, "dismissed", "other")]:
        local.index.import_reviews(file)
    assert local.status() == (True, None, True)
    assert local.pair().note == "one / other"


def test_a_page_settles_only_what_it_showed(local):
    local.index.review(local.case, "confirmed", reviewer="Lee")
    file = local.saved("dismissed", reviewer="Chair", settles=True)
    local.index.review(local.case, "confirmed", reviewer="Ng")
    local.index.import_reviews(file)
    assert [name for name, _, _, stands in local.history() if stands] == ["Chair", "Ng"]


def test_a_clock_that_is_wrong_does_not_keep_a_reviewer_from_deciding_again(local):
    for days, verdict in ((400, "dismissed"), (-400, "confirmed")):
        wrong = (datetime.now(UTC) + timedelta(days)).isoformat()
        local.index.import_reviews(local.saved(verdict, reviewer="Lee", time=wrong))
        assert local.pair().verdict == verdict


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_imports_does_not_matter(local, seed):
    chance = random.Random(seed)
    said = [(chance.choice(["confirmed", "dismissed"]), f"note {n}", chance.choice("ABC")) for n in range(6)]
    files = [local.saved(*each) for each in said]
    for file in chance.sample(files * 2, 12):
        local.index.import_reviews(file)
    last = {name: note for _, note, name in said}
    assert local.history() == [(name, verdict, note, last[name] == note) for verdict, note, name in said]


@pytest.mark.parametrize("how", ["typed", "page", "released page"])
def test_a_dismissal_does_not_cover_what_was_copied_overnight(course, how, monkeypatch):
    monkeypatch.setattr(garbage, "GRACE_SECONDS", 0)
    course.pair(new=True)
    file = (course.saved if how == "page" else course.saved_by_release)("dismissed")
    course.copy_more()
    assert course.index.check(new=True).pairs == []
    if how == "typed":
        assert course.index.review(course.case, "dismissed").changed
    else:
        course.pair()
        course.index.import_reviews(shutil.copy(file, course.root / "copy.json"))
    assert course.pair(new=True).note.startswith("Reopened")
    assert not course.index.review(course.case, "dismissed").changed
    assert course.status() == (False, "dismissed", False)


def test_a_colleagues_check_does_not_widen_a_dismissal(local, monkeypatch):
    local.copy_more()
    with monkeypatch.context() as colleague:
        colleague.setenv("LOGNAME", "lee")
        local.pair()
    local.index.review(local.case, "dismissed")
    assert local.pair().flagged


@pytest.mark.parametrize("expired", [False, True])
def test_a_small_change_since_the_page_was_made_reopens_nothing_while_its_versions_are_kept(
    local, monkeypatch, expired
):
    monkeypatch.setattr(garbage, "GRACE_SECONDS", 0)
    monkeypatch.setattr(showing, "KEPT", timedelta(0 if expired else 1))
    file = local.saved("dismissed")
    write(local.hw, bo=program(*SEEN, comment="tidied"))
    local.index.reindex()
    local.index.import_reviews(file)
    assert local.pair().flagged == expired


def test_an_exact_copy_is_not_taken_for_the_version_that_was_seen(local):
    file = local.saved("dismissed")
    write(local.hw, bo=program(*MORE))
    local.index.reindex()
    local.index.import_reviews(file)
    assert local.pair().flagged


def test_a_dismissal_does_not_hide_a_copy_in_another_attempt(tmp_path):
    hw, index = tmp_path / "hw", indexer.Index(tmp_path / "index")
    for name, work in {"ann": program(*SEEN), "bo": program(*SEEN), **{f"s{n}": n for n in range(2, 9)}}.items():
        write(hw / name, **{"1": work})
    index.add(hw, layout="{person}/{attempt}")
    index.review(index.check().pairs[0].id, "dismissed")
    assert index.check().flagged == []
    write(hw / "ann", **{"2": program(100, 101, 102, 103)})
    write(hw / "bo", **{"2": program(100, 101, 102, 104)})
    index.reindex()
    [pair] = index.check().flagged
    assert "It is in" in pair.note


def test_a_reported_case_reads_the_same_after_its_class_is_gone(course):
    result = course.index.check(new=True)
    [reported] = result.pairs
    for student in course.hw.glob("s*"):
        shutil.rmtree(student)
    course.copy_more()
    course.index.reindex(prune=True)
    heard = course.index.compare_case(course.case)
    assert heard.pairs == [reported]
    assert heard.evidence(heard.pairs[0]) == result.evidence(reported)
    assert course.index.compare("ann", "bo").pairs[0].score != reported.score


def test_dismissing_the_closest_pair_does_not_hide_that_it_became_a_copy(local):
    write(local.hw, bo=program(1, 90, 91, 92, 93, 94), **{f"s{n}": program(1, 10 * n, 10 * n + 1) for n in range(2, 9)})
    local.index.reindex()
    closest = local.index.check().closest[0]
    shutil.copy(local.hw / closest.a / "Main.java", local.hw / closest.b)
    local.index.reindex()
    local.index.review(closest.id, "dismissed")
    assert local.pair().note.startswith("Reopened")


def test_a_quiet_night_shows_no_closest_pairs(local):
    write(local.hw, bo=9)
    local.index.reindex()
    assert local.index.check().closest
    quiet = local.index.check(new=True)
    assert (quiet.pairs, quiet.closest, quiet.groups) == ([], [], [])
