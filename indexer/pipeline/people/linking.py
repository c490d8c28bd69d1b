"""Which submissions are one person's. This joins what is shown, and exempts nobody from a comparison."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from indexer.catalog.stored import DECLARED, party_of
from indexer.groups import connected
from indexer.intake.files.names import without_archive_ending, without_code_ending
from indexer.intake.layouts.identities import is_lasting, says_team
from indexer.model import COURSE_ID, Submission

_ALIAS = DECLARED[0]
_Mark = tuple[str, ...]
"""One way to know a person: an id, a name within a class, or one submission's owner."""


@dataclass(eq=False)
class Author:
    submissions: list[Submission] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)
    """Lasting ones, and the rosters' aliases."""

    @property
    def platform_ids(self) -> list[str]:
        return sorted(id for id in self.ids if not id.startswith((_ALIAS, COURSE_ID)))

    @property
    def own_submissions(self) -> list[Submission]:
        """Without those that a team handed in."""
        return [one for one in self.submissions if len(_members(one)) == 1]


def plain_name(submission: Submission) -> str:
    """The same for every attempt, and whether it came as a file, a folder or an archive."""
    owners = [owner for owner in submission.owners if not owner.id.startswith(DECLARED)]
    name = owners[0].name if len(owners) == 1 and owners[0].name else submission.name
    return without_code_ending(without_archive_ending(name))


def issuer_of(id: str) -> str:
    """The platform, roster or course that gives each person one such id."""
    if id.startswith(COURSE_ID):
        return id.rpartition("/")[0]
    return ":".join(id.split(":")[: 2 if id.startswith(_ALIAS) else 1])


def authors_of(submissions: Sequence[Submission], whole: Container[str]) -> list[Author]:
    """Ids join work anywhere. A name joins it only among those of the `whole` collections that hold one class."""
    classes = _classes(one for one in submissions if one.collection in whole)
    members = [_members(one) for one in submissions]
    names = [(classes.get(one.collection, ""), plain_name(one)) for one in submissions]
    doubtful = _doubtful(submissions, names)
    for submission, name, marks in zip(submissions, names, members, strict=True):
        if len(marks) == 1 and name[0] and name not in doubtful and not says_team(name[1]):
            marks[0].append(("name", *name))
        elif not marks[0]:
            marks[0].append(("party", party_of(submission)))
    authors: dict[_Mark, Author] = {}
    for group in connected((own[0], mark) for marks in members for own in marks for mark in own):
        authors.update(dict.fromkeys(group, Author(ids={mark[1] for mark in group if mark[0] == "id"})))
    for submission, marks in zip(submissions, members, strict=True):
        for author in dict.fromkeys(authors[own[0]] for own in marks):
            author.submissions.append(submission)
    return list(dict.fromkeys(authors.values()))


def _lasting(submission: Submission) -> list[str]:
    return sorted(id for id in submission.people if is_lasting(id) and not id.startswith(DECLARED))


def _members(submission: Submission) -> list[list[_Mark]]:
    """The ids of each person who handed it in. Two rosters may each have an alias for the same one."""
    ids, aliases = _lasting(submission), sorted(id for id in submission.people if id.startswith(_ALIAS))
    most = max(Counter(map(issuer_of, aliases)).values(), default=0)
    if len(ids) <= 1 and most <= 1:
        return [[("id", id) for id in (*ids, *aliases)]]
    return [[("id", id)] for id in (aliases if most >= len(ids) else ids)]


def _classes(submissions: Iterable[Submission]) -> dict[str, str]:
    """For each collection, the first of those that have mostly the same names."""
    holders: dict[str, set[str]] = defaultdict(set)
    for submission in submissions:
        holders[plain_name(submission)].add(submission.collection)
    sizes = Counter(collection for held in holders.values() for collection in held)
    shared: Counter[tuple[str, str]] = Counter()
    for held, names in Counter(tuple(sorted(held)) for held in holders.values()).items():
        shared.update(dict.fromkeys(combinations(held, 2), names))
    links = (pair for pair, names in shared.items() if names > 1 and 2 * names > min(map(sizes.__getitem__, pair)))
    return {collection: min(group) for group in connected(links) for collection in group}


def _doubtful(submissions: Sequence[Submission], names: Sequence[tuple[str, str]]) -> set[tuple[str, str]]:
    """The names that two people of a class have: twice in a collection, or with two ids of one kind."""
    seen: dict[tuple[tuple[str, str], str, str], str] = {}

    def facts(submission: Submission) -> Iterator[tuple[str, str, str]]:
        yield "party", submission.collection, party_of(submission)
        yield from (("id", issuer_of(id), id) for marks in _members(submission) for _, id in marks)

    return {
        name
        for submission, name in zip(submissions, names, strict=True)
        for kind, scope, value in (facts(submission) if name[0] else ())
        if seen.setdefault((name, kind, scope), value) != value
    }
