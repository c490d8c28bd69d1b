"""The verbs that need no index."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from indexer.checking.by_evidence import between
from indexer.checking.classes import Class
from indexer.checking.findings import Findings
from indexer.checking.memory_corpus import MemoryCorpus
from indexer.checking.outcome import Occasion, result_of
from indexer.checking.pipeline import examine, model_for, options_shown
from indexer.errors import InputError
from indexer.intake.discover import discover, one_submission
from indexer.intake.source import Discovery, Found, IntakeOptions, Loaded
from indexer.model import Progress, Role, Submission, digests_of, no_progress
from indexer.results import Result
from indexer.retrieval.parameters import LanguageModel

Paths = str | Path | Iterable[str | Path]


def listed(paths: Paths) -> list[str]:
    return list(dict.fromkeys(os.fspath(path) for path in ([paths] if isinstance(paths, str | Path) else paths)))


def scan(
    paths: Paths,
    *,
    template: Paths = (),
    archive: Paths = (),
    method: str = "evidence",
    model: LanguageModel | None = None,
    all_pairs: bool = False,
    layout: str | None = None,
    exclude: str | Iterable[str] = (),
    prose: bool = False,
    progress: Progress = no_progress,
) -> Result:
    """Checks a class once, and leaves nothing behind. One path holds the class; of several, each is a submission."""
    model = model_for(method, model)
    intake = IntakeOptions(layout, tuple(listed(exclude)), prose)
    paths, template, archive = listed(paths), listed(template), listed(archive)
    main, *archives = discoveries(paths, archive, intake)
    corpus = MemoryCorpus(with_repeats=model is not None)
    starter = [one_submission(path, intake, f"template {number}") for number, path in enumerate(template)]
    read = iter(corpus.read([*starter, *(one for each in (main, *archives) for one in each.found)], progress))
    corpus.starter = [usable([next(read)], path)[0] for path in template]
    current = usable([next(read) for _ in main.found], ", ".join(paths))
    for item in main.unreachable:  # Whoever could not be reached must stand out as not checked.
        if item.owner and all(item.owner != one.name for one in current):
            current.append(Submission(current[0].collection, item.owner, (), origin=item.path))
    origins = {submission.origin for submission in current}
    archived = [
        submission
        for path, each in zip(archive, archives, strict=True)
        for submission in usable([next(read) for _ in each.found], path)
        if submission.origin not in origins
    ]

    findings, collections = Findings(all_pairs), sorted({submission.collection for submission in current})
    for done, name in enumerate(collections):
        progress("Comparing", done, len(collections))
        members = [submission for submission in current if submission.collection == name]
        others = [submission for submission in current if submission.collection != name] + archived
        checked = Class(name, members, corpus.searching(others), model is not None)
        examine(checked, model, bool(others), corpus.contents, findings)

    skipped = [item for each in (main, *archives) for item in (*each.skipped, *each.unreachable)]
    skipped += [replace(item, owner=one.key) for one in (*archived, *corpus.starter) for item in one.skipped]
    notes = [main.grouping, *(f"Archive: {each.grouping}" for each in archives)]
    if len(current) + len(archived) == 1:
        notes.append(
            "There is only one submission, so nothing to compare it with. Scan the folder that holds them all."
        )
    options = options_shown(
        model, paths=paths, template=template, archive=archive, layout=layout, exclude=intake.exclude
    )
    return result_of(findings, Occasion("scan", options, current, lambda _: Role.ARCHIVE, skipped, notes))


def compare(
    a: str | Path,
    b: str | Path,
    *,
    template: Paths = (),
    exclude: str | Iterable[str] = (),
    prose: bool = False,
    progress: Progress = no_progress,
) -> Result:
    """The result has this one pair, flagged or not. `result.evidence(result.pairs[0])` aligns it."""
    intake, template = IntakeOptions(None, tuple(listed(exclude)), prose), listed(template)
    paths = [os.fspath(a), os.fspath(b)]
    corpus = MemoryCorpus()
    found = _separate(paths, intake) + [
        one_submission(path, intake, f"template {n}") for n, path in enumerate(template)
    ]
    read = [usable([one], path)[0] for one, path in zip(corpus.read(found, progress), paths + template, strict=True)]
    options = options_shown(None, template=template, exclude=intake.exclude)
    return compared(read[0], read[1], read[2:], corpus, options)


def compared(
    a: Submission, b: Submission, templates: Sequence[Submission], corpus: MemoryCorpus, options: dict[str, str]
) -> Result:
    findings = Findings(keep_all=True)
    analyses = corpus.analyses(digests_of([a, b, *templates]))
    between(replace(a, owners=()), b, templates, analyses, corpus.contents, findings)
    if not findings.pairs:
        raise InputError("One holds only code and the other only prose. Compare two of a kind.")
    return result_of(findings, Occasion("compare", options, [a, b], lambda _: Role.CURRENT, keeps_order=True))


def discoveries(paths: list[str], archives: list[str], intake: IntakeOptions) -> list[Discovery]:
    """The class first. No two of them have a collection's name in common."""
    if not paths:
        raise InputError("No path was given. Name the folder that holds the class.")
    if len(paths) == 1:
        found = [discover(paths[0], intake)]
    else:
        grouping = f"Each of the {len(paths):,} paths is one submission. To scan a class, give just its folder."
        found = [Discovery(grouping, _separate(paths, intake))]
    for path in archives:
        discovery = discover(path, intake)
        if {one.collection for each in found for one in each.found} & {one.collection for one in discovery.found}:
            discovery = discover(path, intake, f"archive {len(found)}")
        found.append(discovery)
    return found


def _separate(paths: list[str], intake: IntakeOptions) -> list[Found]:
    """Each path as a submission: by its own name, or by the path if another has that name too."""
    found = [one_submission(path, intake, "scan") for path in paths]
    uses = Counter(one.name for one in found)
    repeats: Counter[str] = Counter()
    for place, (path, one) in enumerate(zip(paths, found, strict=True)):
        if uses[one.name] > 1:
            repeats[path] += 1
            found[place] = _renamed(one, path if repeats[path] == 1 else f"{path} (again)")
    return found


def _renamed(found: Found, name: str) -> Found:
    def load() -> Loaded:
        loaded = found.load()
        return replace(loaded, submission=loaded.submission.renamed(name))

    return replace(found, name=name, load=load)


def usable(submissions: list[Submission], where: str) -> list[Submission]:
    if not any(submission.files for submission in submissions):
        causes = [f"{item.path}: {item.reason}" for submission in submissions for item in submission.skipped]
        cause = f" ({causes[0]})" if causes else ""
        raise InputError(f"There is no readable Java in {where}{cause}. Check the path; for essays, add --prose.")
    return submissions
