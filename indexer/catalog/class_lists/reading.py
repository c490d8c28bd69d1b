"""From a CSV file to the students that it lists."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from indexer.catalog.class_lists.columns import Column, Columns, columns_of
from indexer.catalog.class_lists.listed import ListedStudent, Work, squashed
from indexer.catalog.class_lists.times import read_times
from indexer.errors import InputError
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import unused
from indexer.intake.sources.tree import Unreadable

_MOST_BYTES = 50_000_000
_TITLE_ROWS = 20
_NOBODY = frozenset(("pointspossible", "teststudent", "total", "totals", "average", "overallaverage"))
_NO_VALUE = frozenset(("", "na", "none", "null", "nan", "tbd", "nogroup", "noteam", "defaultgroup", "unassigned"))
_NO_TEAM = re.compile(
    "0|no|false|x|solo|alone|individual(ly)?|single|self|nopartner|pending|unknown"
    "|keine?|allein|einzeln|aucune?|seul|ningun[oa]|geen"
)
"""What is written for those who work alone. A formula that looks up an empty cell gives 0."""
_FORMULA_ERROR = re.compile(r"#[^\W\d]{2}.*[!?]|#NV|Err:\d+")
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0{1,2}|(\d{1,3}(?:[ ,.'’]\d{3})+)")


class _Row(NamedTuple):
    name: str
    ids: tuple[str, ...]
    sections: tuple[str, ...]
    work: Work


def read_class_list(path: str) -> tuple[list[ListedStudent], list[str]]:
    """With notes for the reader, which name nobody."""
    text, notes = _text(path)
    columns, table = _table(text, path)
    rows = [row for cells in table if (row := _row(cells, columns))]
    if not rows:
        raise InputError(f"The class list {path} has headings and no students. Check that it is the right file.")
    alone = {_section_key(row.sections[0]) for row in rows if len(row.sections) == 1}
    rows = [row._replace(sections=tuple(part for one in row.sections for part in _parts(one, alone))) for row in rows]
    times, doubt = read_times(row.work.time for row in rows)
    notes += [f"The class list's times are not used: {doubt}. Write them like 2026-03-01 14:05."] * bool(doubt)
    if Column.GROUP in columns and Column.TEAM not in columns:
        notes.append("The class list's groups count as sections. If their members worked together, head them Team.")
    by_person: dict[object, list[_Row]] = defaultdict(list)
    for row in rows:
        # Without an id, two rows of one name are two people, unless rows stand for files or assignments.
        is_known = row.ids or (row.name and (row.work.file or row.work.assignment))
        by_person[(row.name, row.ids) if is_known else row].append(row)
    uses = Counter(section for row in rows for section in row.sections)
    spelling = {_section_key(section): section for section, _ in reversed(uses.most_common())}
    students, taken = [], dict[str, int]()
    for own in by_person.values():
        name, ids, _, work = own[0]
        sections = list(dict.fromkeys(spelling[_section_key(each)] for row in own for each in row.sections))
        works = [row.work._replace(time=times.get(row.work.time, "")) for row in own]
        alias = unused(ids[0] if ids else name or work.file, taken)
        students.append(ListedStudent(alias, name, ids, sections, list(dict.fromkeys(works))))
    return students, notes


def _text(path: str) -> tuple[str, list[str]]:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise InputError(f"The class list {path} is over {_MOST_BYTES // 10**6} MB. Delete the columns of grades.")
        if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
            raise Unreadable("a workbook")
        is_guessed = b"\0" not in data and "\ufffd" in data.decode(errors="replace")
        return decode(data), ["Accents in the class list may be misread. Save it as CSV UTF-8."] * is_guessed
    except OSError as error:
        raise InputError(f"Cannot read the class list {path}: {error.strerror}. Check the path.") from error
    except Unreadable as error:
        raise InputError(f"The class list {path} is {error}. Save it as CSV.") from error


def _table(text: str, path: str) -> tuple[Columns, list[list[str]]]:
    """The separator and the row of headings are those under which most headings are known."""

    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)

    best: tuple[int, Columns, str, int] = 0, {}, "", 0
    for separator in ",;\t|":
        with suppress(csv.Error):
            for number, cells in enumerate(islice(rows(separator), _TITLE_ROWS)):
                columns = columns_of(cells)
                if (known := sum(map(len, columns.values()))) > best[0]:
                    best = known, columns, separator, number
    _, columns, separator, start = best
    if not columns:
        raise InputError(
            f"The class list {path} has no heading that says who a row is, such as Name, Username, Email or ID. "
            "Add one: docs/people.md lists them."
        )
    try:
        headings, *table = islice(rows(separator), start, None)
    except csv.Error as error:
        raise InputError(f"The class list {path} is not a whole CSV file: {error}. Save it again.") from error
    for number, cells in enumerate(table, start + 2):
        if any(map(str.strip, cells[len(headings) :])):
            raise InputError(
                f"Row {number} of the class list {path} has more cells than there are headings. "
                f"Put quotes around a value that holds {separator!r}."
            )
        if any(
            cells[place].count(separator) >= len(headings) - 1 and "\n" in cells[place].strip()
            for place in chain(*columns.values())
            if place < len(cells)
        ):
            raise InputError(f"Row {number} of the class list {path} opens a quote and does not close it.")
    return columns, [cells for cells in table if cells != headings]


def _row(cells: list[str], columns: Columns) -> _Row | None:
    def values(*kinds: Column) -> list[str]:
        places = (place for kind in kinds for place in columns.get(kind, ()) if place < len(cells))
        return [value for place in places if (value := _plain(cells[place]))]

    def first(kind: Column) -> str:
        return next(iter(values(kind)), "")

    label, labelled_ids = first(Column.LABEL), []
    if " " not in label:
        label, labelled_ids = "", [label]
    parts = " ".join(filter(None, (first(Column.GIVEN_NAME), first(Column.FAMILY_NAME))))
    name = _in_spoken_order(first(Column.NAME) or parts or label or first(Column.PROFILE_NAME))
    ids = tuple(dict.fromkeys(filter(None, map(_id, (*values(Column.ID), *labelled_ids)))))
    if squashed(name) in _NOBODY or (not name and ids and squashed(ids[0]) in _NOBODY):
        return None
    if not (squashed(name) or ids or first(Column.FILE)) or any(id.endswith("_previewuser") for id in ids):
        return None
    sections = [part for value in values(Column.SECTION, Column.GROUP) for part in _sections(value)]
    team = first(Column.TEAM)
    team = team if _is_given(team) and not _NO_TEAM.fullmatch(squashed(team)) else ""
    work = Work(first(Column.ASSIGNMENT), team, first(Column.FILE).replace("\\", "/"), first(Column.TIME))
    return _Row(name, ids, tuple(filter(_is_given, sections)), work)


def _plain(cell: str) -> str:
    """Without what keeps a spreadsheet from taking it for a number, and without invisible differences."""
    text = " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\u200e\u200f\u2060\ufeff\x1a]", "", cell)).split())
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")


def _is_given(value: str) -> bool:
    return squashed(value) not in _NO_VALUE and not _FORMULA_ERROR.fullmatch(value)


def _id(value: str) -> str:
    """A number that a spreadsheet has rounded is nobody's."""
    if _ROUNDED_NUMBER.fullmatch(value) or not _is_given(value):
        return ""
    if whole := _WHOLE_NUMBER.fullmatch(value):
        return whole[1] or re.sub(r"\D", "", whole[2])
    return value.lstrip("#@")


def _in_spoken_order(name: str) -> str:
    family, comma, given = name.partition(",")
    return f"{given.strip()} {family.strip()}".strip() if comma and "," not in given else name


def _section_key(section: str) -> str:
    return unicodedata.normalize("NFKC", section).casefold().rstrip(".")


def _sections(value: str) -> list[str]:
    """Canvas writes several as `A, B, and C`, and Moodle as `A, B`."""
    return re.split(r", and |[,;] ?", value)


def _parts(section: str, alone: Set[str]) -> list[str]:
    """`A and B` is two sections if both end in a number, or someone is in only one. `Law and Ethics 02` is one."""
    for word in re.finditer(" and ", section):
        before, after = section[: word.start()], section[word.end() :]
        if (before[-1:].isdigit() and after[-1:].isdigit()) or not alone.isdisjoint(map(_section_key, (before, after))):
            return [*_parts(before, alone), *_parts(after, alone)]
    return [section]
