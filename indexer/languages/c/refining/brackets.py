"""Steps through the brackets and casts around an expression."""

from indexer.languages.node_sets import NodeSet

_BRACKETS = "parenthesized_expression condition_clause cast_expression subscript_argument_list"
_DEEPEST = 8


def with_brackets(expressions: NodeSet) -> NodeSet:
    """The outermost node that is each expression still."""
    for _ in range(_DEEPEST):
        if not (inner := expressions.under(_BRACKETS).last()):
            break
        expressions = (expressions - inner) | inner.parents()
    return expressions


def without_brackets(expressions: NodeSet) -> NodeSet:
    for _ in range(_DEEPEST):
        if not (brackets := expressions.of(_BRACKETS)):
            break
        expressions = expressions.but(_BRACKETS) | brackets.last_children()
    return expressions
