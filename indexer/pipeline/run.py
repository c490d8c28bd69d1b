"""The pipeline: each class is searched among itself, then in everything else, and the findings become a result."""

from collections.abc import Iterable

from indexer.pipeline import by_evidence, by_model
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings, Texts
from indexer.pipeline.settings import Settings


def check_classes(classes: Iterable[CheckedClass], has_others: bool, settings: Settings, texts: Texts) -> Findings:
    """One class is in memory at a time."""
    findings, method = Findings(texts, settings.all_pairs), by_model if settings.model else by_evidence
    for checked in classes:
        findings.templates[checked.name] = checked.templates
        method.among_classmates(checked, settings, findings)
        if has_others:
            method.among_others(checked, settings, findings)
    return findings
