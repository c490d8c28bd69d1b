"""Functions, classes and what stands between them."""

from indexer.languages.c.routine import ROUTINE
from indexer.languages.kinds import FIELDS, NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet

_ONLY_IN_FUNCTIONS = (
    "expression_statement if_statement for_statement for_range_loop while_statement do_statement switch_statement"
    " return_statement compound_statement"
)
_TYPES = (
    "primitive_type sized_type_specifier type_identifier template_type placeholder_type_specifier struct_specifier"
    " enum_specifier qualified_identifier"
)


def refine_members(nodes: NodeSet) -> None:
    files = nodes.of("translation_unit")
    loose = nodes.of(_ONLY_IN_FUNCTIONS).under("translation_unit")
    (files - (loose - loose.leaves()).parents()).become(NodeKind.CLASS_BODY)  # The others are snippets, or garbled.

    types = nodes.being(NodeKind.CLASS)
    bodies = nodes.of("field_declaration_list enumerator_list")
    (types - bodies.parents()).become(NodeKind.TYPE)
    class_names = bodies.parents().first_children().of("type_identifier")
    class_names.become(NodeKind.CLASS_NAME)
    nodes.of("default_method_clause delete_method_clause").parents().become(NodeKind.IGNORED)
    nodes.of("string_literal").under("linkage_specification").become(NodeKind.IGNORED)

    names = nodes.playing(NodeRole.METHOD_NAME).being(NodeKind.VARIABLE)
    functions = nodes.being(NodeKind.METHOD)
    conversions = nodes.of("operator_cast")
    conversions.become(NodeKind.METHOD_NAME)
    _offer_what_is_never_named(nodes, functions, names.of("operator_name") | conversions, class_names)

    main_names = names.spelled(ROUTINE.entry_points)
    mains = functions.holding(main_names)
    _drop_what_a_compiler_supplies(functions, mains, main_names)
    _refine_fields(nodes, functions, mains)


def _drop_what_a_compiler_supplies(functions: NodeSet, mains: NodeSet, main_names: NodeSet) -> None:
    """A last `return`, and the parameters of `main`."""
    main_names.next().of("parameter_list").become(NodeKind.IGNORED)
    ends = functions.last_children().last_children().of("return_statement")
    ends.leaves().become(NodeKind.IGNORED)
    successes = ends.within(mains).first_children().spelled("0").parents()
    successes.become(NodeKind.IGNORED)
    # Beside a `main` that does nothing, the functions are there for tests, and none is unused.
    bodies_of_mains = mains.last_children()
    empty = bodies_of_mains.leaves() | successes.first().parents()
    (empty | empty.parents()).become(NodeKind.IGNORED)


def _refine_fields(nodes: NodeSet, functions: NodeSet, mains: NodeSet) -> None:
    """No other file reads what is static or, in practice, stands beside `main`. A table is kept in case one does."""
    declarations = nodes.of("declaration").under("translation_unit declaration_list")
    declarations = (declarations & nodes.being(NodeKind.CLASS_BODY).children()).being(NodeKind.STATEMENT)
    declarations.become(NodeKind.FIELD)
    static = nodes.of("storage_class_specifier").spelled("static").parents()
    private = declarations.within(mains.parents()) | (static & declarations)
    (private - private.holding(nodes.of("initializer_list"))).become(NodeKind.PRIVATE_FIELD)
    fields = nodes.of("field_identifier").playing(NodeRole.DECLARED).within(mains.parents())
    mentions = nodes.of("identifier field_identifier") - fields
    lines = nodes.of("field_declaration")
    (lines.holding(fields) - lines.holding(fields.named_like(mentions))).become(NodeKind.PRIVATE_FIELD)
    # In `struct A { … } a;`, each method is still a member.
    nodes.being(*FIELDS).holding(functions).become(NodeKind.OTHER)


def _offer_what_is_never_named(nodes: NodeSet, functions: NodeSet, operators: NodeSet, class_names: NodeSet) -> None:
    """No call names a constructor, a destructor or an operator. They run if their class is used."""
    typed = nodes.of(_TYPES).under("function_definition")
    if not (unnamed := (functions - typed.parents()) | functions.holding(operators)):
        return
    classes = class_names.parents()
    mentions = nodes.of("type_identifier identifier").named_like(class_names)
    used = class_names.named_like(mentions - mentions.named_like(class_names, within=classes))
    unnamed -= unnamed.within(classes - used.parents()) - unnamed.within(used.parents())
    (unnamed - unnamed.under("template_declaration")).become(NodeKind.EXPORTED)
