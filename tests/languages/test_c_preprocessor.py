import random
import re
import shutil
import subprocess

import pytest

from indexer.analysis.code import analyse_code, code_stream
from indexer.analysis.syntax.source import code_bytes
from indexer.languages.c.grammar import GRAMMAR
from tests.languages.reading import statements, symbols

WORK = "\n".join(f"  total += step{number}(total, {number}) * weights[{number}];" for number in range(2, 12))


def code_of(text):
    return re.sub(r"\s", "", code_bytes(text, GRAMMAR).decode())


def calls_in(text):
    [analysis] = analyse_code([text], GRAMMAR)
    assert not analysis.problem
    return set(re.findall(r"CALL:(\w+)", " ".join(statements(text, GRAMMAR))))


MACROS = [
    ("#define A 1\n#define B A + A\nB", "1+1"),
    ("#define F(x, y) y(x)\nF((1, 2), g)", "g((1,2))"),
    ("#define F(x) [x]\n#define G F\nG(F(1)) F;", "[[1]]F;"),
    ("#define x x + 1\n#define f(a) f(a)\nx f(2)", "x+1f(2)"),
    ("#define J(a, b) a ## b\n#define ab 3\nJ(wh, ile) J(a, b)", "while3"),
    ('#define S(a) #a\nS(g("x"))', r'"g(\"x\")"'),
    ("#define P(f, ...) g(f, ##__VA_ARGS__)\nP(1) P(1, 2, 3)", "g(1)g(1,2,3)"),
    ("#define P(all...) g(all)\n#define N() 4\nP(1, N())", "g(1,4)"),
    ("#define A 1 /* one */ + \\\n 2\n\"A\" 'A' A\n#undef A\nA", "\"A\"'A'1+2A"),
    ("#define F(x) x\nF(1 // )\n)", "1"),
    ("# /**/ define A 1\n%:define B 2\nA B wh\\\nile", "12while"),
    ("#if 0\na\n#if 1\nb\n#endif\n#elif 1\nc\n#else\nd\n#endif", "c"),
    ("#define V 2\n#if V > 1 && !defined(V)\na\n#elif (V == 2) || X\nb\n#else\nc\n#endif", "b"),
    ("#define ON\n#ifdef ON\n#define A 1\n#else\n#define A 2\n#endif\nA", "1"),
    ("#ifdef LOCAL\n#define say(x) g(x)\n#else\n#define say(x)\n#endif\nint main() {say(1);}", "intmain(){;}"),
]


@pytest.mark.parametrize(("text", "expected"), MACROS)
def test_expansion(text, expected):
    assert code_of(text) == expected
    assert code_bytes(text, GRAMMAR).count(b"\n") == text.count("\n") + 1


@pytest.mark.skipif(not shutil.which("cpp"), reason="needs a C preprocessor")
@pytest.mark.slow
def test_a_compiler_agrees():
    for text, expected in MACROS:
        done = subprocess.run(["cpp", "-P"], input=text + "\n", capture_output=True, text=True, check=True)
        assert re.sub(r"\s", "", done.stdout) == expected


@pytest.mark.slow
def test_macros_that_rename_change_nothing():
    plain = 'int f(int n) { for (int i = 0; i < n; i++) { if (i % 3) printf("%d", i * i); } return n; }'
    for seed in range(10):
        rng, lexemes = random.Random(seed), re.findall(r'"[^"]*"|\w+|\+\+|\S', plain)
        names = {lexeme: f"M{place}" for place, lexeme in enumerate(lexemes) if rng.random() < 0.6}
        head = "".join(f"#define {name} {lexeme}\n" for lexeme, name in names.items())
        assert symbols(head + " ".join(names.get(each, each) for each in lexemes), GRAMMAR) == symbols(plain, GRAMMAR)


def test_a_small_dead_section_is_dropped():
    disguised = "int f(int a) {\n g(a);\n#if 0\n h(a); isn't code\n#endif\n return a;\n}"
    assert symbols(disguised, GRAMMAR) == symbols("int f(int a) { g(a); return a; }", GRAMMAR)


@pytest.mark.parametrize(
    "text",
    [
        f"#if 0\nvoid f() {{\n{WORK}\n}}\n#endif",
        f"void f() {{\n#if 0\n{WORK}\n#endif\n}}",
        f"#if 0\nvoid f() {{\n{WORK}\n}}",
        "void f() {\n#ifdef FROM_THE_MAKEFILE\n step5();\n#else\n g();\n#endif\n}",
        "void f() {\n#if 2 - 1 * 2 + 1\n step5();\n#endif\n}",
        "#ifndef EOF\n#define HIDE\n#endif\nvoid f() {\n#ifndef HIDE\n step5();\n#endif\n}",
        "void f() {\n#ifdef A\n if (a) {\n#else\n if (step5()) {\n#endif\n g(); }\n}",
        "#define TWICE(x) (step5(x) + 1)",
        "#define BODY \\\n" + WORK.replace("\n", " \\\n") + "\nint main() {}",
        f"#define SKIP(x)\nvoid f() {{ SKIP(({{ {WORK} }})); }}",
        "#ifdef NEVER\n#define printf(x)\n#endif\nint main() { printf(step5()); }",
    ],
)
def test_no_code_hides(text):
    assert "step5" in calls_in(text)


def test_a_programs_unused_short_macros_are_not_its_code():
    assert symbols("#define SQ(x) ((x) * (x))\nint main() { g(); }", GRAMMAR) == symbols("int main() { g(); }", GRAMMAR)


@pytest.mark.parametrize(
    "head",
    [
        "#define M0 x\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60)) + "#define BOMB M60\n",
        "#define D(x) x x\n#define BOMB " + "D(" * 50 + "1" + ")" * 50 + "\n",
        "".join(f"#define M{n + 1} M{n}\n" for n in range(2000)) + "#define BOMB M2000\n",
    ],
)
@pytest.mark.slow
def test_expansion_is_bounded_and_spares_other_macros(head):
    text = f"{head}#define SAY g\nint main() {{ {'BOMB; ' * 300} SAY(1); }}"
    assert len(code_bytes(text, GRAMMAR)) < 20 * len(text) + 100_000
    assert code_of(text).endswith("g(1);}")


def test_tokens_from_a_macro_stand_at_its_use():
    text = "#define UPTO(i, n) for (int i = 0; i < n; i++)\nvoid f() { UPTO(k,\n 9) g(k); }"
    assert statements(text, GRAMMAR)[2:4] == ["LOOP LESS UPTO(k,\n 9) UPTO(k,\n 9)", "CALL:g k"]


@pytest.mark.slow
def test_any_text_keeps_its_lines_and_positions():
    pieces = [
        *(
            "#define ",
            "#if 0",
            "#ifdef A",
            "#if (",
            "#else",
            "#elif A",
            "#endif",
            "#undef ",
            "#include <a> ",
            "##",
            "#",
        ),
        *("A", "B", "F(x)", "F(", "x", ",", ")", "(", "{", "}", ";", " ", "...", '"', "'", "/*", "*/", "//", "é", WORK),
        *("\\\n", "\n", "\n", "\n", "\n#define F(x) ", "\n#define A "),
    ]
    rng = random.Random(1)
    texts = ["".join(rng.choices(pieces, k=rng.randrange(30))) for _ in range(300)]
    for text in texts:
        edges = [edge for replacement in GRAMMAR.replacements(text) for edge in replacement[:2]]
        assert edges == sorted(edges), text
        assert code_bytes(text, GRAMMAR).count(b"\n") == text.count("\n") + 1, text
    assert len(code_stream(texts, GRAMMAR).kind)


def test_aliases_from_a_header_are_known_by_their_places():
    plain = "int f(int n) { for (int i = 0; i < n; i++) { if (i % 3) g(i); else { h(n); } } return n * f(n - 1); }"
    disguised = plain
    for word, alias in {
        "{": "OPEN",
        "}": "SHUT",
        "for": "EACH",
        "if": "WHEN",
        "else": "OR_NOT",
        "return": "ANSWER",
    }.items():
        disguised = disguised.replace(word, alias)
    found, expected = analyse_code([f'#include "words.h"\n{disguised}', plain], GRAMMAR)
    assert found.kind.tolist() == expected.kind.tolist()
    assert "line 2" in found.problem
