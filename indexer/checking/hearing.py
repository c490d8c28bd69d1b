"""One cohort's nominated pairs are measured, decided, aligned and, on demand, explained."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial

import numpy as np

from indexer.analysis.record import Analysis
from indexer.analysis.run import located
from indexer.analysis.stream import Stream
from indexer.arrays import Floats, Indices, Mask, distinct
from indexer.checking.classes import are_strangers
from indexer.checking.findings import Crowd, Finding, Findings
from indexer.checking.works import Work, files_read, votes_of
from indexer.evidence.alignment import align
from indexer.evidence.cohort import Cohort
from indexer.evidence.decision import LEAST_AMOUNT, decide, score_of, twins_stand_out
from indexer.evidence.description import Party, describe
from indexer.evidence.groups import widespread
from indexer.evidence.reasons import verdict_on
from indexer.evidence.similarity import measure
from indexer.evidence.sources import Source
from indexer.model import Content, Submission
from indexer.results import Evidence, GroupKind
from indexer.threads import helpers

Texts = Callable[[Iterable[str]], Mapping[str, Content]]

_STREAMS_KEPT = 256
_MOST_ALIGNED, _ALIGNED_UNFLAGGED = 300, 50
"""Pairs further down the list get estimated coverage: aligning thousands would take longer than all the rest."""


class Hearing:
    def __init__(
        self,
        works: list[Work],
        templates: list[Work],
        nominate: Callable[[], Mapping[int, Iterable[int]]],
        analyses: Mapping[str, Analysis],
        texts: Texts,
    ) -> None:
        """`nominate` gives, by the number of each work that was searched for, the numbers of its nominees."""
        self.works, self._analyses, self._texts = works, analyses, texts
        self.language = works[0].language
        units, starter = [work.analyses for work in works], [template.analyses for template in templates]
        with helpers(sum(len(analysis.kind) for unit in units for analysis in unit)) as begin:
            nominated = begin(nominate)
            self.cohort = Cohort(units, votes_of(works), starter, self.language, begin)
            nominees = nominated()
        self.askers = np.fromiter(nominees, np.intp)
        self.measured = measure(self.cohort, *self._pairs(nominees))
        self.decision = decide(self.cohort, self.measured, self.askers)
        self._aligned = cache(partial(align, self.cohort))
        self._streams = lru_cache(_STREAMS_KEPT)(self._located)

    def _pairs(self, nominees: Mapping[int, Iterable[int]]) -> tuple[Indices, Indices]:
        count = len(self.works)
        keys = np.array([asker * count + nominee for asker, found in nominees.items() for nominee in found], np.int64)
        a, b = np.divmod(keys, count)
        a, b = np.divmod(distinct((np.minimum(a, b) * count + np.maximum(a, b))[a != b]), count)
        is_owned = np.array([any(member.people for member in work.members) for work in self.works])
        owned = np.flatnonzero(is_owned[a] & is_owned[b])
        related = [pair for pair in owned.tolist() if not self.works[a[pair]].is_foreign_to(self.works[b[pair]])]
        return np.delete(a, related), np.delete(b, related)

    def record_pairs(self, findings: Findings) -> None:
        measured, flagged = self.measured, self.decision.flagged
        best = np.zeros(len(self.works))
        for side in measured.a, measured.b:
            np.maximum.at(best, side, self.decision.scores)
        for work, score, amount in zip(self.works, best.tolist(), self.cohort.amount.tolist(), strict=True):
            for member in work.members:
                findings.note_score(member, score)
                if amount >= LEAST_AMOUNT:
                    findings.judged.add(member.key)

        shown = np.argsort(-self.decision.scores, kind="stable")[: None if findings.keep_all else int(flagged.sum())]
        exact = min(int(flagged.sum()) + _ALIGNED_UNFLAGGED, _MOST_ALIGNED)
        is_asker = np.isin(np.arange(len(self.works)), self.askers)
        turned = ~is_asker[measured.a[shown]]
        columns: list[Indices | Floats | Mask] = [
            shown,
            *np.where(turned, (measured.b[shown], measured.a[shown]), (measured.a[shown], measured.b[shown])),
            *(self.decision.scores[shown], flagged[shown]),
            *np.where(turned, *np.array([measured.coverage_a, measured.coverage_b])[[[1, 0], [0, 1]]][..., shown]),
        ]
        for rank, (pair, a, b, score, is_flagged, *coverage) in enumerate(
            zip(*(c.tolist() for c in columns), strict=True)
        ):
            if rank < exact:
                coverage = self._coverage(a, b, findings if is_flagged else None)
            elif is_flagged:
                for unit, share in zip((a, b), coverage, strict=True):
                    findings.note_share(self.works[unit].members, share)
            evidence = partial(self._evidence, pair, a, b)
            for one in self.works[a].paired:
                for other in self.works[b].paired:
                    if are_strangers(one, other):
                        findings.pairs.append(
                            Finding(one, other, score, is_flagged, coverage[0], coverage[1], evidence)
                        )

    def _coverage(self, a: int, b: int, findings: Findings | None) -> list[float]:
        alignment = self._aligned(a, b)
        if findings:
            for unit, side in (a, alignment.a), (b, alignment.b):
                for member in self.works[unit].members:
                    findings.note_matched(member, self.language, side.own, side.matched)
        return [alignment.a.coverage, alignment.b.coverage]

    def record_twins(self, findings: Findings) -> None:
        for unit, work in enumerate(self.works):
            if len(work.members) < 2 or not (twins := list(work.twins())):
                continue
            flagged = twins_stand_out(self.cohort, unit)
            score = float(score_of(np.array(self.cohort.amount[unit] > 0), np.array(flagged)))
            for member in work.members:
                findings.note_score(member, score)
            if flagged:
                findings.crowds.append(Crowd(GroupKind.IDENTICAL, work.members))
            if flagged or findings.keep_all:
                coverage = float(self.cohort.amount[unit] > 0)
                findings.note_share(work.members, coverage * flagged)
                evidence = partial(self._evidence, None, unit, unit)
                findings.pairs += [Finding(*twin, score, flagged, coverage, coverage, evidence) for twin in twins]

    def record_widespread(self, findings: Findings) -> None:
        for holders, unit, stretch in widespread(self.cohort):
            source = self._source(self.works[unit].members[0])
            members = [member for holder in holders for member in self.works[holder].members]
            findings.crowds.append(Crowd(GroupKind.WIDESPREAD, members, source.lines(source.span(stretch, False))))

    def _located(self, digests: tuple[str, ...]) -> Stream:
        contents = self._texts(digests)
        return located([contents[digest] for digest in digests])

    def _source(self, submission: Submission) -> Source:
        files = list(files_read(submission, self._analyses, self.language).values())
        digests = tuple(file.digest for file in files)
        contents = self._texts(digests)
        return Source([(file.path, contents[file.digest]) for file in files], self._streams(digests))

    def _evidence(self, pair: int | None, a: int, b: int, one: Submission, other: Submission) -> Evidence:
        if a != b and one not in self.works[a].members:
            a, b = b, a
        verdict = verdict_on(self.cohort, self.measured, self.decision, pair, a, b)
        parties = Party(a, self._source(one)), Party(b, self._source(other))
        return describe(self.cohort, self._aligned(a, b), *parties, verdict)
