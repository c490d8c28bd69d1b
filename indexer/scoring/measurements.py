"""What is measured of each nominated pair."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from indexer.arrays import Floats, Indices, Mask, offsets, sums
from indexer.scoring.cohort import Cohort
from indexer.scoring.policy import Policy
from indexer.scoring.rarity import Passages, WeightedGrams, shared_weight
from indexer.threads import helpers


class Amounts(NamedTuple):
    """Each token and word counts by its rarity. Routine code is left out."""

    code: Floats
    words: Floats
    """Times their share of the smaller side's: people who solve a tiny task alike still word it differently."""


@dataclass(frozen=True)
class Measurements:
    """All that the decision knows. The arrays are by pair, unless stated.

    A pair of a solution with itself stands for the people who all handed it in.
    """

    a: Indices
    b: Indices
    similarity: Floats
    containment: Floats
    """The similarity of the smaller side to its part of the larger."""
    size: Floats
    """In rare tokens and comment words."""
    members: Floats
    """The product of the sides' numbers of members with own work."""
    shared: Amounts
    passages: Floats
    """The rare code in members and long stretches that agree closely."""
    may_be_starter: Mask
    """There are only these two and no template, and they have code in common word for word."""
    coverage_a: Floats
    coverage_b: Floats
    """Estimates from the n-grams; alignment gives the exact shares."""
    amount: Floats
    """By solution: its own tokens and comment words, rare or not."""
    own: Amounts
    """By solution."""
    voters: int


def measure(cohort: Cohort, a: Indices, b: Indices) -> Measurements:
    """For pairs of solutions, sorted by `a`."""
    policy, wording = cohort.policy, cohort.wording
    views = [view for view in (cohort.logic, cohort.shape, cohort.flow) if view]

    def size_of(amounts: Floats, lean: float) -> Floats:
        return np.minimum(amounts[a], amounts[b]) ** lean * np.maximum(amounts[a], amounts[b]) ** (1 - lean)

    with helpers(len(cohort.is_starter)) as begin:
        started = [begin(partial(shared_weight, view, a, b)) for view in views]
        started += [
            begin(partial(shared_weight, wording, a, b, among)) for among in (~cohort.is_remark, cohort.is_remark)
        ]
        *common, words, remarks = (outcome() for outcome in started)

    def similarity(lean: float) -> Floats:
        sizes = (size_of(view.mass, lean) + policy.chance_weight for view in views)
        logic, shape, *flow = (each / size for each, size in zip(common, sizes, strict=True))
        # Unlike programs have some statements in common, but only copies have most.
        structure = _structure(policy, logic, shape, *(share**2 for share in flow)).clip(0, 1)
        most = policy.wording_reach * structure + policy.chance_weight / np.maximum(size_of(cohort.logic.mass, 1), 1)
        typed = np.minimum((words + remarks) / (size_of(wording.mass, lean) + 1e-9), most.clip(max=1))
        both = np.hypot(structure, policy.wording_emphasis * typed) / np.hypot(1, policy.wording_emphasis)
        return np.maximum(both, policy.structure_alone * structure)

    own_code, own_remarks = _structure(policy, *(view.mass for view in views)), cohort.rare_amount - cohort.logic.mass
    floor = np.maximum(policy.common_worth * sums(cohort.logic.worth, cohort.tokens.unit_size) / (own_code + 1e-9), 1)

    def amounts(code: Floats, words: Floats, remarks: Floats, one: Indices, other: Indices) -> Amounts:
        code, words = (
            (each - np.minimum(routine[one], routine[other])).clip(0)
            for each, routine in zip((code, words), cohort.routine_mass, strict=True)
        )
        share = (words + remarks) / (np.minimum(wording.mass[one], wording.mass[other]) + 1e-9)
        words = (words + np.minimum(remarks, policy.wording_reach * (code + words))) * share.clip(max=1)
        return Amounts(code * np.minimum(floor[one], floor[other]), words)

    code, passages = _structure(policy, *common), np.zeros(len(a))
    promising = np.flatnonzero((code >= policy.least_passages / 2) & (a != b))
    passages[promising] = _passages(cohort, [wording, *views], a[promising], b[promising])
    own_members = sums(sums(cohort.logic.worth == 1, cohort.tokens.member_size) > policy.opening_cost, cohort.members)
    inferred = sums(cohort.is_inferred, cohort.tokens.unit_size) * (cohort.population.seen == 2)
    mass, each = cohort.logic.mass + cohort.shape.mass + 1e-9, np.arange(len(cohort.solutions))
    return Measurements(
        a=a,
        b=b,
        similarity=similarity(policy.smaller_side),
        containment=similarity(1),
        size=size_of(cohort.rare_amount, policy.smaller_side),
        members=own_members[a] * own_members[b],
        shared=amounts(code, words, remarks, a, b),
        passages=passages,
        may_be_starter=inferred[a] >= policy.least_amount,
        coverage_a=((common[0] + common[1]) / mass[a]).clip(0, 1),
        coverage_b=((common[0] + common[1]) / mass[b]).clip(0, 1),
        amount=cohort.amount,
        own=amounts(own_code, wording.mass - own_remarks, own_remarks, each, each),
        voters=cohort.population.voters,
    )


def _structure(policy: Policy, logic: Floats, shape: Floats, flow: Floats | None = None) -> Floats:
    """The order of the tokens tells most. Where it was broken up, the flow of the variables still tells."""
    in_order = (1 - policy.shape_share) * logic + policy.shape_share * shape
    return in_order if flow is None else np.maximum(in_order, policy.flow_share * flow)


def _passages(cohort: Cohort, views: list[WeightedGrams], a: Indices, b: Indices) -> Floats:
    """The larger of the two sides' sums: padding hides a passage only on the side that has the padding."""
    policy, order = cohort.policy, np.argsort(np.append(a, b), kind="stable")
    one, other = np.append(a, b)[order], np.append(b, a)[order]
    counts = cohort.members[other]
    starts = offsets(counts)
    slots = starts[:-1] - offsets(cohort.members)[other]

    def by_member(view: WeightedGrams) -> Floats:
        among = ~cohort.is_remark if view is cohort.wording else True  # Comments are often pasted from the task.
        return Passages(view, among, policy).by_member(one, other, slots, int(starts[-1]))

    with helpers(len(cohort.is_starter)) as begin:
        words, *code = (outcome() for outcome in [begin(partial(by_member, view)) for view in views])
    structure = _structure(policy, *code) if policy.shape_share else code[1]  # Pairs of words are no passage.
    gains = structure + policy.wording_bonus * words * (structure > 0) - policy.opening_cost
    totals = np.zeros(len(one))
    totals[order] = sums(gains.clip(0), counts)
    return totals.reshape(2, -1).max(axis=0)
