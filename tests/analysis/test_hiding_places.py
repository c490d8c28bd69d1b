"""No code is invisible."""

import pytest

from indexer.analysis.code import analyse_code
from indexer.analysis.record import Trait
from indexer.analysis.views import tokens_of, without_names
from indexer.languages.java.grammar import GRAMMAR as JAVA
from tests.languages.reading import analysed, statements, symbols

STEP = "for (int i = 0; i < c.length; i++) c[i] += i * c[0];"
WORK = " ".join([STEP] * 4)


def holds(text, code):
    """Whether the statements' tokens stand together in the text."""
    wanted = symbols(f"class T {{ {{ {code} }} }}", JAVA)
    found = without_names(tokens_of([analyse_code([text], JAVA)])).tolist()
    return len(wanted) > 10 and any(found[start : start + len(wanted)] == wanted for start in range(len(found)))


@pytest.mark.parametrize(
    "hidden",
    [
        "@interface A { class B { void m() { % } } }",
        "@interface A { Runnable R = () -> { % }; }",
        "enum E { A { void m() { % } } }",
        "enum E { A(() -> { % }) }",
        "class A { void m() { assert new Object() { boolean f() { % return true; } }.f(); } }",
        "class A { private Runnable r = () -> { % }; }",
        "class A { void m() { Object o = new Object() { { % } }; } }",
        "class A { void m() { int unused = switch (0) { default -> { % yield 0; } }; } }",
        "class A { void m() { if (false); else { % } } }",
        "class A { void m() { if (false); else here: { % } } }",
        "class A { static boolean on = false; void m() { if (on) { % } } }",
        "class A { static boolean on = false; void m() { boolean go = on; if (go) { % } } }",
        "class A { void m() { do { % } while (false); } }",
        "/*\n======= */ class A { void m() { % } } /* */",
        "/*\n<<<<<<< HEAD */\nclass A { void m() { % } }\n/*\n>>>>>>> x\n*/",
        'class A { String s = """\n======= """; void m() { % } String t = """\n"""; }',
        "class A { L<L<L<L<L<L<L<T\n>>>>>>> m() { % } }",
        "class A { void m() {\n======= %\n} }",
        "/*\n======= */ class A { void m() { % } } /* */ class Broken { int }",
        "class A { /* *\u200b/ // */ void m() { % }\n}",
        "class A { /* \\u002a\u200b/ // */ void m() { % }\n}",
        'class A { String s = """\n""\u200b"; /* """; void m() { % } /* */ }',
        "class A { /* \\u002a\\u002f void m() { % } /* */ }",
        "class A { void m() { // \\u000d %\n} }",
        "class A { void \\ud835\\udc00() { % } }",
        "import a.b\nclass A { void m() { % } }",
        "class A extends B< { void m() { % } }",
        "class A { void m() throws { % } }",
        "class A { void f() { g(; } } } void m() { % } }",
        "class A { char c = '; void m() { % } }",
        "class A { /* open\n void m() { % } }",
        'class A { String s = """\n open;\n void m() { % } }',
        "Runnable r = () -> { % }; void main() {}",
    ],
)
def test_code_is_seen_wherever_it_stands(hidden):
    assert holds(hidden.replace("%", STEP), STEP)


@pytest.mark.parametrize("stray", ["@B(", "int a = f(", "int[] a = {"])
def test_a_stray_bracket_costs_only_its_line(stray):
    assert holds(f"class A {{\n{stray}\nvoid m() {{\n{WORK}\n}}\nvoid n() {{ {WORK} }}\n}}", WORK)


def test_a_long_branch_is_seen_although_it_never_runs():
    assert holds(f"class A {{ void m() {{ if (false) {{ {WORK} }} }} }}", WORK)


@pytest.mark.parametrize("unseen", "\u200b\u2060\xad\x01\x7f\x9f\u180e\u206a\ufe0f\U000e0041")
def test_invisible_characters_change_nothing(unseen):
    text = f"class A {{ void m() {{ {STEP} }} }}"
    spoilt = text.replace("for", f"f{unseen}or").replace("length", f"len{unseen}gth")
    assert analysed(spoilt, JAVA).to_bytes() == analysed(text, JAVA).to_bytes()


def test_the_name_of_a_generated_method_hides_no_algorithm():
    assert not analysed(f"class A {{ int hashCode() {{ {STEP} return 1; }} }}", JAVA).member_traits[-1] & Trait.ROUTINE


def test_asserts_and_default_values_are_code():
    assert statements('class A { { assert f(1) : "no"; } } @interface B { int n() default 3; }', JAVA) == [
        'ASSERT CALL:f 1 "no"',
        "METHOD_NAME:n 3",
    ]


def test_annotations_are_a_member_beside_an_unchanged_method():
    plain = analysed("class A { int m(int a) { int b = (int) a + 1; return f(b, b); } }", JAVA)
    text = 'class A { @Override @Q(v = "x") int m(@P(1) int a) { @S("u") int b = (@N(2) int) a + 1; return f(b, b); } }'
    assert statements(text, JAVA)[:4] == [
        'ATTRIBUTE:Q ATTRIBUTE:v "x"',
        "ATTRIBUTE:P 1",
        'ATTRIBUTE:S "u"',
        "ATTRIBUTE:N 2",
    ]
    annotated = analysed(text, JAVA)
    assert annotated.member_size.tolist() == [0, 9, len(plain.kind)]
    assert annotated.spelling[9:].tolist() == plain.spelling.tolist()
    assert annotated.member_traits[1] == Trait.LOADED


@pytest.mark.parametrize(
    "newer",
    [
        "import module java.base; class A { void m() { % } }",
        "class A { A(int n) { if (n < 0) throw new E(); super(n, 1); % } }",
        "class A { A() { int n = f(); /* late */ // too\n this(n); % } }",
        "class A { void m() { if (o instanceof B.C(int x, a.b.D.E(var y, _))) { % } } }",
        "class A { void m() { if (o instanceof B.C<T>(final int x)) { % } } }",
        "class A { void m() { switch (o) { case final B.C(int x) when x > 1 -> { % } case null, default -> {} } } }",
        "class A { void m() { switch (o) { case final String s: % } } }",
        "class A { void m() { switch (o) { case B _, C.D _, E _ -> { % } } } }",
        "class A { void m() { switch (o) { case B(_), C(int _), D _ -> { % } } } }",
        "class A { void m() { switch (o) { case int n when n > 0 -> { % } case E.ONE -> {} } } }",
        "class A { void m() { for (var _ : a) try (var _ = f(_ -> 1, (_, _) -> 2)) { % } catch (E _) {} } }",
        "sealed interface S permits A.B {} non-sealed class A { void m() { record R(int a) {} enum E {} % } }",
        "import module java.base; private static int[] c = f(); <T> void main() { % }",
    ],
)
def test_newer_java_is_read_in_full_without_a_notice(newer):
    analysed(newer.replace("%", STEP), JAVA)
    assert holds(newer.replace("%", STEP), STEP)


def test_a_file_without_a_class_reads_as_if_it_had_one():
    members = "int[] c = f(); int n = g(); void main() { h(c); }"
    assert symbols(members, JAVA) == symbols(f"class A {{ {members} }}", JAVA)
