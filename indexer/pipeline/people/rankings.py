"""Each assignment's pairs of people, from the closest down."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, groupby, product
from typing import NamedTuple

import numpy as np

from indexer.model import Submission
from indexer.people import ClassScores
from indexer.pipeline.people.recurrence import Ranking, Two, kept_ranks

_FLAG, _LEAST_CLOSE = 0.5, 0.1
_Side = frozenset[int]
"""Those who handed in one piece of work, by number."""
_Sides = frozenset[_Side]


class RankedAssignment(NamedTuple):
    ranking: Ranking
    closest: dict[Two, tuple[Submission, Submission]]
    """For each ranked pair, the two attempts that are most alike."""
    unalike: set[Two]
    """Ranked pairs that score too little to be called close. Some pair is first even where nobody's work is alike."""


def ranked_assignments(
    scores: Sequence[ClassScores], work: Mapping[str, tuple[Submission, _Side]]
) -> dict[str, RankedAssignment]:
    """By collection. `work` goes by key."""
    by_collection = defaultdict(list)
    for one in scores:
        if known := next((work[key][0] for keys in one.solutions for key in keys if key in work), None):
            by_collection[known.collection].append(one)
    return {name: _ranked(its, work) for name, its in sorted(by_collection.items())}


def _ranked(scores: list[ClassScores], work: Mapping[str, tuple[Submission, _Side]]) -> RankedAssignment:
    """Work that is too little to judge, such as untouched starter code, takes no part."""
    handed_in = [
        [
            {work[key][1]: work[key][0] for key in keys if key in work} if can_be_judged else {}
            for keys, can_be_judged in zip(one.solutions, one.can_be_judged.tolist(), strict=True)
        ]
        for one in scores
    ]
    by_owner: dict[object, set[_Side]] = defaultdict(set)
    for side, submission in (item for solutions in handed_in for held in solutions for item in held.items()):
        for owner in (*side, *submission.people):
            by_owner[owner].add(side)
    sides = set().union(*by_owner.values())
    related = {frozenset(pair) for held in by_owner.values() for pair in combinations(held, 2)}
    pairs = len(sides) * (len(sides) - 1) // 2 - len(related)
    kept = kept_ranks(len(sides), pairs)

    best: dict[_Sides, tuple[float, dict[_Side, Submission]]] = {}
    for one, solutions in zip(scores, handed_in, strict=True):
        for score, attempts in _closest(one, solutions, related, kept.near):
            if (key := frozenset(attempts)) not in best or best[key][0] < score:
                best[key] = score, attempts
    ranks, closest, unalike, rank, flagged = {}, {}, set(), 0, 0
    for score, tied in groupby(sorted(best.values(), key=lambda each: -each[0]), key=lambda each: each[0]):
        equals = [attempts for _, attempts in tied]
        if (rank := rank + len(equals)) > kept.near:
            break
        flagged = rank if score >= _FLAG else flagged
        for (side_a, a), (side_b, b) in (attempts.items() for attempts in equals):
            for one_of_a, one_of_b in product(side_a, side_b):
                two = min(one_of_a, one_of_b), max(one_of_a, one_of_b)
                if two not in ranks:
                    ranks[two], closest[two] = rank, (a, b) if one_of_a < one_of_b else (b, a)
                    if score < _LEAST_CLOSE:
                        unalike.add(two)
    teams = [*sides, *(frozenset().union(*pair) for pair in related)]
    together = {two for team in teams for two in combinations(sorted(team), 2)}
    ranking = Ranking(frozenset().union(*sides), together, pairs, kept, ranks, flagged)
    return RankedAssignment(ranking, closest, unalike)


def _closest(
    scores: ClassScores, solutions: list[dict[_Side, Submission]], related: set[_Sides], wanted: int
) -> Iterator[tuple[float, dict[_Side, Submission]]]:
    """Best first, until there are more pairs than wanted. So a tie that goes on past the end is seen to."""
    seen: set[_Sides] = set()
    order = np.argsort(-scores.score, kind="stable")
    for a, b, score in zip(*(each[order].tolist() for each in (scores.a, scores.b, scores.score)), strict=True):
        for one, other in product(solutions[a].items(), solutions[b].items()):
            if score <= 0 or len(seen) > wanted:
                return
            if len(attempts := dict([one, other])) == 2 and (key := frozenset(attempts)) not in related:
                seen.add(key)
                yield score, attempts
