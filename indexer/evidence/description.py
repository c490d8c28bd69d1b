"""Turns an alignment into what a person reads: fragments, shared oddities and reasons."""

import re
from dataclasses import dataclass, field

import numpy as np

from indexer.analysis.record import IN_COMMENT
from indexer.arrays import Indices, Mask, is_in, ranges, within_runs
from indexer.evidence.alignment import AlignedSide, Alignment, Match
from indexer.evidence.reasons import observations
from indexer.evidence.sources import Source
from indexer.languages.kinds import NodeKind
from indexer.results import Evidence, Fragment, Likeness, Side
from indexer.scoring.cohort import Cohort
from indexer.scoring.rarity import WeightedGrams

_LEXEME = re.compile(r"""//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*"|[\w$]+|[^\s{}])""", re.DOTALL)
_RARE_SHARE, _RARE_PEOPLE = 0.03, 3
_SHORTEST_COMMENT, _SHORTEST_STRING, _MOST_QUOTES = 3, 8, 10


@dataclass(frozen=True)
class Party:
    unit: int
    source: Source
    _grams: dict[WeightedGrams, Indices] = field(default_factory=dict)

    def grams(self, view: WeightedGrams) -> Indices:
        if view not in self._grams:
            self._grams[view] = view.grams(self.unit)
        return self._grams[view]


def describe(cohort: Cohort, alignment: Alignment, a: Party, b: Party, verdict: list[str]) -> Evidence:
    """`verdict` holds the sentences on how the pair stands in its cohort."""
    matches = sorted(alignment.matches, key=lambda match: match.a.start)
    fragments = tuple(_fragment(cohort, alignment.in_words, match, a, b) for match in matches)
    comments, strings = _shared_comments(cohort, a, b), _shared_strings(cohort, a, b)
    reasons = [*verdict, *observations(cohort, alignment, fragments, len(comments), len(strings))]
    sides = _side(cohort, a, alignment.a, alignment.in_words), _side(cohort, b, alignment.b, alignment.in_words)
    return Evidence(*sides, fragments, comments[:_MOST_QUOTES], strings[:_MOST_QUOTES], tuple(reasons))


def _side(cohort: Cohort, party: Party, side: AlignedSide, in_words: bool) -> Side:
    view = cohort.wording if in_words else cohort.logic
    member = view.run.member[view.of(party.unit)]
    discounted = tuple(
        (party.source.span(stretch, in_words), discount)
        for discount, marked in side.discounts.items()
        for stretch in within_runs(marked, member)
    )
    return Side({path: content.text for path, content in party.source.files}, discounted)


def _fragment(cohort: Cohort, in_words: bool, match: Match, a: Party, b: Party) -> Fragment:
    tiles = np.array(match.tiles)
    in_a, in_b = ranges(tiles[:, 0], tiles[:, 2]), ranges(tiles[:, 1], tiles[:, 2])
    renamed: dict[str, str] = {}
    if not in_words:
        tokens, at_a, at_b = cohort.tokens, in_a + cohort.logic.bounds[a.unit], in_b + cohort.logic.bounds[b.unit]
        differ = tokens.is_chosen[at_a] & tokens.is_chosen[at_b] & (tokens.spelling[at_a] != tokens.spelling[at_b])
        firsts = np.sort(np.unique(tokens.spelling[at_a[differ]], return_index=True)[1])
        for place_a, place_b in zip(in_a[differ][firsts].tolist(), in_b[differ][firsts].tolist(), strict=True):
            renamed[a.source.text(place_a, in_words)] = b.source.text(place_b, in_words)
    renamed = {old: new for old, new in renamed.items() if old and new}
    span_a, span_b = a.source.span(match.a, in_words), b.source.span(match.b, in_words)
    likeness = _likeness(a.source.excerpt(match.a, in_words), b.source.excerpt(match.b, in_words), cohort.language)
    for view in (cohort.wording,) if in_words else (cohort.logic, cohort.shape):  # Perhaps only the shapes agree.
        grams = a.grams(view)[in_a]
        if len(same := grams[grams == b.grams(view)[in_b]]):
            break
    holders = view.holders_of_most(same)
    others = cohort.census.votes[holders[(holders != a.unit) & (holders != b.unit)]].sum()
    return Fragment(span_a, span_b, likeness, match.length, round(float(others)), tuple(renamed.items()))


def _likeness(a: str, b: str, language: str) -> Likeness:
    if language == "prose":
        return Likeness.IDENTICAL if a.split() == b.split() else Likeness.RESTRUCTURED
    lexemes_a, lexemes_b = ([lexeme for lexeme in _LEXEME.findall(text) if lexeme] for text in (a, b))
    if lexemes_a == lexemes_b:
        return Likeness.IDENTICAL
    changed = {pair for pair in zip(lexemes_a, lexemes_b, strict=False) if pair[0] != pair[1]}
    only_names = all(old.isidentifier() and new.isidentifier() for old, new in changed)
    return Likeness.RENAMED if only_names and len(lexemes_a) == len(lexemes_b) else Likeness.RESTRUCTURED


def _rarely_shared(cohort: Cohort, view: WeightedGrams, a: Party, b: Party) -> Mask:
    part = view.of(a.unit)
    is_shared = is_in(view.occurrence[part], view.occurrence[view.of(b.unit)])
    return is_shared & (view.weight[part] > 0) & (view.people(part) <= max(_RARE_SHARE * cohort.people, _RARE_PEOPLE))


def _shared_comments(cohort: Cohort, a: Party, b: Party) -> tuple[str, ...]:
    if cohort.language != "java":
        return ()
    part = cohort.wording.of(a.unit)
    in_comment = cohort.words.spelling[part] & IN_COMMENT > 0
    shared = _rarely_shared(cohort, cohort.wording, a, b) & in_comment
    shared[1:] |= shared[:-1] & in_comment[1:]  # An n-gram's last word.
    stretches = within_runs(shared, cohort.words.member[part])
    quotes = [a.source.quote(stretch) for stretch in stretches if stretch.stop - stretch.start >= _SHORTEST_COMMENT]
    return tuple(sorted(dict.fromkeys(quotes), key=len, reverse=True))


def _shared_strings(cohort: Cohort, a: Party, b: Party) -> tuple[str, ...]:
    tokens, part_a, part_b = cohort.tokens, cohort.logic.of(a.unit), cohort.logic.of(b.unit)
    places = np.flatnonzero((tokens.kind[part_a] == NodeKind.STRING.value) & ~cohort.is_starter[part_a])
    spelling = tokens.spelling[part_a][places]
    is_rare = cohort.string_holders(spelling) <= max(_RARE_SHARE * cohort.people, _RARE_PEOPLE)
    quotes = (a.source.text(place, False) for place in places[is_rare & is_in(spelling, tokens.spelling[part_b])])
    quoted = (quote for quote in quotes if len(quote) >= _SHORTEST_STRING and quote.startswith('"'))
    return tuple(sorted(dict.fromkeys(quoted), key=len, reverse=True))
