"""Looks into folders and archives before it is known whose they are."""

from contextlib import suppress
from typing import NamedTuple

from indexer.intake import limits
from indexer.intake.files.names import FileType
from indexer.intake.layouts.staff_files import families_among, family_of, staff_files
from indexer.intake.sources.archives import Unpacker
from indexer.intake.sources.tree import Folder, Leaf, Node, Refused, Unreadable, is_archive, is_container

_MOST_WRAPPERS = 5
_MOST_FOREIGN_FILES = 2
_MOST_BESIDE_A_WRAPPER = 100


class Level(NamedTuple):
    """A folder or archive, with its children."""

    node: Node
    children: list[Node]


def unwrapped(node: Node, children: list[Node]) -> list[Level]:
    """The node and, for as long as there is only one, the folder or archive inside."""
    levels = [Level(node, children)]
    while len(levels) <= _MOST_WRAPPERS and len(children) <= _MOST_BESIDE_A_WRAPPER:
        inside = possible_code(children)
        containers = [node for node in inside if is_container(node)]
        if len(containers) == 1 and _are_foreign(inside, containers[0]):
            inside = containers
        if len(inside) != 1 or not (children := peek(inside[0])):
            break
        levels.append(Level(inside[0], children))
    return levels


def possible_code(children: list[Node]) -> list[Node]:
    of_the_staff = set(staff_files(children))
    return [
        c
        for c in children
        if (c.type is FileType.CODE or not isinstance(c, Leaf) or is_container(c))
        and c.name[0] != "."
        and c not in of_the_staff
    ]


def _are_foreign(nodes: list[Node], container: Node) -> bool:
    """Whether the others are a few files in languages that a container of several things does not have."""
    beside = [node for node in nodes if node is not container]
    if not 0 < len(beside) <= _MOST_FOREIGN_FILES or not all(map(family_of, beside)):
        return False
    inside = peek(container)
    return len(inside) > len(nodes) and families_among(inside).keys().isdisjoint(map(family_of, beside))


def peek(node: Node) -> list[Node]:
    """Into what may be one student's, so on one student's allowance. Failures are reported when it is loaded."""
    with suppress(Unreadable):
        if isinstance(node, Folder):
            return node.children()
        if is_archive(node):
            return opened(node, Unpacker(limits.SUBMISSION_UNPACKED_BYTES, limits.SUBMISSION_MEMBERS)).children()
    return []


def opened(node: Node, unpacker: Unpacker) -> Folder:
    if isinstance(node, Folder):
        return node
    if isinstance(node, Leaf) and is_archive(node):
        return unpacker.open(node)
    raise Unreadable(node.reason if isinstance(node, Refused) else "not a folder or archive")
