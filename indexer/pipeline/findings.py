"""What the pipeline has found so far, over all classes, scopes and languages."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from indexer.arrays import Mask
from indexer.model import Submission
from indexer.results import Evidence, GroupKind


class Finding(NamedTuple):
    a: Submission
    b: Submission
    score: float
    flagged: bool
    coverage_a: float | None
    coverage_b: float | None
    evidence: Callable[[Submission, Submission], Evidence]

    def mirrored(self) -> "Finding":
        return self._replace(a=self.b, b=self.a, coverage_a=self.coverage_b, coverage_b=self.coverage_a)


class Crowd(NamedTuple):
    kind: GroupKind
    members: list[Submission]
    excerpt: str = ""


@dataclass
class Findings:
    """The dictionaries and the set go by submission key."""

    keep_all: bool
    pairs: list[Finding] = field(default_factory=list)
    crowds: list[Crowd] = field(default_factory=list)
    judged: set[str] = field(default_factory=set)
    starter: set[str] = field(default_factory=set)
    """The digests of the templates that took part."""
    best_score: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    _largest_share: dict[str, float] = field(default_factory=dict)
    _matched: dict[str, dict[tuple[str, int], tuple[Mask, Mask]]] = field(default_factory=lambda: defaultdict(dict))

    def note_score(self, submission: Submission, score: float) -> None:
        self.best_score[submission.key] = max(self.best_score[submission.key], score)

    def note_matched(self, submission: Submission, language: str, own: Mask, matched: Mask) -> None:
        streams = self._matched[submission.key]
        own_before, matched_before = streams.get((language, len(own)), (own, matched))
        streams[language, len(own)] = own | own_before, matched | matched_before

    def note_share(self, submissions: list[Submission], share: float) -> None:
        """For a flagged pair that was not aligned."""
        for submission in submissions:
            self._largest_share[submission.key] = max(self._largest_share.get(submission.key, 0.0), share)

    def combined_coverage(self, submission: Submission) -> float:
        streams = self._matched.get(submission.key, {}).values()
        own = sum(int(own.sum()) for own, _ in streams)
        matched = sum(int((own & matched).sum()) for own, matched in streams)
        return max(matched / max(own, 1), self._largest_share.get(submission.key, 0.0))
