"""When the matched lines came into each repository, as facts. Nothing here says who copied."""

from collections.abc import Iterator
from datetime import datetime

from indexer.model import Commit
from indexer.phrases import counted
from indexer.results import Appearance, Arrival, Evidence

TITLE = "When the matched lines appeared"
CAUTION = (
    "Git's dates are set by the committer's computer, and work can be older than its first commit."
    " This does not show who copied."
)


def sentences(evidence: Evidence) -> list[str]:
    """One item for each side of which anything is known, then the caution."""
    sides = (("A", evidence.a.appearance), ("B", evidence.b.appearance))
    said = [
        f"{side}: {facts}"
        for side, appearance in sides
        if appearance and (facts := " ".join([*_arrivals(appearance), *_sightings(appearance)]))
    ]
    return [*said, CAUTION] if said else []


def remarks(commit: Commit) -> list[str]:
    """Each follows "The commit". A branch may be called after anyone, so its name is left out."""
    possible = {
        f"was first written on {moment(commit.authored or commit.time)}": commit.authored,
        "is on a side branch": commit.branch,
        "is dated before its parent": commit.before_parent,
        "is where a shallow clone begins": commit.cut_off,
        "is no longer in the repository": commit.gone,
    }
    return [remark for remark, holds in possible.items() if holds]


def moment(time: str) -> str:
    try:
        return datetime.fromisoformat(time).strftime("%Y-%m-%d %H:%M %z").replace("+0000", "UTC").strip()
    except ValueError:  # Git takes any year.
        return time


def _arrivals(appearance: Appearance) -> Iterator[str]:
    if not (arrivals := appearance.arrivals):
        return
    committed, largest = sum(each.lines for each in arrivals), max(arrivals, key=lambda each: each.lines)
    lines = f"{committed:,} of " * (committed < appearance.lines) + counted(appearance.lines, "matched line")
    if len(arrivals) == 1:
        yield f"{lines} first came in one commit, {_named(largest)}."
    else:
        first, last = (moment(each.commit.time) for each in (arrivals[0], arrivals[-1]))
        yield f"{lines} came over {len(arrivals):,} commits, the first dated {first} and the last {last}."
        yield f"The largest brought {largest.lines:,}: {_named(largest)}."
    if its := remarks(largest.commit):
        yield f"That commit {' and '.join(its)}."
    if committed < appearance.lines:
        yield f"The other {appearance.lines - committed:,} could not be traced to a commit."


def _named(arrival: Arrival) -> str:
    return f"{arrival.commit.id[:8]}, dated {moment(arrival.commit.time)}"


def _sightings(appearance: Appearance) -> Iterator[str]:
    if not (sightings := appearance.sightings):
        return
    first, last = moment(sightings[0].time), moment(sightings[-1].time)
    if sightings[-1].time == appearance.watched_since:
        yield f"The lines were there when plagindex first read this work, on {first}."
        return
    when = f"on {first}" if len(sightings) == 1 else f"between {first} and {last}"
    since = f", and has read this work since {moment(appearance.watched_since)}" * bool(appearance.watched_since)
    yield f"plagindex first saw the lines {when}{since}."
