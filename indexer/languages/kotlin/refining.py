"""Kotlin's parser has few types of node and fewer fields, so much is told from a node's surroundings."""

from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet
from indexer.languages.refinements import as_blocks, as_lambda_bodies, as_method_bodies, as_statements, as_truth_values

_HOLD_MEMBERS = "source_file class_body enum_class_body"
_STATEMENTS = "call_expression assignment if_expression when_expression for_statement while_statement try_expression"
_SUFFIXED = "navigation_expression call_expression index_expression"
_KEYWORDS = {"null": NodeKind.NULL, "break": NodeKind.BREAK, "continue": NodeKind.CONTINUE}


def refine(nodes: NodeSet) -> None:
    names = nodes.of("identifier")
    as_truth_values(names)
    for word, kind in _KEYWORDS.items():
        names.spelled(word).become(kind)
    for word in ("break", "continue"):
        jumps = nodes.of("label").spelled(f"{word}@")
        jumps.become(_KEYWORDS[word])
        jumps.next().become(NodeKind.IGNORED)

    labels = names.under("value_argument").first()
    (labels - labels.last()).become(NodeKind.IGNORED)
    nodes.of("value_argument").dissolve()
    annotations = nodes.of("annotation")
    (annotations - annotations.holding(nodes.of("value_arguments"))).become(NodeKind.IGNORED)

    _negations(nodes)
    _declarations(nodes)
    _bodies(nodes)


def _negations(nodes: NodeSet) -> None:
    """The parser reads `!a.b()` as `(!a).b()`."""
    misplaced = nodes.of("unary_expression").under(_SUFFIXED).first().starting(b"!")
    misplaced -= misplaced.at_start_of(misplaced.children())
    misplaced.become(NodeKind.WRAPPER)
    misplaced.under("call_expression").children().play(NodeRole.CALLED)
    chains = nodes.of(_SUFFIXED).at_start_of(misplaced)
    (chains - chains.under(_SUFFIXED).first()).wrap(NodeKind.NOT)


def _declarations(nodes: NodeSet) -> None:
    """A property with an accessor is a method. A file with statements is a script, whose properties are local."""
    nodes.being(NodeKind.TYPE).under("class_parameter").previous().play(NodeRole.DECLARED)
    variables, accessors = nodes.of("variable_declaration"), nodes.of("getter setter")
    coded = nodes.of("function_body").parents() & accessors
    (accessors - coded).become(NodeKind.IGNORED)
    coded.parents().of("property_declaration").become(NodeKind.METHOD)
    (variables & coded.parents().children()).children().play(NodeRole.METHOD_NAME)

    # `{ it }` names no parameter, so neither do `{ x -> x }` and the loop that does the same.
    unnamed = variables.under("lambda_parameters").first().last() | variables.under("for_statement")
    unnamed.become(NodeKind.DECLARATOR)
    (variables - unnamed).dissolve()

    scripts = nodes.of(_STATEMENTS).under("source_file").parents() - nodes.of("package_header").parents()
    scripts.become(NodeKind.BLOCK)
    properties = nodes.of("property_declaration").being(NodeKind.DECLARATOR)
    fields = properties.under(_HOLD_MEMBERS) - scripts.children()
    fields.wrap(NodeKind.FIELD)
    (properties - fields).wrap(NodeKind.STATEMENT)

    marks = nodes.of("member_modifier function_modifier").spelled("override operator") | nodes.of("annotation")
    marks.parents().parents().being(NodeKind.METHOD).become(NodeKind.CALLBACK)


def _bodies(nodes: NodeSet) -> None:
    bodies = nodes.of("function_body")
    anonymous = bodies.under("anonymous_function")
    as_method_bodies((bodies - anonymous).children())
    as_lambda_bodies(anonymous.children())

    steps = nodes.of("assignment unary_expression").under("block lambda_literal source_file")
    branches = nodes.under("if_expression")
    branches = (branches - branches.first()) | nodes.of("when_entry for_statement while_statement").last_children()
    as_statements(steps | branches.of("assignment unary_expression"))
    as_blocks(branches)
    in_lambda = nodes.under("lambda_literal").but("lambda_parameters")
    (in_lambda - in_lambda.next()).wrap(NodeKind.BLOCK, with_later_siblings=True)
