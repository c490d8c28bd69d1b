"""The pipeline: each class is searched among itself, then in everything else, and the findings become a result."""

from collections.abc import Iterable

from indexer.pipeline import by_evidence, by_model
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings, Texts
from indexer.pipeline.settings import Settings
from indexer.pipeline.versions import search_versions


def check_classes(classes: Iterable[CheckedClass], has_others: bool, settings: Settings, texts: Texts) -> Findings:
    """One class is in memory at a time."""
    findings = Findings(texts, settings.all_pairs)
    for checked in classes:
        check_class(checked, has_others, settings, findings)
    return findings


def check_class(checked: CheckedClass, has_others: bool, settings: Settings, findings: Findings) -> None:
    method = by_model if settings.model else by_evidence

    def search(checked: CheckedClass, findings: Findings) -> None:
        method.among_classmates(checked, settings, findings)
        if has_others and not checked.is_alone:
            method.among_others(checked, settings, findings)

    findings.templates[checked.name], findings.timeline_of = checked.templates, checked.timeline_of
    search(checked, findings)
    search_versions(checked, search, findings)
