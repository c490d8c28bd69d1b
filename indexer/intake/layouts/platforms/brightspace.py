"""Brightspace: `USER-ASSIGNMENT - NAME - DATE`, as a folder or a prefix. The date is in the instructor's locale."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime

from indexer.intake.files.names import without_archive_ending
from indexer.intake.layouts.identities import account, given_twice, says_team
from indexer.intake.layouts.platforms.export import Export, Platform
from indexer.intake.layouts.uploads import Upload

_DASH = re.compile(" ?- ")
# How months begin in English, French, Spanish, Portuguese, Italian, German, Dutch, Swedish, Danish and Turkish.
_MONTHS = (
    *("jan|ene|gen|oca", "fe[bv]|sub", "m[ar][rzt]|maa", "a[bpv]r|nis", "ma[yij]|mei|mag", "jun|juin|giu|haz"),
    *("jul|juil|lug|tem", "aug|ago|aou|agu", "se[pt]|eyl", "o[cku]t|ott|eki", "nov|kas", "d[ei][cz]|ara"),
)
_MORNING = re.compile(r"(?<![a-z])a\.?\s?m\b|上午|午前|오전")
_AFTERNOON = re.compile(r"(?<![a-z])p\.?\s?m\b|下午|午後|오후")


def _uploads(export: Export) -> list[Upload]:
    matches = export.matches(r"(\d+)-\d+ ?- (.+)", "- ")
    named = [(node, m[1], *split) for node, m in matches if (split := _split(m[2]))]
    # A term can stand there too, as in `2026-01 - Ann Lee`. A group's name may be followed by a member's.
    shared = given_twice((number, name.partition(" - ")[0]) for _, number, name, _, _ in named)
    uploads = []
    for node, number, name, date, file in named:
        time = _time(date)
        key = f"{number}:{name}" if number in shared else number
        # A group's number is not a user's, and may equal one.
        owner = account("brightspace", key, name, export.collection, number not in shared and not says_team(name))
        uploads.append(Upload(node, name, number, (owner,), file, time or date, time))
    return uploads


def _split(text: str) -> tuple[str, str, str] | None:
    """The name, the date and the file. The date is the first piece after the name with a year, a day and a time."""
    dashes = list(_DASH.finditer(text))
    for dash, following in zip(dashes, [*dashes[1:], None], strict=False):
        piece = text[dash.end() : following.start() if following else None]
        numbers = re.findall(r"\d+", piece)
        if len(numbers) > 3 or (len(numbers) == 3 and any(len(number) == 4 for number in numbers)):
            date = piece if following else without_archive_ending(piece)
            return text[: dash.start()], date, text[following.end() :] if following else ""
    return None


def _time(date: str) -> str:
    """Empty where the month is unknown, or could be the day as in 05-12-2024."""
    text = "".join(c for c in unicodedata.normalize("NFKD", date.lower()) if not unicodedata.combining(c))
    text = unicodedata.normalize("NFC", text)
    numbers, words = re.findall(r"\d+", text), re.findall("[a-z]{3,}", text)
    months = [month for word in words for month, start in enumerate(_MONTHS, 1) if re.match(start, word)]
    with suppress(ValueError):
        if months:
            first, second, *clock = numbers
            (day, year), month = sorted((int(first), int(second))), months[-1]
        elif len(numbers[0]) == 4:
            year, month, day = map(int, numbers[:3])
            clock = numbers[3:]
        else:
            first, second, last, *clock = numbers
            (month, day), year = sorted((int(first), int(second))), int(last)
            if day <= 12 and day != month and "." not in text[:3]:
                return ""
            if "." in text[:3]:  # With dots, the day is first everywhere.
                day, month = int(first), int(second)
        hour, minute = divmod(
            int("".join(clock[:2]) if len(clock) > 1 and len(clock[0]) <= 2 else "".join(clock[:1])), 100
        )
        if _AFTERNOON.search(text) or _MORNING.search(text):
            hour = hour % 12 + 12 * bool(_AFTERNOON.search(text))
        return datetime(year, month, day, hour, minute).isoformat() if 1990 < year < 2200 else ""
    return ""


PLATFORM = Platform("Brightspace", _uploads, own_files=("index.html",))
