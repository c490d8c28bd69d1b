"""Keeps the index's address and the server's paths out of answers. They are for whoever has its command line."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace

from indexer.model import Skipped
from indexer.results import Result

_PATH = re.compile(r"""(?<=')(file://)?/[^']*(?=')|(?<![^\s("])(file://)?/(?![{*])\S*[^\s.,:;)"]""")
"""In quotes, as git writes one, or else up to the next space. A layout's pattern is none."""


def last_name(place: str) -> str:
    """Of a path on the server. A remote's address, or a path inside a submission, stays whole."""
    return os.path.basename(place.rstrip("/")) if place.startswith(("/", "file://")) else place


def without_paths(message: str, known: Iterable[str] = ()) -> str:
    """Those that are `known` are found even with spaces in them, and keep their last name."""
    for place in sorted(known, key=len, reverse=True):
        message = message.replace(place, last_name(place))
    return _PATH.sub("…", message)


def shown_skipped(skipped: Iterable[Skipped]) -> list[Skipped]:
    return [
        Skipped(last_name(one.path), without_paths(one.reason, [one.path]), last_name(one.owner)) for one in skipped
    ]


def without_places(result: Result) -> Result:
    return replace(
        result,
        options={name: value for name, value in result.options.items() if name != "index"},
        skipped=shown_skipped(result.skipped),
        notes=list(map(without_paths, result.notes)),
    )
