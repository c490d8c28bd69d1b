"""An index that release 0.1.0 wrote opens whole. Only the public API is used, so that this outlasts any format."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

import indexer
from tests.stores import STORES, fresh_location

EXAMPLES = Path(__file__).parents[2] / "examples/course"
NOW, THEN = "cs/2026/maze", "cs/2025/maze"


@pytest.fixture(params=["in place", *STORES[1:2]])
def index(request, released, tmp_path):
    if request.param == "in place":
        yield indexer.Index(released / "index")
        return
    with fresh_location(request.param, tmp_path) as url, indexer.Index(url) as moved:
        indexer.migrate(released / "index", url)
        yield moved


def fields_of(value, like):
    """A later release may add fields."""
    found = json.loads(json.dumps(asdict(value)))
    return {name: found[name] for name in like}


def assert_same(values, records):
    assert [fields_of(value, record) for value, record in zip(values, records, strict=True)] == records


def test_collections_templates_sources_and_rosters_are_there(index, recorded):
    status, then = index.status(), recorded["status"]
    assert_same(status.collections, then["collections"])
    assert_same(status.sources, then["sources"])
    assert (status.reported, status.reviewed, status.rosters, status.warnings) == (3, 2, then["rosters"], [])


def test_submissions_keep_their_files_and_platform_ids(index, recorded):
    for collection, entries in recorded["submissions"].items():
        for submission, entry in zip(index.submissions(collection), entries, strict=True):
            assert (submission.name, submission.absent) == (entry["name"], entry["absent"])
            assert [file.path for file in submission.files] == [file["path"] for file in entry["files"]]
            assert [item.path for item in submission.skipped] == [item["path"] for item in entry["skipped"]]
            assert entry["owners"][0]["id"] in submission.people


def test_verdicts_keep_their_notes_and_times(index, recorded):
    assert_same(index.reviews(), recorded["verdicts"])
    [dismissed] = [pair for pair in index.check().pairs if pair.a == "chen" and pair.b == "greta"]
    assert (dismissed.flagged, dismissed.verdict) == (False, "dismissed")
    assert dismissed.note == "Both follow the slides\nof week 4"


def test_pinned_evidence_outlasts_a_rewrite(index, recorded):
    result = index.compare_case(recorded["cases"]["amira"])
    [pair] = result.pairs
    assert pair.verdict == "confirmed"
    handed_in = {file.name: file.read_text() for file in (EXAMPLES / "felix").iterdir()}
    assert dict(result.evidence(pair).b.texts) == handed_in


def test_a_reported_case_is_not_new_and_the_roster_holds(index, recorded):
    assert [(pair.a, pair.b, pair.id) for pair in index.check().flagged] == [
        ("bruno", f"{THEN}/hana", recorded["cases"]["bruno"])
    ]
    assert index.check(new=True).pairs == []
    index.roster(recorded["status"]["rosters"][0], forget=True)
    unexcused = {(pair.a, pair.b) for pair in index.check(new=True).flagged}
    assert unexcused == {("dalia", f"{THEN}/daliaothername"), ("emeka", "partner")}


def test_the_search_index_answers(index):
    assert {pair.b for pair in index.lookup(EXAMPLES / "bruno").flagged} == {f"{NOW}/bruno", f"{THEN}/hana"}


def test_what_was_removed_stays_out(index, released):
    late = released / "late"
    late.mkdir()
    for name in ("erased_1010_101000_Main.java", "withdrawn_1011_101100_Main.java"):
        (released / "2026" / name).rename(late / name)
    (late / "newcomer_1013_101300_Main.java").write_text("class Main { int f() { return 3; } }")
    [update] = index.add(late, collection=NOW, layout="canvas").sources
    assert (update.added, update.kept_out) == (1, 2)
    for year in ("2018", "2019"):
        (released / f"cs/{year}/maze/gone").mkdir(parents=True)
        (released / f"cs/{year}/maze/gone/Main.java").write_text("class Main { }")
    [update] = index.add(released / "cs", collection="cs", layout="{year}/{assignment}/{person}").sources
    assert update.collections == ["cs/2018/maze"]
