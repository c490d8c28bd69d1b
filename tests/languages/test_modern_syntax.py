"""Valid code, new or unusual, is not listed as faulty, and the code after it still counts."""

import pytest

from indexer.languages.registry import language_named
from tests.languages.reading import analysed, statements

VALID = {
    "javascript": (
        "class A { static #p = 1; accessor x = 1; has(o) { return #p in o } }",
        'import defer * as n from "a"; export { default } from "a" with { type: "json" };',
        "a ??= b?.[1]; for await (const a of b) {} try {} catch {}",
        'x = <a href="?d=e&f=g">Salt & pepper {a} & Q&A (new) &amp; more</a>;',
    ),
    "typescript": (
        "abstract class C<in out T> { static accessor q = 1; declare y: 1 }",
        'export type * as n from "a"; let b: import("a").B<C>[]; f<typeof import("a")>(<T>y);',
        "for (using x of y) {} const x = a satisfies B;",
    ),
    "tsx": ("const f = <T,>(a: T & U) => <A<string> b={a as D}>Save & exit</A>;",),
    "html": ("const rows = {{ rows | tojson }};\n{% if late %}\nf(<%= id %>);\n{% endif %}",),
    "csharp": (
        "class A(int q) { public required int X { get => field; init; } }",
        'var s = $$"""\n {{a}} {b}\n """; int[] r = [.. a, 1]; a?.b = x is [1, .., var l];',
        "static class E { extension(string s) { public bool B => true; } }",
        "class A {\n#if X\n void F(int a) {\n#else\n void F() {\n#endif\n } }",
    ),
    "kotlin": (
        "class A {fun f() = 1}\nclass B { companion object { const val C = 1 } }",
        "fun f() {\n when (x) {\n  is A if x.y -> 1\n  else if (z) -> 2\n }\n}",
        'context(l: Logger) fun f() = $$"a $$b"',
        "fun f() {\n val set = g()\n set.add(1)\n open.clear()\n open = set\n if (a) b(); else c()\n}",
    ),
    "go": ("func f[T ~int | ~string](a T) { for range 9 { g(new(a + 1), new(3), new([]T)) } }",),
    "rust": (
        "fn f() { let Some(a) = b else { return }; if let A = b && c {} }",
        'unsafe extern "C" { pub safe fn a(); }',
        'fn f() { println!("{:>w$} {{a}}", a, w = 3); assert!(matches!(a, B(c) if c > 1), "a {b}"); }',
    ),
}
LAST = {
    "csharp": "class Z { void Z() { last(); } }",
    "kotlin": "fun z() { last() }",
    "go": "func z() { last() }",
    "rust": "fn z() { last(); }",
}


@pytest.mark.parametrize(("language", "code"), [(language, code) for language in VALID for code in VALID[language]])
def test_valid_code_has_no_syntax_error(language, code):
    grammar, text = language_named(language).grammar, f"{code}\n{LAST.get(language, 'last();')}"
    assert not analysed(text, grammar).problem
    assert statements(text, grammar)[-1] == "CALL:last"
