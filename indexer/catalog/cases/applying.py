"""Brings what the index remembers into the result of a check."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from indexer.catalog.cases.evidence import newly_matched
from indexer.catalog.cases.history import History, notes_of
from indexer.catalog.cases.ids import by_party, distinct
from indexer.catalog.cases.records import CaseRecords
from indexer.model import Submission, Verdict
from indexer.phrases import LEFT_OUT, counted
from indexer.results import Group, GroupKind, Pair, Result

if TYPE_CHECKING:
    from indexer.catalog.reading import IndexCorpus


class ShownWork:
    """The submissions behind a result's pairs."""

    def __init__(self, result: Result) -> None:
        self._named = {entry.name: entry.submission for entry in result.submissions}

    def of(self, pair: Pair) -> tuple[Submission, ...]:
        """Its two, then their owners' other attempts."""
        attempts = (one for party in pair.id.split("-") for one in self._by_party[party])
        return distinct([self._named[pair.a], self._named[pair.b], *attempts])

    @cached_property
    def _by_party(self) -> dict[str, list[Submission]]:
        return by_party(self._named.values())


def apply_verdicts(corpus: "IndexCorpus", result: Result) -> Result:
    """A dismissed pair stays listed but unflagged, unless it has substantial new matched code or is disputed."""
    histories = CaseRecords(corpus.catalog).histories({pair.id for pair in (*result.pairs, *result.closest)})
    if not (histories := {case: history for case, history in histories.items() if history.opinions}):
        return result
    work = ShownWork(result)

    def with_verdicts(pairs: list[Pair]) -> list[Pair]:
        return [_reviewed(corpus, p, histories[p.id], work.of(p)) if p.id in histories else p for p in pairs]

    pairs, closest = with_verdicts(result.pairs), with_verdicts(result.closest)
    flagged = [pair for pair in pairs if pair.flagged]
    cleared = _named(result.flagged) - _named(flagged)
    return replace(
        result,
        pairs=pairs,
        closest=[pair for pair in closest if pair.verdict is not Verdict.DISMISSED],
        groups=list(_regrouped(result.groups, flagged)),
        submissions=[replace(e, combined_coverage=0.0) if e.name in cleared else e for e in result.submissions],
        notes=[*result.notes, *dispute_notes([case for case, history in histories.items() if history.disputed])],
    )


def dispute_notes(cases: Collection[str]) -> list[str]:
    advice = "`plagindex review` shows who said what, and `review CASE confirmed|dismissed --settle` decides."
    return [f"Reviewers disagree on {counted(len(cases), 'case')}. {advice}"] if cases else []


def _reviewed(corpus: "IndexCorpus", pair: Pair, history: History, attempts: tuple[Submission, ...]) -> Pair:
    standing, opinions = history.standing, history.opinions
    pair = replace(pair, verdict=history.verdict, note=notes_of(opinions), opinions=opinions)
    if pair.verdict is not Verdict.DISMISSED:
        return pair
    matched = {file.path for file in (*pair.files_a, *pair.files_b) if file.share}
    copies = [newly_matched(corpus, dismissal, attempts, matched) if pair.flagged else None for dismissal in standing]
    if not (all(copies) and (latest := copies[-1])):
        return replace(pair, flagged=False)
    where = "" if set(latest) == set(attempts[:2]) else f" It is in {latest[0].name} and {latest[1].name}."
    reopened = f"Reopened: more code matches than when it was dismissed on {standing[-1].time[:10]}.{where}"
    return replace(pair, verdict=None, note=f"{reopened} {pair.note}".rstrip())


def only_new(corpus: "IndexCorpus", result: Result) -> Result:
    """After `apply_verdicts`: the flagged pairs that were not reported before, or are reopened or disputed since."""
    records, unreviewed = CaseRecords(corpus.catalog), [pair for pair in result.flagged if pair.verdict is None]
    reported = records.reported_cases().intersection(pair.id for pair in unreviewed)
    judged = {case: history for case, history in records.histories(reported).items() if history.standing}
    reports = records.reports(judged.keys())
    known = {
        case
        for case in reported
        if case not in judged or any(report.after == judged[case].state for report in reports[case])
    }
    pairs = [pair for pair in unreviewed if pair.id not in known]
    named, left_out = _named(pairs), len(result.flagged) - len(pairs)
    notes = [f"Left out {left_out:,} reported or reviewed before. `check` without --new shows all."] if left_out else []
    groups = [group for group in result.groups if named.intersection(group.members)]
    options = {**result.options, LEFT_OUT: counted(left_out, "earlier case")} if left_out else result.options
    return replace(result, options=options, pairs=pairs, closest=[], groups=groups, notes=[*result.notes, *notes])


def _regrouped(groups: list[Group], flagged: list[Pair]) -> Iterator[Group]:
    """Linked groups fall apart where their links were dismissed."""
    from indexer.groups import connected

    still_flagged = _named(flagged)
    for group in groups:
        if group.kind is GroupKind.LINKED:
            members = set(group.members)
            parts = connected((pair.a, pair.b) for pair in flagged if pair.a in members)
            yield from (_part_of(group, part) for part in sorted(tuple(sorted(part)) for part in parts))
        elif group.kind is GroupKind.WIDESPREAD or still_flagged.intersection(group.members):
            yield group


def _part_of(group: Group, members: tuple[str, ...]) -> Group:
    """What only two have is their case's evidence, and no ring's."""
    holders = tuple(name for name in group.holders if name in members)
    return Group(group.kind, members, group.excerpt, holders) if len(holders) > 2 else Group(group.kind, members)


def _named(pairs: Iterable[Pair]) -> set[str]:
    return {name for pair in pairs for name in (pair.a, pair.b)}
