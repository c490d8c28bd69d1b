"""The private file that leads from aliases and anonymous case ids back to people."""

import base64
import csv
import io
import random
import secrets
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from indexer.catalog.stored import joined, party_of
from indexer.errors import InputError
from indexer.output_files import write_file
from indexer.report.escaping import for_spreadsheet
from indexer.results import Entry


class KeyRow(NamedTuple):
    alias: str
    collection: str
    name: str
    owners: str
    case_half: str = ""
    """This submission's half of a real case id, which anyone can compute from the class list."""
    anonymous_half: str = ""
    """What stands for it in anonymous output. It is random, so under another key an id names nobody."""
    secret: str = ""
    """Goes into the digests of the versions that a page shows, so that nobody can match them with the class's files."""


_HEADERS = (list(KeyRow._fields), list(KeyRow._fields[:4]))
"""Keys from release 0.1 have four columns."""


def extend_key(path: Path, entries: Sequence[Entry]) -> dict[str, KeyRow]:
    """Each entry's row, by its name. Earlier rows stay, so that earlier reports can still be decoded."""
    rows = _read(path)
    places = {(_as_saved(row.collection), _as_saved(row.name)): place for place, row in enumerate(rows)}
    exact = {(_as_saved(row.collection), _as_saved(row.name), row.case_half): place for place, row in enumerate(rows)}
    halves = {row.case_half: (row.anonymous_half, row.secret) for row in rows if row.case_half}
    versions: dict[tuple[str, str], list[Entry]] = {}
    number = max((int(row.alias[1:]) for row in rows), default=0)
    works: dict[int, tuple[str, str]] = {}
    # Numbers in the order of the class list would give the names away.
    for entry in random.SystemRandom().sample(entries, len(entries)):
        submission, half = entry.submission, party_of(entry.submission)
        work = submission.work_key, submission.origin
        versions.setdefault(work, []).append(entry)
        if len(versions[work]) > 1:
            continue
        identity = (_as_saved(submission.collection), _as_saved(submission.name))
        place = exact.get((*identity, half), places.get(identity))
        if place is None or place in works or rows[place].case_half not in ("", half):
            number, place = number + 1, len(rows)
            owners = ", ".join(f"{owner.name} ({owner.id})" if owner.id else owner.name for owner in submission.owners)
            rows.append(KeyRow(f"P{number:03}", *identity, owners))
        if half not in halves:
            halves[half] = base64.b32encode(secrets.token_bytes(5)).decode().lower(), f"s{secrets.token_hex(16)}"
        rows[place] = rows[place]._replace(case_half=half, anonymous_half=halves[half][0], secret=halves[half][1])
        works[place] = work
    write_file(path, (",".join(map(for_spreadsheet, row)) + "\n" for row in (KeyRow._fields, *rows)), private=True)
    return {name: row for place, work in works.items() for name, row in _rows_of(versions[work], rows[place])}


def _rows_of(versions: list[Entry], row: KeyRow) -> Iterator[tuple[str, KeyRow]]:
    """A work as another commit has it goes by the work's alias and a number: `P017@1`."""
    in_order = sorted(versions, key=lambda entry: (bool(entry.submission.version), not entry.under_check))
    for number, entry in enumerate(in_order, bool(in_order[0].submission.version)):
        yield entry.name, row._replace(alias=f"{row.alias}@{number}") if number else row


def real_halves(path: Path) -> dict[str, str]:
    """For `real_case_id`."""
    if not path.is_file():
        raise InputError(f"There is no key at {path}. Name the file that was written beside the anonymous report.")
    return {row.anonymous_half: row.case_half for row in _read(path) if row.case_half}


def real_keys(path: Path) -> dict[str, str]:
    """By alias, `collection/name`."""
    return {row.alias: f"{row.collection}/{row.name}" for row in _read(path)}


def version_secrets(path: Path) -> dict[str, str]:
    """By half of a real case id."""
    return {row.case_half: row.secret for row in _read(path) if row.case_half}


def real_case_id(case: str, halves: Mapping[str, str]) -> str:
    """An id that the key does not know stays as it is."""
    first, _, second = case.partition("-")
    return joined(halves[first], halves[second]) if first in halves and second in halves else case


def _as_saved(cell: str) -> str:
    saved = for_spreadsheet(unicodedata.normalize("NFC", cell))
    return "".join(next(csv.reader(io.StringIO(saved + ","))))


def _read(path: Path) -> list[KeyRow]:
    advice = "Move it away to start a new key."
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            header, *rows = [row for row in csv.reader(file) if any(row)] or _HEADERS[:1]
    except FileNotFoundError:
        return []
    except (OSError, UnicodeError, csv.Error) as error:
        raise InputError(f"Cannot read the key {path}: {error}. {advice}") from error
    if header not in _HEADERS or not all(len(row) == len(header) and row[0][1:].isdecimal() for row in rows):
        raise InputError(f"{path} is not a key as plagindex wrote it. {advice}")
    return [KeyRow(*row) for row in rows]
