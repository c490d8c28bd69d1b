"""Drafts of Python's and C's tables. They are not shipped: they keep the interface from taking one language's shape."""

import json
import re
from dataclasses import replace

import tree_sitter_c
import tree_sitter_python

from indexer.languages.grammar import Binding, Grammar, Replacement, Routine, TopLevel
from indexer.languages.kinds import NodeKind, NodeRole

OPERATORS = {
    "==": NodeKind.EQUAL,
    "!=": NodeKind.UNEQUAL,
    "<": NodeKind.LESS,
    "<=": NodeKind.AT_MOST,
    ">": NodeKind.GREATER,
    ">=": NodeKind.AT_LEAST,
    "+": NodeKind.ADD,
    "-": NodeKind.SUBTRACT,
    "*": NodeKind.MULTIPLY,
    "/": NodeKind.DIVIDE,
    "%": NodeKind.REMAINDER,
    "&": NodeKind.BIT_AND,
    "|": NodeKind.BIT_OR,
    "^": NodeKind.BIT_XOR,
    "<<": NodeKind.SHIFT_LEFT,
    ">>": NodeKind.SHIFT_RIGHT,
}
SIGNS = {"+": NodeKind.ADD, "-": NodeKind.SUBTRACT, "~": NodeKind.COMPLEMENT}

PYTHON = Grammar(
    language="python",
    tree_sitter=tree_sitter_python.language,
    highlights=tree_sitter_python.HIGHLIGHTS_QUERY,
    kinds={
        NodeKind.VARIABLE: "identifier",
        NodeKind.NUMBER: "integer float",
        NodeKind.STRING: "string string_content",
        NodeKind.INTERPOLATION: "interpolation",
        NodeKind.TRUE: "true",
        NodeKind.FALSE: "false",
        NodeKind.NULL: "none",
        NodeKind.IF: "if_statement elif_clause",
        NodeKind.CHOICE: "conditional_expression if_clause",
        NodeKind.LOOP: "while_statement",
        NodeKind.EACH: "for_statement for_in_clause",
        NodeKind.RETURN: "return_statement",
        NodeKind.BREAK: "break_statement",
        NodeKind.CONTINUE: "continue_statement",
        NodeKind.THROW: "raise_statement",
        NodeKind.TRY: "try_statement with_statement",
        NodeKind.CATCH: "except_clause",
        NodeKind.LAMBDA: "lambda",
        NodeKind.INDEX: "subscript",
        NodeKind.LIST: "list tuple set",
        NodeKind.ASSIGN: "assignment augmented_assignment",
        NodeKind.BINARY: "binary_operator boolean_operator comparison_operator",
        NodeKind.UNARY: "unary_operator not_operator",
        NodeKind.COMMENT: "comment",
        NodeKind.IMPORT: "import_statement import_from_statement",
        NodeKind.IGNORED: "pass_statement",
        NodeKind.TYPE: "type",
        NodeKind.CLASS: "class_definition",
        NodeKind.METHOD: "function_definition",
        NodeKind.PARAMETER: "parameters lambda_parameters typed_parameter default_parameter typed_default_parameter",
        NodeKind.BLOCK: "block module",
        NodeKind.STATEMENT: "expression_statement",
        NodeKind.WRAPPER: "parenthesized_expression else_clause",
        NodeKind.INVOCATION: "call",
        NodeKind.ARGUMENTS: "argument_list",
        NodeKind.ACCESS: "attribute",
    },
    roles={
        NodeRole.DECLARED: "assignment.left for_statement.left for_in_clause.left pattern_list parameters"
        " lambda_parameters"
        " typed_parameter default_parameter.name typed_default_parameter.name",
        NodeRole.SHARED: "global_statement nonlocal_statement",
        NodeRole.CLASS_NAME: "class_definition.name",
        NodeRole.METHOD_NAME: "function_definition.name",
        NodeRole.ATTRIBUTE: "attribute.attribute keyword_argument.name",
        NodeRole.CALLED: "call.function",
        NodeRole.CONDITION: "conditional_expression.1",
    },
    carriers={NodeRole.CALLED: "attribute.attribute"},
    unary_operators=SIGNS | {"not": NodeKind.NOT},
    binary_operators=OPERATORS
    | {"and": NodeKind.AND, "or": NodeKind.OR, "//": NodeKind.DIVIDE, "**": NodeKind.POWER, "in": NodeKind.CONTAINS},
    binding=Binding.ASSIGNMENT,
    top_level=TopLevel.SCRIPT,
    own_object="self cls",
    routine=Routine(callbacks="__init__ __str__ __repr__", input_calls="input readline", text_calls="int split strip"),
)


def lines_of_code_cells(text):
    """Each line of a cell stays in its place. All the rest of the notebook becomes a line end between cells."""
    done = 0
    for cell in re.finditer(r'"cell_type": "code".*?"source": \[((?:\s*"(?:\\.|[^"\\])*",?)*)', text, re.DOTALL):
        between = "\n"
        for line in re.compile(r'"((?:\\.|[^"\\])*)"').finditer(text, *cell.span(1)):
            yield Replacement(done, line.start(1), between)
            for escape in re.compile(r"\\u....|\\.").finditer(text, *line.span(1)):
                yield Replacement(*escape.span(), json.loads(f'"{escape[0]}"'))
            done, between = line.end(1), ""
    yield Replacement(done, len(text), "")


NOTEBOOK = replace(PYTHON, replacements=lines_of_code_cells)


def macros_expanded(text):
    macros = {}
    for match in re.finditer(r'"(?:\\.|[^"\\\n])*"|#define[ \t]+(\w+)[ \t]+(.*)|\w+', text):
        if match[1]:
            macros[match[1]] = match[2]
            yield Replacement(*match.span(), "")
        elif match[0] in macros:
            yield Replacement(*match.span(), macros[match[0]])


C = Grammar(
    language="c",
    tree_sitter=tree_sitter_c.language,
    highlights=tree_sitter_c.HIGHLIGHTS_QUERY,
    replacements=macros_expanded,
    kinds={
        NodeKind.VARIABLE: "identifier field_identifier",
        NodeKind.NUMBER: "number_literal",
        NodeKind.CHARACTER: "char_literal",
        NodeKind.STRING: "string_literal",
        NodeKind.TRUE: "true",
        NodeKind.FALSE: "false",
        NodeKind.NULL: "null",
        NodeKind.IF: "if_statement",
        NodeKind.CHOICE: "conditional_expression",
        NodeKind.LOOP: "while_statement",
        NodeKind.FOR: "for_statement",
        NodeKind.DO: "do_statement",
        NodeKind.SWITCH: "switch_statement",
        NodeKind.CASE: "case_statement",
        NodeKind.RETURN: "return_statement",
        NodeKind.BREAK: "break_statement",
        NodeKind.CONTINUE: "continue_statement",
        NodeKind.INDEX: "subscript_expression",
        NodeKind.LIST: "initializer_list",
        NodeKind.ASSIGN: "assignment_expression",
        NodeKind.BINARY: "binary_expression",
        NodeKind.UNARY: "unary_expression update_expression pointer_expression",
        NodeKind.COMMENT: "comment",
        NodeKind.IMPORT: "preproc_include",
        NodeKind.MODIFIERS: "storage_class_specifier type_qualifier",
        NodeKind.TYPE: "primitive_type sized_type_specifier type_descriptor",
        NodeKind.TYPE_NAME: "type_identifier",
        NodeKind.CLASS_BODY: "translation_unit field_declaration_list",
        NodeKind.METHOD: "function_definition",
        NodeKind.FIELD: "field_declaration",
        NodeKind.PARAMETER: "parameter_declaration",
        NodeKind.DECLARATOR: "init_declarator",
        NodeKind.BLOCK: "compound_statement",
        NodeKind.STATEMENT: "expression_statement declaration",
        NodeKind.WRAPPER: "parenthesized_expression cast_expression else_clause pointer_declarator",
        NodeKind.INVOCATION: "call_expression",
        NodeKind.ARGUMENTS: "argument_list",
        NodeKind.ACCESS: "field_expression",
    },
    roles={
        NodeRole.DECLARED: "declaration.declarator init_declarator.declarator parameter_declaration.declarator"
        " field_declaration.declarator",
        NodeRole.METHOD_NAME: "function_declarator.declarator",
        NodeRole.ATTRIBUTE: "field_expression.field",
        NodeRole.CALLED: "call_expression.function",
        NodeRole.START: "for_statement.initializer",
        NodeRole.CONDITION: "for_statement.condition",
        NodeRole.STEP: "for_statement.update",
        NodeRole.BODY: "for_statement.body",
    },
    carriers={
        NodeRole.DECLARED: "pointer_declarator.declarator array_declarator.declarator",
        NodeRole.CALLED: "field_expression.field",
    },
    unary_operators=SIGNS
    | {"!": NodeKind.NOT, "++": NodeKind.INCREMENT, "--": NodeKind.DECREMENT}
    | {"&": NodeKind.ADDRESS, "*": NodeKind.DEREFERENCE},
    binary_operators=OPERATORS | {"&&": NodeKind.AND, "||": NodeKind.OR},
    binding=Binding.DECLARATION,
    top_level=TopLevel.DECLARATIONS,
    routine=Routine(entry_points="main", input_calls="scanf getchar"),
)
