"""`lookup`: a class of one against the index."""

import os
from dataclasses import replace
from pathlib import Path

from indexer.catalog.reading import IndexCorpus
from indexer.errors import InputError
from indexer.intake.discover import one_submission
from indexer.intake.found import IntakeOptions
from indexer.intake.scan_inputs import usable
from indexer.model import Progress, Submission, digests_of
from indexer.pipeline.by_evidence import between
from indexer.pipeline.check import IndexTexts
from indexer.pipeline.classes import Class
from indexer.pipeline.findings import Findings
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.pipeline.outcome import Occasion, result_of
from indexer.pipeline.run import examine
from indexer.pipeline.settings import Settings, options_shown
from indexer.results import Result


def look_up(corpus: IndexCorpus, path: str, intake: IntakeOptions, settings: Settings, progress: Progress) -> Result:
    found, model = one_submission(path, intake, "(lookup)"), settings.model
    if not corpus.collections():
        raise InputError("The index holds no submission yet. Add some with `plagindex index PATH`.")
    memory = MemoryCorpus()
    [query] = usable(memory.read([found], progress), path)
    digests = digests_of([query])
    own = [one for one in corpus.holders(digests) if _is_origin_of(one, query)]
    query = replace(query, owners=tuple(owner for one in own for owner in one.owners))
    texts, findings = IndexTexts(corpus, memory.contents(digests)), Findings(settings.all_pairs)
    analyses = memory.analyses(digests)
    asking = Class(query.collection, [query], corpus, model is not None, analyses)
    examine(asking, model, True, texts, findings)
    own_keys = frozenset(one.key for one in own)
    findings.pairs = [finding for finding in findings.pairs if finding.b.key not in own_keys]
    for entry in own:
        itself = Findings(keep_all=True)
        between(replace(query, owners=()), entry, (), analyses | corpus.analyses(digests_of([entry])), texts, itself)
        findings.pairs += [finding._replace(score=1.0, flagged=False) for finding in itself.pairs]
    options = options_shown(model, index=corpus.catalog.name, path=path)
    return result_of(findings, texts, Occasion("lookup", options, [query], corpus.role, own_entries=own_keys))


def _is_origin_of(indexed: Submission, query: Submission) -> bool:
    if not (os.path.isabs(indexed.origin) and os.path.isabs(query.origin)):
        return False
    asked, origin = Path(query.origin).resolve(), Path(indexed.origin).resolve()
    return asked == origin or any(asked == origin / file.path for file in indexed.files)
