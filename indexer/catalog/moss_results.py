"""Keeps each result of a MOSS query as a zip file of its pages, until it expires or work that it shows is erased."""

import hashlib
import os
import time
import zipfile
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from indexer.catalog.catalog import Catalog
from indexer.catalog.traces import ErasedTraces
from indexer.errors import PlagindexError
from indexer.model import digest_of
from indexer.store.location import is_url

KEPT_SECONDS = 14 * 24 * 3600
_DRAFT_SECONDS = 3600
_ERASURES, _TRACES = "about/earlier erasures", "about/traces"
"""No page's name has a slash."""


def moss_folder(index_name: str) -> Path:
    """Beside the mirrors of remotes: a service's user may have no home, and `remove` may be run by another user."""
    if not is_url(index_name):
        return Path(index_name, "moss")
    from platformdirs import user_cache_path

    return user_cache_path("plagindex") / "moss" / digest_of(index_name.rstrip("/"))


class MossResults:
    """Each lists the erasures from before its query, and its own traces. A later erasure of one makes it void."""

    def __init__(self, index_name: str) -> None:
        self._folder = moss_folder(index_name)

    def store(
        self, number: str, pages: Iterable[tuple[str, str]], traces: Iterable[str], erasures: Iterable[str]
    ) -> None:
        path = self._path(number)
        draft = path.with_suffix(".draft")
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                    archive.writestr(_ERASURES, "\n".join(erasures))
                    archive.writestr(_TRACES, "\n".join(traces))
                    for name, page in pages:
                        archive.writestr(name, page.encode("utf-8", "replace"))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            raise PlagindexError(f"Cannot keep the result in {self._folder}: {error.strerror}.") from error
        finally:
            with suppress(OSError):
                draft.unlink()

    def page(self, number: str, name: str, opened: Callable[[], AbstractContextManager[Catalog]]) -> bytes | None:
        """A wrong address is not worth opening the index."""
        with suppress(FileNotFoundError, KeyError):
            if not _is_old(path := self._path(number), KEPT_SECONDS):
                with opened() as catalog:
                    if _is_void(path, catalog):
                        return None
                with zipfile.ZipFile(path) as archive:
                    return archive.read(name)
        return None

    def expire(self, catalog: Catalog) -> None:
        """A draft is being written, unless it was left by a server that was killed."""
        for path in self._folder.glob("*"):
            with suppress(FileNotFoundError):
                is_draft = path.suffix == ".draft"
                if _is_old(path, _DRAFT_SECONDS if is_draft else KEPT_SECONDS) or (
                    not is_draft and _is_void(path, catalog)
                ):
                    path.unlink()
        ErasedTraces(catalog).expire(2 * KEPT_SECONDS)  # By then every result from before them has gone.

    def _path(self, number: str) -> Path:
        return self._folder / f"{hashlib.sha256(number.encode('utf-8', 'replace')).hexdigest()}.zip"


def _is_void(path: Path, catalog: Catalog) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            erased = ErasedTraces(catalog).since(archive.read(_ERASURES).decode().split())
            return bool(erased) and not erased.isdisjoint(archive.read(_TRACES).decode().split())
    except (zipfile.BadZipFile, KeyError):
        return True


def _is_old(path: Path, seconds: int) -> bool:
    return time.time() - path.stat().st_mtime > seconds
