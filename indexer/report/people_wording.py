"""What the terminal and the pages say of people over several assignments."""

import math
from dataclasses import replace

from indexer.people import CloseAssignment, RecurringPair, Student
from indexer.phrases import counted
from indexer.results import Result

RECURRING_TITLE = "Close in several assignments"
RECURRING_CAUTION = (
    "This is not a flag, and says nothing of the cause. Studying together, the same tutor, book or tools, "
    "and like habits also make work alike."
)
_LONGEST_ODDS = 1000
"""No course has the pairs to support longer ones."""


def without_bystanders(result: Result) -> Result:
    """For listing one person's or section's result, which knows the whole class only to keep their names private."""
    if result.command != "person" and "section" not in result.options:
        return result
    named = {entry.name for entry in result.submissions if entry.under_check}.union(
        *((pair.a, pair.b) for pair in (*result.pairs, *result.closest)),
        *((close.a, close.b) for pair in result.recurring for close in pair.close),
        *(group.members for group in result.groups),
        *(student.submissions for student in result.people if student.asked),
    )
    people = (replace(one, submissions=tuple(filter(named.__contains__, one.submissions))) for one in result.people)
    return replace(
        result,
        submissions=[entry for entry in result.submissions if entry.name in named],
        people=[one for one in people if one.submissions or one.missing or one.asked],
    )


def students_by_submission(result: Result) -> dict[str, list[Student]]:
    found: dict[str, list[Student]] = {}
    for student in result.people:
        for name in student.submissions:
            found.setdefault(name, []).append(student)
    return found


def listed_as(student: Student) -> str:
    """Their full name and sections, as far as a class list gives them."""
    sections = f" ({', '.join(student.sections)})" * bool(student.sections)
    return (student.full_name or student.name) + sections


def place(close: CloseAssignment) -> str:
    rank = close.rank
    ending = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{f'{rank:,}{ending} ' * (rank > 1)}closest of {counted(close.pairs, 'pair')}"


def recurring_sentences(pair: RecurringPair) -> list[str]:
    flagged = sum(close.flagged for close in pair.close)
    flags = f"{flagged} of those {'is' if flagged == 1 else 'are'} flagged" if flagged else "None of those is flagged"
    sentences = [
        f"Their work is among the closest in {len(pair.close)} of the {pair.compared} assignments in which it could "
        f"be compared. {flags}.",
        f"If who is close to whom were drawn by lot for each assignment, {odds(pair.chance)} would have any such "
        f"pair among its {pair.tried:,}.",
    ]
    if pair.among_unflagged:
        sentences.append("Flagged pairs, also any of these two, are left out of these places and counts.")
    if pair.together:
        sentences.append(f"They were team-mates in {', '.join(pair.together)}, which is not counted.")
    return sentences


def odds(chance: float) -> str:
    """Rounded to one digit, in the pair's favour."""
    if chance * _LONGEST_ODDS < 1:
        return f"fewer than 1 course in {_LONGEST_ODDS:,}"
    step = 10 ** math.floor(math.log10(1 / chance))
    return f"at most 1 course in {math.floor(1 / chance / step) * step:,}"


def has_several_classes(result: Result) -> bool:
    """What is not a case is then only summed up, to keep to one screen."""
    return len({entry.submission.collection for entry in result.submissions if entry.under_check}) > 1
