"""Gives Rust's expressions, patterns and items the shape that other languages' statements and members have."""

from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet
from indexer.languages.refinements import as_formats, as_lambda_bodies, as_statements, as_truth_values

_ITEMS = "const_item static_item field_declaration enum_variant"
_BRANCHES_AND_LOOPS = "if_expression for_expression while_expression loop_expression"
_BRANCHING = "block if_expression else_clause match_expression match_block match_arm expression_statement"
_NO_RESULTS = "return_expression loop_expression while_expression for_expression let_declaration empty_statement"


def refine(nodes: NodeSet) -> None:
    as_truth_values(nodes.of("boolean_literal"))
    _names(nodes)
    _items(nodes)
    _results(nodes)

    bodies = nodes.of("closure_expression").last_children()
    bodies.of("block").last_children().children().of("return_expression").become(NodeKind.WRAPPER)
    as_lambda_bodies(bodies)
    as_statements(
        nodes.of("let_declaration") | nodes.of("assignment_expression compound_assignment_expr").under("block")
    )
    as_statements(nodes.of("match_arm").last_children())
    # A loop or a branch is a statement whether a semicolon or another statement follows it or not.
    nodes.of(_BRANCHES_AND_LOOPS).under("expression_statement").parents().become(NodeKind.WRAPPER)
    # What a pattern binds ends with its arm, or with its `if` or `while`.
    tests = nodes.of("let_condition let_chain").under("if_expression while_expression")
    (nodes.of("match_arm") | tests.parents()).wrap(NodeKind.BLOCK)
    (nodes.of("match_arm") | tests.parents()).wrap(NodeKind.STATEMENT)  # Or it would be merged with the block around.
    nodes.of("mutable_specifier").under("reference_expression").parents().become(NodeKind.LENT)
    nodes.of("unary_expression").starting(b"*").become(NodeKind.WRAPPER)  # The compiler dictates these, as it does `&`.


def _names(nodes: NodeSet) -> None:
    names = nodes.of("identifier")
    paths = nodes.under("scoped_identifier").first()
    (paths - paths.last()).become(NodeKind.IGNORED)
    as_formats(names.under("call_expression").spelled("format"))
    names.spelled("None").become(NodeKind.NULL)
    names.under("tuple_struct_pattern").first().play(NodeRole.ATTRIBUTE)
    nodes.of("field_identifier").under("field_pattern").play(NodeRole.ATTRIBUTE)
    (nodes.of("shorthand_field_identifier") | names.under("shorthand_field_initializer")).wrap(NodeKind.ATTRIBUTE)
    nodes.of("field_initializer shorthand_field_initializer").dissolve()
    nodes.of("type_identifier").under("struct_item enum_item union_item trait_item").become(NodeKind.CLASS_NAME)


def _items(nodes: NodeSet) -> None:
    items = nodes.of(_ITEMS)
    loose = nodes.of("let_declaration expression_statement").under("source_file")
    (loose.parents() - items.parents()).become(NodeKind.BLOCK)
    items.under("block").wrap(NodeKind.STATEMENT)
    (items - items.under("block")).wrap(NodeKind.FIELD)
    nodes.of("macro_invocation").under("source_file declaration_list").wrap(NodeKind.INITIALISER)

    types = nodes.being(NodeKind.TYPE, NodeKind.TYPE_NAME).under("impl_item")
    of_traits = (types & types.next()).parents().last_children().children()
    offered = of_traits | nodes.of("visibility_modifier").under("function_item").parents()
    offered.of("function_item").become(NodeKind.EXPORTED)


def _results(nodes: NodeSet) -> None:
    """The value at the end of a function, or of a branch there, is returned."""
    with_result = nodes.being(NodeKind.TYPE, NodeKind.TYPE_NAME).under("function_item").parents()
    returns = nodes.of("return_expression")
    tails = with_result.last_children() | returns.children().of("if_expression match_expression")
    tails.parents().of("return_expression").become(NodeKind.WRAPPER)
    values = tails.but(_BRANCHING)
    while tails := tails.of(_BRANCHING) - tails.ending(b";"):
        inner = tails.children()
        tails = inner.last() | inner.under("match_block") | inner.of("block").under("if_expression")
        values |= tails.but(_BRANCHING)
    values.but(_NO_RESULTS).wrap(NodeKind.RETURN)
