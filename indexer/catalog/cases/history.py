"""Which of a case's verdicts stand. It follows from the entries alone, in whatever order they arrived."""

import getpass
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from indexer.catalog.cases.pins import HistoryEntry
from indexer.model import Verdict
from indexer.results import Opinion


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
        self.current = [
            entry
            for place, entry in enumerate(self.entries)
            if (entry.verdict or entry.is_note)
            and entry.id not in replaced
            and not any(
                _outdates(later, entry) and (entry.is_note or not later.is_note) for later in self.entries[place + 1 :]
            )
        ]
        verdicts = [entry for entry in self.current if entry.verdict]
        notes = [entry for entry in self.current if entry.is_note]
        self.standing = [_with_later_note(verdict, notes) for verdict in verdicts]
        self.lone_notes = [note for note in notes if note.note and not any(_is_on(note, one) for one in verdicts)]

    @property
    def opinions(self) -> tuple[Opinion, ...]:
        return tuple(
            Opinion(each.id, each.reviewer, each.time, Verdict(each.verdict) if each.verdict else None, each.note)
            for each in sorted((*self.standing, *self.lone_notes), key=lambda entry: (entry.time, entry.key))
        )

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

    def note_by(self, reviewer: str) -> str:
        lone = [entry for entry in self.lone_notes if signature_of(entry.reviewer) == signature_of(reviewer)]
        return notes_of([*self.own(reviewer), *lone])


def notes_of(entries: Iterable[HistoryEntry | Opinion]) -> str:
    return " / ".join(dict.fromkeys(entry.note for entry in entries if entry.note))


def _is_on(note: HistoryEntry, verdict: HistoryEntry) -> bool:
    return note.time >= verdict.time and _outdates(note, verdict)


def _with_later_note(verdict: HistoryEntry, notes: list[HistoryEntry]) -> HistoryEntry:
    return next((replace(verdict, note=note.note) for note in reversed(notes) if _is_on(note, verdict)), verdict)


def _outdates(later: HistoryEntry, earlier: HistoryEntry) -> bool:
    """A reviewer's later word counts, also over a file that is imported after it."""
    if not later.reviewer:
        return bool(earlier.reviewer) and not earlier.signature
    return bool(later.signature) and later.signature in (earlier.signature, signature_of(earlier.reviewer))
