"""What one scan has read: it stands where a lasting index would."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from indexer.analysis.record import Analysis
from indexer.analysis.run import analyse
from indexer.intake.found import Found
from indexer.model import Content, Progress, Skipped, Submission
from indexer.pipeline.classes import engine_of, holders_by_digest
from indexer.retrieval.engine import Engine
from indexer.timeline import Timeline


class MemoryCorpus:
    def __init__(
        self,
        with_repeats: bool = False,
        contents: dict[str, Content] | None = None,
        analyses: dict[str, Analysis] | None = None,
    ) -> None:
        self._with_repeats = with_repeats
        self._contents: dict[str, Content] = contents or {}
        self._analyses: dict[str, Analysis] = analyses or {}
        self._failures: dict[str, str] = {}
        self._others: list[Submission] = []
        self.starter: list[Submission] = []
        self.skeletons: dict[str, list[Submission]] = {}
        """By collection, for the assignments of a course. They take the place of `starter`."""
        self._timelines: dict[str, Timeline] = {}

    def read(self, found: Sequence[Found], progress: Progress) -> list[Submission]:
        submissions: list[Submission] = []

        def new_contents() -> Iterator[Content]:
            for one in found:
                loaded = one.load()
                submissions.append(loaded.submission)
                if loaded.timeline.commits:
                    self._timelines[loaded.submission.key] = loaded.timeline
                progress("Reading", len(submissions), len(found))
                for content in (*loaded.contents, *loaded.other_contents):
                    if content.digest not in self._contents:
                        self._contents[content.digest] = content
                        yield content

        for content, outcome in analyse(new_contents()):
            if isinstance(outcome, str):
                self._failures[content.digest] = outcome
            else:
                self._analyses[content.digest] = outcome
                if outcome.problem:
                    self._failures[content.digest] = outcome.problem
        return [self._with_failures(submission) for submission in submissions]

    def _with_failures(self, submission: Submission) -> Submission:
        failures = tuple(
            Skipped(submission.shown_path(file), self._failures[file.digest], submission.name)
            for file in submission.files
            if file.digest in self._failures
        )
        if not failures:
            return submission
        usable = tuple(file for file in submission.files if file.digest in self._analyses)
        return replace(submission, files=usable, skipped=submission.skipped + failures)

    def searching(self, others: list[Submission]) -> "MemoryCorpus":
        """The same contents, with these submissions as what can be found."""
        corpus = MemoryCorpus(self._with_repeats, self._contents, self._analyses)
        corpus.starter, corpus._others = self.starter, others
        corpus.skeletons = self.skeletons
        return corpus

    @cached_property
    def _holders(self) -> dict[str, list[Submission]]:
        return {digest: held for digest, held in holders_by_digest(self._others).items() if digest in self._analyses}

    @cached_property
    def engine(self) -> Engine:
        return engine_of(self._holders, self._analyses, self._with_repeats)

    def holders(self, digests: Iterable[str]) -> list[Submission]:
        return list({one.key: one for digest in digests for one in self._holders.get(digest, ())}.values())

    def templates(self, collection: str) -> list[Submission]:
        return self.skeletons.get(collection, self.starter)

    def timeline_of(self, submission: Submission) -> Timeline:
        timeline = self._timelines.get(submission.work_key)
        return timeline.without(self._failures.keys() - self._analyses.keys()) if timeline else Timeline()

    def analyses(self, digests: Iterable[str]) -> dict[str, Analysis]:
        return {digest: self._analyses[digest] for digest in digests if digest in self._analyses}

    def contents(self, digests: Iterable[str]) -> dict[str, Content]:
        return {digest: self._contents[digest] for digest in digests}
