"""One tree for the older and the newer ways of writing C#."""

from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet
from indexer.languages.refinements import as_blocks, as_formats, as_lambda_bodies, as_method_bodies, as_truth_values


def refine(nodes: NodeSet) -> None:
    as_truth_values(nodes.of("boolean_literal"))
    _members(nodes)
    _bodies(nodes)
    _names(nodes)
    _creations(nodes)

    arguments = nodes.of("argument")
    arguments.leaves().become(NodeKind.THIS)  # The parser gives `this` no node.
    lent = arguments.starting(b"out ") | arguments.starting(b"ref ")
    lent.become(NodeKind.LENT)
    (arguments - arguments.leaves() - lent).dissolve()
    labels = nodes.of("identifier").under("argument").first()
    (labels - labels.last()).become(NodeKind.IGNORED)
    nodes.of("collection_element expression_element").dissolve()
    nodes.of("postfix_unary_expression").ending(b"!").become(NodeKind.WRAPPER)

    discards = nodes.under("assignment_expression").first().spelled("_")
    discards.become(NodeKind.IGNORED)
    discards.parents().become(NodeKind.WRAPPER)

    constants = nodes.of("null_literal").under("constant_pattern").parents()
    constants.under("is_pattern_expression").parents().become(NodeKind.EQUAL)
    negations = constants.under("negated_pattern").parents().under("is_pattern_expression")
    negations.become(NodeKind.WRAPPER)
    negations.parents().become(NodeKind.UNEQUAL)


def _members(nodes: NodeSet) -> None:
    """A property is a field if its accessors have no code, and a method if they have."""
    modifiers, attributes = nodes.of("modifier"), nodes.of("attribute_list")
    (attributes - attributes.holding(nodes.of("attribute_argument_list"))).become(NodeKind.IGNORED)
    nodes.of("variable_declaration").under("field_declaration event_field_declaration").dissolve()
    nodes.of("parameter_list").under("class_declaration struct_declaration record_declaration").become(NodeKind.FIELD)

    code, properties = nodes.of("block arrow_expression_clause"), nodes.of("property_declaration")
    plain = properties - code.parents() - code.under("accessor_declaration").parents().parents().parents()
    plain.become(NodeKind.DECLARATOR)
    plain.wrap(NodeKind.FIELD)
    plain.children().playing(NodeRole.METHOD_NAME).play(NodeRole.DECLARED)
    plain.children().of("accessor_list").become(NodeKind.IGNORED)

    public = modifiers.spelled("public").parents()
    offered = public.of("method_declaration") - modifiers.spelled("static").parents()
    offered.within(public.being(NodeKind.CLASS)).become(NodeKind.EXPORTED)
    called_back = modifiers.spelled("override") | attributes | nodes.of("explicit_interface_specifier")
    called_back.parents().being(NodeKind.METHOD).become(NodeKind.CALLBACK)


def _bodies(nodes: NodeSet) -> None:
    arrows = nodes.of("arrow_expression_clause")
    accessors = nodes.of("accessor_declaration")
    without_result = (
        nodes.of("predefined_type").spelled("void").parents()
        | nodes.of("constructor_declaration destructor_declaration")
        | (accessors - accessors.starting(b"get"))
    )
    branches = nodes.under("if_statement")
    as_blocks(
        (branches - branches.first()) | nodes.of("for_statement foreach_statement while_statement").last_children()
    )
    nodes.of("parameter_list").under("lambda_expression").become(NodeKind.WRAPPER)
    nodes.of("parameter").under("parameter_list").within(nodes.of("lambda_expression")).become(NodeKind.WRAPPER)

    values = arrows.children()
    unused = values.of("throw_expression") | (arrows & without_result.children()).children()
    as_method_bodies(values - unused)
    as_lambda_bodies(unused | nodes.of("lambda_expression anonymous_method_expression").last_children())


def _names(nodes: NodeSet) -> None:
    nodes.of("identifier").under("generic_name").playing(NodeRole.CALLED).parents().become(NodeKind.WRAPPER)
    accessed = nodes.of("identifier").under("member_access_expression").first()
    accessed.spelled("System").parents().under("member_access_expression").become(NodeKind.IGNORED)
    strings = nodes.of("identifier predefined_type").under("member_access_expression").spelled("string String")
    as_formats(strings.next().spelled("Format").parents().under("invocation_expression"))
    nodes.under("typeof_expression").leaves().become(NodeKind.ATTRIBUTE)
    own = accessed.last().playing(NodeRole.ATTRIBUTE)  # Of `this` or `base`.
    own.become(NodeKind.OWN_FIELD)
    own.parents().dissolve()


def _creations(nodes: NodeSet) -> None:
    """`new int[] {1}`, `new List<int> {1}` and `[1]` are one list. `new()` takes the declared type."""
    initialisers = nodes.of("initializer_expression")
    lists = initialisers.under("array_creation_expression stackalloc_expression").parents()
    lists.become(NodeKind.WRAPPER)
    sized = nodes.of("array_creation_expression stackalloc_expression") - lists
    while sized := sized.first_children().of("array_type"):
        sized.become(NodeKind.WRAPPER)

    with_arguments = nodes.of("argument").parents().parents()
    filled = initialisers.parents().being(NodeKind.CREATION) - with_arguments
    filled.become(NodeKind.WRAPPER)
    filled.children().of("argument_list").become(NodeKind.IGNORED)

    implicit = nodes.of("implicit_object_creation_expression") - filled
    untyped = implicit - implicit.under("variable_declarator property_declaration")
    untyped.children().of("argument_list").become(NodeKind.OTHER)
    untyped.become(NodeKind.NEW)
    untyped.spell("")
