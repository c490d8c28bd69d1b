"""The words of a file as they were typed, in code and comments alike. Layout does not show in them."""

from functools import cache

import numpy as np

from indexer.analysis.hashing import hashes_of, mixed, short
from indexer.analysis.normalise.data_tables import table_stretches
from indexer.analysis.record import IN_COMMENT
from indexer.analysis.stream import Symbols
from indexer.analysis.syntax.parsing import Parsed
from indexer.arrays import Hashes, Indices, inside, joined, locate, true_runs
from indexer.languages.grammar import Routine
from indexer.languages.kinds import NodeKind

_IN_WORD = np.array([byte < 128 and (chr(byte).isalnum() or chr(byte) in "_$") for byte in range(256)])


def _triples(words: Hashes) -> Hashes:
    return mixed(mixed(words[:-2]) + words[1:-1]) + words[2:]


@cache
def _stock_triples(routine: Routine) -> Hashes:
    return np.sort(joined([_triples(hashes_of(comment.split())) for comment in routine.stock_comments], np.uint64))


def typed_words(parsed: Parsed, member_begins: Indices, routine: Routine) -> Symbols:
    """Each is hashed with the punctuation that follows it. Each chunk of a table is one word."""
    tree, in_word = parsed.tree, _IN_WORD.take(parsed.data)
    if len(chunks := tree.nodes(NodeKind.TABLE)):
        in_word &= ~(parsed.code & inside(len(in_word), *table_stretches(tree)))
    start, stop = true_runs(in_word)
    places = np.searchsorted(start, tree.start[chunks])
    start, stop = np.insert(start, places, tree.start[chunks]), np.insert(stop, places, tree.stop[chunks])
    member = np.searchsorted(member_begins, start, "right") - 1
    member_end = np.append(member_begins[1:], len(parsed.data))[member]
    spelling = short(parsed.hasher(start, np.minimum(np.append(start[1:], len(parsed.data)), member_end)))
    spelling[places + np.arange(len(chunks))] = short(tree.spelling[chunks])
    in_comment = ~parsed.code[start]
    spelling = spelling & ~np.uint32(IN_COMMENT) | in_comment

    remarks = np.flatnonzero(in_comment)
    is_stock = locate(_stock_triples(routine), _triples(parsed.hasher(start[remarks], stop[remarks])))[1]
    stock = np.flatnonzero(is_stock & (member[remarks[:-2]] == member[remarks[2:]]))
    kept = np.ones(len(start), np.bool_)
    kept[remarks[inside(len(remarks), stock, stock + 3)]] = False
    return Symbols(spelling[kept], start[kept], stop[kept], np.bincount(member[kept], minlength=len(member_begins)))
