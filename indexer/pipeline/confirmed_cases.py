"""Keeps a confirmed case in a check's result when the work as it stands no longer makes it."""

from dataclasses import replace

from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.reading import IndexCorpus
from indexer.errors import InputError
from indexer.model import Verdict
from indexer.phrases import counted
from indexer.pipeline.evidence_by_case import EvidenceByCase
from indexer.pipeline.pinned_case import ONE_OWNER, compare_pinned
from indexer.results import Entry, Result


def with_confirmed_cases(corpus: IndexCorpus, result: Result) -> Result:
    """They join `closest` as they were pinned. So `pairs`, and with it the exit status, stay those of today's work."""
    if not (cases := _missing(corpus, result)):
        return result
    entries, texts, kept = {entry.name: entry for entry in result.submissions}, dict(result.texts), []
    sources = {pair.id: (result.evidence, pair) for pair in (*result.pairs, *result.closest)}
    notes = list(result.notes)
    for case in cases:
        try:
            pinned = compare_pinned(corpus, case)
        except InputError:  # Its message may name people, and the check may be anonymous.
            notes.append("A confirmed case can no longer be judged. `plagindex review` lists it.")
            continue
        if ONE_OWNER in pinned.notes:
            continue
        [pair], sides = pinned.pairs, {entry.name: entry for entry in pinned.submissions}
        a, b = (_listed(sides[name], entries) for name in (pair.a, pair.b))
        kept.append(replace(pair, a=a, b=b, flagged=False))
        sources[case] = pinned.evidence, pair
        texts.update((file.digest, pinned.texts[file.digest]) for n in (a, b) for file in entries[n].submission.files)
    if kept:
        notes.append(
            f"{counted(len(kept), 'confirmed case')} would not be flagged today. `plagindex review` lists them."
        )
    return replace(
        result,
        closest=[*sorted(kept, key=lambda pair: -pair.score), *(p for p in result.closest if p.id not in cases)],
        submissions=list(entries.values()),
        texts=texts,
        evidence=EvidenceByCase(sources),
        notes=notes,
    )


def _missing(corpus: IndexCorpus, result: Result) -> list[str]:
    listed = {pair.id for pair in result.pairs}
    checked = {entry.submission.collection for entry in result.submissions if entry.under_check}
    return sorted(
        case
        for case, history in CaseRecords(corpus.catalog).histories().items()
        if case not in listed
        and any(
            entry.verdict == Verdict.CONFIRMED and any(side.collection in checked for side in entry.submissions[:2])
            for entry in history.standing
        )
    )


def _listed(side: Entry, entries: dict[str, Entry]) -> str:
    """Its name among the entries. A replaced version gets its own, so that no case file mixes it with today's."""
    work = side.submission
    versions = [entry for entry in entries.values() if entry.submission.key == work.key]
    if same := [entry for entry in versions if entry.submission.files == work.files]:
        return same[0].name
    name = work.key
    if versions:
        name = f"{versions[0].name} (as reviewed{f', {len(versions)}' * (len(versions) > 1)})"
    entries[name] = replace(side, name=name, under_check=False)
    return name
