"""What Python's tables cannot say."""

from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet

_RARE = "elif_clause generator_expression lambda type as_pattern_target except_clause decorator class_definition"


def refine(nodes: NodeSet) -> None:
    nodes.of("string_start string_end").dissolve()
    nodes.of("string_content").spell_parents()  # `r"a"` is spelled as `'a'` is.

    rare = nodes.of(_RARE)  # One pass over all nodes, for all that follows.
    rare.of("elif_clause").wrap(NodeKind.IF, with_later_siblings=True)
    rare.of("elif_clause").dissolve()
    rare.of("generator_expression").under("call").last().wrap(NodeKind.ARGUMENTS)
    named_lambdas = rare.of("lambda").last().parents().of("assignment").under("expression_statement")
    named_lambdas.first_children().of("identifier").play(NodeRole.METHOD_NAME)
    rare.of("type").last().parents().of("assignment").become(NodeKind.DECLARATOR)
    if unpacked := rare.of("as_pattern_target").first_children().of("tuple list"):
        unpacked.children().of("identifier").play(NodeRole.DECLARED)
    if handlers := rare.of("except_clause"):
        handlers.children().of("identifier attribute tuple as_pattern").become(NodeKind.TYPE)
    markers = rare.of("decorator").first_children().of("identifier attribute")
    markers.parents().become(NodeKind.IGNORED)
    if classes := rare.of("class_definition"):
        _members(classes.last_children().children(), static=markers.spelled("staticmethod").parents().parents())


def _members(members: NodeSet, static: NodeSet) -> None:
    """A method's first parameter is the object, whatever it is called."""
    members.of("expression_statement").first_children().of("assignment").parents().become(NodeKind.FIELD)
    methods = members.of("function_definition") | (members.of("decorated_definition") - static).last_children()
    first = methods.children().of("parameters").first_children()
    (first | first.of("typed_parameter").first_children()).of("identifier").play(NodeRole.OWN_OBJECT)
