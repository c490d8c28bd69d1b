"""From what a layout took as a submission to its stamp and, on demand, its contents."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from indexer.intake import limits
from indexer.intake.context import Context
from indexer.intake.files.decoding import decode
from indexer.intake.files.documents import text_of
from indexer.intake.files.inventory import Inventory, Item
from indexer.intake.files.names import MOST_BYTES, FileType, composed
from indexer.intake.files.selection import Read, by_path, foreign, without_build_output
from indexer.intake.found import Found, Loaded
from indexer.intake.sources.disk import DiskFile, DiskFolder
from indexer.intake.sources.tree import Entry, Folder, Node, Revision, Unreadable
from indexer.model import Content, File, Skipped, Submission, digest_of

_LFS_POINTER = "version https://git-lfs"


def found(entry: Entry, context: Context) -> Found:
    stamps = [context.stamp, entry.name, entry.submitted]
    if entry.owners:
        stamps.append(repr(entry.owners))
    if context.history:
        stamps.append(_last_change(entry, context).commit)
    for part in entry.parts:
        _add_stamps(part.node, stamps, 0)
    return Found(entry.collection, entry.name, digest_of(*stamps), _loader(entry, context))


@dataclass(frozen=True, slots=True)
class _Loader:
    """One is kept for every submission of a source, and a `partial` takes four times the room."""

    entry: Entry
    context: Context

    def __call__(self) -> Loaded:
        return _load(self.entry, self.context)


@dataclass(frozen=True, slots=True)
class _ChildLoader:
    """For a child of a folder on disk, as in the largest sources. Only its name is its own."""

    collection: str
    folder: str
    name: str
    make_node: Callable[[str, str], Node]
    context: Context

    def __call__(self) -> Loaded:
        return _load(Entry.of(self.collection, self.make_node(self.name, self.folder + self.name)), self.context)


def _loader(entry: Entry, context: Context) -> Callable[[], Loaded]:
    node = entry.parts[0].node
    if (
        isinstance(node, DiskFile | DiskFolder)
        and node.place != context.root
        and node.place.endswith(node.name)
        and entry == Entry.of(entry.collection, node)
    ):
        folder = sys.intern(node.place.removesuffix(node.name))
        return _ChildLoader(entry.collection, folder, node.name, type(node), context)
    return _Loader(entry, context)


def _add_stamps(node: Node, stamps: list[str], depth: int) -> None:
    stamps.append(node.place)
    if node.kind is FileType.OTHER and not isinstance(node, Folder):
        return  # Class files change with every build, and only their names count.
    stamps.append(stamp := node.stamp())
    if isinstance(node, Folder) and not stamp and depth <= limits.FOLDER_DEPTH:
        if depth <= 2:
            stamps.append(node.revision_stamp())
        try:
            for child in node.children():
                _add_stamps(child, stamps, depth + 1)
        except Unreadable as error:
            stamps.append(str(error))


def _load(entry: Entry, context: Context) -> Loaded:
    inventory = Inventory(entry.parts, context)
    first = entry.parts[0].node
    try:
        contents = _contents(inventory)
    except Unreadable as error:
        contents = {}
        inventory.refuse(first, error)
    skipped = [Skipped(context.trail(node), reason, entry.name) for node, reason in inventory.passed_over]
    if not contents and all(node is not first for node, _ in inventory.passed_over):
        skipped.insert(0, Skipped(context.trail(first), _why_empty(inventory, context), entry.name))
    revision = _own_revision(inventory) or _last_change(entry, context)
    submission = Submission(
        entry.collection,
        entry.name,
        tuple(File(path, content.digest) for path, content in contents.items()),
        entry.owners,
        entry.submitted or revision.time,
        revision.commit,
        context.origin(first),
        tuple(skipped),
    )
    return Loaded(submission, tuple(contents.values()), inventory.interrupted)


def _contents(inventory: Inventory) -> dict[str, Content]:
    items = []
    for item in inventory.items:
        if reason := foreign(item):
            inventory.passed_over.append((item.leaf, reason))
        else:
            items.append(item)
    if len(items) > 1:
        _check_total(items)
    files = []
    for item in items:
        try:
            files.append(Read(item, _read(item, inventory)))
        except Unreadable as error:
            inventory.refuse(item.leaf, error)
    if len(files) == 1 and len(files[0].item.path) == 1:
        return {files[0].item.path[0]: files[0].content}
    kept, built = without_build_output(files)
    inventory.passed_over += [(file.item.leaf, "build output") for file in built]
    return by_path(kept)


def _check_total(items: list[Item]) -> None:
    if len(items) > limits.SUBMISSION_FILES:
        raise Unreadable(f"too many files for one submission: the limit is {limits.SUBMISSION_FILES:,}")
    total = 0
    for item in items:
        with suppress(Unreadable):
            if item.leaf.kind is not FileType.DOCUMENT and (size := item.leaf.size()) <= limits.TEXT_BYTES:
                total += size
    if total > limits.SUBMISSION_TEXT_BYTES:
        raise Unreadable(
            f"too much text for one submission: the limit is {limits.spelled(limits.SUBMISSION_TEXT_BYTES)}"
        )


def _read(item: Item, inventory: Inventory) -> Content:
    leaf = item.leaf
    data = leaf.read(MOST_BYTES[leaf.kind])
    if leaf.kind is FileType.DOCUMENT:
        text, lacking = text_of(data)
        if lacking:
            inventory.passed_over.append((leaf, lacking))
    else:
        text = decode(data)
    if not text or text.isspace():
        raise Unreadable("empty")
    if text.startswith(_LFS_POINTER):
        raise Unreadable("a Git LFS pointer, not the file itself")
    return Content.of(text, "java" if leaf.kind is FileType.JAVA else "prose")


def _why_empty(inventory: Inventory, context: Context) -> str:
    wanted = "Java or prose" if context.options.prose else "Java"
    if inventory.passed_over:
        return f"no readable {wanted} in it"
    if ".class" in inventory.other_types:
        return "only compiled classes, no Java source"
    if inventory.other_types:
        return f"no {wanted} in it, only {', '.join(sorted(set(inventory.other_types))[:8])}"
    return f"no {wanted} in it: it is empty"


def _own_revision(inventory: Inventory) -> Revision | None:
    revision = inventory.repositories[0].revision() if inventory.repositories else None
    return revision if revision and revision.commit else None


def _last_change(entry: Entry, context: Context) -> Revision:
    if not context.history:
        return Revision()
    changes = [change for _, node in entry.parts if (change := context.history.get(composed(context.trail(node))))]
    return changes[0] if len(changes) == 1 else max(changes, key=_instant, default=Revision())


def _instant(revision: Revision) -> float:
    with suppress(ValueError):
        return datetime.fromisoformat(revision.time).timestamp()
    return 0.0
