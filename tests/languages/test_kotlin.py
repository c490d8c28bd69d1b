import pytest

from tests.languages.checks import LanguageChecks


@pytest.mark.slow
class TestKotlin(LanguageChecks):
    language = "kotlin"
    unmapped = """
        callable_reference companion_object constructor_delegation_call constructor_invocation delegation_specifier
        delegation_specifiers explicit_delegation finally_block function_type_parameters function_value_parameters
        getter infix_expression lambda_parameters object_literal primary_constructor qualified_identifier
        reification_modifier setter type_constraint type_modifiers type_parameter type_parameter_modifiers
        type_projection use_site_target value_argument variable_declaration variance_modifier
    """
    joins_lines = False
    function = "fun $name($a: Int, $b: Int): Int {\n $block\n return $a + $b\n}"
    statements = (
        ("$a += $value", "$a = $a + $value;"),
        ("println($value)", "val $x: Int = $value\nprintln($x)"),
        ('print("sum ${$value} of $$b")', 'print("sum " + $value + " of " + $b)'),
        "if ($a < $value) {\n $block\n} else {\n $block\n}",
        (
            "for ($i in 0 until $value) {\n $block\n}",
            "var $i = 0\nwhile ($value > $i) {\n $block\n $i += 1\n}",
            "repeat($value) {\n $block\n}",
        ),
        (
            "for ($x in listOf($value, $b)) {\n $a *= $x\n $block\n}",
            "listOf($value, $b).forEach { $x ->\n $a *= $x\n $block\n}",
            "listOf($value, $b).forEach {\n $a *= it\n $block\n}",
        ),
        ("send($b.map { it * $value })", "send(items = $b.map({ $x -> $x * $value }))"),
        (
            "fun $f($x: Int) = $x * $value\nsend($f($a))",
            "fun $f($x: Int): Int {\n return $x * $value\n}\nsend($f($a))",
        ),
        "when ($value) {\n 1 -> {\n  $block\n }\n else -> $b = $value\n}",
        "try {\n $block\n} catch ($e: Exception) {\n throw Error($e)\n}",
    )
