"""Adds the n-gram field to a batch's tokens and terms, and splits the batch into one `Analysis` a file."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.record import OPENS_STATEMENT, Analysis
from indexer.analysis.stream import Stream
from indexer.analysis.views import Tokens, fingerprints
from indexer.arrays import Indices, changes, offsets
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

    def parts(counts: Indices) -> list[slice]:
        return [slice(start, stop) for start, stop in pairwise(offsets(counts).tolist())]

    sizes, member_words = stream.tokens.member_size.astype(np.uint32), stream.words.member_size.astype(np.uint32)
    words = stream.words.spelling.astype(np.uint16)
    marked_kind = stream.kind | stream.opens_statement * np.uint8(OPENS_STATEMENT)
    return [
        Analysis(
            terms=distinct_terms[term],
            frequencies=frequencies[term],
            marked_kind=marked_kind[token],
            spelling=spelling[token],
            declared=names[name],
            member_size=sizes[member],
            member_words=member_words[member],
            words=words[word],
            member_name=stream.member_name[member],
            member_traits=stream.member_traits[member],
            language=language,
            problem=problem,
        )
        for term, token, word, name, member, problem in zip(
            parts(term_counts),
            parts(token_counts),
            parts(word_counts),
            parts(name_counts),
            parts(np.bincount(stream.member_file, minlength=files)),
            problems,
            strict=True,
        )
    ]
