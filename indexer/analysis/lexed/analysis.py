"""The analysis of files in one language, from their tokens."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from indexer.analysis.hashing import hashes_of, short
from indexer.analysis.lexed.fields import field_texts
from indexer.analysis.lexed.lexing import Sort
from indexer.analysis.lexed.tokens import TokenisedFile, tokenised
from indexer.analysis.packing import analyses_of
from indexer.analysis.record import IN_COMMENT, Analysis, Trait
from indexer.analysis.stream import Stream, Symbols
from indexer.arrays import Indices, offsets, run_numbers
from indexer.fields import FIELDS, Terms, terms_of
from indexer.languages.interface import Language
from indexer.languages.kinds import IS_SPELLED, NodeKind

_WORD = re.compile(r"([A-Za-z0-9_$]+)([^A-Za-z0-9_$]*)")
_NOT_COUNTED = re.compile(r"[^!-~]+")


def analyse_lexed(texts: Sequence[str], language: Language) -> list[Analysis]:
    files = [tokenised(text, language) for text in texts]
    found = [list(field_texts(file)) for file in files]
    terms = terms_for([term for each in found for term in each]), run_numbers(_sizes(found))
    names = [sorted(file.declared) for file in files]
    declared = short(hashes_of(name for each in names for name in each)), run_numbers(_sizes(names))
    return analyses_of(stream_of(files), terms, declared, [""] * len(files), language.name)


def lexed_stream(texts: Sequence[str], language: Language) -> Stream:
    return stream_of([tokenised(text, language) for text in texts])


def terms_for(found: list[tuple[str, str]]) -> Terms:
    terms, fields = hashes_of(text for _, text in found), np.array([FIELDS.index(field) for field, _ in found], np.intp)
    for number, field in enumerate(FIELDS):
        terms[fields == number] = terms_of(field, terms[fields == number])
    return terms


def stream_of(files: list[TokenisedFile]) -> Stream:
    members = [member for file in files for member in file.members]
    tokens = [token for member in members for token in member.tokens]
    kind, sizes = np.array([token.kind for token in tokens], np.uint8), _sizes([member.tokens for member in members])
    spelling = short(hashes_of(token.spelling for token in tokens)) * IS_SPELLED[kind]
    start, stop = np.array([token[2:4] for token in tokens], np.intp).reshape(-1, 2).T
    opens_statement = np.array([token.opens_statement for token in tokens], np.bool_)
    opens_statement[offsets(sizes)[:-1][sizes > 0]] = True
    return Stream(
        kind=kind,
        opens_statement=opens_statement,
        tokens=Symbols(spelling, start, stop, sizes),
        words=_typed_words(files),
        member_name=short(hashes_of(member.name.spelling if member.name else "" for member in members)),
        member_traits=np.where(sizes > 0, Trait.LOADED, Trait.LOADED | Trait.ROUTINE).astype(np.uint8),
        member_file=run_numbers(_sizes([file.members for file in files])),
    )


def _typed_words(files: list[TokenisedFile]) -> Symbols:
    by_member = [words for file in files for words in _words_by_member(file)]
    every = [word for words in by_member for word in words]
    start, stop, in_comment = np.array([word[1:] for word in every], np.intp).reshape(-1, 3).T
    spelling = short(hashes_of(word[0] for word in every)) & ~np.uint32(IN_COMMENT) | in_comment.astype(np.uint32)
    return Symbols(spelling, start, stop, _sizes(by_member))


def _words_by_member(file: TokenisedFile) -> Iterator[list[tuple[str, int, int, bool]]]:
    """Each with the punctuation that follows it, its place, and whether it is in a comment. A table has few."""
    comments = [edge for start, stop, sort in file.lexemes if sort is Sort.COMMENT for edge in (start, stop)]
    ends = [*(member.begin for member in file.members[1:]), len(file.text)]
    for member, end in zip(file.members, ends, strict=True):
        chunks = [token for token in member.tokens if token.kind is NodeKind.TABLE]
        words, place = [], member.begin
        for chunk in (*chunks, None):
            for found in _WORD.finditer(file.text, place, chunk.start if chunk else end):
                typed = found[1] + _NOT_COUNTED.sub("", found[2])
                words.append((typed, *found.span(1), bisect_right(comments, found.start()) % 2 == 1))
            if chunk:
                words.append((chunk.spelling, chunk.start, place := chunk.stop, False))
        yield words


def _sizes(lists: Sequence[Sequence[object]]) -> Indices:
    return np.array([len(each) for each in lists], np.intp)
