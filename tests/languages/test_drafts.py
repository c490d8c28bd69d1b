from dataclasses import replace

import pytest
from tree_sitter import Language

from indexer.languages.grammar import Pass
from indexer.languages.registry import CODE
from tests.languages.drafts import C
from tests.languages.reading import analysed, statements, symbols


@pytest.mark.parametrize("grammar", [C, *(language.grammar for language in CODE)], ids=lambda g: g.language)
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
