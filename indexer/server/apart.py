"""Runs long work in a process of its own. In a thread, every request would take turns with it at the interpreter."""

import threading
import traceback
from collections.abc import Callable
from typing import TypeVar

from indexer.errors import PlagindexError
from indexer.workers import in_workers

Outcome = TypeVar("Outcome")


def run_apart(work: Callable[[], Outcome]) -> Outcome:
    """`work` and its outcome have to pickle. The process ends with the work, or with the server."""
    [(_, outcome)] = in_workers(_outcomes, [[work]], threading.TIMEOUT_MAX, fork=False)
    if outcome is None:
        raise PlagindexError("Its process was killed, perhaps for lack of memory. Free some, and ask again.")
    return outcome


def _outcomes(batch: list[Callable[[], Outcome]]) -> list[Outcome]:
    try:
        return [work() for work in batch]
    except Exception as error:
        error.add_note(traceback.format_exc())  # Pickling drops the traceback.
        raise
