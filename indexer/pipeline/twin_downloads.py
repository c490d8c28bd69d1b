"""Two downloads of one assignment, as `hw3.zip` and `hw3 (1).zip` are, hold each person's work twice."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from indexer.catalog.roster import People, Roster
from indexer.catalog.stored import version_of
from indexer.catalog.twin_sources import are_one_class
from indexer.model import Submission, digest_of

_Twins = list[tuple[Submission, Submission]]
_NOTE = (
    "One class was given twice. Work that is the same in both downloads is checked once, and nobody is compared with "
    "their own."
)


def without_twins(
    current: list[Submission], archived: list[Submission]
) -> tuple[list[Submission], list[Submission], list[str]]:
    """Both lists, and notes. The first of two equal submissions stays, and two unequal ones get one owner."""
    twins = [pair for some in _twins_among(current + archived) for pair in some]
    repeated = {other.key for one, other in twins if version_of(one) == version_of(other)}
    people = {digest_of(one.key, other.key)[:8]: [one.key, other.key] for one, other in twins}
    joined = People([Roster("downloads", people, {})])
    current, archived = ([joined.applied(o) for o in some if o.key not in repeated] for some in (current, archived))
    # What is left of a later download is too small a class to show what is starter code.
    homes: dict[str, str] = {}
    for one, other in twins:
        homes.setdefault(other.collection, homes.get(one.collection, one.collection))
    return [_moved(one, homes.get(one.collection, one.collection)) for one in current], archived, [_NOTE] * bool(twins)


def _twins_among(everyone: list[Submission]) -> Iterator[_Twins]:
    """Only work that a platform names counts: two plain folders with equal files may be a student and a copier."""
    downloads: dict[str, dict[str, Submission]] = defaultdict(dict)
    for one in everyone:
        if one.files and one.people and not one.course:
            place, _, name = one.key.rpartition("/")
            downloads[place][name] = one
    for first, second in combinations(downloads.values(), 2):
        twins = [(one, second[name]) for name, one in first.items() if name in second]
        equal = {version_of(one) for one, other in twins if version_of(one) == version_of(other)}
        if are_one_class(equal, min(len(first), len(second))):
            yield twins


def _moved(one: Submission, collection: str) -> Submission:
    if one.collection == collection:
        return one
    return replace(one.renamed(f"{one.collection.rpartition('/')[2]}/{one.name}"), collection=collection)
