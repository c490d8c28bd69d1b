"""`scan`: a check whose archives are in memory where the index would be."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from indexer.intake.scan_inputs import ScanInputs
from indexer.model import Progress, Role, Submission
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.pipeline.outcome import RunInfo, result_of
from indexer.pipeline.reading import read_class
from indexer.pipeline.run import check_classes
from indexer.pipeline.settings import Settings, options_shown
from indexer.results import Result


def scan_paths(
    inputs: ScanInputs,
    settings: Settings,
    progress: Progress,
    with_owners: Callable[[list[Submission]], list[Submission]] = list,
) -> Result:
    """`with_owners` adds what class lists say to the submissions under check."""
    model = settings.model
    corpus = MemoryCorpus(with_repeats=model is not None)
    read = read_class(inputs, corpus, progress)
    read = replace(read, current=with_owners(read.current))
    collections = sorted({one.collection for one in read.current})

    def classes() -> Iterator[CheckedClass]:
        for done, name in enumerate(collections):
            progress("Comparing", done, len(collections))
            yield class_among(name, read.current + read.archived, corpus, settings)

    findings = check_classes(classes(), len(collections) > 1 or bool(read.archived), settings, corpus.contents)
    options = options_shown(
        model,
        paths=inputs.paths,
        template=inputs.templates,
        archive=inputs.archives,
        layout=inputs.options.layout,
        exclude=inputs.options.exclude,
        history="searched" if inputs.options.history else None,
    )
    return result_of(
        findings,
        RunInfo("scan", options, read.current, lambda _: Role.ARCHIVE, read.skipped, read.notes),
    )


def class_among(name: str, everyone: list[Submission], corpus: MemoryCorpus, settings: Settings) -> CheckedClass:
    members = [submission for submission in everyone if submission.collection == name]
    course = {submission.course for submission in members if submission.course}
    others = [one for one in everyone if one.collection != name and one.course not in course]
    with_repeats, timeline_of = settings.model is not None, corpus.timeline_of
    searched = corpus.searching(others)
    return CheckedClass(name, members, searched, with_repeats, timeline_of=timeline_of, is_alone=not others)
