"""What is measured of each nominated pair."""

from functools import partial
from typing import NamedTuple

import numpy as np

from indexer.arrays import Floats, Indices, chunks, offsets, ranges, sums
from indexer.frozen import frozen
from indexer.scoring.cohort import Cohort
from indexer.scoring.policy import Policy
from indexer.scoring.rarity import Passages, WeightedGrams, shared_weight
from indexer.threads import helpers

_MEMBERS_AT_ONCE = 300_000


class Amounts(NamedTuple):
    """Each token and word counts by its rarity. Routine code is left out."""

    code: Floats
    words: Floats
    """Times their share of the smaller side's: people who solve a tiny task alike still word it differently."""


@frozen
class Measurements:
    """All that the decision knows. The arrays are by pair, unless stated.

    A pair of a solution with itself stands for the people who all handed it in.
    """

    a: Indices
    b: Indices
    similarity: Floats
    """Comments take no part: a licence or the task's text is pasted into honest work."""
    structure: Floats
    """The similarity without the words."""
    containment: Floats
    """The similarity of the smaller side to its part of the larger."""
    size: Floats
    """In tokens, each by its rarity."""
    members: Floats
    """The product of the sides' numbers of members with own work."""
    shared: Amounts
    passages: Floats
    """The rare code in members and long stretches that agree closely."""
    with_remarks: Floats
    """The similarity with the comments. It ranks a pair, and never makes a flag."""
    remarks: Floats
    """The comment words that only the two have."""
    maybe_starter: Floats
    """Where there are only these two and no template, the share of code that they have in common word for word."""
    coverage_a: Floats
    coverage_b: Floats
    """Estimates from the n-grams; alignment gives the exact shares."""
    amount: Floats
    """By solution: its own tokens, rare or not."""
    own: Amounts
    """By solution."""
    voters: int
    bearing: Floats
    """By solution: what its evidence counts. Less than 1 for a script beside the real work."""
    elsewhere: Floats
    """How far the same people's code in other languages goes towards a flag."""


def measure(cohort: Cohort, a: Indices, b: Indices) -> Measurements:
    """For pairs of solutions, sorted by `a`."""
    policy = cohort.policy
    views = [view for view in (cohort.logic, cohort.shape, cohort.flow) if view]

    def size_of(amounts: Floats, lean: float) -> Floats:
        return np.minimum(amounts[a], amounts[b]) ** lean * np.maximum(amounts[a], amounts[b]) ** (1 - lean)

    with helpers(len(cohort.is_starter)) as begin:
        started = [begin(partial(_weighed, cohort, view, a, b)) for view in (*views, cohort.wording, cohort.remarks)]
        (*masses, word_mass, remark_mass), (*common, words, remarks) = zip(*(each() for each in started), strict=True)
    typed_mass = word_mass + remark_mass
    routine_mass = [cohort.by_solution(view.member_mass * cohort.is_routine) for view in (cohort.logic, cohort.wording)]

    def in_structure(lean: float) -> Floats:
        sizes = (size_of(mass, lean) + policy.chance_weight for mass in masses)
        logic, shape, *flow = (each / size for each, size in zip(common, sizes, strict=True))
        # Unlike programs have some statements in common, but only copies have most.
        return _structure(policy, logic, shape, *(share**2 for share in flow)).clip(0, 1)

    def similarity(lean: float, words: Floats = words, word_mass: Floats = word_mass) -> Floats:
        structure = in_structure(lean)
        most = policy.wording_reach * structure + policy.chance_weight / np.maximum(size_of(masses[0], 1), 1)
        typed = np.minimum(words / (size_of(word_mass, lean) + 1e-9), most.clip(max=1))
        both = np.hypot(structure, policy.wording_emphasis * typed) / np.hypot(1, policy.wording_emphasis)
        return np.maximum(both, policy.structure_alone * structure)

    own_code = _structure(policy, *masses)
    floor = np.maximum(policy.common_worth * cohort.by_solution(cohort.own_by_member) / (own_code + 1e-9), 1)

    def amounts(code: Floats, words: Floats, remarks: Floats, one: Indices, other: Indices) -> Amounts:
        share = ((words + remarks) / (np.minimum(typed_mass[one], typed_mass[other]) + 1e-9)).clip(max=1)
        code, words = (
            (each - np.minimum(routine[one], routine[other])).clip(0)
            for each, routine in zip((code, words), routine_mass, strict=True)
        )
        words = words + np.minimum(remarks, policy.remark_reach * words)
        return Amounts(code * np.minimum(floor[one], floor[other]), words * share)

    code, passages = _structure(policy, *common), np.zeros(len(a))
    # A passage counts for little more than its weight, and small ones matter only to the order of unflagged pairs.
    promising = np.flatnonzero((code >= policy.passages_needed(cohort.population.voters) / 4) & (a != b))
    passages[promising] = _passages(cohort, [cohort.wording, *views[1:]], a[promising], b[promising])
    own_remarks, wordy = np.zeros(len(a)), remarks >= policy.least_remarks
    if wordy.any():
        theirs = cohort.remarks.only(cohort.remarks.grams.by_position(cohort.remarks.holders <= 2))
        own_remarks[wordy] = _weighed(cohort, theirs, a[wordy], b[wordy])[1]
    own_members = cohort.by_solution((cohort.own_by_member > policy.opening_cost) & (cohort.worth == 1))
    inferred = sums(cohort.is_inferred, cohort.tokens.unit_size) * (cohort.population.seen == 2)
    mass, each = masses[0] + masses[1] + 1e-9, np.arange(len(cohort.solutions))
    return Measurements(
        a=a,
        b=b,
        similarity=similarity(policy.smaller_side),
        structure=in_structure(policy.smaller_side),
        containment=similarity(1),
        size=size_of(masses[0], policy.smaller_side),
        members=own_members[a] * own_members[b],
        shared=amounts(code, words, remarks, a, b),
        passages=passages,
        with_remarks=similarity(policy.smaller_side, words + remarks, typed_mass),
        remarks=own_remarks,
        maybe_starter=(inferred[a] >= policy.least_amount) * size_of(inferred / (cohort.tokens.unit_size + 1e-9), 0),
        coverage_a=((common[0] + common[1]) / mass[a]).clip(0, 1),
        coverage_b=((common[0] + common[1]) / mass[b]).clip(0, 1),
        amount=cohort.amount,
        own=amounts(own_code, word_mass, remark_mass, each, each),
        voters=cohort.population.voters,
        bearing=np.ones(len(each)),
        elsewhere=np.zeros(len(a)),
    )


def _weighed(cohort: Cohort, view: WeightedGrams, a: Indices, b: Indices) -> tuple[Floats, Floats]:
    """Each solution's weight, and what each pair shares of it."""
    mass, are_two = cohort.by_solution(view.member_mass), a != b
    shared = mass[a]
    shared[are_two] = shared_weight(view, a[are_two], b[are_two])
    return mass, shared


def _structure(policy: Policy, logic: Floats, shape: Floats, flow: Floats | None = None) -> Floats:
    """The order of the tokens tells most. Where it was broken up, the flow of the variables still tells."""
    in_order = (1 - policy.shape_share) * logic + policy.shape_share * shape
    return in_order if flow is None else np.maximum(in_order, policy.flow_share * flow)


def _passages(cohort: Cohort, views: list[WeightedGrams], a: Indices, b: Indices) -> Floats:
    """The larger of the two sides' sums: padding hides a passage only on the side that has the padding.

    The logic view takes no part: a method's constants and helpers read differently outside its project.
    """
    policy, order = cohort.policy, np.argsort(np.append(a, b), kind="stable")
    one, other = np.append(a, b)[order], np.append(b, a)[order]
    is_compared = np.bincount(one, minlength=len(cohort.members)) > 0
    is_own = np.repeat(is_compared, cohort.members) & ~cohort.is_routine

    def passages_in(view: WeightedGrams) -> Passages:
        return Passages(view.only(np.repeat(is_own, view.grams.run.member_size)), policy)

    totals, firsts = np.zeros(len(one)), offsets(cohort.members)
    with helpers(len(cohort.is_starter)) as begin:
        finders = [outcome() for outcome in [begin(partial(passages_in, view)) for view in views]]
        for part in chunks(cohort.members[other], _MEMBERS_AT_ONCE) if len(one) else ():
            counts = cohort.members[other[part]]
            starts = offsets(counts)
            asked = one[part], other[part], starts[:-1] - firsts[other[part]], int(starts[-1])
            words, shape, *flow = (outcome() for outcome in [begin(partial(f.by_member, *asked)) for f in finders])
            structure = np.maximum(shape, policy.flow_share * flow[0]) if flow else shape
            worth = cohort.worth[ranges(firsts[other[part]], counts)]
            gains = (structure + policy.wording_bonus * words * (structure > 0)) * worth - policy.opening_cost
            totals[order[part]] = sums(gains.clip(0), counts)
    return totals.reshape(2, -1).max(axis=0)
