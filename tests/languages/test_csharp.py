import pytest

from tests.languages.checks import LanguageChecks


@pytest.mark.slow
class TestCSharp(LanguageChecks):
    language = "csharp"
    unmapped = """
        accessor_declaration accessor_list argument attribute attribute_argument attribute_argument_list
        attribute_target_specifier base_list bracketed_parameter_list calling_convention catch_filter_clause
        character_literal_content checked_statement collection_element conditional_access_expression
        constructor_constraint constructor_initializer declaration_expression declaration_pattern
        enum_member_declaration expression_element file_scoped_namespace_declaration finally_clause
        function_pointer_parameter join_into_clause lock_statement makeref_expression namespace_declaration
        parameter_list positional_pattern_clause primary_constructor_base_type property_pattern_clause query_expression
        raw_string_content raw_string_end raw_string_start recursive_pattern reftype_expression refvalue_expression
        slice_pattern string_literal_content string_literal_encoding subpattern tuple_element type_parameter
        type_parameter_constraint type_pattern union_case_list unsafe_statement var_pattern when_clause with_element
        with_initializer
    """
    program = "class $main {\n $functions\n}"
    function = "static int $name(int $a, int $b) {\n $block\n return $a + $b;\n}"
    statements = (
        ("$a += $value;", "$a = $a + $value;"),
        ("Console.WriteLine($value);", "var $x = $value;\nSystem.Console.WriteLine($x);"),
        (
            'Console.Write($"sum {$value} of {$b:F2}");',
            'Console.Write("sum " + $value + " of " + $b);',
            'Console.Write("sum {0} of {1}", $value, $b);',
            'Console.Write(string.Format("sum {0} of {1}", $value, $b));',
        ),
        "if ($a < $value) {\n $block\n} else {\n $block\n}",
        (
            "for (int $i = 0; $i < $value; $i++) {\n $block\n}",
            "var $i = 0;\nwhile ($value > $i) {\n $block\n $i += 1;\n}",
        ),
        (
            "foreach (int $x in new int[] { $value, $b }) {\n $a ^= $x;\n $block\n}",
            "new List<int> { $value, $b }.ForEach(($x) => {\n $a ^= $x;\n $block\n});",
        ),
        (
            "List<int> $x = new List<int>($value);\nSend($x[$x.Count - 1], $x);",
            "List<int> $x = new($value);\nSend($x[^1], $x);",
        ),
        ("Send($b.Select($x => $x * $value));", "Send($b.Select<int>((int $x) => {\n return $x * $value;\n}));"),
        "$b = $value switch {\n > 1 and < 9 => $value,\n int $x when $x > $value => $x,\n _ => 0,\n};",
        "if (int.TryParse($value, out var $x)) {\n Send($x);\n}",
        "try {\n $block\n} catch (Exception $e) {\n throw new Error($e);\n}",
    )
