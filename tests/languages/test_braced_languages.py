"""Single cases for JavaScript and its family, C#, Kotlin, Go and Rust."""

import pytest

from indexer.languages.registry import language_named
from tests.languages.reading import analysed, statements, symbols

SAME = [
    ("javascript", "const f = async (a) => g(a, 'x')", 'export async function h(b) { return await g(b, "x"); }'),
    ("javascript", "exports.f = function (a) { return g(a) }", "function f(a) { return g(a) }"),
    ("javascript", "class A { f = (a) => { this.g(a) } }", "class B { h(b) { this.g(b); } }"),
    ("javascript", "function f(a) { g({ a }) }", 'function f(b) { g({ "a": b }) }'),
    ("javascript", "function f({ a, b }) { a(b) }", "function f({ a: c, b: d }) { c(d) }"),
    ("javascript", "const [a, setA] = u(); setA(a); setA(1)", "const [b, put] = u(); put(b); put(1)"),
    ("javascript", "function f() { return g(N) } const N = 4", "function f() { return g(4) }"),
    ("javascript", 'const fs = require("fs"); fs.f()', 'import fs from "fs"; fs.f()'),
    ("javascript", "x = <p a='b'>\n  one\n  two <br />\n</p>", 'x = (<p a={"b"}>one two{" "}<br></br></p>);'),
    ("javascript", "x = [[1, 'a'], [2, 'b'], [3, 'c'], [4, 'd']]", 'x = [[1,"a"],[2,"b"],[3,"c"],[4,"d"],]'),
    (
        "javascript",
        "function f() {\n// const a = g()\n// h(a, a)\n// k()\n}",
        "function f() { let a = g(); h(a, a); k() }",
    ),
    ("csharp", "class A { int P => f(q); }", "class B { private int R { get { return this.f(q); } } }"),
    ("csharp", "namespace N; class A { void F() => G(1); }", "namespace M { class B { void H() { G(n: 1); } } }"),
    ("csharp", "F(a is not null, new[] { 1, b });", "F(a != null, [1, b]);"),
    ("csharp", "#region a\nF(1);\n#endregion\n#if A\nG();\n#else\nH();\n#endif", "F(1); G(); H();"),
    ("kotlin", "fun f() { if (!a.b()) c() else d(1) }", "fun g() { if (a.b()) { d(1) } else { c() } }"),
    ("kotlin", "class A { val p get() = f(q) }", "class B {\n private fun r(): Int {\n return this.f(q)\n }\n}"),
    ("go", "func (t *T) f() { t.g(t.n) }", "func (self Other) h() { self.g(self.n) }"),
    ("go", 'func f() { g(fmt.Sprintf("a%sb", s)) }', 'func f() { g("a" + s + "b") }'),
    ("rust", "fn f(a: u8) -> S { S { a, b: g(&a) } }", "pub fn h(c: u16) -> Self { return Self { a: c, b: g(c) }; }"),
    ("rust", "fn f() { g(|x| h(x)); }", "/// A remark.\nfn f() { g(|y: u8| { return m::h(y); }); }"),
]
KEPT = [
    ("javascript", "function f(l) { const t = l[7]; l.map(t => t); g(t) }"),
    ("javascript", "function f() { function g() { h(t) } const t = l[7]; g() }"),
    ("javascript", "function f() { if (a) { var t = l[7] } g(t) }"),
    ("javascript", "function f() { let x; if (a) x = true; if (x) g(); else h(7) }"),
    ("javascript", "function f() { const g = l[7]; g(); g() }"),
    ("javascript", "export const t = { a: l[7] }"),
    ("javascript", "const t = require(folder + 7)"),
    ("javascript", "x = <A b={c => d(7)} />"),
    ("javascript", "t`a ${l[7]}`"),
    ("typescript", "namespace N { export enum E { A = 7 } }"),
    ("csharp", "int n = 0; Parse(s, out n); if (n == 0) G(); else H(new int[7]);"),
    ("csharp", "var q = from a in b where a > 7 select a; F(q);"),
    ("csharp", "class A(int q) : B(q * 7) { }"),
    ("kotlin", 'fun f() {\n val t = l[7]\n g("a $t")\n}'),
    ("kotlin", "package a\nval t = l[7]"),
    ("kotlin", "fun f() {\n when (x) {\n  is A if x.y > 7 -> 1\n }\n}"),
    ("go", "func f() { var x bool; if a { x = true }; if x { g() } else { h(7) } }"),
    ("go", "func f() int { r := l[7]; if r := g(); r > 1 { h(r) }; return r }"),
    ("go", "package a\nvar t = l[7]\n// f(1)\n// g(2)\n// h(3)\nfunc k() {}"),
    ("go", "func f() { t := l[7]; t[i](x) }"),
    ("rust", "fn f() -> u8 { let r = l[7]; if let Some(r) = g() { h(r); } r }"),
    ("rust", "fn f() { let t = l[7]; let t = t + u; g(t, t); }"),
    ("rust", 'fn f() { let t = l[7]; println!("{t:?}"); }'),
    ("rust", "fn f() { let t = l[7]; unknown! { a => t } }"),
]


def grammar_of(language):
    return language_named(language).grammar


@pytest.mark.parametrize(("language", "one", "other"), SAME)
def test_two_forms_read_the_same(language, one, other):
    assert symbols(one, grammar_of(language)) == symbols(other, grammar_of(language)) != []


@pytest.mark.parametrize(("language", "code"), KEPT)
def test_code_that_counts_is_kept(language, code):
    assert symbols(code, grammar_of(language)) != symbols(code.replace("7", "8"), grammar_of(language))


@pytest.mark.parametrize("language", ["typescript", "tsx", "vue"])
def test_types_add_nothing(language):
    plain = "class A { n = f(); g(a, b = 1) { const c = h(a); return k(c.d, c, b, this.n) } }"
    typed = """
        import type { T } from "t";
        interface I { n: number; g(a: T): void }
        type U<V> = V[] | null;
        export abstract class A<V> extends B<V> implements I {
            private readonly n: number = f();
            abstract m(): void;
            public g<W>(a: T, b: number = 1): U<W> { const c: T = h<T>(a as T); return k(c!.d, c, b, this.n) }
        }"""
    assert symbols(typed, grammar_of(language)) == symbols(plain, grammar_of("javascript"))


def test_an_element_is_code():
    code = 'x = <List size="2" onPick={pick}>Total {sum(a)}</List>'
    assert statements(code, grammar_of("javascript")) == [
        "ASSIGN x",
        'NEW ATTRIBUTE:size "2" ATTRIBUTE:onPick pick',
        "Total ",
        "CALL:sum a",
    ]


def test_a_listener_is_a_member_of_its_own():
    analysis = analysed("f(1); g(2); on('a', () => { function h() { k() } h() }); m(3)", grammar_of("javascript"))
    assert analysis.member_size.tolist() == [0, 4, 6, 2]
