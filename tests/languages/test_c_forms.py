"""The disguises of C and C++, and the code that must not be lost with them."""

from dataclasses import replace

import pytest

from indexer.analysis.code import analyse_code
from indexer.analysis.record import Trait
from indexer.languages.c.grammar import GRAMMAR
from indexer.languages.grammar import Pass
from tests.languages.reading import analysed, statements, symbols

pytestmark = pytest.mark.slow


def in_function(code):
    return f"int f(int a, int n, int *p) {{ {code} }}"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("g(&a, *p);", ["CALL:g ADDRESS a DEREFERENCE p"]),
        ("g(a & n, a * n);", ["CALL:g BIT_AND a n MULTIPLY a n"]),
        ("p->next->run(s.n);", ["p ATTRIBUTE:next CALL:run s ATTRIBUTE:n"]),
        ("char *t = g(p); h(t);", ["CALL:h CALL:g p"]),
        ("for (int i = 0; i < n; i++) g(i);", ["ASSIGN i 0", "LOOP LESS i n", "CALL:g i", "INCREMENT i"]),
        ("int k = 7; g(&k); return k;", ["CALL:g ADDRESS k", "RETURN k"]),
        ("int k = 7; cin >> k; return k;", ["CALL:cin k", "RETURN k"]),
        ("bool ok = false; g(ok); if (ok) h();", ["CALL:g ok", "IF ok", "CALL:h"]),
        ("int &r = p[a]; r = n * 2;", ["ASSIGN DEREFERENCE INDEX p a MULTIPLY n 2"]),
        ("vector<int> v(n); g(v, v);", ["ASSIGN v n", "CALL:g v v"]),
        ("a = ({ g(); n * 2; }); return a;", ["ASSIGN a", "CALL:g", "MULTIPLY n 2", "RETURN a"]),
    ],
)
def test_tokens(code, expected):
    assert statements(in_function(code), GRAMMAR) == ["METHOD_NAME:f a n p", *expected]


@pytest.mark.parametrize(
    "forms",
    [
        ("g(p[a]);", "g(*(p + a));", "g(*((p) + (a)));", "g(p.at(a));"),
        ("g(p + a, p);", "g(&p[a], &p[0]);", "g(&(p[a]), (int *) p);"),
        ("g(*p);", "g(p[0]);", "g(*(p + 0));"),
        ("g(p[a].x);", "g((p + a)->x);", "g((*(p + a)).x);", "g((&p[a])->x);"),
        ("g(x);", "g(this->x);", "g((*this).x);", "g(Outer::x);", "::g(std::move(x));"),
        ("if (p) g();", "if (p != NULL) g();", "if (nullptr != p) g();", "if (p != 0) { g(); }"),
        ("if (!*p) g();", "if (p[0] == '\\0') g();", "if (not *p) g();", "if (*p == false) g();"),
        ("if (a < n) g();", "if (!(a >= n)) g();", "if (a <= n - 1) g();", "if (!!(n > a)) g();"),
        ("g(a < n && !p);", "g(!(a >= n || p != NULL));"),
        ("return a < n;", "if (a < n) { return true; } else return false;", "return a < n ? 1 : 0;"),
        ("if (a) return n; return g();", "return a ? n : g();"),
        ("if (!s.empty()) g();", "if (s.size() > 0) g();", "if (s.length() != 0) g();"),
        ("if (a) g();", "if (a == true) g();", "if ((bool) a) g();"),
        (
            "g(97, 16, 1000000007);",
            "g('a', 0x10, 1e9 + 7);",
            "g('\\141', 1 << 4, 1'000'000'007LL);",
            "g(97u, 020, (1000000007));",
        ),
        ("g(-1, 1);", "g(EOF, true);", "g(-(1), 1.0f);"),
        ('g("ab");', 'g("a" "b");'),
        ("g(sizeof(int));", "g(sizeof *p);", "g(sizeof(struct cell));"),
        ("g(a);", "typedef long ll; g(ll(a));", "using ll = long; g((ll)(a));", "g(int(a));"),
        ("g(a);", "g(a + 0);", "g(a * 1);", "for (int k = 0; k < n; k++) {} g(a);"),
        ("g(a);", "do { g(a); } while (0);", "if (1) g(a);", "const int on = 0; if (on) h(); g(a);"),
        ("g(a);", "(void) n; g(a); a += 0; n = n; if (a < n) {} a + n;", "g(a); return;"),
        ("g(a);", 'int x, y[9]; double z(2); string s = "x"; void h(int b); bool k(Cell c); g(a);'),
        ("int t[9]; g(t, t);", "int t[100] = {0}; g(t, t);", 'char t[9] = ""; g(t, t);', "int t[n]{}; g(t, t);"),
        ("int k = a; k++; g(k);", "int k(a); ++k; g(k);", "register int k{a}; k += 1; g(k);"),
        ('int k; scanf("%d", &k); g(k);', "int k = 0; std::cin >> k; g(k);", 'int k; fscanf(stdin, "%i", &k); g(k);'),
        ('scanf("%d", &p[a]);', 'scanf("%d", p + a);', "cin >> p[a];"),
        ('printf("Sum: %5d\\n", a);', 'cout << "Sum: " << setw(5) << a << endl;'),
        ('printf("*");', "putchar('*');", 'puts("*");', "cout << '*';"),
        ('fprintf(p, "%d", a);', "p << a;"),
        ("g(s.size(), abs(a));", "g(s.length(), std::fabs(a));"),
        ("int (*k)(int) = h; k(a); k(n);", "auto other = h; other(a); other(n);"),
    ],
)
def test_forms_that_read_the_same(forms):
    plain, *others = (symbols(in_function(form), GRAMMAR) for form in forms)
    assert [form for form, other in zip(forms[1:], others, strict=True) if other != plain] == []


@pytest.mark.parametrize(
    "forms",
    [
        ("g(p[a]);", "g(*p + a);", "g(p + a);", "g(*(p - a));"),
        ("if (a) g();", "if (a == 0) g();", "if (a == 1) g();", "if (a > 0) g();"),
        ("g('a');", "g('b');", "g(' ');", "g('\\n');", "g(0.5);", "g(1 / 2);"),
        ('printf("*");', 'printf("+");', 'printf("%d", a);', 'scanf("%d", &a);'),
        ("g(a);", "for (int k = 0; p[a]; a++); g(a);", "for (int k = h(); k; k--); g(a);"),
        ("g(a << n);", "g(a >> n);", "a << n;"),
        ("if (a < n || n > (a * 2)) g();", "if (a < n + 1 || n > (a * 2)) g();"),
    ],
)
def test_forms_that_differ(forms):
    assert len({tuple(symbols(in_function(form), GRAMMAR)) for form in forms}) == len(forms)


@pytest.mark.parametrize(
    "forms",
    [
        ("void f(int *out, int a) { *out = a * 2; }", "void f(int &out, int a) { out = a * 2; }"),
        (
            "int f(int a) { return a % 7; }",
            "int f(int); extern int g(char *s); static inline int f(int a) { return a % 7; }",
            "const int week = 7; int f(int a) { return a % week; }",
            "enum { WEEK = 3 + 4 }; int f(int a) { return a % WEEK; }",
            "int f(int a) { return a % 7; } int main() { return 0; }",
            "static int calls; int f(int a) { calls++; return a % 7; }",
            'extern "C" { int f(int a) { return a % 7; } }',
            "namespace n { template <class T> auto f(T a) noexcept -> T { return a % 7; } }",
            "struct A { int f(int a) const; A() = default; }; int A::f(int a) const { return a % 7; }",
            "typedef struct { int f(int a) { return a % 7; } } A;",
            "using A = struct { int f(int a) { return a % 7; } };",
        ),
        (
            "int main() { g(); }",
            "int main(int argc, char **argv) { g(); return 0; }",
            "main() { g(); return EXIT_SUCCESS; }",
            "struct A { int *junk = new int(4); }; int main() { int *more = new int[2]; g(); }",
            "double junk = 1.5; int main(void) { junk *= 2; g(); }",
        ),
        ("struct A { int x; A(int x) { this->x = x; } };", "class B { int y; public: explicit B(int v) : y(v) {} };"),
        (
            "struct a { int size; struct a *next; }; int f(struct a *p) { return p->next->size; }",
            "typedef struct b { long n, *m; struct b *to; } B; int f(B *q) { return (*q).to->n; }",
        ),
        (
            "int f(struct a *p, int n) { p->x = n; free(p); return f(p, n); }",
            "int delete(struct a *new, int class) { new->x = class; free(new); return delete(new, class); }",
        ),
    ],
)
def test_files_that_read_the_same(forms):
    plain, *others = (symbols(form, GRAMMAR) for form in forms)
    assert [form for form, other in zip(forms[1:], others, strict=True) if other != plain] == []


@pytest.mark.parametrize(
    "code",
    [
        "#include <stdio.h> \nint f(a, s) int a; char *s; { return g(a); }",
        "int f(int a) <% return g(a<:1:>); %>",
        "int f(int a) { typeof(a) b = va_arg(a, char *); switch (b) { case 1 ... 5: return g(a); } }",
        "int f(int a) { int **t = new int *[a]; return g(unsigned long(a), t.operator[](1)); }",
        "class W { Q_OBJECT\npublic slots: int f(int a) { return g(a); } };",
        "int f(int a) {\n<<<<<<< HEAD\n return\u00a0g(a, \u201cx\u201d);\n=======\n>>>>>>> other\n}",
    ],
)
def test_what_the_parser_lacks_is_no_syntax_error(code):
    assert any("CALL:g" in statement for statement in statements(code, GRAMMAR))
    assert analysed(code, GRAMMAR)


def test_what_runs_without_being_named_counts_as_used():
    def loaded(code):
        analysis = analysed(f"{code}\nint main() {{ Used u; sort(u, before); }}", GRAMMAR)
        return [bool(traits & Trait.LOADED) for traits in analysis.member_traits[analysis.member_size > 0][:-1]]

    members = "{ NAME(int a) { g(a); } bool operator<(int a) { return g(a); } int f() { return g(); } };"
    assert loaded("struct Used " + members.replace("NAME", "Used")) == [True, True, False]
    assert loaded("struct Spare " + members.replace("NAME", "Spare")) == [False, False, False]
    assert loaded("int before(int a) { return g(a); } int after(int a) { return g(a); }") == [True, False]


def test_each_method_is_a_member_although_its_class_declares_a_variable():
    sizes = analysed("struct { int f() { return g(); } int h() { return g(); } } both;", GRAMMAR).member_size
    assert len(sizes[sizes > 0]) == 2


def test_a_headers_table_is_kept_although_nothing_there_reads_it():
    assert "TABLE" in statements("static const int t[] = {3, 1, 4, 1, 5, 9, 2, 6};", GRAMMAR)[0]


def test_a_broken_file_changes_no_other_in_its_batch():
    text = "int f(int a) { if (a) { a; } for (int k = 0; k < a; k++) {} return a; } int main() {}"
    assert analyse_code([text, "int ("], GRAMMAR)[0].to_bytes() == analysed(text, GRAMMAR).to_bytes()


def test_code_that_was_commented_out_is_read():
    code = "int f(int a) {\n  g(a);\n  cout << a\n       << endl;\n  return a;\n}\n"
    assert symbols(f"/*\n{code}*/", GRAMMAR) == symbols(code, GRAMMAR)
    assert symbols("".join(f"// {line}\n" for line in code.splitlines()), GRAMMAR) == symbols(code, GRAMMAR)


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
    without = replace(GRAMMAR, passes=Pass.ALL & ~left_out)
    assert symbols(plain, GRAMMAR) == symbols(disguised, GRAMMAR)
    assert symbols(plain, without) != symbols(disguised, without)
