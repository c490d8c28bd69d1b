"""Findings become a `Result`: one case for two people, names, groups and standings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field, replace
from itertools import chain

from indexer.catalog.stored import joined, party_of
from indexer.frozen import frozen
from indexer.groups import connected
from indexer.languages.registry import language_named
from indexer.model import Role, Skipped, Submission, digests_of
from indexer.pipeline.case_evidence import CaseEvidence
from indexer.pipeline.findings import CLOSEST_SHOWN, Finding, Findings
from indexer.results import Entry, Group, GroupKind, Pair, Reason, Result, Standing

_SCORE_DIGITS = 5
Namer = Callable[[Submission], str]


@frozen
class RunInfo:
    """What was asked, as opposed to what was found."""

    command: str
    options: Mapping[str, str]
    checked: Sequence[Submission]
    role_of: Callable[[str], Role]
    skipped: Sequence[Skipped] = ()
    notes: list[str] = field(default_factory=list)


def result_of(findings: Findings, run: RunInfo) -> Result:
    collections = {submission.collection for submission in run.checked}
    home = collections.pop() if len(collections) == 1 else None

    def name(submission: Submission) -> str:
        return submission.label if submission.collection == home else submission.key

    cases = _cases(findings, name)
    scored = sorted((_pair(case, found[0], name) for case, found in cases.items()), key=lambda p: (-p.score, p.a, p.b))
    unflagged = [
        p for p in scored if p.score and not p.flagged and p.reason not in (Reason.OWN_ENTRY, Reason.TOO_LITTLE)
    ]
    shown = 0 if any(pair.flagged for pair in scored) else CLOSEST_SHOWN
    closest = [p for n, p in enumerate(unflagged) if n < shown or (p.reason and p.reason.is_lead)]
    is_whole = findings.keep_all or findings.asked
    pairs = [pair for pair in scored if is_whole or pair.flagged or pair.reason is Reason.OWN_ENTRY]
    cases = {pair.id: cases[pair.id] for pair in (*pairs, *closest)}

    checked = {submission.key: submission for submission in run.checked}
    mentioned = chain(*(found[0][:2] for found in cases.values()), *(group.members for group in findings.groups))
    others = {side.key: side for side in mentioned if side.key not in checked}

    def role_of_match(one: Submission) -> Role:
        return Role.CURRENT if one.work_key in checked else run.role_of(one.collection)

    entries = [
        _entry(name(one), one, run.role_of(one.collection) if findings.asked else Role.CURRENT, findings)
        for one in checked.values()
    ]
    entries += [
        replace(_entry(name(one), one, role_of_match(one), findings), under_check=False)
        for _, one in sorted(others.items())
    ]
    skipped = [*run.skipped, *(replace(item, owner=name(one)) for one in checked.values() for item in one.skipped)]
    own, starter = digests_of(entry.submission for entry in entries), digests_of(chain(*findings.templates.values()))
    contents = dict(findings.texts([*own, *starter]))
    sides = {side.key: side for found in cases.values() for side in found[0][:2] if side.commit}
    timelines = {key: findings.timeline_of(side) for key, side in sides.items()}
    return Result(
        command=run.command,
        options=run.options,
        pairs=pairs,
        submissions=entries,
        groups=_groups(findings, pairs, name),
        skipped=skipped,
        evidence=CaseEvidence(cases, contents, findings.templates, timelines),
        notes=run.notes + _lighter_analysis(contents[digest].language for digest in digests_of(run.checked)),
        texts={digest: contents[digest].text for digest in own},
        starter_texts=tuple(contents[digest].text for digest in starter),
        closest=[] if findings.asked else closest,
        scores=findings.scores,
    )


def _lighter_analysis(languages: Iterable[str]) -> list[str]:
    titles = sorted({language.title for language in map(language_named, set(languages)) if language.lexer})
    note = (
        f"{', '.join(titles)} {'were' if titles[1:] else 'was'} compared by tokens alone. That lighter analysis sees "
        "through renaming, layout and the order of definitions, but not through rewritten statements."
    )
    return [note] if titles else []


def _cases(findings: Findings, name: Namer) -> dict[str, list[Finding]]:
    """By id, each with its best finding first."""
    sides = {id(side): side for finding in findings.pairs for side in finding[:2]}
    names, parties = ({key: of(side) for key, side in sides.items()} for of in (name, party_of))
    cases: dict[str, list[Finding]] = {}
    for finding in findings.pairs:
        a, b = id(finding.a), id(finding.b)
        if findings.asked:
            is_turned = finding.a.key != findings.asked[0]
        else:
            is_turned = names[a] > names[b] and finding.a.collection == finding.b.collection
        cases.setdefault(joined(parties[a], parties[b]), []).append(finding.mirrored() if is_turned else finding)
    for found in cases.values():
        if len(found) > 1:
            found.sort(key=lambda finding: (not finding.reason.flags, -finding.score, finding.a.key, finding.b.key))
    return cases


def _pair(case: str, finding: Finding, name: Namer) -> Pair:
    a, b, score, reason, similarity, share_a, share_b, *_ = finding
    label = "own entry" if reason is Reason.OWN_ENTRY else "same name" if _share_a_name(a, b) else ""
    coverages = share_a.whole and round(share_a.whole, 4), share_b.whole and round(share_b.whole, 4)
    return Pair(
        name(a),
        name(b),
        round(score, _SCORE_DIGITS),
        reason.flags,
        *coverages,
        case,
        label,
        reason=reason,
        similarity=similarity,
        files_a=share_a.files,
        files_b=share_b.files,
    )


def _share_a_name(a: Submission, b: Submission) -> bool:
    if a.owners and b.owners:
        return any(one.name and one.name == other.name for one in a.owners for other in b.owners)
    return a.name == b.name


def _entry(name: str, submission: Submission, role: Role, findings: Findings) -> Entry:
    if submission.key in findings.judged:
        standing = Standing.CHECKED
    else:
        standing = Standing.TOO_LITTLE if submission.files else Standing.NOT_CHECKED
    best = round(findings.best_score.get(submission.key, 0.0), _SCORE_DIGITS)
    return Entry(name, submission, role, standing, best, round(findings.combined_coverage(submission), 4))


def _groups(findings: Findings, pairs: list[Pair], name: Namer) -> list[Group]:
    def names(members: Sequence[Submission]) -> tuple[str, ...]:
        return tuple(sorted(map(name, members)))

    shared = [(kind, names(members), excerpt) for kind, members, excerpt in findings.groups]

    def with_code(kind: GroupKind, members: tuple[str, ...]) -> Group:
        inside = set(members)
        held = [
            (tuple(n for n in holders if n in inside), code) for of, holders, code in shared if of is GroupKind.LINKED
        ]
        holders, excerpt = max(held, key=lambda each: len(each[0]), default=((), ""))
        return Group(kind, members, excerpt, holders) if len(holders) > 2 else Group(kind, members)

    flagged = [(pair.a, pair.b) for pair in pairs if pair.flagged]
    linked, named = [tuple(sorted(members)) for members in connected(flagged)], set(chain(*flagged))
    identical = [members for members in map(names, findings.twins) if named.issuperset(members)]
    groups = [with_code(GroupKind.IDENTICAL, members) for members in identical]
    groups += [with_code(GroupKind.LINKED, members) for members in set(linked).difference(identical)]
    groups += [
        Group(kind, members, excerpt, members)
        for kind, members, excerpt in shared
        if kind is GroupKind.WIDESPREAD and not any(set(ring).issuperset(members) for ring in linked)
    ]
    return sorted(dict.fromkeys(groups), key=lambda group: (-len(group.members), group.members))
