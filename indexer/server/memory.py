"""Keeps the memory of a process that runs for weeks level."""

import ctypes
import gc
import platform

_M_ARENA_MAX = -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def prepare_for_a_long_run() -> None:
    """Call it before any thread starts."""
    gc.freeze()
    gc.set_threshold(20_000, 5, 5)  # A command hardly collects, as it ends before the cycles of old results add up.
    if _GLIBC:  # Else each thread has a heap of its own, which stays as large as its largest request.
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def free_old_results() -> None:
    """They are cycles that hold large arrays, and the collector goes by the number of objects, not by their size."""
    gc.collect()
    return_free_memory()


def return_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
