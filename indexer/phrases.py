"""Phrases that every part of the program words alike."""

from collections.abc import Sequence

from indexer.model import Skipped

LEFT_OUT = "left out"
"""The key in a result's options that says how many cases `--new` has hidden."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float | None) -> str:
    """Only all is 100%, and only nothing is 0%."""
    if share is None:
        return ""
    share = round(share, 4)  # As results hold it, so that a sentence and a table agree.
    return f"{min(max(round(share * 100), 1), 99) if 0 < share < 1 else round(share * 100)}%"


def some_of(names: Sequence[str], most: int = 4) -> str:
    return ", ".join([*names[:most], *["..."] * (len(names) > most)])


def was_read(skipped: Skipped) -> bool:
    """Whether it is only a remark on a file that was checked. Indexes store the reason alone, so that has to say."""
    return skipped.reason.startswith("partly read") or "checked as far as" in skipped.reason


def skip_notice(skipped: Skipped) -> str:
    owner = f" ({skipped.owner})" if skipped.owner and skipped.owner not in skipped.path else ""
    return f"{'Note on' if was_read(skipped) else 'Skipped'} {skipped.path}{owner}: {skipped.reason}"
