"""Each class is searched among itself, and then in everything else."""

from indexer.model import digests_of
from indexer.pipeline import by_evidence, by_model
from indexer.pipeline.classes import Class
from indexer.pipeline.findings import Findings
from indexer.pipeline.hearing import Texts
from indexer.retrieval.parameters import LanguageModel


def examine(checked: Class, model: LanguageModel | None, has_others: bool, texts: Texts, findings: Findings) -> None:
    findings.starter.update(digests_of(checked.templates))
    if model is None:
        by_evidence.among_classmates(checked, texts, findings)
        if has_others:
            by_evidence.among_others(checked, texts, findings)
    else:
        by_model.among_classmates(checked, model, texts, findings)
        if has_others:
            by_model.among_others(checked, model, texts, findings)
