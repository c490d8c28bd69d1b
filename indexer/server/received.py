"""Uploaded files, for intake. None is written to disk under a name of the caller's, and no name is ever opened."""

import threading
from collections.abc import Iterable
from io import BufferedReader
from typing import IO

from fastapi import HTTPException, UploadFile

from indexer.catalog.inbox import Handover, Parcel
from indexer.intake.discover import one_submission
from indexer.intake.files.names import FileType, composed, storable
from indexer.intake.files.sniffing import sniff
from indexer.intake.found import IntakeOptions, Loaded
from indexer.intake.limits import spelled
from indexer.intake.sources.spool import Window
from indexer.intake.sources.tree import Listing, Node, PackedFile, PackedLeaf, is_container
from indexer.server import limits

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
    return leaf


def query_of(uploads: list[UploadFile], intake: IntakeOptions) -> Node:
    """For a lookup."""
    node = node_of(uploads)
    if node.type is FileType.UNKNOWN:  # Such as a few pasted lines.
        node.type = FileType.CODE
    if is_container(node):  # Reading it twice costs little beside analysing all that it could unpack to.
        _require_within(_text_in(one_submission(node, intake, "").load()), limits.SUBMISSION_TEXT_BYTES)
    return node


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
        _require_within(text := text + _text_in(one), most_text)
        parcels.append(Parcel.wrapping(f"{handover.id}.{number:07}", one.submission, one.contents))
    return parcels


def _text_in(loaded: Loaded) -> int:
    return sum(len(content.text) for content in loaded.contents)


def _require_within(text: int, most: int) -> None:
    if text > most:
        raise HTTPException(413, f"Unpacked, this may hold at most {spelled(most)} of code. Send less at once.")
