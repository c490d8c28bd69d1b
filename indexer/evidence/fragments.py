"""Turns an alignment into what a person reads: fragments, discounted stretches and shared oddities."""

import re
from functools import cached_property

import numpy as np

from indexer.analysis.views import keyed
from indexer.arrays import Mask, changes, distinct, is_in, within_runs
from indexer.evidence.alignment import AlignedSide, Match
from indexer.evidence.likeness import Names, code_likeness, prose_likeness, widened
from indexer.evidence.source_text import SourceText, Stretch
from indexer.evidence.statistics import DISCOUNTS, ClassStatistics, TokenFacts, WordFacts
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


def fragment_of(match: Match, a: ReadSolution, b: ReadSolution, in_words: bool) -> Fragment:
    one, other = a.source.stretch(match.a, in_words), b.source.stretch(match.b, in_words)
    names: Names = ()
    if in_words or not a.source.is_code:
        likeness = prose_likeness(one, other)
    else:
        one, other = widened(one, other)
        likeness, names = _compared(match, a, b, one, other)
    return Fragment(one.span, other.span, likeness, match.length, _others_with(match, a, b, in_words), names)


def _compared(match: Match, a: ReadSolution, b: ReadSolution, one: Stretch, other: Stretch) -> tuple[Likeness, Names]:
    in_a, in_b = match
    old, new = a.tokens.spelling[in_a], b.tokens.spelling[in_b]
    is_own = a.tokens.is_own_name[in_a] | b.tokens.is_own_name[in_b]
    is_changed = (old != new) & ~is_own
    counterparts = distinct(keyed(old[is_own], new[is_own]))
    olds, news = (np.sort(half.astype(np.uint32)) for half in (counterparts >> 32, counterparts))
    is_steady = is_own & ~is_in(old, olds[~changes(olds)]) & ~is_in(new, news[~changes(news)])
    is_unbroken = match.length == match.a.stop - match.a.start == match.b.stop - match.b.start
    has_same_tokens = is_unbroken and not is_changed.any() and not np.diff(in_b - in_a).any()
    likeness, names = code_likeness(one, other, has_same_tokens, bool((is_steady == is_own).all()))
    # The normal form reorders tokens, so a span can take in some that the match does not.
    if likeness is Likeness.RESTRUCTURED and max(a.source.tokens_in(one), b.source.tokens_in(other)) > match.length:
        likeness = Likeness.SIMILAR
    # Where little agrees but the shape, the names are not each other's counterparts.
    if names or likeness is Likeness.IDENTICAL or match.length < 2 * a.statistics.policy.shortest_match:
        return likeness, names
    if (is_changed | (is_own & ~is_steady)).mean() > _MOST_DISAGREEMENT:
        return likeness, names
    renamed = np.flatnonzero(is_steady & (old != new))
    _, firsts, uses = np.unique(old[renamed], return_index=True, return_counts=True)
    places = renamed[np.sort(firsts[uses > (likeness is Likeness.SIMILAR)])]
    texts = zip(map(a.source.token, in_a[places].tolist()), map(b.source.token, in_b[places].tolist()), strict=True)
    return likeness, tuple(pair for pair in texts if all(pair) and pair[0] != pair[1])


def _others_with(match: Match, a: ReadSolution, b: ReadSolution, in_words: bool) -> int:
    statistics, (in_a, in_b) = a.statistics, match
    if in_words:
        return max(int(a.words.holders[in_a].min()) - 2, 0)
    holders = np.union1d(statistics.holders_of_most(a.number, in_a), statistics.holders_of_most(b.number, in_b))
    return max(statistics.people_in(np.union1d(holders, [a.number, b.number])) - 2, 0)


def discounted_spans(side: ReadSolution, aligned: AlignedSide, in_words: bool) -> tuple[tuple[Span, Discount], ...]:
    member = (side.words if in_words else side.tokens).member
    found = []
    for code, discount in DISCOUNTS.items():
        for part in within_runs(aligned.discount == code, member):
            stretch = side.source.stretch(part, in_words)
            if side.source.is_code and not in_words:
                stretch, _ = widened(stretch, stretch)
            found.append((stretch.span, discount))
    return tuple(found)


def shared_comments(a: ReadSolution, b: ReadSolution, most_holders: int) -> list[str]:
    """Longest first, each on one line. Both have each, word for word."""
    words = a.words
    is_shared = is_in(words.gram, b.words.gram) & (words.discount == 0) & (words.holders <= most_holders)
    is_shared &= words.in_comment
    is_shared[1:] |= is_shared[:-1] & words.in_comment[1:]  # An n-gram's last word.
    parts = [part for part in within_runs(is_shared, words.member) if part.stop - part.start >= _SHORTEST_COMMENT]
    quotes = (
        " ".join(word for word in a.source.stretch(part, True).text.split() if word.strip("*/")) for part in parts
    )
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
