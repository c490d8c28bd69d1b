import textwrap

import pytest

from indexer.analysis.code import analyse_code
from indexer.analysis.lexemes import LexemeKind
from indexer.languages.java.grammar import GRAMMAR as JAVA
from tests.analysis.test_lexemes import typed
from tests.analysis.test_parsing import EXAMPLES, stored
from tests.languages.reading import statements, symbols

BODY = """Queue<String> waiting = new Queue<>();
// The first in line leaves first.
waiting.add("a", // on the left
    "b");

for (int i = 0; i < 3; i++)
    check(waiting.size() + i);"""
METHOD = "int twice(int a) { return a * 2; }"


def as_lines(code):
    return textwrap.indent(code, "// ")


def as_block(code):
    return f"/*\n{code}\n*/"


def with_margin(code):
    return f"/*\n{textwrap.indent(code, ' * ')}\n */"


def in_method(code):
    return f"class T {{ void m() {{\nbefore();\n{code}\nafter();\n}} }}"


@pytest.mark.parametrize("commented", [as_lines, as_block, with_margin, lambda code: as_block(as_lines(code))])
@pytest.mark.parametrize(
    ("place", "code"), [(in_method, BODY), ("class T {{\n{}\n}}".format, METHOD), (str, in_method(BODY))]
)
def test_commented_out_code_reads_as_it_does_uncommented(commented, place, code):
    assert stored(place(commented(code))) == stored(place(code))


@pytest.mark.parametrize("text", [text for text in EXAMPLES if not analyse_code([text], JAVA)[0].problem])
def test_a_whole_file_in_line_comments(text):
    assert stored(as_lines(text)) == stored(text)


@pytest.mark.parametrize("commented", [as_lines, as_block])
def test_prose_among_the_code_stays_a_comment(commented):
    text = in_method(commented("My first try (slow):\nf(1);\nthen we go on\nf(2);\nf(3);\nDone."))
    assert symbols(text, JAVA) == symbols(in_method("f(1); f(2); f(3);"), JAVA)
    assert "then we go on" in " ".join(typed(text, LexemeKind.COMMENT))


def test_a_broken_paragraph_does_not_hide_the_others():
    text = in_method(as_lines("if (a) {\n\nf(1);\nf(2);\nf(3);"))
    assert symbols(text, JAVA) == symbols(in_method("f(1); f(2); f(3);"), JAVA)


@pytest.mark.parametrize(
    "text",
    [
        in_method("// print(a);\n// print(b);"),
        in_method("// First sort the list;\n// then walk over all of it;\n// and stop at the end;"),
        in_method("f(a,\n// g(1);\n// g(2);\n// g(3);\nb);"),
        in_method("if (a)\n// g(1);\n// g(2);\n// g(3);\nf();"),
        "class T {\n// g(1);\n// g(2);\n// g(3);\n}",
        "class T {\n/** Use it so:\n * T a = f();\n * T b = g();\n * T c = h();\n */\nvoid m() {} }",
    ],
)
def test_other_comments_stay_comments(text):
    code = " ".join(typed(text, LexemeKind.OTHER, LexemeKind.IDENTIFIER, LexemeKind.LITERAL))
    assert not any(word in code for word in ("print", "walk", "g ("))
    assert symbols(text, JAVA) == symbols(code, JAVA)


def test_a_string_is_no_comment():
    text = in_method('f("""\n// g(1);\n// g(2);\n// g(3);\n""");')
    assert len(statements(text, JAVA)) == 4


def test_positions_are_kept_and_only_the_marks_are_comments():
    text = "class É {\n// " + METHOD + "\n}"
    assert statements(text, JAVA) == ["METHOD_NAME:twice a", "RETURN MULTIPLY a 2"]
    assert typed(text, LexemeKind.COMMENT) == ["//"]


def test_an_error_elsewhere_is_still_reported():
    [commented, plain] = analyse_code([in_method(code) + " class B { int }" for code in (as_lines(BODY), BODY)], JAVA)
    assert commented.problem
    assert commented.to_bytes() == plain.to_bytes()
