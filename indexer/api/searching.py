"""The verbs that search a lasting index."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from indexer.api.scanning import compared, listed, usable
from indexer.catalog import cases
from indexer.catalog.catalog import unknown_collection
from indexer.catalog.reading import IndexCorpus, open_corpus
from indexer.checking.by_evidence import between
from indexer.checking.classes import Class
from indexer.checking.findings import Findings
from indexer.checking.memory_corpus import MemoryCorpus
from indexer.checking.outcome import Occasion, result_of
from indexer.checking.pipeline import examine, model_for, options_shown
from indexer.errors import InputError
from indexer.intake.source import IntakeOptions
from indexer.model import Content, Language, Progress, Role, Submission, digests_of, no_progress
from indexer.results import Result
from indexer.retrieval.parameters import LanguageModel
from indexer.store.location import Location, shown

_SIDES_KEPT = 120
"""Of unflagged pairs, whose texts are fetched ahead. A report shows the evidence for the best of them."""


class _Texts:
    """A result outlives its connection to the index, so evidence that is asked for later opens the index again."""

    def __init__(self, location: Location, corpus: IndexCorpus, known: dict[str, Content]) -> None:
        self._location, self._known = location, known
        self.corpus: IndexCorpus | None = corpus

    def __call__(self, digests: Iterable[str]) -> dict[str, Content]:
        wanted = list(digests)
        if missing := [digest for digest in wanted if digest not in self._known]:
            if self.corpus:
                self._known |= self.corpus.contents(missing)
            else:
                with open_corpus(self._location) as corpus:
                    self._known |= corpus.contents(missing)
        if not self._known.keys() >= set(wanted):
            raise InputError("The index has changed since this result was made. Run the check again.")
        return {digest: self._known[digest] for digest in wanted}

    def keep_for(self, result: Result) -> None:
        unflagged = [pair for pair in result.pairs if not pair.flagged][: _SIDES_KEPT // 2]
        names = {name for pair in (*result.flagged, *unflagged) for name in (pair.a, pair.b)}
        self(digests_of(entry.submission for entry in result.submissions if entry.name in names))
        self.corpus = None


def check(
    collection: str | Iterable[str] = (),
    *,
    new: bool = False,
    method: str = "evidence",
    model: LanguageModel | None = None,
    all_pairs: bool = False,
    prose: bool = False,
    index: Location = None,
    progress: Progress = no_progress,
) -> Result:
    """Checks collections, by default every current one, against the whole index.

    With `new`, the result has only cases that were not reported before, and returning it counts as reporting them.
    Use `reporting` to deliver them first. Indexed prose is always checked; `prose` only insists that there is some.
    """
    with reporting(
        collection,
        new=new,
        method=method,
        model=model,
        all_pairs=all_pairs,
        prose=prose,
        index=index,
        progress=progress,
    ) as result:
        return result


@contextmanager
def reporting(
    collection: str | Iterable[str] = (),
    *,
    new: bool = False,
    method: str = "evidence",
    model: LanguageModel | None = None,
    all_pairs: bool = False,
    prose: bool = False,
    index: Location = None,
    progress: Progress = no_progress,
) -> Iterator[Result]:
    """Like `check`, but new cases count as reported only if the `with` block ends without an error."""
    model = model_for(method, model)
    with open_corpus(index, progress) as corpus:
        roles = corpus.collections()
        names = _chosen(roles, listed(collection))
        corpus.engine.size()  # A search index that lags is an error, even where one class would not need it.
        texts, findings = _Texts(index, corpus, {}), Findings(all_pairs)
        checked: list[Submission] = []
        for done, name in enumerate(names):
            progress("Checking", done, len(names))
            members = corpus.submissions(name)
            examined = Class(name, members, corpus, model is not None)
            if prose and all(analysis.language != Language.PROSE for analysis in examined.analyses.values()):
                raise InputError(f"No prose is indexed for {name}. Index its source again with --prose.")
            examine(examined, model, len(roles) > 1, texts, findings)
            checked += members
        skipped = list(dict.fromkeys(item for name in names for item in corpus.skipped(name)))
        options = options_shown(model, index=shown(index), collections=names)
        result = cases.apply_verdicts(
            corpus, result_of(findings, Occasion("check", options, checked, corpus.role, skipped))
        )
        if new:
            result = cases.only_new(corpus, result)
        texts.keep_for(result)
        yield result
        if new:
            cases.mark_reported(corpus, result)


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


def lookup(
    path: str | Path,
    *,
    method: str = "evidence",
    model: LanguageModel | None = None,
    all_pairs: bool = False,
    exclude: str | Iterable[str] = (),
    prose: bool = False,
    index: Location = None,
    progress: Progress = no_progress,
) -> Result:
    """Ranks the index against one file, project or archive, or `-` for standard input. Writes nothing."""
    from indexer.intake.discover import one_submission

    model, path = model_for(method, model), os.fspath(path)
    found = one_submission(path, IntakeOptions(None, tuple(listed(exclude)), prose), "(lookup)")
    with open_corpus(index, progress) as corpus:
        if not corpus.collections():
            raise InputError("The index holds no submission yet. Add some with `plagindex index PATH`.")
        memory = MemoryCorpus()
        [query] = usable(memory.read([found], progress), path)
        digests = digests_of([query])
        own = [one for one in corpus.holders(digests) if _is_origin_of(one, query)]
        query = replace(query, owners=tuple(owner for one in own for owner in one.owners))
        texts, findings = _Texts(index, corpus, memory.contents(digests)), Findings(all_pairs)
        analyses = memory.analyses(digests)
        asking = Class(query.collection, [query], corpus, model is not None, analyses)
        examine(asking, model, True, texts, findings)
        own_keys = frozenset(one.key for one in own)
        findings.pairs = [finding for finding in findings.pairs if finding.b.key not in own_keys]
        for entry in own:
            itself = Findings(keep_all=True)
            between(
                replace(query, owners=()), entry, (), analyses | corpus.analyses(digests_of([entry])), texts, itself
            )
            findings.pairs += [finding._replace(score=1.0, flagged=False) for finding in itself.pairs]
        options = options_shown(model, index=shown(index), path=path)
        result = result_of(findings, Occasion("lookup", options, [query], corpus.role, own_entries=own_keys))
        texts.keep_for(result)
        return result


def _is_origin_of(indexed: Submission, query: Submission) -> bool:
    if not (os.path.isabs(indexed.origin) and os.path.isabs(query.origin)):
        return False
    asked, origin = Path(query.origin).resolve(), Path(indexed.origin).resolve()
    return asked == origin or any(asked == origin / file.path for file in indexed.files)


def compare_case(case: str, *, index: Location = None) -> Result:
    """Like `compare`, for the two sides of a case as they were when it was reported or reviewed."""
    with open_corpus(index) as corpus:
        a, b = cases.pinned_pair(corpus, case)
        templates = [template for name in sorted({a.collection, b.collection}) for template in corpus.templates(name)]
        digests = digests_of([a, b, *templates])
        memory = MemoryCorpus(contents=corpus.contents(digests), analyses=corpus.analyses(digests))
        result = compared(a, b, templates, memory, options_shown(None, index=shown(index), case=case))
        return cases.apply_verdicts(corpus, replace(result, pairs=[replace(result.pairs[0], id=cases.case_id(a, b))]))
