"""Where unpacked bytes wait: in memory while they are few, then in a temporary file that has no name."""

import hashlib
import io
import threading
import weakref
from collections.abc import Callable
from functools import partial
from typing import IO, Any

from indexer.errors import PlagindexError
from indexer.intake import limits
from indexer.intake.sources.tree import PackedFile


class Window(io.RawIOBase):
    """A seekable view of a range of bytes."""

    def __init__(self, read_at: Callable[[int, int], bytes], start: int, size: int) -> None:
        self._read_at, self._start, self._size = read_at, start, size
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = (0, self._position, self._size)[whence] + offset
        if position < 0:
            raise OSError("seek before the start")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        size = min(len(buffer), self._size - self._position)
        data = self._read_at(self._start + self._position, size) if size > 0 else b""
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


class Spool:
    def __init__(self) -> None:
        import tempfile

        self._file = tempfile.SpooledTemporaryFile(16 * limits.MB, buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        self._start = self._end = 0
        self._hash = hashlib.blake2b(digest_size=12)

    def write(self, data: bytes | bytearray) -> None:
        try:
            with self._lock:
                self._file.seek(self._end)
                rest = memoryview(data)
                while rest:
                    rest = rest[self._file.write(rest) :]
        except OSError as error:
            # Not the fault of the file at hand, so it must not be recorded as unreadable.
            raise PlagindexError(
                f"Cannot unpack into the temporary folder: {error.strerror}. Free some space, or set TMPDIR."
            ) from error
        self._end += len(data)
        self._hash.update(data)

    def cut(self) -> PackedFile:
        """All that was written since the last cut, as one file."""
        size = self._end - self._start
        stored = PackedFile(size, self._hash.hexdigest(), partial(self._open, self._start, size))
        self._start, self._hash = self._end, hashlib.blake2b(digest_size=12)
        return stored

    def copy(self, stream: IO[bytes], size: int) -> PackedFile:
        self.cut()  # Leaves behind what a failed copy wrote.
        while size > 0 and (chunk := stream.read(min(size, limits.MB))):
            self.write(chunk)
            size -= len(chunk)
        return self.cut()

    def _open(self, start: int, size: int) -> IO[bytes]:
        return io.BufferedReader(Window(self._read_at, start, size))

    def _read_at(self, offset: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)
