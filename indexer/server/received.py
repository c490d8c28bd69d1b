"""Uploaded files, for intake. None is written to disk under a name of the caller's, and no name is ever opened."""

import threading
from collections.abc import Iterable
from io import BufferedReader
from typing import IO

from fastapi import HTTPException, UploadFile

from indexer.catalog.inbox import Handover, Parcel
from indexer.intake.files.names import FileType, composed, storable
from indexer.intake.files.sniffing import sniff
from indexer.intake.found import Loaded
from indexer.intake.limits import spelled
from indexer.intake.sources.spool import Window
from indexer.intake.sources.tree import Listing, Node, PackedFile, PackedLeaf

_LONGEST_PATH = 1000


def node_of(uploads: list[UploadFile]) -> Node:
    """One file as it is. Several, or one with a folder in its name, as a folder."""
    members = [(_path_of(upload), _packed(upload)) for upload in uploads]
    if len({path for path, _ in members}) < len(members):
        raise HTTPException(422, "Two files have the same name. Send each under its path, such as src/main.")
    if len(members) > 1 or "/" in members[0][0]:
        return Listing("upload", "upload", members)
    [(name, packed)] = members
    leaf = PackedLeaf(name, name, packed)
    sniff(leaf)
    if leaf.type is FileType.UNKNOWN:  # Such as a few pasted lines.
        leaf.type = FileType.CODE
    return leaf


def _path_of(upload: UploadFile) -> str:
    given = storable(composed(upload.filename or ""))[-_LONGEST_PATH:].replace("\\", "/").replace("\0", "")
    return "/".join(part for part in given.split("/") if part not in ("", ".", "..")) or "pasted"


def _packed(upload: UploadFile) -> PackedFile:
    size, lock = upload.size or 0, threading.Lock()

    def read_at(offset: int, length: int) -> bytes:
        with lock:
            upload.file.seek(offset)
            return upload.file.read(length)

    def opened() -> IO[bytes]:
        return BufferedReader(Window(read_at, 0, size))

    return PackedFile(size, "", opened)


def parcels_of(handover: Handover, loaded: Iterable[Loaded], most_text: int) -> list[Parcel]:
    parcels, text = [], 0
    for number, one in enumerate(loaded):
        text += sum(len(content.text) for content in one.contents)
        require_text_within(text, most_text)
        parcels.append(Parcel.wrapping(f"{handover.id}.{number:07}", one.submission, one.contents))
    return parcels


def require_text_within(text: int, most: int) -> None:
    if text > most:
        raise HTTPException(413, f"Unpacked, this may hold at most {spelled(most)} of code. Send less at once.")
