"""From a case id, or the start of one, to the cases that it can mean."""

import re
from collections.abc import Iterable, Mapping

from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import PINS, joined
from indexer.catalog.typed_names import CHOICES_NAMED
from indexer.errors import InputError
from indexer.phrases import some_of

_FEWEST_CHARACTERS = 4
_HALF = 8


class TypedId:
    def __init__(self, typed: str) -> None:
        self.text = typed.strip().lower()
        if not may_be_id(typed):
            raise InputError(
                f"{typed[:40]!r} is not a case id. `check` prints one for each pair, like k3j5x2ab-m7qp4c5d; "
                f"its first {_FEWEST_CHARACTERS} characters or more will do."
            )
        self.first, _, self.second = self.text.partition("-")

    @property
    def whole(self) -> str:
        """Empty if it is only a start."""
        return joined(self.first, self.second) if len(self.second) == len(self.first) == _HALF else ""

    def begins(self, case: str) -> bool:
        first, second = case.split("-")
        return case == self.whole or (first.startswith(self.first) and second.startswith(self.second))

    def among(self, halves: Mapping[str, Iterable[str]]) -> set[str]:
        """The ids of any two, reviewed or not, if both halves were begun. `halves` leads to the halves of today."""
        firsts, seconds = ([half for half in halves if half.startswith(start)] for start in (self.first, self.second))
        pairs = ((a, b) for a in firsts for b in seconds if self.second and a != b and self.begins(joined(a, b)))
        return {joined(one, other) for a, b in pairs for one in halves[a] for other in halves[b] if one != other}

    def only(self, cases: Iterable[str]) -> str:
        if len(choices := sorted(cases)) > 1:
            listed = some_of(choices, CHOICES_NAMED)
            raise InputError(f"{self.text} could be {len(choices)} cases. Give more of the id, from these: {listed}.")
        return choices[0]


def recorded_cases(catalog: Catalog) -> set[str]:
    """The ids of those that were shown, reported or reviewed."""
    cases = {key.partition(".")[0] for kind in PINS for key in catalog.records.keys(kind)}
    return {case for case in cases if len(case) == 2 * _HALF + 1 and case[_HALF] == "-"}


def may_be_id(typed: str) -> bool:
    first, _, second = (text := typed.strip().lower()).partition("-")
    pattern = rf"[a-z0-9]{{{_FEWEST_CHARACTERS},{_HALF}}}(-[a-z0-9]{{0,{_HALF}}})?"
    return bool(re.fullmatch(pattern, text)) and not (first == second and len(first) == _HALF)
