"""The stored records of a case. Each has a key of its own, so that no writer replaces another's."""

import json
from dataclasses import field, fields
from typing import Any, Self

from indexer.catalog.stored import collection_tag, packed, submission_json, submission_of
from indexer.frozen import frozen
from indexer.model import Submission, digests_of
from indexer.store.contract import Record


@frozen(kw_only=True)
class Pin:
    """Submissions as they were. Their contents stay for as long as it does."""

    key: str
    """The case id at the time, a dot, and what tells it from the case's other records."""
    case: str
    time: str
    submissions: tuple[Submission, ...]
    """The two that were paired, then their owners' other attempts or versions."""

    def record(self) -> Record:
        stored = {name: value for name, value in vars(self).items() if value and name != "key"}
        stored["submissions"] = [submission_json(submission) for submission in self.submissions]
        classes = {collection_tag(submission.collection) for submission in self.submissions}
        return Record(self.key, packed(stored), (*digests_of(self.submissions), *sorted(classes)))

    @classmethod
    def of(cls, key: str, value: bytes) -> Self:
        stored = json.loads(value)
        stored |= {"key": key, "submissions": tuple(map(submission_of, stored["submissions"]))}
        return cls(**{each.name: stored[each.name] for each in fields(cls) if each.name in stored})


@frozen(kw_only=True)
class Showing(Pin):
    """A case was in the output of a command."""

    login: str = ""
    """Who ran it. Empty for `check --new`, whose report is for everyone."""
    after: str = ""
    """The `History.state` that it showed. Comparing times would need all clocks to agree."""
    judgement: dict[str, Any] = field(default_factory=dict)
    """How the first two submissions were judged, if it was reported."""


@frozen(kw_only=True)
class HistoryEntry(Pin):
    """A verdict, on the submissions as its reviewer saw them."""

    id: str
    """Random, because anonymous pages carry it."""
    verdict: str = ""
    """Empty for a withdrawal or a note."""
    note: str = ""
    is_note: bool = False
    """It changes only its reviewer's note, and leaves their verdict as it is."""
    reviewer: str = ""
    """Empty if format 1 recorded it."""
    signature: str = ""
    """Entries with the same one are surely one person's. Empty if its author or time is only presumed."""
    replaces: list[str] = field(default_factory=list)
    """The ids of the entries that it takes back or settles."""
