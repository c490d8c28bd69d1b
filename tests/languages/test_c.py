import pytest

from tests.languages.checks import LanguageChecks

_UNMAPPED = """
    abstract_array_declarator abstract_function_declarator abstract_parenthesized_declarator abstract_pointer_declarator
    abstract_reference_declarator alias_declaration alignof_expression attribute auto character co_await_expression
    comma_expression compound_requirement concatenated_string constraint_conjunction constraint_disjunction
    default_method_clause delete_expression delete_method_clause escape_sequence fold_expression friend_declaration
    function_declarator generic_expression gnu_asm_clobber_list gnu_asm_expression gnu_asm_goto_list
    gnu_asm_input_operand gnu_asm_input_operand_list gnu_asm_output_operand gnu_asm_output_operand_list
    gnu_asm_qualifier init_statement lambda_capture_initializer lambda_capture_specifier linkage_specification
    ms_based_modifier ms_call_modifier ms_pointer_modifier ms_restrict_modifier ms_signed_ptr_modifier
    ms_unaligned_ptr_modifier ms_unsigned_ptr_modifier namespace_definition nested_namespace_specifier new_expression
    offsetof_expression operator_cast optional_type_parameter_declaration parameter_list parameter_pack_expansion
    pointer_type_declarator preproc_arg preproc_defined preproc_directive preproc_elif preproc_elifdef preproc_else
    preproc_if preproc_ifdef preproc_params pure_virtual_clause raw_string_content raw_string_delimiter requirement_seq
    requires_expression seh_finally_clause simple_requirement sizeof_expression string_content
    structured_binding_declarator system_lib_string template_template_parameter_declaration type_definition
    type_parameter_declaration type_requirement variadic_type_parameter_declaration
"""
"""Some of these get a kind from their surroundings, in `refining`."""


@pytest.mark.slow
class TestC(LanguageChecks):
    language = "c"
    unmapped = _UNMAPPED
    function = "static int $name(int $a, int $b) {\n $block\n return $a + $b;\n}"
    statements = (
        ("$a += $value;", "$a = $a + (long) $value;"),
        ('printf("%d\\n", $value);', 'int $x = $value;\nfprintf(stdout, "%i ", $x);', "std::cout << $value << '\\n';"),
        ("if ($value == 0) {\n $block\n} else {\n $block\n}", "if (!$value) {\n $block\n} else {\n $block\n}"),
        (
            "for (int $i = 0; $i < $value; $i++) {\n $block\n}",
            "int $i = 0;\nwhile ($value > $i) {\n $block\n $i += 1;\n}",
        ),
        ("for (;;) {\n $block\n if ($value) break;\n}", "while (1) {\n $block\n if ($value != 0) break;\n}"),
        ("$cells[$value] = $b;", "*($cells + $value) = $b;"),
        ("$node->next = $value;", "(*$node).next = $value;", "$node[0].next = $value;"),
        "switch ($value) {\n case 1: {\n  $block\n }\n default: $b = $value;\n}",
        ("$a ^= $value;\n$b = $value;", "$a ^= $value, $b = $value;"),
    )


@pytest.mark.slow
class TestCpp(LanguageChecks):
    language = "cpp"
    unmapped = _UNMAPPED
    program = "namespace $space {\nclass $main {\npublic:\n $functions\n};\n}"
    function = "template <class T> T $name(T $a, const int $b) const {\n $block\n return $a + $b;\n}"
    statements = (
        ("$a += $value;", "$a = $a + static_cast<long>($value);", "$a += long($value);"),
        ("std::cout << $value << std::endl;", "auto $x{$value};\ncout << $x;", 'printf("%d\\n", $value);'),
        ("cin >> $cells[$value];", 'scanf("%d", &$cells[$value]);', "std::cin >> $cells.at($value);"),
        "for (const auto &[$x, $y] : make($value)) {\n $a ^= $x - $y;\n $block\n}",
        "try {\n $block\n} catch (const std::exception &$e) {\n throw std::range_error($e.what() + $value);\n}",
        "std::for_each($a, $b, [&](int $x) { exit($x * $value); });",
        ("this->$items.push_back(std::make_pair($a, $value));", "$items.emplace_back({$a, $value});"),
        ("std::vector<int> $v($a);\nswap($v, $v[$value]);", "vector<int> $v{$a};\nswap($v, $v[$value]);"),
        "$node = new Node($value);\ndelete $node;",
    )
