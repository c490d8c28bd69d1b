import pytest

from tests.languages.checks import LanguageChecks
from tests.languages.javascript_statements import STATEMENTS


@pytest.mark.slow
class TestTsx(LanguageChecks):
    language = "tsx"
    unmapped = """
        adding_type_annotation asserts assignment_pattern call_signature computed_property_name constraint
        construct_signature default_type enum_assignment export_specifier extends_clause extends_type_clause
        finally_clause implements_clause import import_attribute import_clause import_require_clause import_specifier
        interface_body internal_module jsx_attribute jsx_namespace_name jsx_opening_element jsx_self_closing_element
        mapped_type_clause module named_imports namespace_import nested_identifier object_assignment_pattern
        omitting_type_annotation opting_type_annotation optional_type pair pair_pattern property_signature regex_flags
        regex_pattern rest_type template_type type_parameter type_predicate with_statement
    """
    function = "export const $name = ($a: number, $b?: number): number => {\n $block\n return $a + $b!;\n};"
    statements = STATEMENTS
