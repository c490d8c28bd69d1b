"""What a layout takes as one submission, before any of it is read."""

from typing import NamedTuple

from indexer.intake.sources.tree import Folder, Node
from indexer.model import Person


class PlacedNode(NamedTuple):
    path: str
    """Where the node lies inside its submission."""
    node: Node


class UnreadSubmission(NamedTuple):
    collection: str
    name: str
    parts: tuple[PlacedNode, ...]
    owners: tuple[Person, ...] = ()
    submitted: str = ""

    @classmethod
    def of(cls, collection: str, node: Node) -> "UnreadSubmission":
        return cls(collection, node.name, (whole(node),))


def whole(node: Node) -> PlacedNode:
    return PlacedNode("" if isinstance(node, Folder) else node.name, node)
