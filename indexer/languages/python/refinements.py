"""What Python's tables cannot say."""

from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet


def refine(nodes: NodeSet) -> None:
    _strings(nodes)
    _classes(nodes)
    clauses = nodes.of("elif_clause")
    clauses.wrap(NodeKind.IF, with_later_siblings=True)
    clauses.dissolve()
    nodes.of("generator_expression").under("call").last().wrap(NodeKind.ARGUMENTS)
    named_lambdas = nodes.of("lambda").last().parents().of("assignment").under("expression_statement")
    named_lambdas.first_children().of("identifier").play(NodeRole.METHOD_NAME)
    nodes.of("type").last().under("assignment").parents().become(NodeKind.DECLARATOR)
    nodes.of("identifier").under("tuple list").within(nodes.of("as_pattern_target")).play(NodeRole.DECLARED)
    nodes.of("identifier attribute tuple as_pattern").under("except_clause").become(NodeKind.TYPE)


def _strings(nodes: NodeSet) -> None:
    """`r"a"` is spelled as `'a'` is."""
    nodes.of("string_start string_end").dissolve()
    nodes.of("string_content").spell_parents()


def _classes(nodes: NodeSet) -> None:
    body = nodes.of("class_definition").children().of("block").children()
    statements = body.of("expression_statement")
    statements.first_children().of("assignment").parents().become(NodeKind.FIELD)
    decorated = body.of("decorated_definition")
    static = nodes.of("identifier").under("decorator").spelled("staticmethod").parents().parents()
    methods = (body | (decorated - static).last_children()).of("function_definition")
    first = methods.children().of("parameters").first_children()
    (first | first.of("typed_parameter").first_children()).of("identifier").play(NodeRole.OWN_OBJECT)
    nodes.of("identifier attribute").under("decorator").parents().become(NodeKind.IGNORED)
