"""The kinds of node that the analysis knows. A language's table maps its grammar onto them."""

from enum import IntEnum, auto

import numpy as np

from indexer.arrays import Mask


class NodeKind(IntEnum):
    """Token kinds are stored in indexes: a change of their numbers needs a new `ANALYSER_VERSION`."""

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

    # Structure, and forms that are rewritten as tokens.
    OTHER = auto()
    GREATER = auto()
    AT_LEAST = auto()
    FOR = auto()
    DO = auto()
    BINARY = auto()
    UNARY = auto()
    COMMENT = auto()
    IMPORT = auto()
    IGNORED = auto()
    ANNOTATION = auto()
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


def any_of(*kinds: NodeKind) -> Mask:
    """A table to index with an array of kinds."""
    table = np.zeros(256, np.bool_)
    table[list(kinds)] = True
    return table


IS_TOKEN = any_of(*(kind for kind in NodeKind if kind < NodeKind.OTHER))
IS_SPELLED = any_of(*(kind for kind in NodeKind if kind <= NodeKind.WORD))
IS_NAME = any_of(NodeKind.VARIABLE, NodeKind.ATTRIBUTE, NodeKind.CALL, NodeKind.NEW, NodeKind.METHOD_NAME)
IS_LITERAL = any_of(NodeKind.NUMBER, NodeKind.CHARACTER, NodeKind.STRING, NodeKind.TRUE, NodeKind.FALSE, NodeKind.NULL)
