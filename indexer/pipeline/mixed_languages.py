"""A submission may mix languages. Each is judged among those who wrote it, and then their evidence is added up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from indexer.arrays import Floats, quantile, sums
from indexer.evidence.alignment import AlignedSide
from indexer.evidence.judged import file_shares
from indexer.evidence.statistics import discounts
from indexer.languages.registry import PROSE
from indexer.model import Submission
from indexer.pipeline.findings import Coverage, Finding, Findings
from indexer.pipeline.judging import Judgement
from indexer.pipeline.recording import record
from indexer.results import FileShare, Reason, in_order_of_matches
from indexer.scoring.decision import decide

_Places = dict[str, dict[int, int]]
"""For each submission with several languages, by its key: from a judgement's number to its solution there."""


def record_together(judgements: Sequence[Judgement], findings: Findings, with_widespread: bool) -> None:
    """The judgements are of the same people, one for each family. Prose stays apart from code."""
    places = _places(judgements)
    if places:
        judgements = _added_up(judgements, places)
    by_pair: dict[frozenset[str], dict[int, Finding]] = defaultdict(dict)
    for number, judgement in enumerate(judgements):
        mixed = frozenset(key for key, found in places.items() if number in found)
        for finding in record(judgement, findings, with_widespread, mixed):
            if finding.a.key in mixed or finding.b.key in mixed:
                by_pair[frozenset((finding.a.key, finding.b.key))][number] = finding
            else:
                findings.add(finding)
        for solution in judgement.identical():
            same: dict[object, list[Submission]] = defaultdict(list)
            for person in solution.people:
                same[tuple(places[person.key].items()) if person.key in mixed else ()].append(person)
            findings.twins += [people for people in same.values() if len(people) > 1]
    wholes = _Wholes(judgements, places)
    for found in by_pair.values():
        for finding in wholes.of(found):
            findings.add(finding)


def _places(judgements: Sequence[Judgement]) -> _Places:
    code = [n for n, each in enumerate(judgements) if each.solutions[0].analyses[0].family != PROSE.family]
    places: _Places = defaultdict(dict)
    for number in code if len(code) > 1 else ():
        for place, solution in enumerate(judgements[number].solutions):
            for member in solution.members:
                places[member.key][number] = place
    return {key: found for key, found in places.items() if len(found) > 1}


def _added_up(judgements: Sequence[Judgement], places: _Places) -> list[Judgement]:
    """Decided again, now that each knows what part of the work it is, and what the same people share elsewhere."""
    weighed = [
        replace(judgement.measurements, bearing=_bearing(judgements, number, places))
        for number, judgement in enumerate(judgements)
    ]
    parts: dict[frozenset[str], dict[int, float]] = defaultdict(dict)
    people: list[dict[int, list[frozenset[str]]]] = [{} for _ in judgements]
    for number, (judgement, measured) in enumerate(zip(judgements, weighed, strict=True)):
        decision = decide(measured, judgement.cohort.policy)
        support = np.maximum(decision.passages, decision.flagged)
        for pair in np.flatnonzero(support).tolist():
            one, other = (judgement.solutions[side[pair]].people for side in (measured.a, measured.b))
            if any(number in places.get(member.key, ()) for member in one):
                people[number][pair] = [frozenset((a.key, b.key)) for a, b in product(one, other) if a is not b]
                for keys in people[number][pair]:
                    parts[keys][number] = support[pair]
    added = []
    for number, (judgement, measured) in enumerate(zip(judgements, weighed, strict=True)):
        elsewhere = np.zeros(len(measured.a))
        # A flag is for all who handed in these two solutions, so it takes the support that all of them have.
        for pair, among in people[number].items():
            elsewhere[pair] = min((sum(parts[keys].values()) - parts[keys][number] for keys in among), default=0)
        measured = replace(measured, elsewhere=elsewhere)
        added.append(replace(judgement, measurements=measured, decision=decide(measured, judgement.cohort.policy)))
    return added


def _bearing(judgements: Sequence[Judgement], number: int, places: _Places) -> Floats:
    """By solution, what its evidence counts. Scripts beside the real work are often found, or were handed out."""
    cohort = judgements[number].cohort
    policy, share = cohort.policy, np.zeros(len(cohort.amount))
    for place, solution in enumerate(judgements[number].solutions):
        for member in solution.members:
            found = places.get(member.key, {})
            whole = sum(judgements[n].cohort.amount[s] for n, s in found.items()) if number in found else 0
            share[place] = max(share[place], cohort.amount[place] / whole if whole else 1)
    # Where the class does no work in a language, what a few have beside the given code is another version of it.
    given = sums(cohort.is_starter | cohort.is_inferred, cohort.tokens.unit_size)
    is_given = 2 * given + judgements[number].handed_out.amounts(judgements[number].solutions) > cohort.tokens.unit_size
    is_given &= quantile(np.repeat(cohort.amount, cohort.population.people), 0.5) < policy.least_amount
    return np.where(share >= policy.side_share, 1, policy.side_worth * ~is_given)


class _Wholes:
    """Restates a pair's findings for all of its code, whatever the language."""

    def __init__(self, judgements: Sequence[Judgement], places: _Places) -> None:
        self._judgements, self._places = judgements, places
        cohorts = {number: judgements[number].cohort for number in set().union(*places.values())}
        self._discounts = {n: np.split(discounts(each), each.tokens.unit_size.cumsum()) for n, each in cohorts.items()}

    def of(self, by_number: dict[int, Finding]) -> Iterable[Finding]:
        a, b, *_ = next(iter(by_number.values()))
        found = {number: one if one.a is a else one.mirrored() for number, one in by_number.items()}
        # Unflagged languages are not among the evidence of a flagged pair.
        shown = {number: one for number, one in found.items() if one.reason.flags} or found
        share_a = self._coverage(a, {number: one.share_a for number, one in shown.items()})
        share_b = self._coverage(b, {number: one.share_b for number, one in shown.items()})
        is_same = self._places.get(a.key) == self._places.get(b.key)
        is_most = max(share_a.whole or 0, share_b.whole or 0) > 0.5
        for one in shown.values():
            reason = one.reason
            if reason in (Reason.IDENTICAL, Reason.ALIKE) and not is_same:
                reason = Reason.ALIKE if is_most else Reason.PASSAGES
            elif reason is Reason.IDENTICAL_BUT_SHORT and not is_same:
                reason = Reason.ALIKE_BUT_COMMON
            yield one._replace(reason=reason, share_a=share_a, share_b=share_b)

    def _coverage(self, submission: Submission, known: dict[int, Coverage]) -> Coverage:
        if submission.key not in self._places:
            return next(iter(known.values()))
        own, matched, sides = 0, 0.0, []
        files: list[FileShare] = []
        for number, place in self._places[submission.key].items():
            judgement, share = self._judgements[number], known.get(number, Coverage(0))
            discount = self._discounts[number][place]
            sides.append(side := share.aligned or AlignedSide(discount, np.zeros(len(discount), np.bool_)))
            own += (size := int(side.own.sum()))
            matched += size * (share.whole or 0)
            read = dict(judgement.solutions[place].read_files())[submission.key]
            files += share.files if share.aligned else file_shares(read, side, False)
        if not all(share.aligned for share in known.values()):
            return Coverage(matched / max(own, 1))
        joined = AlignedSide(np.concatenate([s.discount for s in sides]), np.concatenate([s.matched for s in sides]))
        return Coverage(joined.coverage, in_order_of_matches(files), joined)
