"""What a case leads with, on paper and in a terminal."""

from indexer.results import Evidence

MATCHES_LISTED = 5
MATCH_LINES = 14
CLASSMATE_LINES = 11
QUOTES = 2
REST_OF_CLASS = "What the rest of the class wrote there"


def strongest(evidence: Evidence) -> list[int]:
    """The places of the fragments to lead with. A long one says more, and one that others have says less."""
    strengths = [fragment.tokens / (1 + fragment.shared_by) ** 0.5 for fragment in evidence.fragments]
    return sorted(range(len(strengths)), key=lambda place: -strengths[place])[:MATCHES_LISTED]
