"""Loads a submission with what git knows of it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from indexer.intake.course.names import plain_name
from indexer.intake.files.loading import found
from indexer.intake.files.names import composed
from indexer.intake.found import Found, Loaded
from indexer.intake.history.logs import Logs, clone_at, enclosing, logs_of
from indexer.intake.history.tracked_work import Replay, TrackedWork
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.commit_log import CommitLog
from indexer.intake.sources.disk import DiskFolder, node_at
from indexer.intake.sources.tree import Folder, Node, Unreadable
from indexer.intake.unread import PlacedNode, UnreadSubmission
from indexer.model import Commit, Content, Skipped, Submission, digest_of
from indexer.timeline import Timeline, Version, traced_in


def found_in_git(unread: UnreadSubmission, work: TrackedWork, context: SourceContext) -> Found:
    """With a deadline, the files are those of the commit that counts, whatever the working copy has."""
    changes = work.changes()
    if not changes:
        return found(unread, context)
    deadline = None if unread.submitted else _deadline_of(unread.collection, context.options.deadlines)
    counted = work.last_change(changes, deadline)
    on_disk = None if deadline else found(unread, context)
    commits = changes if context.options.history else [] if counted is None else [counted]
    stamps = [on_disk.stamp if on_disk else f"{context.stamp} {unread.owners} {deadline}", *work.folders]
    stamp = digest_of(*stamps, str(context.options.history), *(repr(work.commit(place)) for place in commits))
    return Found(
        unread.collection, unread.name, stamp, partial(_load, unread, work, context, on_disk, counted, deadline)
    )


def _deadline_of(collection: str, deadlines: Iterable[tuple[str, str]]) -> datetime | None:
    times = {plain_name(assignment): time for assignment, time in deadlines}
    time = times.get(plain_name(collection.rpartition("/")[2]), times.get(""))
    return datetime.fromisoformat(time) if time else None


def deadline_notes(found: Iterable[Found], deadlines: Iterable[tuple[str, str]]) -> list[str]:
    known = {plain_name(name.rpartition("/")[2]) for name in {one.collection for one in found}} | {""}
    unknown = [name for name, _ in deadlines if plain_name(name) not in known]
    return [f"There is a deadline, but no assignment yet, for {', '.join(unknown)}."] if unknown else []


def _load(
    unread: UnreadSubmission,
    work: TrackedWork,
    context: SourceContext,
    on_disk: Found | None,
    counted: int | None,
    deadline: datetime | None,
) -> Loaded:
    replay, first = Replay(work, context), unread.parts[0].node
    origin = context.origin(first if len(unread.parts) == 1 or not work.is_own_repository else work.root)
    nothing = Submission(unread.collection, unread.name, (), unread.owners, origin=origin)

    def remarked(loaded: Loaded, reason: str) -> Loaded:
        skipped = (*loaded.submission.skipped, Skipped(context.trail(first), reason, unread.name))
        return replace(loaded, submission=replace(loaded.submission, skipped=skipped))

    loaded = on_disk.load() if on_disk else Loaded(nothing, ())
    try:
        if deadline and counted is None:
            loaded = remarked(loaded, f"no commit of it is dated before the deadline, {deadline.isoformat()}")
        elif deadline and counted is not None:
            loaded = load_at(replay, counted, unread, context)
        if context.options.history:
            loaded = _with_timeline(loaded, replay, work, unread, context)
    except Unreadable as error:
        loaded = replace(remarked(loaded, f"its commits could not be read: {error}"), interrupted=True)
    submission = replace(loaded.submission, origin=origin)
    # A whole clone keeps its head as its commit.
    if counted is not None and (deadline or not submission.commit):
        commit = work.commit(counted)
        submission = replace(submission, commit=commit.id, submitted=unread.submitted or commit.time)
    due = deadline.isoformat() if deadline else ""
    return replace(loaded, submission=submission, has_history=context.options.history, deadline=due)


def load_at(replay: Replay, place: int, unread: UnreadSubmission, context: SourceContext) -> Loaded:
    """By the same rules as a working copy. Raises `Unreadable`."""
    return found(unread._replace(parts=(PlacedNode("", replay.folder(place)),)), context).load()


def _with_timeline(
    loaded: Loaded, replay: Replay, work: TrackedWork, unread: UnreadSubmission, context: SourceContext
) -> Loaded:
    own = {content.digest for content in loaded.contents}
    lines = traced_in(content.text for content in loaded.contents)
    versions: dict[frozenset[str], Version] = {}
    contents: dict[str, Content] = {}
    for place in sorted(set(replay.worth_searching(lines))):
        then = load_at(replay, place, unread, context)
        if other := {content.digest: content for content in then.contents if content.digest not in own}:
            versions.setdefault(frozenset(other), Version(work.commit(place), then.submission.files))
            contents |= other
    lines |= traced_in(content.text for content in contents.values())
    timeline = Timeline(tuple(versions.values()), replay.commits(lines))
    return replace(loaded, timeline=timeline, other_contents=tuple(contents.values()))


def tracked(
    everyone: Iterable[UnreadSubmission], root: Node, with_branches: bool
) -> tuple[list[TrackedWork | None], Logs]:
    """For each, where it is in its own repository or in the one around `root`; and the logs by folder."""
    around = enclosing(root)
    clones = [(one, clone_at(one.parts[0].node) if len(one.parts) == 1 else None) for one in everyone]
    logs = logs_of((checkout for _, clone in clones if (checkout := clone or around)), with_branches)
    works: list[TrackedWork | None] = []
    for one, clone in clones:
        folder = clone.folder if clone else root
        folders = ("",) if clone else tuple(path_within(root, node) for _, node in one.parts)
        log = logs.get(folder)
        works.append(TrackedWork(log, folder, folders, bool(clone)) if isinstance(log, CommitLog) else None)
    return works, logs


def path_within(root: Node, node: Node) -> str:
    return composed(node.place[len(root.place) + 1 :].replace(os.sep, "/"))


def commits_at_origin(submission: Submission) -> tuple[tuple[Commit, str], ...]:
    """For a timeline that was not read with the work. Empty unless that is still on this machine, with its commit."""
    with suppress(OSError, Unreadable):
        if submission.commit and os.path.isabs(submission.origin):
            node = node_at(submission.origin, os.path.basename(submission.origin))
            clone, is_file = clone_at(node), not isinstance(node, Folder)
            if is_file and len(submission.files) > 1:  # Where the others are is not known.
                return ()
            if checkout := clone or enclosing(DiskFolder("", os.path.dirname(node.place)) if is_file else node):
                inside = f"{checkout.inside}/{node.name}".lstrip("/") if is_file else checkout.inside
                # Only in a person's own repository may a file be followed to where it was moved from.
                is_own = bool(clone) or bool(submission.course and submission.name not in inside.split("/"))
                log = CommitLog(checkout.repository, "" if is_own else inside, submission.commit, {})
                return Replay(TrackedWork(log, node, (inside if is_own else "",), is_own)).commits()
    return ()
