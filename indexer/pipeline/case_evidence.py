"""Draws a pair's evidence from what a result keeps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from indexer.analysis.record import Analysis
from indexer.analysis.run import analyse
from indexer.arrays import chunks
from indexer.evidence.judged import ReadFiles, source_text
from indexer.evidence.source_text import RecentTexts, SourceText, find_places
from indexer.model import Content, Submission, digests_of
from indexer.pipeline.appearance import appearance_of
from indexer.pipeline.by_evidence import on_their_own
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Finding, Findings, Replayable, Replayed
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.pipeline.settings import Settings
from indexer.results import Evidence, Pair, Side, Span
from indexer.timeline import Timeline, traced_in

_CHARACTERS_AHEAD = 500_000


class CaseEvidence:
    """`Result.evidence`."""

    def __init__(
        self,
        cases: Mapping[str, Sequence[Finding]],
        contents: dict[str, Content],
        templates: Mapping[str, list[Submission]],
        timelines: Mapping[str, Timeline],
    ) -> None:
        """`cases` go by id, each with its best finding first. `timelines` go by key, for the sides that are in git."""
        self._cases, self._contents, self._templates, self._timelines = cases, contents, templates, dict(timelines)
        self._starter_lines: dict[str, set[int]] = {}
        self._parsed = RecentTexts(contents)

    def __reduce__(self) -> tuple[Any, ...]:
        return CaseEvidence, (self._cases, self._contents, self._templates, self._timelines)

    def __call__(self, pair: Pair) -> Evidence:
        best, *rest = self._cases[pair.id]
        # The same two submissions can match in several languages, and in their prose.
        also = [one for one in rest if one.reason.flags and {one.a.key, one.b.key} == {best.a.key, best.b.key}]
        if best.a.collection != best.b.collection:  # The other class found the same code, in another cohort.
            also = [one for one in also if one.a.key == best.a.key]
        whole = _merged([self._of(one if one.a.key == best.a.key else one.mirrored()) for one in (best, *also)])
        a = self._dated(best.a, whole.a, [fragment.a for fragment in whole.fragments])
        return replace(whole, a=a, b=self._dated(best.b, whole.b, [fragment.b for fragment in whole.fragments]))

    def of_many(self, pairs: Sequence[Pair]) -> Iterator[Evidence]:
        """Parses their files many at a time, which is quicker."""
        for some, digests in self._steps(pairs):
            find_places(self._parsed.of(digests).values())
            yield from map(self, some)

    def expect(self, batches: Iterable[Sequence[Pair]]) -> None:
        """Before `of_many` is asked for each, in whichever worker. No file is then parsed twice."""
        steps = [digests for pairs in batches for _, digests in self._steps(pairs)]
        if shared := [digest for digest, uses in Counter(chain(*steps)).items() if uses > 1]:
            largest = max(sum(len(self._contents[digest].text) for digest in digests) for digests in steps)
            self._parsed.parse_ahead(shared, largest)

    def _steps(self, pairs: Sequence[Pair]) -> Iterator[tuple[Sequence[Pair], list[str]]]:
        """Each has some of the pairs, and their distinct files."""
        digests = [digests_of(self._cases[pair.id][0][:2]) for pair in pairs]
        sizes = np.array([sum(len(self._contents[digest].text) for digest in its) for its in digests], np.intp)
        for chunk in chunks(sizes, _CHARACTERS_AHEAD):
            yield pairs[chunk], list(dict.fromkeys(chain(*digests[chunk])))

    def replayables(self, pairs: Iterable[Pair]) -> list[Replayable]:
        """Pairs that were pinned earlier bring their own evidence."""
        found = (one for pair in pairs for one in self._cases.get(pair.id, ()))
        return [one.judged.source for one in found if isinstance(one.judged, Replayed)]

    def _dated(self, submission: Submission, side: Side, matched: list[Span]) -> Side:
        if not matched or (timeline := self._timelines.get(submission.key)) is None:
            return side
        from indexer.intake.history.loading import commits_at_origin

        if not timeline.commits:
            timeline = self._timelines[submission.key] = replace(timeline, commits=commits_at_origin(submission))
        if (name := submission.collection) not in self._starter_lines:
            starter = digests_of(self._templates.get(name, ()))
            self._starter_lines[name] = traced_in(self._contents[digest].text for digest in starter)
        return replace(side, appearance=appearance_of(timeline, side, matched, self._starter_lines[name]))

    def _of(self, finding: Finding) -> Evidence:
        aligned = finding if finding.judged else self._aligned(finding)
        way = aligned.judged
        cohort = way.source.cohort(way.number) if isinstance(way, Replayed) else way
        assert cohort
        keys = aligned.a.key, aligned.b.key
        return cohort.evidence(aligned.solutions, keys, finding.reason, aligned.similarity or 0, self._source)

    def _source(self, files: ReadFiles) -> SourceText:
        return source_text(files, self._parsed.of(file.digest for file in files))

    def _aligned(self, finding: Finding) -> Finding:
        """The language model aligns nothing, so its pairs are compared on their own."""
        a, b = finding.a, finding.b
        templates = self._templates.get(a.collection, [])
        outcomes = analyse(self._contents[digest] for digest in digests_of([a, b, *templates]))
        analyses = {content.digest: outcome for content, outcome in outcomes if isinstance(outcome, Analysis)}
        corpus = MemoryCorpus(contents=self._contents, analyses=analyses)
        corpus.starter = templates
        findings = Findings(corpus.contents, asked=(a.key, b.key))
        on_their_own(CheckedClass(a.collection, [a], corpus, False), b, Settings(), findings)
        return max(findings.pairs, key=lambda each: each.score)


def _merged(parts: list[Evidence]) -> Evidence:
    whole = parts[0]
    for part in parts[1:]:
        if not part.a.texts.keys() & whole.a.texts.keys():
            a, b = (
                Side(
                    {**first.texts, **second.texts},
                    first.discounted + second.discounted,
                    first.shares + second.shares,
                    {**first.languages, **second.languages},
                )
                for first, second in ((whole.a, part.a), (whole.b, part.b))
            )
            whole = replace(
                whole,
                a=a,
                b=b,
                fragments=whole.fragments + part.fragments,
                shared_comments=whole.shared_comments + part.shared_comments,
                shared_strings=whole.shared_strings + part.shared_strings,
                reasons=whole.reasons + part.reasons,
            )
    return whole
