"""A literal is its value: `'a'` is 97, `NULL` and `false` are 0, and `1 << 4` is 16."""

import ast
import codecs
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from indexer.languages.kinds import NodeKind
from indexer.languages.node_sets import NodeSet

_NAMED = {
    "NULL": "0",
    "nullptr": "0",
    "false": "0",
    "FALSE": "0",
    "true": "1",
    "TRUE": "1",
    "EOF": "-1",
    "EXIT_SUCCESS": "0",
    "EXIT_FAILURE": "1",
    "INT_MAX": "2147483647",
    "INT_MIN": "-2147483648",
    "stdin": "stdin",
    "stdout": "stdout",
    "stderr": "stderr",
}
_NAMES = " ".join(_NAMED)
_NUMBER = re.compile(r"(0x[\da-f']+|0b[01']+|(?:\d[\d']*\.?\d*|\.\d+)(?:e[-+]?\d+)?)[ulfz]*")
_OPERATIONS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.Gt: operator.gt,
    ast.Div: lambda a, b: a // b if type(a + b) is int else a / b,
    ast.LShift: lambda a, b: a << min(b, 128),
}
_LONGEST_WORKED_OUT = 100


def refine_literals(nodes: NodeSet) -> None:
    truths = nodes.of("true").under("binary_expression").last()  # `x == true` is x, which `x == 1` is not.
    named = nodes.of("identifier").spelled(_NAMES) | (nodes.of("null true false") - truths)
    characters, numbers = nodes.of("char_literal"), nodes.of("number_literal")
    sizes = nodes.of("sizeof_expression alignof_expression offsetof_expression")
    sizes -= sizes.holding(nodes.of("compound_statement"))
    sums = nodes.of("binary_expression unary_expression").holding(numbers)
    sums -= sums.holding(nodes.leaves().but("number_literal"))
    sums -= sums.within(sums)
    (numbers | sums).respell(_number)
    characters.respell(_character)
    named.respell(lambda name: _NAMED.get(name, name))
    sizes.spell("sizeof")  # Of a type or of a variable of that type, as the author likes.
    (sums | named | characters | sizes).become(NodeKind.NUMBER)
    parts = nodes.within(sums | characters | sizes)
    parts.become(NodeKind.IGNORED)
    parts.dissolve()

    joined = nodes.of("concatenated_string")
    joined -= joined.holding(nodes.of("identifier"))
    joined.become(NodeKind.STRING)
    joined.respell(lambda text: re.sub(r'\s|(?<!\\)"\s*"|[^\x00-\x7f]', "", text))


@lru_cache(4096)
def _number(text: str) -> str:
    text = re.sub(r"\s", "", text).lower()
    if len(text) > _LONGEST_WORKED_OUT:
        return text
    try:
        value = _value(ast.parse(_NUMBER.sub(_in_python, text), mode="eval").body)
        return str(int(value) if value == int(value) else value)
    except (SyntaxError, ValueError, KeyError, TypeError, ArithmeticError):
        return text


def _in_python(number: re.Match[str]) -> str:
    digits = number[1].replace("'", "")
    return str(int(digits, 8)) if digits.isdigit() and digits[0] == "0" else digits


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(int() | float() as value):
            return value
        case ast.UnaryOp(sign, operand):
            return _OPERATIONS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return _OPERATIONS[type(sign)](_value(left), _value(right))
    raise ValueError


def _character(text: str) -> str:
    """Beyond ASCII, its number depends on an encoding."""
    inner = text.partition("'")[2][:-1]
    if re.fullmatch(r"""[ -\[\]-~]|\\(?:[0-3]?[0-7]{1,2}|x[\da-fA-F]{2}|[abfnrtv\\'"])""", inner):
        return str(ord(codecs.decode(inner, "unicode_escape")))
    return re.sub(r"[^!-~]", "", text)
