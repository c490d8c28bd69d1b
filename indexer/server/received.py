"""Uploaded files, for intake. None is written to disk under a name of the caller's, and no name is ever opened."""

import threading
from collections.abc import Iterable, Iterator
from io import BufferedReader
from typing import IO

from fastapi import HTTPException, UploadFile

from indexer.catalog.inbox import Handover, Parcel
from indexer.intake.discover import one_submission
from indexer.intake.files.names import FileType, composed, most_bytes, storable
from indexer.intake.files.sniffing import sniff, sniffed
from indexer.intake.found import IntakeOptions, Loaded
from indexer.intake.limits import ARCHIVE_DEPTH, SUBMISSION_MEMBERS, TEXT_BYTES, spelled
from indexer.intake.sources.archives import Unpacker
from indexer.intake.sources.spool import Window
from indexer.intake.sources.tree import (
    Folder,
    Leaf,
    Listing,
    Node,
    PackedFile,
    PackedLeaf,
    Unreadable,
    is_container,
    listed,
)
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


def submission_of(uploads: list[UploadFile], prose: bool = False) -> Node:
    """Refuses too much by the sizes that archives state, before any code is read."""
    node, text = node_of(uploads), 0
    unpacker = Unpacker(limits.SUBMISSION_UNPACKED_BYTES, SUBMISSION_MEMBERS)
    for leaf in _leaves(node, unpacker):
        is_read = leaf.type is FileType.CODE or (prose and leaf.type is FileType.TEXT)
        if is_read and leaf.size() <= most_bytes(leaf.name, leaf.type) == TEXT_BYTES:  # Not a notebook's pictures.
            _require_within(text := text + leaf.size(), limits.SUBMISSION_TEXT_BYTES)
    return node


def _leaves(node: Node, unpacker: Unpacker, archives: int = 0) -> Iterator[Leaf]:
    if isinstance(node, Folder):
        for child in sniffed(listed(node)):
            yield from _leaves(child, unpacker, archives)
    elif isinstance(node, Leaf) and node.type is not FileType.ARCHIVE:
        yield node
    elif isinstance(node, Leaf) and archives < ARCHIVE_DEPTH:
        try:
            listing = unpacker.open(node)
        except Unreadable as error:  # Any other fault is listed as skipped when the submission is read.
            if str(error).startswith(("too large", "too many")):
                raise HTTPException(413, f"{node.name}: {error}. Send less at once.") from None
        else:
            yield from _leaves(listing, unpacker, archives + 1)


def query_of(uploads: list[UploadFile], intake: IntakeOptions) -> Node:
    """For a lookup."""
    node = submission_of(uploads, intake.prose)
    if node.type is FileType.UNKNOWN:  # Such as a few pasted lines.
        node.type = FileType.CODE
    if is_container(node):  # Only reading tells how much text notebooks and documents hold.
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
