"""Tells Go's loops apart, and gives its statements and declarations the shape that other languages' have."""

from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet
from indexer.languages.refinements import as_formats, as_statements

_SIMPLE_STATEMENTS = "short_var_declaration assignment_statement inc_statement dec_statement"
_NUMBER_TYPES = "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 byte rune float32 float64"
_CALLED_BY_LIBRARIES = "init String Error Len Less Swap Push Pop ServeHTTP Read Write Close"


def refine(nodes: NodeSet) -> None:
    _declarations(nodes)
    _statements(nodes)

    conversions = nodes.of("identifier").under("call_expression").spelled(_NUMBER_TYPES)
    conversions.become(NodeKind.TYPE_NAME)
    (conversions.parents() | conversions.next()).become(NodeKind.WRAPPER)
    # The parser takes `handlers[i](x)` for a conversion to a generic type.
    called = nodes.of("generic_type").under("type_conversion_expression")
    called.become(NodeKind.INDEX)
    nodes.of("type_arguments").within(called).become(NodeKind.WRAPPER)
    nodes.of("type_identifier").within(called).become(NodeKind.VARIABLE)

    printing = nodes.of("identifier").under("selector_expression").spelled("fmt").next().playing(NodeRole.CALLED)
    printing.spelled("Printf Println").spell("Print")
    as_formats(printing.spelled("Sprintf Sprint").parents())

    structs = nodes.of("type_identifier qualified_type generic_type").under("composite_literal").next()
    structs.children().of("keyed_element").first_children().children().of("identifier").play(NodeRole.ATTRIBUTE)
    nodes.of("literal_element keyed_element").dissolve()


def _declarations(nodes: NodeSet) -> None:
    nodes.of("type_spec").first_children().become(NodeKind.CLASS_NAME)
    nodes.of("struct_type").under("type_spec").become(NodeKind.WRAPPER)
    nodes.of("field_declaration").wrap(NodeKind.FIELD)
    nodes.being(NodeKind.STRING).under("field_declaration").become(NodeKind.IGNORED)
    nodes.of("var_spec_list").dissolve()

    loose = nodes.of(f"{_SIMPLE_STATEMENTS} expression_statement for_statement if_statement").under("source_file")
    snippets = loose.parents() - nodes.of("package_clause").parents()
    snippets.become(NodeKind.BLOCK)
    globals_ = nodes.of("var_declaration const_declaration").under("source_file") - snippets.children()
    globals_.become(NodeKind.FIELD)

    # A local variable always has a value, so only one name with one value is a definition that can be followed.
    specs = nodes.of("var_spec const_spec")
    single = specs - specs.first_children().next().of("identifier").parents()
    defined = single & nodes.of("expression_list").parents()
    (specs - defined).become(NodeKind.PARAMETER)
    (specs - defined).within(globals_).become(NodeKind.STATEMENT)

    names = nodes.playing(NodeRole.METHOD_NAME).being(NodeKind.VARIABLE)
    names.spelled(_CALLED_BY_LIBRARIES).parents().become(NodeKind.EXPORTED)
    # A method's tokens begin with its name. The receiver is declared, and is no token.
    receivers = nodes.of("method_declaration").first_children()
    receivers.children().become(NodeKind.DECLARATOR)


def _statements(nodes: NodeSet) -> None:
    clauses = nodes.of("for_clause")
    clauses.parents().become(NodeKind.FOR)
    clauses.dissolve()
    ranges = nodes.of("range_clause")
    ranges.parents().become(NodeKind.EACH)
    without_index = ranges.first_children().first_children().spelled("_")
    without_index.become(NodeKind.IGNORED)
    without_index.parents().parents().become(NodeKind.WRAPPER)
    nodes.of("statement_list").under("expression_case type_case communication_case default_case").become(NodeKind.BLOCK)

    lists = nodes.of("expression_list").under("short_var_declaration assignment_statement")
    (lists - lists.first_children().last().parents()).become(NodeKind.LIST)
    as_statements(nodes.of(_SIMPLE_STATEMENTS))

    # `if x := f(); c {}` is `x := f(); if c {}` in a block of its own.
    for holder, kind in ("if_statement", NodeKind.IF), ("expression_switch_statement", NodeKind.SWITCH):
        starts = nodes.under(holder).playing(NodeRole.START)
        starts.parents().become(NodeKind.BLOCK)
        starts.parents().wrap(NodeKind.STATEMENT)  # A block directly inside another would be merged with it.
        starts.next().wrap(kind, with_later_siblings=True)
