"""`compare`: one pair, flagged or not, judged among its class if there is one."""

import os
from collections.abc import Callable, Container
from dataclasses import replace
from pathlib import Path

from indexer.catalog.near_names import did_you_mean, names_of
from indexer.catalog.reading import IndexCorpus
from indexer.catalog.typed_names import in_one_assignment, only_one, split_version, submissions_called
from indexer.errors import InputError
from indexer.intake.discover import one_submission
from indexer.intake.scan_inputs import ScanInputs, usable
from indexer.intake.sources.mirrors import is_remote
from indexer.model import Progress, Role, Submission, digests_of, no_progress
from indexer.pipeline.by_evidence import among_classmates, among_others
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.pipeline.outcome import RunInfo, result_of
from indexer.pipeline.reading import read_class, read_pair
from indexer.pipeline.scan import class_among
from indexer.pipeline.settings import Settings, options_shown
from indexer.pipeline.versions import with_versions
from indexer.results import Result

_PRESENT_ONLY = "Only their present work was compared. For a case in the history, give its id or add @COMMIT to a name."


def compare_paths(
    a: str,
    b: str,
    inputs: ScanInputs,
    progress: Progress,
    with_owners: Callable[[list[Submission]], list[Submission]] = list,
    flagged: Callable[[], Container[str]] = set,
) -> Result:
    """`inputs.paths` holds the class, or nothing. `a` and `b` are paths, or names in that class or its archives.

    `flagged` gives the ids of the class's cases, for names that are in several assignments.
    """
    corpus = MemoryCorpus()
    read = read_class(inputs, corpus, progress) if inputs.paths else read_pair(a, b, inputs, corpus, progress)
    everyone = [*with_owners(read.current), *read.archived]
    archives = {submission.collection for submission in read.archived}
    if inputs.paths:
        versions = [version for one in everyone for version in corpus.timeline_of(one).versions_of(one)]
        firsts, seconds = (_found(side, everyone, archives) or _version(side, versions) for side in (a, b))
        found = in_one_assignment(firsts, seconds, flagged)
        one, other = (
            only_one(side, its) if its else _added(side, everyone, inputs, corpus)
            for side, its in zip((a, b), found, strict=True)
        )
    else:
        one, other = everyone
    given = {"class": inputs.paths, "template": inputs.templates, "archive": inputs.archives}
    options = options_shown(None, **given, exclude=inputs.options.exclude)

    def role_of(collection: str) -> Role:
        return Role.ARCHIVE if collection in archives else Role.CURRENT

    run = RunInfo("compare", options, [one, other], role_of, notes=read.notes)
    return _compared(one, other, class_among(_home(run), everyone, corpus, Settings()), run)


def _found(side: str, everyone: list[Submission], archives: set[str]) -> list[Submission]:
    """A path comes before a name, unless it is a whole name or the folder of a clone. Current work comes first."""
    found = submissions_called(side, everyone)
    if os.path.lexists(side):
        place = Path(side).resolve()
        there = [one for one in everyone if one.origin and Path(one.origin).resolve() == place]
        return there or [one for one in found if one.key == side or (one.course and one.name == side)]
    return [one for one in found if one.collection not in archives] or found


def _version(side: str, versions: list[Submission]) -> list[Submission]:
    name, commit = split_version(side)
    held = [replace(one, version=None) for one in versions if commit and one.commit.startswith(commit)]
    works = {one.key for one in submissions_called(name, held)}
    return [one for one in versions if one.work_key in works and one.commit.startswith(commit)]


def _added(path: str, everyone: list[Submission], inputs: ScanInputs, corpus: MemoryCorpus) -> Submission:
    """A submission from elsewhere joins the class."""
    if path != "-" and not is_remote(path) and not os.path.lexists(path):
        advice = did_you_mean(path, names_of(everyone)) or " `plagindex scan --dry-run` lists them."
        raise InputError(f"{path} is neither a path nor a name in the class.{advice}")
    [read] = usable(corpus.read([one_submission(path, inputs.options, everyone[0].collection)], no_progress), path)
    everyone.append(read.renamed(path) if any(one.key == read.key for one in everyone) else read)
    return everyone[-1]


def _home(run: RunInfo) -> str:
    """The class is that of a current side, as in a check."""
    return min(run.checked, key=lambda side: run.role_of(side.collection) is not Role.CURRENT).collection


def compare_indexed(corpus: IndexCorpus, a: Submission, b: Submission) -> Result:
    """The two may be earlier versions of what is indexed, and take its place."""
    run = RunInfo("compare", options_shown(None, index=corpus.catalog.name), [a, b], corpus.role)
    home = _home(run)
    members = {one.key: one for one in (*corpus.submissions(home), a, b) if one.collection == home and not one.version}
    searched = corpus.apart_from(corpus.course_with(home) - {a.collection, b.collection})
    checked = CheckedClass(home, list(members.values()), searched, False, timeline_of=corpus.timeline_of)
    return _compared(a, b, checked, run)


def _compared(a: Submission, b: Submission, checked: CheckedClass, run: RunInfo) -> Result:
    if a.work_key == b.work_key:
        raise InputError(f"Both sides are {a.name}. Name two submissions.")
    for side in a, b:
        usable([side], side.name)
    classmates = tuple(checked.submissions)
    if a.version or b.version:
        checked = with_versions(checked, [a, b])
    templates = {checked.name: checked.templates}
    findings = Findings(
        checked.corpus.contents, asked=(a.key, b.key), templates=templates, timeline_of=checked.timeline_of
    )
    if outside := [side for side in (a, b) if side.collection != checked.name]:
        among_others(checked, Settings(), findings, outside)
    else:
        among_classmates(checked, Settings(), findings)
    if not findings.pairs:
        raise InputError("They have nothing in the same language, such as code and prose. Compare two of a kind.")
    result = result_of(findings, run)
    if not (result.flagged or a.version or b.version) and any(checked.timeline_of(side).versions for side in (a, b)):
        result = replace(result, notes=[*result.notes, _PRESENT_ONLY])
    texts = {digest: content.text for digest, content in checked.corpus.contents(digests_of(classmates)).items()}
    return replace(result, classmates=classmates, texts={**texts, **result.texts})
