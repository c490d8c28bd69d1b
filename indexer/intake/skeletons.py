"""Starter code in all its versions: one repository, or a course's skeleton with a folder for each assignment."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from indexer.intake.course.assignments import is_of_whole_course
from indexer.intake.course.clones import Clone
from indexer.intake.course.moved import UsualFiles
from indexer.intake.course.names import names_a_library, plain_name
from indexer.intake.discover import root_of, skeleton_at
from indexer.intake.files.loading import found
from indexer.intake.files.names import FileType
from indexer.intake.found import Found, IntakeOptions, Loaded
from indexer.intake.history.loading import load_at
from indexer.intake.history.logs import clone_at, logs_of
from indexer.intake.history.tracked_work import Replay, TrackedWork
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.commit_log import CommitLog
from indexer.intake.sources.mirrors import is_remote
from indexer.intake.sources.tree import Node, PartialFolder, Unreadable
from indexer.intake.unread import PlacedNode, UnreadSubmission, whole
from indexer.model import File, digest_of

Finder = Callable[[IntakeOptions], Found]


def whole_with_versions(path: str, options: IntakeOptions, collection: str, mirrors: Path | None) -> Finder:
    root = root_of(path, replace(options, history=False), mirrors)
    log, unread = _log_of(root), UnreadSubmission.of(collection, root)
    work = TrackedWork(log, root, ("",)) if log else None
    remote = root.place if is_remote(path) else ""
    return lambda each: _with_versions(unread, work, SourceContext(each, root.place, remote))


def by_assignment(
    path: str,
    options: IntakeOptions,
    courses: Mapping[str, Sequence[str]],
    handed_out: Collection[str],
    mirrors: Path | None,
) -> Iterator[Finder]:
    skeleton = skeleton_at(path, options, mirrors)
    root, log = skeleton.root, _log_of(skeleton.root, handed_out)
    for course, names in courses.items():
        for name, folders in _folders_of(skeleton, names, log).items():
            nodes = {folder: node for folder in folders if (node := skeleton.node_at(folder) if folder else root)}
            parts = tuple(PlacedNode(folder, node) if folder else whole(node) for folder, node in nodes.items())
            unread = UnreadSubmission(f"{course}/{name}", root.name, parts or (whole(PartialFolder(root, [])),))
            work = TrackedWork(log, root, folders) if log else None
            yield partial(_like_a_clone, unread, work, root, is_remote(path))


def _folders_of(skeleton: Clone, assignments: Sequence[str], log: CommitLog | None) -> dict[str, tuple[str, ...]]:
    named = {plain_name(name): name for name in assignments}
    if not is_of_whole_course(skeleton, named):
        own = named.get(plain_name(skeleton.root.name))
        return dict.fromkeys([own] if own else assignments, ("",))
    homes = {path: named.get(plain, "") for plain, (_, path) in skeleton.candidates.items()}
    inner = {name: skeleton.inner_paths(path) for path, name in homes.items()}
    usual = UsualFiles({name: inner.get(name, set()) for name in assignments})
    homes |= usual.homes(log.paths if log else (), homes)
    # Other assignments' folders are not shared: one's starter code may be another's solution.
    shared = [
        name
        for name, node in skeleton.children("").items()
        if name not in homes and (names_a_library(name) or node.type is FileType.CODE) and skeleton.has_work_in(name)
    ]
    folders = {name: (*(path for path, own in homes.items() if own == name), *shared) for name in assignments}
    return {name: paths for name, paths in folders.items() if paths}


def _log_of(root: Node, handed_out: Collection[str] = ()) -> CommitLog | None:
    """Of the default branch and the commits that were handed out. Other branches may hold the solutions."""
    if not (checkout := clone_at(root, 0)):
        return None
    with suppress(Unreadable):
        if isinstance(log := logs_of([checkout], with_branches=bool(handed_out))[root], CommitLog):
            given = {each.commit.id: each.commit.branch for each in log.commits if each.commit.id in handed_out}
            return CommitLog(checkout.repository, "", checkout.repository.revision.commit, given) if handed_out else log
    return None


def _like_a_clone(
    unread: UnreadSubmission, work: TrackedWork | None, root: Node, is_fetched: bool, options: IntakeOptions
) -> Found:
    """Its paths start one folder up, so that `--exclude` means for it what it means for the clones."""
    return _with_versions(unread, work, SourceContext(options, os.path.dirname(root.place), root.place * is_fetched))


def _with_versions(unread: UnreadSubmission, work: TrackedWork | None, context: SourceContext) -> Found:
    newest = found(unread, context)
    if not work:
        return newest

    def load() -> Loaded:
        loaded, replay = newest.load(), Replay(work)
        files, known = list(loaded.submission.files), {content.digest for content in loaded.contents}
        in_order, interrupted = list(loaded.contents), True
        with suppress(Unreadable):
            for place in replay.states:
                then = load_at(replay, place, unread, context)
                for file, content in zip(then.submission.files, then.contents, strict=True):
                    if content.digest not in known:
                        known.add(content.digest)
                        files.append(File(f"{work.commit(place).id[:8]}/{file.path}", file.digest))
                        in_order.append(content)
            interrupted = loaded.interrupted
        return Loaded(replace(loaded.submission, files=tuple(files)), tuple(in_order), interrupted)

    commits: Iterable[str] = (work.commit(place).id for place in work.changes())
    return replace(newest, stamp=digest_of(newest.stamp, *commits), load=load)
