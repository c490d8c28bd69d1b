"""`compare`: one pair, flagged or not."""

from collections.abc import Sequence
from dataclasses import replace

from indexer.catalog.reading import IndexCorpus
from indexer.errors import InputError
from indexer.intake.scan_inputs import ScanInputs
from indexer.model import Progress, Role, Submission, digests_of
from indexer.pipeline.by_evidence import between
from indexer.pipeline.findings import Findings
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.pipeline.outcome import Occasion, result_of
from indexer.pipeline.reading import read_pair
from indexer.pipeline.settings import options_shown
from indexer.results import Result


def compare_paths(a: str, b: str, inputs: ScanInputs, progress: Progress) -> Result:
    """`inputs.paths` holds the class among which the pair is judged, or nothing."""
    corpus = MemoryCorpus()
    one, other = read_pair(a, b, inputs, corpus, progress)
    options = options_shown(None, template=inputs.templates, exclude=inputs.options.exclude)
    return _compared(one, other, corpus.starter, corpus, options)


def compare_indexed(corpus: IndexCorpus, a: Submission, b: Submission) -> Result:
    """The two may be earlier versions of what is indexed."""
    templates = [template for name in sorted({a.collection, b.collection}) for template in corpus.templates(name)]
    digests = digests_of([a, b, *templates])
    memory = MemoryCorpus(contents=corpus.contents(digests), analyses=corpus.analyses(digests))
    return _compared(a, b, templates, memory, options_shown(None, index=corpus.catalog.name))


def _compared(
    a: Submission, b: Submission, templates: Sequence[Submission], corpus: MemoryCorpus, options: dict[str, str]
) -> Result:
    findings = Findings(keep_all=True)
    findings.starter.update(digests_of(templates))
    analyses = corpus.analyses(digests_of([a, b, *templates]))
    between(replace(a, owners=()), b, templates, analyses, corpus.contents, findings)
    if not findings.pairs:
        raise InputError("One holds only code and the other only prose. Compare two of a kind.")
    return result_of(
        findings, corpus.contents, Occasion("compare", options, [a, b], lambda _: Role.CURRENT, keeps_order=True)
    )
