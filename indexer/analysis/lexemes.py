"""Every lexeme of a file, for statements about the text itself, such as that two passages are identical."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from tree_sitter import Node, Parser

from indexer.analysis.hashing import TextHasher
from indexer.analysis.syntax.commented_code import with_commented_code
from indexer.analysis.syntax.recovery import recovered
from indexer.analysis.syntax.source import character_offsets, character_stops, code_bytes
from indexer.analysis.syntax.tables import node_tables
from indexer.arrays import Hashes, Indices, inside, true_runs
from indexer.frozen import frozen
from indexer.languages.grammar import Grammar
from indexer.languages.kinds import IS_LITERAL, NodeKind
from indexer.languages.registry import language_named
from indexer.memo import remembered


class LexemeKind(IntEnum):
    OTHER = 0
    """Keywords, operators, braces and all other punctuation."""
    COMMENT = 1
    IDENTIFIER = 2
    LITERAL = 3
    TYPE_NAME = 4


_LEXEME_KINDS = np.where(IS_LITERAL, LexemeKind.LITERAL, LexemeKind.OTHER).astype(np.uint8)
_LEXEME_KINDS[NodeKind.COMMENT] = LexemeKind.COMMENT
_LEXEME_KINDS[NodeKind.VARIABLE] = LexemeKind.IDENTIFIER
_LEXEME_KINDS[NodeKind.TYPE_NAME] = LexemeKind.TYPE_NAME


@frozen
class Lexemes:
    """In the file's order. Only layout lies between them."""

    start: Indices
    stop: Indices
    """In characters of the text as it was saved."""
    kind: NDArray[np.uint8]
    spelling: Hashes
    """Equal where the compiler reads the same, whatever escapes or invisible characters were typed."""


@remembered
def lexemes(text: str, language_name: str) -> Lexemes:
    """The language must be one of code. Commented-out code has its own lexemes, and only its marks are comments."""
    language = language_named(language_name)
    if language.lexer:
        from indexer.analysis.lexed.lexemes import lexed_lexemes

        return lexed_lexemes(text, language)
    return lexemes_by(language.grammar, text)


def lexemes_by(grammar: Grammar, text: str) -> Lexemes:
    tables, source = node_tables(grammar), code_bytes(text, grammar)
    parser = Parser(tables.language)
    as_saved = recovered(parser, source, grammar)
    revealed = with_commented_code(parser, as_saved, grammar)
    leaves: Indices = np.array(_leaves(revealed.root, tables.kind), np.intp).reshape(-1, 3)
    start, stop, kind = leaves.T

    # What the parser passed over, or was not shown, is still part of the text.
    data = np.frombuffer(source, np.uint8)
    rest_start, rest_stop = true_runs((data > ord(" ")) & ~inside(len(data), start, stop))
    is_mark = (
        np.frombuffer(as_saved.source, np.uint8)[rest_start] != np.frombuffer(revealed.shown, np.uint8)[rest_start]
    )
    rest_kind = np.where(is_mark, LexemeKind.COMMENT, LexemeKind.OTHER)
    order = np.argsort(np.append(start, rest_start))
    start, stop = np.append(start, rest_start)[order], np.append(stop, rest_stop)[order]
    character = character_offsets(text, grammar)
    return Lexemes(
        start=character[start],
        stop=character_stops(character)[stop - 1],
        kind=np.append(_LEXEME_KINDS[kind], rest_kind)[order].astype(np.uint8),
        spelling=TextHasher(data, data != ord("\r"))(start, stop),
    )


def _leaves(root: Node, kinds: NDArray[np.uint8]) -> list[tuple[int, int, int]]:
    """The start, stop and kind of each. A literal or a comment is one leaf, unless it holds code."""
    kind_of, lexeme_kinds = kinds.tobytes(), _LEXEME_KINDS.tobytes()  # Bytes are indexed much faster than arrays.
    leaves, pending = [], list(root.children)
    while pending:
        node = pending.pop()
        kind = kind_of[node.kind_id]
        if node.child_count and (
            not lexeme_kinds[kind] or any(kind_of[child.kind_id] == NodeKind.INTERPOLATION for child in node.children)
        ):
            pending += node.children
        elif (stop := node.end_byte) > (start := node.start_byte):
            leaves.append((start, stop, kind))
    return leaves
