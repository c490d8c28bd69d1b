"""Case ids, and the versions of the work that a case is about."""

from collections import defaultdict
from collections.abc import Iterable

from indexer.catalog.stored import joined, party_of
from indexer.errors import InputError
from indexer.model import Submission


def case_id(a: Submission, b: Submission) -> str:
    """The same for any attempts of the same owners, in either order, whatever the rosters say."""
    return joined(party_of(a), party_of(b))


def checked_id(case: str) -> str:
    first, _, second = case.strip().lower().partition("-")
    if not all(len(party) == 8 and party.isascii() and party.isalnum() for party in (first, second)) or first == second:
        raise InputError(f"{case[:40]!r} is not a case id. `check` prints one for each pair, like k3j5x2ab-m7qp4c5d.")
    return joined(first, second)


def unknown_case(case: str) -> InputError:
    return InputError(f"The index has no case {case}. Take the id from `check` on this index.")


def by_party(submissions: Iterable[Submission]) -> dict[str, list[Submission]]:
    found: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        found[party_of(submission)].append(submission)
    return found


def sides_of(case: str, submissions: Iterable[Submission]) -> tuple[list[Submission], list[Submission]]:
    found, (first, second) = by_party(submissions), case.split("-")
    return found[first], found[second]


def distinct(submissions: Iterable[Submission]) -> tuple[Submission, ...]:
    """Each state of each submission once, as first seen."""
    states: dict[object, Submission] = {}
    for submission in submissions:
        states.setdefault((submission.key, submission.files), submission)
    return tuple(states.values())
