"""Reads the class, its starter code and its archives into memory."""

from dataclasses import dataclass, replace

from indexer.intake.discover import one_submission
from indexer.intake.scan_inputs import ScanInputs, discoveries, separate, usable
from indexer.model import Progress, Skipped, Submission
from indexer.pipeline.memory_corpus import MemoryCorpus


@dataclass(frozen=True)
class ReadInputs:
    current: list[Submission]
    archived: list[Submission]
    skipped: list[Skipped]
    """What belongs to no current submission."""
    notes: list[str]


def read_class(inputs: ScanInputs, corpus: MemoryCorpus, progress: Progress) -> ReadInputs:
    """The corpus takes the contents, their analyses and the starter code."""
    main, *archives = discoveries(inputs.paths, inputs.archives, inputs.options)
    starter = [one_submission(path, inputs.options, f"template {n}") for n, path in enumerate(inputs.templates)]
    read = iter(corpus.read([*starter, *(one for each in (main, *archives) for one in each.found)], progress))
    corpus.starter = [usable([next(read)], path)[0] for path in inputs.templates]
    current = usable([next(read) for _ in main.found], ", ".join(inputs.paths))
    for item in main.unreachable:  # Whoever could not be reached must stand out as not checked.
        if item.owner and all(item.owner != one.name for one in current):
            current.append(Submission(current[0].collection, item.owner, (), origin=item.path))
    origins = {submission.origin for submission in current}
    archived = [
        submission
        for path, each in zip(inputs.archives, archives, strict=True)
        for submission in usable([next(read) for _ in each.found], path)
        if submission.origin not in origins
    ]
    skipped = [item for each in (main, *archives) for item in (*each.skipped, *each.unreachable)]
    skipped += [replace(item, owner=one.key) for one in (*archived, *corpus.starter) for item in one.skipped]
    notes = [main.grouping, *(f"Archive: {each.grouping}" for each in archives)]
    if len(current) + len(archived) == 1:
        notes.append(
            "There is only one submission, so nothing to compare it with. Scan the folder that holds them all."
        )
    return ReadInputs(current, archived, skipped, notes)


def read_pair(a: str, b: str, inputs: ScanInputs, corpus: MemoryCorpus, progress: Progress) -> list[Submission]:
    """Two paths, each as one submission. The corpus takes the starter code too."""
    found = separate([a, b], inputs.options)
    found += [one_submission(path, inputs.options, f"template {n}") for n, path in enumerate(inputs.templates)]
    paths = [a, b, *inputs.templates]
    read = [usable([one], path)[0] for one, path in zip(corpus.read(found, progress), paths, strict=True)]
    corpus.starter = read[2:]
    return read[:2]
