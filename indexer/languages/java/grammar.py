"""Java's syntax."""

from string import ascii_uppercase

import tree_sitter_java

from indexer.languages.grammar import Binding, Boxes, Grammar, Modifiers, TopLevel
from indexer.languages.java.routine import ROUTINE
from indexer.languages.java.source import COMMENTS, hidden_characters, in_older_syntax, without_open_quotes
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.operators import BINARY_OPERATORS, UNARY_OPERATORS

GRAMMAR = Grammar(
    language="java",
    tree_sitter=tree_sitter_java.language,
    highlights=tree_sitter_java.HIGHLIGHTS_QUERY,
    replacements=hidden_characters,
    tolerated=in_older_syntax,
    mended=without_open_quotes,
    comments=COMMENTS,
    kinds={
        NodeKind.VARIABLE: "identifier",
        NodeKind.NUMBER: "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal"
        " decimal_floating_point_literal hex_floating_point_literal",
        NodeKind.CHARACTER: "character_literal",
        NodeKind.STRING: "string_literal",
        NodeKind.TRUE: "true",
        NodeKind.FALSE: "false",
        NodeKind.NULL: "null_literal",
        NodeKind.THIS: "this super",
        NodeKind.IF: "if_statement",
        NodeKind.CHOICE: "ternary_expression",
        NodeKind.LOOP: "while_statement",
        NodeKind.FOR: "for_statement",
        NodeKind.DO: "do_statement",
        NodeKind.EACH: "enhanced_for_statement",
        NodeKind.SWITCH: "switch_expression",
        NodeKind.CASE: "switch_label",
        NodeKind.RETURN: "return_statement yield_statement",
        NodeKind.BREAK: "break_statement",
        NodeKind.CONTINUE: "continue_statement",
        NodeKind.THROW: "throw_statement",
        NodeKind.ASSERT: "assert_statement",
        NodeKind.TRY: "try_statement try_with_resources_statement",
        NodeKind.CATCH: "catch_clause",
        NodeKind.LAMBDA: "lambda_expression",
        NodeKind.INDEX: "array_access",
        NodeKind.NEW_ARRAY: "array_creation_expression",
        NodeKind.LIST: "array_initializer element_value_array_initializer",
        NodeKind.TYPE_TEST: "instanceof_expression",
        NodeKind.ASSIGN: "assignment_expression",
        NodeKind.BINARY: "binary_expression",
        NodeKind.UNARY: "unary_expression update_expression",
        NodeKind.COMMENT: "line_comment block_comment",
        NodeKind.IMPORT: "import_declaration",
        NodeKind.IGNORED: "package_declaration module_declaration throws superclass super_interfaces extends_interfaces"
        " permits type_parameters dimensions catch_type receiver_parameter marker_annotation",
        NodeKind.ANNOTATION: "annotation",
        NodeKind.MODIFIERS: "modifiers",
        NodeKind.CLASS: "class_declaration interface_declaration enum_declaration record_declaration"
        " annotation_type_declaration",
        NodeKind.CLASS_BODY: "class_body interface_body enum_body enum_body_declarations annotation_type_body",
        NodeKind.METHOD: "method_declaration constructor_declaration compact_constructor_declaration"
        " annotation_type_element_declaration",
        NodeKind.FIELD: "field_declaration constant_declaration",
        NodeKind.INITIALISER: "static_initializer enum_constant",
        NodeKind.PARAMETER: "formal_parameter catch_formal_parameter spread_parameter inferred_parameters type_pattern"
        " record_pattern_component",
        NodeKind.DECLARATOR: "variable_declarator resource",
        NodeKind.BLOCK: "block constructor_body switch_block program",
        NodeKind.STATEMENT: "expression_statement local_variable_declaration resource_specification",
        NodeKind.WRAPPER: "parenthesized_expression cast_expression",
        NodeKind.INVOCATION: "method_invocation",
        NodeKind.ARGUMENTS: "argument_list",
        NodeKind.REFERENCE: "method_reference",
        NodeKind.ACCESS: "field_access",
        NodeKind.CREATION: "object_creation_expression",
        NodeKind.TYPE: "integral_type floating_point_type boolean_type void_type array_type generic_type"
        " scoped_type_identifier annotated_type",
        NodeKind.TYPE_NAME: "type_identifier",
        NodeKind.TYPE_ARGUMENTS: "type_arguments",
        NodeKind.LABELLED: "labeled_statement",
    },
    roles={
        NodeRole.DECLARED: "variable_declarator.name resource.name enhanced_for_statement.name"
        " instanceof_expression.name"
        " lambda_expression.parameters inferred_parameters formal_parameter catch_formal_parameter type_pattern"
        " record_pattern_component",
        NodeRole.CLASS_NAME: "class_declaration interface_declaration enum_declaration record_declaration"
        " annotation_type_declaration",
        NodeRole.METHOD_NAME: "method_declaration constructor_declaration compact_constructor_declaration"
        " annotation_type_element_declaration.name",
        NodeRole.ATTRIBUTE: "field_access.field annotation.name element_value_pair.key",
        NodeRole.CALLED: "method_invocation.name method_reference",
        NodeRole.NONE: "method_reference.0",
        NodeRole.LABEL: "break_statement continue_statement labeled_statement record_pattern",
        NodeRole.START: "for_statement.init",
        NodeRole.CONDITION: "for_statement.condition",
        NodeRole.STEP: "for_statement.update",
        NodeRole.BODY: "for_statement.body",
        NodeRole.OTHERWISE: "if_statement.alternative",
    },
    unary_operators=UNARY_OPERATORS,
    binary_operators=BINARY_OPERATORS,
    binding=Binding.DECLARATION,
    top_level=TopLevel.DECLARATIONS,
    type_initials=ascii_uppercase,
    modifiers=Modifiers(private="private", exported="public publicfinal publicabstract publicsynchronized"),
    boxes=Boxes(
        types="Optional Integer Long Double Float Boolean Character Objects",
        boxing_calls="of ofNullable valueOf requireNonNull",
        unboxing_calls="get orElseThrow intValue longValue doubleValue floatValue booleanValue charValue",
    ),
    routine=ROUTINE,
)
