import pytest

import indexer
from tests.api.people import run
from tests.courses.term import fresh, save, work

pytestmark = pytest.mark.slow


def test_a_commit_tells_which_assignment_a_row_is_about(term):
    copied = save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 9)
    save(term / "clones/bo", {"hw1/Work.java": fresh(1), "hw2/Work.java": work("ann", "hw2")}, 10)
    indexer.index("clones", template="skeleton", history=True, index="index")
    assert "Only their present work" in indexer.compare("hw1/ann", "bo", index="index").notes[0]
    assert ": 2 cases in 2 submissions." in run("person", "bo", "--anonymize", "--index", "index").stdout
    review = indexer.review(("ann", f"bo@{copied[:8]}"), "confirmed", index="index")
    assert review.a == "clones/hw1/ann"
