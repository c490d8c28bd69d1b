"""Failures of SQLite, Tantivy and the file system, as messages."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from indexer.errors import StoreError

_ADVICE = {
    ("disk is full", "no space left", "file too large", "quota", "disk i/o"): (
        "Check that its disk has space, then run the command again: nothing indexed is lost."
    ),
    ("permission denied", "readonly", "read-only", "unable to open"): (
        "Run the command as the index's owner, on a disk that can be written."
    ),
    ("locked",): "Another command is writing to it. Try again when that has finished.",
}


def is_tantivy_failure(error: BaseException) -> bool:
    # Rust panics arrive as a BaseException whose class cannot be imported.
    return isinstance(error, ValueError) or type(error).__name__ == "PanicException"


@contextmanager
def explained(folder: Path, otherwise: str) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        if not (isinstance(error, sqlite3.Error | OSError) or is_tantivy_failure(error)):
            raise
        cause = str(error).rstrip(".")
        known = (advice for signs, advice in _ADVICE.items() if any(sign in cause.lower() for sign in signs))
        raise StoreError(f"Cannot use the index at {folder}: {cause}. {next(known, otherwise)}") from error
