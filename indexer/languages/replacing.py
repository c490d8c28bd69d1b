"""Joins replacements that were found in several ways."""

from collections.abc import Iterable, Iterator

from indexer.languages.grammar import Replacement


def without_overlaps(found: Iterable[Replacement]) -> Iterator[Replacement]:
    """In order. Of two that overlap, the first stays."""
    done = 0
    for one in sorted(found):
        if one.start >= done:
            done = one.stop
            yield one
