"""`--method lm`: the relative-drop cut-off decides, and two submissions score as their most alike files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from indexer.analysis.record import Analysis
from indexer.analysis.run import analyse
from indexer.model import Submission, digests_of
from indexer.pipeline.by_evidence import between
from indexer.pipeline.classes import Class, are_strangers, holders_by_digest
from indexer.pipeline.findings import Finding, Findings
from indexer.pipeline.hearing import Texts
from indexer.pipeline.works import MOST_PAIRED_TWINS
from indexer.results import Evidence
from indexer.retrieval.parameters import LanguageModel
from indexer.retrieval.ranking import Ranked, rank
from indexer.scoring.decision import LEAST_AMOUNT

_LIST_LENGTH = 12


def among_classmates(checked: Class, model: LanguageModel, texts: Texts, findings: Findings) -> None:
    def load(digests: Iterable[str]) -> dict[str, Analysis]:
        return {digest: checked.analyses[digest] for digest in digests}

    findings.judged.update(
        one.key for digest, held in checked.holders.items() if _has_enough(checked, digest) for one in held
    )
    ranked = list(rank(checked.askers(True), checked.inside, model, _LIST_LENGTH, load))
    _record(checked, ranked, checked.holders, texts, findings)


def among_others(checked: Class, model: LanguageModel, texts: Texts, findings: Findings) -> None:
    corpus = checked.corpus
    scope = checked.outside(same := corpus.holders(checked.holders))
    ranked = list(rank(checked.askers(False), scope, model, _LIST_LENGTH, corpus.analyses))
    others = {one.key: one for one in (*same, *corpus.holders({hit.found for hit in ranked}))}
    holders = holders_by_digest(one for _, one in sorted(others.items()) if one.collection != checked.name)
    findings.judged.update(one.key for held in holders.values() for one in held)
    if checked.unindexed and not checked.templates:  # Only its hits can tell what a lookup's starter code is.
        names = sorted({one.collection for one in others.values()})
        if given := [template for name in names for template in corpus.templates(name)]:
            return among_others(replace(checked, given=given), model, texts, findings)
    return _record(checked, ranked, holders, texts, findings)


def _has_enough(checked: Class, digest: str) -> bool:
    return len(checked.analyses[digest].kind) >= LEAST_AMOUNT


def _record(
    checked: Class, ranked: list[Ranked], holders: Mapping[str, Sequence[Submission]], texts: Texts, findings: Findings
) -> None:
    evidence = partial(_evidence, checked, texts)
    identical = [Ranked(digest, digest, 1.0, True) for digest in checked.holders]
    for query, found, similarity, kept in identical + ranked:
        kept &= _has_enough(checked, query)
        score = (kept + similarity) / 2  # As with the evidence method, flagged pairs fill the upper half.
        askers, others = checked.holders[query], holders.get(found, ())
        if len(askers) > MOST_PAIRED_TWINS or len(others) > MOST_PAIRED_TWINS:
            askers, others = (askers, others[:1]) if len(askers) > len(others) else (askers[:1], others)
        for one, other in product(askers, others):
            if are_strangers(one, other):
                findings.note_score(one, score)
                findings.note_score(other, score)
                if kept or findings.keep_all:
                    findings.pairs.append(Finding(one, other, score, kept, None, None, evidence))


def _evidence(checked: Class, texts: Texts, a: Submission, b: Submission) -> Evidence:
    """The method aligns nothing, so a report shows the two compared on their own."""
    outcomes = analyse(texts(digests_of([a, b, *checked.templates])).values())
    analyses = {content.digest: outcome for content, outcome in outcomes if isinstance(outcome, Analysis)}
    findings = Findings(keep_all=True)
    between(a, b, checked.templates, analyses, texts, findings)
    return max(findings.pairs, key=lambda finding: finding.score).evidence(a, b)
