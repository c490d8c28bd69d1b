"""Dolos: any files, with their authors in `info.csv`. It has no accounts, so no id lasts."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import dropwhile
from pathlib import PurePosixPath
from typing import NamedTuple

from indexer.intake import limits
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import FileType, composed
from indexer.intake.layouts.identities import local_id
from indexer.intake.layouts.platforms.export import Export, Platform, iso_time
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Folder, Leaf, Node, Unreadable, listed
from indexer.model import Person

_INFO = "info.csv"


class _Author(NamedTuple):
    name: str
    number: str
    """Dodona adds the column `id`, which tells namesakes apart."""
    time: str


def _uploads(export: Export) -> list[Upload]:
    info = next((node for node in export.children if node.name == _INFO), None)
    authors = _authors_by_path(info) if isinstance(info, Leaf) else {}
    uploads = []
    for child in export.children if authors else ():
        if composed(child.name) in authors:
            for node, (name, number, time) in _authored(child, composed(child.name), authors):
                owner = Person(local_id(export.collection, f"{number}:{name}"), name)
                uploads.append(Upload(node, name, number, (owner,), "", time, time, child))
    return uploads


def _authors_by_path(info: Leaf) -> dict[str, set[_Author]]:
    """Of each file, and of each folder above one."""
    authors: dict[str, set[_Author]] = defaultdict(set)
    with suppress(Unreadable, csv.Error):
        for row in _rows(composed(decode(info.read(limits.TEXT_BYTES)))):
            if row.get("filename") and (name := " ".join(row.get("fullname", "").split())):
                path = PurePosixPath(row["filename"])
                for part in (path, *path.parents):
                    authors[str(part)].add(_Author(name, row.get("id", ""), iso_time(row.get("createdat", ""))))
    return authors


def _rows(text: str) -> Iterator[dict[str, str]]:
    """As a spreadsheet may have saved them: below a title, with any separator. Headings keep only their letters."""
    lines = dropwhile(lambda line: "filename" not in _letters(line), StringIO(text))
    header = next(lines, "")
    separator = max(",;\t", key=header.count)
    return csv.DictReader(
        lines, list(map(_letters, header.split(separator))), restval="", delimiter=separator, skipinitialspace=True
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _authored(node: Node, path: str, authors: dict[str, set[_Author]]) -> Iterator[tuple[Node, _Author]]:
    """What has no author stands for itself, as it would without the table."""
    known = authors.get(path, set())
    if len(known) == 1:
        yield node, min(known)
    elif known and isinstance(node, Folder) and path.count("/") < limits.FOLDER_DEPTH:
        for child in listed(node):
            yield from _authored(child, f"{path}/{composed(child.name)}", authors)
    elif node.type is not FileType.DATA:
        yield node, _Author(path, "", "")


PLATFORM = Platform("Dolos", _uploads, own_files=(_INFO,), unmistakable=True)
