"""People of one name, sources that move, and removals beside other work."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import indexer
from indexer.catalog.cases.pins import HistoryEntry
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.opening import open_catalog
from indexer.catalog.reading import IndexCorpus
from indexer.catalog.stored import RecordType
from indexer.errors import InputError
from tests.catalog.course import names, program, write
from tests.catalog.test_removing import DRAFT, MARKER, traces

CLASS = {"ann": 1, "bo": 2, "cy": 3, "di": 4, "ed": 5, "flo": 6, "gus": 6}


def canvas(folder, **people):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, seed in people.items():
        (folder / f"{name}_9{name[-4:]}0_Main.java").write_text(program(*range(10 * seed, 10 * seed + 3)))
    return folder


def flagged(index):
    return [(pair.a, pair.b) for pair in index.check().flagged]


@pytest.mark.parametrize(("removed", "kept"), [("ann", "ann (2)"), ("ann (2)", "ann")])
def test_removing_one_of_two_namesakes_keeps_the_other(location, tmp_path, removed, kept):
    index, sources = indexer.Index(location), {"ann": tmp_path / "monday", "ann (2)": tmp_path / "tuesday"}
    index.add(write(sources["ann"], ann=1, bo=2), collection="hw")
    index.add(write(sources["ann (2)"], ann=3, cy=4), collection="hw")
    index.remove(f"hw/{removed}")
    for seed, folder in enumerate(sources.values(), 5):
        index.reindex(prune=True)
        assert names(location, "hw") == [kept, "bo", "cy"]
        write(folder, ann=seed)

    (sources[kept] / "ann").rename(tmp_path / "away")
    index.reindex(prune=True)
    (tmp_path / "away").rename(sources[kept] / "ann")
    index.reindex(prune=True)
    index.add(sources[kept].rename(tmp_path / "moved"), collection="hw")
    assert [one.origin for one in index.submissions("hw") if "ann" in one.name] == [str(tmp_path / "moved/ann")]
    index.remove(f"hw/{removed}", readmit=True)
    index.reindex()
    assert names(location, "hw") == ["ann", "ann (2)", "bo", "cy"]


def test_ids_tell_a_removed_person_from_a_namesake(tmp_path):
    index, hw = indexer.Index(tmp_path / "index"), tmp_path / "hw"
    index.add(canvas(hw, ann_1001=1, bo_1002=2, cy_1003=3))
    index.remove("hw/ann")
    for present in ({"ann_1001": 1, "ann_1004": 4}, {"ann_1004": 4}):
        canvas(hw, bo_1002=2, cy_1003=3, **present)
        index.reindex(prune=True)
        assert sorted(min(one.people) for one in index.submissions("hw")) == [f"canvas:100{n}" for n in (2, 3, 4)]


def test_a_verdict_does_not_pass_to_a_namesake_and_is_not_erased_with_them(tmp_path):
    index, hw = indexer.Index(tmp_path / "index"), tmp_path / "hw"
    others = {f"{name}_10{seed}0": seed for name, seed in CLASS.items() if name not in ("ann", "gus")}
    index.add(canvas(hw, ann_1001=2, **others))
    index.review(index.check().flagged[0].id, "confirmed")
    canvas(hw, ann_1009=2, **others)
    index.reindex()
    assert [pair.verdict for pair in index.check().flagged] == [None]
    assert index.remove("hw/ann").cases == 0
    assert len(index.reviews()) == 1


def test_a_moved_source_takes_over_work_that_changed_too(location, tmp_path):
    with indexer.Index(location) as index:
        index.add(write(tmp_path / "hw", **CLASS))
        index.review(index.check().flagged[0].id, "confirmed")
        moved = write((tmp_path / "hw").rename(tmp_path / "moved"), ann=program(10, 11, 12, 99))
        index.add(moved, collection="hw")
        assert names(location, "hw") == list(CLASS)
        assert [(pair.a, pair.b, pair.verdict) for pair in index.check().flagged] == [("flo", "gus", "confirmed")]
        assert index.reindex().complete


def test_another_section_does_not_take_over_from_one_that_is_gone(tmp_path):
    index = indexer.Index(tmp_path / "index")
    index.add(write(tmp_path / "monday", ann=1, s1=2, s2=3), collection="hw")
    shutil.rmtree(tmp_path / "monday")
    index.add(write(tmp_path / "tuesday", ann=4, s1=5, s2=6), collection="hw")
    assert len(index.submissions("hw")) == 6


@pytest.mark.parametrize(("keeps_old", "collection"), [(False, None), (True, None), (True, "hw"), (False, "2026/hw")])
def test_nobody_matches_their_own_copy_in_a_class_that_is_indexed_twice(tmp_path, keeps_old, collection):
    index, old, new = indexer.Index(tmp_path / "index"), write(tmp_path / "hw", **CLASS), tmp_path / "again"
    index.add(old)
    (shutil.copytree if keeps_old else shutil.move)(old, new)
    [update] = index.add(write(new, ann=program(10, 11, 12, 99)), collection=collection).sources
    assert "already has" in update.notes[-1]
    people = {frozenset(name.rpartition("/")[2].removesuffix(" (2)") for name in pair) for pair in flagged(index)}
    assert people == {frozenset(["flo", "gus"])}


def test_one_copy_under_the_same_name_in_another_year_is_still_found(tmp_path):
    index = indexer.Index(tmp_path / "index")
    index.add(write(tmp_path / "2025", ann=1, bo=12, cy=13), role="archive")
    index.add(write(tmp_path / "2026", **CLASS))
    assert ("ann", "2025/ann") in flagged(index)


@pytest.fixture
def copied(tmp_path):
    index = indexer.Index(tmp_path / "index")
    index.add(write(tmp_path / "hw", **CLASS, zoe=DRAFT.replace(MARKER, ""), **{MARKER: DRAFT}))
    assert ("zoe", MARKER) in flagged(index)
    with open_catalog(tmp_path / "index") as catalog:  # The next check is to read everything again.
        catalog.records.delete(RecordType.CHECKS, list(catalog.records.keys(RecordType.CHECKS)))
    return index


def removing_before(monkeypatch, tmp_path, owner, method, calls=0):
    """Another command removes the marked student, just before this one calls the method once more."""
    real, left = getattr(owner, method), iter(range(calls, -1, -1))

    def interrupted(*arguments):
        if next(left, None) == 0:
            indexer.remove(f"hw/{MARKER}", index=tmp_path / "index")
        return real(*arguments)

    monkeypatch.setattr(owner, method, interrupted)


@pytest.mark.parametrize("method", ["submissions", "analyses", "contents", "templates", "skipped"])
def test_a_check_ends_without_a_person_who_is_removed_under_it(copied, tmp_path, monkeypatch, method):
    removing_before(monkeypatch, tmp_path, IndexCorpus, method)
    result = copied.check(new=True)
    assert MARKER not in [entry.name for entry in result.submissions]
    assert [(pair.a, pair.b) for pair in result.pairs] == [("flo", "gus")]
    assert traces(str(tmp_path / "index"), tmp_path) == []


@pytest.mark.slow
def test_checks_beside_a_removal_all_end_with_a_result(location, tmp_path):
    with indexer.Index(location) as index, ThreadPoolExecutor(1) as pool:
        index.add(write(tmp_path / "hw", **CLASS, zoe=DRAFT.replace(MARKER, ""), **{MARKER: DRAFT}))
        removal = pool.submit(index.remove, f"hw/{MARKER}")
        while not removal.done():
            assert ("flo", "gus") in flagged(index)
        assert removal.result().submissions == [f"hw/{MARKER}"]
        assert flagged(index) == [("flo", "gus")]
    assert traces(location, tmp_path) == []


@pytest.mark.parametrize("new", [True, False])
def test_a_removal_while_the_output_is_written_is_not_written_back(copied, tmp_path, new):
    with copied.reporting(new=new):
        copied.remove(f"hw/{MARKER}")
    assert traces(str(tmp_path / "index"), tmp_path) == []
    assert copied.status().reported == new


@pytest.mark.parametrize("moment", ["before the marks are read", "between those and the write"])
@pytest.mark.parametrize("imported", [False, True])
def test_a_removal_during_a_review_is_not_written_back(copied, tmp_path, monkeypatch, moment, imported):
    [case] = [pair.id for pair in copied.check().flagged if pair.b == MARKER]
    (tmp_path / "saved.json").write_text(f'{{"verdicts": [{{"id": "{case}", "verdict": "confirmed"}}]}}')
    if moment == "before the marks are read":
        removing_before(monkeypatch, tmp_path, CaseRecords, "add")
    else:
        removing_before(monkeypatch, tmp_path, HistoryEntry, "record")
    if imported:
        assert copied.import_reviews(tmp_path / "saved.json").unknown == [case]
    else:
        with pytest.raises(InputError, match="no case"):
            copied.review(case, "confirmed")
    assert copied.review_history() == []
    copied.reindex()
    assert MARKER.encode() not in b"".join(file.read_bytes() for file in (tmp_path / "index").glob("records.*"))
