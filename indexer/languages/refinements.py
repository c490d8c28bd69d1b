"""Corrections of the tree that several languages need."""

from indexer.languages.kinds import NodeKind
from indexer.languages.node_sets import NodeSet

_STATEMENTS = (NodeKind.IF, NodeKind.LOOP, NodeKind.EACH, NodeKind.RETURN)


def as_method_bodies(bodies: NodeSet) -> None:
    """A body that is an expression reads as a block that returns it."""
    values = bodies - bodies.being(NodeKind.BLOCK)
    values.wrap(NodeKind.RETURN)
    values.wrap(NodeKind.BLOCK)


def as_lambda_bodies(bodies: NodeSet) -> None:
    """Nothing shows whether a lambda's result is used, so `x => f(x)` reads as its block with or without `return`."""
    blocks = bodies.being(NodeKind.BLOCK)
    blocks.last_children().being(NodeKind.RETURN).become(NodeKind.STATEMENT)
    (bodies - blocks).wrap(NodeKind.STATEMENT)
    (bodies - blocks).wrap(NodeKind.BLOCK)


def as_truth_values(words: NodeSet) -> None:
    """For parsers that have one type for both."""
    words.spelled("true").become(NodeKind.TRUE)
    words.spelled("false").become(NodeKind.FALSE)


def as_blocks(bodies: NodeSet) -> None:
    """With or without braces, so that one rewrite matches both."""
    (bodies - bodies.being(NodeKind.BLOCK)).wrap(NodeKind.BLOCK)


def as_formats(callees: NodeSet) -> None:
    """Their calls fill in the placeholders of their first argument."""
    callees.become(NodeKind.IGNORED)
    callees.parents().become(NodeKind.WRAPPER)
    callees.next().become(NodeKind.FORMAT)


def as_statements(nodes: NodeSet) -> None:
    """For parsers that have no node for an expression which stands as a statement."""
    (nodes - nodes.being(NodeKind.BLOCK, NodeKind.STATEMENT, *_STATEMENTS)).wrap(NodeKind.STATEMENT)
