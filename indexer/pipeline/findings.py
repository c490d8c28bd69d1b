"""What the pipeline has found so far, over all classes, scopes and languages."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from indexer.evidence.alignment import AlignedSide
from indexer.evidence.judged import JudgedCohort
from indexer.model import Content, Submission
from indexer.people import ClassScores
from indexer.results import FileShare, GroupKind, Reason
from indexer.timeline import TimelineOf, no_timeline

Texts = Callable[[Iterable[str]], Mapping[str, Content]]

CLOSEST_SHOWN = 3


class Marks(NamedTuple):
    """A side's own and matched symbols, a bit for each. A check has those of every flagged pair in memory."""

    symbols: int
    own: int
    matched: int

    @classmethod
    def of(cls, side: AlignedSide) -> "Marks":
        return cls(len(side.matched), *(int.from_bytes(np.packbits(m).tobytes()) for m in (side.own, side.matched)))


class Coverage(NamedTuple):
    """How much of one side is matched."""

    whole: float | None = None
    files: tuple[FileShare, ...] = ()
    aligned: AlignedSide | None = None
    recalled: Marks | None = None
    """Stands for `aligned` in a remembered round."""

    @property
    def marks(self) -> Marks | None:
        return Marks.of(self.aligned) if self.aligned else self.recalled


class Replayable(Protocol):
    def cohort(self, number: int) -> JudgedCohort: ...


class Replayed(NamedTuple):
    """The way to a cohort that may not be in memory."""

    source: Replayable
    number: int


class Finding(NamedTuple):
    a: Submission
    b: Submission
    score: float
    reason: Reason
    similarity: float | None = None
    share_a: Coverage = Coverage()
    share_b: Coverage = Coverage()
    judged: JudgedCohort | Replayed | None = None
    """None under `--method lm`, which judges no cohort."""
    solutions: tuple[int, int] = (0, 0)

    def mirrored(self) -> "Finding":
        return self._replace(
            a=self.b, b=self.a, share_a=self.share_b, share_b=self.share_a, solutions=self.solutions[::-1]
        )


class FoundGroup(NamedTuple):
    kind: GroupKind
    members: list[Submission]
    """Each has the excerpt."""
    excerpt: str


@dataclass
class Findings:
    """The dictionaries and `judged` go by submission key."""

    texts: Texts
    keep_all: bool = False
    asked: tuple[str, ...] = ()
    """The keys of the one pair that is wanted, flagged or not."""
    timeline_of: TimelineOf = no_timeline
    pairs: list[Finding] = field(default_factory=list)
    groups: list[FoundGroup] = field(default_factory=list)
    twins: list[list[Submission]] = field(default_factory=list)
    judged: set[str] = field(default_factory=set)
    scores: list[ClassScores] = field(default_factory=list)
    templates: dict[str, list[Submission]] = field(default_factory=dict)
    """By collection."""
    best_score: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    _largest_share: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    _matched: dict[str, dict[int, Marks]] = field(default_factory=lambda: defaultdict(dict))

    def add(self, finding: Finding) -> None:
        self.pairs.append(finding)
        if finding.reason.flags:
            self._note_share(finding.a.key, finding.share_a)
            self._note_share(finding.b.key, finding.share_b)

    def _note_share(self, key: str, share: Coverage) -> None:
        if new := share.marks:
            # A submission's code and its prose differ in length.
            old = self._matched[key].get(new.symbols, new)
            self._matched[key][new.symbols] = Marks(new.symbols, old.own | new.own, old.matched | new.matched)
        else:
            self._largest_share[key] = max(self._largest_share[key], share.whole or 0.0)

    def note_score(self, submission: Submission, score: float) -> None:
        self.best_score[submission.key] = max(self.best_score[submission.key], score)

    def combined_coverage(self, submission: Submission) -> float:
        streams = self._matched.get(submission.key, {}).values()
        own = sum(marks.own.bit_count() for marks in streams)
        matched = sum((marks.own & marks.matched).bit_count() for marks in streams)
        return max(matched / max(own, 1), self._largest_share.get(submission.key, 0.0))
