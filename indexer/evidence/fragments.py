"""Turns an alignment into what a person reads: fragments, discounted stretches and shared oddities."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from indexer.analysis.views import keyed
from indexer.arrays import Indices, Mask, changes, is_in, offsets, run_numbers, running_count, within_runs
from indexer.evidence.alignment import AlignedSide, Chains
from indexer.evidence.likeness import Names, code_likeness, prose_likeness, widened
from indexer.evidence.source_text import SourceText, Stretch
from indexer.evidence.statistics import DISCOUNTS, OWN, ClassStatistics, TokenFacts, WordFacts
from indexer.frozen import frozen
from indexer.results import Discount, Fragment, Likeness, Span

_SHORTEST_COMMENT, _SHORTEST_STRING = 3, 8
_MOST_DISAGREEMENT = 0.2
_WORD = re.compile(r"\w+")


@frozen
class ReadSolution:
    """One side of a pair, with its text."""

    statistics: ClassStatistics
    number: int
    source: SourceText

    @cached_property
    def tokens(self) -> TokenFacts:
        return self.statistics.tokens_of(self.number)

    @cached_property
    def words(self) -> WordFacts:
        return self.statistics.words_of(self.number)


class _Agreement(NamedTuple):
    """What the tokens of one match show."""

    length: int
    has_same_tokens: bool
    has_same_variables: bool
    mostly_agrees: bool
    renamed: list[list[int]]
    """For each name that keeps another as its counterpart: its first place in a, that in b, and its uses."""


def fragments_of(chains: Chains, a: ReadSolution, b: ReadSolution, in_words: bool) -> tuple[Fragment, ...]:
    """In the order of a. A pair has dozens, so all that can be is counted for all of them at once."""
    if not len(chains.tiles):
        return ()
    stretches = zip(*(side.source.stretches(*chains.ends(n), in_words) for n, side in enumerate((a, b))), strict=True)
    compared: Iterable[tuple[Stretch, Stretch, Likeness, Names]]
    if in_words or not a.source.is_code:
        compared = ((one, other, prose_likeness(one, other), ()) for one, other in stretches)
    else:
        wide = zip(starmap(widened, stretches), _agreements(chains, a.tokens, b.tokens), strict=True)
        compared = ((*both, *_compared(agreement, a, b, *both)) for both, agreement in wide)
    columns = compared, chains.lengths.tolist(), _others_with(chains, a, b, in_words).tolist()
    found = [
        Fragment(one.span, other.span, likeness, length, others, names)
        for (one, other, likeness, names), length, others in zip(*columns, strict=True)
    ]
    return tuple(found[number] for number in np.argsort(chains.ends(0)[0]).tolist())


def _agreements(chains: Chains, a: TokenFacts, b: TokenFacts) -> Iterator[_Agreement]:
    (in_a, in_b), lengths = chains.places(), chains.lengths
    number, firsts = run_numbers(lengths), offsets(lengths)[:-1]
    old, new, is_own = a.spelling[in_a], b.spelling[in_b], a.is_own_name[in_a] | b.is_own_name[in_b]
    olds, news, own = keyed(number, old), keyed(number, new), np.flatnonzero(is_own)
    is_steady = is_own.copy()
    is_steady[own] = _has_one_counterpart(olds[own], new[own]) & _has_one_counterpart(news[own], old[own])
    changed, unsteady = (np.add.reduceat(each, firsts) for each in ((old != new) & ~is_own, is_own & ~is_steady))
    start, stop = chains.ends(0)
    has_same_tokens = (stop - start == lengths) & (changed == 0) & _is_constant(in_b - in_a, firsts)

    renamed = np.flatnonzero(is_steady & (old != new))
    _, first_uses, uses = np.unique(olds[renamed], return_index=True, return_counts=True)
    order = np.argsort(first_uses)
    places = renamed[first_uses[order]]
    rows = np.column_stack((in_a[places], in_b[places], uses[order])).tolist()
    by_match = [rows[first:last] for first, last in pairwise(places.searchsorted(offsets(lengths)).tolist())]
    columns = lengths, has_same_tokens, unsteady == 0, (changed + unsteady) / lengths <= _MOST_DISAGREEMENT
    return map(_Agreement, *(column.tolist() for column in columns), by_match)


def _is_constant(values: Indices, firsts: Indices) -> Mask:
    """By run."""
    return np.equal(np.minimum.reduceat(values, firsts), np.maximum.reduceat(values, firsts))


def _has_one_counterpart(names: Indices, counterparts: Indices) -> Mask:
    """By use of a name."""
    order = np.argsort(names)
    is_first, found = changes(names[order]), np.empty(len(names), np.bool_)
    found[order] = _is_constant(counterparts[order], np.flatnonzero(is_first))[running_count(is_first) - 1]
    return found


def _compared(
    agreement: _Agreement, a: ReadSolution, b: ReadSolution, one: Stretch, other: Stretch
) -> tuple[Likeness, Names]:
    length = agreement.length
    likeness, names = code_likeness(one, other, agreement.has_same_tokens, agreement.has_same_variables)
    # The normal form reorders tokens, so a span can take in some that the match does not.
    if likeness is Likeness.RESTRUCTURED and max(a.source.tokens_in(one), b.source.tokens_in(other)) > length:
        likeness = Likeness.SIMILAR
    if names or likeness is Likeness.IDENTICAL or length < 2 * a.statistics.policy.shortest_match:
        return likeness, names
    # Where little agrees but the shape, the names are not each other's counterparts.
    if not agreement.mostly_agrees:
        return likeness, names
    texts = (
        (a.source.token(in_a), b.source.token(in_b))
        for in_a, in_b, uses in agreement.renamed
        if uses > (likeness is Likeness.SIMILAR)
    )
    return likeness, tuple(pair for pair in texts if all(pair) and pair[0] != pair[1])


def _others_with(chains: Chains, a: ReadSolution, b: ReadSolution, in_words: bool) -> Indices:
    """By match."""
    statistics, (in_a, in_b), lengths = a.statistics, chains.places(), chains.lengths
    if in_words:
        return np.maximum(np.minimum.reduceat(a.words.holders[in_a], offsets(lengths)[:-1]), 2) - 2
    places = np.append(in_a + statistics.token_bounds[a.number], in_b + statistics.token_bounds[b.number])
    has_it = np.logical_or(*np.split(statistics.have_most(places, np.tile(lengths, 2)), 2))
    has_it[:, [a.number, b.number]] = True
    return np.maximum(statistics.people_in_each(*has_it.nonzero()) - 2, 0)


def discounted_spans(side: ReadSolution, aligned: AlignedSide, in_words: bool) -> tuple[tuple[Span, Discount], ...]:
    """Those of one kind together."""
    member = (side.words if in_words else side.tokens).member
    bounds = np.append(np.flatnonzero(changes(aligned.discount) | changes(member)), len(member))
    codes = aligned.discount[bounds[:-1]]
    parts = np.argsort(codes, kind="stable")[np.count_nonzero(codes == OWN) :]
    stretches = side.source.stretches(bounds[parts], bounds[parts + 1], in_words)
    if side.source.is_code and not in_words:
        stretches = [widened(stretch, stretch)[0] for stretch in stretches]
    return tuple((each.span, DISCOUNTS[code]) for each, code in zip(stretches, codes[parts].tolist(), strict=True))


def shared_comments(a: ReadSolution, b: ReadSolution, most_holders: int) -> list[str]:
    """Longest first, each on one line. Both have each, word for word."""
    words = a.words
    is_shared = is_in(words.gram, b.words.gram) & (words.discount == 0) & (words.holders <= most_holders)
    is_shared &= words.in_comment
    is_shared[1:] |= is_shared[:-1] & words.in_comment[1:]  # An n-gram's last word.
    runs = np.array([(part.start, part.stop) for part in within_runs(is_shared, words.member)], np.intp).reshape(-1, 2)
    runs = runs[runs[:, 1] - runs[:, 0] >= _SHORTEST_COMMENT]
    parts = a.source.stretches(runs[:, 0], runs[:, 1], True)
    quotes = (" ".join(word for word in part.text.split() if word.strip("*/")) for part in parts)
    theirs = " ".join(_WORD.findall(" ".join(file.content.text for file in b.source.files))) if parts else ""
    return _longest_first([quote for quote in quotes if " ".join(_WORD.findall(quote)) in theirs])


def shared_strings(a: ReadSolution, b: ReadSolution, most_holders: int) -> list[str]:
    def rare_strings(side: ReadSolution) -> Mask:
        holders = side.tokens.string_holders
        return (holders > 0) & (holders <= most_holders) & (side.tokens.discount == 0)

    places = np.flatnonzero(rare_strings(a) & is_in(a.tokens.spelling, b.tokens.spelling[rare_strings(b)]))
    # A constant's name stands where its value is used.
    quotes = {text for text in map(a.source.token, places.tolist()) if not text.isidentifier()}
    theirs = [file.content.text for file in b.source.files]
    return _longest_first([q for q in sorted(quotes) if len(q) >= _SHORTEST_STRING and any(q in t for t in theirs)])


def _longest_first(quotes: list[str]) -> list[str]:
    return sorted(dict.fromkeys(quotes), key=len, reverse=True)
