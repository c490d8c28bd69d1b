"""The pipeline: each class is searched among itself, then in everything else, and the findings become a result."""

from collections.abc import Iterable
from typing import Protocol

from indexer.pipeline import by_evidence, by_model
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings, Texts
from indexer.pipeline.settings import Settings
from indexer.pipeline.versions import search_versions


class SearchMethod(Protocol):
    def among_classmates(self, checked: CheckedClass, settings: Settings, findings: Findings) -> None: ...

    def among_others(self, checked: CheckedClass, settings: Settings, findings: Findings) -> None: ...


class PatientMethod(SearchMethod, Protocol):
    def settle(self) -> None:
        """Until then, the findings of its searches may be missing."""


def check_classes(
    classes: Iterable[CheckedClass],
    has_others: bool,
    settings: Settings,
    texts: Texts,
    given: PatientMethod | None = None,
) -> Findings:
    """One class is in memory at a time, or one small class for each core."""
    findings = Findings(texts, settings.all_pairs)
    method: SearchMethod = given or (by_model if settings.model else by_evidence)

    def search(checked: CheckedClass, findings: Findings) -> None:
        is_lookup = checked.unindexed is not None and not settings.model
        if not is_lookup:
            method.among_classmates(checked, settings, findings)
        if has_others and not checked.is_alone:
            method.among_others(checked, settings, findings)
        # A lookup has no classmates, so that search could only show that it has enough code to judge.
        if is_lookup and checked.submissions[0].key not in findings.judged:
            method.among_classmates(checked, settings, findings)

    def settle() -> None:
        if given:
            given.settle()

    def search_now(checked: CheckedClass, findings: Findings) -> None:
        search(checked, findings)
        settle()

    for checked in classes:
        findings.templates[checked.name], findings.timeline_of = checked.templates, checked.timeline_of
        search(checked, findings)
        search_versions(checked, search_now, findings)
    settle()
    return findings
