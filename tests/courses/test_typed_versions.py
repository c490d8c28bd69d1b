import pytest

import indexer
from tests.courses.term import fresh, save, work

pytestmark = pytest.mark.slow


def test_a_commit_tells_which_assignment_a_row_is_about(term):
    copied = save(term / "clones/bo", {"hw1/Work.java": work("ann")}, 9)
    save(term / "clones/bo", {"hw1/Work.java": fresh(1), "hw2/Work.java": work("ann", "hw2")}, 10)
    indexer.index("clones", template="skeleton", history=True, index="index")
    review = indexer.review(("ann", f"bo@{copied[:8]}"), "confirmed", index="index")
    assert review.a == "clones/hw1/ann"
