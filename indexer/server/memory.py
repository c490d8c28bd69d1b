"""Keeps the memory of a process that runs for weeks level."""

import gc

from indexer.heap import return_free_memory, tune_heap


def prepare_for_a_long_run() -> None:
    """Call it before any thread starts."""
    gc.freeze()
    gc.set_threshold(20_000, 5, 5)  # A command hardly collects, as it ends before the cycles of old results add up.
    tune_heap()


def free_old_results() -> None:
    """They are cycles that hold large arrays, and the collector goes by the number of objects, not by their size."""
    gc.collect()
    return_free_memory()
