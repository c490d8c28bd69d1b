"""Phrases that the terminal and the pages share."""

from indexer.model import Role
from indexer.results import Entry, GroupKind, Result, Standing

CAUTION = "A match is a lead for a person to review, not proof of copying."

GROUP_TITLES = {
    GroupKind.LINKED: "Linked by flagged pairs",
    GroupKind.IDENTICAL: "The same throughout",
    GroupKind.WIDESPREAD: "Widespread: starter code or a shared source",
}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float | None) -> str:
    """Only all is 100%, and only nothing is 0%."""
    if share is None:
        return ""
    return f"{min(max(round(share * 100), 1), 99) if 0 < share < 1 else round(share * 100)}%"


def entries_with(result: Result, standing: Standing) -> list[Entry]:
    return [entry for entry in result.submissions if entry.standing is standing and entry.role is Role.CURRENT]


def headline(result: Result) -> str:
    if flagged := result.flagged:
        reviewed = sum(pair.verdict is not None for pair in flagged)
        if reviewed:
            return f"{counted(len(flagged), 'pair')} flagged, {reviewed:,} of them reviewed"
        return f"{counted(len(flagged), 'pair')} to review"
    too_little = entries_with(result, Standing.TOO_LITTLE)
    checked = entries_with(result, Standing.CHECKED)
    if too_little and (not checked or result.command == "compare"):
        return "There is too little code to judge"
    if not checked and entries_with(result, Standing.NOT_CHECKED):
        return "Nothing could be checked"
    return "Nothing stands out"


def summary(result: Result) -> str:
    parts = [
        f"{counted(len(entries_with(result, Standing.CHECKED)), 'submission')} checked",
        f"{counted(len(result.flagged), 'pair')} flagged",
    ]
    if too_little := entries_with(result, Standing.TOO_LITTLE):
        parts.append(f"{len(too_little):,} with too little code to judge")
    if unchecked := entries_with(result, Standing.NOT_CHECKED):
        parts.append(f"{len(unchecked):,} NOT CHECKED")
    if result.skipped:
        parts.append(f"{counted(len(result.skipped), 'item')} skipped or partly read")
    return ", ".join(parts) + "."
