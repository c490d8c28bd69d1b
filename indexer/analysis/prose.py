"""Prose as a second language: its tokens are the stems of the words that carry meaning."""

from collections.abc import Sequence

import numpy as np

from indexer.analysis.hashing import hashes_of, ngrams, short
from indexer.analysis.packing import analyses_of
from indexer.analysis.record import Analysis, Trait
from indexer.analysis.stream import Stream, Symbols
from indexer.analysis.views import Tokens, without_names
from indexer.analysis.words import Word, stems, words
from indexer.arrays import changes, run_numbers
from indexer.fields import terms_of
from indexer.languages.kinds import NodeKind
from indexer.languages.registry import PROSE

_SHORTEST_STEM = 4
"""Shorter words are mostly articles, pronouns and prepositions, in many languages."""


def prose_stream(texts: Sequence[str]) -> Stream:
    typed = [list(words(text)) for text in texts]
    meaningful = ([w for w in text if len(w.form) >= _SHORTEST_STEM or not w.form.isascii()] for text in typed)
    tokens = _symbols([_stemmed(text) for text in meaningful])
    return Stream(
        kind=np.full(len(tokens.start), NodeKind.WORD, np.uint8),
        opens_statement=changes(run_numbers(tokens.member_size)),
        tokens=tokens,
        words=_symbols(typed),
        member_name=np.zeros(len(texts), np.uint32),
        member_traits=np.full(len(texts), Trait.LOADED, np.uint8),
        member_file=np.arange(len(texts)),
    )


def _stemmed(text: list[Word]) -> list[Word]:
    return [word._replace(form=stem) for word, stem in zip(text, stems([word.form for word in text]), strict=True)]


def _symbols(texts: list[list[Word]]) -> Symbols:
    every = [word for text in texts for word in text]
    start, stop = np.array([word[1:] for word in every], np.intp).reshape(-1, 2).T
    sizes = np.array([len(text) for text in texts])
    return Symbols(short(hashes_of(word.form for word in every)), start, stop, sizes)


def analyse_prose(texts: Sequence[str]) -> list[Analysis]:
    stream = prose_stream(texts)
    sizes, nothing = stream.tokens.member_size, np.zeros(0, np.uint32)
    tokens = Tokens(
        stream.tokens.spelling, sizes, sizes, stream.kind, stream.opens_statement, nothing, np.zeros_like(sizes)
    )
    # Pairs of stems survive more rewording than the n-gram field's longer runs.
    terms = terms_of("comments", ngrams(without_names(tokens), tokens.remaining, 2)), run_numbers(sizes)
    return analyses_of(stream, terms, (nothing, nothing), [""] * len(texts), PROSE.name)
