"""Runs checks in the background, and keeps each class's latest result. Verdicts are applied when it is read."""

import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from functools import cached_property, partial

from indexer.catalog.catalog import Catalog
from indexer.catalog.tokens import AccessToken
from indexer.errors import InputError, PlagindexError
from indexer.memo import remembering
from indexer.report.page_data import PageData, Record
from indexer.results import Pair, Result
from indexer.server import limits
from indexer.server.apart import run_apart
from indexer.server.checking import check_class, removals_in, state_of
from indexer.server.memory import free_old_results
from indexer.server.replies import log, try_later
from indexer.server.visible import VisibleCorpus
from indexer.store.location import Location

_RESULTS_KEPT = 12
_JOBS_KEPT = 1_000
_View = tuple[str, tuple[str, ...]]
"""A collection, and the limits of the token that it is checked for."""


def _new_memo() -> Context:
    with remembering():
        return copy_context()


@dataclass(eq=False)
class LatestCheck:
    result: Result
    state: str
    removals: frozenset[str]
    memo: Context = field(default_factory=_new_memo)
    """The class's next check takes it over. Else its first case would read a hundred classmates' files again."""
    _lock: threading.Lock = field(default_factory=threading.Lock)
    """For `_page`, which fills its caches as it goes."""

    def opened(self, pair: Pair) -> Record:
        with self._lock:
            return self.memo.copy().run(self._page.case, pair)

    @cached_property
    def _page(self) -> PageData:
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


class Checks:
    def __init__(
        self,
        workers: Executor,
        location: Location,
        corpus_for: Callable[[AccessToken, str], AbstractContextManager[VisibleCorpus]],
    ) -> None:
        self._workers, self._location, self._corpus_for = workers, location, corpus_for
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
            self._check(job)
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

    def _check(self, job: CheckJob) -> None:
        with self._corpus_for(job.token, job.collection) as corpus:
            if self.current(corpus, job.collection):
                return
        latest = LatestCheck(*run_apart(partial(check_class, self._location, job.token, job.collection)))
        with self._lock:
            if (former := self._latest.pop(job.view, None)) and former.removals == latest.removals:
                latest.memo = former.memo
            self._latest[job.view] = latest
            if len(self._latest) > _RESULTS_KEPT:
                del self._latest[next(iter(self._latest))]
