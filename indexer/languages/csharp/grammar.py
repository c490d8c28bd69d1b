"""The syntax of C#."""

import re
from string import ascii_uppercase

import tree_sitter_c_sharp

from indexer.languages.csharp.refining import refine
from indexer.languages.csharp.rewrites import REWRITES
from indexer.languages.csharp.routine import ROUTINE
from indexer.languages.csharp.source import COMMENTS, all_branches, without_other_branches
from indexer.languages.grammar import Binding, Formats, Grammar, TopLevel
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.operators import BINARY_OPERATORS, UNARY_OPERATORS

_CLASSES = (
    "class_declaration struct_declaration interface_declaration record_declaration enum_declaration union_declaration"
)
# The parser's own query takes ten times as long to load.
_HIGHLIGHTS = """
[(comment) (documentation_comment)] @comment
[(string_literal) (verbatim_string_literal) (raw_string_literal) (character_literal) (string_content)] @string
[(integer_literal) (real_literal)] @number
[(modifier) (predefined_type) (implicit_type) (boolean_literal) (null_literal)] @keyword
["as" "await" "base" "break" "case" "catch" "class" "continue" "default" "do" "else" "enum" "finally" "for" "foreach"
 "get" "if" "in" "interface" "is" "lock" "namespace" "new" "out" "record" "ref" "return" "set" "struct" "switch" "this"
 "throw" "try" "typeof" "using" "when" "where" "while" "yield"] @keyword
"""

GRAMMAR = Grammar(
    language="csharp",
    tree_sitter=tree_sitter_c_sharp.language,
    highlights=_HIGHLIGHTS,
    replacements=all_branches,
    tolerated=without_other_branches,
    comments=COMMENTS,
    kinds={
        NodeKind.VARIABLE: "identifier implicit_parameter discard",
        NodeKind.NUMBER: "integer_literal real_literal",
        NodeKind.CHARACTER: "character_literal",
        NodeKind.STRING: "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression"
        " string_content escape_sequence",
        NodeKind.INTERPOLATION: "interpolation",
        NodeKind.TRUE: "boolean_literal",
        NodeKind.NULL: "null_literal default_expression",
        NodeKind.IF: "if_statement",
        NodeKind.CHOICE: "conditional_expression",
        NodeKind.LOOP: "while_statement",
        NodeKind.FOR: "for_statement",
        NodeKind.DO: "do_statement",
        NodeKind.EACH: "foreach_statement from_clause join_clause",
        NodeKind.SWITCH: "switch_statement switch_expression",
        NodeKind.CASE: "switch_section switch_expression_arm",
        NodeKind.RETURN: "return_statement",
        NodeKind.BREAK: "break_statement",
        NodeKind.CONTINUE: "continue_statement",
        NodeKind.THROW: "throw_statement throw_expression",
        NodeKind.TRY: "try_statement",
        NodeKind.CATCH: "catch_clause",
        NodeKind.LAMBDA: "lambda_expression anonymous_method_expression where_clause select_clause order_by_clause"
        " group_clause",
        NodeKind.INDEX: "element_access_expression element_binding_expression",
        NodeKind.NEW_ARRAY: "array_creation_expression stackalloc_expression",
        NodeKind.LIST: "initializer_expression collection_expression tuple_expression"
        " anonymous_object_creation_expression parenthesized_variable_designation list_pattern",
        NodeKind.TYPE_TEST: "is_expression is_pattern_expression typeof_expression sizeof_expression",
        NodeKind.ASSIGN: "assignment_expression",
        NodeKind.NOT: "negated_pattern",
        NodeKind.AND: "and_pattern",
        NodeKind.OR: "or_pattern",
        NodeKind.OPERATION: "spread_element range_expression yield_statement goto_statement with_expression",
        NodeKind.BINARY: "binary_expression",
        NodeKind.UNARY: "prefix_unary_expression postfix_unary_expression unary_expression relational_pattern",
        NodeKind.COMMENT: "comment documentation_comment shebang_directive ignored_directive preproc_region"
        " preproc_endregion preproc_pragma preproc_nullable preproc_line preproc_define preproc_undef preproc_error"
        " preproc_warning preproc_invalid preproc_if preproc_else preproc_endif preproc_arg directive_kind"
        " directive_name directive_separator directive_value",
        NodeKind.IMPORT: "using_directive extern_alias_directive",
        NodeKind.IGNORED: "modifier empty_statement delegate_declaration type_parameter_list"
        " type_parameter_constraints_clause explicit_interface_specifier global_attribute interpolation_start"
        " interpolation_brace interpolation_quote interpolation_alignment_clause interpolation_format_clause",
        NodeKind.ANNOTATION: "attribute_list",
        NodeKind.CLASS: f"{_CLASSES} extension_declaration",
        NodeKind.CLASS_BODY: "declaration_list extension_body",
        NodeKind.METHOD: "method_declaration constructor_declaration local_function_statement property_declaration"
        " event_declaration",
        NodeKind.CALLBACK: "operator_declaration conversion_operator_declaration indexer_declaration"
        " destructor_declaration",
        NodeKind.FIELD: "field_declaration event_field_declaration",
        NodeKind.INITIALISER: "enum_member_declaration_list",
        NodeKind.PARAMETER: "parameter receiver_parameter catch_declaration",
        NodeKind.DECLARATOR: "variable_declarator let_clause",
        NodeKind.BLOCK: "compilation_unit block switch_body using_statement fixed_statement",
        NodeKind.STATEMENT: "expression_statement variable_declaration",
        NodeKind.WRAPPER: "parenthesized_expression cast_expression as_expression await_expression checked_expression"
        " ref_expression global_statement local_declaration_statement arrow_expression_clause constant_pattern"
        " parenthesized_pattern bracketed_argument_list array_rank_specifier implicit_array_creation_expression"
        " implicit_stackalloc_expression unsafe_expression",
        NodeKind.INVOCATION: "invocation_expression",
        NodeKind.ARGUMENTS: "argument_list",
        NodeKind.ACCESS: "member_access_expression member_binding_expression",
        NodeKind.CREATION: "object_creation_expression implicit_object_creation_expression",
        NodeKind.TYPE: "implicit_type array_type nullable_type pointer_type function_pointer_type ref_type scoped_type"
        " tuple_type generic_name qualified_name alias_qualified_name",
        NodeKind.TYPE_NAME: "predefined_type",
        NodeKind.TYPE_ARGUMENTS: "type_argument_list",
        NodeKind.LABELLED: "labeled_statement",
    },
    roles={
        NodeRole.DECLARED: "variable_declarator.name parameter.name parameter_list bracketed_parameter_list"
        " lambda_expression.parameters foreach_statement.left declaration_expression.name declaration_pattern.name"
        " recursive_pattern.name var_pattern parenthesized_variable_designation catch_declaration.name"
        " from_clause.name let_clause.name receiver_parameter.name",
        NodeRole.CLASS_NAME: _CLASSES,
        NodeRole.METHOD_NAME: "method_declaration.name constructor_declaration.name local_function_statement.name"
        " property_declaration.name event_declaration.name destructor_declaration.name",
        NodeRole.ATTRIBUTE: "member_access_expression.name member_binding_expression.name attribute.name",
        NodeRole.CALLED: "invocation_expression.function",
        NodeRole.LABEL: "labeled_statement goto_statement namespace_declaration file_scoped_namespace_declaration",
        NodeRole.TYPE: "variable_declaration parameter.type parameter_list.type bracketed_parameter_list.type"
        " receiver_parameter.type method_declaration.returns local_function_statement.type property_declaration.type"
        " indexer_declaration.type operator_declaration.type conversion_operator_declaration.type"
        " event_declaration.type foreach_statement.type cast_expression.type as_expression.right is_expression.right"
        " typeof_expression default_expression sizeof_expression declaration_expression.type declaration_pattern.type"
        " recursive_pattern.type type_pattern catch_declaration.type object_creation_expression.type array_type"
        " lambda_expression.type from_clause.type base_list primary_constructor_base_type generic_name qualified_name",
        NodeRole.START: "for_statement.initializer",
        NodeRole.CONDITION: "for_statement.condition",
        NodeRole.STEP: "for_statement.update",
        NodeRole.BODY: "for_statement.body",
        NodeRole.OTHERWISE: "if_statement.alternative",
    },
    carriers={NodeRole.CALLED: "member_access_expression.name member_binding_expression.name generic_name"},
    refine=refine,
    idle_marks=b'"',
    unary_operators=UNARY_OPERATORS
    | {"^": NodeKind.OPERATION, "&": NodeKind.ADDRESS, "*": NodeKind.DEREFERENCE}
    | {sign: BINARY_OPERATORS[sign] for sign in ("<", "<=", ">", ">=")},
    binary_operators=BINARY_OPERATORS | {"??": NodeKind.OR},
    binding=Binding.DECLARATION,
    top_level=TopLevel.SCRIPT,
    calls_variables=True,
    type_initials=ascii_uppercase,
    rewrites=REWRITES,
    rewrite_frame="void F() { %s; }",
    formats=Formats(placeholder=re.compile(rb"\{\d++[^{}\n]{0,20}+\}"), printers="Write WriteLine AppendFormat"),
    routine=ROUTINE,
)
