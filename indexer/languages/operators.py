"""The operators that most languages spell alike."""

from indexer.languages.kinds import NodeKind

UNARY_OPERATORS = {
    "++": NodeKind.INCREMENT,
    "--": NodeKind.DECREMENT,
    "!": NodeKind.NOT,
    "~": NodeKind.COMPLEMENT,
    "+": NodeKind.ADD,
    "-": NodeKind.SUBTRACT,
}
BINARY_OPERATORS = {
    "&&": NodeKind.AND,
    "||": NodeKind.OR,
    "==": NodeKind.EQUAL,
    "!=": NodeKind.UNEQUAL,
    "<": NodeKind.LESS,
    "<=": NodeKind.AT_MOST,
    ">": NodeKind.GREATER,
    ">=": NodeKind.AT_LEAST,
    "+": NodeKind.ADD,
    "-": NodeKind.SUBTRACT,
    "*": NodeKind.MULTIPLY,
    "/": NodeKind.DIVIDE,
    "%": NodeKind.REMAINDER,
    "&": NodeKind.BIT_AND,
    "|": NodeKind.BIT_OR,
    "^": NodeKind.BIT_XOR,
    "<<": NodeKind.SHIFT_LEFT,
    ">>": NodeKind.SHIFT_RIGHT,
    ">>>": NodeKind.SHIFT_RIGHT,
}
NEGATIONS = (
    ("!(!_a)", "_a"),
    ("!(_a == _b)", "_a != _b"),
    ("!(_a != _b)", "_a == _b"),
    ("!(_a < _b)", "_a >= _b"),
    ("!(_a > _b)", "_a <= _b"),
    ("!(_a <= _b)", "_a > _b"),
    ("!(_a >= _b)", "_a < _b"),
    ("!_a || !_b", "!(_a && _b)"),
    ("!_a && !_b", "!(_a || _b)"),
)
"""Rewrites for any language with these operators."""
