"""Who is in a cohort."""

import math
from functools import cached_property

import numpy as np

from indexer.arrays import Indices, Mask, changes
from indexer.frozen import frozen
from indexer.scoring.policy import Policy


@frozen
class Population:
    """The arrays are by solution."""

    voter: Indices
    """Who has one say in what is rare: a person with all their attempts, or all who handed in the same. Sorted."""
    people: Indices
    """How many handed it in."""
    in_class: Mask
    """Marks those who show what the class was given, as opposed to nominees from elsewhere."""
    unseen_classmates: int = 0
    """Those that were searched and not nominated lack the code, which makes it rarer than the nominees show."""
    unseen_others: int = 0
    distinct_people: int | None = None
    """Someone who has one attempt to themselves and another in common with a classmate is among two voters."""

    @cached_property
    def _is_first(self) -> Mask:
        return changes(self.voter)

    @cached_property
    def voters(self) -> int:
        return int(self._is_first.sum()) + self.unseen_classmates + self.unseen_others

    @cached_property
    def seen(self) -> int:
        counted = int(self.people[self._is_first].sum())
        return min(counted, self.distinct_people or counted)

    @cached_property
    def class_size(self) -> int:
        return int(self.people[self._is_first & self.in_class].sum()) + self.unseen_classmates

    def voters_among(self, solutions: Mask) -> Mask:
        """Spreads a mark over each voter's solutions."""
        return (np.bincount(self.voter, solutions) > 0)[self.voter]

    def widespread_from(self, policy: Policy, share: float | None = None) -> int:
        """How many classmates make code widespread."""
        size = self.class_size
        nearly_all = min(math.ceil(policy.nearly_all * size), policy.largest_ring)
        return max(nearly_all, math.ceil((share or policy.widespread_share) * size), 2 if self.seen == 2 else 3)
