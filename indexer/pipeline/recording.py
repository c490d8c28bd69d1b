"""Turns a judgement into pairs and groups, and keeps of its cohort only what their evidence needs."""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from indexer.arrays import Indices, Mask, offsets, sums
from indexer.evidence.alignment import Alignment
from indexer.evidence.judged import JudgedCohort, ReadFile, ReadFiles, excerpts, file_shares
from indexer.evidence.shared_code import SharedCode, ring_code, widespread_code
from indexer.evidence.statistics import COMMON, discounts, statistics_of
from indexer.groups import connected
from indexer.model import Submission, digests_of
from indexer.people import ClassScores
from indexer.pipeline.classes import are_strangers
from indexer.pipeline.findings import CLOSEST_SHOWN, Coverage, Finding, Findings, FoundGroup, Texts
from indexer.pipeline.judging import Judgement, numbers_of
from indexer.pipeline.solutions import Solution
from indexer.results import GroupKind, Reason
from indexer.scoring.decision import REASONS

_ALWAYS_ALIGNED, _MOST_ALIGNED, _ALIGNED_UNFLAGGED = 300, 1000, 50
"""Other pairs get estimated coverage: aligning thousands would take longer than all the rest."""
_USUAL_PAIR = 2_500
"""In tokens. A larger pair counts as several."""
_EXAMINED_FOR_COMMON_CODE = 12


def record(judgement: Judgement, findings: Findings, with_widespread: bool, mixed: frozenset[str]) -> list[Finding]:
    """Returns the pairs. `mixed` are the keys of the submissions that have code in other languages too."""
    solutions, cohort, decision = judgement.solutions, judgement.cohort, judgement.decision
    a, b = judgement.measurements.a, judgement.measurements.b
    _note_standings(judgement, findings)
    if judgement.is_asker.all():
        keys = [[member.key for member in solution.members] for solution in solutions]
        findings.scores.append(ClassScores(keys, decision.can_be_judged, a, b, decision.score))
    listed, discount = _listed(judgement, findings), discounts(cohort)
    common = sums(discount >= COMMON, cohort.tokens.unit_size) * judgement.is_asker * with_widespread
    examined = [n for n in np.argsort(-common, kind="stable")[:_EXAMINED_FOR_COMMON_CODE].tolist() if common[n]]
    is_kept: Mask = np.zeros(len(solutions), np.bool_)
    is_kept[a[listed]] = is_kept[b[listed]] = is_kept[examined] = True
    similarity = judgement.measurements.similarity * ~decision.flagged
    closest = np.argsort(-similarity, kind="stable")[: min(2, int((~decision.flagged).sum()))].tolist()
    judged = JudgedCohort(
        statistics_of(cohort, discount, is_kept),
        {key: files for number in np.flatnonzero(is_kept).tolist() for key, files in solutions[number].read_files()},
        cohort.has_template,
        mixed,
        not judgement.is_asker.all(),
        frozenset(zip(a[decision.flagged].tolist(), b[decision.flagged].tolist(), strict=True)),
        [(float(similarity[pair]), {int(a[pair]), int(b[pair])}) for pair in closest],
    )
    pairs = list(_pairs(judgement, judged, listed, findings.asked))
    if not findings.asked:
        findings.groups += _groups(judgement, judged, listed, examined if with_widespread else None, findings.texts)
    return pairs


def _groups(
    judgement: Judgement, judged: JudgedCohort, listed: Indices, examined: list[int] | None, texts: Texts
) -> Iterator[FoundGroup]:
    """Widespread code is looked for in the `examined` solutions, if it is wanted."""
    solutions, crowd = judgement.solutions, set[int]()
    found: list[tuple[GroupKind, list[Submission], tuple[ReadFiles, slice]]] = []
    if examined is not None and (common := judgement.handed_out.files):  # Nothing is discounted unseen.
        file, longest = _longest_member(common)
        holders = [
            (n, one) for n, each in enumerate(solutions) for one in each.people if file.digest in digests_of([one])
        ]
        if file.tokens:
            crowd = {number for number, _ in holders}
            found.append((GroupKind.WIDESPREAD, [one for _, one in holders], ((file,), longest)))
    for kind, shared in (
        (GroupKind.WIDESPREAD, widespread_code(judged.statistics, examined or [], crowd)),
        (GroupKind.LINKED, _rings(judgement, judged, listed[judgement.decision.flagged[listed]])),
    ):
        for code in shared:
            members = [one for holder in code.holders.tolist() for one in solutions[holder].people]
            found.append((kind, members, (judged.files[solutions[code.solution].members[0].key], code.stretch)))
    quoted = excerpts([stretch for *_, stretch in found], texts) if found else ()
    return (FoundGroup(kind, members, excerpt) for (kind, members, _), excerpt in zip(found, quoted, strict=True))


def _longest_member(solution: Solution) -> tuple[ReadFile, slice]:
    """Its file, and its tokens there."""
    (_, files), *_ = solution.read_files()
    sizes, file = max(
        zip((each.member_size for each in solution.analyses), files, strict=True), key=lambda each: each[0].max()
    )
    return file, slice(*offsets(sizes)[sizes.argmax() :][:2])


def _note_standings(judgement: Judgement, findings: Findings) -> None:
    best, judged = np.zeros(len(judgement.solutions)), judgement.decision.can_be_judged.tolist()
    for side in judgement.measurements.a, judgement.measurements.b:
        np.maximum.at(best, side, judgement.decision.score)
    for solution, score, is_judged in zip(judgement.solutions, best.tolist(), judged, strict=True):
        for member in solution.members:
            findings.note_score(member, score)
            if is_judged:
                findings.judged.add(member.key)


def _listed(judgement: Judgement, findings: Findings) -> Indices:
    """The pairs that get a row, best first."""
    measurements, decision = judgement.measurements, judgement.decision
    order = np.argsort(-decision.score, kind="stable")
    if findings.asked:
        numbers = sorted(numbers_of(judgement.solutions, findings.asked))
        return (
            np.flatnonzero((measurements.a == numbers[0]) & (measurements.b == numbers[1]))
            if numbers[1:]
            else order[:0]
        )
    is_listed = decision.flagged | np.take([r.is_lead for r in REASONS], decision.reason) | findings.keep_all
    is_close = ~is_listed & (decision.score > 0) & (decision.reason != REASONS.index(Reason.TOO_LITTLE))
    is_listed[order[is_close[order]][:CLOSEST_SHOWN]] = True
    return order[is_listed[order]]


def _to_align(judgement: Judgement, listed: Indices) -> Iterator[tuple[int, int]]:
    sizes, spent, unflagged = judgement.cohort.tokens.unit_size.tolist(), 0.0, 0
    shown: set[int] = set()
    columns = judgement.measurements.a, judgement.measurements.b, judgement.decision.reason
    for a, b, reason in zip(*(column[listed].tolist() for column in columns), strict=True):
        unflagged += not REASONS[reason].flags
        if unflagged > _ALIGNED_UNFLAGGED:
            return
        # A ring's thousands of pairs must leave room for everyone's best pair.
        if spent < (_ALWAYS_ALIGNED if a in shown and b in shown else _MOST_ALIGNED):
            spent += max((sizes[a] + sizes[b]) / _USUAL_PAIR, 1)
            shown.update((a, b))
            yield a, b


def _pairs(judgement: Judgement, judged: JudgedCohort, listed: Indices, asked: tuple[str, ...]) -> Iterator[Finding]:
    measurements, decision, is_asker = judgement.measurements, judgement.decision, judgement.is_asker.tolist()
    judged.align_and_keep(due := list(_to_align(judgement, listed)))
    aligned = set(due)
    columns = (
        *(measurements.a, measurements.b, measurements.coverage_a, measurements.coverage_b),
        *(decision.score, decision.reason, measurements.similarity.round(4)),
    )
    for a, b, estimate_a, estimate_b, score, code, similarity in zip(
        *(c[listed].tolist() for c in columns), strict=True
    ):
        reason, is_aligned = REASONS[code], (a, b) in aligned
        if not is_asker[a]:
            a, b, estimate_a, estimate_b = b, a, estimate_b, estimate_a
        alignment = judged.alignment(a, b) if is_aligned else None
        for one, other in _rows(judgement, a, b, reason, asked):
            shares = (
                _shares(judged, alignment, one, other) if alignment else (Coverage(estimate_a), Coverage(estimate_b))
            )
            yield Finding(one, other, score, reason, similarity, *shares, judged, (a, b))


def _shares(
    judged: JudgedCohort, alignment: Alignment, one: Submission, other: Submission
) -> tuple[Coverage, Coverage]:
    a, b = (
        Coverage(side.coverage, file_shares(judged.files[submission.key], side, alignment.in_words), side)
        for submission, side in ((one, alignment.a), (other, alignment.b))
    )
    return a, b


def _rows(
    judgement: Judgement, a: int, b: int, reason: Reason, asked: tuple[str, ...]
) -> Iterable[tuple[Submission, Submission]]:
    one, other = judgement.solutions[a], judgement.solutions[b]
    if asked:
        return [pair for pair in product(one.members, other.members) if {pair[0].key, pair[1].key} == set(asked)][:1]
    if a == b:
        return one.twins()
    # Twins in the class have their own rows. Those from elsewhere would otherwise go unnamed.
    others = other.people if reason.flags and not judgement.is_asker[b] else other.paired
    pairs = [pair for pair in product(one.paired, others) if are_strangers(*pair)]
    return pairs or [pair for pair in product(one.people, other.people) if are_strangers(*pair)][:1]


def _rings(judgement: Judgement, judged: JudgedCohort, flagged: Indices) -> Iterator[SharedCode]:
    """`flagged` is best first."""
    links = list(
        zip(judgement.measurements.a[flagged].tolist(), judgement.measurements.b[flagged].tolist(), strict=True)
    )
    for ring in connected(links):
        if judged.statistics.people_in(numbers := np.sort(ring)) > 2:
            members = set(ring)
            a, b = next(link for link in links if link[0] in members)
            alignment = judged.alignment(a, b)
            if not alignment.in_words and (
                code := ring_code(judged.statistics, numbers, a, alignment.a.matched & alignment.a.own)
            ):
                yield code
