"""Keeps each result as one zip file of its pages, outside the index, until it expires or someone is erased."""

import hashlib
import os
import time
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from indexer.catalog.moss_folder import moss_folder
from indexer.errors import PlagindexError
from indexer.model import digest_of
from indexer.server import limits


class MossResults:
    """A file's name ends in a digest of what had been erased when its query came. After another erasure it is void."""

    def __init__(self, index_name: str) -> None:
        self._folder = moss_folder(index_name)

    def store(self, number: str, pages: Iterable[tuple[str, str]], removals: frozenset[str]) -> None:
        path = self._path(number, removals)
        draft = path.with_name(f"draft-{path.name}")
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                    for name, page in pages:
                        archive.writestr(name, page.encode("utf-8", "replace"))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            raise PlagindexError(f"Cannot keep the result in {self._folder}: {error.strerror}.") from error
        finally:
            draft.unlink(missing_ok=True)

    def page(self, number: str, name: str, removals: Callable[[], frozenset[str]]) -> bytes | None:
        """`removals` reads the index, which a wrong address is not worth."""
        with suppress(FileNotFoundError, KeyError):
            if any(self._folder.glob(f"{_hashed(number)}.*")) and not _is_old(path := self._path(number, removals())):
                with zipfile.ZipFile(path) as archive:
                    return archive.read(name)
        return None

    def expire(self, removals: frozenset[str]) -> None:
        for path in self._folder.glob("*"):
            with suppress(FileNotFoundError):
                if path.suffix != _ending(removals) or _is_old(path):
                    path.unlink()

    def _path(self, number: str, removals: frozenset[str]) -> Path:
        return self._folder / f"{_hashed(number)}{_ending(removals)}"


def _hashed(number: str) -> str:
    return hashlib.sha256(number.encode("utf-8", "replace")).hexdigest()


def _ending(removals: frozenset[str]) -> str:
    return f".{digest_of(*sorted(removals))}"


def _is_old(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > limits.MOSS_DAYS * 24 * 3600
