"""A column of times, as platforms write them and as spreadsheets write them back."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil import parser

from indexer.intake.layouts.platforms.export import iso_time

_DAY_ZERO = datetime(1899, 12, 30)
_FILLERS = datetime(2000, 1, 1), datetime(2004, 3, 3, 3, 3)
"""What a value leaves unsaid comes out differently under these."""


def read_times(values: Iterable[str]) -> tuple[dict[str, str], str]:
    """Each value in ISO 8601. If one is in doubt there are none, and the second part says why."""
    written = [value for value in dict.fromkeys(values) if any(map(str.isdigit, value))]
    month_first, day_first = ({value: _time(value, order) for value in written} for order in (False, True))
    if unread := [value for value in written if not (month_first[value] or day_first[value])]:
        return {}, f"“{unread[0]}” is not a date with a time of day"
    possible = [times for times in (month_first, day_first) if all(times.values())]
    if not possible:
        return {}, "some dates have the day first, and some the month"
    if doubtful := [value for value in written if possible[0][value] != possible[-1][value]]:
        return {}, f"in “{doubtful[0]}” the day or the month may come first"
    return possible[0], ""


def _time(value: str, day_first: bool) -> str:
    if ":" in value and (exact := iso_time(value)):
        return exact
    if re.fullmatch(r"[345]\d{4}([.,]\d+)?", value):  # A cell that has lost its format counts days.
        seconds = round(float(value.replace(",", ".")) * 86_400)
        return (_DAY_ZERO + timedelta(seconds=seconds)).isoformat()
    with suppress(ValueError, OverflowError):
        first, second = (
            parser.parse(value, default=filler, dayfirst=day_first and not value[:4].isdigit(), tzinfos=_zone)
            for filler in _FILLERS
        )
        # The parser exchanges day and month by itself where only that gives a date.
        numbers = re.findall(r"\d+", value)
        is_numeric = len(numbers[0]) < 3 and not _names_month(value)
        if first == second and not (is_numeric and int(numbers[0]) != (first.day if day_first else first.month)):
            return first.isoformat()
    return ""


def _names_month(value: str) -> bool:
    return any(map(parser.parserinfo().month, re.findall("[A-Za-z]+", value)))


def _zone(name: str | None, offset: int | None) -> int | None:
    """An abbreviation such as CST means several zones, so only an offset counts."""
    return offset
