"""Several machines on one cluster. Each acts from within the other's progress callback, so in mid-run."""

import pytest

from indexer import index, reindex, review, reviews
from indexer.catalog import garbage
from indexer.catalog.cases.ids import case_id
from indexer.errors import StoreError
from tests.catalog.course import state, write
from tests.stores import CLUSTERS

pytestmark = pytest.mark.parametrize("location", CLUSTERS[:1], indirect=True)


def test_two_machines_write_different_collections_that_share_contents(location, tmp_path, monkeypatch):
    monkeypatch.setattr(garbage, "GRACE_SECONDS", 0)
    one, two = write(tmp_path / "one", ann=1, bo=2), write(tmp_path / "two", cy=3, di=4)
    index([one, two], index=location)
    write(one, ann=3)
    write(two, cy=5)

    def other_machine(*_):
        assert index(two, index=location).sources[0].changed == 1
        with pytest.raises(StoreError, match="Another command"):
            index(one, index=location)

    index(one, index=location, progress=other_machine)
    index([one, two], index=tmp_path / "fresh")
    assert state(location) == state(tmp_path / "fresh")


def test_writes_and_verdicts_made_during_a_rebuild_survive_it(location, tmp_path):
    one, two = write(tmp_path / "one", ann=1, bo=1, cy=2), write(tmp_path / "two", di=3, ed=4)
    index(one, index=location)
    case = case_id(*state(location)["submissions"][:2])

    def other_machine(*_):
        if not reviews(index=location):
            review(case, "confirmed", index=location)
            index([write(one, cy=6), two], index=location)

    assert reindex(index=location, rebuild=True, progress=other_machine).notes == ["Rebuilt the search index."]
    index([one, two], index=tmp_path / "fresh")
    assert state(location) == state(tmp_path / "fresh")
    assert [each.id for each in reviews(index=location)] == [case]
