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
from indexer.server import limits

_DRAFT_SECONDS = 3600
_REMOVALS = "erased before/marks"
"""No page's name has a slash."""


class MossResults:
    """Each lists what had been erased when its query came. Once anything else is erased, it is void."""

    def __init__(self, index_name: str) -> None:
        self._folder = moss_folder(index_name)

    def store(self, number: str, pages: Iterable[tuple[str, str]], removals: frozenset[str]) -> None:
        path = self._path(number)
        draft = path.with_suffix(".draft")
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                    archive.writestr(_REMOVALS, "\n".join(removals))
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
            if not _is_old(path := self._path(number)) and not _is_void(path, removals()):
                with zipfile.ZipFile(path) as archive:
                    return archive.read(name)
        return None

    def expire(self, removals: frozenset[str]) -> None:
        """A draft is being written, unless it was left by a server that was killed."""
        for path in self._folder.glob("*"):
            with suppress(FileNotFoundError):
                is_draft = path.suffix == ".draft"
                if _is_old(path, _DRAFT_SECONDS) if is_draft else _is_old(path) or _is_void(path, removals):
                    path.unlink()

    def _path(self, number: str) -> Path:
        return self._folder / f"{hashlib.sha256(number.encode('utf-8', 'replace')).hexdigest()}.zip"


def _is_void(path: Path, removals: frozenset[str]) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return not removals.issubset(archive.read(_REMOVALS).decode().split("\n"))
    except (zipfile.BadZipFile, KeyError):
        return True


def _is_old(path: Path, seconds: int = limits.MOSS_DAYS * 24 * 3600) -> bool:
    return time.time() - path.stat().st_mtime > seconds
