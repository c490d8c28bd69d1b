"""What the tables cannot say, and one form for each thing that C and C++ can write in several ways."""

from indexer.languages.c.refining.calls import refine_calls
from indexer.languages.c.refining.declarations import refine_declarations
from indexer.languages.c.refining.literals import refine_literals
from indexer.languages.c.refining.members import refine_members
from indexer.languages.c.refining.pointers import refine_pointers
from indexer.languages.c.refining.statements import refine_statements
from indexer.languages.node_sets import NodeSet


def refine(nodes: NodeSet) -> None:
    """Each step builds on the kinds and spellings that those before it gave."""
    refine_literals(nodes)
    refine_members(nodes)
    refine_declarations(nodes)
    refine_calls(nodes)
    refine_pointers(nodes)
    refine_statements(nodes)
