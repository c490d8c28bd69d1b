"""The retrieval fields' terms, from tokens."""

import re
from collections.abc import Iterator

from indexer.analysis.lexed.lexing import Sort
from indexer.analysis.lexed.tokens import Token, TokenisedFile
from indexer.languages.kinds import NodeKind

_FIELDS = {
    NodeKind.METHOD_NAME: "methods",
    NodeKind.CALL: "calls",
    NodeKind.STRING: "strings",
    NodeKind.TABLE: "arrays",
}
_OPERANDS = (NodeKind.VARIABLE, NodeKind.NUMBER, NodeKind.CALL)
_COMMENT_WORD = re.compile("[A-Za-z]{3,}")


def field_texts(file: TokenisedFile) -> Iterator[tuple[str, str]]:
    """Each occurrence of a term outside the n-grams: its field and its text."""
    yield from (("imports", token.spelling) for token in file.imports)
    for member in file.members:
        tokens = member.tokens
        is_class = any(token.spelling == "class" and token.kind is NodeKind.WORD for token in tokens[:1])
        for token in tokens:
            if token.kind in _FIELDS:
                yield "classes" if is_class and token is member.name else _FIELDS[token.kind], token.spelling
        for left, middle, right in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if middle.kind is NodeKind.INDEX and left.kind in _OPERANDS:
                yield "arrays", f"{left.spelling}[{right.spelling}"
            elif _is_expression(left, middle, right):
                yield "expressions", f"{left.spelling} {middle.spelling} {right.spelling}"
    for start, stop, sort in file.lexemes:
        if sort is Sort.COMMENT:
            yield from (("comments", word) for word in _COMMENT_WORD.findall(file.text, start, stop))


def _is_expression(left: Token, middle: Token, right: Token) -> bool:
    """An operator with two operands, between them or before them."""
    if right.opens_statement or right.kind not in _OPERANDS:
        return False
    is_infix = left.kind in _OPERANDS and _is_operator(middle)
    return is_infix or (_is_operator(left) and middle.kind in _OPERANDS)


def _is_operator(token: Token) -> bool:
    return token.kind is NodeKind.WORD and not token.spelling[-1].isalnum()
