"""From a source to the submissions in it."""

import os
import re
import stat
import sys
from contextlib import suppress
from functools import partial
from io import BytesIO
from operator import attrgetter
from pathlib import Path

from indexer.errors import InputError
from indexer.intake import limits
from indexer.intake.context import Context
from indexer.intake.files.decoding import decode
from indexer.intake.files.exclusion import EXCLUDED
from indexer.intake.files.loading import found
from indexer.intake.files.names import FileType, composed, storable, unused, without_archive_suffix
from indexer.intake.found import Discovery, Found, IntakeOptions
from indexer.intake.layouts.grouping import LAYOUTS, Grouper
from indexer.intake.layouts.patterns import Pattern
from indexer.intake.sources.archives import starts_an_archive
from indexer.intake.sources.disk import DiskFolder, git_folder_of, node_at
from indexer.intake.sources.git import CommitFolder, Repository
from indexer.intake.sources.mirrors import fetch, is_remote, without_credentials
from indexer.intake.sources.remotes import Remote, fetch_all, name_of, parse_list
from indexer.intake.sources.tree import Entry, Leaf, Member, Node, Refused, Stored, Unreadable, is_container
from indexer.model import Skipped, digest_of
from indexer.phrases import counted

_OVERRIDE = "to group otherwise, pass --layout."


def discover(
    source: str, options: IntakeOptions, collection: str | None = None, mirrors: Path | None = None
) -> Discovery:
    """Finds the class in a source or, by a pattern, many. `mirrors` keeps the copies of remotes between runs."""
    layout = options.layout or "auto"
    pattern = None if layout.lower() in LAYOUTS else Pattern(layout)
    layout = layout.lower()
    root = _root(source, options, mirrors)
    context = Context(options, root.place, root.place if is_remote(source) else "")
    if listed := _list_of_remotes(root, layout):
        return _discover_remotes(*listed, collection or Path(root.name).stem, context, mirrors)
    collection = collection or _collection_named_after(root)
    if not is_container(root):
        return Discovery(f"{root.name} is one submission.", [_single(root, collection, context)])

    enclosing = _enclosing_repository(root)
    grouper = Grouper(context, follow_links=not enclosing)
    try:
        if pattern:
            pattern.apply(grouper, collection, root)
            count = len({entry.collection for entry in grouper.entries})
            how = f"Grouped by {pattern.text} into {counted(count, 'collection')}"
        else:
            how = grouper.group(collection, root, layout)
    except Unreadable as error:
        raise InputError(f"{without_credentials(source)}: {error}. Check it, or get it afresh.") from error
    if pattern and grouper.skipped and not grouper.entries:
        example = grouper.skipped[0].path
        raise InputError(
            f"Nothing in {root.name} fits --layout {pattern.text}, such as {example}. Give one part per folder level."
        )
    if enclosing and grouper.entries:
        with suppress(Unreadable):
            if grouper.entries[0].parts[0].node is root:
                _note_last_change(root, context)
            else:
                context.history = enclosing[0].last_changes(enclosing[1])
    return Discovery(f"{how}; {_OVERRIDE}", _all_found(grouper.entries, context), grouper.skipped, grouper.unreadable)


def one_submission(path: str, options: IntakeOptions, collection: str) -> Found:
    """A file, project, archive or repository as one submission; `-` is standard input."""
    root = _root(path, options, None)
    context = Context(options, root.place, root.place if is_remote(path) else "")
    with suppress(Unreadable):
        _note_last_change(root, context)
    return _single(root, collection, context)


def _single(root: Node, collection: str, context: Context) -> Found:
    return found(Entry.of(collection, root), context)


def _all_found(entries: list[Entry], context: Context) -> list[Found]:
    """Empties `entries` as it goes, so that both lists are never held whole."""
    taken: dict[str, dict[str, int]] = {collection: {} for collection in {entry.collection for entry in entries}}
    everyone = []
    entries.reverse()
    while entries:
        entry = entries.pop()
        name = unused(entry.name, taken[entry.collection])
        everyone.append(found(entry if name == entry.name else entry._replace(name=name), context))
    for field in ("name", "collection"):
        everyone.sort(key=attrgetter(field))
    return everyone


def _root(source: str, options: IntakeOptions, mirrors: Path | None) -> Node:
    shown = without_credentials(source)
    try:
        if source == "-":
            return _piped(sys.stdin.buffer.read(limits.DOCUMENT_BYTES + 1), options)
        if is_remote(source):
            return fetch(mirrors, source).folder(name_of(source), shown)
        place = os.path.abspath(os.path.expanduser(source)) if source else ""
        if stat.S_ISFIFO(os.stat(place).st_mode):
            with open(place, "rb") as pipe:
                return _piped(pipe.read(limits.DOCUMENT_BYTES + 1), options)
        root = node_at(place, storable(os.path.basename(place) or place))
        if isinstance(root, Refused):
            raise InputError(f"{shown} is {root.reason}. Give a folder, a file or an archive.")
        if isinstance(root, Leaf):
            with root.open() as file:
                if root.kind in (FileType.OTHER, FileType.JUNK) and starts_an_archive(file.read(512)):
                    root.kind = FileType.ARCHIVE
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
    piped = Member("stdin", "stdin", Stored(len(data), digest_of(data.decode("latin-1")), partial(BytesIO, data)))
    if options.prose and (data.startswith(b"%PDF") or (data.startswith(b"PK") and b"word/document" in data)):
        piped.kind = FileType.DOCUMENT
    elif starts_an_archive(data[:512]):
        piped.kind = FileType.ARCHIVE
    else:
        is_prose = options.prose and not re.search(rb"\)\s*\{|\bclass \w+\s*\{", data)
        piped.kind = FileType.TEXT if is_prose else FileType.JAVA
    return piped


def _collection_named_after(root: Node) -> str:
    name = composed(root.name)
    if isinstance(root, CommitFolder):
        return name.removesuffix(".git") or name
    return without_archive_suffix(name) if root.kind is FileType.ARCHIVE else name


def _list_of_remotes(root: Node, layout: str) -> tuple[list[Remote], list[Skipped]] | None:
    if isinstance(root, Leaf) and root.kind in (FileType.TEXT, FileType.OTHER) and layout in ("auto", "remotes"):
        with suppress(Unreadable):
            remotes, unclear = parse_list(decode(root.read(limits.TEXT_BYTES)), root.place)
            if remotes and (layout == "remotes" or len(remotes) >= len(unclear)):
                return remotes, unclear
            if not remotes and not unclear:
                raise InputError(f"{root.name} is empty. Give Java files, or list one git remote on each line.")
    if layout == "remotes":
        raise InputError(f"{root.name} lists no git remote. --layout remotes takes a text file with one on each line.")
    return None


def _discover_remotes(
    remotes: list[Remote], skipped: list[Skipped], collection: str, context: Context, mirrors: Path | None
) -> Discovery:
    wanted = []
    for remote in remotes:
        if context.exclusion.covers([remote.name + "/"]):
            skipped.append(Skipped(without_credentials(remote.address), EXCLUDED))
        else:
            wanted.append(remote)
    folders, unreachable = fetch_all(wanted, mirrors)
    if unreachable and not folders:
        first = unreachable[0]
        raise InputError(
            f"No remote in {os.path.basename(context.root)} answered. {first.path} was {first.reason.rstrip('.')}. "
            "Check the addresses and your access to them."
        )
    everyone = [_single(folder, collection, Context(context.options, folder.place, folder.place)) for folder in folders]
    how = "Each listed git remote is one submission; to name one, write the name before it on its line."
    return Discovery(how, sorted(everyone, key=lambda one: one.name), skipped, unreachable)


def _enclosing_repository(root: Node) -> tuple[Repository, str] | None:
    """With the path of the root inside it."""
    if isinstance(root, CommitFolder):
        return root.repository, ""
    if isinstance(root, DiskFolder):
        path = Path(root.place).resolve()
        for folder in (path, *path.parents):
            if git_folder := git_folder_of(str(folder)):
                return Repository(git_folder), "/".join(path.relative_to(folder).parts)
    return None


def _note_last_change(root: Node, context: Context) -> None:
    """For a submission that is a sub-folder of a repository."""
    if (enclosing := _enclosing_repository(root)) and enclosing[1]:
        revision = enclosing[0].last_change("HEAD", enclosing[1])
        context.history = {composed(root.name): revision}
