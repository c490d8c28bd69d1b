"""The verbs that search a lasting index."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from indexer.api.scanning import listed
from indexer.catalog import cases
from indexer.catalog.reading import open_corpus
from indexer.intake.found import IntakeOptions
from indexer.model import Progress, no_progress
from indexer.pipeline.check import check_collections
from indexer.pipeline.settings import Settings, model_for
from indexer.results import Result
from indexer.retrieval.parameters import LanguageModel
from indexer.store.location import Location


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
    settings = Settings(model_for(method, model), all_pairs)
    with open_corpus(index, progress) as corpus:
        result = cases.apply_verdicts(corpus, check_collections(corpus, listed(collection), settings, prose, progress))
        if new:
            result = cases.only_new(corpus, result)
        yield result
        if new:
            cases.mark_reported(corpus, result)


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
    from indexer.pipeline.lookup import look_up

    settings, intake = Settings(model_for(method, model), all_pairs), IntakeOptions(None, tuple(listed(exclude)), prose)
    with open_corpus(index, progress) as corpus:
        return look_up(corpus, os.fspath(path), intake, settings, progress)


def compare_case(case: str, *, index: Location = None) -> Result:
    """Like `compare`, for the two sides of a case as they were when it was reported or reviewed."""
    from indexer.pipeline.compare import compare_indexed

    with open_corpus(index) as corpus:
        a, b = cases.pinned_pair(corpus, case)
        result = compare_indexed(corpus, a, b)
        pairs = [replace(result.pairs[0], id=cases.case_id(a, b))]
        return cases.apply_verdicts(corpus, replace(result, pairs=pairs, options={**result.options, "case": case}))
