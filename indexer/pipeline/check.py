"""`check`: indexed classes against the whole index."""

from collections.abc import Callable, Iterator

from indexer.catalog.catalog import unknown_collection
from indexer.catalog.reading import IndexCorpus
from indexer.errors import InputError
from indexer.languages.registry import PROSE
from indexer.model import Progress, Role, Submission
from indexer.pipeline.case_evidence import CaseEvidence
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.outcome import RunInfo, result_of
from indexer.pipeline.rounds.remembering import RememberedRounds
from indexer.pipeline.rounds.replaying import KeptRound
from indexer.pipeline.run import check_classes
from indexer.pipeline.settings import Settings, options_shown
from indexer.results import Result


def check_collections(
    corpus: IndexCorpus,
    wanted: list[str],
    settings: Settings,
    needs_prose: bool,
    progress: Progress,
    finish: Callable[[Result], Result] = lambda result: result,
) -> Result:
    """With none `wanted`, every current one. Only the pairs that `finish` keeps have evidence."""
    roles, model = corpus.collections(), settings.model
    names = _chosen(roles, wanted)
    corpus.engine.size()  # A search index that lags is an error, even where one class would not need it.
    checked: list[Submission] = []

    def classes() -> Iterator[CheckedClass]:
        for done, name in enumerate(names):
            progress("Checking", done, len(names))
            course = corpus.course_with(name)
            examined = CheckedClass(
                name,
                corpus.submissions(name),
                corpus.apart_from(course - {name}),
                model is not None,
                timeline_of=corpus.timeline_of,
                is_alone=roles.keys() <= course,
            )
            if needs_prose and all(analysis.language != PROSE.name for analysis in examined.analyses.values()):
                raise InputError(f"No prose is indexed for {name}. Index its source again with --prose.")
            checked.extend(examined.submissions)
            yield examined

    rounds = None if model or settings.all_pairs else RememberedRounds(corpus, len(names))
    findings = check_classes(classes(), len(roles) > 1, settings, corpus.contents, rounds)
    skipped = list(dict.fromkeys(item for name in names for item in corpus.skipped(name)))
    options = options_shown(model, index=corpus.catalog.name, collections=names)
    result = result_of(findings, RunInfo("check", options, checked, corpus.role, skipped, corpus.notes(names)))
    evidence, result = result.evidence, finish(result)
    if rounds and isinstance(evidence, CaseEvidence):
        needed = evidence.replayables([*result.pairs, *result.closest])
        rounds.kept.prepare((each for each in needed if isinstance(each, KeptRound)), corpus.catalog)
        rounds.save()
    return result


def _chosen(roles: dict[str, Role], wanted: list[str]) -> list[str]:
    for name in wanted:
        if name not in roles:
            raise unknown_collection(name)
        if roles[name] != Role.CURRENT:
            raise InputError(
                f"{name} has the role {roles[name]}, and only current collections are checked."
                f" Change it with `plagindex index --collection {name} --role current`."
            )
    if names := wanted or sorted(name for name, role in roles.items() if role == Role.CURRENT):
        return names
    raise InputError("The index has no current collection to check. Add one with `plagindex index PATH`.")
