"""One cohort's nominated pairs are measured, decided, aligned and, on demand, explained."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial
from itertools import product

import numpy as np

from indexer.analysis.record import Analysis
from indexer.analysis.run import located
from indexer.analysis.stream import Stream
from indexer.arrays import Indices, distinct
from indexer.evidence.alignment import align
from indexer.evidence.description import Party, describe
from indexer.evidence.reasons import verdict_on
from indexer.evidence.sources import Source
from indexer.model import Content, Submission
from indexer.pipeline.classes import are_strangers
from indexer.pipeline.findings import Crowd, Finding, Findings
from indexer.pipeline.works import Work, files_read
from indexer.results import Evidence, GroupKind
from indexer.scoring.cohort import Cohort
from indexer.scoring.decision import LEAST_AMOUNT, decide, score_of
from indexer.scoring.population import Census
from indexer.scoring.similarity import measure
from indexer.scoring.starter import Starters
from indexer.scoring.widespread import widespread
from indexer.threads import helpers

Texts = Callable[[Iterable[str]], Mapping[str, Content]]

_STREAMS_KEPT = 256
_MOST_ALIGNED, _ALIGNED_UNFLAGGED = 300, 50
"""Pairs further down the list get estimated coverage: aligning thousands would take longer than all the rest."""


class Hearing:
    def __init__(
        self,
        works: list[Work],
        census: Census,
        templates: Mapping[str, list[Work]],
        nominate: Callable[[], Mapping[int, Iterable[int]]],
        analyses: Mapping[str, Analysis],
        texts: Texts,
    ) -> None:
        """`templates` go by collection. `nominate` gives the numbers of the nominees of each work in the class."""
        self.works, self._analyses, self._texts = works, analyses, texts
        self.language = works[0].language
        units, groups = [work.analyses for work in works], {name: number for number, name in enumerate(templates)}
        starters = Starters(
            np.array([groups[work.members[0].collection] for work in works]),
            [[template.analyses for template in group] for group in templates.values()],
        )
        with helpers(sum(len(analysis.kind) for unit in units for analysis in unit)) as begin:
            nominated = begin(nominate)
            self.cohort = Cohort(units, census, starters, self.language, begin)
            nominees = nominated()
        self.measured = measure(self.cohort, *self._pairs(nominees))
        self.decision = decide(self.cohort, self.measured)
        self._aligned = cache(partial(align, self.cohort, self.decision.is_leaked))
        flagged = np.flatnonzero(self.decision.flagged)
        for pair in flagged[np.argsort(-self.decision.scores[flagged], kind="stable")[:_MOST_ALIGNED]].tolist():
            # With nothing to show a reviewer, there is no case.
            self.decision.flagged[pair] = bool(self._aligned(self.measured.a[pair], self.measured.b[pair]).matches)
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
        measured, flagged, scores = self.measured, self.decision.flagged, self.decision.scores
        best = np.zeros(len(self.works))
        for side in measured.a, measured.b:
            np.maximum.at(best, side, scores)
        for work, score, amount in zip(self.works, best.tolist(), self.cohort.amount.tolist(), strict=True):
            for member in work.members:
                findings.note_score(member, score)
                if amount >= LEAST_AMOUNT:
                    findings.judged.add(member.key)

        shown = np.argsort(-scores, kind="stable")[: None if findings.keep_all else int(flagged.sum())]
        exact = min(int(flagged.sum()) + _ALIGNED_UNFLAGGED, _MOST_ALIGNED)
        in_class = self.cohort.census.in_class.tolist()
        columns = measured.a, measured.b, scores, flagged, measured.coverage_a, measured.coverage_b
        rows = zip(shown.tolist(), *(column[shown].tolist() for column in columns), strict=True)
        for rank, (pair, a, b, score, is_flagged, share_a, share_b) in enumerate(rows):
            if not in_class[a]:
                a, b, share_a, share_b = b, a, share_b, share_a
            if rank < exact:
                share_a, share_b = self._coverage(a, b, findings if is_flagged else None)
            elif is_flagged:
                findings.note_share(self.works[a].members, share_a)
                findings.note_share(self.works[b].members, share_b)
            evidence = partial(self._evidence, pair, a, b)
            # Twins in the class have their own rows. Those from elsewhere would otherwise go unnamed.
            others = self.works[b].paired if in_class[b] or not is_flagged else self.works[b].members
            for one, other in product(self.works[a].paired, others):
                if are_strangers(one, other):
                    findings.pairs.append(Finding(one, other, score, is_flagged, share_a, share_b, evidence))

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
            flagged = bool(self.decision.twins_stand_out[unit])
            score = float(score_of(np.array(self.cohort.amount[unit] > 0), np.array(flagged)))
            for member in work.members:
                findings.note_score(member, score)
            people = list({member.people or member.key: member for member in work.members}.values())
            if flagged and all(self._has_one_language(member) for member in people):
                findings.crowds.append(Crowd(GroupKind.IDENTICAL, people))
            if flagged or findings.keep_all:
                coverage = float(self.cohort.amount[unit] > 0)
                findings.note_share(work.members, coverage * flagged)
                evidence = partial(self._evidence, None, unit, unit)
                findings.pairs += [Finding(*twin, score, flagged, coverage, coverage, evidence) for twin in twins]

    def _has_one_language(self, submission: Submission) -> bool:
        return all(self._analyses[file.digest].language == self.language for file in submission.files)

    def record_widespread(self, findings: Findings) -> None:
        """Beyond the class, only what explains a likeness away and has not been shown for the class already."""
        census, explained = self.cohort.census, self.decision.is_explained & ~self.decision.flagged
        is_examined = np.full(len(self.works), census.in_class.all())
        is_examined[self.measured.a[explained]] = is_examined[self.measured.b[explained]] = True
        for holders, unit, stretch in widespread(self.cohort, np.flatnonzero(is_examined & census.in_class)):
            classmates = census.votes[holders][census.in_class[holders]].sum().round()
            if not census.in_class.all() and census.is_widespread(classmates, classmates):
                continue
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
