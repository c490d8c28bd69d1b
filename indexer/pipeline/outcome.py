"""Findings become a `Result`: one case for two people, names, groups and standings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from indexer.catalog.cases import joined
from indexer.catalog.stored import party_of
from indexer.groups import connected
from indexer.model import Role, Skipped, Submission, digests_of
from indexer.pipeline.findings import Finding, Findings
from indexer.pipeline.hearing import Texts
from indexer.results import Entry, Evidence, Group, GroupKind, Pair, Result, Side, Standing

_SCORE_DIGITS = 5


@dataclass(frozen=True)
class Occasion:
    """What was asked, as opposed to what was found."""

    command: str
    options: Mapping[str, str]
    checked: Sequence[Submission]
    role_of: Callable[[str], Role]
    skipped: Sequence[Skipped] = ()
    notes: list[str] = field(default_factory=list)
    keeps_order: bool = False
    own_entries: frozenset[str] = frozenset()
    """The keys under which a lookup's query is itself indexed."""


def result_of(findings: Findings, texts: Texts, occasion: Occasion) -> Result:
    collections = {submission.collection for submission in occasion.checked}
    home = collections.pop() if len(collections) == 1 else None

    def name(submission: Submission) -> str:
        return submission.name if submission.collection == home else submission.key

    named = {id(side): side for finding in findings.pairs for side in finding[:2]}
    names, parties = ({key: of(side) for key, side in named.items()} for of in (name, party_of))
    cases: dict[str, list[Finding]] = {}
    for finding in findings.pairs:
        a, b = id(finding.a), id(finding.b)
        if names[a] > names[b] and finding.a.collection == finding.b.collection and not occasion.keeps_order:
            finding = finding.mirrored()
        cases.setdefault(joined(parties[a], parties[b]), []).append(finding)

    pairs = []
    for case, found in cases.items():
        if len(found) > 1:
            found.sort(key=lambda finding: (not finding.flagged, -finding.score, finding.a.key, finding.b.key))
        one, other, score, flagged, share_a, share_b, _ = found[0]
        shares = share_a and round(share_a, 4), share_b and round(share_b, 4)
        label = "same name" if _share_a_name(one, other) else ""
        if occasion.own_entries and other.key in occasion.own_entries:
            label = "own entry"
        pairs.append(Pair(names[id(one)], names[id(other)], round(score, _SCORE_DIGITS), flagged, *shares, case, label))
    pairs.sort(key=lambda pair: (-pair.score, pair.a, pair.b))

    def evidence(pair: Pair) -> Evidence:
        best, *rest = cases[pair.id]
        # The same two submissions can match in their code and in their prose.
        also = [one for one in rest if one.flagged and {one.a.key, one.b.key} == {best.a.key, best.b.key}]
        return _merged([one.evidence(*(one[:2] if one.a.key == best.a.key else one[1::-1])) for one in (best, *also)])

    checked = {submission.key: submission for submission in occasion.checked}
    mentioned = chain(named.values(), *(crowd.members for crowd in findings.crowds))
    others = {side.key: side for side in mentioned if side.key not in checked}
    entries = [_entry(name(one), one, Role.CURRENT, findings) for one in checked.values()]
    entries += [
        replace(_entry(name(one), one, occasion.role_of(one.collection), findings), under_check=False)
        for _, one in sorted(others.items())
    ]
    skipped = list(occasion.skipped)
    skipped += [replace(item, owner=name(one)) for one in checked.values() for item in one.skipped]
    groups = _groups(findings, pairs, name)
    own = {digest: content.text for digest, content in texts(digests_of(entry.submission for entry in entries)).items()}
    starter = tuple(content.text for content in texts(sorted(findings.starter)).values())
    return Result(
        occasion.command, occasion.options, pairs, entries, groups, skipped, evidence, occasion.notes, own, starter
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


def _groups(findings: Findings, pairs: list[Pair], name: Callable[[Submission], str]) -> list[Group]:
    crowds = [Group(kind, tuple(sorted(map(name, members))), excerpt) for kind, members, excerpt in findings.crowds]
    identical = {group.members for group in crowds if group.kind == GroupKind.IDENTICAL}
    linked = (tuple(sorted(members)) for members in connected((pair.a, pair.b) for pair in pairs if pair.flagged))
    groups = crowds + [Group(GroupKind.LINKED, members) for members in linked if members not in identical]
    return sorted(dict.fromkeys(groups), key=lambda group: (-len(group.members), group.members))


def _merged(parts: list[Evidence]) -> Evidence:
    whole = parts[0]
    for part in parts[1:]:
        if not part.a.texts.keys() & whole.a.texts.keys():
            a, b = (
                Side({**first.texts, **second.texts}, first.discounted + second.discounted)
                for first, second in ((whole.a, part.a), (whole.b, part.b))
            )
            whole = replace(
                whole, a=a, b=b, fragments=whole.fragments + part.fragments, reasons=whole.reasons + part.reasons
            )
    return whole
