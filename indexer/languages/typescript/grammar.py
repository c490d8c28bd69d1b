"""TypeScript's syntax."""

from dataclasses import replace

import tree_sitter_typescript

from indexer.languages.javascript.grammar import GRAMMAR as JAVASCRIPT
from indexer.languages.javascript.highlights import HIGHLIGHTS
from indexer.languages.javascript.syntax import KINDS, ROLES, merged
from indexer.languages.kinds import NodeKind, NodeRole

_TYPE_HIGHLIGHTS = """
(type_identifier) @type
(predefined_type) @type.builtin
["abstract" "declare" "enum" "implements" "interface" "keyof" "namespace" "override" "private" "protected" "public"
 "readonly" "satisfies" "type"] @keyword
"""
TYPED_KINDS = merged(
    KINDS,
    {
        NodeKind.IMPORT: "import_alias",
        NodeKind.IGNORED: "interface_declaration type_alias_declaration ambient_declaration function_signature"
        " method_signature abstract_method_signature index_signature type_parameters accessibility_modifier"
        " override_modifier",
        NodeKind.CLASS: "abstract_class_declaration enum_declaration",
        NodeKind.INITIALISER: "enum_body",
        NodeKind.DECLARATOR: "public_field_definition",
        NodeKind.WRAPPER: "as_expression satisfies_expression non_null_expression instantiation_expression"
        " required_parameter optional_parameter",
        NodeKind.TYPE: "type_annotation asserts_annotation type_predicate_annotation predefined_type array_type"
        " generic_type nested_type_identifier object_type tuple_type union_type intersection_type function_type"
        " constructor_type conditional_type literal_type lookup_type parenthesized_type readonly_type this_type"
        " template_literal_type type_query index_type_query flow_maybe_type existential_type infer_type",
        NodeKind.TYPE_NAME: "type_identifier",
        NodeKind.TYPE_ARGUMENTS: "type_arguments",
    },
)

GRAMMAR = replace(
    JAVASCRIPT,
    language="typescript",
    tree_sitter=tree_sitter_typescript.language_typescript,
    highlights=HIGHLIGHTS + _TYPE_HIGHLIGHTS,
    kinds=merged(TYPED_KINDS, {NodeKind.WRAPPER: "type_assertion"}),
    roles=merged(
        ROLES,
        {
            NodeRole.DECLARED: "public_field_definition.name required_parameter.pattern optional_parameter.pattern",
            NodeRole.CLASS_NAME: "enum_declaration.name",
            NodeRole.LABEL: "internal_module module",
        },
    ),
)
