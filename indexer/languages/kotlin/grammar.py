"""Kotlin's syntax."""

import re
from string import ascii_uppercase

import tree_sitter_kotlin

from indexer.languages.grammar import Binding, Formats, Grammar, TopLevel
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.kotlin.refining import refine
from indexer.languages.kotlin.rewrites import REWRITES
from indexer.languages.kotlin.routine import ROUTINE
from indexer.languages.kotlin.source import COMMENTS, as_the_parser_needs_it, in_older_syntax
from indexer.languages.operators import BINARY_OPERATORS, UNARY_OPERATORS

_HIGHLIGHTS = """
[(line_comment) (block_comment)] @comment
[(string_content) (character_literal) "\\"" "\\"\\"\\""] @string
[(number_literal) (float_literal)] @number
(user_type (identifier) @type)
[(class_modifier) (function_modifier) (inheritance_modifier) (member_modifier) (parameter_modifier)
 (property_modifier) (visibility_modifier) (this_expression) (super_expression)] @keyword
["as" "by" "catch" "class" "companion" "constructor" "do" "else" "finally" "for" "fun" "if" "import" "in" "init"
 "interface" "is" "object" "package" "return" "throw" "try" "typealias" "val" "var" "when" "while"] @keyword
"""

GRAMMAR = Grammar(
    language="kotlin",
    tree_sitter=tree_sitter_kotlin.language,
    highlights=_HIGHLIGHTS,
    replacements=as_the_parser_needs_it,
    tolerated=in_older_syntax,
    comments=COMMENTS,
    kinds={
        NodeKind.VARIABLE: "identifier",
        NodeKind.NUMBER: "number_literal float_literal",
        NodeKind.CHARACTER: "character_literal",
        NodeKind.STRING: "string_literal multiline_string_literal string_content escape_sequence",
        NodeKind.INTERPOLATION: "interpolation",
        NodeKind.THIS: "this_expression super_expression",
        NodeKind.IF: "if_expression",
        NodeKind.LOOP: "while_statement",
        NodeKind.DO: "do_while_statement",
        NodeKind.EACH: "for_statement",
        NodeKind.SWITCH: "when_expression",
        NodeKind.CASE: "when_entry",
        NodeKind.RETURN: "return_expression",
        NodeKind.THROW: "throw_expression",
        NodeKind.TRY: "try_expression",
        NodeKind.CATCH: "catch_block",
        NodeKind.LAMBDA: "lambda_literal anonymous_function",
        NodeKind.INDEX: "index_expression",
        NodeKind.LIST: "collection_literal multi_variable_declaration",
        NodeKind.TYPE_TEST: "is_expression type_test",
        NodeKind.CONTAINS: "in_expression range_test",
        NodeKind.OPERATION: "spread_expression range_expression",
        NodeKind.ASSIGN: "assignment",
        NodeKind.BINARY: "binary_expression",
        NodeKind.UNARY: "unary_expression",
        NodeKind.COMMENT: "line_comment block_comment shebang",
        NodeKind.IMPORT: "import",
        NodeKind.IGNORED: "package_header file_annotation type_alias type_parameters type_constraints label"
        " class_modifier function_modifier inheritance_modifier member_modifier parameter_modifier platform_modifier"
        " property_modifier visibility_modifier",
        NodeKind.ANNOTATION: "annotation",
        NodeKind.CLASS: "class_declaration object_declaration",
        NodeKind.CLASS_BODY: "source_file class_body enum_class_body",
        NodeKind.METHOD: "function_declaration",
        NodeKind.CALLBACK: "secondary_constructor",
        NodeKind.FIELD: "class_parameters",
        NodeKind.INITIALISER: "anonymous_initializer enum_entry",
        NodeKind.PARAMETER: "parameter class_parameter",
        NodeKind.DECLARATOR: "property_declaration",
        NodeKind.BLOCK: "block",
        NodeKind.WRAPPER: "parenthesized_expression as_expression annotated_expression annotated_lambda modifiers"
        " parameter_modifiers function_body property_delegate when_subject",
        NodeKind.INVOCATION: "call_expression",
        NodeKind.ARGUMENTS: "value_arguments",
        NodeKind.ACCESS: "navigation_expression",
        NodeKind.TYPE: "user_type nullable_type non_nullable_type function_type parenthesized_type",
        NodeKind.TYPE_ARGUMENTS: "type_arguments",
        NodeKind.LABELLED: "labeled_expression",
    },
    roles={
        NodeRole.DECLARED: "variable_declaration parameter catch_block setter",
        NodeRole.CLASS_NAME: "class_declaration object_declaration",
        NodeRole.METHOD_NAME: "function_declaration",
        NodeRole.ATTRIBUTE: "navigation_expression.1 callable_reference",
        NodeRole.CALLED: "call_expression.0 infix_expression.1",
        NodeRole.LABEL: "return_expression.label this_expression super_expression companion_object",
    },
    carriers={NodeRole.CALLED: "navigation_expression.1"},
    refine=refine,
    idle_marks=b'";',
    unary_operators=UNARY_OPERATORS | {"!!": NodeKind.WRAPPER},
    binary_operators=BINARY_OPERATORS | {"===": NodeKind.EQUAL, "!==": NodeKind.UNEQUAL, "?:": NodeKind.OR},
    binding=Binding.DECLARATION,
    top_level=TopLevel.SCRIPT,
    calls_variables=True,
    type_initials=ascii_uppercase,
    rewrites=REWRITES,
    rewrite_frame="fun f() {\n%s\n}",
    formats=Formats(placeholder=re.compile(rb"%[-+,.0-9]{0,9}+[a-z]"), methods="format"),
    routine=ROUTINE,
)
