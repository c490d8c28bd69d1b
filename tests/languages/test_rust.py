import pytest

from indexer.analysis.run import analyse_batch
from indexer.model import Content
from tests.languages.checks import LanguageChecks


@pytest.mark.slow
class TestRust(LanguageChecks):
    language = "rust"
    unmapped = """
        attribute captured_pattern closure_parameters const_parameter escape_sequence extern_modifier field_initializer
        field_pattern for_lifetimes generic_pattern higher_ranked_trait_bound lifetime_parameter match_pattern mod_item
        parameters qualified_type scoped_use_list shorthand_field_initializer string_content token_binding_pattern
        token_repetition token_repetition_pattern token_tree token_tree_pattern tuple_struct_pattern type_binding
        type_parameter use_as_clause use_bounds use_list use_wildcard variadic_parameter where_predicate
    """
    function = "fn $name(mut $a: i32, mut $b: i32) -> i32 {\n $block\n $a + $b\n}"
    statements = (
        ("$a += $value;", "$a = $a + $value;"),
        ("send($value);", "let $x: i64 = $value as i64;\nsend(&$x);"),
        ('println!("sum {} of {}", $a, $b);', 'println!("sum {$a} of {$b:?}");'),
        "if $a < $value {\n $block\n} else {\n $block\n}",
        (
            "for $i in 0..$value {\n $block\n}",
            "let mut $i = 0;\nwhile $value > $i {\n $block\n $i += 1;\n}",
        ),
        (
            "for $x in vec![$value, $b] {\n $a ^= $x;\n $block\n}",
            "[$value, $b].iter().for_each(|&$x| {\n $a ^= $x;\n $block\n});",
        ),
        (
            "let $x = load($value);\nlet $x = $x + $x;\nsend($x, $x);",
            "let $x = load($value);\nlet $y = $x + $x;\nsend($y, $y);",
        ),
        (
            "fn $f($x: i32) -> i32 {\n if $x > 0 { $value } else { 0 }\n}",
            "fn $f($x: i32) -> i32 {\n if $x > 0 { return $value; }\n return 0;\n}",
        ),
        "match load($value) {\n Some($x) if $x > $value => {\n  $block\n }\n _ => $b = $value,\n}",
        "assert_eq!(Point { x: $value, y: $b }, load($value)?);",
    )


@pytest.mark.parametrize(("opening", "is_excused"), [("dsl! {", True), ("{", False)])
def test_a_macro_s_own_syntax_is_not_just_called_an_error(opening, is_excused):
    text = f"fn main() {{ {opening} let a => 1; let b => 2; let c => 3; }} }}"
    [analysis] = analyse_batch([Content.of(text, "rust")])
    assert analysis.problem.startswith("syntax error")
    assert ("a macro's own syntax" in analysis.problem) == is_excused
