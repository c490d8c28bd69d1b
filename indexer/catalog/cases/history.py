"""Which of a case's verdicts stand. It follows from the entries alone, in whatever order they arrived."""

import getpass
import unicodedata
from collections.abc import Iterable

from indexer.catalog.cases.pins import HistoryEntry
from indexer.model import Verdict


def login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run under a number that has no account.
        return "unknown"


def signature_of(reviewer: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", reviewer).casefold().split())


class History:
    def __init__(self, entries: Iterable[HistoryEntry] = ()) -> None:
        self.entries = sorted(entries, key=lambda entry: (entry.time, entry.key))
        replaced = {earlier for entry in self.entries for earlier in entry.replaces}
        self.standing = [
            entry
            for place, entry in enumerate(self.entries)
            if entry.verdict
            and entry.id not in replaced
            and not any(_outdates(later, entry) for later in self.entries[place + 1 :])
        ]

    @property
    def disputed(self) -> bool:
        return len({entry.verdict for entry in self.standing}) > 1

    @property
    def verdict(self) -> Verdict | None:
        return Verdict(self.standing[0].verdict) if self.standing and not self.disputed else None

    @property
    def state(self) -> str:
        """Changes whenever other verdicts stand."""
        return " ".join(entry.time for entry in self.standing)

    def own(self, reviewer: str) -> list[HistoryEntry]:
        """The standing verdicts that this reviewer may change. Format 1 kept no names, so its are anyone's."""
        return [entry for entry in self.standing if signature_of(entry.reviewer) in (signature_of(reviewer), "")]


def notes_of(entries: Iterable[HistoryEntry]) -> str:
    return " / ".join(dict.fromkeys(entry.note for entry in entries if entry.note))


def _outdates(later: HistoryEntry, earlier: HistoryEntry) -> bool:
    """A reviewer's later word counts, also over a file that is imported after it."""
    if not later.reviewer:
        return bool(earlier.reviewer) and not earlier.signature
    return bool(later.signature) and later.signature in (earlier.signature, signature_of(earlier.reviewer))
