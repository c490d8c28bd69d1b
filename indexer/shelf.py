"""Keeps objects out of memory, in a temporary file that has no name and ends with the process."""

import mmap
import pickle
import tempfile
import weakref
import zlib
from typing import Any


def boxed(value: object) -> bytes:
    """What a shelf takes. A worker can make it."""
    return zlib.compress(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), 1)


class Shelf:
    """Threads and forks may read at the same time, once nothing more is put."""

    def __init__(self, stored: bytes = b"") -> None:
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self.put(stored)

    def __reduce__(self) -> tuple[Any, ...]:
        return Shelf, (self._read(slice(None)),)

    def get(self, place: slice) -> Any:
        return pickle.loads(zlib.decompress(self._read(place)))

    def put(self, data: bytes) -> slice:
        """Returns its place."""
        start = self._file.tell()
        if self._file.write(data) != len(data):
            raise OSError("the temporary folder is full")
        return slice(start, start + len(data))

    def _read(self, place: slice) -> bytes:
        with mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:  # Forks would share a `seek`.
            return mapped[place]
