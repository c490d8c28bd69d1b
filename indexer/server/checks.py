"""Runs checks in the background, and keeps each class's latest result. Verdicts are applied when it is read."""

import hashlib
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property

from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import RecordType, collection_tag
from indexer.catalog.tokens import AccessToken
from indexer.errors import InputError, PlagindexError
from indexer.model import no_progress
from indexer.pipeline.check import check_collections
from indexer.pipeline.people.outcome import with_people
from indexer.pipeline.settings import Settings
from indexer.report.page_data import PageData
from indexer.results import Pair, Result
from indexer.server import limits
from indexer.server.memory import free_old_results
from indexer.server.replies import log, try_later
from indexer.server.visible import VisibleCorpus, stored_values

_RESULTS_KEPT = 12
_JOBS_KEPT = 1_000
_View = tuple[str, tuple[str, ...]]
"""A collection, and the limits of the token that it is checked for."""


@dataclass(eq=False)
class LatestCheck:
    result: Result
    state: str
    removals: frozenset[str]
    lock: threading.Lock = field(default_factory=threading.Lock)
    """For `page`, which fills its caches as it goes."""

    @cached_property
    def page(self) -> PageData:
        return PageData(self.result)

    @cached_property
    def pairs(self) -> dict[str, Pair]:
        return {pair.id: pair for pair in (*self.result.pairs, *self.result.closest)}


@dataclass(eq=False)
class CheckJob:
    collection: str
    token: AccessToken
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    stage: str = ""
    outcome: Future[None] = field(default_factory=Future)
    """It holds no result, because jobs are kept longer than those."""

    @property
    def view(self) -> _View:
        return self.collection, self.token.collections

    def __post_init__(self) -> None:
        self.outcome.set_running_or_notify_cancel()  # A caller that leaves must not cancel it for the others.


def state_of(corpus: VisibleCorpus, collection: str) -> str:
    """Changes with everything that a check of the collection depends on."""
    catalog, names = corpus.catalog, list(corpus.collections())
    stored, digest = catalog.collections(), hashlib.blake2b()
    digest.update(
        repr(([stored.get(name) for name in names], corpus.skipped(collection), corpus.notes([collection]))).encode(
            errors="replace"
        )
    )
    for value in (
        *stored_values(catalog, RecordType.MANIFESTS, [collection_tag(collection)]),
        *stored_values(catalog, RecordType.MANIFESTS, [collection_tag(name, template=True) for name in names]),
        *stored_values(catalog, RecordType.PERMITS, map(collection_tag, names)),
        *stored_values(catalog, RecordType.ROSTERS),
        *stored_values(catalog, RecordType.VERSIONS),
    ):
        digest.update(value)
    return digest.hexdigest()


def _with_its_people(result: Result, corpus: VisibleCorpus) -> Result:
    """As `check` has them, but from the rosters that the token may see."""
    collections = {entry.submission.collection for entry in result.submissions}
    if len(collections) > 1 or collections & corpus.people.described:
        return with_people(result, corpus.people)
    return replace(result, scores=[])


def removals_in(catalog: Catalog) -> frozenset[str]:
    return frozenset(catalog.records.keys(RecordType.REMOVED))


class Checks:
    def __init__(
        self, workers: Executor, corpus_for: Callable[[AccessToken, str], AbstractContextManager[VisibleCorpus]]
    ) -> None:
        self._workers, self._corpus_for = workers, corpus_for
        self._lock = threading.Lock()
        self._latest: dict[_View, LatestCheck] = {}
        self._waiting: dict[_View, CheckJob] = {}
        self._running: set[_View] = set()
        self._jobs: dict[str, CheckJob] = {}

    def is_busy(self) -> bool:
        return bool(self._running or self._waiting)

    def latest(self, corpus: VisibleCorpus, collection: str) -> LatestCheck | None:
        """It may be stale, but it shows nothing that was erased."""
        self.forget_erased(corpus.catalog)
        with self._lock:
            if kept := self._latest.pop(view := (collection, corpus.token.collections), None):
                self._latest[view] = kept
            return kept

    def current(self, corpus: VisibleCorpus, collection: str) -> LatestCheck | None:
        kept = self.latest(corpus, collection)
        return kept if kept and kept.state == state_of(corpus, collection) else None

    def forget_erased(self, catalog: Catalog) -> None:
        removals = removals_in(catalog)
        with self._lock:
            self._latest = {view: kept for view, kept in self._latest.items() if kept.removals >= removals}

    def start(self, corpus: VisibleCorpus, collection: str) -> CheckJob:
        """Those who ask before it has begun share a job. It begins when the class's check under way has ended."""
        job, is_current = CheckJob(collection, corpus.token), self.current(corpus, collection)
        with self._lock:
            if is_current:
                job.outcome.set_result(None)
            elif job.view in self._waiting:
                return self._waiting[job.view]
            elif len(self._waiting) >= limits.CHECKS_WAITING:
                raise try_later(429, f"{limits.CHECKS_WAITING} checks are waiting.", 10)
            else:
                self._waiting[job.view] = job
                if job.view not in self._running:
                    self._workers.submit(self._run, job)
            self._jobs[job.id] = job
            if len(self._jobs) > _JOBS_KEPT:
                del self._jobs[next(iter(self._jobs))]
        return job

    def job(self, name: str, token: AccessToken) -> CheckJob | None:
        return job if (job := self._jobs.get(name)) and job.token.collections == token.collections else None

    def _run(self, job: CheckJob) -> None:
        with self._lock:
            del self._waiting[job.view]
            self._running.add(job.view)
        job.stage = "Checking"
        try:
            while not self._checked(job):
                pass
        except Exception as error:
            if not isinstance(error, InputError):
                log.error(
                    "A check of %s failed: %s", job.collection, error, exc_info=not isinstance(error, PlagindexError)
                )
            job.outcome.set_exception(error.with_traceback(None))
        else:
            job.outcome.set_result(None)
        with self._lock:
            self._running.remove(job.view)
            if following := self._waiting.get(job.view):
                self._workers.submit(self._run, following)
        free_old_results()

    def _checked(self, job: CheckJob) -> bool:
        """False if `remove` has erased something under it."""
        collection = job.collection
        with self._corpus_for(job.token, collection) as corpus:
            if self.current(corpus, collection):
                return True
            state, removals = state_of(corpus, collection), removals_in(corpus.catalog)
            try:
                result = check_collections(corpus, [collection], Settings(), False, no_progress)
                result = _with_its_people(result, corpus)
            except Exception:
                if not corpus.is_overtaken():
                    raise
            if corpus.is_overtaken():
                return False
        with self._lock:
            self._latest.pop(job.view, None)
            self._latest[job.view] = LatestCheck(result, state, removals)
            if len(self._latest) > _RESULTS_KEPT:
                del self._latest[next(iter(self._latest))]
        return True
