"""The records, in one SQLite file."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from indexer.batching import batches
from indexer.errors import StoreError
from indexer.store.contract import Record
from indexer.store.embedded.failures import explained

FILE_NAME = "records.sqlite"
_APPLICATION_ID = int.from_bytes(b"plag")
_PARAMETERS = 500
_READING_KB, _WRITING_KB = 2_000, 64_000
"""Of cache. A write changes index pages at random, and each that leaves the cache is written once more."""
_SCHEMA = f"""
PRAGMA page_size = 16384;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (
    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, key TEXT NOT NULL, tags TEXT NOT NULL, value BLOB NOT NULL,
    UNIQUE (kind, key)
);
CREATE TABLE IF NOT EXISTS tags (hash INTEGER, record INTEGER, PRIMARY KEY (hash, record)) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
COMMIT;
"""


def _hash(kind: str, tag: str) -> int:
    return int.from_bytes(hashlib.blake2b(f"{kind}\0{tag}".encode(), digest_size=6).digest(), signed=True)


class SqliteRecords:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with self._explained():
            self._database = sqlite3.connect(folder / FILE_NAME, timeout=60, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self._database.close()
                raise

    def _prepare(self) -> None:
        application, tables = self._database.execute(
            "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
        ).fetchone()
        if not tables:
            self._database.executescript(_SCHEMA)
        elif application != _APPLICATION_ID:
            raise StoreError(f"{self._folder / FILE_NAME} belongs to another program. Give --index another folder.")
        self._database.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;")

    def get(self, kind: str, keys: Iterable[str]) -> dict[str, bytes]:
        return dict(self._select("SELECT key, value FROM records WHERE kind = ? AND key IN", list(keys), kind))

    def find(self, kind: str, tags: Iterable[str] | None = None) -> Iterator[Record]:
        # No cursor stays open between records, so the caller may write as it reads.
        wanted = None if tags is None else set(tags)
        if wanted is None:
            with self._explained():
                numbers = sorted(
                    row for (row,) in self._database.execute("SELECT id FROM records WHERE kind = ?", [kind])
                )
        else:
            hashes = [_hash(kind, tag) for tag in wanted]
            numbers = sorted({row for (row,) in self._select("SELECT record FROM tags WHERE hash IN", hashes)})
        for key, value, listed in self._select(
            "SELECT key, value, tags FROM records WHERE +kind = ? AND id IN", numbers, kind
        ):
            carried = tuple(json.loads(listed))
            if wanted is None or not wanted.isdisjoint(carried):
                yield Record(key, value, carried)

    def keys(self, kind: str) -> Iterator[str]:
        with self._explained():
            return iter([key for (key,) in self._database.execute("SELECT key FROM records WHERE kind = ?", [kind])])

    def put(self, kind: str, records: Iterable[Record]) -> None:
        latest = {record.key: record for record in records}
        if not latest:
            return
        with self._transaction():
            (first,) = self._database.execute("SELECT coalesce(max(id), 0) + 1 FROM records").fetchone()
            # A replaced record keeps its row, so that a `find` under way does not miss it.
            rows = self._delete(kind, list(latest))
            numbered = [(rows.get(record.key, new), record) for new, record in enumerate(latest.values(), first)]
            self._database.executemany(
                "INSERT INTO records VALUES (?, ?, ?, ?, ?)",
                ((row, kind, record.key, json.dumps(record.tags), record.value) for row, record in numbered),
            )
            self._database.executemany(
                "INSERT OR IGNORE INTO tags VALUES (?, ?)",
                sorted((_hash(kind, tag), row) for row, record in numbered for tag in record.tags),
            )

    def delete(self, kind: str, keys: Iterable[str]) -> None:
        if doomed := list(keys):
            with self._transaction():
                self._delete(kind, doomed)

    def erase_deleted(self) -> None:
        with self._explained():
            self._database.execute("VACUUM")
            busy, _, _ = self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if busy:
                raise sqlite3.OperationalError("its log is locked")

    def close(self) -> None:
        self._database.close()

    def _delete(self, kind: str, keys: Sequence[str]) -> dict[str, int]:
        rows = list(self._select("SELECT key, id, tags FROM records WHERE kind = ? AND key IN", keys, kind))
        self._database.executemany("DELETE FROM records WHERE id = ?", ([row] for _, row, _ in rows))
        self._database.executemany(
            "DELETE FROM tags WHERE hash = ? AND record = ?",
            ((_hash(kind, tag), row) for _, row, tags in rows for tag in json.loads(tags)),
        )
        return {key: row for key, row, _ in rows}

    def _select(self, statement: str, choices: Sequence[object], *parameters: object) -> Iterator[Any]:
        for some in batches(choices, _PARAMETERS):
            with self._explained():
                rows = self._database.execute(f"{statement} ({','.join('?' * len(some))})", [*parameters, *some])
                fetched = rows.fetchall()
            yield from fetched

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explained(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self._database.execute(f"PRAGMA cache_size = -{_WRITING_KB}")
            try:
                yield
            finally:
                self._database.execute(f"PRAGMA cache_size = -{_READING_KB}")

    def _explained(self) -> AbstractContextManager[None]:
        return explained(self._folder, f"Restore {FILE_NAME} from a backup, or index into a new folder.")
