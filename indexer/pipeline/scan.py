"""`scan`: a check whose archives are in memory where the index would be."""

from indexer.intake.scan_inputs import ScanInputs
from indexer.model import Progress, Role
from indexer.pipeline.classes import Class
from indexer.pipeline.findings import Findings
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.pipeline.outcome import Occasion, result_of
from indexer.pipeline.reading import read_class
from indexer.pipeline.run import examine
from indexer.pipeline.settings import Settings, options_shown
from indexer.results import Result


def scan_paths(inputs: ScanInputs, settings: Settings, progress: Progress) -> Result:
    model = settings.model
    corpus = MemoryCorpus(with_repeats=model is not None)
    read = read_class(inputs, corpus, progress)
    findings, collections = Findings(settings.all_pairs), sorted({one.collection for one in read.current})
    for done, name in enumerate(collections):
        progress("Comparing", done, len(collections))
        members = [submission for submission in read.current if submission.collection == name]
        others = [submission for submission in read.current if submission.collection != name] + read.archived
        checked = Class(name, members, corpus.searching(others), model is not None)
        examine(checked, model, bool(others), corpus.contents, findings)
    options = options_shown(
        model,
        paths=inputs.paths,
        template=inputs.templates,
        archive=inputs.archives,
        layout=inputs.options.layout,
        exclude=inputs.options.exclude,
    )
    return result_of(
        findings,
        corpus.contents,
        Occasion("scan", options, read.current, lambda _: Role.ARCHIVE, read.skipped, read.notes),
    )
