import shutil

import pytest

import indexer
from tests.courses.term import cases, fresh, save, work

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("history", [False, True])
def test_a_renamed_clone_is_not_flagged_against_itself_and_keeps_its_verdicts(term, history):
    save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 9)
    with indexer.Index("index") as index:
        index.add("clones", template="skeleton", history=history)
        index.review(index.check().flagged[0].id, "dismissed")
        (term / "clones/bo").rename(term / "clones/robert")
        if history:
            save(term / "clones/robert", {"hw2/More.java": fresh(1)}, 10)
        index.reindex()
        assert [(p.b, p.verdict) for p in index.check().pairs] == [("clones/hw1/robert", "dismissed")]


def test_someone_who_took_a_whole_repository_does_not_replace_its_owner(term):
    shutil.copytree(term / "clones/ann", term / "clones/gus")
    indexer.index("clones", template="skeleton", index="index")
    shutil.rmtree(term / "clones/ann")
    indexer.reindex(index="index")
    assert cases(indexer.check(index="index")) == [("hw1/ann", "hw1/gus"), ("hw2/ann", "hw2/gus")]
