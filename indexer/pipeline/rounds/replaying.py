"""A pair's evidence needs its whole cohort. Few stay in memory: the others are shelved, or judged again on demand."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from indexer.analysis.record import Analysis
from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import RecordType, content_of
from indexer.evidence.judged import JudgedCohort
from indexer.model import Content
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings, Replayed
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.pipeline.rounds.round import Round
from indexer.pipeline.rounds.shelf import Shelf

_LIVE_BYTES = 24_000_000
_BYTES_PER_TOKEN = 30


@dataclass(eq=False)
class KeptRound:
    round: Round
    kept: "KeptRounds"
    cohorts: list[JudgedCohort] | None = None
    shelved: slice | None = None
    replays: int = 0

    def cohort(self, number: int) -> JudgedCohort:
        return (self.cohorts or self.kept.bring_back(self))[number]

    def take(self, findings: Findings) -> list[JudgedCohort]:
        """From now on the findings reach their cohorts through this."""
        cohorts = list(dict.fromkeys(pair.judged for pair in findings.pairs if isinstance(pair.judged, JudgedCohort)))
        ways = {id(cohort): Replayed(self, number) for number, cohort in enumerate(cohorts)}
        findings.pairs = [pair._replace(judged=ways[id(pair.judged)]) for pair in findings.pairs]
        return self.kept.admit(self, cohorts)


@dataclass(eq=False)
class KeptRounds:
    """It outlives the open index, and holds files as that stores them, which takes little room."""

    _live: list[tuple[KeptRound, int]] = field(default_factory=list)
    """With their sizes, oldest first."""
    _budget: int = field(default_factory=lambda: _LIVE_BYTES)
    _shelf: Shelf | None = None
    _is_prepared: bool = False
    _analyses: dict[str, bytes] = field(default_factory=dict)
    _contents: dict[str, bytes] = field(default_factory=dict)

    def admit(self, new: KeptRound, cohorts: list[JudgedCohort]) -> list[JudgedCohort]:
        new.cohorts, size = cohorts, sum(map(_size, cohorts))
        if new.replays > 1:  # It is asked for again and again, as by a report in the order of scores.
            return cohorts
        self._budget = max(self._budget, 2 * size)
        live = [*self._live, (new, size)]
        excess = sum(each for _, each in live) - self._budget
        while excess > 0:
            oldest, freed = live.pop(0)
            self._shelve(oldest)
            oldest.cohorts, excess = None, excess - freed
        self._live = live
        return cohorts

    def prepare(self, wanted: Iterable[KeptRound], catalog: Catalog) -> None:
        """Reads what it takes to bring these back, and lets go of all others."""
        rounds = set(wanted)
        self._live = [(each, size) for each, size in self._live if each in rounds]
        if any(each.cohorts is None for each in rounds):
            for each, _ in self._live:
                self._shelve(each)
            digests = {digest for each in rounds if not each.shelved for digest in each.round.digests()}
            self._analyses = catalog.records.get(RecordType.ANALYSES, digests)
            self._contents = catalog.records.get(RecordType.CONTENTS, digests)
        self._is_prepared = True

    def _shelve(self, kept: KeptRound) -> None:
        if kept.cohorts and not self._is_prepared:
            with suppress(OSError):  # With no room for it, it is judged again.
                shelf = self._shelf or Shelf()
                kept.shelved, self._shelf = shelf.put(kept.cohorts), shelf

    def bring_back(self, kept: KeptRound) -> list[JudgedCohort]:
        if self._shelf and kept.shelved:
            return self.admit(kept, self._shelf.get(kept.shelved))
        inputs = kept.round
        analyses = {d: Analysis.from_bytes(self._analyses[d]) for d in inputs.digests() if d in self._analyses}
        corpus = MemoryCorpus(analyses=analyses)
        corpus.starter = inputs.templates
        kept.replays += 1
        return kept.take(inputs.judge(CheckedClass(inputs.name, inputs.submissions, corpus, False), self._texts))

    def _texts(self, digests: Iterable[str]) -> dict[str, Content]:
        return {digest: content_of(digest, self._contents[digest]) for digest in digests}


def _size(cohort: JudgedCohort) -> int:
    listed = sum(file.tokens + file.words for files in cohort.files.values() for file in files)
    return _BYTES_PER_TOKEN * listed + sum(each.nbytes for each in cohort.statistics.holdings)
