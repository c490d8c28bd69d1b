"""Reads the class, its starter code and its archives into memory."""

from dataclasses import replace
from itertools import chain

from indexer.frozen import frozen
from indexer.intake.found import Found
from indexer.intake.scan_inputs import ScanInputs, discoveries, separate, usable, why_no_code
from indexer.intake.sources.mirrors import without_credentials
from indexer.intake.starter import skeleton_for, template_at
from indexer.memo import remembering
from indexer.model import Progress, Skipped, Submission
from indexer.pipeline.memory_corpus import MemoryCorpus


@frozen
class ReadInputs:
    current: list[Submission]
    archived: list[Submission]
    skipped: list[Skipped]
    """What belongs to no current submission."""
    notes: list[str]


@remembering()
def read_class(inputs: ScanInputs, corpus: MemoryCorpus, progress: Progress) -> ReadInputs:
    """The corpus takes the contents, their analyses and the starter code."""
    inputs = replace(inputs, options=replace(inputs.options, needs_stamps=False))
    main, *archives = discoveries(inputs)
    courses = {course: names for each in (main, *archives) for course, names in each.courses.items()}
    templates = [] if main.courses else _templates(inputs)
    skeletons = [skeleton_for(p, inputs.options, courses, main.handed_out) for p in inputs.templates if main.courses]
    everything = [*templates, *chain(*skeletons), *(one for each in (main, *archives) for one in each.found)]
    read = iter(corpus.read(everything, progress))
    notes = [main.grouping, *main.notes]
    if main.courses:
        notes += _take_skeletons([[next(read) for _ in found] for found in skeletons], inputs, corpus)
    else:
        notes += _take_starter([next(read) for _ in templates], inputs, corpus)
    current = usable([next(read) for _ in main.found], ", ".join(inputs.paths), main.skipped)
    for item in main.unreachable:  # Whoever could not be reached must stand out as not checked.
        if item.owner and all(item.owner != one.name for one in current):
            current.append(Submission(current[0].collection, item.owner, (), origin=item.path))
    origins = {submission.origin for submission in current}
    archived = []
    for path, archive in zip(inputs.archives, archives, strict=True):
        submissions = [next(read) for _ in archive.found]
        archived += [submission for submission in submissions if submission.origin not in origins]
        cause = why_no_code(submissions, f"the archive {path}", archive.skipped)
        notes.append(f"{cause}, so nothing was compared with it." if cause else f"Archive: {archive.grouping}")
        notes += [f"Archive: {note}" for note in archive.notes]
    skipped = [item for each in (main, *archives) for item in (*each.skipped, *each.unreachable)]
    skipped += [replace(item, owner=one.key) for one in (*archived, *corpus.starter) for item in one.skipped]
    if len({one.key.rpartition("/")[0] for one in (*current, *archived)}) > 1:  # Most runs have one folder.
        from indexer.pipeline.twin_downloads import without_twins

        current, archived, on_twins = without_twins(current, archived)
        notes += on_twins
    if len(current) + len(archived) == 1:
        notes.append(
            "There is only one submission, so nothing to compare it with. Scan the folder that holds them all."
        )
    return ReadInputs(current, archived, skipped, notes)


@remembering()
def read_pair(a: str, b: str, inputs: ScanInputs, corpus: MemoryCorpus, progress: Progress) -> ReadInputs:
    """Two paths, each as one submission. The corpus takes the starter code too."""
    one, other, *templates = corpus.read([*separate([a, b], inputs.options), *_templates(inputs)], progress)
    usable([one], a)
    usable([other], b)
    return ReadInputs([one, other], [], [], _take_starter(templates, inputs, corpus))


def _take_starter(templates: list[Submission], inputs: ScanInputs, corpus: MemoryCorpus) -> list[str]:
    """Returns a note for each template without code. Many exercises hand out none."""
    corpus.starter += [template for template in templates if template.files]
    causes = [why_no_code([one], f"the template {path}") for path, one in zip(inputs.templates, templates, strict=True)]
    return [f"{cause}, so it discounts nothing." for cause in causes if cause]


def _take_skeletons(skeletons: list[list[Submission]], inputs: ScanInputs, corpus: MemoryCorpus) -> list[str]:
    """Returns a note for each that gave nothing."""
    for template in chain(*skeletons):
        corpus.skeletons.setdefault(template.collection, []).extend([template] if template.files else [])
    return [
        f"The template {without_credentials(path)} has no code for any assignment, so it discounts nothing."
        for path, templates in zip(inputs.templates, skeletons, strict=True)
        if not any(template.files for template in templates)
    ]


def _templates(inputs: ScanInputs) -> list[Found]:
    return [template_at(path, inputs.options, f"template {n}") for n, path in enumerate(inputs.templates, 1)]
