import pickle
from dataclasses import FrozenInstanceError, dataclass, field, replace
from itertools import product

import pytest

from indexer.frozen import frozen
from indexer.results import Pair


@frozen(slots=True)
class Quick:
    name: str
    size: int = 0
    note: str = field(default="", compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Usual:
    name: str
    size: int = 0
    note: str = field(default="", compare=False, repr=False)


VALUES = list(product("ab", (0, 1), ("", "x")))


def test_it_compares_hashes_and_prints_like_a_dataclass():
    for one, other in product(VALUES, VALUES):
        assert (Quick(*one) == Quick(*other)) == (Usual(*one) == Usual(*other))
        assert len({Quick(*one), Quick(*other)}) == len({Usual(*one), Usual(*other)})
        assert repr(Quick(*one)) == repr(Usual(*one)).replace("Usual", "Quick")
    assert Quick("a") != Usual("a")


def test_it_can_be_replaced_and_pickled():
    assert pickle.loads(pickle.dumps(replace(Quick("a"), size=2))) == Quick("a", 2)


def test_without_eq_each_is_only_itself():
    @frozen(eq=False, kw_only=True)
    class Unique:
        items: list

    assert len({Unique(items=[]), Unique(items=[])}) == 2
    with pytest.raises(TypeError):
        Unique([])


def test_a_result_refuses_a_change_and_survives_pickling():
    pair = Pair("a", "b", 0.4, False, None, None, "id")
    with pytest.raises(FrozenInstanceError):
        pair.flagged = True
    assert {pickle.loads(pickle.dumps(pair))} == {pair} != {replace(pair, flagged=True)}
