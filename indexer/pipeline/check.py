"""`check`: indexed classes against the whole index."""

from collections.abc import Iterable

from indexer.catalog.catalog import unknown_collection
from indexer.catalog.reading import IndexCorpus
from indexer.errors import InputError
from indexer.languages.registry import PROSE
from indexer.model import Content, Progress, Role, Submission
from indexer.pipeline.classes import Class
from indexer.pipeline.findings import Findings
from indexer.pipeline.outcome import Occasion, result_of
from indexer.pipeline.run import examine
from indexer.pipeline.settings import Settings, options_shown
from indexer.results import Result


class IndexTexts:
    """A result outlives its connection to the index."""

    def __init__(self, corpus: IndexCorpus, known: dict[str, Content]) -> None:
        self._corpus, self._known = corpus, known

    def __call__(self, digests: Iterable[str]) -> dict[str, Content]:
        wanted = list(digests)
        if missing := [digest for digest in wanted if digest not in self._known]:
            self._known |= self._corpus.contents(missing)
        return {digest: self._known[digest] for digest in wanted}


def check_collections(
    corpus: IndexCorpus, wanted: list[str], settings: Settings, needs_prose: bool, progress: Progress
) -> Result:
    """With none `wanted`, every current one. Verdicts are not applied yet."""
    roles, model = corpus.collections(), settings.model
    names = _chosen(roles, wanted)
    corpus.engine.size()  # A search index that lags is an error, even where one class would not need it.
    texts, findings = IndexTexts(corpus, {}), Findings(settings.all_pairs)
    checked: list[Submission] = []
    for done, name in enumerate(names):
        progress("Checking", done, len(names))
        members = corpus.submissions(name)
        examined = Class(name, members, corpus, model is not None)
        if needs_prose and all(analysis.language != PROSE.name for analysis in examined.analyses.values()):
            raise InputError(f"No prose is indexed for {name}. Index its source again with --prose.")
        examine(examined, model, len(roles) > 1, texts, findings)
        checked += members
    skipped = list(dict.fromkeys(item for name in names for item in corpus.skipped(name)))
    options = options_shown(model, index=corpus.catalog.name, collections=names)
    return result_of(findings, texts, Occasion("check", options, checked, corpus.role, skipped))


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
