"""Two downloads of one assignment, as `hw3.zip` and `hw3 (1).zip` are, hold each person's work twice."""

from collections import defaultdict
from itertools import combinations

from indexer.catalog.roster import People, Roster
from indexer.catalog.stored import version_of
from indexer.catalog.twin_sources import are_one_class
from indexer.model import Submission, digest_of


def without_twins(everyone: list[Submission]) -> tuple[dict[str, Submission], list[str]]:
    """By key, those that stay, and notes. The first of two equal ones stays, and two unequal ones get one owner.

    Only work that a platform names is considered: two plain folders with equal files may be a student and a copier.
    """
    downloads: dict[str, dict[str, Submission]] = defaultdict(dict)
    for one in everyone:
        if one.files and one.people and not one.course:
            place, _, name = one.key.rpartition("/")
            downloads[place][name] = one
    repeated, people, notes = set[str](), dict[str, list[str]](), []
    for first, second in combinations(downloads.values(), 2):
        twins = [(one, second[name]) for name, one in first.items() if name in second]
        equal = [(one, other) for one, other in twins if version_of(one) == version_of(other)]
        if are_one_class({version_of(one) for one, _ in equal}, min(len(first), len(second))):
            repeated.update(other.key for _, other in equal)
            people |= {digest_of(one.key, other.key)[:8]: [one.key, other.key] for one, other in twins}
            notes = [
                "One class was given twice. Work that is the same in both downloads is checked once, and nobody is "
                "compared with their own."
            ]
    joined = People([Roster("downloads", people, {})])
    return {one.key: joined.applied(one) for one in everyone if one.key not in repeated}, notes
