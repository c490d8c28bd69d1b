"""Which pairs are flagged, and why: one pure function of the measurements and the policy."""

import math

import numpy as np

from indexer.arrays import Floats, Indices, Mask
from indexer.frozen import frozen
from indexer.results import Reason
from indexer.scoring.measurements import Amounts, Measurements
from indexer.scoring.policy import Policy

REASONS = tuple(Reason)

# These order the scores on either side of a flag, and move no pair across it.
_ORDINARY_COST = 6
"""Being somewhat alike means less for submissions that are rather like everyone."""
_UNDECIDED_SPREAD = 0.003
"""Pairs that are alike enough, and lack only the amount, rank this close below a flag."""
_PASSAGES_GROWTH = 0.1
"""How fast a score nears 1 as passages add up."""


@frozen
class Decision:
    """The arrays are by pair, unless stated."""

    flagged: Mask
    reason: Indices
    """A place in `REASONS`."""
    score: Floats
    """It passes 0.5 where the flag begins, without a jump. The same throughout is near 1."""
    passages: Floats
    """How far the passages in this language go towards a flag, which is 1."""
    can_be_judged: Mask
    """By solution: it has enough of its own that a copy would be flagged."""


def decide(measured: Measurements, policy: Policy) -> Decision:
    """A pair is flagged if it is alike as a whole and shares enough, or if its rare passages add up."""
    voters = max(measured.voters, 2)
    ceiling, certainty = _ceiling(measured, voters, policy), _certainty(measured, voters, policy)
    alike = measured.similarity / ceiling
    if voters <= 2 and policy.lone_structure:
        alike = np.minimum(alike, measured.structure / policy.lone_structure)
    alike = np.maximum(alike, (measured.containment / policy.containment) ** 2)
    has_amount = np.minimum(measured.amount[measured.a], measured.amount[measured.b]) >= policy.least_amount
    bearing = np.maximum(measured.bearing[measured.a], measured.bearing[measured.b])
    enough = _enough(measured.shared, voters, policy) * certainty * has_amount * bearing
    own_passages = measured.passages * bearing / policy.passages_needed(voters)
    passages = own_passages + measured.elsewhere * (own_passages > 0)

    as_whole, is_twin = (alike >= 1) & (enough >= 1), measured.a == measured.b
    can_be_judged = (measured.amount >= policy.least_amount) & (_enough(measured.own, voters, policy) * certainty >= 1)
    would_flag = (measured.similarity >= policy.ceiling) | (measured.passages >= policy.least_passages)
    cases = {
        Reason.IDENTICAL: as_whole & is_twin,
        Reason.ALIKE: as_whole,
        Reason.PASSAGES: passages >= 1,
        Reason.IDENTICAL_BUT_SHORT: is_twin & (measured.amount[measured.a] >= policy.logic_length) & (bearing == 1),
        Reason.TOO_LITTLE: ~has_amount | (bearing == 0),
        Reason.NO_CLASS: (would_flag & (measured.voters <= 2)) | (measured.maybe_starter > 0),
        Reason.ALIKE_BUT_COMMON: (alike >= 1) | (measured.similarity >= policy.highest_ceiling),
        Reason.SAME_COMMENTS: measured.remarks >= policy.least_remarks,
    }
    reason = np.select(list(cases.values()), [*map(REASONS.index, cases)], REASONS.index(Reason.NOT_ALIKE))

    # Below a flag, each kind of evidence goes part of the way that the others leave. Above it, they add up likewise.
    as_typed = np.maximum(measured.similarity, measured.with_remarks)
    seeming = np.maximum(alike, as_typed / ceiling)
    margin = np.minimum(alike, enough)
    nearly = 1 - _UNDECIDED_SPREAD * (1 - margin.clip(max=1)) / np.maximum(seeming, 1)
    remaining = (1 - np.minimum(seeming, nearly)) * (1 - passages.clip(max=1)) * (1 - measured.maybe_starter)
    below = (1 - remaining) / (1 + remaining * _ORDINARY_COST * _ordinariness(measured))
    beyond = ((as_typed - ceiling) / (1 - ceiling)).clip(0, (margin**2 - 1).clip(0, 1))
    above = 1 - (1 - beyond) * passages.clip(1) ** -_PASSAGES_GROWTH
    flagged = as_whole | (passages >= 1)
    score = np.where(flagged, 1 + above, below.clip(max=1 - 2e-5) * np.maximum(bearing, passages)) / 2
    can_be_judged |= measured.maybe_starter.any() & has_amount.all()
    return Decision(flagged, reason, score, own_passages, can_be_judged)


def _ceiling(measured: Measurements, voters: int, policy: Policy) -> Floats:
    """The similarity from which a pair is alike."""
    size = np.maximum(measured.size, 1)
    crowd = max(voters / (2 * policy.usual_class), 1) ** policy.crowd_exponent
    tightness = np.maximum(policy.least_room * np.sqrt(measured.members + 1) / size, 1)
    ceiling = policy.ceiling * (size / policy.usual_size) ** policy.size_exponent * tightness * (1 + 1.2 / voters)
    # The cap gives way slowly in a crowd, and never so far that a copy could not pass it.
    return np.minimum(ceiling * crowd, 1 - (1 - policy.highest_ceiling) * crowd**-0.3)


def _ordinariness(measured: Measurements) -> Floats:
    """How alike the two are to their other nominees on average, as a share of how alike they are to each other."""
    sides, solutions = np.append(measured.a, measured.b), len(measured.amount)
    totals, counts = (np.bincount(sides, each, solutions) for each in (np.tile(measured.similarity, 2), None))
    others = counts[measured.a] + counts[measured.b] - 2
    usual = (totals[measured.a] + totals[measured.b] - 2 * measured.similarity) / np.maximum(others, 1)
    return (usual / np.maximum(measured.similarity, 1e-3)).clip(0, 1.5)


def _certainty(measured: Measurements, voters: int, policy: Policy) -> float:
    """What it says that no one else has something: less among few, and where many separate answers coincide."""
    has_amount = measured.amount >= policy.least_amount
    twins = has_amount[measured.a[measured.a == measured.b]].sum() / (has_amount.sum() + policy.twins_damping)
    doubt = min(1 + policy.twins_cost * max(float(twins) - policy.usual_twins, 0), policy.most_doubt)
    return min(math.log(voters + 1) / math.log(policy.usual_class), 1) / doubt


def _enough(amounts: Amounts, voters: int, policy: Policy) -> Floats:
    """1 is just enough."""
    return np.maximum(amounts.code / policy.least_code, amounts.words / policy.words_needed(voters))
