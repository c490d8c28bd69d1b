"""An index in a folder: SQLite is the record, and a Tantivy index is derived from it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from indexer.errors import InputError, StoreError
from indexer.store.contract import AWAITED_SECONDS, SearchIndex
from indexer.store.embedded.failures import explained
from indexer.store.embedded.ownership import return_to_owner
from indexer.store.embedded.records import FILE_NAME, SqliteRecords
from indexer.store.embedded.search import TantivySearch

_ELSEWHERE = "Give --index another folder."
_LOCK_SECONDS = 0.2


class EmbeddedStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._locked = False
        self.records = SqliteRecords(folder)
        self.search = TantivySearch(folder / "search")

    @contextmanager
    def lock(self, collection: str | None, awaited: bool = False) -> Iterator[None]:
        if self._locked:
            yield
            return
        with ExitStack() as held:
            # Every writer passes the gate, and an awaited one keeps it shut until it has finished.
            gate = held.enter_context(
                closing(self._take_lock("gate.lock", _LOCK_SECONDS if awaited else AWAITED_SECONDS))
            )
            held.enter_context(closing(self._take_lock("writer.lock", _LOCK_SECONDS)))
            if not awaited:
                gate.close()
            self._locked = True
            try:
                yield
            finally:
                self._locked = False
                return_to_owner(self._folder / FILE_NAME)

    def _take_lock(self, name: str, seconds: float) -> sqlite3.Connection:
        """SQLite's file lock dies with its process and, unlike `flock`, is not inherited by forked workers."""
        with explained(self._folder, f"Delete {name} in that folder."):
            lock = sqlite3.connect(self._folder / name, timeout=seconds, isolation_level=None)
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
            except sqlite3.Error as error:
                lock.close()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise StoreError(
                    f"Another command is writing to the index at {self._folder}. Try again when it has finished."
                ) from error
        return lock

    def rebuild(self, catch_up: Callable[[SearchIndex], None]) -> None:
        with self.lock(None):
            self.search.rebuild(catch_up)

    def erase_deleted(self, catch_up: Callable[[SearchIndex], None]) -> None:
        with self.lock(None):
            self.search.rebuild(catch_up)  # Tantivy's Python binding cannot be told to merge a segment.
            self.records.erase_deleted()

    def close(self) -> None:
        self.search.close()
        self.records.close()


def open_embedded(folder: Path, create: bool) -> EmbeddedStore:
    with explained(folder, _ELSEWHERE):
        if not (folder / FILE_NAME).exists():
            _create(folder, create)
    return EmbeddedStore(folder)


def _create(folder: Path, allowed: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and an index is a folder. {_ELSEWHERE}")
    # lost+found marks a volume that was made for the index.
    if folder.exists() and any(path.name not in ("lost+found", FILE_NAME) for path in folder.iterdir()):
        raise InputError(f"{folder} is not an index: it holds other files. Give --index an index, or a new folder.")
    if not allowed:
        raise InputError(f"There is no index at {folder}. Create one with `plagindex index PATH`, or give --index.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.chmod(0o700)
    (folder / FILE_NAME).touch(mode=0o600)
