"""What the rest of the class shows about code that some share."""

import pytest

import indexer
from indexer.results import GroupKind, Reason
from tests.programs import flagged, java, methods, pairs, write

pytestmark = pytest.mark.slow


def test_an_earlier_handout_beside_usual_work_is_a_group(tmp_path):
    files = {f"p{n}/Own.java": java(methods(n), "Own") for n in range(60)}
    files |= {f"p{n}/Given.java": java(methods(999), "Given") for n in range(12)}
    result = indexer.scan(write(tmp_path, files))
    assert not result.flagged
    assert [(group.kind, len(group.members)) for group in result.groups] == [(GroupKind.WIDESPREAD, 12)]


def test_as_many_with_one_solution_and_little_else_are_a_ring(tmp_path):
    files = {f"p{n}/Own.java": java(methods(n, 6), "Own") for n in range(12, 60)}
    files |= {f"p{n}/Own.java": java(methods(999, 6) + methods(n, 1, 3), "Own") for n in range(12)}
    assert set().union(*flagged(indexer.scan(write(tmp_path, files)))) == {f"p{n}" for n in range(12)}


def test_where_many_short_answers_coincide_only_long_ones_are_a_case(tmp_path):
    def answer(seed):
        return java([("answer", [s for s in methods(seed, 1, 40)[0][1] if s[0] == "+="][:3])])

    files = {f"s{n}.java": answer(n) for n in range(60)} | {"again0.java": answer(0)}
    files |= dict.fromkeys(("ann.java", "bo.java"), java(methods(500)))
    assert flagged(indexer.scan(write(tmp_path, files))) == pairs("ann.java bo.java", "s0.java again0.java")
    result = indexer.scan(write(tmp_path, {f"again{n}.java": answer(n) for n in range(30)}))
    assert flagged(result) == pairs("ann.java bo.java")
    assert {pair.reason for pair in result.closest} == {Reason.IDENTICAL_BUT_SHORT}


def test_own_code_made_of_the_starters_idioms_is_still_own(tmp_path):
    """Each of its statements is in the starter, but not next to the same others."""
    statements = [s for s in methods(7, 1, 400)[0][1] if s[0] in ("+=", "-=") and 4 < str(s).count("(") < 8][:40]
    starter = [(f"given{n}", [statement]) for n, statement in enumerate(statements)]
    files = {f"class/s{n}.java": java([*starter, *methods(n, 1)]) for n in range(20)}
    files |= {f"class/{name}.java": java([*starter, ("given0", statements[::-1])]) for name in ("ann", "bo")}
    write(tmp_path, files | {"Main.java": java(starter)})
    assert flagged(indexer.scan(tmp_path / "class", template=tmp_path / "Main.java")) == pairs("ann.java bo.java")
