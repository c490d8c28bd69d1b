"""Phrases that every part of the program words alike."""

from indexer.model import Skipped

LEFT_OUT = "left out"
"""The key in a result's options that says how many cases `--new` has hidden."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def skip_notice(skipped: Skipped) -> str:
    owner = f" ({skipped.owner})" if skipped.owner and skipped.owner not in skipped.path else ""
    return f"Skipped {skipped.path}{owner}: {skipped.reason}"
