"""Adds the n-gram field to a batch's tokens and terms, and splits the batch into one `Analysis` a file."""

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.record import OPENS_STATEMENT, Analysis, blocks_of
from indexer.analysis.stream import Stream
from indexer.analysis.views import Tokens, fingerprints
from indexer.arrays import Indices, changes
from indexer.fields import TERM_BITS, Terms, terms_of

MOST_REPEATS = 8
"""A term counts at most this often in one file."""


def analyses_of(
    stream: Stream,
    terms: tuple[Terms, Indices],
    declared: tuple[NDArray[np.uint32], Indices],
    problems: list[str],
    language: str,
) -> list[Analysis]:
    """`terms` and `declared` each come with the number of their file."""
    files = len(problems)
    token_counts, word_counts = (
        np.bincount(stream.member_file, symbols.member_size, files).astype(np.intp)
        for symbols in (stream.tokens, stream.words)
    )
    spelling, names = stream.tokens.spelling, declared[0]
    name_counts = np.bincount(declared[1], minlength=files)
    tokens = Tokens(
        spelling, stream.tokens.member_size, token_counts, stream.kind, stream.opens_statement, names, name_counts
    )
    sampled, hashes = fingerprints(tokens)
    keys = np.append(terms[1], tokens.unit[sampled]).astype(np.uint64) << TERM_BITS
    keys = np.sort(keys | np.append(terms[0], terms_of("ngrams", hashes)))
    firsts = np.flatnonzero(changes(keys))
    frequencies = np.minimum(np.diff(firsts, append=len(keys)), MOST_REPEATS).astype(np.uint8)
    term_counts = np.bincount((keys[firsts] >> TERM_BITS).astype(np.intp), minlength=files)
    distinct_terms = keys[firsts] & np.uint64((1 << TERM_BITS) - 1)

    member_counts = np.bincount(stream.member_file, minlength=files)
    blocks = blocks_of(
        terms=(distinct_terms, term_counts),
        frequencies=(frequencies, term_counts),
        spelling=(spelling, token_counts),
        marked_kind=(stream.kind | stream.opens_statement * np.uint8(OPENS_STATEMENT), token_counts),
        words=(stream.words.spelling, word_counts),
        declared=(names, name_counts),
        member_size=(stream.tokens.member_size, member_counts),
        member_words=(stream.words.member_size, member_counts),
        member_name=(stream.member_name, member_counts),
        member_traits=(stream.member_traits, member_counts),
    )
    return [Analysis(data, language, problem) for data, problem in zip(blocks, problems, strict=True)]
