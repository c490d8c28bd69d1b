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
    """The archives of several things that lie unpacked among `children`, or in the folder of their name.

    Only the largest are opened.
    """
    archives = [node for node in nodes if isinstance(node, Leaf) and is_archive(node)]
    unpacked: list[Node] = []
    for archive in nlargest(_MOST_DOWNLOADS, archives, key=_size):
        inside, stem = peek(archive), without_archive_ending(archive.name)
        if len(inside) == 1 and inside[0].name == stem:
            inside = peek(inside[0])
        folders = (listed(child) for child in children if child.name == stem and isinstance(child, Folder))
        if len(inside) > 1 and any(_are_among(inside, place) for place in (children, *folders)):
            unpacked.append(archive)
    return unpacked


def _are_among(nodes: list[Node], others: list[Node]) -> bool:
    names = {node.name for node in nodes}
    if len(others := [other for other in others if other.name in names]) < len(names):
        return False
    twins = dict(_files(others))
    with suppress(Unreadable):
        return all(path in twins and _are_equal(file, twins[path]) for path, file in _files(nodes))
    return False


def _are_equal(one: Leaf, other: Leaf) -> bool:
    size = one.size()
    return size == other.size() and (size > limits.DOCUMENT_BYTES or one.read(size) == other.read(size))


def _files(nodes: list[Node], above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Leaf]]:
    for node in nodes:
        if isinstance(node, Leaf):
            yield (*above, node.name), node
        elif isinstance(node, Folder) and len(above) < limits.FOLDER_DEPTH:
            yield from _files(listed(node), (*above, node.name))


def _size(file: Leaf) -> int:
    with suppress(Unreadable):
        return file.size()
    return 0


def with_unpacked_joined(submissions: list[UnreadSubmission]) -> tuple[list[UnreadSubmission], list[str]]:
    """`ann.zip` and `ann/` beside it get one owner. Both are read, as either may have been changed since.

    Also returns the archives for which nothing but the name says so.
    """
    by_name: list[str] = []
    archives = {without_archive_ending(one.parts[0].node.place): one for one in submissions if _is_packed(one)}
    owners: dict[UnreadSubmission, tuple[Person, ...]] = {}
    for one in submissions if archives else ():
        if isinstance(folder := one.parts[0].node, Folder) and (packed := archives.get(folder.place)):
            known = [each.owners for each in (packed, one) if any(owner.id for owner in each.owners)]
            if len(known) < 2:
                owners[one] = owners[packed] = known[0] if known else (_owner_of(one),)
                by_name += [packed.name] * (not known and packed.name != one.name)
    return [one._replace(owners=owners[one]) if one in owners else one for one in submissions], by_name


def _is_packed(submission: UnreadSubmission) -> bool:
    return is_archive(submission.parts[0].node)


def _owner_of(submission: UnreadSubmission) -> Person:
    return Person(local_id(submission.collection, submission.name), submission.name)
