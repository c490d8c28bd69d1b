"""Conditions, sequences, and statements that do nothing."""

from indexer.languages.c.refining.brackets import with_brackets, without_brackets
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet

_ACTIONS = (
    "call_expression assignment_expression update_expression new_expression delete_expression co_await_expression"
    " gnu_asm_expression declaration return_statement break_statement continue_statement goto_statement"
    " throw_statement co_return_statement co_yield_statement function_definition"
)


def refine_statements(nodes: NodeSet) -> None:
    _drop_comparisons_with_zero(nodes)
    _drop_constant_loop_conditions(nodes)
    _drop_idle_statements(nodes)

    branches = nodes.of("compound_statement").under("if_statement else_clause")
    branches.first_children().last().but("declaration").parents().become(NodeKind.WRAPPER)

    # `a = 1, b = 2;` is two statements. Elsewhere the parts stay together, as one operand.
    sequences = nodes.of("comma_expression")
    outer = sequences - sequences.under("comma_expression")
    outer = outer.under("expression_statement for_statement") - outer.playing(NodeRole.CONDITION)
    (outer | sequences.under("comma_expression")).become(NodeKind.WRAPPER)
    nodes.of("init_statement").under("condition_clause").parents().become(NodeKind.OTHER)
    nodes.of("declaration").under("condition_clause").become(NodeKind.DECLARATOR)


def _drop_comparisons_with_zero(nodes: NodeSet) -> None:
    """`p != NULL` is `p`, and `n == 0` is `!n`."""
    zeros = with_brackets(nodes.being(NodeKind.NUMBER).spelled("0")).under("binary_expression")
    tests = zeros.parents().being(NodeKind.BINARY)
    equal, unequal = tests.with_operator("=="), tests.with_operator("!= not_eq")
    (zeros & (equal | unequal).children()).become(NodeKind.IGNORED)
    equal.become(NodeKind.NOT)
    unequal.become(NodeKind.WRAPPER)


def _drop_constant_loop_conditions(nodes: NodeSet) -> None:
    """`while (1)` is `for (;;)`, and `do B while (0)` is B."""
    last = nodes.of("do_statement").last_children()
    conditions = nodes.of("while_statement").first_children() | last | nodes.playing(NodeRole.CONDITION)
    constants = without_brackets(conditions).being(NodeKind.NUMBER)
    with_brackets(constants - constants.spelled("0")).become(NodeKind.IGNORED)
    once = with_brackets(constants.spelled("0")) & last
    once.become(NodeKind.IGNORED)
    once.parents().become(NodeKind.WRAPPER)


def _drop_idle_statements(nodes: NodeSet) -> None:
    """Such as `(void) x;`, `x += 0;` `if (x) {}` and a loop that only counts."""
    assignments = nodes.of("assignment_expression").under("expression_statement")
    values = assignments.last_children()
    idle = values.spelled("0").parents().with_operator("+= -= |= ^=") | values.spelled("1").parents().with_operator(
        "*= /="
    )
    idle |= values.named_like(assignments.first_children(), within=assignments).parents().with_operator("=")
    counters = nodes.of("declaration").playing(NodeRole.START)
    steps = nodes.of("update_expression").playing(NodeRole.STEP).first_children()
    idle |= counters | steps.named_like(counters.children().first_children(), within=counters.parents()).parents()
    actions = (nodes.of(_ACTIONS) - idle) | nodes.being(NodeKind.CALL, NodeKind.INVOCATION)
    statements = nodes.of("expression_statement if_statement for_statement")
    statements -= statements.holding(actions)
    statements -= statements.leaves()
    if statements:
        # The last of a block can be its value, and so can the body of a macro.
        blocks = statements.last().parents()
        values = blocks.under("parenthesized_expression").last_children()
        statements -= values | blocks.under("function_definition").first_children().last()
        statements.children().become(NodeKind.IGNORED)
        nodes.within(statements.children()).dissolve()
        statements.become(NodeKind.STATEMENT)
