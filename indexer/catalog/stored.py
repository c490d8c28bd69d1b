"""The stored format: each kind of record, and how it is written. docs/nightly.md describes it to users."""

import base64
import json
import sys
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, NamedTuple

from indexer.frozen import frozen
from indexer.model import COURSE_ID, Commit, Content, File, Person, Role, Skipped, Submission, digest_of
from indexer.store.contract import Record
from indexer.timeline import Timeline, Version

FORMAT = 2
_NO_TIMELINE = Timeline()
DECLARED = ("roster:", "partners:")
"""How the ids begin that a roster adds to a submission's owners. They are never stored."""


class RecordType(StrEnum):
    """In the order in which they may be written: nothing names a record of a later kind."""

    CONTENTS = "contents"
    ANALYSES = "analyses"
    COLLECTIONS = "collections"
    SOURCES = "sources"
    MANIFESTS = "manifests"
    RENAMES = "renames"
    SHOWN = "shown"
    REPORTED = "reported"
    HISTORY = "history"
    CLAIMS = "claims"
    PERMITS = "permits"
    PARCELS = "parcels"
    HANDOVERS = "handovers"
    CHECKS = "checks"
    TOKENS = "tokens"
    ROSTERS = "rosters"
    REMOVED = "removed"
    TRACES = "traces"
    GARBAGE = "garbage"
    VERSIONS = "versions"


PINS = (RecordType.SHOWN, RecordType.REPORTED, RecordType.HISTORY, RecordType.CLAIMS, RecordType.PERMITS)
"""The records of cases. They are written without a lock."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def packed(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def content_record(content: Content) -> Record:
    return Record(content.digest, zlib.compress(f"{content.language}\n{content.text}".encode("utf-8", "surrogatepass")))


def content_of(digest: str, value: bytes) -> Content:
    language, _, text = zlib.decompress(value).decode("utf-8", "surrogatepass").partition("\n")
    return Content(digest, language, text)


def collection_tag(collection: str, template: bool = False) -> str:
    return ("t" if template else "c") + digest_of(collection)[:16]


def unsearched_tag(digest: str) -> str:
    """Holds a content that is not in the search index."""
    return "t" + digest


def person_tag(person: str) -> str:
    return "p" + digest_of(person)[:16]


def party_of(submission: Submission) -> str:
    """Half of a case id. It names the owners within their collection, so all their attempts have the same."""
    ids = sorted(person for person in submission.people if not person.startswith((*DECLARED, COURSE_ID)))
    digest = digest_of(submission.collection, *(ids or ("", submission.name)))
    return base64.b32encode(bytes.fromhex(digest[:10])).decode().lower()


def joined(party_a: str, party_b: str) -> str:
    """A case id. For many pairs, call `party_of` once for each submission, and this for each pair."""
    return f"{party_a}-{party_b}" if party_a < party_b else f"{party_b}-{party_a}"


def version_of(submission: Submission, secret: str = "") -> str:
    """Names its files' contents. With a secret, even someone who has the files cannot tell which."""
    return digest_of(secret, *sorted(file.digest for file in submission.files))[:16]


def submission_json(submission: Submission) -> dict[str, Any]:
    whole = {
        "collection": submission.collection,
        "name": submission.name,
        "files": [(file.path, file.digest) for file in submission.files],
        "owners": [(owner.id, owner.name) for owner in submission.owners if not owner.id.startswith(DECLARED)],
        "submitted": submission.submitted,
        "commit": submission.commit,
        "origin": submission.origin,
        "skipped": skipped_json(submission.skipped),
        "absent": submission.absent,
        "course": submission.course,
        "version": submission.version and _commit_json(submission.version),
    }
    return {key: value for key, value in whole.items() if value}


def submission_of(stored: dict[str, Any]) -> Submission:
    return Submission(
        stored["collection"],
        stored.get("name", ""),
        tuple(File(*file) for file in stored.get("files", ())),
        tuple(Person(*owner) for owner in stored.get("owners", ())),
        stored.get("submitted", ""),
        stored.get("commit", ""),
        stored.get("origin", ""),
        tuple(Skipped(*skipped) for skipped in stored.get("skipped", ())),
        stored.get("absent", False),
        stored.get("course", ""),
        Commit(**stored["version"]) if "version" in stored else None,
    )


def _commit_json(commit: Commit) -> dict[str, Any]:
    return {name: value for name in commit.__slots__ if (value := getattr(commit, name)) or name in ("id", "time")}


def _timeline_json(timeline: Timeline) -> dict[str, Any]:
    return {
        "versions": [(_commit_json(c), [(file.path, file.digest) for file in files]) for c, files in timeline.versions],
        "commits": [(_commit_json(commit), lines) for commit, lines in timeline.commits],
        "sightings": timeline.sightings,
    }


def _timeline_of(stored: dict[str, Any]) -> Timeline:
    return Timeline(
        tuple(Version(Commit(**c), tuple(File(*file) for file in files)) for c, files in stored["versions"]),
        tuple((Commit(**commit), lines) for commit, lines in stored["commits"]),
        tuple(map(tuple, stored["sightings"])),
    )


def skipped_json(skipped: Iterable[Skipped]) -> list[tuple[str, str, str]]:
    return [(item.path, item.reason, item.owner) for item in skipped]


def round_key(collection: str, scope: str) -> str:
    return f"{digest_of(collection)}.{digest_of(scope)[:8]}"


def manifest_key(collection: str, name: str, template: bool) -> str:
    return digest_of(collection, name, "template" if template else "")


@frozen(slots=True)
class Manifest:
    """Writing it commits a submission."""

    read: Submission
    """As intake gave it."""
    source: str
    stamp: str
    """Empty if it must be read again, whatever its source says."""
    found_as: str = ""
    """Its name in the source, where another source's submission had taken that."""
    template: bool = False
    partial: Mapping[str, str] = field(default_factory=dict)
    """By digest, why a file was only partly understood."""
    failed: Mapping[str, str] = field(default_factory=dict)
    """By digest, why a file has no analysis."""
    rewritten: str = ""
    """When its files last changed in the index, if they ever did."""
    provisional: bool = False
    """It was read under format 1, whose rules may have named or grouped it wrongly."""
    timeline: Timeline = _NO_TIMELINE

    @property
    def key(self) -> str:
        return manifest_key(self.read.collection, self.read.name, self.template)

    @property
    def own_name(self) -> str:
        """Its name in its source."""
        return self.found_as or self.read.name

    @property
    def digests(self) -> set[str]:
        return {file.digest for file in self.read.files}

    @property
    def held(self) -> set[str]:
        """With those of its other versions, which are kept and analysed, and are not in the search index."""
        return self.digests | self.timeline.digests

    @property
    def searchable(self) -> set[str]:
        return set() if self.template else self.digests - self.failed.keys()

    @property
    def submission(self) -> Submission:
        """Every file that it lists has an analysis."""
        if not (self.partial or self.failed):
            return self.read
        reasons = {**self.partial, **self.failed}
        files = self.read.files
        troubled = (
            Skipped(self.read.shown_path(file), reasons[file.digest], self.read.name)
            for file in files
            if file.digest in reasons
        )
        usable = tuple(file for file in files if file.digest not in self.failed)
        return replace(self.read, files=usable, skipped=(*self.read.skipped, *troubled))

    def record(self) -> Record:
        own = {name: value for name in self.__slots__[1:-1] if (value := getattr(self, name))}
        if self.timeline != _NO_TIMELINE:
            own["timeline"] = _timeline_json(self.timeline)
        tags = [collection_tag(self.read.collection, self.template)]
        if self.template:
            tags += map(unsearched_tag, sorted(self.digests))
        else:
            tags += [party_of(self.read), *map(person_tag, sorted(self.read.people)), *sorted(self.digests)]
            tags += map(unsearched_tag, sorted(self.timeline.digests - self.digests))
        return Record(self.key, packed(submission_json(self.read) | own), tuple(tags))

    @classmethod
    def of(cls, value: bytes) -> "Manifest":
        stored = json.loads(value)
        return cls(
            submission_of(stored),
            stored["source"],
            stored.get("stamp", ""),
            stored.get("found_as", ""),
            stored.get("template", False),
            stored.get("partial", {}),
            stored.get("failed", {}),
            stored.get("rewritten", ""),
            stored.get("provisional", False),
            _timeline_of(stored["timeline"]) if "timeline" in stored else _NO_TIMELINE,
        )


class Outline(NamedTuple):
    """As much of a manifest as shows whether it is up to date. It is far quicker to read."""

    name: str
    found_as: str
    source: str
    stamp: str
    absent: bool

    @classmethod
    def of(cls, value: bytes) -> "Outline":
        stored = json.loads(value.decode())
        name = stored.get("name", "")
        source = sys.intern(stored["source"])
        return cls(name, stored.get("found_as", name), source, stored.get("stamp", ""), "absent" in stored)


@dataclass(slots=True)
class Counts:
    submissions: int = 0
    files: int = 0
    absent: int = 0
    skipped: int = 0
    templates: int = 0

    def add(self, manifests: Iterable[Manifest], sign: int = 1) -> "Counts":
        for manifest in manifests:
            if manifest.template:
                self.templates += sign
            else:
                submission = manifest.submission
                self.submissions += sign
                self.files += sign * len(submission.files)
                self.absent += sign * submission.absent
                self.skipped += sign * len(submission.skipped)
        return self


@dataclass(slots=True)
class Collection:
    name: str
    role: Role
    generation: int = 0
    """What the search index must have reached before it may answer."""
    pending: list[str] | None = None
    """The digests that a write under way, or an interrupted one, touches."""
    counts: Counts = field(default_factory=Counts)
    settled: dict[str, str] = field(default_factory=dict)
    """By source, a digest of the names and stamps that it had when all were indexed. Any change clears it."""
    writes: int = 0
    """Counts every change, also one that leaves the search index as it is."""

    def record(self) -> Record:
        return Record(digest_of(self.name), packed({**asdict(replace(self, pending=None)), "pending": self.pending}))

    @classmethod
    def of(cls, value: bytes) -> "Collection":
        stored = json.loads(value)
        return cls(**stored | {"role": Role(stored["role"]), "counts": Counts(**stored["counts"])})


@dataclass(slots=True)
class Source:
    path: str
    """Absolute, or a remote without its credentials."""
    collection: str | None
    """As the user named it."""
    role: Role
    """`template`, or the role that its new collections get."""
    layout: str | None = None
    exclude: tuple[str, ...] = ()
    prose: bool = False
    collections: list[str] = field(default_factory=list)
    followed: bool = True
    updated: str = ""
    problem: str = ""
    skipped: list[Skipped] = field(default_factory=list)
    """What belongs to no indexed submission."""
    include: tuple[str, ...] = ()
    language: tuple[str, ...] = ()
    history: bool = False
    deadlines: tuple[tuple[str, str], ...] = ()
    courses: dict[str, list[str]] = field(default_factory=dict)
    """The assignments of each course in it."""
    handed_out: list[str] = field(default_factory=list)
    """The commits of its skeleton's other branches that students have had."""
    notes: list[str] = field(default_factory=list)

    @property
    def template(self) -> bool:
        return self.role is Role.TEMPLATE

    @property
    def key(self) -> str:
        return digest_of(self.path, self.collection or "", "template" if self.template else "")[:16]

    def record(self) -> Record:
        return Record(self.key, packed({**asdict(replace(self, skipped=[])), "skipped": skipped_json(self.skipped)}))

    @classmethod
    def of(cls, value: bytes) -> "Source":
        stored = json.loads(value)
        skipped = [Skipped(*item) for item in stored["skipped"]]
        lists = {name: tuple(stored.get(name, ())) for name in ("exclude", "include", "language")}
        lists["deadlines"] = tuple(map(tuple, stored.get("deadlines", ())))
        return cls(**stored | lists | {"role": Role(stored["role"]), "skipped": skipped})
