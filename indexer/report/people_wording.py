"""What the terminal and the pages say of people over several assignments."""

import math

from indexer.people import CloseAssignment, RecurringPair
from indexer.phrases import counted

RECURRING_TITLE = "Close in several assignments"
RECURRING_CAUTION = (
    "This is not a flag, and says nothing of the cause. Studying together, the same tutor, book or tools, "
    "and like habits also make work alike."
)
_LONGEST_ODDS = 1000
"""No course has the pairs to support longer ones."""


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
        f"If who is close to whom were drawn by lot for each assignment, {_odds(pair.chance)} would have any such "
        f"pair among its {pair.tried:,}.",
    ]
    if pair.together:
        sentences.append(f"They were team-mates in {', '.join(pair.together)}, which is not counted.")
    return sentences


def _odds(chance: float) -> str:
    """Rounded to one digit, in the pair's favour."""
    if chance * _LONGEST_ODDS < 1:
        return f"fewer than 1 course in {_LONGEST_ODDS:,}"
    step = 10 ** math.floor(math.log10(1 / chance))
    return f"at most 1 course in {math.floor(1 / chance / step) * step:,}"
