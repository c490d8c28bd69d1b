"""An open index. Each verb imports its own work, so that a command pays only for what it runs."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack

from indexer.api.keywords import with_options
from indexer.api.options import (
    CheckOptions,
    LookupOptions,
    Names,
    Paths,
    ReindexOptions,
    RemoveOptions,
    RosterOptions,
    SourceOptions,
    listed,
)
from indexer.catalog import cases
from indexer.catalog.catalog import unknown_collection
from indexer.catalog.opening import open_catalog, open_for_writing
from indexer.catalog.reading import IndexCorpus, open_corpus
from indexer.catalog.stored import RecordType
from indexer.errors import InputError
from indexer.model import Progress, Role, Submission, Verdict, no_progress
from indexer.results import Evidence, Pair, Result
from indexer.retrieval.parameters import LanguageModel
from indexer.store.connections import Connections
from indexer.store.location import Location, mirrors_of

if TYPE_CHECKING:
    from indexer.catalog.config import Config
    from indexer.catalog.summaries import Imported, Removal, Review, RosterStatus, Status, Update
    from indexer.pipeline.explain import Explanation


class Index:
    """A lasting index: a folder, a cluster's URL, or by default `PLAGINDEX_INDEX` or else the user's data directory.

    Any number of threads may share one. Each call sees all that was written before it, by any process. Calls that
    change sources, rosters or collections take turns; the others never wait. `add` creates the index if need be.
    """

    def __init__(self, location: Location = None) -> None:
        self._connections = Connections(location)
        self._writing = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Index({self._connections.name!r})"

    def __reduce__(self) -> tuple[type[Self], tuple[Location]]:
        return type(self), (self._connections.location,)

    def close(self) -> None:
        """Closes the connections that were kept between calls."""
        self._connections.close()

    @with_options
    def check(
        self, collection: Names = (), *, progress: Progress = no_progress, **options: Unpack[CheckOptions]
    ) -> Result:
        """Checks collections, by default every current one, against the whole index.

        With `new`, returning the result counts as reporting its cases. Use `reporting` to deliver them first.
        """
        with self.reporting(collection, progress=progress, **options) as result:
            return result

    @contextmanager
    @with_options
    def reporting(
        self, collection: Names = (), *, progress: Progress = no_progress, **options: Unpack[CheckOptions]
    ) -> Iterator[Result]:
        """Like `check`, but new cases count as reported only if the `with` block ends without an error."""
        from indexer.api.settings import search_settings
        from indexer.pipeline.check import check_collections

        settings = search_settings(options)
        with open_corpus(self._connections, progress) as corpus:
            result = check_collections(corpus, listed(collection), settings, options["prose"], progress)
            result = cases.apply_verdicts(corpus, result)
            if options["new"]:
                result = cases.only_new(corpus, result)
            yield result
            if options["new"]:
                cases.mark_reported(corpus, result)

    @with_options
    def lookup(self, path: str | Path, *, progress: Progress = no_progress, **options: Unpack[LookupOptions]) -> Result:
        """Ranks the index against one file, project or archive, or `-` for standard input. Writes nothing."""
        from indexer.api.settings import intake_options, search_settings
        from indexer.pipeline.lookup import look_up

        settings = search_settings(options)
        with open_corpus(self._connections, progress) as corpus:
            return look_up(corpus, os.fspath(path), intake_options(options), settings, progress)

    def compare(self, a: str, b: str) -> Result:
        """One pair of indexed submissions, flagged or not. Each is `name` or `collection/name`, as `check` prints."""
        with open_corpus(self._connections) as corpus:
            one, other = corpus.named(a), corpus.named(b)
            if one.key == other.key:
                raise InputError(f"Both names mean {one.key}. Name two submissions.")
            return _compared(corpus, one, other)

    def compare_case(self, case: str) -> Result:
        """Like `compare`, for the two sides of a case as they were when it was reported or reviewed."""
        with open_corpus(self._connections) as corpus:
            result = _compared(corpus, *cases.pinned_pair(corpus, case))
        return replace(result, options={**result.options, "case": case})

    def explain(self, path: str | Path, *, model: LanguageModel | None = None) -> "Explanation":
        """A file's annotated tree, its fields and its pseudo-query, with this index's frequencies."""
        from indexer.pipeline.explain import explain

        return explain(path, model=model, index=self._connections.location)

    @with_options
    def add(self, paths: Paths, *, progress: Progress = no_progress, **options: Unpack[SourceOptions]) -> "Update":
        """Adds sources to the index, which is created if need be, and remembers them for `reindex`.

        For a source that is known, options left at None stay as they were. All paths are read before any is written.
        """
        from indexer.catalog.config import Request
        from indexer.catalog.indexing import add_sources

        exclude = None if options["exclude"] is None else tuple(listed(options["exclude"]))
        shared = options["collection"], _role(options["role"]), options["layout"], exclude, options["prose"]
        requests = [Request(path, *shared) for path in listed(paths)]
        with self._writing:
            return add_sources(self._connections, requests, options["dry_run"], progress)

    @with_options
    def reindex(
        self,
        *,
        config: "Config | str | Path | None" = None,
        progress: Progress = no_progress,
        **options: Unpack[ReindexOptions],
    ) -> "Update":
        """Brings every remembered source up to date, and those of a `plagindex.toml` if `config` is one.

        A source that cannot be read raises nothing: see `Update.complete`.
        """
        from indexer.catalog.config import read_config
        from indexer.catalog.indexing import refresh_sources

        course = read_config(Path(config)) if isinstance(config, str | Path) else config
        with self._writing:
            return refresh_sources(self._connections, course, options["rebuild"], options["prune"], progress)

    def set_role(self, collection: str, role: Role | str) -> None:
        """Changes a collection's role without reading its sources."""
        if (new := _role(role)) is None or new is Role.TEMPLATE:
            raise InputError("A collection is current, archive or reference. For starter code, give its path.")
        with self._writing, open_for_writing(self._connections) as catalog, catalog.store.lock(collection):
            if not (stored := catalog.collection(collection)):
                raise unknown_collection(collection)
            stored.role = new
            catalog.save(stored)

    def forget(self, path: str | Path) -> None:
        """`reindex` stops reading this source. What was indexed from it stays."""
        from indexer.catalog.sources import stop_following

        with self._writing, open_for_writing(self._connections) as catalog:
            stop_following(catalog, os.fspath(path))

    def status(self, *, progress: Progress = no_progress) -> "Status":
        """What is indexed, and whether anything needs attention."""
        from indexer.catalog.status import status_of

        with open_catalog(self._connections, progress=progress) as catalog:
            return status_of(catalog)

    def submissions(self, collection: str) -> list[Submission]:
        """One collection's submissions, with their owners, files and what was skipped."""
        with open_corpus(self._connections) as corpus:
            if corpus.catalog.collection(collection) is None:
                raise unknown_collection(collection)
            return corpus.submissions(collection)

    def review(self, case: str, verdict: Verdict | str, note: str | None = None) -> "Review":
        """Records a verdict, and pins both sides as they are now. Without `note`, an earlier note stays."""
        from indexer.catalog import reviewing

        decision = {cases.checked_id(case): (reviewing.checked_verdict(verdict), note)}
        with open_catalog(self._connections) as catalog:
            recorded = reviewing.record(catalog, decision)
        if recorded.unknown:
            raise cases.unknown_case(case)
        return recorded.reviews[0]

    def import_reviews(self, path: str | Path) -> "Imported":
        """Records the verdicts in a file that the HTML report saved."""
        from indexer.catalog import reviewing

        decisions = reviewing.read_decisions(Path(path))
        with open_catalog(self._connections) as catalog:
            return reviewing.record(catalog, decisions, repeats_count=False)

    def withdraw_review(self, case: str) -> None:
        """Takes a case's verdict back."""
        from indexer.catalog import reviewing

        with open_catalog(self._connections) as catalog:
            reviewing.withdraw(catalog, cases.checked_id(case))

    def reviews(self) -> "list[Review]":
        """The verdicts, oldest first."""
        from indexer.catalog import reviewing

        with open_catalog(self._connections) as catalog:
            found = map(reviewing.review_of, catalog.pins(RecordType.VERDICTS).values())
            return sorted(found, key=lambda each: (each.time, each.id))

    @with_options
    def roster(self, path: str | Path, **options: Unpack[RosterOptions]) -> "RosterStatus":
        """Stores the `[people]` and `[partners]` of a TOML file, in place of what that file declared before."""
        from indexer.catalog.roster_files import store_roster_file

        with self._writing:
            return store_roster_file(self._connections, path, options["forget"])

    @with_options
    def remove(self, submissions: Names = (), **options: Unpack[RemoveOptions]) -> "Removal":
        """Erases submissions (`collection/name`), people (ids or aliases) and collections, with their cases.

        They stay out of the index, until a call with `readmit` lets their sources bring them back.
        """
        from indexer.catalog.erasing import Erasure, Targets
        from indexer.catalog.summaries import Removal

        targets = Targets(*(frozenset(listed(n)) for n in (submissions, options["people"], options["collections"])))
        if not targets.named():
            raise InputError("Nothing was named. Give a submission as collection/name, --person or --collection.")
        with open_catalog(self._connections) as catalog:
            if options["dry_run"]:
                return Erasure(catalog, targets).summary()
            with self._writing, catalog.store.lock(None):
                erasure = Erasure(catalog, targets)
                if options["readmit"]:
                    erasure.readmit()
                    return Removal([], 0, [])
                summary = erasure.summary()
                erasure.carry_out(mirrors_of(self._connections.location))
                return summary


def _compared(corpus: IndexCorpus, a: Submission, b: Submission) -> Result:
    from indexer.pipeline.compare import compare_indexed

    result = compare_indexed(corpus, a, b)
    [compared] = result.pairs
    if compared.id != (case := cases.case_id(a, b)):  # It was compared without its owners, and is known by them.
        evidence = partial(_evidence_for, result.evidence, compared)
        result = replace(result, pairs=[replace(compared, id=case)], evidence=evidence)
    return cases.apply_verdicts(corpus, result)


def _evidence_for(align: Callable[[Pair], Evidence], compared: Pair, _asked: Pair) -> Evidence:
    return align(compared)


def _role(role: Role | str | None) -> Role | None:
    try:
        return None if role is None else Role(role)
    except ValueError:
        raise InputError(f"{role!r} is not a role. Use current, archive, reference or template.") from None
