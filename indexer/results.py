"""What `scan`, `check`, `lookup` and `compare` return."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from enum import StrEnum

from indexer.frozen import frozen
from indexer.model import Commit, Role, Skipped, Submission, Verdict
from indexer.people import ClassScores, RecurringPair, Student


class Likeness(StrEnum):
    IDENTICAL = "identical"
    """The same text, apart from layout and comments."""
    RENAMED = "renamed"
    """The same text, apart from that and the authors' own names, each of which keeps its counterpart."""
    RESTRUCTURED = "restructured"
    """The same operations, library calls and values in their normal form, written another way."""
    SIMILAR = "similar"
    """Partly the same."""


class Reason(StrEnum):
    """Why a pair is flagged, or why not."""

    IDENTICAL = "identical"
    ALIKE = "alike"
    PASSAGES = "passages"
    LANGUAGE_MODEL = "language model"
    IDENTICAL_BUT_SHORT = "identical but short"
    ALIKE_BUT_COMMON = "alike but common"
    SAME_COMMENTS = "same comments"
    NO_CLASS = "no class"
    TOO_LITTLE = "too little"
    NOT_ALIKE = "not alike"
    OWN_ENTRY = "own entry"

    @property
    def flags(self) -> bool:
        return self in (Reason.IDENTICAL, Reason.ALIKE, Reason.PASSAGES, Reason.LANGUAGE_MODEL)

    @property
    def is_lead(self) -> bool:
        """Not flagged, yet always mentioned."""
        return self in (Reason.IDENTICAL_BUT_SHORT, Reason.SAME_COMMENTS)


class Discount(StrEnum):
    """Why a stretch of code is not evidence."""

    STARTER = "starter code"
    COMMON = "common in this class"
    ROUTINE = "routine code"


class Standing(StrEnum):
    CHECKED = "checked"
    TOO_LITTLE = "too little code to judge"
    NOT_CHECKED = "not checked"


class GroupKind(StrEnum):
    LINKED = "linked"
    """Joined by flagged pairs."""
    IDENTICAL = "identical"
    """The same code throughout. A large one has a pair per member, not one per two members."""
    WIDESPREAD = "widespread"
    """Undeclared code that much of the class has: starter code or a shared source."""


@frozen(enforced=True, slots=True)
class Span:
    """`start` and `end` count characters of the file's text, end excluded; lines count from 1."""

    path: str
    start: int
    end: int
    first_line: int
    last_line: int


@frozen(enforced=True, slots=True)
class Fragment:
    """Matched code. Fragments may overlap where one side repeats code or has it in another order."""

    a: Span
    b: Span
    likeness: Likeness
    tokens: int
    shared_by: int
    """How many other people have four fifths of it, under any names."""
    renamed: tuple[tuple[str, str], ...] = ()
    """Names in `a`, each with its counterpart in `b`."""


@frozen(enforced=True, slots=True)
class FileShare:
    path: str
    tokens: int
    """Of its own code."""
    share: float
    """Of those, matched in the other submission."""


def in_order_of_matches(shares: Iterable[FileShare]) -> tuple[FileShare, ...]:
    return tuple(sorted(shares, key=lambda file: (-round(file.share * file.tokens), file.path)))


@frozen(enforced=True, slots=True)
class Arrival:
    commit: Commit
    lines: int
    """How many of the matched lines it was the first to have."""


@frozen(enforced=True, slots=True)
class Sighting:
    time: str
    """By the clock of the machine that indexed, in ISO 8601."""
    lines: int


@frozen(enforced=True, slots=True)
class Appearance:
    """When one side's matched lines came. It does not tell who copied: work may be older than its first commit."""

    lines: int
    """Distinct matched lines, without starter code and those too short to trace, such as a brace."""
    arrivals: tuple[Arrival, ...] = ()
    """Parents first. Empty if the commits are not at hand. Lines that none of them brought were not committed."""
    sightings: tuple[Sighting, ...] = ()
    """When an index first read the lines, oldest first. Empty in a scan."""
    watched_since: str = ""
    """When the index first read this submission. A sighting at that time only says that the lines were there."""


@frozen(enforced=True, slots=True)
class Side:
    texts: Mapping[str, str]
    """By path."""
    discounted: tuple[tuple[Span, Discount], ...]
    shares: tuple[FileShare, ...] = ()
    languages: Mapping[str, str] = field(default_factory=dict)
    """By path. Without one, a file's name tells."""
    appearance: Appearance | None = None
    """For work in a git repository."""


@frozen(enforced=True, slots=True)
class Evidence:
    a: Side
    b: Side
    fragments: tuple[Fragment, ...]
    """In the order of `a`."""
    shared_comments: tuple[str, ...]
    shared_strings: tuple[str, ...]
    reasons: tuple[str, ...]
    """Plain sentences that name nobody: the sides are "A" and "B"."""
    others: int = 0
    """How many other people were compared. With none, nothing is known of rarity."""


@frozen(enforced=True, slots=True)
class Opinion:
    """One reviewer's standing verdict, or their note alone."""

    id: str
    reviewer: str
    time: str
    verdict: Verdict | None
    note: str


@frozen(enforced=True, slots=True)
class Pair:
    a: str
    b: str
    score: float
    flagged: bool
    coverage_a: float | None
    """The share of `a`'s own code that is matched in `b`. None under `--method lm`, which aligns nothing."""
    coverage_b: float | None
    id: str
    """The case id: the same for these two submissions in every run."""
    label: str = ""
    """`same name`, or `own entry` when a lookup finds the indexed query itself."""
    verdict: Verdict | None = None
    note: str = ""
    reason: Reason | None = None
    """As measured, whatever the verdict."""
    similarity: float | None = None
    """How alike the two are as wholes, without comments and with rare code counting most."""
    files_a: tuple[FileShare, ...] = ()
    """Each of `a`'s files that has own code, most matched first. Empty where the coverage is an estimate."""
    files_b: tuple[FileShare, ...] = ()
    opinions: tuple[Opinion, ...] = ()
    """Oldest first. `verdict` is None while they disagree, or once the case has reopened."""

    @property
    def disputed(self) -> bool:
        return len(self.opinions) > 1 and len({opinion.verdict for opinion in self.opinions} - {None}) > 1


@frozen(enforced=True, slots=True)
class Entry:
    """A checked submission, or one from another collection that a pair names."""

    name: str
    """As pairs and groups name it."""
    submission: Submission
    role: Role
    standing: Standing
    best_score: float
    combined_coverage: float
    """The share of its own code that is matched in any of its flagged pairs."""
    under_check: bool = True
    """False for one that is only named as a match."""
    version: str = ""
    """Only in anonymous output, whose files have no digests: what stands for them in a saved verdict."""


@frozen(enforced=True, slots=True)
class Group:
    kind: GroupKind
    members: tuple[str, ...]
    excerpt: str = ""
    holders: tuple[str, ...] = ()
    """The members that have the excerpt."""


@frozen(enforced=True, slots=True)
class Result:
    command: str
    options: Mapping[str, str]
    pairs: list[Pair]
    """Best first. The flagged ones, or with `all` every one that was scored."""
    submissions: list[Entry]
    groups: list[Group]
    skipped: list[Skipped]
    evidence: Callable[[Pair], Evidence] = field(repr=False, compare=False)
    """Aligns a pair on demand, which takes a few milliseconds."""
    notes: list[str] = field(default_factory=list)
    """For the reader, such as the grouping that was inferred."""
    texts: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By digest, the files of `submissions`."""
    starter_texts: tuple[str, ...] = field(default=(), repr=False)
    """The declared starter code."""
    closest: list[Pair] = field(default_factory=list)
    """Unflagged pairs to know of: each whose reason is a lead, and the best few if nothing is flagged."""
    people: list[Student] = field(default_factory=list)
    """Empty where there is only one collection and no class list."""
    recurring: list[RecurringPair] = field(default_factory=list)
    """Most unusual first."""
    scores: list[ClassScores] = field(default_factory=list, repr=False, compare=False)
    """What `recurring` is worked out from."""
    classmates: tuple[Submission, ...] = field(default=(), repr=False)
    """For `compare`: the class that the pair was judged among. `texts` has their files too."""

    @property
    def flagged(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.flagged]


def evidence_of_each(result: Result, pairs: Sequence[Pair]) -> Iterable[Evidence]:
    """Quicker than one by one, where the files can be parsed together."""
    of_many = getattr(result.evidence, "of_many", None)
    return of_many(pairs) if of_many else map(result.evidence, pairs)
