import pytest

from indexer.analysis.code import analyse_code, code_stream
from indexer.analysis.record import Analysis
from indexer.analysis.views import tokens_of
from indexer.languages.java.grammar import GRAMMAR as JAVA
from tests.languages.reading import statements
from tests.programs import java, methods


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("f(a); a = a > 1 ? b : c;", ["CALL:f a", "ASSIGN a IF LESS 1 a b c"]),
        ("if (a) f(); else if (b) return; else g();", ["IF a", "CALL:f", "IF b", "RETURN", "CALL:g"]),
        (
            "for (i = 0, j = 1; i < j; i++, j--) f();",
            ["ASSIGN i 0", "ASSIGN j 1", "LOOP LESS i j", "CALL:f", "INCREMENT i", "DECREMENT j"],
        ),
        ("do { f(); } while (a); g();", ["LOOP a", "CALL:f", "CALL:g"]),
        ("for (int x : a) f(x);", ["EACH x a", "CALL:f x"]),
        ("int x = f(), y = g(); h(x, x, y, y);", ["ASSIGN x CALL:f", "ASSIGN y CALL:g", "CALL:h x x y y"]),
        ("T x = f(); g(); T y = x.h(); y.k(1);", ["CALL:g", "CALL:f CALL:h CALL:k 1"]),
        ("Runnable r = () -> { f(); g(); }; h(r);", ["CALL:h LAMBDA", "CALL:f", "CALL:g"]),
        ("switch (a) { case 1: f(); break; }", ["SWITCH a", "CASE 1", "CALL:f", "BREAK"]),
        ("try { f(); } catch (E e) { throw e; }", ["TRY", "CALL:f", "CATCH e", "THROW e"]),
    ],
)
def test_statements_open_at_their_first_token(code, expected):
    assert statements(f"class T {{ void m(int a) {{ {code} }} }}", JAVA) == ["METHOD_NAME:m a", *expected]


def test_the_marks_are_stored():
    texts = [java(methods(1)), java(methods(2))]
    stored = [Analysis.from_bytes(analysis.to_bytes()) for analysis in analyse_code(texts, JAVA)]
    tokens, stream = tokens_of([stored]), code_stream(texts, JAVA)
    assert tokens.opens_statement.tolist() == stream.opens_statement.tolist()
    assert tokens.opens_statement.tolist() == [opens for one in stored for opens in one.opens_statement]
    assert tokens.kind.tolist() == stream.kind.tolist()
    assert stored[0].language == "java"
