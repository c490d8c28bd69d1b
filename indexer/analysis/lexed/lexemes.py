"""A lexer's lexemes in the form that a grammar's have."""

import numpy as np

from indexer.analysis.hashing import hashes_of
from indexer.analysis.lexed.lexing import Sort, lex
from indexer.analysis.lexed.tokens import tokenised
from indexer.analysis.lexemes import LexemeKind, Lexemes
from indexer.languages.interface import Language

_KINDS = {Sort.COMMENT: LexemeKind.COMMENT, Sort.STRING: LexemeKind.LITERAL, Sort.NUMBER: LexemeKind.LITERAL}


def lexed_lexemes(text: str, language: Language) -> Lexemes:
    """A name that is only ever called is a library's, so another in its place is no renaming."""
    pieces = lex(text, language)
    declared = tokenised(text, language, pieces).declared
    typed = [text[start:stop] for start, stop, _ in pieces]
    kinds = [
        LexemeKind.IDENTIFIER
        if sort in (Sort.NAME, Sort.BUILTIN) and (word in declared or word.lower() in declared)
        else _KINDS.get(sort, LexemeKind.OTHER)
        for word, (_, _, sort) in zip(typed, pieces, strict=True)
    ]
    start, stop = np.array([piece[:2] for piece in pieces], np.intp).reshape(-1, 2).T
    return Lexemes(start, stop, np.array(kinds, np.uint8), hashes_of(typed))
