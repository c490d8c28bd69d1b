"""Tells what was not read, in a few lines however much it is."""

import re
from collections import defaultdict
from collections.abc import Sequence

from indexer.cli.console import say
from indexer.model import Skipped
from indexer.phrases import counted, skip_notice, was_read

_MOST_NAMED = 12
_MOST_KINDS = 4


def say_skipped(items: Sequence[Skipped], where_listed: str, in_short: bool = False) -> None:
    """`in_short` names only the commonest kind, besides what belongs to no submission, such as a whole clone."""
    if len(items) <= _MOST_NAMED:
        for item in items:
            say(skip_notice(item))
        return
    kinds: dict[tuple[bool, str], list[Skipped]] = defaultdict(list)
    for item in items:
        kinds[was_read(item), re.sub(r"\d[\d,]*", "N", re.split(r"[:;(]", item.reason)[0]).strip()].append(item)
    # A student who is not checked at all must not be lost behind hundreds of build scripts.
    ordered = sorted(kinds.values(), key=lambda kind: (bool(kind[0].owner), -len(kind)))
    named = min(_MOST_KINDS, 1 + sum(not kind[0].owner for kind in ordered)) if in_short else _MOST_KINDS
    for first, *like_it in ordered[:named]:
        say(skip_notice(first) + f" (and {len(like_it):,} like it)" * bool(like_it))
    rest = sum(map(len, ordered[named:]))
    say(f"{counted(rest, 'more item')} skipped or partly read. " * bool(rest) + where_listed)
