import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from indexer import index, migrate, reindex, remove, review, reviews, roster, status
from indexer.catalog.cases.applying import apply_verdicts, only_new
from indexer.catalog.cases.evidence import pinned_pair
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.cases.showing import mark_reported
from indexer.catalog.reading import open_corpus
from indexer.catalog.removed import Removed
from indexer.errors import InputError, StoreError
from indexer.model import Role, digests_of
from tests.catalog.course import flagging, names, program, query_for, state, write


@pytest.fixture
def origin(tmp_path):
    folder, hw = tmp_path / "origin", write(tmp_path / "hw", ann=1, bo=1, cy=3, di=4)
    index(hw, index=folder)
    index(write(tmp_path / "starter", src=5), role="template", index=folder)
    with open_corpus(folder) as corpus:
        result = flagging(corpus, "hw", ("ann", "bo"))
        mark_reported(corpus.catalog, result)
    review(result.pairs[0].id, "confirmed", "the same file", index=folder)
    (tmp_path / "roster.toml").write_text('[partners]\nhw = [["ann", "cy"]]')
    roster(tmp_path / "roster.toml", index=folder)
    remove("hw/di", index=folder)
    return folder


def everything(location):
    return state(location), replace(status(index=location), index=""), reviews(index=location)


def test_an_index_moves_there_and_back_whole(origin, location, tmp_path):
    migrate(origin, location)
    migrate(location, tmp_path / "back")
    assert everything(origin) == everything(location) == everything(tmp_path / "back")
    [source, _] = reindex(index=location).sources
    assert (source.unchanged, source.kept_out) == (3, 1)
    for destination in (location, origin):
        with pytest.raises(InputError, match="Give --to a new"):
            migrate(origin, destination)


def test_a_half_migrated_index_is_not_used_and_can_be_completed(origin, location):
    def stop(stage, *_):
        if stage == "Copying manifests":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        migrate(origin, location, progress=stop)
    with pytest.raises(StoreError, match="has not finished"):
        state(location)
    remove("hw/cy", index=origin)
    migrate(origin, location)
    assert everything(origin) == everything(location)


def test_an_index_of_format_1_opens_whole(tmp_path):
    """Never write tests/data/format-1 again: it stands for what users have stored."""
    folder = shutil.copytree(Path(__file__).parents[1] / "data/format-1", tmp_path / "index")
    found = status(index=folder)
    assert [(c.name, c.role, c.submissions, c.files, c.absent, c.templates) for c in found.collections] == [
        ("cs/2025/hw", Role.ARCHIVE, 2, 2, 0, 0),
        ("cs/2026/hw", Role.CURRENT, 4, 3, 1, 1),
    ]
    assert [(s.path, s.template) for s in found.sources] == [
        ("/course/2025", False),
        ("/course/2026", False),
        ("/course/starter", True),
    ]
    assert (found.reported, found.rosters, found.warnings) == (1, ["/course/roster.toml"], [])
    assert names(folder, "cs/2026/hw") == ["Zoë", "ann", "bo", "cy"]
    [verdict] = reviews(index=folder)
    assert (verdict.a, verdict.b, verdict.verdict, verdict.note) == (
        "cs/2026/hw/ann",
        "cs/2026/hw/bo",
        "confirmed",
        "Seen",
    )

    with open_corpus(folder) as corpus:
        zoe, ann, bo, cy = corpus.submissions("cs/2026/hw")
        assert [item.reason for item in zoe.skipped] == ["only class files"]
        assert (ann.owners[0].id, ann.submitted, ann.commit) == ("canvas:1", "2026-03-01T14:05:59", "0a1b2c")
        assert cy.absent
        assert ann.people & corpus.submissions("cs/2025/hw")[0].people
        assert ann.people & cy.people
        assert Removed(corpus.catalog).has("submission", "cs/2026/hw/di")

        def text(submission):
            return corpus.contents(digests_of([submission]))[submission.files[0].digest].text

        assert text(corpus.templates("cs/2026/hw")[0]) == program(9)
        assert text(bo) == program(5, 6)
        assert [text(side) for side in pinned_pair(CaseRecords(corpus.catalog), verdict.id)] == [
            program(1, 2),
            program(1, 2, 3),
        ]
        [[best]] = corpus.engine.search([query_for(corpus, cy)], 1, outside="cs/2026/hw")
        assert [holder.key for holder in corpus.holders([best.digest])] == ["cs/2025/hw/ed"]
        result = flagging(corpus, "cs/2026/hw", ("ann", "bo"))
        assert result.pairs[0].id == verdict.id
        assert only_new(corpus, apply_verdicts(corpus, result)).pairs == []
