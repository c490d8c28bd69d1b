import os
import random
import subprocess
import sys
from pathlib import Path

import javalang
import pytest

from indexer.analysis.code import analyse_code, code_stream
from indexer.analysis.explanation import field_texts
from indexer.analysis.record import Analysis
from indexer.analysis.run import analyse
from indexer.analysis.syntax import recovery
from indexer.languages.java.grammar import GRAMMAR as JAVA
from indexer.languages.kinds import NodeKind
from indexer.model import Content
from tests.programs import EVERY_DISGUISE, java, methods

EXAMPLES = [path.read_text() for path in sorted((Path(__file__).parents[2] / "examples/course").rglob("*.java"))]
VARIED = """
package shop.core;
import java.util.*;
import static java.lang.Math.max;
@SuppressWarnings("unchecked")
public class Shop<T extends Comparable<T>> extends Base implements Runnable {
    enum Size { SMALL("s") { int weight() { return 1; } }; Size(String code) {} int weight() { return 0; } }
    interface Priced { double price(int... counts); }
    static { Registry.add("shop // not a comment"); }
    @Range(of = {1, 2}) int[][] map = {{1, 0, 0, -1}, {0, 0, 1, 1}};
    Shop() { super(new int[] {1, 2}); }
    public void run() {
        outer: for (String name : names()) {
            try (Reader in = open(name + ".txt")) { this.<T>fill(in).trim().close(); }
            catch (IOException e) { continue outer; }
        }
        new Thread(() -> log("a \\"quoted\\" word")).start();
        Collections.sort(items, new Comparator<T>() {
            public int compare(T a, T b) { return max(a.compareTo(b), 0); } });
    }
}
"""


def stored(text):
    return analyse_code([text], JAVA)[0].to_bytes()


def field(text, name):
    return sorted(spelling for found, _, spelling in field_texts(text, JAVA) if found == name)


def oracle_reads(text):
    try:
        return javalang.parse.parse(text)
    except javalang.parser.JavaSyntaxError:
        return None


@pytest.mark.parametrize("text", [VARIED, java(methods(1), **EVERY_DISGUISE), *filter(oracle_reads, EXAMPLES)])
def test_fields_agree_with_an_independent_parser(text):
    unit, tree = oracle_reads(text), javalang.tree

    def nodes(*kinds):
        return [node for _, node in unit if isinstance(node, kinds)]

    assert field(text, "classes") == sorted(node.name for node in nodes(tree.TypeDeclaration))
    assert field(text, "methods") == sorted(n.name for n in nodes(tree.MethodDeclaration, tree.ConstructorDeclaration))
    assert field(text, "calls") == sorted(node.member for node in nodes(tree.MethodInvocation))
    assert field(text, "imports") == sorted(node.path for node in unit.imports)
    assert field(text, "strings") == sorted(node.value for node in nodes(tree.Literal) if node.value[0] == '"')


def test_expressions_arrays_and_comments_are_fields():
    text = "class A { /* Adds two */ int f(int[] a) { a = new int[3]; return a[0] + 1; } }"
    assert field(text, "expressions") == ["a[0] + 1"]
    assert field(text, "arrays") == ["a[0]", "new int[3]"]
    assert field(text, "comments") == ["Adds", "two"]


@pytest.mark.parametrize(
    "typed",
    [
        "class A { int f(int n) { //\\u000a return n * g(n); } }",
        "class A { int f(int n) { //\n \\u0072eturn n * g(\\uu006e); } }",
        "class A {\u00a0int f(int n) { //\n ret\u200burn n * g(n); } }\x1a",
        "class A { int f(int n) { //\n<<<<<<< HEAD\n return n * g(n);\n=======\n>>>>>>> theirs\n } }",
    ],
)
def test_what_the_compiler_sees_is_what_is_analysed(typed):
    assert stored(typed) == stored("class A { int f(int n) { //\n return n * g(n); } }")


def test_garbled_comments_and_strings_change_nothing():
    text = 'class A { /* Größe der Übung */ void f() { print("naïve"); } }'
    assert stored(text) == stored(text.encode().decode("cp1252"))


def test_a_missing_brace_loses_no_method():
    whole = java(methods(2))
    [broken] = analyse_code([whole.replace("return a + b + c + d;\n}", "return a + b + c + d;\n", 1)], JAVA)
    assert "syntax error" in broken.problem
    assert len(broken.kind) > 0.95 * len(analyse_code([whole], JAVA)[0].kind)


def test_a_missing_quote_costs_only_its_line():
    whole = java(methods(2)).replace("return", 'log("done");\nreturn')
    [broken] = analyse_code([whole.replace('done"', "done", 1)], JAVA)
    assert f"near line {whole[: whole.index('done')].count(chr(10)) + 1};" in broken.problem
    assert len(broken.kind) >= len(analyse_code([whole], JAVA)[0].kind) - 2


@pytest.mark.parametrize(
    ("body", "kind", "count"),
    [
        ("return " + " + ".join(["x"] * 1500) + ";", NodeKind.ADD, 1499),
        (" else ".join(f"if (x == {n}) return {n};" for n in range(1200)), NodeKind.IF, 1200),
    ],
)
def test_deep_trees_do_not_overflow(body, kind, count):
    [analysis] = analyse_code([f"class A {{ int f(int x) {{ {body} }} }}"], JAVA)
    assert (analysis.kind == kind).sum() == count


def test_data_named_java_is_refused_alone(monkeypatch):
    monkeypatch.setattr(recovery, "PARSE_SECONDS", 0)
    data, code = Content.of('1,2 3 ( x ] "' * 4000, "java"), Content.of(EXAMPLES[0], "java")
    outcomes = dict(analyse([data, code]))
    assert "probably data" in outcomes[data]
    assert outcomes[code].to_bytes() == stored(code.text)


def test_positions_count_characters_of_the_text_as_it_was_saved():
    text = 'class É { /* 😀 */ void f() {\n\tnaïve(\\u0061bc, "ü"); } }'
    tokens = code_stream(["class B {}", text], JAVA).tokens
    assert [text[a:b] for a, b in zip(tokens.start, tokens.stop, strict=True)] == ["f", "naïve", "\\u0061bc", '"ü"']


def mangled(rng):
    text = rng.choice([VARIED, *EXAMPLES])
    for _ in range(rng.randrange(8)):
        place = rng.randrange(len(text) + 1)
        text = (
            text[:place]
            + rng.choice([*"{}();\"'.=<é", "", "/*", "*/", "\n//", "for", " new ", "->"])
            + text[place + rng.randrange(40) :]
        )
    return text[rng.choice([0, 0, rng.randrange(len(text))]) : rng.choice([None, None, rng.randrange(len(text))])]


@pytest.mark.parametrize("seed", range(8))
def test_any_broken_file_is_analysed_the_same_alone_and_in_a_batch(seed):
    rng = random.Random(seed)
    texts = [mangled(rng) for _ in range(25)]
    together = analyse_code(texts, JAVA)
    assert [analysis.to_bytes() for analysis in together] == list(map(stored, texts))
    assert all(one.member_size.sum() == len(one.kind) for one in together)
    assert all(Analysis.from_bytes(one.to_bytes()).to_bytes() == one.to_bytes() for one in together)


def test_hashes_are_the_same_in_every_process():
    script = "import sys; from tests.analysis.test_parsing import *; print(stored(VARIED).hex())"
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": str(Path(__file__).parents[2])}
    printed = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True).stdout
    assert bytes.fromhex(printed) == stored(VARIED)
