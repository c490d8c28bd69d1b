"""The formulas of the field language model. λ is the document's weight, as in the paper; Lucene's is 1 - λ."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from indexer.arrays import Floats
from indexer.errors import InputError


class TermRanking(StrEnum):
    RATIO = "ratio"
    PRINTED = "printed"


@dataclass(frozen=True, slots=True)
class LanguageModel:
    document_weight: float = 0.4
    """λ."""
    terms_per_field: int = 20
    """k."""
    drop: float = 0.3
    """t."""
    ranking: TermRanking = TermRanking.RATIO

    def __post_init__(self) -> None:
        if not (0 < self.document_weight < 1 and 0 <= self.drop <= 1 and self.terms_per_field > 0):
            raise InputError("λ must lie between 0 and 1, t from 0 to 1, and k must be at least 1. Correct the option.")

    def probability(self, in_field: Floats, in_collection: Floats) -> Floats:
        """LM(t, f, d), from tf/len and cf/cs."""
        return self.document_weight * in_field + (1 - self.document_weight) * in_collection

    def ratio(self, in_field: Floats, in_collection: Floats) -> Floats:
        """What a term adds to a document's Jelinek-Mercer score: nothing if it is absent, most if it is rare."""
        return np.log1p(self.document_weight * in_field / ((1 - self.document_weight) * in_collection))

    def term_score(self, in_field: Floats, in_collection: Floats) -> Floats:
        return (self.ratio if self.ranking == TermRanking.RATIO else self.probability)(in_field, in_collection)


def cut_off(anchor: float, scores: list[float], drop: float) -> int:
    """How many of the falling scores stand before the first relative drop above `drop`.

    The anchor is the query's score against itself. Without it, every document would accuse its nearest neighbour.
    """
    previous = anchor
    for kept, score in enumerate(scores):
        if score <= 0 or previous - score > drop * previous:
            return kept
        previous = score
    return len(scores)
