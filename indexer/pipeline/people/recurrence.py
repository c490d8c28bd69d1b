"""How unusual it is that two people are close in several assignments. It works on ranks alone.

A place among an assignment's closest pairs earns the logarithm of how rare it is. The chance of a pair's sum is exact
if each assignment's ranking is drawn by lot, and is multiplied by the number of pairs tried. Real courses are not drawn
by lot, so the sum is first cut for what would explain it otherwise. docs/people.md gives the measurements.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from indexer.arrays import Floats
from indexer.frozen import frozen
from indexer.groups import connected

Two = tuple[int, int]
"""People's numbers, the lower first."""

SHOWN_CHANCE = 0.05
_CLOSE_SHARE, _NEAR_SHARE = 0.05, 0.2
_CLOSE_EACH, _NEAR_EACH = 2, 5
"""Pairs for each person. In a large class no more than these are scored."""
_PRIOR_PLACES = 4
"""Someone counts as close to many only once they have clearly more places than this."""
_STEPS = 20
"""For each unit of a logarithm. Sums are whole numbers of them, so that their distribution is a convolution."""


class KeptRanks(NamedTuple):
    close: int
    """The last rank that counts."""
    near: int
    """The last that is used to see how far two assignments rank the class alike."""


def kept_ranks(sides: int, pairs: int) -> KeptRanks:
    close = max(min(int(pairs * _CLOSE_SHARE), _CLOSE_EACH * sides), 1)
    return KeptRanks(close, max(min(int(pairs * _NEAR_SHARE), _NEAR_EACH * sides), close))


@frozen(eq=False)
class Ranking:
    people: frozenset[int]
    """Whose work can be judged."""
    together: set[Two]
    """The pairs that are not ranked, such as team-mates."""
    pairs: int
    kept: KeptRanks
    ranks: Mapping[Two, int]
    """Up to `kept.near`."""
    flagged: int = 0
    """How many of the first places are flagged."""
    whole: "Ranking | None" = None
    """If this one leaves those out, the one that has them."""

    def without_flagged(self) -> "Ranking":
        ranks = {two: rank - self.flagged for two, rank in self.ranks.items() if rank > self.flagged}
        left_out = self.together | (self.ranks.keys() - ranks.keys())
        return Ranking(self.people, left_out, self.pairs - self.flagged, self.kept, ranks, whole=self)

    def compares(self, two: Two) -> bool:
        return self.people.issuperset(two) and two not in self.together

    def close(self) -> Iterator[Two]:
        return (two for two, rank in self.ranks.items() if rank <= self.kept.close)


class Recurrence(NamedTuple):
    two: Two
    close: list[Ranking]
    compared: int
    tried: int
    chance: float


def recurrences(
    rankings: Sequence[Ranking],
    is_excused: Callable[[Two, Ranking], bool] = lambda *_: False,
    is_carried: Callable[[Two, Ranking, Ranking], bool] = lambda *_: False,
) -> list[Recurrence]:
    """`is_excused`: it is dismissed, or hardly alike. `is_carried`: the two took old work into the other assignment."""
    # Real copies fill the first places, and would hide two who stay just below them. So there is a second look.
    looks = (
        [rankings, [each.without_flagged() for each in rankings]] if any(r.flagged for r in rankings) else [rankings]
    )
    found: dict[Two, Recurrence] = {}
    for look in looks:
        for each in _unusual(look, is_excused, is_carried):
            if (chance := each.chance * len(looks)) <= SHOWN_CHANCE:
                found.setdefault(each.two, each._replace(chance=chance))
    return sorted(found.values(), key=lambda each: (each.chance, each.two))


def _unusual(
    rankings: Sequence[Ranking],
    is_excused: Callable[[Two, Ranking], bool],
    is_carried: Callable[[Two, Ranking, Ranking], bool],
) -> Iterator[Recurrence]:
    usable = [ranking for ranking in rankings if ranking.pairs > ranking.kept.close]
    for group in connected((ranking, person) for ranking in usable for person in ranking.people):
        course = _Course([ranking for ranking in usable if ranking in group])
        for two, places in course.places.items():
            if len(close := [ranking for ranking in places if not is_excused(two, ranking)]) > 1:
                yield from filter(None, [course.recurrence(two, close, is_carried)])


class _Course:
    """Assignments that have people in common."""

    def __init__(self, rankings: list[Ranking]) -> None:
        self._rankings = rankings
        self.places: dict[Two, list[Ranking]] = defaultdict(list)
        self._held: Counter[int] = Counter()
        self._due: dict[int, float] = defaultdict(float)
        for ranking in rankings:
            for two in (close := list(ranking.close())):
                self.places[two].append(ranking)
                self._held.update(two)
            for person in ranking.people:
                self._due[person] += 2 * len(close) / len(ranking.people)
        self._tried = _pairs_tried(rankings)
        self._tail = cache(_tail)

    @cached_property
    def _overlaps(self) -> "dict[frozenset[Ranking], _Overlap]":
        return {frozenset(both): _overlap(*both) for both in combinations(self._rankings, 2)}

    def recurrence(
        self, two: Two, close: list[Ranking], is_carried: Callable[[Two, Ranking, Ranking], bool]
    ) -> Recurrence | None:
        if math.prod(ranking.ranks[two] / ranking.pairs for ranking in close) * self._tried > SHOWN_CHANCE:
            return None  # The chance is at least this.
        ordinary = _STEPS * math.log(self._ordinariness(two))
        earned = {ranking: max(_earned(ranking.ranks[two], ranking.pairs) - ordinary, 0) for ranking in close}
        best_first, total = sorted(close, key=lambda ranking: -earned[ranking]), 0.0
        pooled = _Overlap(*map(sum, zip(*self._overlaps.values(), strict=True)))
        usual = pooled.repeated(math.comb(sum(two in ranking.ranks for ranking in self._rankings), 2))
        for place, ranking in enumerate(best_first):
            repeated = (
                1
                if is_carried(two, before, ranking)
                else max(self._overlaps[frozenset((before, ranking))].repeated(1), usual)
                for before in best_first[:place]
            )
            total += earned[ranking] * math.prod(1 - share for share in repeated)
        compared = tuple((each.pairs, each.kept.close) for each in self._rankings if each.compares(two))
        chance = float(self._tail(compared)[int(total)]) * self._tried
        return Recurrence(two, close, len(compared), self._tried, chance)

    def _ordinariness(self, two: Two) -> float:
        """Someone who writes like everyone is close to many. How much likelier that makes these two."""
        own = len(self.places[two])
        shares = ((self._held[one] - own + _PRIOR_PLACES) / (self._due[one] + _PRIOR_PLACES) for one in two)
        return max(math.prod(shares), 1)


def _earned(rank: int, pairs: int) -> int:
    return round(_STEPS * math.log(pairs / rank))


def _tail(assignments: tuple[tuple[int, int], ...]) -> Floats:
    """By sum, the chance that a pair drawn by lot earns at least that. An assignment is its pairs and close places."""
    chances = np.ones(1)
    for pairs, close in assignments:
        one = np.bincount([_earned(rank, pairs) for rank in range(1, close + 1)]) / pairs
        one[0] += 1 - close / pairs
        chances = np.convolve(chances, one)
    return np.cumsum(chances[::-1])[::-1]


class _Overlap(NamedTuple):
    """Of the pairs that are near the top in two assignments."""

    found: int
    expected: float
    most: int

    def repeated(self, own: int) -> float:
        """From 0 if the assignments rank the class independently, to 1 if one repeats another or builds on it.

        The `own` places of the pair in question are no evidence of that, and nor is the usual scatter.
        """
        excess, most = (count - own - math.sqrt(self.expected) for count in (self.found, self.most))
        return math.log(excess / self.expected) / math.log(most / self.expected) if excess > self.expected > 0 else 0


def _overlap(one: Ranking, other: Ranking) -> _Overlap:
    both, mates = one.people & other.people, one.together | other.together
    a, b = ({two for two in each.ranks if both.issuperset(two)} - mates for each in (one, other))
    expected = len(a) * len(b) / max(math.comb(len(both), 2), 1)
    return _Overlap(len(a & b), expected, min(len(a), len(b)))


def _pairs_tried(rankings: Sequence[Ranking]) -> int:
    """Those that can be compared in two assignments or more."""
    taken: dict[int, int] = defaultdict(int)
    for number, ranking in enumerate(rankings):
        for person in ranking.people:
            taken[person] |= 1 << number
    alike = Counter(taken.values())
    twice = sum(m * (n - (a == b)) for a, m in alike.items() for b, n in alike.items() if (a & b).bit_count() > 1)
    mates = set().union(*(ranking.together for ranking in rankings))
    counted = (two for two in mates if (taken[two[0]] & taken[two[1]]).bit_count() > 1)
    return twice // 2 - sum(sum(ranking.compares(two) for ranking in rankings) < 2 for two in counted)
