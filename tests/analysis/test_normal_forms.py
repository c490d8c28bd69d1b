import pytest

from indexer.analysis.code import analyse_code
from indexer.analysis.record import Trait
from indexer.analysis.views import tokens_of, without_names
from indexer.languages.java.grammar import GRAMMAR as JAVA


def symbols(members):
    [analysis] = analyse_code([f"class T {{ {members} }}"], JAVA)
    assert not analysis.problem
    return without_names(tokens_of([[analysis]])).tolist()


def body(statements):
    return symbols(f"void m(int a, int b, int[] c, boolean p) {{ {statements} }}")


@pytest.mark.parametrize(
    ("plain", "disguised"),
    [
        ("for (int i = 0; i < a; i++) f(i);", "int k = 0; while (a > k) { f(k); k = k + 1; }"),
        ("while (a < b) a *= 2;", "for (; a < b; ) { a = a * 2; }"),
        ("while (a < b) { a++; }", "do { a += 1; } while (a < b);"),
        ("if (a < b) f(a); else g(b, 1);", "if (a >= b) { g(b, 1); } else { f(a); }"),
        ("if (a == 1) f(a); else g(b, 1);", "if (!(1 == a)) g(b, 1); else f(a);"),
        ("if (a != b) f(a); else g(b, 1);", "boolean same = a == b; if (same) g(b, 1); else f(a);"),
        ("if (!p) f(a);", "if (p == false) f(a);"),
        ("f(c[a + b] * 2);", "int sum = a + b; int cell = c[sum]; final long twice = (long) cell * 2; f(twice);"),
        ("f(a * b); g(a * 3, 3);", "int n = 3; int x = 0; x = a * b; f(x); g(a * n, n);"),
        ("f(a);", "int u = a + 1, v; int w = u * 2; w++; String s = new String(); f(a);"),
        ("f(a);", "boolean debug = false; if (debug) { g(1, 2); } if (true) f(a);"),
        ("f(a + 1);", "Integer boxed = Integer.valueOf(a + 1); f(boxed.intValue());"),
        ("f(a /* sum */ + // of both\n b);", "this.f(((a) + (b)));"),
    ],
)
def test_equivalent_code_has_the_same_tokens(plain, disguised):
    assert body(plain) == body(disguised)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("f(a + b);", "f(a - b);"),
        ("a += b; f(a);", "a *= b; f(a);"),
        ("if (a < b) f(a); else g(b, 1);", "if (a < b) g(b, 1); else f(a);"),
        ("f(1);", "f(-1);"),
        ("int unused = next();", ""),
        ("c[0] = a;", ""),
        ("f(Math.max(a, b));", "f(Math.min(a, b));"),
    ],
)
def test_different_code_keeps_different_tokens(one, other):
    assert body(one) != body(other)


@pytest.mark.parametrize("value", ["Log.get()", "Log.class", "(Log) this.get()"])
def test_a_value_without_tokens_is_not_inlined_into_its_own_use(value):
    assert len(body(f"Log log = {value}; Task task = () -> use(log); run(task);")) > len(body("run(a);"))


def test_a_constant_field_reads_as_its_value():
    assert symbols("static final int N = 42; int m(int a) { return a % N; }") == symbols(
        "int m(int a) { return a % 42; }"
    )


def test_a_field_that_other_files_could_read_is_not_dead():
    write = "int seen; void m(int a) { seen = a * 2; }"
    assert len(symbols(write)) > len(symbols("private " + write))


@pytest.mark.parametrize(
    ("method", "routine"),
    [
        ("int getAge() { return age; }", True),
        ("void setAge(int age) { this.age = age; }", True),
        ("public int hashCode() { return 31 * age + 7; }", True),
        ('void later() { throw new UnsupportedOperationException("not yet"); }', True),
        ("int number() { return Integer.parseInt(reader.readLine()); }", True),
        ("int older() { return age + 1; }", False),
        ("void show() { System.out.println(Integer.parseInt(reader.readLine())); }", False),
    ],
)
def test_routine_methods_are_marked(method, routine):
    [analysis] = analyse_code([f"class T {{ {method} }}"], JAVA)
    assert bool(analysis.member_traits[-1] & Trait.ROUTINE) is routine
