"""What retrieval asks of a search engine, and of the submissions behind it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from indexer.fields import Terms
from indexer.frozen import frozen
from indexer.model import Content, Submission

if TYPE_CHECKING:
    from indexer.analysis.record import Analysis


@frozen(slots=True)
class Document:
    """One content in one collection, however many submissions there hold it."""

    digest: str
    people: frozenset[str]
    """The ids that all those submissions have in common: for these people it is own work and nobody else's."""
    terms: Terms
    """Sorted and distinct."""
    length: int


@frozen(slots=True)
class Query:
    terms: Terms
    """Sorted and distinct. A document needs only one of them."""
    weights: NDArray[np.int64] | None
    """A document scores the sum of its terms' weights, the same in every engine. None: the engine's own model."""
    people: frozenset[str] = frozenset()
    """Documents that name one of them are left out."""


class Hit(NamedTuple):
    digest: str
    score: float


class Size(NamedTuple):
    documents: int
    length: int
    """The documents' lengths, summed."""


class Engine(Protocol):
    """Every answer is exact, counts live documents only, and is whole or an error."""

    def size(self) -> Size: ...

    def count(self, terms: Terms) -> NDArray[np.int64]:
        """How many documents hold each of the sorted, distinct terms."""
        ...

    def search(self, queries: Sequence[Query], limit: int, outside: str | None = None) -> list[list[Hit]]:
        """Each query's best distinct digests, ties by digest, leaving out the collection named by `outside`."""
        ...


class Corpus(Protocol):
    """Searchable submissions: a lasting index, or the archives of one scan. Owners come with the roster applied."""

    @property
    def engine(self) -> Engine: ...

    def holders(self, digests: Iterable[str]) -> list[Submission]:
        """The submissions that hold any of these contents, templates left out."""
        ...

    def templates(self, collection: str) -> list[Submission]: ...

    def analyses(self, digests: Iterable[str]) -> "dict[str, Analysis]": ...

    def contents(self, digests: Iterable[str]) -> dict[str, Content]: ...
