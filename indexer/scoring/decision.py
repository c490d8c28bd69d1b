"""Which pairs are flagged, and why: one pure function of the measurements and the policy."""

import math
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Indices, Mask
from indexer.results import Reason
from indexer.scoring.measurements import Amounts, Measurements
from indexer.scoring.policy import Policy

REASONS = tuple(Reason)

_UNDECIDED_SPREAD = 0.01
"""Pairs that are alike enough, and lack only the amount, rank this close below a flag."""
_PASSAGES_GROWTH = 0.15
"""How fast a score nears 1 as passages add up."""


@dataclass(frozen=True)
class Decision:
    """The arrays are by pair, unless stated."""

    flagged: Mask
    reason: Indices
    """A place in `REASONS`."""
    score: Floats
    """Half of the way to a flag is 0.25, a flag is 0.5, and the same throughout is near 1."""
    can_be_judged: Mask
    """By solution: it has enough of its own that a copy would be flagged."""


def decide(measured: Measurements, policy: Policy) -> Decision:
    """A pair is flagged if it is alike as a whole and shares enough, or if its rare passages add up."""
    voters = max(measured.voters, 2)
    ceiling = _ceiling(measured, voters, policy)
    alike = np.maximum(measured.similarity / ceiling, (measured.containment / policy.containment) ** 2)
    has_amount = np.minimum(measured.amount[measured.a], measured.amount[measured.b]) >= policy.least_amount
    enough = _enough(measured.shared, voters, policy) * has_amount
    relative = (voters - 1.5) / policy.usual_class  # A third person tells far more than the second.
    crowd = max(relative**-policy.few_exponent, relative**policy.crowd_exponent)
    passages = measured.passages / (policy.least_passages * crowd)

    as_whole, is_twin = (alike >= 1) & (enough >= 1), measured.a == measured.b
    can_be_judged = (measured.amount >= policy.least_amount) & (_enough(measured.own, voters, policy) >= 1)
    would_flag = (measured.similarity >= policy.ceiling) | (measured.passages >= policy.least_passages)
    cases = {
        Reason.IDENTICAL: as_whole & is_twin,
        Reason.ALIKE: as_whole,
        Reason.PASSAGES: passages >= 1,
        Reason.TOO_LITTLE: ~has_amount,
        Reason.IDENTICAL_BUT_SHORT: is_twin,
        Reason.NO_CLASS: (would_flag & (measured.voters <= 2)) | measured.may_be_starter,
        Reason.ALIKE_BUT_COMMON: (alike >= 1) | (measured.similarity >= policy.highest_ceiling),
    }
    reason = np.select(list(cases.values()), [*map(REASONS.index, cases)], REASONS.index(Reason.NOT_ALIKE))

    # Below a flag, the passages go part of the way that the similarity leaves. Above it, each adds to the other.
    short = np.minimum(alike, 1 - _UNDECIDED_SPREAD * (1 - enough.clip(max=1)) / np.maximum(alike, 1))
    below = short + (1 - short) * passages.clip(max=1)
    beyond = ((measured.similarity - ceiling) / (1 - ceiling)).clip(0, (enough**2 - 1).clip(0, 1))
    above = 1 - (1 - beyond) * passages.clip(1) ** -_PASSAGES_GROWTH
    flagged = as_whole | (passages >= 1)
    score = np.where(flagged, 1 + above, below.clip(max=1 - 1e-4)) / 2
    return Decision(flagged, reason, score, can_be_judged | (measured.may_be_starter.any() & has_amount.all()))


def _ceiling(measured: Measurements, voters: int, policy: Policy) -> Floats:
    """The similarity from which a pair is alike."""
    size = np.maximum(measured.size, 1)
    crowd = max(voters / (2 * policy.usual_class), 1) ** policy.crowd_exponent * (1 + 2 / voters)
    tightness = np.maximum(policy.least_room * np.sqrt(measured.members + 1) / size, 1)
    ceiling = policy.ceiling * crowd * (size / policy.usual_size) ** policy.size_exponent * tightness
    return ceiling.clip(max=policy.highest_ceiling)


def _enough(amounts: Amounts, voters: int, policy: Policy) -> Floats:
    """1 is just enough. Among few, that no one else has something says less."""
    certainty = min(math.log(voters + 1) / math.log(policy.usual_class), 1)
    return np.maximum(amounts.code / policy.least_code, amounts.words / policy.least_words) * certainty
