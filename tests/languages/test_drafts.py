import json
from dataclasses import replace

import pytest
from tree_sitter import Language

from indexer.languages.grammar import Pass
from indexer.languages.registry import CODE
from tests.languages.drafts import NOTEBOOK, PYTHON, C
from tests.languages.reading import analysed, statements, symbols


@pytest.mark.parametrize("grammar", [PYTHON, C, *(language.grammar for language in CODE)], ids=lambda g: g.language)
def test_tables_name_only_what_the_parser_has(grammar):
    parser = Language(grammar.tree_sitter())
    places = [place.partition(".") for place in " ".join([*grammar.roles.values(), *grammar.carriers.values()]).split()]
    types = " ".join(grammar.kinds.values()).split()
    assert len(types) == len(set(types))
    assert [name for name in types + [place[0] for place in places] if not parser.id_for_node_kind(name, True)] == []
    assert [field for *_, field in places if field.isidentifier() and not parser.field_id_for_name(field)] == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("a.sort()", ["a CALL:sort"]),
        ("a.b.sort(c.d)", ["a ATTRIBUTE:b CALL:sort c ATTRIBUTE:d"]),
        ('print(f"sum {a + g(b):>3}")', ["CALL:print FORMAT sum  ADD a CALL:g b"]),
        ("def f(a):\n  t = a * 2\n  return g(t)", ["METHOD_NAME:f a", "RETURN CALL:g MULTIPLY a 2"]),
        ("t = g(1)\nprint(t)", ["CALL:print CALL:g 1"]),
        ("f(a if not b else c)", ["CALL:f IF b c a"]),
        ("def f():\n  global n\n  n = g()", ["METHOD_NAME:f", "ASSIGN n CALL:g"]),
        ("def f():\n  return n\nn = g()", ["METHOD_NAME:f", "RETURN n", "ASSIGN n CALL:g"]),
        ("if a:\n  x = f()\nelse:\n  x = g()\nh(x)", ["IF a", "ASSIGN x CALL:f", "ASSIGN x CALL:g", "CALL:h x"]),
        ("def f(self):\n  self.n = self.g()", ["METHOD_NAME:f THIS", "ASSIGN n CALL:g"]),
    ],
)
def test_python(code, expected):
    assert statements(code, PYTHON) == expected


def test_top_level_code_is_a_member_of_its_own():
    analysis = analysed("def f(a):\n  return a\ng(1)\nh(2)\ndef k(a):\n  return a\nif a:\n  g(3)", PYTHON)
    assert analysis.member_size.tolist() == [0, 4, 4, 4, 4]
    assert analysis.language == "python"


def test_a_notebook_reads_as_its_script_at_the_notebooks_positions():
    lines = ["def f(a):\n", '    return g(a, "é")']
    cells = [
        {"cell_type": "markdown", "source": ["h(1)"]},
        {"cell_type": "code", "outputs": ["h(2)"], "source": lines},
        {"cell_type": "code", "source": ["f(3)"]},
    ]
    notebook = json.dumps({"cells": cells}, indent=1)
    assert symbols(notebook, NOTEBOOK) == symbols("".join(lines) + "\nf(3)", PYTHON)
    assert statements(notebook, NOTEBOOK) == ["METHOD_NAME:f a", r"RETURN CALL:g a \"\u00e9\"", "CALL:f 3"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("g(&x, *p);", ["CALL:g ADDRESS x DEREFERENCE p"]),
        ("g(x & y, x * y);", ["CALL:g BIT_AND x y MULTIPLY x y"]),
        ("p->next->run(s.n);", ["p ATTRIBUTE:next CALL:run s ATTRIBUTE:n"]),
        ("char *t = g(p); h(t);", ["CALL:h CALL:g p"]),
        ("int n; scanf(p, &n);", ["CALL:scanf p ADDRESS n"]),
        ("for (int i = 0; i < n; i++) g(i);", ["ASSIGN i 0", "LOOP LESS i n", "CALL:g i", "INCREMENT i"]),
    ],
)
def test_c(code, expected):
    assert statements(f"static char **f(int *p) {{ {code} }}", C) == ["METHOD_NAME:f p", *expected]


def test_a_global_is_a_member_of_its_own():
    assert analysed("int f(int a) { return a; } int n = g(1);", C).member_size.tolist() == [0, 4, 4]


def test_macros_are_expanded():
    disguised = "#define UNTIL while\n#define MORE a < 9\nvoid f(int a) { UNTIL (MORE) a++; }"
    assert symbols(disguised, C) == symbols("void f(int a) { while (a < 9) a++; }", C)


@pytest.mark.parametrize(
    ("left_out", "plain", "disguised"),
    [
        (Pass.SHORT_FORMS, "a++;", "a = a + 1;"),
        (Pass.CONSTANTS, "g(3, 3);", "int n = 3; g(n, n);"),
        (Pass.DEAD_CODE, "g(a);", "int n = a * 2; g(a);"),
        (Pass.INLINING, "g(h(a));", "int n = h(a); g(n);"),
        (Pass.BRANCHES, "if (a) g(); else h(a);", "if (!a) h(a); else g();"),
        (Pass.COMPARISONS, "g(a < 2);", "g(2 > a);"),
    ],
)
def test_a_language_chooses_its_passes(left_out, plain, disguised):
    plain, disguised = (f"void f(int a) {{ {code} }}" for code in (plain, disguised))
    without = replace(C, passes=Pass.ALL & ~left_out)
    assert symbols(plain, C) == symbols(disguised, C)
    assert symbols(plain, without) != symbols(disguised, without)
