"""Zip, tar and 7z as folders. No member is ever written under its own name.

A zip's members are read on demand. Tar and 7z allow no cheap jumps, so one pass copies what may be needed.
"""

import copy
import io
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import IO, TYPE_CHECKING, Any

from indexer.errors import PlagindexError
from indexer.intake import limits
from indexer.intake.files.conventions import COMPILED_ENDINGS
from indexer.intake.files.names import is_ever_read
from indexer.intake.sources.disk import DiskFile
from indexer.intake.sources.spool import Spool
from indexer.intake.sources.tree import LINK, Leaf, Listing, PackedFile, Unreadable

if TYPE_CHECKING:  # Each format's library is imported when it is met.
    import zipfile

Members = Iterator[tuple[str, PackedFile | str | None]]

_ENCRYPTED = "encrypted; ask for a copy without a password"
_SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
_COMPRESSED_TAR = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ")
_FOREIGN = {b"Rar!": "RAR", b"\x28\xb5\x2f\xfd": "Zstandard", b"LZIP": "lzip", b"# v2 git": "git bundle"}
_COMPILED = tuple(COMPILED_ENDINGS)
_ZIP_ENCRYPTED = 0x1
_DEFLATE64 = 9


def starts_an_archive(head: bytes) -> bool:
    return head.startswith((b"PK\3\4", b"PK\5\6", _SEVEN_ZIP)) or _starts_a_tar(head)


def _starts_a_tar(head: bytes) -> bool:
    return head.startswith(_COMPRESSED_TAR) or head[257:262] == b"ustar"


class Unpacker:
    """Opens archives on one allowance, so that nesting does not multiply the limits."""

    def __init__(self, most_bytes: int, most_members: int) -> None:
        self._most_bytes, self._most_members = most_bytes, most_members
        self._bytes = self._members = 0

    @cached_property
    def _spool(self) -> Spool:
        return Spool()

    def open(self, archive: Leaf, all_compiled: bool = True) -> Listing:
        """Goes by the content, since students rename archives. Raises `Unreadable`.

        Without `all_compiled`, one compiled file stands for those beside it in a zip. A library has thousands.
        """
        with _failures_as_unreadable():
            stream = archive.open() if isinstance(archive, DiskFile) else self._seekable_copy(archive)
            head = stream.read(512)
            stream.seek(0)
            if head.startswith(_SEVEN_ZIP):
                members = self._seven_zip(stream)
            elif _starts_a_tar(head):
                members = self._tar(stream)
            elif foreign := next((name for magic, name in _FOREIGN.items() if head.startswith(magic)), None):
                raise Unreadable(f"{foreign} archives cannot be read; unpack it, or ask for a zip")
            else:
                members = self._zip(stream, all_compiled)
            return Listing(archive.name, archive.place, members)

    def _spend(self, size: int = 0, members: int = 0) -> None:
        if self._bytes + size > self._most_bytes:
            raise Unreadable(f"too large: unpacks to more than the limit of {limits.spelled(self._most_bytes)}")
        if self._members + members > self._most_members:
            raise Unreadable(f"too many members: the limit is {self._most_members:,}")
        self._bytes += size
        self._members += members

    def _seekable_copy(self, archive: Leaf) -> IO[bytes]:
        self._spend(archive.size())
        with archive.open() as stream:
            stored = self._spool.copy(stream, archive.size())
        assert stored.open
        return stored.open()

    def _zip(self, stream: IO[bytes], all_compiled: bool) -> Members:
        import zipfile

        from indexer.intake.sources.zip_names import paths_in

        archive = zipfile.ZipFile(stream)
        self._spend(members=len(archive.infolist()))
        compiled = set()
        for info, path in zip(archive.infolist(), paths_in(archive), strict=True):
            if stat.S_ISLNK(info.external_attr >> 16):
                yield path, LINK
                continue
            if not all_compiled and path.endswith(_COMPILED):
                if (kind := (path.replace("\\", "/").rpartition("/")[0], path.rpartition(".")[2])) in compiled:
                    continue
                compiled.add(kind)
            stamp = f"{info.CRC} {info.compress_size} {info.date_time} {info.flag_bits}"
            yield path, PackedFile(info.file_size, stamp, partial(_open_zip_member, archive, info))

    def _tar(self, stream: IO[bytes]) -> Members:
        import tarfile

        earlier: dict[str, PackedFile] = {}
        with tarfile.open(fileobj=stream, encoding="utf-8") as archive:
            try:
                for info in archive:
                    self._spend(info.size, 1)
                    if info.isreg():
                        data = archive.extractfile(info) if is_ever_read(info.name, info.size) else None
                        earlier[info.name] = self._spool.copy(data, info.size) if data else PackedFile(info.size)
                        yield info.name, earlier[info.name]
                    elif info.islnk():
                        yield info.name, earlier.get(info.linkname, LINK)
                    else:
                        yield info.name, None if info.isdir() else LINK if info.issym() else "not a regular file"
                # `tarfile` stops at a bad header without a word, and short of the compression's checksum.
                if archive.fileobj and archive.fileobj.read(limits.MB).strip(b"\0"):
                    raise tarfile.ReadError("bad header")
            except (tarfile.TarError, EOFError) as error:
                if not earlier:
                    raise
                yield "(the rest)", f"the archive is damaged or cut short from here on ({error})"

    def _seven_zip(self, stream: IO[bytes]) -> Members:
        import py7zr

        try:
            archive = py7zr.SevenZipFile(stream)
        except py7zr.PasswordRequired as error:
            raise Unreadable(_ENCRYPTED) from error
        with archive:
            if archive.needs_password():
                raise Unreadable(_ENCRYPTED)
            files = list(archive.files)
            self._spend(sum(file.uncompressed for file in files), len(files))
            wanted = set()
            for file in files:
                if file.is_directory or file.is_symlink:
                    yield file.filename, None if file.is_directory else LINK
                elif is_ever_read(file.filename, file.uncompressed):
                    wanted.add(file.filename)
                else:
                    yield file.filename, PackedFile(file.uncompressed)
            sink: Any = _SevenZipSink(self._spool)
            archive.extract(targets=wanted, factory=sink)
            sink.create(None)
            yield from sink.members


class _SevenZipSink:
    """Serves py7zr as both the factory and the file, as it writes one member after the other."""

    def __init__(self, spool: Spool) -> None:
        self.members: list[tuple[str, PackedFile]] = []
        self._spool = spool
        self._path: str | None = None

    def create(self, filename: str | None) -> "_SevenZipSink":
        stored = self._spool.cut()
        if self._path is not None:
            self.members.append((self._path, stored))
        self._path = filename
        return self

    def write(self, data: bytes) -> int:
        self._spool.write(data)
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        return 0

    def close(self) -> None:
        pass


class _ZipMember(io.BufferedIOBase):
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def read(self, size: int | None = -1) -> bytes:
        with _failures_as_unreadable():
            return self._stream.read(-1 if size is None else size)

    def close(self) -> None:
        self._stream.close()


def _open_zip_member(archive: "zipfile.ZipFile", info: "zipfile.ZipInfo") -> Any:
    if info.flag_bits & _ZIP_ENCRYPTED:
        raise Unreadable(_ENCRYPTED)
    with _failures_as_unreadable():
        return _ZipMember(_inflate64(archive, info) if info.compress_type == _DEFLATE64 else archive.open(info))


def _inflate64(archive: "zipfile.ZipFile", info: "zipfile.ZipInfo") -> IO[bytes]:
    """Windows writes large zips in this format, which `zipfile` can only hand over raw."""
    import zipfile

    import inflate64

    raw = copy.copy(info)
    raw.compress_type, raw.file_size = zipfile.ZIP_STORED, info.compress_size
    del raw.CRC
    inflater, spool, size, checksum = inflate64.Inflater(), Spool(), 0, 0
    with archive.open(raw) as stream:
        while size <= info.file_size and (chunk := stream.read(4096)):
            data = inflater.inflate(chunk)
            spool.write(data)
            size, checksum = size + len(data), zlib.crc32(data, checksum)
    stored = spool.cut()
    if checksum != info.CRC or not stored.open:
        raise zipfile.BadZipFile("bad CRC-32")
    return stored.open()


@contextmanager
def _failures_as_unreadable() -> Iterator[None]:
    try:
        yield
    except (Unreadable, PlagindexError):
        raise
    except NotImplementedError as error:
        raise Unreadable("compressed by a method that cannot be read; ask for a plain zip") from error
    except Exception as error:  # Given damaged input, the decompressors raise errors of every type.
        detail = str(error).partition("\n")[0].rstrip(":")[:100] or type(error).__name__
        raise Unreadable(f"the archive is damaged or cut short ({detail})") from error
