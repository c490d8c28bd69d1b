import pytest

from tests.languages.checks import LanguageChecks


@pytest.mark.slow
class TestGo(LanguageChecks):
    language = "go"
    unmapped = """
        dot escape_sequence for_clause interpreted_string_literal_content keyed_element literal_element method_elem
        package_identifier parameter_list range_clause raw_string_literal_content receive_statement type_constraint
        type_declaration type_elem type_parameter_declaration var_spec_list
    """
    joins_lines = False
    program = "package main\n$functions"
    function = "func $name($a, $b int) int {\n $block\n return $a + $b\n}"
    statements = (
        ("$a += $value", "$a = $a + $value"),
        ("send($value)", "$x := $value\nsend($x)", "var $x int64 = int64($value)\nsend($x)"),
        ('fmt.Printf("sum %d of %v\\n", $value, $b)', 'fmt.Println("sum", $value, "of", $b)'),
        "if $a < $value {\n $block\n} else {\n $block\n}",
        (
            "if $x := load($value); $x != nil {\n send($x)\n}",
            "$x := load($value)\nif $x != nil {\n send($x)\n}",
        ),
        (
            "for $i := 0; $i < $value; $i++ {\n $block\n}",
            "$i := 0\nfor $value > $i {\n $block\n $i += 1\n}",
        ),
        (
            "for $i, $x := range $b {\n send($i, $x, $x, $value)\n}",
            "for $i := 0; $i < len($b); $i++ {\n $x := $b[$i]\n send($i, $x, $x, $value)\n}",
        ),
        "for _, $x := range []int{$value, $b} {\n $a ^= $x\n $block\n}",
        "switch $value {\ncase 1:\n $block\ndefault:\n $b = $value\n}",
        "go func($x int) {\n results <- Point{x: $x, y: $value}\n}($a)",
    )
