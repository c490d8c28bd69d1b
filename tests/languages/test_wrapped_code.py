"""Code in a macro, an executed text or a template reads as code, and what is no code stays as it is."""

import random

import pytest

from indexer.analysis.syntax.source import character_offsets, code_bytes
from indexer.languages.javascript.grammar import GRAMMAR as JAVASCRIPT
from indexer.languages.rust.grammar import GRAMMAR as RUST
from indexer.languages.vue.expressions import code_in
from tests.languages.reading import symbols

SAME = [
    (JAVASCRIPT, r'eval("if (a)\n f(\"b\", \x31)")', 'if (a) f("b", 1)'),
    (JAVASCRIPT, "g(new Function('a', 'b', 'return a * b'))", "g(function (a, b) { return a * b })"),
    (RUST, "macro_rules! f { ($a:expr, $($b:expr),*) => { $(g($a + $b);)* }; }", "fn f(a: T, b: T) { g(a + b); }"),
    (RUST, 'fn f() { m![1, |a| g(a, ")")]; }', 'fn f() { m(1, |a| g(a, ")")); }'),
    (RUST, "m! { fn f() { g('}'); } // }\n}", "fn f() { g('}'); }"),
    (RUST, "mod a { m!(|b| b + 1); }", "mod a { fn f() { f(|b| b + 1) } }"),
]
UNTOUCHED = [
    (JAVASCRIPT, 'let a = ""; eval(a); eval(`${a} + ${b}`); eval("1 + " + a); page.eval("a"); isFunction("a")'),
    (RUST, 'fn f() { json!({"a": 1}); matches!(a, 1 if b); html! { <p>{ a }</p> } if !(a | b) {} } // m! { a; }'),
    (RUST, "select! { a = b => {} } macro_rules! m { ($a:tt) => { 1 $a 2 $a } }"),
]


@pytest.mark.parametrize(("grammar", "wrapped", "plain"), SAME)
def test_it_reads_as_it_does_outside(grammar, wrapped, plain):
    assert symbols(wrapped, grammar) == symbols(plain, grammar)


@pytest.mark.parametrize(("grammar", "text"), UNTOUCHED)
def test_values_and_a_macros_own_syntax_stay(grammar, text):
    assert list(grammar.replacements(text)) == []


def test_each_byte_of_damaged_code_has_a_place():
    chance = random.Random(0)
    for grammar, text, _ in SAME * 100:
        for _ in range(3):
            place = chance.randrange(len(text))
            text = text[:place] + chance.choice(["", "é", *"(){}\"'\\$"]) + text[place + chance.randrange(2) :]
        assert len(character_offsets(text, grammar)) == len(code_bytes(text, grammar))


def test_a_templates_long_expressions_keep_their_lines():
    long = " + ".join(["a.b"] * 20)
    template = f'<template>\n<p :a="b" title="{long}">{{ {long} }}\n{{{{ {long} }}}}</p>\n<!-- {{{{ {long} }}}} -->\n'
    code = code_in(template + f'<p v-if="{long}"/></template>\n<script>f()</script><style>p {{ {long} }}</style>')
    assert code.split("\n") == ["", "", f"( {long} );", "", f"({long});", "f()"]
