"""Archives that the instructor unpacked and kept. Their work is there twice, and must not be flagged against itself."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import nlargest

from indexer.intake import limits
from indexer.intake.files.names import without_archive_ending
from indexer.intake.layouts.identities import local_id
from indexer.intake.layouts.levels import peek
from indexer.intake.sources.tree import Folder, Leaf, Node, Unreadable, is_archive, listed
from indexer.intake.unread import UnreadSubmission
from indexer.model import Person

_MOST_DOWNLOADS = 3


def unpacked_among(nodes: list[Node], children: list[Node]) -> list[Node]:
    """The archives of several things whose files are all among `children` too. Only the largest are opened."""
    archives = [node for node in nodes if isinstance(node, Leaf) and is_archive(node)]
    unpacked: list[Node] = []
    for archive in nlargest(_MOST_DOWNLOADS, archives, key=_size):
        inside = peek(archive)
        names = {node.name for node in inside}
        beside = [child for child in children if child.name in names and child is not archive]
        if len(beside) >= len(names) > 1 and set(_files(inside)) <= set(_files(beside)):
            unpacked.append(archive)
    return unpacked


def _files(nodes: list[Node], above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], int]]:
    for node in nodes:
        if isinstance(node, Leaf):
            yield (*above, node.name), _size(node)
        elif isinstance(node, Folder) and len(above) < limits.FOLDER_DEPTH:
            yield from _files(listed(node), (*above, node.name))


def _size(file: Leaf) -> int:
    with suppress(Unreadable):
        return file.size()
    return 0


def with_unpacked_joined(submissions: list[UnreadSubmission]) -> list[UnreadSubmission]:
    """`ann.zip` and `ann/` beside it get one owner. Both are read, as either may have been changed since."""
    archives = {without_archive_ending(one.parts[0].node.place): one for one in submissions if _is_packed(one)}
    owners: dict[UnreadSubmission, tuple[Person, ...]] = {}
    for one in submissions if archives else ():
        if isinstance(folder := one.parts[0].node, Folder) and (packed := archives.get(folder.place)):
            known = [each.owners for each in (packed, one) if any(owner.id for owner in each.owners)]
            if len(known) < 2:
                owners[one] = owners[packed] = known[0] if known else (_owner_of(one),)
    return [one._replace(owners=owners[one]) if one in owners else one for one in submissions]


def _is_packed(submission: UnreadSubmission) -> bool:
    return is_archive(submission.parts[0].node)


def _owner_of(submission: UnreadSubmission) -> Person:
    return Person(local_id(submission.collection, submission.name), submission.name)
