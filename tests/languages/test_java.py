import pytest

from tests.languages.checks import LanguageChecks


@pytest.mark.slow
class TestJava(LanguageChecks):
    language = "java"
    unmapped = """
        annotation_argument_list asterisk class_literal dimensions_expr element_value_pair escape_sequence
        explicit_constructor_invocation exports_module_directive finally_clause formal_parameters guard module_body
        multiline_string_fragment opens_module_directive pattern provides_module_directive record_pattern
        record_pattern_body requires_modifier requires_module_directive scoped_identifier string_fragment
        string_interpolation switch_block_statement_group switch_rule synchronized_statement template_expression
        type_bound type_list type_parameter underscore_pattern uses_module_directive wildcard
    """
    program = "class $main {\n $functions\n}"
    function = "static int $name(int $a, int $b) {\n $block\n return $a + $b;\n}"
    statements = (
        ("$a += $value;", "$a = $a + $value;"),
        ("System.out.println($value);", "int $x = $value;\nSystem.out.println($x);"),
        "if ($a < $value) {\n $block\n} else {\n $block\n}",
        (
            "for (int $i = 0; $i < $value; $i++) {\n $block\n}",
            "int $i = 0;\nwhile ($value > $i) {\n $block\n $i += 1;\n}",
        ),
        "for (int $x : new int[] {$value, $b}) {\n $a ^= $x;\n $block\n}",
        "switch ($value) {\n case 1 -> {\n  $block\n }\n default -> $b = $value;\n}",
        "try {\n $block\n} catch (Exception $e) {\n throw new Error($e);\n}",
        "Stream.of($value).forEach($x -> System.exit($x * $value));",
    )
