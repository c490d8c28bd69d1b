"""Rust's syntax."""

import re

import tree_sitter_rust

from indexer.languages.grammar import Binding, Formats, Grammar, TopLevel
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.operators import BINARY_OPERATORS
from indexer.languages.rust.macros import macros_as_code, with_macros_in_mind
from indexer.languages.rust.refining import refine
from indexer.languages.rust.rewrites import REWRITES
from indexer.languages.rust.routine import ROUTINE
from indexer.languages.rust.source import COMMENTS, in_older_syntax

GRAMMAR = Grammar(
    language="rust",
    tree_sitter=tree_sitter_rust.language,
    highlights=tree_sitter_rust.HIGHLIGHTS_QUERY,
    replacements=macros_as_code,
    tolerated=in_older_syntax,
    located=with_macros_in_mind,
    comments=COMMENTS,
    kinds={
        NodeKind.VARIABLE: "identifier field_identifier shorthand_field_identifier metavariable",
        NodeKind.NUMBER: "integer_literal float_literal",
        NodeKind.CHARACTER: "char_literal",
        NodeKind.STRING: "string_literal raw_string_literal",
        NodeKind.TRUE: "boolean_literal",
        NodeKind.NULL: "unit_expression",
        NodeKind.THIS: "self",
        NodeKind.IF: "if_expression",
        NodeKind.LOOP: "while_expression loop_expression",
        NodeKind.EACH: "for_expression",
        NodeKind.SWITCH: "match_expression",
        NodeKind.CASE: "match_arm macro_rule",
        NodeKind.RETURN: "return_expression yield_expression",
        NodeKind.BREAK: "break_expression",
        NodeKind.CONTINUE: "continue_expression",
        NodeKind.LAMBDA: "closure_expression",
        NodeKind.INDEX: "index_expression",
        NodeKind.LIST: "array_expression tuple_expression field_initializer_list tuple_pattern slice_pattern"
        " struct_pattern",
        NodeKind.ASSIGN: "assignment_expression compound_assignment_expr",
        NodeKind.AND: "let_chain",
        NodeKind.OR: "or_pattern",
        NodeKind.SUBTRACT: "negative_literal",
        NodeKind.OPERATION: "range_expression range_pattern base_field_initializer",
        NodeKind.BINARY: "binary_expression",
        NodeKind.UNARY: "unary_expression",
        NodeKind.COMMENT: "line_comment block_comment doc_comment inner_doc_comment_marker outer_doc_comment_marker"
        " shebang",
        NodeKind.IMPORT: "use_declaration extern_crate_declaration",
        NodeKind.IGNORED: "attribute_item inner_attribute_item visibility_modifier function_modifiers"
        " mutable_specifier self_parameter label lifetime empty_statement type_item associated_type type_parameters"
        " where_clause trait_bounds foreign_mod_item function_signature_item ordered_field_declaration_list"
        " fragment_specifier remaining_field_pattern crate super",
        NodeKind.CLASS: "struct_item enum_item union_item trait_item impl_item",
        NodeKind.CLASS_BODY: "source_file declaration_list field_declaration_list enum_variant_list",
        NodeKind.METHOD: "function_item macro_definition",
        NodeKind.DECLARATOR: "let_declaration let_condition const_item static_item field_declaration enum_variant",
        NodeKind.BLOCK: "block match_block",
        NodeKind.STATEMENT: "expression_statement",
        NodeKind.WRAPPER: "parenthesized_expression type_cast_expression reference_expression try_expression"
        " await_expression else_clause unsafe_block async_block const_block gen_block try_block generic_function"
        " struct_expression mut_pattern ref_pattern reference_pattern parameter",
        NodeKind.INVOCATION: "call_expression",
        NodeKind.ARGUMENTS: "arguments",
        NodeKind.ACCESS: "field_expression scoped_identifier macro_invocation",
        NodeKind.TYPE: "primitive_type array_type tuple_type unit_type never_type reference_type pointer_type"
        " function_type generic_type generic_type_with_turbofish scoped_type_identifier abstract_type dynamic_type"
        " bounded_type bracketed_type removed_trait_bound",
        NodeKind.TYPE_NAME: "type_identifier",
        NodeKind.TYPE_ARGUMENTS: "type_arguments",
    },
    roles={
        NodeRole.DECLARED: "let_declaration.pattern let_condition.pattern for_expression.pattern parameter.pattern"
        " closure_parameters match_pattern const_item.name static_item.name field_declaration enum_variant.name",
        NodeRole.NONE: "match_pattern.condition",
        NodeRole.METHOD_NAME: "function_item macro_definition",
        NodeRole.ATTRIBUTE: "field_expression.field scoped_identifier.name field_initializer.field",
        NodeRole.CALLED: "call_expression.function macro_invocation",
        NodeRole.LABEL: "mod_item",
    },
    carriers={
        NodeRole.DECLARED: "tuple_pattern tuple_struct_pattern slice_pattern struct_pattern field_pattern or_pattern"
        " mut_pattern ref_pattern reference_pattern captured_pattern",
        NodeRole.CALLED: "field_expression.field scoped_identifier.name generic_function.function",
    },
    refine=refine,
    idle_marks=b'"',
    unary_operators={"!": NodeKind.NOT, "-": NodeKind.SUBTRACT},
    binary_operators=BINARY_OPERATORS,
    binding=Binding.DECLARATION,
    top_level=TopLevel.SCRIPT,
    calls_variables=True,
    rewrites=REWRITES,
    rewrite_frame="fn f() { %s; }",
    formats=Formats(placeholder=re.compile(rb"\{[^{}\n]{0,20}+\}"), printers="print println eprint eprintln panic"),
    routine=ROUTINE,
)
