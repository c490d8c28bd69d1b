"""The nouns that every stage shares."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import StrEnum

from indexer.frozen import frozen

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, the items done so far and their total, if known."""


COURSE_ID = "course:"
"""How the id begins that makes one clone one person in all assignments. It has no part in case ids."""


def no_progress(stage: str, done: int, total: int | None) -> None:
    pass


class Role(StrEnum):
    CURRENT = "current"
    ARCHIVE = "archive"
    REFERENCE = "reference"
    TEMPLATE = "template"


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"


def digest_of(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode("utf-8", "surrogatepass"), digest_size=12).hexdigest()


@frozen(slots=True)
class Content:
    """A file's text, with `\\n` line ends and no byte-order mark. Immutable, and named by its digest."""

    digest: str
    language: str
    text: str

    @classmethod
    def of(cls, text: str, language: str) -> "Content":
        return cls(digest_of(language, text), language, text)


@frozen(slots=True)
class File:
    path: str
    """Inside the submission, with `/`. A single-file submission holds just its own name."""
    digest: str


@frozen(slots=True)
class Person:
    id: str
    """A platform's stable id such as `canvas:4711`, or a roster alias. Empty if only the name is known."""
    name: str


@frozen(slots=True)
class Skipped:
    """A file or submission that was not checked, or only in part."""

    path: str
    reason: str
    owner: str = ""
    """The name of the submission that it belongs to."""


@frozen(slots=True)
class Commit:
    """Its times are ISO 8601, and whatever the committer's computer claimed."""

    id: str
    time: str
    authored: str = ""
    """Only if it differs from `time`, as after a rebase."""
    branch: str = ""
    """Only if the main line does not contain it."""
    before_parent: bool = False
    """It is dated before a commit that it builds on."""
    cut_off: bool = False
    """A shallow clone begins with it, so what it seems to add may be older."""
    gone: bool = False
    """An index read it, and the repository has lost it since, as by a force-push."""


@frozen(slots=True)
class Submission:
    collection: str
    name: str
    """Unique in the collection; each attempt has its own."""
    files: tuple[File, ...]
    owners: tuple[Person, ...] = ()
    submitted: str = ""
    """ISO 8601, where the platform or git records it."""
    commit: str = ""
    origin: str = ""
    """Where it was read from: an absolute path, or a remote without its credentials."""
    skipped: tuple[Skipped, ...] = ()
    absent: bool = False
    """It has vanished from its source and was not pruned yet."""
    course: str = ""
    """If it is one assignment's folder in a person's clone: what the course's collections begin with."""
    version: Commit | None = None
    """If it is not the work that counts, but that work as another commit has it."""

    @property
    def label(self) -> str:
        """Its name, and the commit of another version: `ann@1a2b3c4d`."""
        return f"{self.name}@{self.version.id[:8]}" if self.version else self.name

    @property
    def key(self) -> str:
        return f"{self.collection}/{self.label}"

    @property
    def work_key(self) -> str:
        """The key that all its versions have in common."""
        return f"{self.collection}/{self.name}"

    @property
    def people(self) -> frozenset[str]:
        """Submissions that have one of these ids in common are never compared."""
        return frozenset(owner.id for owner in self.owners if owner.id)

    def renamed(self, name: str) -> "Submission":
        return replace(self, name=name, skipped=tuple(replace(item, owner=name) for item in self.skipped))

    def shown_path(self, file: File) -> str:
        return file.path if file.path == self.name else f"{self.name}/{file.path}"


def digests_of(submissions: Iterable[Submission]) -> list[str]:
    return sorted({file.digest for submission in submissions for file in submission.files})
