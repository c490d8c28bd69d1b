"""Go's syntax."""

import re

import tree_sitter_go

from indexer.languages.go.refining import refine
from indexer.languages.go.rewrites import REWRITES
from indexer.languages.go.routine import ROUTINE
from indexer.languages.go.source import COMMENTS, in_older_syntax
from indexer.languages.grammar import Binding, Formats, Grammar, TopLevel
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.operators import BINARY_OPERATORS, UNARY_OPERATORS

GRAMMAR = Grammar(
    language="go",
    tree_sitter=tree_sitter_go.language,
    highlights=tree_sitter_go.HIGHLIGHTS_QUERY,
    tolerated=in_older_syntax,
    comments=COMMENTS,
    kinds={
        NodeKind.VARIABLE: "identifier field_identifier blank_identifier iota",
        NodeKind.NUMBER: "int_literal float_literal imaginary_literal",
        NodeKind.CHARACTER: "rune_literal",
        NodeKind.STRING: "interpreted_string_literal raw_string_literal",
        NodeKind.TRUE: "true",
        NodeKind.FALSE: "false",
        NodeKind.NULL: "nil",
        NodeKind.IF: "if_statement",
        NodeKind.LOOP: "for_statement",
        NodeKind.SWITCH: "expression_switch_statement type_switch_statement select_statement",
        NodeKind.CASE: "expression_case type_case communication_case default_case",
        NodeKind.RETURN: "return_statement",
        NodeKind.BREAK: "break_statement",
        NodeKind.CONTINUE: "continue_statement",
        NodeKind.LAMBDA: "func_literal",
        NodeKind.INDEX: "index_expression",
        NodeKind.LIST: "literal_value",
        NodeKind.TYPE_TEST: "type_assertion_expression",
        NodeKind.ASSIGN: "assignment_statement",
        NodeKind.INCREMENT: "inc_statement",
        NodeKind.DECREMENT: "dec_statement",
        NodeKind.OPERATION: "slice_expression variadic_argument send_statement go_statement defer_statement"
        " goto_statement fallthrough_statement",
        NodeKind.BINARY: "binary_expression",
        NodeKind.UNARY: "unary_expression",
        NodeKind.COMMENT: "comment",
        NodeKind.IMPORT: "import_spec",
        NodeKind.IGNORED: "package_clause label_name empty_statement type_alias type_parameter_list",
        NodeKind.CLASS: "type_spec",
        NodeKind.CLASS_BODY: "source_file field_declaration_list",
        NodeKind.METHOD: "function_declaration method_declaration",
        NodeKind.PARAMETER: "parameter_declaration variadic_parameter_declaration",
        NodeKind.DECLARATOR: "short_var_declaration var_spec const_spec",
        NodeKind.BLOCK: "block",
        NodeKind.STATEMENT: "expression_statement var_declaration const_declaration field_declaration",
        NodeKind.WRAPPER: "parenthesized_expression type_conversion_expression type_instantiation_expression"
        " expression_list composite_literal import_declaration import_spec_list statement_list",
        NodeKind.INVOCATION: "call_expression",
        NodeKind.ARGUMENTS: "argument_list",
        NodeKind.ACCESS: "selector_expression",
        NodeKind.TYPE: "array_type implicit_length_array_type slice_type map_type channel_type pointer_type"
        " function_type struct_type interface_type generic_type qualified_type negated_type parenthesized_type",
        NodeKind.TYPE_NAME: "type_identifier",
        NodeKind.TYPE_ARGUMENTS: "type_arguments",
        NodeKind.LABELLED: "labeled_statement",
    },
    roles={
        NodeRole.DECLARED: "short_var_declaration.left range_clause.left receive_statement.left var_spec const_spec"
        " type_switch_statement.alias field_declaration parameter_declaration variadic_parameter_declaration",
        NodeRole.METHOD_NAME: "function_declaration method_declaration",
        NodeRole.ATTRIBUTE: "selector_expression.field",
        NodeRole.CALLED: "call_expression.function",
        NodeRole.START: "for_clause.initializer if_statement.initializer expression_switch_statement.initializer",
        NodeRole.CONDITION: "for_clause.condition",
        NodeRole.STEP: "for_clause.update",
        NodeRole.BODY: "for_statement.body",
        NodeRole.OTHERWISE: "if_statement.alternative",
    },
    carriers={NodeRole.DECLARED: "expression_list", NodeRole.CALLED: "selector_expression.field"},
    refine=refine,
    idle_marks=b'"`;',
    unary_operators=UNARY_OPERATORS
    | {"^": NodeKind.COMPLEMENT, "&": NodeKind.ADDRESS, "*": NodeKind.DEREFERENCE, "<-": NodeKind.OPERATION},
    binary_operators=BINARY_OPERATORS | {"&^": NodeKind.BIT_AND},
    binding=Binding.DECLARATION,
    top_level=TopLevel.SCRIPT,
    calls_variables=True,
    rewrites=REWRITES,
    rewrite_frame="func f() {\n%s\n}",
    formats=Formats(placeholder=re.compile(rb"%[-+#.0-9]{0,9}+[a-zT]|\\n"), printers="Print"),
    routine=ROUTINE,
)
