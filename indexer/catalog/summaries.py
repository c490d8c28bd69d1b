"""What `index`, `reindex`, `status`, `review`, `remove` and `migrate` return."""

from dataclasses import dataclass, field

from indexer.frozen import frozen
from indexer.model import Role, Skipped, Submission, Verdict


@dataclass(slots=True)
class SourceUpdate:
    """The counts are of submissions."""

    source: str
    collections: list[str] = field(default_factory=list)
    grouping: str = ""
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    absent: int = 0
    """Gone from the source, and still indexed."""
    pruned: int = 0
    kept_out: int = 0
    """Erased earlier by `remove`, so not indexed again."""
    skipped: list[Skipped] = field(default_factory=list)
    """Of what was read in this run."""
    unreachable: list[Skipped] = field(default_factory=list)
    problem: str = ""
    """Why the whole source could not be read. What was indexed from it stays."""
    notes: list[str] = field(default_factory=list)
    found: list[Submission] = field(default_factory=list)
    """Filled only by a dry run."""
    template: bool = False
    """Whether it is starter code."""


@frozen(enforced=True, slots=True)
class Update:
    index: str
    sources: list[SourceUpdate]
    notes: list[str] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        """False if a source was missing, empty or not wholly reachable."""
        return not any(source.problem or source.unreachable for source in self.sources)


@frozen(enforced=True, slots=True)
class CollectionStatus:
    name: str
    role: Role
    submissions: int
    files: int
    absent: int
    skipped: int
    templates: int


@frozen(enforced=True, slots=True)
class SourceStatus:
    path: str
    template: bool
    collections: list[str]
    followed: bool
    updated: str
    """When it was last read, in ISO 8601."""
    problem: str


@frozen(enforced=True, slots=True)
class Status:
    index: str
    format: int
    analyser: int
    submissions: int
    files: int
    reported: int
    reviewed: int
    collections: list[CollectionStatus]
    sources: list[SourceStatus]
    rosters: list[str]
    warnings: list[str]


@frozen(enforced=True, slots=True)
class Review:
    """A verdict that stands. A disputed case has two."""

    id: str
    a: str
    b: str
    verdict: Verdict
    note: str
    time: str
    reviewer: str = ""
    """All who gave it. Empty if it was recorded before names were kept."""
    disputed: bool = False
    changed: bool = False
    """The index now has versions of the work that the reviewer did not see."""


@frozen(enforced=True, slots=True)
class ReviewEvent:
    """One entry of a case's history."""

    id: str
    a: str
    b: str
    verdict: Verdict | None
    """None for a withdrawal or a note."""
    note: str
    time: str
    reviewer: str
    stands: bool
    versions: list[tuple[str, str]]
    """What the reviewer saw: each submission, with a digest of its files."""
    is_note: bool = False
    """It changed only the reviewer's note."""


@frozen(enforced=True, slots=True)
class Imported:
    reviews: list[Review]
    unknown: list[str]
    """Ids that name no case of this index."""
    notes: list[str] = field(default_factory=list)


@frozen(enforced=True, slots=True)
class Removal:
    submissions: list[str]
    """As `collection/name`."""
    cases: int
    shared: list[str]
    """Other submissions that hold the very same files. They keep them."""


@frozen(enforced=True, slots=True)
class RosterStatus:
    people: int
    teams: int
    unmatched: list[str]
    """Entries that fit no indexed submission yet."""
    collections: list[str] = field(default_factory=list)
    """Those that a class list describes."""
    unlisted: list[str] = field(default_factory=list)
    """Their submissions that no row fits."""
    notes: list[str] = field(default_factory=list)
