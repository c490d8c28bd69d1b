"""Submissions that read the same are one work, so that hundreds of them cost no more than one."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from indexer.analysis.record import Analysis
from indexer.arrays import Floats
from indexer.model import File, Submission
from indexer.pipeline.classes import are_strangers

MOST_PAIRED_TWINS = 10
"""A larger set of identical submissions gets a row for each member, not for each two."""


def _reading(analysis: Analysis) -> bytes:
    """The same for two files that differ only in layout."""
    digest = hashlib.blake2b(digest_size=12)
    for part in analysis.member_size, analysis.member_words, analysis.kind, analysis.spelling, analysis.words:
        digest.update(part.data)
    return digest.digest()


def files_read(submission: Submission, analyses: Mapping[str, Analysis], language: str) -> dict[bytes, File]:
    """Its distinct files of one language, in an order that their names and their layout do not affect."""
    files: dict[bytes, File] = {}
    for file in submission.files:
        analysis = analyses.get(file.digest)
        if analysis is not None and analysis.language == language:
            files.setdefault(_reading(analysis), file)
    return dict(sorted(files.items()))


@dataclass(eq=False, slots=True)
class Work:
    reading: bytes
    analyses: list[Analysis]
    members: list[Submission] = field(default_factory=list)

    @property
    def language(self) -> str:
        return self.analyses[0].language

    @property
    def paired(self) -> list[Submission]:
        """The members that get a row with another work."""
        return self.members if len(self.members) <= MOST_PAIRED_TWINS else self.members[:1]

    def twins(self) -> Iterator[tuple[Submission, Submission]]:
        if len(self.members) <= MOST_PAIRED_TWINS:
            yield from (pair for pair in combinations(self.members, 2) if are_strangers(*pair))
        else:
            yield from ((self.members[0], other) for other in self.members if are_strangers(self.members[0], other))

    def is_foreign_to(self, other: "Work") -> bool:
        return any(are_strangers(a, b) for a in self.paired for b in other.paired)


def works_of(submissions: Iterable[Submission], analyses: Mapping[str, Analysis], language: str) -> list[Work]:
    works: dict[bytes, Work] = {}
    for submission in sorted(submissions, key=lambda submission: submission.key):
        if files := files_read(submission, analyses, language):
            reading = b"".join(files)
            if reading not in works:
                works[reading] = Work(reading, [analyses[file.digest] for file in files.values()])
            works[reading].members.append(submission)
    return [works[reading] for reading in sorted(works)]


def votes_of(works: list[Work]) -> Floats:
    """A person's attempts share one vote on what is common."""
    people = [{member.people for member in work.members} for work in works]
    attempts = Counter(person for owners in people for person in owners if person)
    return np.array([max(1 / attempts.get(person, 1) for person in owners) for owners in people])
