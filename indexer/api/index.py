"""An open index. Each verb imports its own work, so that a command pays only for what it runs."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack

from indexer.api.case_ids import CaseIds
from indexer.api.keywords import with_options
from indexer.api.options import (
    CheckOptions,
    ImportOptions,
    KeyOptions,
    LookupOptions,
    Names,
    Paths,
    ReindexOptions,
    RemoveOptions,
    ReviewOptions,
    RosterOptions,
    SourceOptions,
    listed,
)
from indexer.catalog.catalog import Catalog
from indexer.catalog.opening import open_catalog, open_for_writing
from indexer.catalog.reading import IndexCorpus, open_corpus, read_whole
from indexer.errors import InputError
from indexer.model import Progress, Role, Submission, Verdict, no_progress
from indexer.results import Pair, Result
from indexer.retrieval.parameters import LanguageModel
from indexer.store.connections import Connections
from indexer.store.location import Location, mirrors_of

if TYPE_CHECKING:
    from indexer.api.typed import Case
    from indexer.catalog.config import Config
    from indexer.catalog.summaries import Imported, Removal, Review, ReviewEvent, RosterStatus, Status, Update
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
        from indexer.api.class_lists import finished_check
        from indexer.api.settings import search_settings
        from indexer.catalog.cases.applying import apply_verdicts, only_new
        from indexer.catalog.cases.showing import mark_reported, mark_shown
        from indexer.pipeline.check import check_collections
        from indexer.pipeline.confirmed_cases import with_confirmed_cases

        settings = search_settings(options)

        def checked(corpus: IndexCorpus) -> Result:
            names = [name for one in listed(collection) for name in _collections(corpus.catalog, one, Role.CURRENT)]
            finish = partial(finished, corpus)
            return check_collections(corpus, list(dict.fromkeys(names)), settings, options["prose"], progress, finish)

        def finished(corpus: IndexCorpus, result: Result) -> Result:
            result = apply_verdicts(corpus, result)
            if not options["new"]:
                return finished_check(corpus, with_confirmed_cases(corpus, result), options["section"])
            result = only_new(corpus, finished_check(corpus, result, options["section"]))
            new = {pair.id for pair in result.pairs}
            return replace(result, recurring=[one for one in result.recurring if any(c.id in new for c in one.close)])

        with open_catalog(self._connections, progress=progress) as catalog:
            yield (result := read_whole(catalog, checked))
            if options["new"]:
                mark_reported(catalog, result)
            else:
                mark_shown(catalog, _with_all_shown(result))

    @with_options
    def lookup(self, path: str | Path, *, progress: Progress = no_progress, **options: Unpack[LookupOptions]) -> Result:
        """Ranks the index against one file, project or archive, or `-` for standard input. Writes nothing."""
        from indexer.api.settings import intake_options, search_settings
        from indexer.pipeline.lookup import look_up

        settings = search_settings(options)

        def looked_up(corpus: IndexCorpus) -> Result:
            return look_up(corpus, os.fspath(path), intake_options(options), settings, progress)

        with open_catalog(self._connections, progress=progress) as catalog:
            # Standard input cannot be read a second time.
            return looked_up(IndexCorpus(catalog)) if path == "-" else read_whole(catalog, looked_up)

    @with_options
    def compare(self, a: str, b: str, **options: Unpack[KeyOptions]) -> Result:
        """One pair of indexed submissions, flagged or not. Each is `name` or `collection/name`, as `check` prints."""
        from indexer.api.typed import Typed
        from indexer.catalog.cases.applying import apply_verdicts
        from indexer.catalog.cases.showing import mark_shown
        from indexer.pipeline.compare import compare_indexed

        def compared(corpus: IndexCorpus) -> Result:
            one, other = Typed(corpus, CaseIds(options["key"])).two(a, b)
            return apply_verdicts(corpus, compare_indexed(corpus, one, other))

        with open_catalog(self._connections) as catalog:
            mark_shown(catalog, result := read_whole(catalog, compared))
        return result

    @with_options
    def compare_case(self, case: "Case", **options: Unpack[KeyOptions]) -> Result:
        """Like `compare`, for the two sides of a case as they were when it was reported or reviewed.

        A case that `check` reported as new also reads as it was judged then.
        """
        from indexer.pipeline.pinned_case import compare_pinned

        with open_catalog(self._connections) as catalog:
            meant = _case(catalog, case, options)
            result = read_whole(catalog, lambda corpus: compare_pinned(corpus, meant))
        return replace(result, options={**result.options, "case": meant})

    @with_options
    def person(self, name: str, *, progress: Progress = no_progress, **options: Unpack[KeyOptions]) -> Result:
        """One person's cases in all assignments and terms: today's, and those that were reported or reviewed.

        `name` is as `check` prints it, or an id. They come first in the result's `people`, and are `asked`.
        """
        from indexer.api.typed import Typed
        from indexer.catalog.cases.showing import mark_shown
        from indexer.catalog.roster import People, current_rosters
        from indexer.pipeline.people.person import person_in_index

        key = CaseIds(options["key"])

        def found(corpus: IndexCorpus) -> Result:
            typed, people = Typed(corpus, key), People(current_rosters(corpus.catalog))
            return person_in_index(corpus, people, key.real_name(name), typed.otherwise, typed.everyone, progress)

        with open_catalog(self._connections, progress=progress) as catalog:
            result = read_whole(catalog, found)
            checked = {entry.name for entry in result.submissions if entry.role is Role.CURRENT}
            today = [pair for pair in result.pairs if pair.a in checked or pair.b in checked]
            mark_shown(catalog, _with_all_shown(replace(result, pairs=today)))
        return result

    def explain(
        self, path: str | Path, *, model: LanguageModel | None = None, language: str | None = None
    ) -> "Explanation":
        """A file's annotated tree, its fields and its pseudo-query, with this index's frequencies."""
        from indexer.pipeline.explain import explain

        return explain(path, model=model, index=self._connections.location, language=language)

    @with_options
    def add(self, paths: Paths, *, progress: Progress = no_progress, **options: Unpack[SourceOptions]) -> "Update":
        """Adds sources to the index, which is created if need be, and remembers them for `reindex`.

        For a source that is known, options left at None stay as they were. All paths are read before any is written.
        """
        from indexer.api.class_lists import absolute, check_readable, with_class_lists
        from indexer.catalog.config import Request
        from indexer.catalog.indexing import add_sources

        exclude, include, language = (
            None if given is None else tuple(listed(given))
            for given in (options["exclude"], options["include"], options["language"])
        )
        reading = options["layout"], exclude, options["prose"], include, language, options["history"]
        shared = options["collection"], _role(options["role"]), *reading
        requests = [Request(path, *shared, templates=tuple(listed(options["template"]))) for path in listed(paths)]
        check_readable(class_lists := absolute(options["class_list"]))
        with self._writing:
            update = add_sources(self._connections, requests, options["dry_run"], progress)
            named = dict.fromkeys(class_lists, tuple(source.source for source in update.sources))
            return update if options["dry_run"] else with_class_lists(self._connections, update, named)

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
        from indexer.api.class_lists import with_class_lists
        from indexer.catalog.config import read_config
        from indexer.catalog.indexing import refresh_sources

        course = read_config(Path(config)) if isinstance(config, str | Path) else config
        with self._writing:
            update = refresh_sources(self._connections, course, options["rebuild"], options["prune"], progress)
            return with_class_lists(self._connections, update, course.class_lists if course else {})

    def set_role(self, collection: str, role: Role | str) -> None:
        """Changes the role of a collection, or of all a course's, without reading its sources."""
        if (new := _role(role)) is None or new is Role.TEMPLATE:
            raise InputError("A collection is current, archive or reference. For starter code, give its path.")
        with self._writing, open_for_writing(self._connections) as catalog:
            for name in _collections(catalog, collection):
                with catalog.store.lock(name):
                    if stored := catalog.collection(name):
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
        """A collection's or a course's submissions, with their owners, files and what was skipped."""
        with open_corpus(self._connections) as corpus:
            names = _collections(corpus.catalog, collection, Role.CURRENT)
            return [one for name in names for one in corpus.submissions(name)]

    @with_options
    def review(
        self, case: "Case", verdict: Verdict | str, note: str | None = None, **options: Unpack[ReviewOptions]
    ) -> "Review":
        """Adds a verdict to the case's history. It covers the versions that `check` or `compare` last showed.

        It takes the place of this reviewer's earlier verdict, whose note stays unless `note` is given.
        """
        from indexer.catalog.cases import reviewing
        from indexer.catalog.cases.verdict_files import checked_verdict

        verdict = checked_verdict(verdict)
        with open_catalog(self._connections) as catalog:
            decided = _case(catalog, case, options), verdict, note
            return reviewing.review(catalog, *decided, _reviewer(options), options["settle"])

    @with_options
    def import_reviews(self, path: str | Path, **options: Unpack[ImportOptions]) -> "Imported":
        """Adds the verdicts in a file that the HTML report saved. They cover the versions that the page showed."""
        from indexer.catalog.cases import reviewing
        from indexer.catalog.cases.verdict_files import read_verdicts

        ids, saved = CaseIds(options["key"]), read_verdicts(Path(path), options["reviewer"] or "")
        real = [ids.real_verdict(each) for each in saved]
        with open_catalog(self._connections) as catalog:
            imported = reviewing.import_verdicts(catalog, real, ids.secrets)
        in_file = {new.case: old.case for old, new in zip(saved, real, strict=True)}
        return replace(imported, unknown=[in_file[case] for case in imported.unknown])

    @with_options
    def withdraw_review(self, case: "Case", **options: Unpack[ReviewOptions]) -> None:
        """Takes this reviewer's verdict back. Both stay in the case's history."""
        from indexer.catalog.cases import reviewing

        with open_catalog(self._connections) as catalog:
            reviewing.withdraw(catalog, _case(catalog, case, options), _reviewer(options), options["settle"])

    def reviews(self) -> "list[Review]":
        """The verdicts that stand, oldest first."""
        from indexer.catalog.cases import reviewing

        with open_catalog(self._connections) as catalog:
            return reviewing.standing_reviews(catalog)

    @with_options
    def review_history(self, case: "Case | None" = None, **options: Unpack[KeyOptions]) -> "list[ReviewEvent]":
        """Every verdict and withdrawal, on one case or on all, oldest first."""
        from indexer.catalog.cases import reviewing

        with open_catalog(self._connections) as catalog:
            return reviewing.events(catalog, None if case is None else _case(catalog, case, options))

    @with_options
    def roster(self, path: str | Path, **options: Unpack[RosterOptions]) -> "RosterStatus":
        """Stores a class list in CSV, or a TOML file's `[people]` and `[partners]`, in place of what it said before."""
        from indexer.catalog.roster_files import store_roster_file

        with self._writing:
            return store_roster_file(self._connections, path, options["forget"], listed(options["collection"]))

    @with_options
    def remove(
        self,
        submissions: Names = (),
        *,
        confirm: "Callable[[Removal], None] | None" = None,
        **options: Unpack[RemoveOptions],
    ) -> "Removal":
        """Erases submissions (by a name that only one has), people (ids or aliases) and collections, with their cases.

        They stay out of the index, until a call with `readmit` lets their sources bring them back. `confirm` is shown
        what would be erased, and raises to stop it. Only with that, or in a dry run, will the start of an id do.
        """
        from indexer.api.typed import Typed
        from indexer.catalog.erasing import Erasure, Targets
        from indexer.catalog.summaries import Removal

        targets = Targets(*(frozenset(listed(n)) for n in (submissions, options["people"], options["collections"])))
        if not targets.named():
            raise InputError("Nothing was named. Give a submission as collection/name, --person or --collection.")
        with open_catalog(self._connections) as catalog:
            typed = Typed(IndexCorpus(catalog), CaseIds(options["key"]))
            targets = typed.targets(targets, is_confirmed=options["dry_run"] or confirm is not None)
            if options["dry_run"]:
                return Erasure(catalog, targets).summary()
            if confirm:
                confirm(Erasure(catalog, targets).summary())
            with self._writing, catalog.store.lock(None):
                erasure = Erasure(catalog, targets)
                if options["readmit"]:
                    erasure.readmit()
                    return Removal([], 0, [])
                summary = erasure.summary()
                erasure.carry_out(mirrors_of(self._connections.location))
                return summary


def _with_all_shown(result: Result) -> Result:
    """The ids that are printed for people who are close in several assignments can be reviewed like any other."""
    unflagged = (close for pair in result.recurring for close in pair.close if not close.flagged)
    return replace(result, closest=[*result.closest, *(Pair(c.a, c.b, 0, False, None, None, c.id) for c in unflagged)])


def _case(catalog: Catalog, case: "Case", options: KeyOptions) -> str:
    from indexer.api.typed import Typed

    return Typed(IndexCorpus(catalog), CaseIds(options["key"])).case(case)


def _collections(catalog: Catalog, typed: str, role: Role | None = None) -> list[str]:
    from indexer.catalog.typed_names import collections_called

    return collections_called(catalog, typed, role)


def _reviewer(options: ImportOptions) -> str:
    from indexer.catalog.cases.history import login
    from indexer.catalog.cases.verdict_files import checked_reviewer

    return checked_reviewer(options["reviewer"] or "") or login()


def _role(role: Role | str | None) -> Role | None:
    try:
        return None if role is None else Role(role)
    except ValueError:
        raise InputError(f"{role!r} is not a role. Use current, archive, reference or template.") from None
