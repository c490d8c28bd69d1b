import json
import shutil
from dataclasses import replace
from itertools import pairwise

import pytest

from indexer import import_reviews, index, reindex, review, reviews, roster, submissions, withdraw_review
from indexer.catalog import garbage
from indexer.catalog.cases.applying import apply_verdicts, only_new
from indexer.catalog.cases.evidence import pinned_pair
from indexer.catalog.cases.ids import case_id
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.cases.showing import mark_reported
from indexer.catalog.reading import open_corpus
from indexer.errors import InputError
from indexer.model import Person, Submission, Verdict, digests_of
from tests.catalog.course import commit, flagging, program, query_for, remotes, write


@pytest.fixture
def hw(tmp_path):
    return write(tmp_path / "hw", ann=program(1, 2, 3), bo=program(1, 2, 4), cy=program(3, 5, 6))


def checked(location, *links, new=False, written=True):
    with open_corpus(location) as corpus:
        result = apply_verdicts(corpus, flagging(corpus, "hw", *(links or [("ann", "bo")])))
        if new:
            result = only_new(corpus, result)
            if written:
                mark_reported(corpus.catalog, result)
    return result


def test_a_case_id_rests_on_the_owners_and_their_collections():
    ann = Submission("hw", "ann, first attempt", (), (Person("canvas:1", "Ann"),))
    bo = Submission("hw", "bo", ())
    again = replace(ann, name="ann, second attempt", owners=(Person("canvas:1", "Ann Lee"),))
    assert case_id(ann, bo) == case_id(bo, again) == "2jtqp7o4-slhmk6xh"  # Stored verdicts depend on this very value.
    others = [replace(bo, collection="hw2"), replace(bo, name="Bo"), replace(bo, owners=(Person("bo", "bo"),))]
    assert len({case_id(ann, other) for other in (bo, *others)}) == 4


def test_a_case_is_new_until_its_output_is_written(location, hw):
    index(hw, index=location)
    checked(location)
    assert len(checked(location, new=True, written=False).pairs) == 1
    assert len(checked(location, new=True).pairs) == 1
    later = checked(location, ("ann", "bo"), ("ann", "cy"), new=True)
    assert [(pair.a, pair.b) for pair in later.pairs] == [("ann", "cy")]
    assert checked(location, new=True).groups == []
    assert checked(location).flagged


@pytest.mark.parametrize("pinned_by", ["report", "verdict"])
def test_pinned_evidence_survives_a_rewrite_a_prune_and_a_rebuild(location, hw, monkeypatch, pinned_by):
    monkeypatch.setattr(garbage, "GRACE_SECONDS", 0)
    index(hw, index=location)
    [pair] = checked(location, new=pinned_by == "report").pairs
    if pinned_by == "verdict":
        review(pair.id, "confirmed", index=location)
    write(hw, bo=7)
    reindex(index=location)
    review(pair.id.upper(), "confirmed", "admitted it", index=location)
    shutil.rmtree(hw / "ann")
    reindex(index=location, prune=True, rebuild=True)
    with open_corpus(location) as corpus:
        texts = [
            corpus.contents(digests_of([side]))[side.files[0].digest].text
            for side in pinned_pair(CaseRecords(corpus.catalog), pair.id)
        ]
    assert texts == [program(1, 2, 3), program(1, 2, 4)]
    assert [(r.a, r.b, r.verdict, r.note) for r in reviews(index=location)] == [
        ("hw/ann", "hw/bo", Verdict.CONFIRMED, "admitted it")
    ]


def test_evidence_survives_a_force_push_and_a_remote_that_stops_answering(tmp_path):
    folder, hw = tmp_path / "index", tmp_path / "hw"
    index(remotes(hw, ann=1, bo=1, cy=3), index=folder)
    [pair] = checked(folder, new=True).pairs
    ann, bo, _ = submissions("hw", index=folder)
    commit(write(hw, bo=7) / "bo", "--amend")
    shutil.rmtree(hw / "ann")
    update = reindex(index=folder, prune=True)
    assert (update.complete, update.sources[0].changed) == (False, 1)
    with open_corpus(folder) as corpus:
        assert corpus.submissions("hw")[0] == ann
        assert corpus.submissions("hw")[1].commit not in ("", bo.commit)
        assert pinned_pair(CaseRecords(corpus.catalog), pair.id) == (ann, bo)


def test_a_dismissed_case_reopens_only_for_substantial_new_matched_code(location, hw, tmp_path):
    index(hw, index=location)
    index(write(tmp_path / "starter", src=program(50)), role="template", index=location)
    [pair] = checked(location, new=True).pairs
    review(pair.id, "dismissed", "from the lecture", index=location)

    renamed = program(1, 2, 4, 20, 50, comment="tidied").replace("int c", "int total").replace(" c ", " total ")
    write(hw, ann=program(3, 2, 1, 21, 50), bo=renamed.replace("    ", "\t"))
    reindex(index=location)
    [pair] = checked(location).pairs
    assert (pair.flagged, pair.verdict, pair.note) == (False, Verdict.DISMISSED, "from the lecture")
    assert checked(location, new=True).pairs == []

    write(hw, bo=program(1, 2, 4, 21))
    reindex(index=location)
    [pair] = checked(location, new=True).pairs
    assert (pair.flagged, pair.verdict) == (True, None)
    assert pair.note.startswith("Reopened")
    assert checked(location, new=True).pairs == []
    review(pair.id, "dismissed", index=location)
    assert checked(location).flagged == []


def test_dismissing_a_link_splits_its_group_until_it_is_withdrawn(hw, tmp_path):
    folder, links = tmp_path / "index", [("ann", "bo"), ("bo", "cy")]
    index(hw, index=folder)
    case = checked(folder).pairs[0].id
    review(case, "dismissed", index=folder)
    result = checked(folder, *links)
    assert [group.members for group in result.groups] == [("bo", "cy")]
    assert [entry.combined_coverage for entry in result.submissions] == [0, 0.8, 0.8]
    withdraw_review(case, index=folder)
    assert len(checked(folder, *links).flagged) == 2


def test_a_ring_that_is_split_keeps_only_its_own_holders(tmp_path):
    folder, links = tmp_path / "index", list(pairwise("abcde"))
    index(write(tmp_path / "hw", **dict.fromkeys("abcde", 1)), index=folder)
    review(checked(folder, ("c", "d")).pairs[0].id, "dismissed", index=folder)
    with open_corpus(folder) as corpus:
        result = flagging(corpus, "hw", *links)
        ring = replace(result.groups[0], excerpt="shared", holders=tuple("abcd"))
        groups = apply_verdicts(corpus, replace(result, groups=[ring])).groups
    assert [(g.members, g.holders, g.excerpt) for g in groups] == [
        (tuple("abc"), tuple("abc"), "shared"),
        (tuple("de"), (), ""),
    ]


def test_imported_verdicts_do_not_cover_code_copied_since(hw, tmp_path):
    folder, file = tmp_path / "index", tmp_path / "verdicts.json"
    index(hw, index=folder)
    case, stranger = checked(folder).pairs[0].id, "aaaaaaaa-bbbbbbbb"
    verdicts = [{"id": case, "verdict": "dismissed", "note": "Zoë asked"}, {"id": stranger, "verdict": "confirmed"}]
    file.write_text(json.dumps({"verdicts": verdicts}, ensure_ascii=False), encoding="utf-8-sig")
    assert import_reviews(file, index=folder).unknown == [stranger]
    assert checked(folder).pairs[0].note == "Zoë asked"
    write(hw, bo=program(1, 2, 3))
    reindex(index=folder)
    import_reviews(file, index=folder)
    assert checked(folder).flagged


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"verdicts": 3}',
        '{"verdicts": [{"id": 1}]}',
        '{"verdicts": [{"id": "aaaaaaaa-bbbbbbbb", "verdict": 0}]}',
    ],
)
def test_a_bad_file_of_verdicts_is_refused(tmp_path, text):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=r"bad\.json"):
        import_reviews(tmp_path / "bad.json", index=tmp_path / "index")


def test_a_roster_joins_a_person_across_terms_and_partners_in_one_collection(location, tmp_path):
    index(write(tmp_path / "a", ann=1, bo=2, cy=3), collection="cs/2026/hw", index=location)
    index(write(tmp_path / "b", ann=program(10, 11), bo=5), collection="cs/2025/hw", index=location)
    index(write(tmp_path / "c", ann=program(10), bo=6), collection="maths/hw", index=location)

    def people_and_best():
        with open_corpus(location) as corpus:
            every = {each.key: each for name in corpus.collections() for each in corpus.submissions(name)}
            [[best]] = corpus.engine.search([query_for(corpus, every["cs/2026/hw/ann"])], 1, outside="cs/2026/hw")
            own = {key for key, each in every.items() if each.people & every["cs/2026/hw/ann"].people}
            return own, corpus.holders([best.digest])[0].key, case_id(every["cs/2026/hw/ann"], every["cs/2026/hw/cy"])

    own, best, case = people_and_best()
    assert (own, best) == (set(), "cs/2025/hw/ann")
    file = tmp_path / "roster.toml"
    file.write_text('[people]\nlee = ["cs/*/ann", "canvas:404"]\n[partners]\n"cs/2026/*" = [["lee", "bo"]]')
    assert roster(file, index=location).unmatched == ["canvas:404"]
    assert people_and_best() == ({"cs/2026/hw/ann", "cs/2026/hw/bo", "cs/2025/hw/ann"}, "maths/hw/ann", case)
    roster(file, forget=True, index=location)
    assert people_and_best() == (own, best, case)
