"""What the index remembers of a pair: whether it was reported, its verdict, and the evidence as it was.

with open_corpus(location) as corpus:
    result = apply_verdicts(corpus, checked)
    result = only_new(corpus, result)    # for --new
    ...                                  # write the output
    mark_reported(corpus, result)        # for --new
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from indexer.catalog.stored import Pin, RecordType, now, party_of
from indexer.errors import InputError
from indexer.model import Submission, Verdict, digests_of
from indexer.phrases import LEFT_OUT, counted
from indexer.results import Group, GroupKind, Pair, Result

if TYPE_CHECKING:
    from indexer.catalog.reading import IndexCorpus

_SUBSTANTIAL_TERMS = 25
"""About what a method of ten lines has."""
_RARE_HOLDERS = 20
"""Code that more files hold says nothing about two of them."""


def case_id(a: Submission, b: Submission) -> str:
    """The same for any attempts of the same owners, in either order, whatever the rosters say."""
    return joined(party_of(a), party_of(b))


def joined(party_a: str, party_b: str) -> str:
    """For many pairs, call `party_of` once for each submission, and this for each pair."""
    return f"{party_a}-{party_b}" if party_a < party_b else f"{party_b}-{party_a}"


def apply_verdicts(corpus: "IndexCorpus", result: Result) -> Result:
    """A dismissed pair stays listed but unflagged, unless it has substantial new matched code."""
    reviewed = set(corpus.catalog.records.keys(RecordType.VERDICTS))
    verdicts = corpus.catalog.pins(RecordType.VERDICTS, {pair.id for pair in result.pairs if pair.id in reviewed})
    if not verdicts:
        return result
    submissions = _by_name(result)

    def judged(pair: Pair) -> Pair:
        pin = verdicts[pair.id]
        if pin.verdict == Verdict.CONFIRMED:
            return replace(pair, verdict=Verdict.CONFIRMED, note=pin.note)
        if pair.flagged and _has_new_code(corpus, pin, submissions[pair.a], submissions[pair.b]):
            note = f"Reopened: more code matches than when it was dismissed on {pin.time[:10]}. {pin.note}"
            return replace(pair, note=note.rstrip())
        return replace(pair, flagged=False, verdict=Verdict.DISMISSED, note=pin.note)

    pairs = [judged(pair) if pair.id in verdicts else pair for pair in result.pairs]
    flagged = [pair for pair in pairs if pair.flagged]
    cleared = _named(result.flagged) - _named(flagged)
    return replace(
        result,
        pairs=pairs,
        groups=_regrouped(result.groups, flagged),
        submissions=[replace(e, combined_coverage=0.0) if e.name in cleared else e for e in result.submissions],
    )


def only_new(corpus: "IndexCorpus", result: Result) -> Result:
    """After `apply_verdicts`: the flagged pairs that were neither reported nor reviewed, or have reopened since."""
    unreviewed = [pair for pair in result.flagged if pair.verdict is None]
    reported = corpus.catalog.pins(RecordType.REPORTED, {pair.id for pair in unreviewed})
    verdicts = corpus.catalog.pins(RecordType.VERDICTS, reported)
    known = {case for case, pin in reported.items() if case not in verdicts or pin.after == verdicts[case].time}
    pairs = [pair for pair in unreviewed if pair.id not in known]
    named, left_out = _named(pairs), len(result.flagged) - len(pairs)
    notes = [f"Left out {left_out:,} reported or reviewed before. `check` without --new shows all."] if left_out else []
    groups = [group for group in result.groups if named.intersection(group.members)]
    options = {**result.options, LEFT_OUT: counted(left_out, "earlier case")} if left_out else result.options
    return replace(result, options=options, pairs=pairs, groups=groups, notes=[*result.notes, *notes])


def mark_reported(corpus: "IndexCorpus", result: Result) -> None:
    """Pins both sides of each flagged pair. Call it once the output is safely written."""
    submissions, cases = _by_name(result), {pair.id for pair in result.flagged}
    earlier, verdicts = (corpus.catalog.pins(kind, cases) for kind in (RecordType.REPORTED, RecordType.VERDICTS))
    pins = []
    for pair in result.flagged:
        pinned = earlier[pair.id].submissions if pair.id in earlier else ()
        sides = versions([*pinned, submissions[pair.a], submissions[pair.b]])
        pins.append(Pin(pair.id, now(), sides, after=verdicts[pair.id].time if pair.id in verdicts else ""))
    corpus.catalog.records.put(RecordType.REPORTED, (pin.record() for pin in pins))


def pinned_pair(corpus: "IndexCorpus", case: str) -> tuple[Submission, Submission]:
    """The two versions that match best among those pinned; for a case with none, among those indexed now.

    `corpus.contents` and `corpus.analyses` have their files.
    """
    case = checked_id(case)
    pins = (
        pin for kind in (RecordType.REPORTED, RecordType.VERDICTS) for pin in corpus.catalog.pins(kind, [case]).values()
    )
    pinned = versions(submission for pin in pins for submission in pin.submissions)
    candidates = pinned or [manifest.submission for manifest in corpus.catalog.manifests(case.split("-"))]
    terms = _terms(corpus, candidates)
    pairs = list(product(*sides_of(case, candidates)))
    if not pairs:
        raise unknown_case(case)
    a, b = sorted(max(pairs, key=lambda pair: len(terms[pair[0]] & terms[pair[1]])), key=lambda side: side.key)
    return a, b


def checked_id(case: str) -> str:
    first, _, second = case.strip().lower().partition("-")
    if not all(len(party) == 8 and party.isascii() and party.isalnum() for party in (first, second)) or first == second:
        raise InputError(f"{case[:40]!r} is not a case id. `check` prints one for each pair, like k3j5x2ab-m7qp4c5d.")
    return joined(first, second)


def unknown_case(case: str) -> InputError:
    return InputError(f"The index has no case {case}. Take the id from `check` on this index.")


def sides_of(case: str, submissions: Iterable[Submission]) -> tuple[list[Submission], list[Submission]]:
    by_party: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        by_party[party_of(submission)].append(submission)
    first, second = case.split("-")
    return by_party[first], by_party[second]


def versions(submissions: Iterable[Submission]) -> tuple[Submission, ...]:
    """Each state of each submission once, as first seen."""
    distinct: dict[object, Submission] = {}
    for submission in submissions:
        distinct.setdefault((submission.key, submission.files), submission)
    return tuple(distinct.values())


def _has_new_code(corpus: "IndexCorpus", dismissal: Pin, a: Submission, b: Submission) -> bool:
    """By the terms that they share, which do not depend on layout, and on names only where both use the same."""
    if len(versions([*dismissal.submissions, a, b])) == len(dismissal.submissions):
        return False
    import numpy as np

    templates = [template for name in {a.collection, b.collection} for template in corpus.templates(name)]
    terms = _terms(corpus, [a, b, *dismissal.submissions, *templates])
    then_a, then_b = (
        set().union(*map(terms.__getitem__, side)) for side in sides_of(dismissal.case, dismissal.submissions)
    )
    new = (terms[a] & terms[b]).difference(then_a & then_b, *map(terms.__getitem__, templates))
    if len(new) < _SUBSTANTIAL_TERMS:
        return False
    holders = corpus.engine.count(np.array(sorted(new), dtype=np.uint64))
    return int((holders <= _RARE_HOLDERS).sum()) >= _SUBSTANTIAL_TERMS


def _terms(corpus: "IndexCorpus", submissions: Iterable[Submission]) -> dict[Submission, set[int]]:
    terms: dict[Submission, set[int]] = {submission: set() for submission in submissions}
    analyses = corpus.analyses(digests_of(terms))
    for submission, found in terms.items():
        found.update(*(analyses[file.digest].terms.tolist() for file in submission.files if file.digest in analyses))
    return terms


def _regrouped(groups: list[Group], flagged: list[Pair]) -> list[Group]:
    """Linked groups fall apart where their links were dismissed."""
    from indexer.groups import connected

    kept, still_flagged = [], _named(flagged)
    for group in groups:
        if group.kind is GroupKind.LINKED:
            members = set(group.members)
            parts = connected((pair.a, pair.b) for pair in flagged if pair.a in members)
            kept += [replace(group, members=part) for part in sorted(tuple(sorted(part)) for part in parts)]
        elif group.kind is GroupKind.WIDESPREAD or still_flagged.intersection(group.members):
            kept.append(group)
    return kept


def _by_name(result: Result) -> dict[str, Submission]:
    return {entry.name: entry.submission for entry in result.submissions}


def _named(pairs: Iterable[Pair]) -> set[str]:
    return {name for pair in pairs for name in (pair.a, pair.b)}
