"""Pseudo-queries: the top terms of each field, for each window of a file."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from indexer.analysis.record import column_lengths
from indexer.analysis.views import fingerprints, tokens_of
from indexer.arrays import Floats, Hashes, Indices, Mask, changes, locate, offsets, ranks_in_runs, sorted_with_places
from indexer.fields import FIELDS, Terms, field_numbers, terms_of
from indexer.frozen import frozen
from indexer.retrieval.bags import Bags
from indexer.retrieval.engine import Query

WINDOW_TOKENS = 700
_POSTINGS_A_QUERY = 600
"""Common terms cost an engine the most and nominate the least, so they are sent only while this lasts."""
_ALWAYS_SENT = 4


@frozen
class Selection:
    """Chosen entries of `Bags`, by window and then by term."""

    entries: Indices
    window: Indices
    window_file: Indices


def select(bags: Bags, scores: Floats, eligible: Mask, places_by_field: Sequence[int]) -> Selection:
    """Ties go to the lower term, which is a hash, so they do not favour any part of the file."""
    window, window_file = _windows(bags)
    entries = np.flatnonzero(eligible)
    field = field_numbers(bags.terms[entries])
    group = window[entries] * len(FIELDS) + field
    order = _by_group(group, scores[entries])
    entries = np.sort(entries[order[ranks_in_runs(group[order]) < np.take(places_by_field, field[order])]])
    entries = entries[np.argsort(window[entries], kind="stable")]
    return Selection(entries, window[entries], window_file)


def _by_group(group: Indices, scores: Floats) -> Indices:
    """The order by group, then by falling score, then as given. The scores are positive."""
    place_bits = len(group).bit_length()
    score_bits = min(31, 64 - place_bits - int(group.max(initial=0)).bit_length())
    falling = (~scores.astype(np.float32).view(np.uint32) & 0x7FFFFFFF) >> (31 - score_bits)
    keys: Hashes = group.astype(np.uint64) << np.uint64(score_bits) | falling.astype(np.uint64)
    return sorted_with_places(keys << np.uint64(place_bits))[1]


def _windows(bags: Bags) -> tuple[Indices, Indices]:
    """Each entry's window, and each window's file. An n-gram goes where it stands; other terms are dealt out."""
    counts = column_lengths(bags.analyses, "spelling") // WINDOW_TOKENS + 1
    window = offsets(counts)[bags.file]
    long_files = np.flatnonzero(counts > 1)
    if len(long_files):
        entries = np.flatnonzero(counts[bags.file] > 1)
        number = (bags.terms[entries] % counts[bags.file[entries]].astype(np.uint64)).astype(np.intp)
        tokens = tokens_of([[bags.analyses[file]] for file in long_files.tolist()])
        places, hashes = fingerprints(tokens)
        unit = tokens.unit[places]
        found, _ = locate(bags.keys[entries], bags.keyed(long_files[unit], terms_of("ngrams", hashes)))
        number[found] = (places - offsets(tokens.unit_size)[unit]) * counts[long_files][unit] // tokens.unit_size[unit]
        window[entries] += number
    return window, np.repeat(np.arange(len(counts)), counts)


def queries_of(
    terms: Terms, selection: Selection, postings: Indices, weights: Indices | None, people: Sequence[frozenset[str]]
) -> list[Query]:
    """One for each window. The first four arguments run in parallel; `people` is by file."""
    order = _by_group(selection.window, 1 / np.maximum(postings, 1))
    window = selection.window[order]
    spent = np.cumsum(postings[order])
    spent -= np.maximum.accumulate(np.where(changes(window), spent - postings[order], 0))
    sent = np.sort(order[((spent <= _POSTINGS_A_QUERY) | (ranks_in_runs(window) < _ALWAYS_SENT))])
    bounds = offsets(np.bincount(selection.window[sent], minlength=len(selection.window_file))).tolist()
    terms, sent_weights = terms[sent], None if weights is None else weights[sent].astype(np.int64)
    return [
        Query(terms[start:stop], None if sent_weights is None else sent_weights[start:stop], people[file])
        for (start, stop), file in zip(pairwise(bounds), selection.window_file.tolist(), strict=True)
    ]
