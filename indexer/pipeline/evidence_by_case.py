"""The evidence of a result whose pairs come from several others."""

from collections.abc import Callable, Mapping

from indexer.frozen import frozen
from indexer.results import Evidence, Pair


@frozen
class EvidenceByCase:
    sources: Mapping[str, tuple[Callable[[Pair], Evidence], Pair]]

    def __call__(self, pair: Pair) -> Evidence:
        evidence, as_it_was_named = self.sources[pair.id]
        return evidence(as_it_was_named)
