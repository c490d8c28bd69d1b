"""The syntax of C and C++. One parser reads both, so the same text gives the same tokens under any ending."""

import tree_sitter_cpp

from indexer.languages.c.aliases import with_aliases_guessed
from indexer.languages.c.highlights import HIGHLIGHTS
from indexer.languages.c.preprocessor import preprocessed
from indexer.languages.c.refining import refine
from indexer.languages.c.rewrites import REWRITES
from indexer.languages.c.routine import ROUTINE
from indexer.languages.c.source import COMMENTS, in_common_syntax
from indexer.languages.grammar import Binding, Grammar, TopLevel
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.operators import BINARY_OPERATORS, UNARY_OPERATORS

_AROUND_A_NAME = (
    "pointer_declarator.declarator reference_declarator array_declarator.declarator function_declarator.declarator"
    " parenthesized_declarator attributed_declarator variadic_declarator qualified_identifier.name"
)

GRAMMAR = Grammar(
    language="c",
    tree_sitter=tree_sitter_cpp.language,
    highlights=HIGHLIGHTS,
    replacements=preprocessed,
    tolerated=in_common_syntax,
    mended=with_aliases_guessed,
    comments=COMMENTS,
    kinds={
        NodeKind.VARIABLE: "identifier field_identifier operator_name",
        NodeKind.NUMBER: "number_literal",
        NodeKind.CHARACTER: "char_literal",
        NodeKind.STRING: "string_literal raw_string_literal",
        NodeKind.TRUE: "true",
        NodeKind.FALSE: "false",
        NodeKind.NULL: "null",
        NodeKind.THIS: "this",
        NodeKind.IF: "if_statement",
        NodeKind.CHOICE: "conditional_expression",
        NodeKind.LOOP: "while_statement",
        NodeKind.FOR: "for_statement",
        NodeKind.DO: "do_statement",
        NodeKind.EACH: "for_range_loop",
        NodeKind.SWITCH: "switch_statement",
        NodeKind.CASE: "case_statement",
        NodeKind.RETURN: "return_statement co_return_statement co_yield_statement",
        NodeKind.BREAK: "break_statement goto_statement seh_leave_statement",
        NodeKind.CONTINUE: "continue_statement",
        NodeKind.THROW: "throw_statement",
        NodeKind.TRY: "try_statement seh_try_statement",
        NodeKind.CATCH: "catch_clause seh_except_clause",
        NodeKind.LAMBDA: "lambda_expression",
        NodeKind.INDEX: "subscript_expression",
        NodeKind.LIST: "initializer_list",
        NodeKind.ASSIGN: "assignment_expression",
        NodeKind.BINARY: "binary_expression",
        NodeKind.UNARY: "unary_expression update_expression pointer_expression",
        NodeKind.COMMENT: "comment",
        NodeKind.IMPORT: "preproc_include using_declaration",
        NodeKind.IGNORED: "preproc_call preproc_def preproc_function_def statement_identifier access_specifier"
        " attribute_specifier attribute_declaration ms_declspec_modifier alignas_qualifier base_class_clause"
        " bitfield_clause template_parameter_list requires_clause concept_definition static_assert_declaration"
        " namespace_alias_definition template_instantiation noexcept throw_specifier explicit_function_specifier"
        " field_designator subscript_designator subscript_range_designator lambda_default_capture literal_suffix",
        NodeKind.MODIFIERS: "storage_class_specifier type_qualifier virtual_specifier ref_qualifier",
        NodeKind.CLASS: "struct_specifier class_specifier union_specifier enum_specifier",
        NodeKind.CLASS_BODY: "field_declaration_list declaration_list",
        NodeKind.METHOD: "function_definition",
        NodeKind.FIELD: "field_declaration enumerator_list",
        NodeKind.PARAMETER: "parameter_declaration optional_parameter_declaration variadic_parameter_declaration",
        NodeKind.DECLARATOR: "init_declarator enumerator field_initializer",
        NodeKind.BLOCK: "compound_statement translation_unit",
        NodeKind.STATEMENT: "expression_statement declaration field_initializer_list",
        NodeKind.WRAPPER: "parenthesized_expression cast_expression condition_clause else_clause extension_expression"
        " subscript_argument_list qualified_identifier template_function template_method dependent_name"
        " compound_literal_expression initializer_pair user_defined_literal attributed_statement template_declaration"
        " pointer_declarator reference_declarator array_declarator parenthesized_declarator attributed_declarator"
        " variadic_declarator new_declarator destructor_name",
        NodeKind.INVOCATION: "call_expression",
        NodeKind.ARGUMENTS: "argument_list",
        NodeKind.ACCESS: "field_expression",
        NodeKind.TYPE: "primitive_type sized_type_specifier type_descriptor template_type placeholder_type_specifier"
        " decltype dependent_type trailing_return_type",
        NodeKind.TYPE_NAME: "type_identifier namespace_identifier",
        NodeKind.TYPE_ARGUMENTS: "template_argument_list",
        NodeKind.LABELLED: "labeled_statement",
    },
    roles={
        NodeRole.DECLARED: "declaration.declarator init_declarator.declarator field_declaration.declarator"
        " parameter_declaration.declarator optional_parameter_declaration.declarator"
        " variadic_parameter_declaration.declarator for_range_loop.declarator structured_binding_declarator"
        " enumerator.name",
        NodeRole.METHOD_NAME: "function_definition.declarator",
        NodeRole.ATTRIBUTE: "field_expression.field",
        NodeRole.CALLED: "call_expression.function",
        NodeRole.START: "for_statement.initializer",
        NodeRole.CONDITION: "for_statement.condition",
        NodeRole.STEP: "for_statement.update",
        NodeRole.BODY: "for_statement.body",
    },
    carriers={
        NodeRole.DECLARED: _AROUND_A_NAME,
        NodeRole.METHOD_NAME: f"{_AROUND_A_NAME} destructor_name template_function.name",
        NodeRole.CALLED: "field_expression.field qualified_identifier.name template_function.name"
        " template_method.name dependent_name",
    },
    refine=refine,
    unary_operators=UNARY_OPERATORS
    | {"not": NodeKind.NOT, "compl": NodeKind.COMPLEMENT, "+": NodeKind.WRAPPER}
    | {"&": NodeKind.ADDRESS, "*": NodeKind.DEREFERENCE},
    binary_operators=BINARY_OPERATORS
    | {"and": NodeKind.AND, "or": NodeKind.OR, "not_eq": NodeKind.UNEQUAL, "<=>": NodeKind.SUBTRACT}
    | {"bitand": NodeKind.BIT_AND, "bitor": NodeKind.BIT_OR, "xor": NodeKind.BIT_XOR},
    binding=Binding.DECLARATION,
    top_level=TopLevel.DECLARATIONS,
    calls_variables=True,
    rewrites=REWRITES,
    rewrite_frame="void f() { %s }",
    routine=ROUTINE,
)
