"""Phrases that the terminal and the pages share."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from indexer.intake.files.names import is_prose
from indexer.model import Role
from indexer.phrases import LEFT_OUT, counted
from indexer.results import Entry, Fragment, GroupKind, Pair, Result, Standing

CAUTION = "A match is a lead for a person to review, not proof of copying."
_NOT_AUTHORSHIP = "That does not show who wrote it."

GROUP_TITLES = {
    GroupKind.LINKED: "Linked by flagged pairs",
    GroupKind.IDENTICAL: "The same throughout",
    GroupKind.WIDESPREAD: "Widespread: starter code or a shared source",
}


def percent(share: float | None) -> str:
    """Only all is 100%, and only nothing is 0%."""
    if share is None:
        return ""
    return f"{min(max(round(share * 100), 1), 99) if 0 < share < 1 else round(share * 100)}%"


def entries_with(result: Result, standing: Standing) -> list[Entry]:
    return [
        entry
        for entry in result.submissions
        if entry.standing is standing and entry.under_check and entry.role is Role.CURRENT
    ]


def headline(result: Result) -> str:
    if flagged := result.flagged:
        reviewed = sum(pair.verdict is not None for pair in flagged)
        if reviewed:
            return f"{counted(len(flagged), 'pair')} flagged, {reviewed:,} of them reviewed"
        return f"{counted(len(flagged), 'pair')} to review"
    too_little = entries_with(result, Standing.TOO_LITTLE)
    checked = entries_with(result, Standing.CHECKED)
    if too_little and (not checked or result.command == "compare"):
        return f"There is {too_little_in(too_little)}"
    if not checked and entries_with(result, Standing.NOT_CHECKED):
        return "Nothing could be checked"
    if LEFT_OUT in result.options:
        return "Nothing new stands out"
    if sizes := [len(group.members) for group in result.groups if group.kind is GroupKind.WIDESPREAD]:
        return f"No pair stands out, but {max(sizes):,} submissions share starter code or a source"
    return "Nothing stands out"


def too_little_in(entries: Iterable[Entry]) -> str:
    kinds = {"text" if is_prose(file.path) else "code" for entry in entries for file in entry.submission.files}
    return f"too little {' or '.join(sorted(kinds)) or 'code'} to judge"


def summary(result: Result) -> str:
    parts = [
        f"{counted(len(entries_with(result, Standing.CHECKED)), 'submission')} checked",
        f"{counted(len(result.flagged), 'pair')} flagged",
    ]
    if too_little := entries_with(result, Standing.TOO_LITTLE):
        parts.append(f"{len(too_little):,} with {too_little_in(too_little)}")
    if unchecked := entries_with(result, Standing.NOT_CHECKED):
        parts.append(f"{len(unchecked):,} NOT CHECKED")
    if result.skipped:
        parts.append(f"{counted(len(result.skipped), 'item')} skipped or partly read")
    return ", ".join(parts) + "."


def finding(pair: Pair, a: Entry, b: Entry) -> str:
    if pair.flagged:
        return "This pair stands out"
    if pair.verdict:
        return f"This pair was {pair.verdict}"
    if pair.label == "own entry":
        return "This is the query's own entry in the index"
    if Standing.NOT_CHECKED in (a.standing, b.standing):
        return "This pair could not be checked"
    too_little = [entry for entry in (a, b) if entry.standing is Standing.TOO_LITTLE]
    return f"There is {too_little_in(too_little)}" if too_little else "Nothing stands out"


def rarity(fragment: Fragment, result: Result) -> str:
    """Says nothing where only two were compared."""
    if result.command == "compare":
        return ""
    return f"{counted(fragment.shared_by, 'other')} wrote the same" if fragment.shared_by else "no one else wrote this"


def precedence(a: Entry, b: Entry) -> str:
    """Which side came first, if that is known."""
    for side, entry in (("A", a), ("B", b)):
        if entry.role is Role.ARCHIVE:
            return f"{side} is from the archive of earlier work."
        if entry.role is Role.REFERENCE:
            return f"{side} is a reference solution."
    first, gap = _first_and_gap(a, b)
    return first and f"By the recorded times, {first} was submitted first, by {_duration(gap)}. {_NOT_AUTHORSHIP}"


def first_submitted(a: Entry, b: Entry) -> str:
    """Without the gap, by which anyone who has the platform's list of times could find the pair."""
    first, _ = _first_and_gap(a, b) if a.role is b.role is Role.CURRENT else ("", None)
    return first and f"By the recorded times, {first} was submitted first. {_NOT_AUTHORSHIP}"


def _first_and_gap(a: Entry, b: Entry) -> tuple[str, timedelta]:
    try:
        time_a, time_b = (datetime.fromisoformat(entry.submission.submitted) for entry in (a, b))
    except ValueError:
        return "", timedelta()
    one_lacks_zone = (time_a.tzinfo is None) != (time_b.tzinfo is None)
    if one_lacks_zone:
        time_a, time_b = time_a.replace(tzinfo=None), time_b.replace(tzinfo=None)
    gap = abs(time_a - time_b)
    # Equal times only mean that the class was committed at once.
    if gap <= timedelta(hours=26 if one_lacks_zone else 0):
        return "", gap
    return "A" if time_a < time_b else "B", gap


def _duration(gap: timedelta) -> str:
    for unit, seconds in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if gap.total_seconds() >= 2 * seconds:
            return counted(round(gap.total_seconds() / seconds), unit)
    return counted(round(gap.total_seconds()), "second")


def why_unchecked(entry: Entry, result: Result) -> str:
    own = entry.submission.skipped or [item for item in result.skipped if item.owner == entry.name]
    return own[0].reason if own else "nothing readable"
