"""Who is in a cohort, and how many of them make code widespread."""

import math
from dataclasses import dataclass
from functools import cached_property

from indexer.arrays import Floats, Indices, Mask

LARGEST_RING = 10
"""Fewer people than this who share code are taken for copiers, unless they are nearly the whole class."""


@dataclass(frozen=True)
class Census:
    """The arrays are by unit."""

    votes: Floats
    """How much of a person each is: a person's attempts share one vote."""
    in_class: Mask
    """Marks those under check, as opposed to nominees from elsewhere."""
    searched: int = 0
    """Those that were searched and not nominated lack the code too, which makes it rarer than the nominees show."""

    @cached_property
    def people(self) -> int:
        return max(round(float(self.votes.sum())), self.searched)

    @cached_property
    def class_size(self) -> int:
        return round(float(self.votes[self.in_class].sum()))

    def is_widespread(self, people: Indices | Floats, classmates: Indices | Floats) -> Mask:
        """Given how many have some code, in all and in the class. Nominees alone have no denominator to go by."""
        size = self.class_size
        most = max(min(math.ceil(0.8 * size), LARGEST_RING), size / 4, 3)
        return (classmates >= most) | (people >= max(LARGEST_RING, size / 4))
