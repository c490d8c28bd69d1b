"""What someone may have meant by a name that fits nobody. It is only ever offered, never taken."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from indexer.catalog.class_lists.listed import squashed
from indexer.model import Submission

_MOST_OFFERED = 4
_LEAST_ALIKE = 0.8


def names_of(submissions: Iterable[Submission]) -> set[str]:
    return {name for one in submissions for name in (one.name, *(owner.name for owner in one.owners)) if name}


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence with a space before it, or nothing. Whole words, in any order and with any accents, beat a typo."""
    typed, names = typed.rstrip("/").rpartition("/")[2], sorted(set(names) - {typed})
    if not (words := _words(typed)):
        return ""
    found = [name for name in names if words <= _words(name) or squashed(name) == squashed(typed)]
    if not found:
        plain = {squashed(name): name for name in names}
        found = [plain[each] for each in get_close_matches(squashed(typed), plain, _MOST_OFFERED, _LEAST_ALIKE)]
    offered = " or ".join(f'"{name}"' for name in found[:_MOST_OFFERED])
    more = f", or one of {len(found) - _MOST_OFFERED:,} more" * (len(found) > _MOST_OFFERED)
    return f" Did you mean {offered}{more}?" if found else ""


def _words(name: str) -> set[str]:
    return set(map(squashed, re.split(r"[\s,._/@-]+", name))) - {""}
