"""Tells what was not read, in a few lines however much it is."""

import re
from collections import defaultdict
from collections.abc import Sequence

from indexer.cli.console import say
from indexer.model import Skipped
from indexer.phrases import counted, skip_notice, was_read
from indexer.report.escaping import for_one_line

_MOST_NAMED = 12
_MOST_KINDS = 4


def say_skipped(items: Sequence[Skipped], where_listed: str) -> None:
    if len(items) <= _MOST_NAMED:
        for item in items:
            say(for_one_line(skip_notice(item)))
        return
    kinds: dict[tuple[bool, str], list[Skipped]] = defaultdict(list)
    for item in items:
        kinds[was_read(item), re.sub(r"\d[\d,]*", "N", re.split(r"[:;(]", item.reason)[0]).strip()].append(item)
    largest_first = sorted(kinds.values(), key=len, reverse=True)
    for first, *like_it in largest_first[:_MOST_KINDS]:
        say(for_one_line(skip_notice(first)) + f" (and {len(like_it):,} like it)" * bool(like_it))
    rest = sum(map(len, largest_first[_MOST_KINDS:]))
    say(f"{counted(rest, 'more item')} skipped or partly read. " * bool(rest) + where_listed)
