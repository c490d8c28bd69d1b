"""A pair's evidence needs its whole cohort. Few stay in memory: the others are shelved, or judged again on demand."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from indexer.catalog.catalog import Catalog
from indexer.evidence.judged import JudgedCohort
from indexer.pipeline.findings import Findings, Replayed
from indexer.pipeline.rounds.round import Round
from indexer.pipeline.rounds.stored_files import StoredFiles
from indexer.shelf import Shelf, boxed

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
        """From now on the findings reach their cohorts through this. Returns them, to be admitted or shelved."""
        cohorts = list(dict.fromkeys(pair.judged for pair in findings.pairs if isinstance(pair.judged, JudgedCohort)))
        ways = {id(cohort): Replayed(self, number) for number, cohort in enumerate(cohorts)}
        findings.pairs = [pair._replace(judged=ways[id(pair.judged)]) for pair in findings.pairs]
        return cohorts


@dataclass(eq=False)
class KeptRounds:
    """It outlives the open index, and holds files as that stores them, which takes little room."""

    _live: list[tuple[KeptRound, int]] = field(default_factory=list)
    """With their sizes, oldest first."""
    _budget: int = field(default_factory=lambda: _LIVE_BYTES)
    _shelf: Shelf | None = None
    _is_prepared: bool = False
    _files: StoredFiles = field(default_factory=StoredFiles)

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
            self._files = StoredFiles.read(catalog, digests)
        self._is_prepared = True

    def put_away(self, kept: KeptRound, cohorts: bytes) -> None:
        with suppress(OSError):  # With no room for it, it is judged again.
            shelf = self._shelf or Shelf()
            kept.shelved, self._shelf = shelf.put(cohorts), shelf

    def _shelve(self, kept: KeptRound) -> None:
        if kept.cohorts and not self._is_prepared:
            self.put_away(kept, boxed(kept.cohorts))

    def bring_back(self, kept: KeptRound) -> list[JudgedCohort]:
        if self._shelf and kept.shelved:
            return self.admit(kept, self._shelf.get(kept.shelved))
        kept.replays += 1
        return self.admit(kept, kept.take(self._files.judge(kept.round)))


def _size(cohort: JudgedCohort) -> int:
    listed = sum(file.tokens + file.words for files in cohort.files.values() for file in files)
    return _BYTES_PER_TOKEN * listed + sum(each.nbytes for each in cohort.statistics.holdings)
