"""The terms of many files, end to end."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from indexer.analysis.record import Analysis, column_lengths, joined_column
from indexer.arrays import Floats, Indices, changes, locate, run_numbers, running_count, sorted_with_places
from indexer.fields import FIELDS, TERM_BITS, Terms, field_numbers

MOST_FILES = 1 << (64 - TERM_BITS)
"""A term and a file's number share 64 bits."""


class Bags:
    def __init__(self, analyses: Sequence[Analysis]) -> None:
        self.analyses = analyses
        self.terms = joined_column([analyses], "terms")[0]
        self.file = run_numbers(column_lengths(analyses, "terms"))

    @cached_property
    def frequencies(self) -> Indices:
        return joined_column([self.analyses], "frequencies")[0]

    @cached_property
    def in_field(self) -> Floats:
        """tf/len."""
        field = self.file * len(FIELDS) + field_numbers(self.terms)
        return self.frequencies / np.bincount(field, self.frequencies)[field]

    @cached_property
    def vocabulary(self) -> tuple[Terms, Indices]:
        """The sorted, distinct terms, and where each of `terms` stands among them."""
        if len(self.terms) >= MOST_FILES:
            return np.unique(self.terms, return_inverse=True)
        keys, places = sorted_with_places(self.terms << np.uint64(64 - TERM_BITS))
        is_new = changes(keys)
        inverse = np.empty(len(keys), np.intp)
        inverse[places] = running_count(is_new) - 1
        return keys[is_new] >> np.uint64(64 - TERM_BITS), inverse

    @cached_property
    def keys(self) -> Terms:
        return self.keyed(self.file, self.terms)

    @staticmethod
    def keyed(files: Indices, terms: Terms) -> Terms:
        return files.astype(np.uint64) << np.uint64(TERM_BITS) | terms

    def share_of(self, files: Indices, terms: Terms) -> Floats:
        """tf/len of each term in the file at the same place; 0 where it is absent."""
        places, present = locate(self.keys, self.keyed(files, terms))
        shares = np.zeros(len(terms))
        shares[present] = self.in_field[places[present]]
        return shares
