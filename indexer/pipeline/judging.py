"""One cohort's nominated pairs are measured and decided."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import numpy as np

from indexer.arrays import Indices, Mask, changes, distinct, inside_apart, offsets, run_numbers, sums
from indexer.frozen import frozen
from indexer.pipeline.handed_out import HandedOut
from indexer.pipeline.solutions import Solution
from indexer.results import Reason
from indexer.scoring.cohort import Cohort
from indexer.scoring.decision import REASONS, Decision, decide
from indexer.scoring.measurements import Measurements, measure
from indexer.scoring.policy import Policy
from indexer.scoring.population import Population
from indexer.scoring.starter import HandedOutFiles, Templates
from indexer.threads import helpers

Nominees = Mapping[int, Iterable[int]]
"""By the number of each solution that was searched for, the numbers of those that were found."""


@frozen
class Judgement:
    solutions: Sequence[Solution]
    is_asker: Mask
    """By solution: it was searched for, as opposed to found elsewhere."""
    cohort: Cohort
    measurements: Measurements
    decision: Decision
    handed_out: HandedOut

    def identical(self) -> list[Solution]:
        """Those that several handed in, who are flagged for it."""
        numbers = self.measurements.a[self.decision.reason == REASONS.index(Reason.IDENTICAL)]
        return [self.solutions[number] for number in numbers.tolist()]


def judge(
    solutions: Sequence[Solution],
    population: Population,
    templates: Mapping[str, Sequence[Solution]],
    handed_out: HandedOut,
    nominate: Callable[[], Nominees],
    asked: tuple[str, ...],
    policy: Policy,
) -> Judgement:
    """`templates` go by collection. `asked` are the keys of two submissions that are compared in any case."""
    files, groups = [solution.analyses for solution in solutions], {name: n for n, name in enumerate(templates)}
    starter = Templates(
        np.array([groups[solution.members[0].collection] for solution in solutions]),
        [[template.analyses for template in group] for group in templates.values()],
    )
    common = HandedOutFiles([handed_out.files.analyses] if handed_out.files else [], handed_out.amounts(solutions))
    is_project = np.array([solution.is_project for solution in solutions])
    with helpers(sum(len(analysis.spelling) for each in files for analysis in each)) as begin:
        nominated = begin(nominate)
        cohort = Cohort(files, is_project, population, starter, common, policy, begin)
        nominees = nominated()
    is_asker: Mask = np.zeros(len(solutions), np.bool_)
    is_asker[list(nominees)] = True
    if is_asker.all():
        nominees = {**nominees, **{one: [*nominees[one], other] for one, other in _same_main_member(cohort)}}
    measurements = measure(cohort, *_pairs(solutions, nominees, asked))
    return Judgement(solutions, is_asker, cohort, measurements, decide(measurements, policy), handed_out)


def _same_main_member(cohort: Cohort) -> Iterator[tuple[int, int]]:
    """Chains the solutions whose weightiest members agree. In a large ring, lists of nominees fill with one variant."""
    sizes, owner, weights = cohort.tokens.member_size, run_numbers(cohort.members), cohort.logic.member_mass
    main = np.lexsort((-weights, owner))[changes(owner)]
    grams = cohort.logic.grams.grams_at(inside_apart(sizes.sum(), offsets(sizes)[main], offsets(sizes)[main + 1]))
    keys = sums(grams, sizes[main], np.float64) * (weights[main] > 0)
    order = np.argsort(keys, kind="stable")
    follows = np.flatnonzero(~changes(keys[order]) & (keys[order] > 0))
    return zip(order[follows].tolist(), order[follows - 1].tolist(), strict=True)


def numbers_of(solutions: Sequence[Solution], keys: Iterable[str]) -> list[int]:
    """Of those submissions that are among the solutions."""
    return [n for key in keys for n, each in enumerate(solutions) if any(one.key == key for one in each.members)]


def _pairs(solutions: Sequence[Solution], nominees: Nominees, asked: tuple[str, ...]) -> tuple[Indices, Indices]:
    """Sorted. A solution that several handed in is paired with itself, and nobody with their own work."""
    count = len(solutions)
    a, b = np.divmod(np.array([one * count + other for one, found in nominees.items() for other in found], int), count)
    keys = distinct((np.minimum(a, b) * count + np.maximum(a, b))[a != b])
    a, b = np.divmod(keys, count)
    is_owned = np.array([any(member.people for member in solution.members) for solution in solutions])
    owned = np.flatnonzero(is_owned[a] & is_owned[b]).tolist()
    related = [pair for pair in owned if not solutions[a[pair]].is_foreign_to(solutions[b[pair]])]
    is_one_class = len(nominees) == count
    added = [
        n * count + n
        for n, each in enumerate(solutions)
        if is_one_class and len(each.members) > 1 and any(each.twins())
    ]
    if len(numbers := sorted(numbers_of(solutions, asked))) == 2:
        added.append(numbers[0] * count + numbers[1])
    a, b = np.divmod(distinct(np.append(np.delete(keys, related), np.array(added, int))), count)
    return a, b
