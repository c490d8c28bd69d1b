"""The formulas of the field language model. λ is the document's weight, as in the paper; Lucene's is 1 - λ."""

import numpy as np

from indexer.arrays import Floats
from indexer.retrieval.parameters import LanguageModel, TermRanking


def probability(model: LanguageModel, in_field: Floats, in_collection: Floats) -> Floats:
    """LM(t, f, d), from tf/len and cf/cs."""
    return model.document_weight * in_field + (1 - model.document_weight) * in_collection


def ratio(model: LanguageModel, in_field: Floats, in_collection: Floats) -> Floats:
    """What a term adds to a document's Jelinek-Mercer score: nothing if it is absent, most if it is rare."""
    return np.log1p(model.document_weight * in_field / ((1 - model.document_weight) * in_collection))


def term_score(model: LanguageModel, in_field: Floats, in_collection: Floats) -> Floats:
    return (ratio if model.ranking == TermRanking.RATIO else probability)(model, in_field, in_collection)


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
