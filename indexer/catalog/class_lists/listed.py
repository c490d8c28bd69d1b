"""What a class list says."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from indexer.frozen import frozen
from indexer.model import digest_of


def squashed(text: str) -> str:
    """Only its letters and digits, without case or accents: platforms keep no more of a name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


class Work(NamedTuple):
    """What one row says besides who it is. Any of it may be empty."""

    assignment: str
    team: str
    file: str
    time: str


@frozen(slots=True)
class ListedStudent:
    alias: str
    """Unique in the list: the first of their ids, or else their name."""
    name: str
    ids: Sequence[str]
    """Logins, addresses and numbers, as the list has them."""
    sections: Sequence[str]
    works: Sequence[Work]
    missing: Sequence[str] = ()
    """The collections that have nothing of theirs or of their team's."""

    def marks(self, collection: str = "") -> set[str]:
        """What stands for them, or for their work in one collection, once it is erased. A list may gain columns."""
        return {digest_of("listed", squashed(known_as), collection) for known_as in (self.alias, *self.ids)}


@frozen(slots=True)
class ClassList:
    students: Sequence[ListedStudent]
    patterns: Sequence[str] = ()
    """It describes the collections that fit these, and those of `sources`."""
    sources: Sequence[str] = ()
    collections: Sequence[str] = ()
    """Those in which it fitted anyone when it was last matched."""
    erased: Sequence[str] = ()
    """Digests of what `remove` erased, so that reading the file again does not bring it back."""

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "ClassList":
        students = [ListedStudent(**one | {"works": [Work(*w) for w in one["works"]]}) for one in stored["students"]]
        return replace(cls(**stored), students=students)
