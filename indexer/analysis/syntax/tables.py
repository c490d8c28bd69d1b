"""A language's tables, by the numbers that its parser gives to node types."""

from collections.abc import Mapping
from functools import cache

import numpy as np
import tree_sitter
from numpy.typing import NDArray

from indexer.arrays import Mask
from indexer.frozen import frozen
from indexer.languages.grammar import Grammar
from indexer.languages.kinds import NAMING, NodeKind, NodeRole

_TYPES = 1 << 16


@frozen
class NodeTables:
    """A place is a child's field, or its number among the children. Place 0 is any other."""

    language: tree_sitter.Language
    numbers: dict[str, list[int]]
    """Of each type. One name can have several."""
    kind: NDArray[np.uint8]
    row: NDArray[np.uint8]
    """Of each type, in the tables below. Row 0 gives no roles."""
    places: dict[str | None, int]
    role: NDArray[np.uint8]
    carried: Mask
    """By row, place and role."""
    has_fields: Mask
    has_numbers: Mask
    has_parts: Mask
    """Whether a child that is no name can have a role."""
    is_carrier: Mask


@cache
def node_tables(grammar: Grammar) -> NodeTables:
    language = tree_sitter.Language(grammar.tree_sitter())
    roles, carriers = _stated(grammar.roles), _stated(grammar.carriers)
    rows = _numbered({holder for holder, _, _ in roles + carriers})
    places = _numbered({place for _, place, _ in roles + carriers if place})
    kinds = {name: kind for kind, names in grammar.kinds.items() for name in names.split()}
    kind, row = np.full(_TYPES, NodeKind.OTHER, np.uint8), np.zeros(_TYPES, np.uint8)
    numbers: dict[str, list[int]] = {}
    for number in filter(language.node_kind_is_named, range(language.node_kind_count)):
        name = language.node_kind_for_id(number) or ""
        kind[number], row[number] = kinds.get(name, NodeKind.OTHER), rows.get(name, 0)
        numbers.setdefault(name, []).append(number)

    role = np.zeros((len(rows) + 1, len(places) + 1), np.uint8)
    carried = np.zeros((*role.shape, len(NodeRole)), np.bool_)
    has_fields, has_numbers, has_parts, is_carrier = np.zeros((4, len(role)), np.bool_)
    for holder, place, given in sorted(roles):  # What is said of every child comes first, and gives way.
        role[rows[holder], places.get(place, slice(None))] = given
        has_parts[rows[holder]] |= given not in NAMING and given != NodeRole.NONE
    for holder, place, given in carriers:
        carried[rows[holder], places.get(place, slice(None)), given] = is_carrier[rows[holder]] = True
    for holder, place, _ in roles + carriers:
        (has_numbers if place.isdigit() else has_fields)[rows[holder]] |= bool(place)
    by_name: dict[str | None, int] = {None: 0, **places}  # type: ignore[dict-item]
    return NodeTables(
        language, numbers, kind, row, by_name, role, carried, has_fields, has_numbers, has_parts, is_carrier
    )


def _stated(table: Mapping[NodeRole, str]) -> list[tuple[str, str, NodeRole]]:
    return [(*place.partition(".")[::2], role) for role, places in table.items() for place in places.split()]


def _numbered(names: set[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(sorted(names), 1)}
