"""Joins flagged pairs into groups."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def connected(links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    group_of: dict[Node, list[Node]] = {}
    for a, b in links:
        smaller, larger = sorted((group_of.setdefault(a, [a]), group_of.setdefault(b, [b])), key=len)
        if smaller is not larger:
            larger += smaller
            group_of.update(dict.fromkeys(smaller, larger))
    return list({id(group): group for group in group_of.values()}.values())
