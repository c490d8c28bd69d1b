"""Runs batches of work on all cores. An item that hangs or kills its worker costs only itself.

`multiprocessing` does not serve a library: a daemonic process may not use it, and where forking is unsafe it runs the
host's main script again. So a worker is a fork where that is safe, and otherwise a new interpreter that imports only
the work.
"""

import ctypes
import faulthandler
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from queue import SimpleQueue
from typing import IO, Any, TypeVar

from indexer.errors import PlagindexError
from indexer.threads import can_fork, core_count

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
BatchWork = Callable[[list[Item]], list[Outcome]]

_BATCHES_IN_HAND = 2
"""For each worker, so that its next batch is there when it finishes one."""
_START_SECONDS = 120
_PR_SET_PDEATHSIG = 1
_BOOTSTRAP = "import sys; sys.path[:] = sys.argv[2:]; from indexer.workers import _main; _main(int(sys.argv[1]))"


class _WorkerLost(Exception):
    pass


def in_workers(
    work: BatchWork[Item, Outcome], batches: Iterable[list[Item]], seconds: float, fork: bool | None = None
) -> Iterator[tuple[Item, Outcome | None]]:
    """Yields each item, in order, with its outcome: None if it killed its worker or ran out of time.

    `work` has to pickle, unless the caller has asked `can_fork` and passes `fork=True`.
    """
    batches, window = iter(batches), 4 * core_count()
    while waiting := deque(islice(batches, core_count())):  # The workers begin while the rest is still being read.
        with suppress(_WorkerLost), _pool(work, len(waiting), fork) as submit:
            futures = deque(map(submit, waiting))
            while waiting:
                for batch in islice(batches, window - len(waiting)):
                    waiting.append(batch)
                    futures.append(submit(batch))
                outcomes = _awaited(futures.popleft(), seconds)
                yield from zip(waiting.popleft(), outcomes, strict=True)
        yield from _isolated(work, deque(item for batch in waiting for item in batch), seconds, fork)


def _isolated(
    work: BatchWork[Item, Outcome], remaining: deque[Item], seconds: float, fork: bool | None
) -> Iterator[tuple[Item, Outcome | None]]:
    """Runs the items one by one, so that the blame falls on the right one."""
    while remaining:
        try:
            with _pool(work, 1, fork) as submit:
                while remaining:
                    [outcome] = _awaited(submit([remaining[0]]), seconds)
                    yield remaining.popleft(), outcome
        except _WorkerLost:
            yield remaining.popleft(), None


def _awaited(future: Future[list[Outcome]], seconds: float) -> list[Outcome]:
    try:
        future.exception(seconds)
    except TimeoutError:
        raise _WorkerLost from None
    return future.result()


@contextmanager
def _pool(
    work: BatchWork[Item, Outcome], size: int, fork: bool | None
) -> Iterator[Callable[[list[Item]], Future[list[Outcome]]]]:
    fork = can_fork() if fork is None else fork
    free: SimpleQueue[_Worker] = SimpleQueue()

    def run(batch: list[Item]) -> list[Outcome]:
        worker = free.get()
        try:
            return worker.ask(batch)
        finally:
            free.put(worker)

    with ExitStack() as closing, ExitStack() as killing:
        couriers = ThreadPoolExecutor(size * _BATCHES_IN_HAND)  # It starts no thread until the forks are made.
        workers: list[_Worker] = []
        for _ in range(size):
            worker: _Worker = _Forked(work) if fork else _Interpreter()
            workers.append(worker)
            closing.callback(worker.close)
            killing.callback(worker.kill)
        closing.callback(couriers.shutdown, cancel_futures=True)
        if not fork:
            _hand_over(work, workers, couriers)
        for worker in workers * _BATCHES_IN_HAND:
            free.put(worker)
        yield lambda batch: couriers.submit(run, batch)


def _hand_over(work: BatchWork[Any, Any], workers: "list[_Worker]", couriers: ThreadPoolExecutor) -> None:
    """A worker that cannot start is no item's fault."""
    try:
        for started in [couriers.submit(worker.ask, work) for worker in workers]:
            _awaited(started, _START_SECONDS)
    except _WorkerLost:
        raise PlagindexError(
            f"A worker process did not start. Set sys.executable, now {sys.executable}, to a Python with plagindex."
        ) from None


class _Worker:
    """The parent's ends of the two pipes. Answers come in the order of the questions."""

    def __init__(self, questions: IO[bytes], answers: IO[bytes]) -> None:
        self._questions, self._answers = questions, answers
        self._asking, self._listening = threading.Lock(), threading.Lock()

    def ask(self, question: object) -> Any:
        data = pickle.dumps(question, pickle.HIGHEST_PROTOCOL)
        try:
            with self._asking:
                self._questions.write(data)
                self._questions.flush()
                self._listening.acquire()
            try:
                answer = pickle.load(self._answers)
            finally:
                self._listening.release()
        except (OSError, EOFError, pickle.UnpicklingError):
            raise _WorkerLost from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def kill(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self._answers.close()
        with suppress(OSError):  # A question may be left unsent.
            self._questions.close()


class _Forked(_Worker):
    def __init__(self, work: BatchWork[Any, Any]) -> None:
        (their_questions, questions), (answers, their_answers), parent = os.pipe(), os.pipe(), os.getpid()
        with open(their_questions, "rb") as incoming, open(their_answers, "wb") as outgoing:
            super().__init__(open(questions, "wb"), open(answers, "rb"))  # noqa: SIM115
            self._process = os.fork()
            if not self._process:
                try:
                    _become_worker(parent)
                    _serve(work, incoming, outgoing)
                finally:
                    os._exit(1)  # The host's exit handlers and buffers are not this process's.

    def kill(self) -> None:
        with suppress(ProcessLookupError, ChildProcessError):  # Some hosts reap every child themselves.
            os.kill(self._process, signal.SIGKILL)
            os.waitpid(self._process, 0)


class _Interpreter(_Worker):
    def __init__(self) -> None:
        # -P keeps the working directory, which may be a student's, off the path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOTSTRAP, str(os.getpid()), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        super().__init__(self._process.stdin, self._process.stdout)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


def _main(parent: int) -> None:
    _become_worker(parent)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # What a library prints must not pass for an answer.
    work = pickle.load(sys.stdin.buffer)
    _answer(None, answers)
    with suppress(EOFError, BrokenPipeError):
        _serve(work, sys.stdin.buffer, answers)


def _become_worker(parent: int) -> None:
    if sys.platform == "linux":  # Unlike a closed pipe, this also ends a worker that is stuck in C.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        if os.getppid() != parent:
            os._exit(1)
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):  # The host's handlers, and Ctrl-C, are for the parent to act on.
            signal.signal(number, signal.SIG_IGN)
    faulthandler.disable()  # A file that crashes the parser is no crash of the host's.
    bytes(30_000_000)  # Once it has freed a block this large, glibc stops returning each temporary array to the kernel.
    gc.disable()  # The work makes many objects and no cycles.


def _serve(work: BatchWork[Any, Any], questions: IO[bytes], answers: IO[bytes]) -> None:
    while True:
        batch = pickle.load(questions)
        try:
            _answer(work(batch), answers)
        except Exception as error:
            _answer(error, answers)


def _answer(answer: object, answers: IO[bytes]) -> None:
    answers.write(pickle.dumps(answer, pickle.HIGHEST_PROTOCOL))
    answers.flush()
