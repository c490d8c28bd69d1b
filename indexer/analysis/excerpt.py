"""The analysis of a stretch of a file, as it reads in that file.

Analysed alone it would read otherwise: it may stop inside a block, and lacks the declarations and macros around it.
"""

import numpy as np

from indexer.analysis.packing import analyses_of
from indexer.analysis.record import Analysis
from indexer.analysis.run import located
from indexer.analysis.stream import Stream, Symbols
from indexer.arrays import Mask, changes, sums
from indexer.model import Content

_LONGEST_STATEMENT = 100
"""In tokens. A longer one, as all of a prose text is, is cut where the stretch is."""


def analyse_excerpt(code: Content, whole: Analysis, start: int, end: int) -> Analysis:
    """It has the statements that lie mostly between these characters. Of the terms, it has only the n-grams."""
    stream = located([code])
    tokens, words = stream.tokens, stream.words
    sizes = np.diff(np.flatnonzero(stream.opens_statement), append=len(stream.kind))
    is_inside = (tokens.start >= start) & (tokens.start < end)
    is_mostly_inside = np.repeat(2 * sums(is_inside, sizes) >= sizes, sizes)
    is_token = np.where(np.repeat(sizes > _LONGEST_STATEMENT, sizes), is_inside, is_mostly_inside)
    is_word = (words.start >= start) & (words.start < end)
    is_member = sums(is_token, tokens.member_size) + sums(is_word, words.member_size) > 0

    def kept(symbols: Symbols, is_kept: Mask) -> Symbols:
        member_size = sums(is_kept, symbols.member_size).astype(np.intp)[is_member]
        return Symbols(symbols.spelling[is_kept], symbols.start[is_kept], symbols.stop[is_kept], member_size)

    excerpt = Stream(
        stream.kind[is_token],
        (stream.opens_statement | changes(is_token))[is_token],
        kept(tokens, is_token),
        kept(words, is_word),
        stream.member_name[is_member],
        stream.member_traits[is_member],
        stream.member_file[is_member],
    )
    declared = whole.declared, np.zeros(len(whole.declared), np.intp)
    [analysis] = analyses_of(excerpt, (whole.terms[:0], np.zeros(0, np.intp)), declared, [""], code.language)
    return analysis
