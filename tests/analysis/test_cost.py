"""The work on a file grows as its size does. Work is counted, never timed."""

import sys

import numpy as np
import pytest

from indexer.analysis.code import analyse_code
from indexer.analysis.syntax import commented_code
from indexer.languages.java.grammar import GRAMMAR as JAVA

LOG_LINE = "10:41:07 [main] INFO got {} bytes from 'db' at a.B.c(B.java:7);\n"
BODIES = {
    "chain": lambda n: "b" + ".f(a)" * n + ";",
    "unboxing chain": lambda n: "f(b" + ".get()" * n + ");",
    "temporaries": lambda n: "int t0 = a;" + "".join(f"int t{i + 1} = t{i} + f();" for i in range(n)) + f"g(t{n});",
    "nested blocks": lambda n: "if (a > 1) { int v = f(a); // g();\n" * n + "}" * n,
    "nested brackets": lambda n: "f(" + "(" * n + "a" + ")" * n + ");",
    "log": lambda n: "".join(map(LOG_LINE.format, range(n))),
    "log in line comments": lambda n: "".join(map(f"// {LOG_LINE}\n".format, range(n))),
    "log in a block comment": lambda n: "/*" + "".join(map(LOG_LINE.format, range(n))) + "*/",
    "commented-out code": lambda n: "// f();\n// g();\n// h();\nk();\n" * n,
}


def program(body):
    return f"class T {{ void m(int a, B b) {{\n{body}\n}} }}"


def array_operations(text):
    """Each can visit the whole file, so their number must hardly grow with it."""
    count = 0

    def note(frame, event, function):
        nonlocal count
        if event == "c_call":
            count += isinstance(getattr(function, "__self__", None), np.ndarray | np.ufunc)

    sys.setprofile(note)
    try:
        analyse_code([text], JAVA)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_passes_over_a_file_do_not_multiply_with_its_size(body):
    assert 0 < array_operations(program(body(320))) <= 1.1 * array_operations(program(body(40)))


@pytest.mark.parametrize("name", ["log in line comments", "log in a block comment", "commented-out code"])
def test_comments_are_parsed_a_few_times_at_most(name, monkeypatch):
    sizes = []
    for step in "faultless_tree", "syntax_tree":
        parse = getattr(commented_code, step)
        monkeypatch.setattr(
            commented_code, step, lambda p, code, parse=parse: sizes.append(len(code)) or parse(p, code)
        )
    text = program(BODIES[name](300))
    analyse_code([text], JAVA)
    assert 0 < sum(sizes) <= 4 * len(text)
