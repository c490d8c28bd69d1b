"""When each side's matched lines came: by git's account, and by the index's own."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from indexer.languages.registry import PROSE
from indexer.results import Appearance, Arrival, Discount, Side, Sighting, Span
from indexer.timeline import Timeline, traced_in, unpack_lines

Event = TypeVar("Event")


def appearance_of(timeline: Timeline, side: Side, matched: Iterable[Span], starter: set[int]) -> Appearance | None:
    """Lines of starter code came with the skeleton, and would make any work seem to have begun with it."""
    given = _lines(side, (span for span, why in side.discounted if why is Discount.STARTER))
    lines = _lines(side, matched) - starter - given
    if not lines or not (timeline.commits or timeline.sightings):
        return None
    return Appearance(
        len(lines),
        tuple(Arrival(commit, count) for commit, count in _first_with(lines, timeline.commits)),
        tuple(Sighting(time, count) for time, count in _first_with(lines, timeline.sightings)),
        timeline.sightings[0][0] if timeline.sightings else "",
    )


def _lines(side: Side, spans: Iterable[Span]) -> set[int]:
    by_path = {path: text.split("\n") for path, text in side.texts.items() if side.languages.get(path) != PROSE.name}
    return traced_in(line for s in spans for line in by_path.get(s.path, [])[s.first_line - 1 : s.last_line])


def _first_with(lines: set[int], events: Iterable[tuple[Event, str]]) -> Iterator[tuple[Event, int]]:
    left = set(lines)
    for event, packed in events:
        if found := left.intersection(unpack_lines(packed)):
            left -= found
            yield event, len(found)
