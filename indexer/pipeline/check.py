"""`check`: indexed classes against the whole index."""

from collections.abc import Callable

from indexer.catalog.catalog import unknown_collection
from indexer.catalog.reading import IndexCorpus
from indexer.errors import InputError
from indexer.languages.registry import PROSE
from indexer.model import Progress, Role, Submission
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings
from indexer.pipeline.outcome import RunInfo, result_of
from indexer.pipeline.recalling import LastCheck
from indexer.pipeline.run import check_class
from indexer.pipeline.settings import Settings, options_shown
from indexer.results import Result


def check_collections(
    corpus: IndexCorpus, wanted: list[str], settings: Settings, needs_prose: bool, progress: Progress
) -> Result:
    """With none `wanted`, every current one. Verdicts are not applied yet."""
    return _checked(corpus, wanted, settings, needs_prose, progress, None)[0]


def check_for_new(
    corpus: IndexCorpus,
    wanted: list[str],
    settings: Settings,
    needs_prose: bool,
    progress: Progress,
    only_new: Callable[[Result], Result],
) -> Result:
    """The same as `only_new` of a whole check. An unchanged assignment is checked again only if it has a new case."""
    afresh: set[str] = set()
    while True:
        whole, recalled = _checked(corpus, wanted, settings, needs_prose, progress, afresh)
        result = only_new(whole)
        named = {name for pair in result.pairs for name in (pair.a, pair.b)}
        afresh |= {entry.submission.collection for entry in result.submissions if entry.name in named}
        if afresh.isdisjoint(recalled):
            return result


def _checked(
    corpus: IndexCorpus,
    wanted: list[str],
    settings: Settings,
    needs_prose: bool,
    progress: Progress,
    afresh: set[str] | None,
) -> tuple[Result, list[str]]:
    """With the collections whose last check was recalled. With None, all are checked afresh."""
    roles, model = corpus.collections(), settings.model
    names = _chosen(roles, wanted)
    corpus.engine.size()  # A search index that lags is an error, even where one class would not need it.
    checked: list[Submission] = []
    findings, recalled = Findings(corpus.contents, settings.all_pairs, timeline_of=corpus.timeline_of), []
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
        checked += examined.submissions
        last = LastCheck(corpus, examined, settings) if afresh is not None and len(course) > 1 else None
        if last and name not in (afresh or ()) and last.recall(findings):
            recalled.append(name)
            continue
        pairs, scores = len(findings.pairs), len(findings.scores)
        check_class(examined, len(roles) > 1, settings, findings)
        if last:
            last.store(findings, findings.pairs[pairs:], findings.scores[scores:])
    skipped = list(dict.fromkeys(item for name in names for item in corpus.skipped(name)))
    options = options_shown(model, index=corpus.catalog.name, collections=names)
    return result_of(findings, RunInfo("check", options, checked, corpus.role, skipped, corpus.notes(names))), recalled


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
