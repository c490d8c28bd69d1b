"""Phrases that the terminal and the pages share."""

import math
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from indexer.catalog.stored import party_of
from indexer.intake.files.names import is_prose
from indexer.intake.layouts.doubts import NOT_COMPARED_INSIDE
from indexer.languages.interface import Language
from indexer.languages.registry import CODE, PROSE, language_named
from indexer.model import Role, Verdict
from indexer.phrases import LEFT_OUT, counted
from indexer.results import Entry, Evidence, Fragment, Group, GroupKind, Pair, Reason, Result, Side, Standing

CAUTION = "A match is a lead for a person to review, not proof of copying."
OWN_WORK = "These shares leave out what was recognised as starter, common or routine code."
CONFIRMED_BEFORE = "Confirmed, and shown as reviewed. Today's work is not flagged"
_SMALLEST_RING = 5
_NOT_AUTHORSHIP = "That does not show who wrote it."

GROUP_TITLES = {
    GroupKind.LINKED: "Linked by flagged pairs",
    GroupKind.IDENTICAL: "The same code throughout",
    GroupKind.WIDESPREAD: "Widespread: starter code, what the task asks, or a shared source",
}


def score(value: float) -> str:
    """Rounded down, so that only a flagged pair reads 0.50."""
    return f"{math.floor(value * 100 + 1e-6) / 100:.2f}"


def language_of(side: Side, path: str) -> Language:
    return language_named(side.languages.get(path) or (PROSE if is_prose(path) else CODE[0]).name)


def head_count(result: Result) -> Callable[[Iterable[str]], int]:
    """Counts the people or teams behind some names. Someone's attempts and earlier versions are one."""
    entries = {entry.name: entry for entry in result.submissions}

    def party(name: str) -> str:
        entry = entries.get(name)
        return (entry.version.partition(":")[0] or party_of(entry.submission)) if entry else name

    return lambda names: len(set(map(party, names)))


def rings(result: Result) -> list[Group]:
    """The groups that are one case: many members, nearly all of whom have the same code."""
    found: list[Group] = []
    people = head_count(result)
    for group in result.groups:  # Largest first, so twins within a ring make no second one.
        if group.kind is GroupKind.WIDESPREAD or len(group.holders) < _SMALLEST_RING:
            continue
        is_ring = people(group.holders) >= max(_SMALLEST_RING, 0.8 * people(group.members))
        if is_ring and not any(group.members[0] in ring.members for ring in found):
            found.append(group)
    return found


def outside_rings(result: Result) -> list[Pair]:
    """The pairs that need a row of their own. A reviewed one always does."""
    inside = {name for ring in rings(result) for name in ring.holders}
    return [p for p in result.pairs if not (p.flagged and p.a in inside and p.b in inside) or p.verdict]


def leads(result: Result) -> list[Pair]:
    """Unflagged pairs to mention although they were not asked for."""
    listed = {pair.id for pair in (*result.pairs, *confirmed_before(result))}
    return [pair for pair in result.closest if pair.id not in listed]


def confirmed_before(result: Result) -> list[Pair]:
    """The cases that a reviewer has confirmed, and that today's work does not make."""
    confirmed = [pair for pair in result.closest if pair.verdict is Verdict.CONFIRMED or pair.disputed]
    listed = {pair.id for pair in result.pairs} if confirmed else ()
    return [pair for pair in confirmed if pair.id not in listed]


def leads_title(result: Result) -> str:
    return "Not flagged, but worth a look" if result.flagged else "The closest pairs. A flag starts at 0.50"


def label(pair: Pair) -> str:
    return pair.label or (pair.reason if pair.reason and pair.reason.is_lead else "")


def group_title(group: Group) -> str:
    if group.kind is GroupKind.WIDESPREAD or not group.excerpt:
        return GROUP_TITLES[group.kind]
    return (
        f"{GROUP_TITLES[group.kind]}; {'all' if group.holders == group.members else len(group.holders)} have this code"
    )


def entries_with(result: Result, standing: Standing) -> list[Entry]:
    return [
        entry
        for entry in result.submissions
        if entry.standing is standing and entry.under_check and entry.role is Role.CURRENT
    ]


def headline(result: Result) -> str:
    if flagged := result.flagged:
        if reviewed := sum(pair.verdict is not None for pair in flagged):
            return f"{counted(len(flagged), 'pair')} flagged, {reviewed:,} of them reviewed"
        sizes = list(map(head_count(result), (ring.holders for ring in rings(result))))
        rest = sum(pair.flagged for pair in outside_rings(result))
        groups = f"1 group of {sizes[0]:,}" if len(sizes) == 1 else counted(len(sizes), "group")
        return " and ".join([groups] * bool(sizes) + [counted(rest, "pair")] * bool(rest)) + " to review"
    if confirmed := confirmed_before(result):
        return f"No pair is flagged today, but a reviewer has confirmed {counted(len(confirmed), 'case')}"
    if same := sum(pair.reason is Reason.IDENTICAL_BUT_SHORT and not pair.verdict for pair in result.closest):
        return f"No pair is flagged, but {counted(same, 'pair')} handed in the same, with too little code to judge"
    too_little = entries_with(result, Standing.TOO_LITTLE)
    checked = entries_with(result, Standing.CHECKED)
    if too_little and (not checked or result.command == "compare"):
        return f"There is {too_little_in(too_little)}"
    if not checked and entries_with(result, Standing.NOT_CHECKED):
        return "Nothing could be checked"
    if result.command == "scan":
        if any(NOT_COMPARED_INSIDE in note for note in result.notes):
            return "No pair is flagged, but some submissions hold several programs, which were not compared"
        if sum(entry.standing is not Standing.NOT_CHECKED for entry in result.submissions) == 1 and not (
            result.options.keys() & {"archive", "section"}
        ):
            return "Only one submission was read, so nothing was compared"
    if LEFT_OUT in result.options:
        return "Nothing new stands out"
    if same := sum(pair.reason is Reason.SAME_COMMENTS and not pair.verdict for pair in result.closest):
        return (
            f"No pair is flagged, but {counted(same, 'pair')} {'has' if same == 1 else 'have'} long comments in common"
        )
    if sizes := [len(group.members) for group in result.groups if group.kind is GroupKind.WIDESPREAD]:
        return f"No pair stands out, but {max(sizes):,} submissions share starter code or a source"
    return "Nothing stands out"


def too_little_in(entries: Iterable[Entry]) -> str:
    kinds = {"text" if is_prose(file.path) else "code" for entry in entries for file in entry.submission.files}
    return f"too little {' or '.join(sorted(kinds)) or 'code'} to judge"


def summary(result: Result) -> str:
    parts = [
        f"{counted(len(entries_with(result, Standing.CHECKED)), 'submission')} checked",
        f"{counted(len(result.flagged), 'pair')} flagged",
    ]
    if too_little := entries_with(result, Standing.TOO_LITTLE):
        parts.append(f"{len(too_little):,} with {too_little_in(too_little)}")
    if unchecked := entries_with(result, Standing.NOT_CHECKED):
        parts.append(f"{len(unchecked):,} NOT CHECKED")
    if result.skipped:
        parts.append(f"{counted(len(result.skipped), 'item')} skipped or partly read")
    return ", ".join(parts) + "."


def finding(pair: Pair, a: Entry, b: Entry) -> str:
    if pair.flagged:
        return "This pair stands out"
    if pair.verdict:
        return f"This pair was {pair.verdict}"
    if pair.label == "own entry":
        return "This is the query's own entry in the index"
    if Standing.NOT_CHECKED in (a.standing, b.standing):
        return "This pair could not be checked"
    too_little = [entry for entry in (a, b) if entry.standing is Standing.TOO_LITTLE]
    if pair.reason is Reason.IDENTICAL_BUT_SHORT:
        return f"They are the same, but there is {too_little_in([a, b])}"
    if pair.reason is Reason.SAME_COMMENTS:
        return "They share comments, but their code does not stand out"
    if pair.reason in (Reason.ALIKE_BUT_COMMON, Reason.NO_CLASS):
        return "They have much in common, but the evidence cannot decide"
    return f"There is {too_little_in(too_little)}" if too_little else "Nothing stands out"


def review_of(pair: Pair) -> list[str]:
    """A line for each reviewer's verdict or note, or the note of a case that has reopened."""
    is_reopened = any(each.verdict for each in pair.opinions) and not (pair.verdict or pair.disputed)
    if is_reopened or not pair.opinions:
        return [": ".join(filter(None, [pair.verdict, pair.note]))] if pair.verdict or pair.note else []
    lines = [
        (each.verdict or "note")
        + f" by {each.reviewer}" * bool(each.reviewer)
        + f" on {each.time[:10]}"
        + f": {each.note}" * bool(each.note)
        for each in pair.opinions
    ]
    return ["Reviewers disagree."] * pair.disputed + lines


def rarity(fragment: Fragment, evidence: Evidence) -> str:
    """Says nothing where only two were compared."""
    if not evidence.others:
        return ""
    how_many, verb = (
        f"{fragment.shared_by:,}" if fragment.shared_by else "none",
        "have" if fragment.shared_by > 1 else "has",
    )
    return f"{how_many} of the {counted(evidence.others, 'other')} compared {verb} this"


def reasons(evidence: Evidence, a: Entry, b: Entry) -> list[str]:
    other_versions = [
        f"{side} is the work as it was in commit {commit.id[:8]}, not the version that counts."
        for side, entry in (("A", a), ("B", b))
        if (commit := entry.submission.version)
    ]
    return [*other_versions, *evidence.reasons, *filter(None, [precedence(a, b)])]


def precedence(a: Entry, b: Entry) -> str:
    """Which side came first, if that is known."""
    for side, entry in (("A", a), ("B", b)):
        if entry.role is Role.ARCHIVE:
            return f"{side} is from the archive of earlier work."
        if entry.role is Role.REFERENCE:
            return f"{side} is a reference solution."
    first, gap = _first_and_gap(a, b)
    return first and _came_first(first, f", by {_duration(gap)}", a, b)


def first_submitted(a: Entry, b: Entry) -> str:
    """Without the gap, by which anyone who has the platform's list of times could find the pair."""
    first, _ = _first_and_gap(a, b) if a.role is b.role is Role.CURRENT else ("", None)
    return first and _came_first(first, "", a, b)


def _came_first(side: str, gap: str, a: Entry, b: Entry) -> str:
    if a.submission.commit or b.submission.commit:
        return f"{side} has the earlier recorded time{gap}. A commit's date can be set to anything. {_NOT_AUTHORSHIP}"
    return f"By the recorded times, {side} was submitted first{gap}. {_NOT_AUTHORSHIP}"


def _first_and_gap(a: Entry, b: Entry) -> tuple[str, timedelta]:
    try:
        time_a, time_b = (datetime.fromisoformat(entry.submission.submitted) for entry in (a, b))
    except ValueError:
        return "", timedelta()
    one_lacks_zone = (time_a.tzinfo is None) != (time_b.tzinfo is None)
    if one_lacks_zone:
        time_a, time_b = time_a.replace(tzinfo=None), time_b.replace(tzinfo=None)
    gap = abs(time_a - time_b)
    # Equal times only mean that the class was committed at once.
    if gap <= timedelta(hours=26 if one_lacks_zone else 0):
        return "", gap
    return "A" if time_a < time_b else "B", gap


def _duration(gap: timedelta) -> str:
    for unit, seconds in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if gap.total_seconds() >= 2 * seconds:
            return counted(round(gap.total_seconds() / seconds), unit)
    return counted(round(gap.total_seconds()), "second")


def why_unchecked(entry: Entry, result: Result) -> str:
    own = entry.submission.skipped or [item for item in result.skipped if item.owner == entry.name]
    return own[0].reason if own else "nothing readable"
