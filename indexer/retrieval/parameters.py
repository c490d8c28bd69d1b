"""The settings of the published method."""

from enum import StrEnum

from indexer.errors import InputError
from indexer.frozen import frozen


class TermRanking(StrEnum):
    RATIO = "ratio"
    PRINTED = "printed"


@frozen(enforced=True, slots=True)
class LanguageModel:
    document_weight: float = 0.4
    """λ."""
    terms_per_field: int = 30
    """k."""
    drop: float = 0.3
    """t."""
    ranking: TermRanking = TermRanking.RATIO

    def __post_init__(self) -> None:
        if not (0 < self.document_weight < 1 and 0 <= self.drop <= 1 and self.terms_per_field > 0):
            raise InputError("λ must lie between 0 and 1, t from 0 to 1, and k must be at least 1. Correct the option.")
