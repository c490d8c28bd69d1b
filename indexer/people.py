"""What a result says of people, over all their assignments."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from indexer.frozen import frozen

if TYPE_CHECKING:
    from indexer.arrays import Floats, Indices, Mask


@frozen(enforced=True, slots=True)
class Student:
    """One person, or a team whose members are not known."""

    name: str
    """Unique in the result. `person` takes it."""
    submissions: tuple[str, ...]
    """As pairs name them."""
    full_name: str = ""
    """From a class list."""
    ids: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """The checked collections in which a class list expects their work, and has none."""
    unlisted: bool = False
    """There is a class list, and no row of it fits."""
    asked: bool = False
    """`person` was asked about them. There are several if only a name joins the work of different terms."""


@frozen(enforced=True, slots=True)
class CloseAssignment:
    collection: str
    a: str
    b: str
    """The two submissions, as pairs name them."""
    id: str
    """Their case id, flagged or not."""
    rank: int
    """1 is the closest pair of the assignment. Equal pairs all get the last of their places."""
    pairs: int
    """How many pairs could be compared there."""
    flagged: bool


@frozen(enforced=True, slots=True)
class RecurringPair:
    """Two people who are close in several assignments. That is never a flag."""

    a: str
    b: str
    """Names of students."""
    close: tuple[CloseAssignment, ...]
    compared: int
    """In how many assignments the two could be compared."""
    tried: int
    """How many pairs of people could be compared in two or more."""
    chance: float
    """That any of those pairs does as much, if who is close to whom were drawn anew for each assignment."""
    together: tuple[str, ...] = ()
    """The collections in which they were team-mates."""
    among_unflagged: bool = False
    """Flagged pairs, also any of these two, are left out of all the places and counts."""


@frozen(enforced=True, slots=True)
class ClassScores:
    """Every score among one collection's solutions in one language, flagged or not."""

    solutions: Sequence[Sequence[str]]
    """Each as the keys of the submissions that read the same."""
    can_be_judged: "Mask"
    a: "Indices"
    b: "Indices"
    score: "Floats"
