"""From what a layout took as a submission to its stamp and, on demand, its contents."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from indexer.intake import limits
from indexer.intake.files.conventions import COMPILED_ENDINGS, package_of
from indexer.intake.files.decoding import decode
from indexer.intake.files.documents import text_of
from indexer.intake.files.inventory import Inventory, ListedFile
from indexer.intake.files.names import MOST_BYTES, FileType, composed
from indexer.intake.files.selection import TextFile, by_path, own_work, why_never_read
from indexer.intake.files.sniffing import language_in
from indexer.intake.found import Found, Loaded
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.disk import DiskFile, DiskFolder
from indexer.intake.sources.tree import Folder, Node, Revision, Unreadable
from indexer.intake.unread import UnreadSubmission
from indexer.languages.registry import CODE_TITLE, PROSE
from indexer.model import Content, File, Skipped, Submission, digest_of

_LFS_POINTER = "version https://git-lfs"


def found(unread: UnreadSubmission, context: SourceContext) -> Found:
    stamps = [context.stamp, unread.name, unread.submitted]
    if unread.owners:
        stamps.append(repr(unread.owners))
    if context.history:
        stamps.append(_last_change(unread, context).commit)
    for part in unread.parts:
        _add_stamps(part.node, stamps, 0)
    return Found(unread.collection, unread.name, digest_of(*stamps), _loader(unread, context))


@dataclass(frozen=True, slots=True)
class _Loader:
    """One is kept for every submission of a source, and a `partial` takes four times the room."""

    unread: UnreadSubmission
    context: SourceContext

    def __call__(self) -> Loaded:
        return _load(self.unread, self.context)


@dataclass(frozen=True, slots=True)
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


def _add_stamps(node: Node, stamps: list[str], depth: int) -> None:
    stamps.append(node.place)
    if node.type in (FileType.OTHER, FileType.DATA) and not isinstance(node, Folder):
        return  # Compiled files change with every build, and only their names count.
    stamps.append(stamp := node.stamp())
    if isinstance(node, Folder) and not stamp and depth <= limits.FOLDER_DEPTH:
        if depth <= 2:
            stamps.append(node.revision_stamp())
        try:
            for child in node.children():
                _add_stamps(child, stamps, depth + 1)
        except Unreadable as error:
            stamps.append(str(error))


def _load(unread: UnreadSubmission, context: SourceContext) -> Loaded:
    inventory = Inventory(unread.parts, context)
    first = unread.parts[0].node
    try:
        contents = _contents(inventory)
    except Unreadable as error:
        contents = {}
        inventory.refuse(first, error)
    skipped = [Skipped(context.trail(node), reason, unread.name) for node, reason in inventory.passed_over]
    if not contents and all(node is not first for node, _ in inventory.passed_over):
        skipped.insert(0, Skipped(context.trail(first), _why_empty(inventory, context), unread.name))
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


def _contents(inventory: Inventory) -> dict[str, Content]:
    wanted = []
    for file in inventory.files:
        if reason := why_never_read(file):
            inventory.passed_over.append((file.leaf, reason))
        else:
            wanted.append(file)
    if len(wanted) > 1:
        _check_total(wanted)
    files = []
    for file in wanted:
        try:
            files.append(TextFile(file, _read(file, inventory)))
        except Unreadable as error:
            inventory.refuse(file.leaf, error)
    files += _packages_in_disguise(files, inventory)
    if len(files) == 1 and len(files[0].listed.path) == 1:
        return {files[0].listed.path[0]: files[0].content}
    own, others = own_work(files)
    inventory.passed_over += [(file.listed.leaf, reason) for file, reason in others]
    return by_path(own)


def _packages_in_disguise(files: list[TextFile], inventory: Inventory) -> list[TextFile]:
    """Code that imports from a tool's folder has it searched whole, however much it looks like the tool's own."""
    found = []
    for path, folder in inventory.managed:
        if folder.name.isidentifier() and any(f"{folder.name}." in file.content.text for file in files):
            known = {file.listed.path for file in files}
            for file in inventory.code_inside(path, folder):
                with suppress(Unreadable):
                    content = _read(file, inventory)
                    if file.path not in known and folder.name in package_of(content.language, content.text):
                        found.append(TextFile(file, content))
    return found


def _check_total(files: list[ListedFile]) -> None:
    if len(files) > limits.SUBMISSION_FILES:
        raise Unreadable(f"too many files for one submission: the limit is {limits.SUBMISSION_FILES:,}")
    total = 0
    for file in files:
        with suppress(Unreadable):
            if file.leaf.type is not FileType.DOCUMENT and (size := file.leaf.size()) <= limits.TEXT_BYTES:
                total += size
    if total > limits.SUBMISSION_TEXT_BYTES:
        raise Unreadable(
            f"too much text for one submission: the limit is {limits.spelled(limits.SUBMISSION_TEXT_BYTES)}"
        )


def _read(file: ListedFile, inventory: Inventory) -> Content:
    leaf = file.leaf
    data = leaf.read(MOST_BYTES[leaf.type])
    if leaf.type is FileType.DOCUMENT:
        text, lacking = text_of(data)
        if lacking:
            inventory.passed_over.append((leaf, lacking))
    else:
        text = decode(data)
    if not text or text.isspace():
        raise Unreadable("empty")
    if text.startswith(_LFS_POINTER):
        raise Unreadable("a Git LFS pointer, not the file itself")
    return Content.of(text, language_in(leaf, data) if leaf.type is FileType.CODE else PROSE.name)


def _why_empty(inventory: Inventory, context: SourceContext) -> str:
    wanted = context.wanted_title
    if inventory.passed_over:
        return f"no readable {wanted} in it"
    if not COMPILED_ENDINGS.isdisjoint(inventory.other_types):
        return f"only compiled code, no {CODE_TITLE} source"
    if inventory.other_types:
        return f"no {wanted} in it, only {', '.join(sorted(set(inventory.other_types))[:8])}"
    return f"no {wanted} in it: it is empty"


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
