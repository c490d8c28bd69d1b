"""`lookup`: a class of one against the index."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from indexer.catalog.reading import IndexCorpus
from indexer.errors import InputError
from indexer.intake.discover import one_submission
from indexer.intake.found import IntakeOptions
from indexer.intake.scan_inputs import usable
from indexer.intake.sources.tree import Node
from indexer.model import Content, Progress, Submission, digests_of
from indexer.pipeline.by_evidence import on_their_own
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.pipeline.outcome import RunInfo, result_of
from indexer.pipeline.run import check_classes
from indexer.pipeline.settings import Settings, options_shown
from indexer.results import Reason, Result


def look_up(
    corpus: IndexCorpus, asked: str | Node, intake: IntakeOptions, settings: Settings, progress: Progress
) -> Result:
    found, model = one_submission(asked, intake, "(lookup)"), settings.model
    path = asked.name if isinstance(asked, Node) else asked
    if not corpus.collections():
        raise InputError("The index holds no submission yet. Add some with `plagindex index PATH`.")
    memory = MemoryCorpus()
    [query] = usable(memory.read([found], progress), path)
    digests = digests_of([query])
    own = [one for one in corpus.holders(digests) if _is_origin_of(one, query)]
    query = replace(query, owners=tuple(owner for one in own for owner in one.owners))
    contents = memory.contents(digests)

    def texts(wanted: Iterable[str]) -> dict[str, Content]:
        return contents | corpus.contents(set(wanted).difference(contents))

    stored = corpus.catalog.collection(own[0].collection) if own else None
    home = (stored.name, stored.counts.submissions) if stored else ("", 0)
    asking = CheckedClass(query.collection, [query], corpus, model is not None, memory.analyses(digests), home=home)
    findings = check_classes([asking], True, settings, texts)
    findings.pairs = [finding for finding in findings.pairs if finding.b not in own]
    for entry in own:
        itself = Findings(texts, asked=(query.key, entry.key))
        on_their_own(asking, entry, settings, itself)
        findings.pairs += [finding._replace(score=1.0, reason=Reason.OWN_ENTRY) for finding in itself.pairs]
    options = options_shown(model, index=corpus.catalog.name, path=path)
    return result_of(findings, RunInfo("lookup", options, [query], corpus.role))


def _is_origin_of(indexed: Submission, query: Submission) -> bool:
    if not (os.path.isabs(indexed.origin) and os.path.isabs(query.origin)):
        return False
    asked, origin = Path(query.origin).resolve(), Path(indexed.origin).resolve()
    return asked == origin or any(asked == origin / file.path for file in indexed.files)
