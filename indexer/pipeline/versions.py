"""`--history`: a class is checked a second time, with each person's other versions beside their work."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from indexer.catalog.stored import joined, party_of
from indexer.model import COURSE_ID, Person, Submission
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Finding, Findings


def with_versions(checked: CheckedClass, also: Iterable[Submission] = ()) -> CheckedClass:
    """A person's versions count as attempts do: they are never paired, and have one say in what is common."""
    versions = (version for one in checked.submissions for version in checked.timeline_of(one).versions_of(one))
    everyone = {one.key: one for one in (*checked.submissions, *versions, *also) if one.collection == checked.name}
    return replace(checked, submissions=[one if one.people else _with_an_id(one) for one in everyone.values()])


def _with_an_id(one: Submission) -> Submission:
    return replace(one, owners=(*one.owners, Person(f"{COURSE_ID}{one.work_key}", one.name)))


def search_versions(
    checked: CheckedClass, search: Callable[[CheckedClass, Findings], None], findings: Findings
) -> None:
    """Only adds cases: two whose work is flagged as it stands keep that case, and no flag is taken away."""
    if not any(checked.timeline_of(one).versions for one in checked.submissions):
        return
    among_all = Findings(findings.texts)
    search(with_versions(checked), among_all)
    flagged = {_case(finding) for finding in findings.pairs if finding.reason.flags}
    owners = {one.key: one.owners for one in checked.submissions}
    cases: dict[str, list[Finding]] = defaultdict(list)
    for finding in among_all.pairs:
        if finding.reason.flags and _versions_in(finding) and (case := _case(finding)) not in flagged:
            a, b = (replace(side, owners=owners.get(side.work_key, side.owners)) for side in finding[:2])
            cases[case].append(finding._replace(a=a, b=b))
    for found in cases.values():
        best = max(found, key=lambda finding: (finding.score, -_versions_in(finding)))
        for finding in found:  # Code and prose each have their own.
            if {finding.a.key, finding.b.key} == {best.a.key, best.b.key}:
                findings.add(finding)
        for side in best.a, best.b:
            findings.note_score(side, best.score)
            findings.note_score(replace(side, version=None), best.score)
            findings.judged.add(side.key)
    findings.templates = among_all.templates | findings.templates


def _case(finding: Finding) -> str:
    return joined(party_of(finding.a), party_of(finding.b))


def _versions_in(finding: Finding) -> int:
    return bool(finding.a.version) + bool(finding.b.version)
