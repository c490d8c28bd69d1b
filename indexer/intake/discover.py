"""From a source to the submissions in it."""

import os
import re
import stat
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from indexer.errors import InputError
from indexer.intake import limits
from indexer.intake.files.decoding import decode
from indexer.intake.files.exclusion import EXCLUDED
from indexer.intake.files.loading import found
from indexer.intake.files.names import FileType, composed, storable, type_of, unused, without_archive_ending
from indexer.intake.files.sniffing import sniff
from indexer.intake.found import COURSE_LAYOUT, Discovery, Found, IntakeOptions
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.disk import DiskFolder, node_at
from indexer.intake.sources.git import CommitFolder
from indexer.intake.sources.mirrors import fetch, is_remote, without_credentials
from indexer.intake.sources.remotes import Remote, fetch_all, name_of, parse_list
from indexer.intake.sources.tree import Folder, Leaf, Node, PackedFile, PackedLeaf, Refused, Unreadable, is_container
from indexer.intake.unread import UnreadSubmission
from indexer.languages.registry import CODE_TITLE
from indexer.model import Skipped, digest_of
from indexer.phrases import counted

if TYPE_CHECKING:
    from indexer.intake.course.clones import Clone
    from indexer.intake.history.tracked_work import TrackedWork

_OVERRIDE = "to group otherwise, pass --layout."
_TRIED_AS_CLONES = 20

_People = list[tuple[UnreadSubmission, SourceContext]]


def discover(
    source: str | Node, options: IntakeOptions, collection: str | None = None, mirrors: Path | None = None
) -> Discovery:
    """Finds the class in a source or, by a pattern, many. `mirrors` keeps the copies of remotes between runs.

    A node is an upload. Nothing outside it is read, so it is never taken for a list of remotes.
    """
    from indexer.intake.history.logs import enclosing  # A lookup needs neither, and starts sooner.
    from indexer.intake.layouts.grouping import LAYOUTS, Grouper

    layout, pattern = options.layout or "auto", None
    if layout.lower() not in LAYOUTS:
        from indexer.intake.layouts.patterns import LayoutPattern

        pattern = LayoutPattern(layout)
    layout = layout.lower()
    root = source if isinstance(source, Node) else root_of(source, options, mirrors)
    address = "" if isinstance(source, Node) else source
    context = SourceContext(options, root.place, root.place if is_remote(address) else "")
    of_people = pattern.of_people() if pattern else None
    if address and (listed := _list_of_remotes(root, "auto" if of_people else layout)):
        people, around = _fetched(*listed, collection or Path(root.name).stem, context, mirrors)
        return _discovery(people, root, around, bool(of_people), mirrors)
    collection = collection or _collection_named_after(root)
    if not is_container(root):
        return Discovery(f"{root.name} is one submission.", [_single(root, collection, context)])

    around_root = enclosing(root)
    grouper = Grouper(context, follow_links=not around_root)
    try:
        if pattern:
            (of_people or pattern).apply(grouper, collection, root)
            count = len({one.collection for one in grouper.submissions})
            how = f"Grouped by {pattern.text} into {counted(count, 'collection')}"
        else:
            how = grouper.group(collection, root, layout)
    except Unreadable as error:
        raise InputError(
            f"{without_credentials(address) or root.name}: {error}. Check it, or get it afresh."
        ) from error
    if pattern and grouper.skipped and not grouper.submissions:
        example = grouper.skipped[0].path
        raise InputError(
            f"Nothing in {root.name} fits --layout {pattern.text}, such as {example}. Give one part per folder level."
        )
    if around_root and grouper.submissions and not of_people:
        with suppress(Unreadable):
            if grouper.submissions[0].parts[0].node is root:
                _note_last_change(root, context)
            else:
                context.history = around_root.repository.last_changes(around_root.inside)
    grouping = " ".join([f"{how}; {_OVERRIDE}", *grouper.doubts])
    people = [(one, context) for one in grouper.submissions]
    grouper.submissions.clear()
    around = Discovery(grouping, [], grouper.skipped, grouper.unreadable, doubts=grouper.doubts)
    return _discovery(people, root, around, bool(of_people), mirrors)


def discover_each(paths: list[str], options: IntakeOptions, collection: str, grouping: str) -> Discovery:
    """Each path is one person's clone."""
    roots = [root_of(path, options, None) for path in paths]
    uses, people = Counter(root.name for root in roots), []
    for path, root in zip(paths, roots, strict=True):
        name = root.name if uses[root.name] == 1 else without_credentials(path)
        context = SourceContext(options, root.place, root.place if is_remote(path) else "")
        people.append((UnreadSubmission.of(collection, root)._replace(name=name), context))
    nowhere = Node("these paths", "", FileType.OTHER)
    return _discovery(people, nowhere, Discovery(grouping, []), options.layout == COURSE_LAYOUT, None)


def _discovery(people: _People, root: Node, around: Discovery, is_course: bool, mirrors: Path | None) -> Discovery:
    """`around` says how the people were found, and has what belongs to none of them."""
    if not people:
        return around
    options = people[0][1].options
    is_automatic = (options.layout or "auto").lower() == "auto"
    may_be_a_course = is_course or (is_automatic and any(_is_a_clone(one) for one, _ in people[:_TRIED_AS_CLONES]))
    if not (may_be_a_course or options.history or options.deadlines):
        return replace(around, found=_all_found(people, []))
    from indexer.intake.course.discovery import course_shape, discover_course
    from indexer.intake.history.loading import deadline_notes, tracked
    from indexer.intake.history.logs import history_notes

    if is_automatic:
        is_course, advice = course_shape(people)
        around = replace(around, grouping=f"{around.grouping} {advice}".rstrip())
    if is_course:
        whole = discover_course(people, root, _skeletons(options, mirrors), around)
    elif options.history or options.deadlines:
        works, logs = tracked((one for one, _ in people), root, options.history)
        whole = replace(around, found=_all_found(people, works), notes=history_notes(logs, options))
    else:
        return replace(around, found=_all_found(people, []))
    return replace(whole, notes=whole.notes + deadline_notes(whole.found, options.deadlines))


def _is_a_clone(unread: UnreadSubmission) -> bool:
    node = unread.parts[0].node
    return isinstance(node, Folder) and node.is_repository()


def skeleton_at(path: str, options: IntakeOptions, mirrors: Path | None) -> "Clone":
    from indexer.intake.course.splitting import clone_of

    root = root_of(path, replace(options, history=True), mirrors)
    try:
        return clone_of(UnreadSubmission.of("", root), SourceContext(options, root.place))
    except Unreadable as error:
        raise InputError(f"{without_credentials(path)}: {error}. Check it, or get it afresh.") from error


def _skeletons(options: IntakeOptions, mirrors: Path | None) -> "list[Clone]":
    """One that cannot be read is reported where its code is wanted, and must not hold up the clones."""
    skeletons = []
    for path in options.skeletons:
        with suppress(InputError):
            skeletons.append(skeleton_at(path, options, mirrors))
    return skeletons


def one_submission(path: str | Node, options: IntakeOptions, collection: str) -> Found:
    """A file, project, archive or repository as one submission; `-` is standard input."""
    if isinstance(path, Node):
        return _single(path, collection, SourceContext(options, path.place))
    root = root_of(path, options, None)
    context = SourceContext(options, root.place, root.place if is_remote(path) else "")
    with suppress(Unreadable):
        _note_last_change(root, context)
    return _single(root, collection, context)


def are_classes(paths: list[str], options: IntakeOptions) -> bool:
    """Whether these paths are sections or downloads, and not one submission each."""
    if options.layout in ("plain", "project") or not all(map(os.path.exists, paths)):
        return False
    if not all(os.path.isdir(path) or type_of(os.path.basename(path)) is FileType.ARCHIVE for path in paths):
        return False
    from indexer.intake.layouts.grouping import are_sections_or_exports

    return are_sections_or_exports([root_of(path, options, None) for path in paths])


def _single(root: Node, collection: str, context: SourceContext) -> Found:
    return found(UnreadSubmission.of(collection, root), context)


def _all_found(people: _People, works: "list[TrackedWork | None]") -> list[Found]:
    """Empties `people` as it goes, so that both lists are never held whole. `works` has one for each, or none."""
    if works:
        from indexer.intake.history.loading import found_in_git
    taken: dict[str, dict[str, int]] = {collection: {} for collection in {one.collection for one, _ in people}}
    everyone: list[Found] = []
    people.reverse()
    while people:
        one, context = people.pop()
        name, work = unused(one.name, taken[one.collection]), works[len(everyone)] if works else None
        one = one if name == one.name else one._replace(name=name)
        everyone.append(found_in_git(one, work, context) if work else found(one, context))
    for field in ("name", "collection"):
        everyone.sort(key=attrgetter(field))
    return everyone


def root_of(source: str, options: IntakeOptions, mirrors: Path | None) -> Node:
    shown = without_credentials(source)
    try:
        if source == "-":
            return _piped(sys.stdin.buffer.read(limits.DOCUMENT_BYTES + 1), options)
        if is_remote(source):
            return fetch(mirrors, source, options.history).folder(name_of(source), shown)
        place = os.path.abspath(os.path.expanduser(source)) if source else ""
        if stat.S_ISFIFO(os.stat(place).st_mode):
            with open(place, "rb") as pipe:
                return _piped(pipe.read(limits.DOCUMENT_BYTES + 1), options)
        root = node_at(place, storable(os.path.basename(place) or place))
        if isinstance(root, Refused):
            raise InputError(f"{shown} is {root.reason}. Give a folder, a file or an archive.")
        if isinstance(root, Leaf):
            root.open().close()
            sniff(root)
        elif isinstance(root, DiskFolder):
            os.scandir(place).close()
        return root
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise InputError(f"{shown} does not exist. Check the path.") from None
    except OSError as error:
        raise InputError(f"{shown} cannot be read: {error.strerror}. Check the path and its permissions.") from error
    except Unreadable as error:
        what = "address" if is_remote(source) else "path"
        raise InputError(f"{shown}: {str(error).rstrip('.')}. Check the {what} and your access to it.") from None


def _piped(data: bytes, options: IntakeOptions) -> Node:
    if len(data) > limits.DOCUMENT_BYTES:
        raise InputError(f"Standard input is over {limits.spelled(limits.DOCUMENT_BYTES)}. Pass it as a file.")
    piped = PackedLeaf(
        "stdin", "stdin", PackedFile(len(data), digest_of(data.decode("latin-1")), partial(BytesIO, data))
    )
    if options.prose and (data.startswith(b"%PDF") or (data.startswith(b"PK") and b"word/document" in data)):
        piped.type = FileType.DOCUMENT
    else:
        sniff(piped)
    if piped.type is FileType.UNKNOWN:  # Such as a few pasted lines.
        piped.type = FileType.TEXT if options.prose and not re.search(rb"\)\s*\{", data) else FileType.CODE
    return piped


def _collection_named_after(root: Node) -> str:
    name = composed(root.name)
    if isinstance(root, CommitFolder):
        return name.removesuffix(".git") or name
    return without_archive_ending(name) if root.type is FileType.ARCHIVE else name


def _list_of_remotes(root: Node, layout: str) -> tuple[list[Remote], list[Skipped]] | None:
    if (
        isinstance(root, Leaf)
        and root.type in (FileType.TEXT, FileType.DATA, FileType.UNKNOWN)
        and layout in ("auto", "remotes")
    ):
        with suppress(Unreadable):
            remotes, unclear = parse_list(decode(root.read(limits.TEXT_BYTES)), root.place)
            if remotes and (layout == "remotes" or len(remotes) >= len(unclear)):
                return remotes, unclear
            if not remotes and not unclear:
                raise InputError(f"{root.name} is empty. Give {CODE_TITLE} files, or list one git remote on each line.")
    if layout == "remotes":
        raise InputError(f"{root.name} lists no git remote. --layout remotes takes a text file with one on each line.")
    return None


def _fetched(
    remotes: list[Remote], skipped: list[Skipped], collection: str, context: SourceContext, mirrors: Path | None
) -> tuple[_People, Discovery]:
    wanted = []
    for remote in remotes:
        if context.exclusion.covers([remote.name + "/"]):
            skipped.append(Skipped(without_credentials(remote.address), EXCLUDED))
        else:
            wanted.append(remote)
    folders, unreachable = fetch_all(wanted, mirrors, context.options.history)
    if unreachable and not folders:
        first = unreachable[0]
        raise InputError(
            f"No remote in {os.path.basename(context.root)} answered. {first.path} was {first.reason.rstrip('.')}. "
            "Check the addresses and your access to them."
        )
    people = [
        (UnreadSubmission.of(collection, folder), SourceContext(context.options, folder.place, folder.place))
        for folder in folders
    ]
    how = "Each listed git remote is one submission; to name one, write the name before it on its line."
    return people, Discovery(how, [], skipped, unreachable)


def _note_last_change(root: Node, context: SourceContext) -> None:
    """For a submission that is a sub-folder of a repository."""
    if not isinstance(root, Folder):
        return
    from indexer.intake.history.logs import enclosing

    if (around := enclosing(root)) and around.inside:
        revision = around.repository.last_change("HEAD", around.inside)
        context.history = {composed(root.name): revision}
