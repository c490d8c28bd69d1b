import random

import pytest

from indexer.analysis.code import analyse_code
from indexer.analysis.explanation import field_texts
from indexer.analysis.record import Trait
from indexer.languages.python.conventions import CONVENTIONS
from indexer.languages.python.grammar import GRAMMAR
from tests.languages.checks import LanguageChecks
from tests.languages.reading import analysed, statements, symbols


@pytest.mark.slow
class TestPython(LanguageChecks):
    language = "python"
    unmapped = """
        aliased_import as_pattern class_pattern complex_pattern constrained_type dotted_name escape_interpolation
        escape_sequence generic_type import_prefix keyword_pattern member_type pair relative_import splat_pattern
        splat_type string_end string_start union_pattern union_type wildcard_import with_statement
    """
    comment = "# remark"
    joins_lines = False
    function = "def $name($a, $b):\n $block\n return $a + $b"
    statements = (
        ("$a += $value", "$a = $a + $value"),
        ("print($value)", "$x = $value\nprint($x)", "$x: int = $value\nprint $x"),
        ("print(f'got {$value} so far')", 'print("got %d so far" % $value)', "print('got', $value, 'so far')"),
        ("if $a < $value:\n $block\nelse:\n $block", "if not $a >= $value:\n $block\nelse:\n $block"),
        (
            "if $a == $value:\n $block\nelif $b:\n $block\nelse:\n $block",
            "if $a == $value:\n $block\nelse:\n if $b:\n  $block\n else:\n  $block",
        ),
        ("for $i in range($value):\n $block", "$i = 0\nwhile $value > $i:\n $block\n $i += 1"),
        (
            "print([$x * $value for $x in $a if $x])",
            "$r = list()\nfor $x in $a:\n if $x:\n  $r.append($x * $value)\nprint($r)",
            "$r = [$x * $value for $x in $a if $x]\nprint($r)",
        ),
        ("$a, $b = $value, $value", "$a = $value\n$b = $value"),
        "try:\n $block\nexcept ValueError as $e:\n raise KeyError($e, $value)",
        "match $value:\n case [1, $x]:\n  print($x)\n case _:\n  $block",
        "$a.sort(key=lambda $x: $x[$value:])",
    )


def in_function(code):
    return "def f(a, b, s):\n " + code.replace("\n", "\n ") + "\n return a, b, s"


SAME_STATEMENTS = [
    ("a = [g(x) for x in s if x]", "a = []\nfor x in s:\n if x:\n  a += [g(x)]", "a = list(g(x) for x in s if x)"),
    ("a = [y for x in s for y in x]", "a = []\nfor x in s:\n for y in x:\n  a = a + [y]"),
    ("a = [[0 for y in b] for x in s]", "a = []\nfor x in s:\n r = []\n for y in b:\n  r.append(0)\n a.append(r)"),
    ("a = {x: g(x) for x in s}", "a = dict()\nfor x in s:\n a[x] = g(x)"),
    ("a = {g(x) for x in s}", "a = set()\nfor x in s:\n a.add(g(x))"),
    ("g(sum(x * x for x in s))", "t = 0\nfor x in s:\n t = t + x * x\ng(t)"),
    ("g([x + 2 for x in s], [y for y in b])", "p = [x + 2 for x in s]\nq = [y for y in b]\ng(p, q)"),
    ("g(','.join(x.name for x in s))", "g(','.join([x.name for x in s]))", "g(','.join(map(lambda x: x.name, s)))"),
    (
        "g(f'{a} of {b:>3}!')",
        "g('%s of %3d!' % (a, b))",
        "g('{0} of {n}!'.format(a, n=b))",
        "g(str(a) + ' of ' + str(b) + '!')",
        "g(f'{a} ' f'of {b}' '!')",
    ),
    ("g(f'n {a + 1}')", "g('n ' + str(a + 1))", "g('n %d' % (a + 1))"),
    ("g('ab')", 'g("ab")', 'g(r"""ab""")', "g(u'a' 'b')", "g('a' + 'b')", "g(f'ab')"),
    ("print('a', b)", "print 'a', b", "print(f'a {b}')"),
    ("g(a, b)", "g(first=a, second=b)", "g(\n a,\n b,\n)", "g(a, \\\n b)", "'Said in passing.'\ng(a, b)"),
    ("a = b = g()", "a: int = g()\nb: int = g()"),
    ("a, b = b, a + b", "t = a + b\na = b\nb = t"),
    ("a, b = b, a", "(a, b) = (b, a)", "t = a\na = b\nb = t"),
    ("a = 1 if b else 2", "if b:\n a = 1\nelse:\n a = 2", "if not b:\n a = 2\nelse:\n a = 1"),
    ("if 0 <= a < b: g()", "if a >= 0 and b > a: g()", "if 0 <= a:\n if a < b:\n  g()\nelse:\n pass"),
    ("if not s: g()", "if len(s) == 0: g()", "if s == []: g()", "if s: pass\nelse: g()"),
    ("if a not in s: g()", "if not (a in s.keys()): g()", "if not s.has_key(a): g()"),
    ("g(a is not None)", "g(a != None)", "g(not a is None)", "g(a <> None)"),
    ("for i in range(1, a + 1): g(i)", "i = 1\nwhile i <= a:\n g(i)\n i += 1", "for i in xrange(1, a + 1, 1): g(i)"),
    ("for i in range(a, 0, -2): g(i)", "i = a\nwhile 0 < i:\n g(i)\n i = i - 2"),
    ("for i, x in enumerate(s): g(i, x)", "for i in range(len(s)): g(i, s[i])"),
    ("for k, v in s.items(): g(k, v)", "for k in s.keys(): g(k, s[k])"),
    ("while a: a = g(a)", "while True:\n if not a:\n  break\n a = g(a)"),
    ("with open(a) as h: g(h, h)", "h = open(a)\ng(h, h)\nh.close()"),
    ("h = lambda x: x + a\nb = h(b)", "def k(y):\n return y + a\nb = k(b)"),
    ("g(s[-1], s[:a], a ** 2)", "g(s[len(s) - 1], s[0:a], pow(a, 2))"),
    ("try: g()\nexcept: h()", "try: g()\nexcept (IOError, os.error) as e: h()"),
    ("g(a)", "unused = a * 2\ng(a)", "if False: h()\ng(a)", "if 1: g(a)", "ｇ(\u200ba)", "exec('''g(a)''')"),
]


@pytest.mark.parametrize("forms", SAME_STATEMENTS, ids=lambda forms: forms[0])
def test_statements_that_read_the_same(forms):
    plain, *others = map(in_function, forms)
    assert [other for other in others if symbols(other, GRAMMAR) != symbols(plain, GRAMMAR)] == []


@pytest.mark.parametrize(
    "forms",
    [
        (
            "import math\nprint(math.sqrt(math.pi))",
            "import math as m\nprint(m.sqrt(m.pi))",
            "from math import sqrt as root, pi\nprint(root(pi))",
            "import math\nsay = print\nroot = math.sqrt\nsay(root(math.pi))",
            "from math import *\nprint(sqrt(pi))",
        ),
        ("import os\nos.path.join(a)", "from os import path as p\np.join(a)", "from os.path import join\njoin(a)"),
        ("g(input())", "line = raw_input()\ng(line)", "if __name__ == '__main__':\n g(input())"),
        ("def f(a): return a * 3", "RATE = 3\ndef f(a: int) -> 'int':\n '''Three times.'''\n return a * RATE"),
        (
            "class A:\n def f(self, n):\n  self.size = n.size\n  return self.g()",
            "class B(object):\n def h(me, m):\n  me.count = m.count\n  return me.g()",
        ),
        ("def f(score): return score(1)", "def f(rule): return rule(1)"),
    ],
    ids=lambda forms: forms[0],
)
def test_files_that_read_the_same(forms):
    assert [other for other in forms if symbols(other, GRAMMAR) != symbols(forms[0], GRAMMAR)] == []


@pytest.mark.slow
def test_edits_of_meaning_show():
    edits = """
        s[a:] s[:a] s[::a] s[a] a/b a//b a@b a%b a**b a<b<s a<=b<s a!=b!=s a==b!=s g(*s) g(**s) g(s) h(s)
        f'x{a}' f'y{a}' (yield(a)) a.b() a.c() (a)in(s) (a)not\tin(s) [(x)for(x)in(s)] [(x)for(x)in(s)if(a)]
    """.replace("\n", " ").split(" ")
    read = [tuple(symbols(in_function(f"g({edit})"), GRAMMAR)) for edit in filter(None, edits)]
    assert len(set(read)) == len(read)


WORK = "for row in grid:\n    total = weigh(row) * 31\n    if total > limit:\n        report(total - 7, row)\n"


def calls(text):
    return {word[5:] for statement in statements(text, GRAMMAR) for word in statement.split() if word[:5] == "CALL:"}


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"# {line}\n" for line in WORK.splitlines()),
        "def f():\n    g()\n" + "".join(f"    #{line}\n" for line in ["Old version", *WORK.splitlines()]),
        f'x = 1\n"""\nMy first try\n{WORK}"""',
        f"def f():\n    '''\n{WORK}'''",
        f"r'''{WORK}'''",
        f'exec("""\n{WORK}""")  #\xa0',
        "def f(a=weigh(1)) -> None:\n    unused = lambda: report(a)",
        "@weigh(report(1))\ndef f(): pass",
        "x = f'{weigh(1):{report(2)}}'",
        "(weigh(1, 2, 3, a, b, c, d) + report(4, 5, 6, a, b, c, d)).close()",
        "%time weigh(1)\n!ls\n%matplotlib inline\nfiles = !ls\nweigh?\nreport(files)",
        "<<<<<<< HEAD\nweigh(1)\n=======\nreport(2)\n>>>>>>> main",
        "if a:\n\xa0\xa0weigh(1)\n\xa0\xa0report(2)",
    ],
)
def test_code_has_nowhere_to_hide(text):
    analysed(text, GRAMMAR)
    assert calls(text) >= {"weigh", "report"}


@pytest.mark.parametrize(
    "text",
    [
        "answer = a * 77",
        "def f():\n global n\n n = a * 77",
        "def f(s):\n for x in s:\n  if x: g(last)\n  last = x * 77",
        "def f(s):\n x = s * 77\n g(lambda x: x)\n return x, x",
        "def f(s):\n def inner(): return n\n n = s * 77\n return inner",
        "def f(s):\n if s: n = 77\n else: n = 78\n return n",
        "x = a * 77\ndef f(x): return x\nprint(x)",
    ],
)
def test_a_value_that_may_be_read_stays(text):
    assert "77" in " ".join(statements(text, GRAMMAR)).split()


@pytest.mark.parametrize("write", ["x, y = s", "for x in s: g()", "for y, x in s: g()"])
def test_a_variable_that_is_bound_again_is_no_constant(write):
    assert statements(f"def f(s):\n x = 5\n {write}\n return x", GRAMMAR)[-1] == "RETURN x"


def test_prose_in_comments_and_docstrings_is_not_code():
    prose = "for each row in the grid:\nweigh it, and\nreturn the heaviest\n>>> f([1])\n1\n"
    commented = "".join(f"# {line}\n" for line in prose.splitlines())
    assert statements(f'{commented}def f(a):\n """{prose}"""\n return a', GRAMMAR) == ["METHOD_NAME:f a", "RETURN a"]


def test_each_run_of_top_level_code_is_a_member():
    text = "def f(a):\n  return a\ng(1)\nh(2)\n@cache\ndef k(a):\n  return a\ng([x for x in a])"
    assert analysed(text, GRAMMAR).member_size.tolist() == [0, 4, 4, 4, 11]


PROGRAM = "def first(a, b):\n    if a > b:\n        g(a, 'x')\n    return a\n\ndef second(s):\n    return h(s[0])\n"


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("b):", "b)", 1),
        ("> b:", "> b", 2),
        ("'x')", "'x'", 3),
        ("'x'", "'x", 3),
        ("'x')", "'x'))", 3),
        ("'x'", '"""', 3),
    ],
)
def test_a_mistake_is_listed_and_spoils_only_its_line(right, wrong, line):
    [broken] = analyse_code([PROGRAM.replace(right, wrong)], GRAMMAR)
    assert f"near line {line};" in broken.problem
    read = statements(PROGRAM.replace(right, wrong), GRAMMAR)
    assert (read[0], read[-3:]) == ("METHOD_NAME:first a b", statements(PROGRAM, GRAMMAR)[-3:])


@pytest.mark.slow
def test_damaged_files_are_analysed_alike_alone_and_together():
    rng, texts = random.Random(1), []
    for forms in SAME_STATEMENTS:
        text = "\n".join(map(in_function, forms))
        cut = rng.randrange(len(text))
        texts.append(text[:cut] + rng.choice(["", "(", "'", "\n", ":", "]"]) + text[cut + rng.randrange(6) :])
    together = [analysis.to_bytes() for analysis in analyse_code(texts, GRAMMAR)]
    assert together == [analyse_code([text], GRAMMAR)[0].to_bytes() for text in texts]


def test_nested_rewrites_do_not_multiply():
    text = "x = " + "a < (" * 40 + "b" + ") < c" * 40
    assert len(symbols(text, GRAMMAR)) < 600


def test_fields():
    text = "import os\nclass Hive:\n def weigh(self, s):\n  'In grams.'\n  return g(s[0] + 1, 'kg')  # roughly"
    assert sorted((field, shown) for field, _, shown in field_texts(text, GRAMMAR)) == [
        *(("arrays", "s[0]"), ("calls", "g"), ("classes", "Hive"), ("comments", "grams"), ("comments", "roughly")),
        *(("expressions", "s[0] + 1"), ("imports", "os"), ("methods", "weigh"), ("strings", "'kg'")),
    ]


@pytest.mark.parametrize(
    ("function", "is_routine"),
    [
        ("def __init__(self, a):\n self.a = a", True),
        ("def area(self):\n raise NotImplementedError()", True),
        ("def numbers():\n return list(map(int, sys.stdin.readline().split()))", True),
        ("def __repr__(self):\n return f'Point({self.x})'", True),
        ("def __repr__(self):\n while self.x: self.x = g(self.x)", False),
        ("def area(self):\n return self.w * self.h", False),
    ],
)
def test_routine_code(function, is_routine):
    assert bool(analysed(function, GRAMMAR).member_traits[-1] & Trait.ROUTINE) == is_routine


def test_code_is_told_from_notes_that_quote_it():
    assert CONVENTIONS.resembles(PROGRAM)
    assert not CONVENTIONS.resembles(f"My notes\nI wrote two functions\nThey took all night\nHere they are\n{PROGRAM}")


def test_a_generators_header_hides_no_function():
    migration = "class Migration(migrations.Migration):\n    operations = [migrations.DeleteModel(name='Hive')]\n"
    assert CONVENTIONS.why_left_out("0002_auto.py", migration) == "a Django migration"
    assert CONVENTIONS.why_left_out("0002_auto.py", migration + PROGRAM) == ""
    assert CONVENTIONS.why_left_out("0002_auto.py", migration + WORK) == ""


def test_an_autograders_test_is_left_out_unless_it_holds_code():
    test = "test = {\n 'name': 'q1',\n 'suites': [{'cases': [{'code': r'>>> f(1)', 'locked': False}]}]\n}\n"
    assert CONVENTIONS.why_left_out("q1.py", test) == "an autograder's test"
    assert CONVENTIONS.why_left_out("q1.py", test + PROGRAM) == ""
    assert CONVENTIONS.why_left_out("q1.py", test.replace("False", "weigh(a)")) == ""
