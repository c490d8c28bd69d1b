"""From what a layout took as a submission to its stamp and, on demand, its contents."""

import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from indexer.frozen import frozen
from indexer.intake import limits
from indexer.intake.files.contents import contents_of, why_empty
from indexer.intake.files.inventory import Inventory
from indexer.intake.files.names import FileType, composed
from indexer.intake.found import Found, Loaded
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.disk import DiskFile, DiskFolder
from indexer.intake.sources.tree import Folder, Node, Revision, Unreadable, without_litter
from indexer.intake.unread import UnreadSubmission
from indexer.model import File, Skipped, Submission, digest_of


def found(unread: UnreadSubmission, context: SourceContext) -> Found:
    stamp = _stamp_of(unread, context) if context.options.needs_stamps else ""
    return Found(unread.collection, unread.name, stamp, _loader(unread, context))


def _stamp_of(unread: UnreadSubmission, context: SourceContext) -> str:
    stamps = [context.stamp, unread.name, unread.submitted]
    if unread.owners:
        stamps.append(repr(unread.owners))
    if context.history:
        stamps.append(_last_change(unread, context).commit)
    for part in unread.parts:
        _add_stamps(part.node, stamps, 0, context)
    return digest_of(*stamps)


@frozen(slots=True)
class _Loader:
    """One is kept for every submission of a source, and a `partial` takes four times the room."""

    unread: UnreadSubmission
    context: SourceContext

    def __call__(self) -> Loaded:
        return _load(self.unread, self.context)


@frozen(slots=True)
class _ChildLoader:
    """For a child of a folder on disk, as in the largest sources. Only its name is its own."""

    collection: str
    folder: str
    name: str
    make_node: Callable[[str, str], Node]
    context: SourceContext

    def __call__(self) -> Loaded:
        return _load(
            UnreadSubmission.of(self.collection, self.make_node(self.name, self.folder + self.name)), self.context
        )


def _loader(unread: UnreadSubmission, context: SourceContext) -> Callable[[], Loaded]:
    node = unread.parts[0].node
    if (
        isinstance(node, DiskFile | DiskFolder)
        and node.place != context.root
        and node.place.endswith(node.name)
        and unread == UnreadSubmission.of(unread.collection, node)
    ):
        folder = sys.intern(node.place.removesuffix(node.name))
        return _ChildLoader(unread.collection, folder, node.name, type(node), context)
    return _Loader(unread, context)


def _add_stamps(node: Node, stamps: list[str], depth: int, context: SourceContext) -> None:
    stamps.append(node.place)
    if node.type in (FileType.OTHER, FileType.DATA) and not isinstance(node, Folder) and not context.asks_for_files:
        return  # Compiled files change with every build, and only their names count.
    stamps.append(stamp := node.stamp())
    if isinstance(node, Folder) and not stamp and depth <= limits.FOLDER_DEPTH:
        if depth <= 2:
            stamps.append(node.revision_stamp())
        try:
            for child in _to_stamp(node, context):
                _add_stamps(child, stamps, depth + 1, context)
        except Unreadable as error:
            stamps.append(str(error))


def _to_stamp(folder: Folder, context: SourceContext) -> list[Node]:
    """A tool's files count only where the user's patterns name their folder."""
    if not context.asks_for_files:
        return folder.children()
    nodes = folder.everything()
    kept = {node.name: node for node in without_litter(nodes)}
    kept |= {node.name: node for node in nodes if context.names_folder(folder.name) or context.names_folder(node.name)}
    return [kept[name] for name in sorted(kept)]


def _load(unread: UnreadSubmission, context: SourceContext) -> Loaded:
    inventory = Inventory(unread.parts, context)
    first = unread.parts[0].node
    try:
        contents = contents_of(inventory, context, first)
    except Unreadable as error:
        contents = {}
        inventory.refuse(first, error)
    skipped = [Skipped(context.trail(node), reason, unread.name) for node, reason in inventory.passed_over]
    if not contents and all(node is not first for node, _ in inventory.passed_over):
        skipped.insert(0, Skipped(context.trail(first), why_empty(inventory, context), unread.name))
    revision = _own_revision(inventory) or _last_change(unread, context)
    submission = Submission(
        unread.collection,
        unread.name,
        tuple(File(path, content.digest) for path, content in contents.items()),
        unread.owners,
        unread.submitted or revision.time,
        revision.commit,
        context.origin(first),
        tuple(skipped),
    )
    return Loaded(submission, tuple(contents.values()), inventory.interrupted)


def _own_revision(inventory: Inventory) -> Revision | None:
    revision = inventory.repositories[0].revision() if inventory.repositories else None
    return revision if revision and revision.commit else None


def _last_change(unread: UnreadSubmission, context: SourceContext) -> Revision:
    if not context.history:
        return Revision()
    changes = [change for _, node in unread.parts if (change := context.history.get(composed(context.trail(node))))]
    return changes[0] if len(changes) == 1 else max(changes, key=_instant, default=Revision())


def _instant(revision: Revision) -> float:
    with suppress(ValueError):
        return datetime.fromisoformat(revision.time).timestamp()
    return 0.0
