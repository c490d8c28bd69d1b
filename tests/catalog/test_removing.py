import shutil
import zlib
from contextlib import closing

import pytest

from indexer import index, reindex, remove, review, reviews, roster, status
from indexer.catalog.cases.showing import mark_reported
from indexer.catalog.reading import open_corpus
from indexer.catalog.stored import RecordType, content_record
from indexer.errors import InputError
from indexer.model import Content
from indexer.store.location import mirrors_of, open_store
from tests.catalog.course import flagging, names, program, remotes, state, write
from tests.stores import CLUSTERS

ON_A_SERVER = (CLUSTERS[0], "person") if isinstance(CLUSTERS[0], str) else pytest.param("", "", marks=CLUSTERS[0].marks)
MARKER = "zzmarker"
DRAFT, FINAL = (program(seed, 71, comment=MARKER) for seed in (70, 72))


def traces(location, tmp_path):
    """Where the marker can still be found: in a record, compressed or not, or in any byte on this machine's disk."""
    with closing(open_store(location)) as store:
        records = [(kind, record) for kind in RecordType for record in store.records.find(kind)]
    found = [
        kind
        for kind, record in records
        if MARKER.encode() in (zlib.decompress(record.value) if kind is RecordType.CONTENTS else record.value)
    ]
    contents = [Content.of(text, "java") for text in (DRAFT, FINAL)]
    needles = [
        MARKER.encode(),
        *(c.digest.encode() for c in contents),
        *(content_record(c).value[:60] for c in contents),
    ]
    files = [path for root in (tmp_path / location, mirrors_of(location)) for path in root.rglob("*") if path.is_file()]
    return found + [path.name for path in files if any(needle in path.read_bytes() for needle in needles)]


@pytest.mark.parametrize(  # A server takes half a minute to erase anything.
    ("location", "how"),
    [("embedded", "submission"), ("embedded", "person"), ("embedded", "collection"), ON_A_SERVER],
    indirect=["location"],
)
def test_what_is_removed_leaves_no_trace_and_stays_out(location, tmp_path, how):
    hw = write(tmp_path / "hw", bo=2, cy=3, **{MARKER: DRAFT})
    index([hw, write(tmp_path / "other", di=2, ed=5)], index=location)
    with open_corpus(location) as corpus:
        result = flagging(corpus, "hw", ("bo", MARKER), ("bo", "cy"))
        mark_reported(corpus.catalog, result)
    for pair in result.pairs:
        review(pair.id, "confirmed", f"{pair.b} admitted it", index=location)
    write(hw, **{MARKER: FINAL})
    config = tmp_path / "plagindex.toml"
    config.write_text('[[collection]]\nsources = ["hw"]\n' + f'[people]\n{MARKER} = ["*/{MARKER}"]' * (how == "person"))
    reindex(index=location, config=config)
    target = {"submission": {"submissions": f"hw/{MARKER}"}, "person": {"people": MARKER}}.get(
        how, {"collections": "hw"}
    )

    preview = remove(**target, dry_run=True, index=location)
    assert {RecordType.CONTENTS, RecordType.MANIFESTS, RecordType.REPORTED, RecordType.HISTORY} <= set(
        traces(location, tmp_path)
    )
    assert remove(**target, index=location) == preview
    assert traces(location, tmp_path) == []
    assert reindex(index=location, config=config).complete
    assert traces(location, tmp_path) == []

    whole_class = how == "collection"
    assert (preview.cases, preview.shared) == ((2, ["other/di"]) if whole_class else (1, []))
    assert len(reviews(index=location)) == (0 if whole_class else 1)
    shutil.rmtree(hw / MARKER)
    index([tmp_path / "other", *[hw] * (not whole_class)], index=tmp_path / "fresh")
    assert state(location) == state(tmp_path / "fresh")


def test_a_pruned_submission_is_erased_from_its_cases(tmp_path):
    folder, hw = tmp_path / "index", write(tmp_path / "hw", bo=2, cy=3, **{MARKER: DRAFT})
    index(hw, index=folder)
    with open_corpus(folder) as corpus:
        mark_reported(corpus.catalog, flagging(corpus, "hw", ("bo", MARKER)))
    shutil.rmtree(hw / MARKER)
    reindex(index=folder, prune=True)
    assert remove(f"hw/{MARKER}", index=folder).cases == 1
    assert traces(folder, tmp_path) == []


def test_a_removed_students_mirror_goes_and_does_not_return(tmp_path):
    folder, repositories = tmp_path / "index", tmp_path / "hw"
    index(remotes(repositories, bo=2, cy=3, **{MARKER: DRAFT}), index=folder)
    reindex(index=folder)
    assert len(list(mirrors_of(folder).iterdir())) == 3
    remove(f"hw/{MARKER}", index=folder)
    assert len(list(mirrors_of(folder).iterdir())) == 2
    assert reindex(index=folder).sources[0].kept_out == 1
    assert len(list(mirrors_of(folder).iterdir())) == 2
    shutil.rmtree(repositories / MARKER)
    assert reindex(index=folder).complete
    assert traces(folder, tmp_path) == []
    (tmp_path / "hw.txt").write_text((repositories / "bo").as_uri())
    reindex(index=folder, prune=True)
    assert len(list(mirrors_of(folder).iterdir())) == 1


def test_a_person_is_removed_from_every_assignment_also_later_ones(tmp_path):
    def export(name):
        (tmp_path / name).mkdir()
        for n, student in enumerate(["leeann_4711", "wubo_4712", "ngcy_4713"]):
            (tmp_path / name / f"{student}_99{n}_Main.java").write_text(program(n))
        return tmp_path / name

    folder = tmp_path / "index"
    index([export("hw1"), export("hw2")], index=folder)
    with pytest.raises(InputError, match="not a name"):
        remove(people="leeann", index=folder)
    assert len(remove(people="canvas:4711", index=folder).submissions) == 2
    index(export("hw3"), index=folder)
    assert status(index=folder).submissions == 6
    remove(people="canvas:4711", readmit=True, index=folder)
    reindex(index=folder)
    assert status(index=folder).submissions == 9


def test_one_unknown_name_stops_the_whole_removal(tmp_path):
    folder = tmp_path / "index"
    index(write(tmp_path / "hw", ann=1, bo=2), index=folder)
    with pytest.raises(InputError, match="no submission hw/anne"):
        remove(["hw/bo", "hw/anne"], index=folder)
    assert names(folder, "hw") == ["ann", "bo"]


def test_an_alias_that_two_courses_use_is_not_guessed(tmp_path):
    folder = tmp_path / "index"
    index(write(tmp_path / "hw", ann=1, bo=2), index=folder)
    for name in ("ann", "bo"):
        (tmp_path / f"{name}.toml").write_text(f'[people]\nlee = ["hw/{name}"]')
        roster(tmp_path / f"{name}.toml", index=folder)
    with pytest.raises(InputError, match="Two rosters"):
        remove(people="lee", index=folder)
    remove(people="hw/ann", index=folder)
    write(tmp_path / "hw", bo=3)
    reindex(index=folder)
    assert names(folder, "hw") == ["bo"]
    with open_corpus(folder) as corpus:
        assert corpus.submissions("hw")[0].people


def test_a_removed_collection_returns_when_it_is_indexed_by_name(tmp_path):
    folder, hw = tmp_path / "index", write(tmp_path / "hw", ann=1, bo=2)
    index(hw, index=folder)
    remove(collections="hw", index=folder)
    assert status(index=folder).sources == []
    index(hw, index=folder)
    assert names(folder, "hw") == ["ann", "bo"]
