"""A class under check, and the two scopes in which its files are searched."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from indexer.analysis.record import Analysis
from indexer.arrays import distinct, joined
from indexer.frozen import frozen
from indexer.model import Submission, digests_of
from indexer.retrieval.documents import document_of
from indexer.retrieval.engine import Corpus, Document
from indexer.retrieval.memory import MemoryEngine
from indexer.retrieval.scope import Scope
from indexer.retrieval.search import QueryFiles
from indexer.timeline import TimelineOf, no_timeline

MOST_HOLDERS = 12
"""Of one content that are paired with an asker. More would make a file that everyone has cost all pairs."""


def holders_by_digest(submissions: Iterable[Submission]) -> dict[str, list[Submission]]:
    holders = defaultdict(list)
    for submission in submissions:
        for digest in {file.digest for file in submission.files}:
            holders[digest].append(submission)
    return holders


def identities(submission: Submission) -> frozenset[str]:
    """Its people, and itself: a submission's files are not matched with one another."""
    return submission.people | {f"submission:{submission.key}"}


def are_strangers(a: Submission, b: Submission) -> bool:
    return a is not b and not (a.owners and b.owners and a.people & b.people)


def engine_of(
    holders: Mapping[str, Sequence[Submission]], analyses: Mapping[str, Analysis], with_repeats: bool
) -> MemoryEngine:
    """Only the language model needs the terms' repeats."""
    people = {digest: frozenset.intersection(*map(identities, held)) for digest, held in holders.items()}
    if with_repeats:
        return MemoryEngine(document_of(digest, people[digest], analyses[digest]) for digest in people)
    return MemoryEngine(Document(digest, people[digest], analyses[digest].terms, 0) for digest in people)


@frozen
class CheckedClass:
    name: str
    submissions: list[Submission]
    corpus: Corpus
    """Has the analyses and templates of the class, and whatever else it is checked against."""
    with_repeats: bool
    unindexed: dict[str, Analysis] | None = None
    """The analyses of a lookup's query, which the corpus does not have."""
    given: list[Submission] | None = None
    """The starter code of a lookup's query."""
    home: tuple[str, int] = ("", 0)
    """The collection in which a lookup's query is itself indexed, and its number of submissions."""
    timeline_of: TimelineOf = no_timeline
    is_alone: bool = False
    """There is nothing to search but the other assignments of its course."""

    @cached_property
    def templates(self) -> list[Submission]:
        return self.given or self.corpus.templates(self.name)

    @cached_property
    def analyses(self) -> dict[str, Analysis]:
        own = self.unindexed or self.corpus.analyses(digests_of(self.submissions))
        return own | self.corpus.analyses(digests_of(self.templates))

    @cached_property
    def holders(self) -> dict[str, list[Submission]]:
        """Untouched starter files are left out."""
        starter = set(digests_of(self.templates))
        held = holders_by_digest(self.submissions)
        return {digest: held[digest] for digest in sorted(held) if digest in self.analyses and digest not in starter}

    @cached_property
    def inside(self) -> Scope:
        home = engine_of(self.holders, self.analyses, self.with_repeats)
        return Scope(home, home)

    def query_files(self, among_classmates: bool) -> QueryFiles:
        starter = [self.analyses[digest].terms for digest in digests_of(self.templates) if digest in self.analyses]
        people = {
            digest: frozenset.intersection(*(identities(one) if among_classmates else one.people for one in held))
            for digest, held in self.holders.items()
        }
        return QueryFiles(list(self.holders), self.analyses, people, distinct(joined(starter, np.uint64)))

    def outside(self, indexed: Iterable[Submission]) -> Scope:
        """`indexed` are the corpus's submissions that hold any of this class's contents."""
        held = self.holders.keys() & digests_of(indexed)
        home = self.inside.home
        if len(held) == len(self.holders):
            overlap = home
        else:
            overlap = engine_of({digest: self.holders[digest] for digest in held}, self.analyses, self.with_repeats)
        return Scope(home, self.corpus.engine, overlap, self.name)
