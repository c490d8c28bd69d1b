"""Submissions that read the same are one solution, so that hundreds of them cost no more than one."""

import hashlib
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

import numpy as np

from indexer.analysis.record import Analysis
from indexer.arrays import Indices, changes
from indexer.evidence.judged import ReadFile, ReadFiles
from indexer.model import File, Submission
from indexer.pipeline.classes import are_strangers

MOST_PAIRED_TWINS = 10
"""A larger set of identical submissions gets a row for each member, not for each two."""


def _fingerprint(analysis: Analysis) -> bytes:
    """The same for two files that differ only in layout."""
    digest = hashlib.blake2b(digest_size=12)
    for part in analysis.member_size, analysis.member_words, analysis.marked_kind, analysis.spelling, analysis.words:
        digest.update(part.data)
    return digest.digest()


@dataclass(eq=False)
class Solution:
    fingerprint: bytes
    analyses: list[Analysis]
    """Of its distinct files, in an order that their names and their layout do not affect."""
    is_project: bool
    members: list[Submission] = field(default_factory=list)
    files: list[list[File]] = field(default_factory=list)
    """By member, in the order of `analyses`."""

    @cached_property
    def author(self) -> frozenset[str]:
        """Its people, if all are known. Two who have the same in many attempts or commits still have one say."""
        people = [member.people for member in self.members]
        return frozenset().union(*people) if all(people) else frozenset()

    @cached_property
    def people(self) -> list[Submission]:
        """One member for each person or team."""
        first: dict[object, Submission] = {}
        for member in self.members:
            first.setdefault(member.people or member.key, member)
        return list(first.values())

    @property
    def paired(self) -> list[Submission]:
        """The members that get a row with another solution."""
        return self.people if len(self.people) <= MOST_PAIRED_TWINS else self.people[:1]

    def twins(self) -> Iterator[tuple[Submission, Submission]]:
        if len(self.people) <= MOST_PAIRED_TWINS:
            yield from (pair for pair in combinations(self.paired, 2) if are_strangers(*pair))
        else:
            yield from ((self.people[0], other) for other in self.people if are_strangers(self.people[0], other))

    def is_foreign_to(self, other: "Solution") -> bool:
        return any(are_strangers(a, b) for a in self.people for b in other.people)

    def read_files(self) -> Iterator[tuple[str, ReadFiles]]:
        """By each member's key."""
        facts = [(len(each.spelling), len(each.words), each.declared.copy()) for each in self.analyses]
        for member, files in zip(self.members, self.files, strict=True):
            yield member.key, tuple(ReadFile(f.path, f.digest, *each) for f, each in zip(files, facts, strict=True))


def solutions_of(
    submissions: Iterable[Submission], analyses: Mapping[str, Analysis], family: str, starter: Container[str] = ()
) -> list[Solution]:
    """Files whose digests are in `starter` are left out, unless there is nothing else."""
    solutions: dict[bytes, Solution] = {}
    fingerprints: dict[str, bytes] = {}
    for submission in sorted(submissions, key=lambda submission: submission.key):
        every = [f for f in submission.files if f.digest in analyses and analyses[f.digest].family == family]
        distinct: dict[bytes, File] = {}
        for file in [file for file in every if file.digest not in starter] or every:
            if file.digest not in fingerprints:
                fingerprints[file.digest] = _fingerprint(analyses[file.digest])
            distinct.setdefault(fingerprints[file.digest], file)
        if distinct:
            files, fingerprint = [distinct[key] for key in sorted(distinct)], b"".join(sorted(distinct))
            if fingerprint not in solutions:
                solutions[fingerprint] = Solution(fingerprint, [analyses[file.digest] for file in files], False)
            solution = solutions[fingerprint]
            solution.is_project |= len(every) > 1
            solution.members.append(submission)
            solution.files.append(files)
    return list(solutions.values())


def in_voting_order(solutions: Sequence[Solution]) -> tuple[list[Solution], Indices]:
    """With each one's voter. A person's attempts stand together, and no name affects the order."""
    by_content = sorted(solutions, key=lambda solution: solution.fingerprint)
    first: dict[frozenset[str], int] = {}
    voters = np.array([first.setdefault(each.author, n) if each.author else n for n, each in enumerate(by_content)])
    order = np.argsort(voters, kind="stable")
    return [by_content[number] for number in order], np.cumsum(changes(voters[order])) - 1
