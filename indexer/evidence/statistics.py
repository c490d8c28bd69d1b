"""What the evidence needs to know of a class, as plain arrays. It outlives the cohort, at a fraction of its size."""

from dataclasses import fields
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.record import IN_COMMENT
from indexer.analysis.views import Tokens, keyed, shapes
from indexer.arrays import Indices, Mask, changes, chunks, distinct, offsets, ranges, ranks_in_runs, run_numbers, taken
from indexer.frozen import frozen
from indexer.languages.kinds import NodeKind
from indexer.results import Discount
from indexer.scoring.cohort import Cohort
from indexer.scoring.counting import CountedGrams
from indexer.scoring.policy import Policy
from indexer.scoring.population import Population
from indexer.scoring.starter import long_stretches, without_loose_ends

OWN, STARTER, ROUTINE, COMMON, INFERRED = range(5)
DISCOUNTS = {STARTER: Discount.STARTER, ROUTINE: Discount.ROUTINE, COMMON: Discount.COMMON, INFERRED: Discount.COMMON}

_SAME_SHARE = 0.8
"""Of a stretch's n-grams, that someone must have to count as having it."""
_SAMPLED_GRAMS = 200
"""At most, so that their number fits a byte."""
_HOLDERS_AT_ONCE = 200_000


@frozen
class _Columns:
    member: Indices
    discount: Indices
    """`OWN`, or a key of `DISCOUNTS`."""
    gram: Indices
    """Equal where the same n-gram of the logic or the wording begins."""

    def part(self, places: slice | Indices) -> Self:
        return type(self)(*(getattr(self, column.name)[..., places] for column in fields(self)))


@frozen
class TokenFacts(_Columns):
    other_grams: Indices
    """A row for each further view."""
    kind: NDArray[np.uint8]
    spelling: Indices
    """With the kind, which alone tells true from false."""
    is_own_name: Mask
    """A variable, or a name that its solution declares."""
    string_holders: Indices
    """How many people have this string; 0 for any other token."""

    @cached_property
    def shape(self) -> Indices:
        shape = shapes(self.kind, self.spelling ^ self.kind)
        return (shape ^ shape >> 32).astype(np.uint32)


@frozen
class WordFacts(_Columns):
    in_comment: Mask
    holders: Indices
    """How many people have the n-gram."""


class Holdings(NamedTuple):
    """Which solutions have each n-gram of a view."""

    bounds: Indices
    solutions: Indices

    @classmethod
    def of(cls, grams: CountedGrams, at: Mask) -> Self:
        """Only of the n-grams that stand at these positions."""
        held = grams.held_at(at) & grams.is_first
        keys = keyed(grams.occurrence[held], grams.run.unit[held])
        keys.sort()
        bounds = keys.searchsorted(np.arange(grams.size + 1, dtype=np.uint64) << np.uint64(32))
        return cls(bounds.astype(np.int32), keys.astype(grams.run.unit.dtype))

    @property
    def nbytes(self) -> int:
        return self.bounds.nbytes + self.solutions.nbytes

    def tally(self, rows: Indices, grams: Indices, into: Indices) -> None:
        """Adds one for each n-gram to its row, in the column of every solution that has it."""
        starts, width = self.bounds[grams], into.shape[1]
        sizes = self.bounds[grams + 1] - starts
        for some in chunks(sizes, _HOLDERS_AT_ONCE):
            cells = (rows[some] * width).repeat(sizes[some]) + self.solutions[ranges(starts[some], sizes[some])]
            np.add.at(into.ravel(), cells, into.dtype.type(1))


@frozen
class ClassStatistics:
    """Of some solutions only, which are laid end to end."""

    policy: Policy
    population: Population
    tokens: TokenFacts
    words: WordFacts
    token_bounds: Indices
    word_bounds: Indices
    holdings: tuple[Holdings, Holdings]
    """Of the logic and the shape."""

    def tokens_of(self, solution: int) -> TokenFacts:
        return self.tokens.part(slice(*self.token_bounds[solution : solution + 2]))

    def words_of(self, solution: int) -> WordFacts:
        return self.words.part(slice(*self.word_bounds[solution : solution + 2]))

    def have_most(self, places: Indices, lengths: Indices) -> Mask:
        """By stretch and by solution: it has most of the stretch's n-grams, in both the logic and the shape.

        `places` are the tokens of the stretches end to end, counted from the start of `tokens`.
        """
        has_most, number = np.ones((len(lengths), len(self.population.voter)), np.bool_), run_numbers(lengths)
        rank, views = ranks_in_runs(number), (self.tokens.gram, self.tokens.other_grams[0])
        reaches = self.policy.logic_length, self.policy.shape_length
        for grams, reach, holdings in zip(views, reaches, self.holdings, strict=True):
            is_inside = rank <= np.maximum(lengths - reach, 0)[number]  # The last ones reach past the end.
            keys = distinct(keyed(number[is_inside], grams[places[is_inside]]))
            rows = (keys >> 32).astype(np.intp)
            is_sampled = ranks_in_runs(rows) % (np.bincount(rows) // _SAMPLED_GRAMS + 1)[rows] == 0
            rows, held = rows[is_sampled], np.zeros(has_most.shape, np.uint8)
            holdings.tally(rows, keys[is_sampled].astype(np.uint32), held)
            has_most &= held >= _SAME_SHARE * np.bincount(rows)[:, np.newaxis]
        return has_most

    def people_in(self, solutions: Indices) -> int:
        return int(self.people_in_each(np.zeros_like(solutions), solutions).sum())

    def people_in_each(self, group: Indices, solutions: Indices) -> Indices:
        """By group. The solutions of each stand together, in order. A person's attempts count once."""
        is_first = changes(group) | changes(self.population.voter[solutions])
        return np.bincount(group, self.population.people[solutions] * is_first).astype(np.intp)


def discounts(cohort: Cohort) -> Indices:
    """By token, `OWN` or a key of `DISCOUNTS`."""
    discount = np.zeros(len(cohort.is_starter), np.uint8)
    if cohort.population.seen > 2:
        is_widespread = cohort.logic.grams.by_position(cohort.logic.is_widespread)
        discount[long_stretches(is_widespread, cohort.tokens, cohort.policy)] = COMMON
        discount[cohort.is_inferred] = INFERRED
    discount[np.repeat(cohort.is_routine, cohort.tokens.member_size)] = ROUTINE
    discount[without_loose_ends(cohort.is_starter, cohort.tokens, cohort.policy)] = STARTER
    return discount * without_loose_ends(discount != OWN, cohort.tokens, cohort.policy)


def statistics_of(cohort: Cohort, discount: Indices, is_kept: Mask) -> ClassStatistics:
    tokens, words, population = cohort.tokens, cohort.words, cohort.population
    at, in_words = (np.repeat(is_kept, run.unit_size) for run in (tokens, words))
    (logic, shape), wording = cohort.plain_grams(), cohort.wording.grams
    holdings = Holdings.of(logic, at), Holdings.of(shape, at)
    members, kind = np.repeat(is_kept, cohort.members), tokens.kind[at]
    token_facts = TokenFacts(
        member=_narrow(np.arange(members.sum())).repeat(tokens.member_size[members]),
        discount=discount[at],
        gram=logic.grams_at(at),
        other_grams=np.array([grams.grams_at(at) for grams in (shape, cohort.flow and cohort.flow.grams) if grams]),
        kind=kind,
        spelling=tokens.spelling[at] ^ kind,
        is_own_name=tokens.is_chosen[at],
        string_holders=_string_holders(tokens, population)[at],
    )
    is_own_word, gram = (cohort.wording.is_own | cohort.remarks.is_own)[in_words], wording.grams_at(in_words)
    word_facts = WordFacts(
        member=_narrow(np.arange(members.sum())).repeat(words.member_size[members]),
        discount=np.where(cohort.is_starter_word[in_words], np.uint8(STARTER), ~is_own_word * np.uint8(INFERRED)),
        gram=gram,
        in_comment=words.spelling[in_words] & IN_COMMENT > 0,
        holders=taken(_narrow(wording.count(population.people)), gram),
    )
    token_bounds, word_bounds = (offsets(run.unit_size * is_kept) for run in (tokens, words))
    return ClassStatistics(cohort.policy, population, token_facts, word_facts, token_bounds, word_bounds, holdings)


def _string_holders(tokens: Tokens, population: Population) -> Indices:
    strings = np.flatnonzero(tokens.kind == NodeKind.STRING.value)
    uses = distinct(keyed(tokens.spelling[strings], tokens.unit[strings]))
    people = offsets(population.people[uses.astype(np.uint32)])
    first, stop = (np.searchsorted(uses >> 32, tokens.spelling[strings], side) for side in ("left", "right"))
    of_strings = _narrow(people[stop] - people[first])
    holders = np.zeros(len(tokens.kind), of_strings.dtype)
    holders[strings] = of_strings
    return holders


def _narrow(numbers: Indices) -> Indices:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))
