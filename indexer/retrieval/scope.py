"""Where a class's files are searched: among themselves, or in everything else."""

from collections.abc import Callable

from indexer.arrays import Indices
from indexer.fields import Terms
from indexer.frozen import frozen
from indexer.retrieval.documents import collection_frequencies
from indexer.retrieval.engine import Engine


@frozen
class Scope:
    home: Engine
    """The class's own files."""
    engine: Engine
    """What is searched: `home` again, or a corpus."""
    overlap: Engine | None = None
    """The class's files that the corpus holds too. None when the class is searched."""
    outside: str | None = None

    def documents(self) -> int:
        return self._total(lambda engine: engine.size().documents)

    def length(self) -> int:
        """cs."""
        return self._total(lambda engine: engine.size().length)

    def _total(self, measure: Callable[[Engine], int]) -> int:
        return measure(self.home) + (0 if self.overlap is None else measure(self.engine) - measure(self.overlap))

    def holders(self, terms: Terms) -> tuple[Indices, Indices]:
        """For terms of the class's files: how many documents hold each, and how many of these a query could find."""
        at_home = self.home.count(terms)
        if self.overlap is None:
            return at_home, at_home - 1
        elsewhere = (self.engine.count(terms) - self.overlap.count(terms)).clip(0)
        return at_home + elsewhere, elsewhere

    def occurrences(self, terms: Terms) -> Indices:
        """cf."""
        at_home = collection_frequencies(self.home, terms)
        if self.overlap is None:
            return at_home
        elsewhere = collection_frequencies(self.engine, terms) - collection_frequencies(self.overlap, terms)
        return at_home + elsewhere.clip(0)
