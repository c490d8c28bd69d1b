"""`--method lm`: the relative-drop cut-off decides, and two submissions score as their most alike files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product

from indexer.analysis.record import Analysis
from indexer.model import Submission
from indexer.pipeline.classes import CheckedClass, are_strangers, holders_by_digest
from indexer.pipeline.findings import Finding, Findings
from indexer.pipeline.settings import Settings
from indexer.pipeline.solutions import MOST_PAIRED_TWINS
from indexer.results import Reason
from indexer.retrieval.parameters import LanguageModel
from indexer.retrieval.ranking import Ranked, rank

_LIST_LENGTH = 12


def among_classmates(checked: CheckedClass, settings: Settings, findings: Findings) -> None:
    def load(digests: Iterable[str]) -> dict[str, Analysis]:
        return {digest: checked.analyses[digest] for digest in digests}

    findings.judged.update(
        one.key for digest, held in checked.holders.items() if _has_enough(checked, digest, settings) for one in held
    )
    ranked = list(
        rank(checked.query_files(True), checked.inside, settings.model or LanguageModel(), _LIST_LENGTH, load)
    )
    _record(checked, ranked, checked.holders, settings, findings)


def among_others(checked: CheckedClass, settings: Settings, findings: Findings) -> None:
    corpus = checked.corpus
    scope = checked.outside(same := corpus.holders(checked.holders))
    ranked = list(
        rank(checked.query_files(False), scope, settings.model or LanguageModel(), _LIST_LENGTH, corpus.analyses)
    )
    others = {one.key: one for one in (*same, *corpus.holders({hit.found for hit in ranked}))}
    holders = holders_by_digest(one for _, one in sorted(others.items()) if one.collection != checked.name)
    findings.judged.update(one.key for held in holders.values() for one in held)
    if checked.unindexed and not checked.templates:  # Only its hits can tell what a lookup's starter code is.
        names = sorted({one.collection for one in others.values()})
        if given := [template for name in names for template in corpus.templates(name)]:
            findings.templates[checked.name] = given
            return among_others(replace(checked, given=given), settings, findings)
    return _record(checked, ranked, holders, settings, findings)


def _has_enough(checked: CheckedClass, digest: str, settings: Settings) -> bool:
    return len(checked.analyses[digest].spelling) >= settings.code_policy.least_amount


def _record(
    checked: CheckedClass,
    ranked: list[Ranked],
    holders: Mapping[str, Sequence[Submission]],
    settings: Settings,
    findings: Findings,
) -> None:
    identical = [Ranked(digest, digest, 1.0, True) for digest in checked.holders]
    for query, found, similarity, kept in identical + ranked:
        kept &= _has_enough(checked, query, settings)
        score = (kept + similarity) / 2  # Flagged pairs fill the upper half.
        askers, others = checked.holders[query], holders.get(found, ())
        if len(askers) > MOST_PAIRED_TWINS or len(others) > MOST_PAIRED_TWINS:
            askers, others = (askers, others[:1]) if len(askers) > len(others) else (askers[:1], others)
        for one, other in product(askers, others):
            if are_strangers(one, other):
                findings.note_score(one, score)
                findings.note_score(other, score)
                if kept or findings.keep_all:
                    findings.add(Finding(one, other, score, Reason.LANGUAGE_MODEL if kept else Reason.NOT_ALIKE))
