"""The tables and corrections that JavaScript's parser and TypeScript's have in common."""

from collections.abc import Mapping
from typing import TypeVar

from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet
from indexer.languages.refinements import as_blocks, as_lambda_bodies, as_method_bodies

Key = TypeVar("Key")

_FUNCTIONS = "arrow_function function_expression generator_function"
_DECLARATIONS = "lexical_declaration variable_declaration"
_FIELDS = "field_definition public_field_definition"

KINDS = {
    NodeKind.VARIABLE: "identifier property_identifier private_property_identifier shorthand_property_identifier"
    " shorthand_property_identifier_pattern meta_property",
    NodeKind.NUMBER: "number",
    NodeKind.STRING: "string template_string string_fragment escape_sequence regex",
    NodeKind.INTERPOLATION: "template_substitution",
    NodeKind.TRUE: "true",
    NodeKind.FALSE: "false",
    NodeKind.NULL: "null undefined",
    NodeKind.THIS: "this super",
    NodeKind.IF: "if_statement",
    NodeKind.CHOICE: "ternary_expression",
    NodeKind.LOOP: "while_statement",
    NodeKind.FOR: "for_statement",
    NodeKind.DO: "do_statement",
    NodeKind.EACH: "for_in_statement",
    NodeKind.SWITCH: "switch_statement",
    NodeKind.CASE: "switch_case switch_default",
    NodeKind.RETURN: "return_statement",
    NodeKind.BREAK: "break_statement",
    NodeKind.CONTINUE: "continue_statement",
    NodeKind.THROW: "throw_statement",
    NodeKind.TRY: "try_statement",
    NodeKind.CATCH: "catch_clause",
    NodeKind.LAMBDA: _FUNCTIONS,
    NodeKind.INDEX: "subscript_expression",
    NodeKind.LIST: "array object array_pattern object_pattern",
    NodeKind.OPERATION: "yield_expression spread_element rest_pattern",
    NodeKind.ASSIGN: "assignment_expression augmented_assignment_expression",
    NodeKind.BINARY: "binary_expression",
    NodeKind.UNARY: "unary_expression update_expression",
    NodeKind.COMMENT: "comment html_comment hash_bang_line",
    NodeKind.IMPORT: "import_statement",
    NodeKind.IGNORED: "export_clause namespace_export statement_identifier empty_statement debugger_statement"
    " optional_chain class_heritage",
    NodeKind.ANNOTATION: "decorator",
    NodeKind.CLASS: "class_declaration class",
    NodeKind.CLASS_BODY: "class_body",
    NodeKind.METHOD: "function_declaration generator_function_declaration method_definition",
    NodeKind.INITIALISER: "class_static_block",
    NodeKind.DECLARATOR: "variable_declarator",
    NodeKind.BLOCK: "program statement_block switch_body",
    NodeKind.STATEMENT: f"expression_statement {_DECLARATIONS}",
    NodeKind.WRAPPER: "parenthesized_expression await_expression else_clause export_statement sequence_expression"
    " formal_parameters",
    NodeKind.INVOCATION: "call_expression new_expression",
    NodeKind.ARGUMENTS: "arguments",
    NodeKind.ACCESS: "member_expression",
    NodeKind.LABELLED: "labeled_statement",
}
ROLES = {
    NodeRole.DECLARED: "variable_declarator.name formal_parameters arrow_function.parameter catch_clause.parameter"
    " for_in_statement.left",
    NodeRole.CLASS_NAME: "class_declaration.name class.name",
    NodeRole.METHOD_NAME: "function_declaration.name generator_function_declaration.name method_definition.name",
    NodeRole.ATTRIBUTE: "member_expression.property pair.0",
    NodeRole.CALLED: "call_expression.0 new_expression.0",
    NodeRole.LABEL: "function_expression.name generator_function.name",
    NodeRole.START: "for_statement.initializer",
    NodeRole.CONDITION: "for_statement.condition",
    NodeRole.STEP: "for_statement.increment",
    NodeRole.BODY: "for_statement.body",
    NodeRole.OTHERWISE: "if_statement.alternative",
}
ELEMENT_KINDS = {
    NodeKind.STRING: "jsx_text html_character_reference",
    NodeKind.IGNORED: "jsx_closing_element",
    NodeKind.BLOCK: "jsx_element",
    NodeKind.WRAPPER: "jsx_expression",
}
CARRIERS = {
    NodeRole.DECLARED: "array_pattern object_pattern rest_pattern pair_pattern.1 assignment_pattern.0"
    " object_assignment_pattern.0",
    NodeRole.CALLED: "member_expression.property",
}


def merged(*tables: Mapping[Key, str]) -> dict[Key, str]:
    return {key: " ".join(each.get(key, "") for each in tables) for table in tables for key in table}


def refine(nodes: NodeSet) -> None:
    _name_functions(nodes)
    nodes.of(_FIELDS).being(NodeKind.DECLARATOR).wrap(NodeKind.FIELD)
    _read_patterns(nodes)
    _read_elements(nodes)
    nodes.of("type_identifier").under("class_declaration abstract_class_declaration class").become(NodeKind.CLASS_NAME)
    nodes.of("import").under("call_expression").become(NodeKind.CALL)
    nodes.of("string").under("export_statement expression_statement").become(NodeKind.IGNORED)  # "use strict"
    _imported_by_require(nodes).become(NodeKind.IMPORT)

    branches = nodes.under("if_statement else_clause").but("else_clause parenthesized_expression")
    as_blocks(branches | nodes.of("for_statement for_in_statement while_statement").last_children())

    # `{a}` is `{a: a}`, and the values of a table are its keys and values, however they are spaced.
    nodes.of("shorthand_property_identifier").wrap(NodeKind.ATTRIBUTE)
    nodes.of("pair").dissolve()
    keys = nodes.of("string").under("pair").first()
    keys.become(NodeKind.ATTRIBUTE)
    keys.children().become(NodeKind.IGNORED)

    # A listener or a configuration that holds functions can be moved like a function.
    top = nodes.under("program") | nodes.under("export_statement")
    top = top.but("export_statement")
    top -= top.being(NodeKind.METHOD, NodeKind.CLASS) | top.children().being(NodeKind.METHOD).parents().being(
        NodeKind.STATEMENT
    )
    top.holding(nodes.of("statement_block").under(f"{_FUNCTIONS} method_definition function_declaration")).wrap(
        NodeKind.INITIALISER
    )


def _name_functions(nodes: NodeSet) -> None:
    """`const f = () => x` is `function f() { return x }`, and likewise in a class, an object or the exports."""
    functions = nodes.of(_FUNCTIONS)
    holders = functions.last().under(f"variable_declarator pair {_FIELDS}").parents()
    names = holders.children().of("identifier property_identifier private_property_identifier")
    named = functions & names.parents().children()

    targets = functions.under("assignment_expression").parents().under("expression_statement").first_children()
    owners = targets.of("member_expression").first_children()
    owners = owners.spelled("exports module.exports") | owners.ending(b".prototype")
    owners.become(NodeKind.IGNORED)
    owners.parents().become(NodeKind.WRAPPER)
    names |= owners.next()
    named |= owners.parents().next()

    names.play(NodeRole.METHOD_NAME)
    named.become(NodeKind.OTHER)
    named.parents().but("pair").become(NodeKind.METHOD)
    named.parents().of("pair").wrap(NodeKind.METHOD)
    as_method_bodies(named.last_children())
    as_lambda_bodies((functions - named).last_children())


def _read_patterns(nodes: NodeSet) -> None:
    """A pattern is the list of what it binds. One that only takes from a variable keeps its keys, for a rewrite."""
    entries, pairs = nodes.under("object_pattern"), nodes.of("pair_pattern")
    plain = entries.of("shorthand_property_identifier_pattern") | pairs.last_children().of("identifier").parents()
    patterns = entries.parents() - (entries - plain).parents()
    sources = nodes.of("identifier this member_expression").under("variable_declarator").last()
    taking = patterns & sources.parents().first_children()
    taking.become(NodeKind.ARGUMENTS)
    taking.children().of("shorthand_property_identifier_pattern").precede(NodeKind.ATTRIBUTE)
    keys = pairs.first_children().of("property_identifier")
    keys.play(NodeRole.LABEL)
    keys.within(taking).play(NodeRole.ATTRIBUTE)
    pairs.become(NodeKind.WRAPPER)


def _read_elements(nodes: NodeSet) -> None:
    """An element creates what its tag names, and each thing inside it is a statement."""
    tags = nodes.of("jsx_opening_element jsx_self_closing_element")
    names = tags.first_children()
    (names.of("identifier") | names.of("member_expression").last_children()).become(NodeKind.NEW)
    nodes.of("property_identifier").under("jsx_attribute").play(NodeRole.ATTRIBUTE)
    tags.of("jsx_self_closing_element").wrap(NodeKind.BLOCK)
    nodes.of("jsx_text").spelled("").become(NodeKind.IGNORED)
    nodes.of("string").under("jsx_expression").spelled("").parents().under("jsx_element").become(NodeKind.IGNORED)


def _imported_by_require(nodes: NodeSet) -> NodeSet:
    arguments = nodes.of("identifier").spelled("require").under("call_expression").next()
    calls = arguments.first_children().last().of("string").parents().parents()
    return calls.under("variable_declarator").parents()
