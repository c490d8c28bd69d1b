import pytest

from tests.languages.checks import LanguageChecks
from tests.languages.javascript_statements import STATEMENTS


@pytest.mark.slow
class TestJavaScript(LanguageChecks):
    language = "javascript"
    unmapped = """
        assignment_pattern computed_property_name export_specifier finally_clause import import_attribute import_clause
        import_specifier jsx_attribute jsx_namespace_name jsx_opening_element jsx_self_closing_element named_imports
        namespace_import object_assignment_pattern pair pair_pattern regex_flags regex_pattern with_statement
    """
    function = "function $name($a, $b) {\n $block\n return $a + $b;\n}"
    statements = STATEMENTS
