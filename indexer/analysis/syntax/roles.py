"""Finds each node's role from the field that holds it."""

from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from tree_sitter import Node

from indexer.analysis.syntax.tables import NodeTables
from indexer.arrays import Indices, ranks_in_runs
from indexer.languages.kinds import NodeKind, NodeRole


def roles_of(nodes: list[Node], types: Indices, parent: Indices, tables: NodeTables) -> NDArray[np.uint8]:
    """The nodes are breadth first, so siblings stand together."""
    row, kind = tables.row[types], tables.kind[types]
    children = np.flatnonzero((row[parent] > 0) & (parent >= 0))
    number, holder = ranks_in_runs(parent[children]), row[parent[children]]
    matters = (kind[children] == NodeKind.VARIABLE.value) | tables.has_parts[holder] | tables.is_carrier[row[children]]

    # The parser is asked only where the answer can matter: a field costs a third as much as a whole node.
    place = np.zeros(len(children), np.intp)
    asked = np.flatnonzero(matters & tables.has_fields[holder])
    holders = map(nodes.__getitem__, parent[children[asked]].tolist())
    fields = map(Node.field_name_for_named_child, holders, number[asked].tolist())
    place[asked] = np.fromiter(map(tables.places.get, fields, repeat(0)), np.intp, len(asked))
    counted = np.flatnonzero(tables.has_numbers[holder] & (kind[children] != NodeKind.COMMENT.value))
    place[counted] = [tables.places.get(str(rank), 0) for rank in ranks_in_runs(parent[children[counted]]).tolist()]

    role = np.full(len(types), NodeRole.NONE, np.uint8)
    role[children] = tables.role[holder, place]
    waiting = np.flatnonzero(matters & tables.is_carrier[holder])
    while len(waiting):  # Each round hands the roles one level down.
        above = role[parent[children[waiting]]]
        takes = tables.carried[holder[waiting], place[waiting], above] & (role[children[waiting]] != above)
        if not takes.any():
            break
        role[children[waiting[takes]]] = above[takes]
    return role
