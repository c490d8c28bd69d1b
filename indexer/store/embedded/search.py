"""The search index on disk: a Tantivy folder, and a pointer file that names it and the generations it reflects."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypedDict

import numpy as np
import tantivy
from numpy.typing import NDArray

from indexer.fields import FIELDS, Terms
from indexer.retrieval.engine import Document, Hit, Query, Size
from indexer.store.contract import SearchIndex
from indexer.store.embedded.engine import SCHEMA, Snapshot, key_of, tantivy_document
from indexer.store.embedded.failures import explained, is_tantivy_failure

_WRITER_BYTES = 96_000_000
_WORTH_THREADS = 16


class _Pointer(TypedDict):
    folder: str
    fields: list[str]
    generations: dict[str, int]


class TantivySearch:
    """Every call sees the latest commit. An index that is missing or cannot be opened counts as lost, so as empty."""

    def __init__(self, root: Path, pointer_name: str = "current.json") -> None:
        self._root = root
        self._pointer_file = root / pointer_name
        self._opened: tuple[tuple[Path, bytes], Snapshot] | None = None

    def size(self) -> Size:
        with self._reading() as snapshot:
            return snapshot.size()

    def count(self, terms: Terms) -> NDArray[np.int64]:
        with self._reading() as snapshot:
            return snapshot.count(terms)

    def search(self, queries: Sequence[Query], limit: int, outside: str | None = None) -> list[list[Hit]]:
        with self._reading() as snapshot:
            answer = partial(snapshot.search, limit=limit, outside=outside)
            if len(queries) < _WORTH_THREADS:
                return list(map(answer, queries))
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:  # Tantivy searches without Python's lock.
                return list(pool.map(answer, queries))

    def documents(self, collection: str) -> dict[str, frozenset[str]]:
        with self._reading() as snapshot:
            return snapshot.documents(collection)

    def generations(self) -> dict[str, int]:
        with self._explained():
            current = self._current()
        return current[0]["generations"] if current else {}

    def update(self, collection: str, generation: int, add: Iterable[Document], drop: Iterable[str] = ()) -> None:
        with self._explained():
            pointer = self._writable()
            documents, dropped = iter(add), list(drop)
            first = next(documents, None)
            if first or dropped:
                with self._writer(pointer) as writer:
                    for document in chain([first] if first else [], documents):
                        writer.delete_documents_by_term("key", key_of(collection, document.digest))
                        writer.add_document(tantivy_document(collection, document))
                    for digest in dropped:
                        writer.delete_documents_by_term("key", key_of(collection, digest))
            pointer["generations"][collection] = generation
            self._point(pointer)

    def forget(self, collection: str) -> None:
        with self._explained():
            pointer = self._writable()
            pointer["generations"].pop(collection, None)
            self._point(pointer)
            with self._writer(pointer) as writer:
                writer.delete_documents_by_term("collection", collection)

    def rebuild(self, catch_up: Callable[[SearchIndex], None]) -> None:
        following = TantivySearch(self._root, "next.json")
        self._sweep()
        try:
            with self._explained():
                following._writable()
            catch_up(following)
            with self._explained():
                self._point(following._writable())
        finally:
            following.close()
            self._sweep()

    def _sweep(self) -> None:
        """Deletes all but the current index: replaced ones, and what an interrupted rebuild left."""
        with self._explained():
            pointer = self._pointer()
            kept = (self._pointer_file.name, pointer["folder"]) if pointer else ()
            for path in self._root.glob("*"):
                if path.name not in kept:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()

    def close(self) -> None:
        self._opened = None

    def _pointer(self) -> _Pointer | None:
        try:
            pointer: _Pointer = json.loads(self._pointer_file.read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        return pointer if pointer["fields"] == list(FIELDS) else None

    def _point(self, pointer: _Pointer) -> None:
        draft = self._pointer_file.with_suffix(".draft")
        with draft.open("w", encoding="ascii") as file:
            json.dump(pointer, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._pointer_file)

    def _current(self) -> tuple[_Pointer, Snapshot] | None:
        while pointer := self._pointer():
            try:
                return pointer, self._snapshot(self._root / pointer["folder"])
            except BaseException as error:
                if not (isinstance(error, FileNotFoundError) or is_tantivy_failure(error)) or "os error 13" in str(
                    error
                ):
                    raise
                if self._pointer() == pointer:  # Otherwise a rebuild has just replaced it.
                    break
        return None

    def _snapshot(self, folder: Path) -> Snapshot:
        while True:
            commit = folder, (folder / "meta.json").read_bytes()
            if self._opened and self._opened[0] == commit:
                return self._opened[1]
            has_deleted = any(segment["deletes"] for segment in json.loads(commit[1])["segments"])
            self._opened = commit, Snapshot(_open(folder).searcher(), has_deleted)

    @contextmanager
    def _reading(self) -> Iterator[Snapshot]:
        with self._explained():
            current = self._current()
            if current is None and self._opened:
                raise ValueError("its search index has vanished")
            yield current[1] if current else Snapshot(tantivy.Index(SCHEMA).searcher(), has_deleted=False)

    def _writable(self) -> _Pointer:
        if current := self._current():
            return current[0]
        pointer = _Pointer(folder=os.urandom(6).hex(), fields=list(FIELDS), generations={})
        self._root.mkdir(mode=0o700, exist_ok=True)
        (self._root / pointer["folder"]).mkdir(mode=0o700)
        tantivy.Index(SCHEMA, str(self._root / pointer["folder"]))
        self._point(pointer)
        return pointer

    @contextmanager
    def _writer(self, pointer: _Pointer) -> Iterator[tantivy.IndexWriter]:
        folder = self._root / pointer["folder"]
        self._opened = None
        # The store's lock admits one writer. Tantivy's own may still be held by a killed writer's forked children.
        (folder / ".tantivy-writer.lock").unlink(missing_ok=True)
        # A commit that was cut short can leave a file of deletions, under the very name that its rerun will want.
        committed = json.loads((folder / "meta.json").read_bytes())["opstamp"]
        for deletions in folder.glob("*.*.del"):
            if int(deletions.name.split(".")[1]) > committed:
                deletions.unlink()
        writer = _open(folder).writer(_WRITER_BYTES, num_threads=1)
        try:
            yield writer
            writer.commit()
            writer.wait_merging_threads()
        finally:
            del writer

    def _explained(self) -> AbstractContextManager[None]:
        return explained(self._root.parent, "Run `plagindex reindex --rebuild`.")


def _open(folder: Path) -> tantivy.Index:
    index = tantivy.Index.open(str(folder))
    index.config_reader("manual")  # Ends the thread that watches for commits.
    return index
