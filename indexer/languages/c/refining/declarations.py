"""A declaration is a name and its first value. All the rest of it is a type."""

from indexer.languages.kinds import FIELDS, NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet

_DECLARATORS = (
    "identifier field_identifier pointer_declarator reference_declarator array_declarator function_declarator"
    " parenthesized_declarator qualified_identifier"
)
_LONGER_THAN_A_NAME = "primitive_type sized_type_specifier template_type struct_specifier type_qualifier"


def refine_declarations(nodes: NodeSet) -> None:
    declared = nodes.playing(NodeRole.DECLARED)
    nodes.of("array_declarator").first_children().next().become(NodeKind.IGNORED)  # The size.
    _tell_prototypes_from_objects(nodes, declared)

    # The parser has a node for a declarator only if it has a value, and in a class not even then.
    fields = declared.of(_DECLARATORS).under("field_declaration declaration").being(NodeKind.VARIABLE, NodeKind.WRAPPER)
    fields &= nodes.being(*FIELDS).children()
    values = fields.under("field_declaration").next().but("bitfield_clause") - declared
    valued = values.last().previous()
    valued.wrap(NodeKind.DECLARATOR, with_later_siblings=True)
    (fields - valued).wrap(NodeKind.DECLARATOR)
    (values - values.last()).being(NodeKind.NUMBER, NodeKind.STRING, NodeKind.LIST).become(NodeKind.IGNORED)
    declared.of("pointer_declarator reference_declarator array_declarator").being(NodeKind.WRAPPER).dissolve()
    nodes.of("field_identifier").under("field_initializer").become(NodeKind.OWN_FIELD)

    # `int x(1)` and `int x{1}` are `int x = 1`. An array that starts empty is one that was only declared.
    lists = nodes.of("initializer_list argument_list")
    lists = lists.under("init_declarator field_initializer") | (lists & values)
    of_arrays = nodes.of("array_declarator").next()
    single = lists.first_children().last()
    (single.parents() - of_arrays).become(NodeKind.WRAPPER)
    lists.of("argument_list").being(NodeKind.ARGUMENTS).become(NodeKind.LIST)
    empty = single.spelled("0").parents() | of_arrays.spelled('""')
    ((empty & of_arrays) | lists.leaves()).become(NodeKind.IGNORED)
    lists.leaves().under("field_initializer").parents().become(NodeKind.IGNORED)

    # `if (a < b || c > (d))` is taken for a template, whose arguments must not be lost with the types.
    tests = nodes.of("binary_expression").under("template_argument_list").with_operator("&& || and or")
    tests.parents().become(NodeKind.OTHER)
    # Nor must the methods that a type defines.
    types = nodes.being(NodeKind.TYPE, NodeKind.TYPE_ARGUMENTS, NodeKind.IGNORED).but("function_definition")
    types.holding(nodes.of("compound_statement")).become(NodeKind.OTHER)


def _tell_prototypes_from_objects(nodes: NodeSet, declared: NodeSet) -> None:
    """The parser takes `vector<int> v(n);` for a prototype too."""
    signatures = declared.of("function_declarator")
    pointers = signatures.first_children().of("parenthesized_declarator").parents()
    pointers.become(NodeKind.WRAPPER)
    pointers.first_children().next().become(NodeKind.IGNORED)
    nodes.of("function_declarator").under("type_definition").become(NodeKind.IGNORED)
    signatures -= pointers

    objects = signatures.under("declaration").within(nodes.of("compound_statement"))
    if objects:
        objects -= nodes.of("primitive_type").under("declaration").spelled("void").parents().children()
        inner = nodes.within(objects)
        named = inner.of("identifier reference_declarator").under("parameter_declaration")
        objects -= objects.holding(inner.of(_LONGER_THAN_A_NAME) | named)
        objects -= inner.of("parameter_list").leaves().parents()
        inner = inner.within(objects.last_children())
        objects.become(NodeKind.DECLARATOR)
        objects.last_children().become(NodeKind.LIST)
        objects.last_children().first_children().last().parents().become(NodeKind.WRAPPER)
        inner.of("parameter_declaration").become(NodeKind.WRAPPER)
        inner.of("pointer_declarator").under("parameter_declaration").parents().become(NodeKind.MULTIPLY)
        inner.of("abstract_array_declarator").under("parameter_declaration").parents().become(NodeKind.INDEX)
        inner.of("type_identifier").become(NodeKind.VARIABLE)
        inner.play(NodeRole.NONE)
    (signatures - objects).become(NodeKind.IGNORED)
