"""What the API takes and returns, as its OpenAPI description states it."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from indexer.catalog.tokens import TokenRole
from indexer.model import Role, Skipped, Verdict
from indexer.results import Fragment
from indexer.server import limits

CollectionName = Annotated[str, Field(min_length=1, max_length=500, examples=["cs101/2026/hw3"])]
Note = Annotated[str, Field(max_length=limits.NOTE_CHARACTERS)]
Version = Annotated[str, Field(pattern="^[a-z2-7]{8}:[0-9a-f]{16}$")]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, use_attribute_docstrings=True)


class CheckRequest(_Request):
    collection: CollectionName


class VerdictRequest(_Request):
    verdict: Verdict
    note: Note | None = None
    """Without one, the reviewer's earlier note stays."""
    versions: Annotated[list[Version], Field(max_length=100)] | None = None
    """What a dismissal covers. By default, what this server last showed to the reviewer."""
    settle: bool = False
    """Also take the place of other reviewers' verdicts."""
    seen: list[str] | None = None
    """The ids of the opinions that the reviewer saw. If given, only those are settled."""


class NoteRequest(_Request):
    note: Note


class PermitRequest(_Request):
    model_config = ConfigDict(str_strip_whitespace=False)

    collection: CollectionName
    """The class that may use it."""
    case: str
    side: Literal["a", "b"] | None = None
    """The side that it is cut from, in the case as the latest check has it. Give this or `version`."""
    version: Version | None = None
    path: str
    start: Annotated[int, Field(ge=0)]
    """In characters, as in a fragment's span."""
    end: Annotated[int, Field(ge=1)]
    note: Note = ""


@dataclass
class Problem:
    detail: str


@dataclass
class Health:
    status: Literal["ok"] = "ok"


@dataclass
class Caller:
    name: str
    role: TokenRole
    collections: list[str]
    upload_bytes: int


@dataclass
class ListedCollection:
    name: str
    role: Role
    submissions: int
    files: int
    templates: int


@dataclass
class CollectionList:
    collections: list[ListedCollection]


@dataclass
class Job:
    id: str
    kind: Literal["check", "upload", "submission"]
    collection: str
    state: Literal["waiting", "running", "done", "failed"]
    stage: str = ""
    done: int = 0
    total: int | None = None
    message: str = ""
    notes: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


@dataclass
class ShownOpinion:
    id: str
    reviewer: str
    time: str
    date: str
    verdict: Verdict | None
    note: str


@dataclass
class CaseState:
    id: str
    a: str
    b: str
    flagged: bool
    verdict: Verdict | None
    note: str
    disputed: bool
    taken_by: str | None
    opinions: list[ShownOpinion]


@dataclass
class ReviewList:
    check: str
    stale: bool
    cases: list[CaseState]


@dataclass
class CaseEvent:
    reviewer: str
    time: str
    action: Literal["verdict", "note", "withdrawal"]
    verdict: Verdict | None
    note: str
    stands: bool


@dataclass
class CaseEventList:
    events: list[CaseEvent]


@dataclass
class Permitted:
    id: str
    collection: str
    case: str | None
    text: str
    note: str
    reviewer: str
    time: str


@dataclass
class PermittedList:
    permitted: list[Permitted]


@dataclass
class PairJson:
    id: str
    a: str
    b: str
    score: float
    flagged: bool
    coverage_a: float | None
    coverage_b: float | None
    verdict: Verdict | None
    note: str
    disputed: bool
    reasons: list[str] = field(default_factory=list)
    fragments: list[Fragment] = field(default_factory=list)


@dataclass
class ResultJson:
    """What the command line writes with `--format json`. docs/reports.md describes every field."""

    command: str
    options: dict[str, str]
    pairs: list[PairJson]
    closest: list[PairJson]
    groups: list[dict[str, Any]]
    submissions: list[dict[str, Any]]
    skipped: list[Skipped]
    notes: list[str]
