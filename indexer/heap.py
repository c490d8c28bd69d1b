"""Settings of glibc's allocator for a process of our own. A program that uses the API keeps its own."""

import ctypes
import platform

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def tune_heap() -> None:
    """Call it before any thread starts."""
    if _GLIBC:
        _GLIBC.mallopt(_ARENA_MAX, 1)  # Else each thread has a heap, which stays as large as its largest work.
        # Large arrays go back to the kernel when they are freed. Small ones come and go too often for that.
        _GLIBC.mallopt(_MMAP_THRESHOLD, 4_000_000)
        _GLIBC.mallopt(_TRIM_THRESHOLD, 60_000_000)


def return_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
