"""The kinds of node that the analysis knows. A language's table maps its grammar onto them."""

from enum import IntEnum, auto
from functools import cache

import numpy as np

from indexer.arrays import Mask


class NodeKind(IntEnum):
    """Token kinds are stored in indexes, in seven bits: a change of their numbers needs a new `ANALYSER_VERSION`.

    Operands are taken in the order of the source: a target before its value, a receiver before its member.
    """

    # Tokens that have a spelling.
    VARIABLE = auto()
    ATTRIBUTE = auto()
    CALL = auto()
    NEW = auto()
    METHOD_NAME = auto()
    NUMBER = auto()
    CHARACTER = auto()
    STRING = auto()
    UPDATE = auto()
    """An assignment such as `x *= y`, spelled by its operator."""
    WORD = auto()

    # Tokens that their kind says everything about.
    TRUE = auto()
    FALSE = auto()
    NULL = auto()
    THIS = auto()
    IF = auto()
    LOOP = auto()
    EACH = auto()
    SWITCH = auto()
    CASE = auto()
    RETURN = auto()
    BREAK = auto()
    CONTINUE = auto()
    THROW = auto()
    TRY = auto()
    CATCH = auto()
    LAMBDA = auto()
    INDEX = auto()
    NEW_ARRAY = auto()
    LIST = auto()
    TYPE_TEST = auto()
    ASSIGN = auto()
    INCREMENT = auto()
    DECREMENT = auto()
    NOT = auto()
    COMPLEMENT = auto()
    AND = auto()
    OR = auto()
    EQUAL = auto()
    UNEQUAL = auto()
    LESS = auto()
    AT_MOST = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    REMAINDER = auto()
    BIT_AND = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    SHIFT_LEFT = auto()
    SHIFT_RIGHT = auto()
    POWER = auto()
    CONTAINS = auto()
    ADDRESS = auto()
    DEREFERENCE = auto()
    FORMAT = auto()
    """A string that holds values, spelled by its text."""
    ASSERT = auto()
    TABLE = auto()
    """A chunk of a table of data, spelled by its values."""
    OPERATION = auto()
    """Syntax that has no kind of its own, such as a slice. It is spelled by its keywords and punctuation."""

    # Structure, and forms that are rewritten as tokens.
    OTHER = auto()
    GREATER = auto()
    AT_LEAST = auto()
    CHOICE = auto()
    """An `IF` that is an expression."""
    FOR = auto()
    DO = auto()
    BINARY = auto()
    UNARY = auto()
    COMMENT = auto()
    IMPORT = auto()
    IGNORED = auto()
    ANNOTATION = auto()
    """One with arguments. A bare marker is `IGNORED`."""
    MODIFIERS = auto()
    CLASS = auto()
    CLASS_NAME = auto()
    CLASS_BODY = auto()
    METHOD = auto()
    CALLBACK = auto()
    """A method with an annotation, which suggests that a framework calls it."""
    EXPORTED = auto()
    """A method that a public class offers to other code, such as tests."""
    FIELD = auto()
    PRIVATE_FIELD = auto()
    OWN_FIELD = auto()
    INITIALISER = auto()
    PARAMETER = auto()
    DECLARATOR = auto()
    DECLARED = auto()
    BLOCK = auto()
    STATEMENT = auto()
    WRAPPER = auto()
    INVOCATION = auto()
    ARGUMENTS = auto()
    REFERENCE = auto()
    ACCESS = auto()
    CREATION = auto()
    TYPE = auto()
    TYPE_NAME = auto()
    TYPE_ARGUMENTS = auto()
    LABELLED = auto()
    INTERPOLATION = auto()
    """Code inside a string."""
    LENT = auto()
    """Holds a variable that may be changed there although no assignment shows it, as by a call."""
    QUALIFIER = auto()
    """The module or class before a dot."""
    HOISTED = auto()
    """Statements that a rewrite made of an expression."""


class NodeRole(IntEnum):
    """What a node is to the node that holds it."""

    NONE = 0

    # Of names.
    DECLARED = auto()
    SHARED = auto()
    """Stated to be no local, although the function assigns it."""
    ALIAS = auto()
    """Stands for the name before it."""
    OWN_OBJECT = auto()
    """The parameter that is the object itself."""
    CLASS_NAME = auto()
    METHOD_NAME = auto()
    ATTRIBUTE = auto()
    CALLED = auto()
    LABEL = auto()
    TYPE = auto()
    """Where the parser does not tell a type's name from a variable's."""

    # Of the parts of a `FOR`, in their order. An `IF` or a `CHOICE` names its condition only if that is not first.
    START = auto()
    CONDITION = auto()
    STEP = auto()
    BODY = auto()

    OTHERWISE = auto()
    """The second branch of an `IF`. Needed only where the first can be empty."""


NAMING = {
    NodeRole.DECLARED: NodeKind.DECLARED,
    NodeRole.SHARED: NodeKind.IGNORED,
    NodeRole.CLASS_NAME: NodeKind.CLASS_NAME,
    NodeRole.METHOD_NAME: NodeKind.METHOD_NAME,
    NodeRole.ATTRIBUTE: NodeKind.ATTRIBUTE,
    NodeRole.CALLED: NodeKind.CALL,
    NodeRole.LABEL: NodeKind.IGNORED,
    NodeRole.TYPE: NodeKind.TYPE_NAME,
}
"""The kind that each role gives to a name."""
METHODS = (NodeKind.METHOD, NodeKind.CALLBACK, NodeKind.EXPORTED)
FIELDS = (NodeKind.FIELD, NodeKind.PRIVATE_FIELD)


@cache
def any_of(*kinds: NodeKind) -> Mask:
    """A table to index with an array of kinds."""
    table = np.zeros(256, np.bool_)
    table[list(kinds)] = True
    table.flags.writeable = False
    return table


IS_TOKEN = any_of(*(kind for kind in NodeKind if kind < NodeKind.OTHER))
IS_SPELLED = any_of(
    *(kind for kind in NodeKind if kind <= NodeKind.WORD), NodeKind.FORMAT, NodeKind.TABLE, NodeKind.OPERATION
)
IS_NAME = any_of(NodeKind.VARIABLE, NodeKind.ATTRIBUTE, NodeKind.CALL, NodeKind.NEW, NodeKind.METHOD_NAME)
IS_LITERAL = any_of(NodeKind.NUMBER, NodeKind.CHARACTER, NodeKind.STRING, NodeKind.TRUE, NodeKind.FALSE, NodeKind.NULL)
