"""What the evidence needs to know of a class, as plain arrays. It outlives the cohort, at a fraction of its size."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from indexer.analysis.record import IN_COMMENT
from indexer.analysis.views import keyed, shapes
from indexer.arrays import Indices, Mask, changes, distinct, offsets, ranges
from indexer.languages.kinds import NodeKind
from indexer.results import Discount
from indexer.scoring.cohort import Cohort
from indexer.scoring.counting import CountedGrams
from indexer.scoring.policy import Policy
from indexer.scoring.population import Population
from indexer.scoring.starter import long_stretches

OWN, STARTER, ROUTINE, COMMON, INFERRED = range(5)
DISCOUNTS = {STARTER: Discount.STARTER, ROUTINE: Discount.ROUTINE, COMMON: Discount.COMMON, INFERRED: Discount.COMMON}

_SAME_SHARE = 0.8
"""Of a stretch's n-grams, that someone must have to count as having it."""
_SAMPLED_GRAMS = 200


@dataclass(frozen=True)
class _Columns:
    member: Indices
    discount: Indices
    """`OWN`, or a key of `DISCOUNTS`."""
    gram: Indices
    """Equal where the same n-gram of the logic or the wording begins."""

    def part(self, places: slice | Mask) -> Self:
        return type(self)(*(getattr(self, column.name)[..., places] for column in fields(self)))


@dataclass(frozen=True)
class TokenFacts(_Columns):
    other_grams: Indices
    """A row for each further view."""
    shape: Indices
    spelling: Indices
    """With the kind, which alone tells true from false."""
    is_own_name: Mask
    """A variable, or a name that its solution declares."""
    string_holders: Indices
    """How many people have this string; 0 for any other token."""


@dataclass(frozen=True)
class WordFacts(_Columns):
    in_comment: Mask
    holders: Indices
    """How many people have the n-gram."""


@dataclass(frozen=True)
class ClassStatistics:
    """Of some solutions only, which are laid end to end."""

    policy: Policy
    population: Population
    tokens: TokenFacts
    words: WordFacts
    token_bounds: Indices
    word_bounds: Indices
    holdings: tuple[Indices, Indices]
    """For the logic and the shape, sorted: an n-gram above a solution that has it."""

    def tokens_of(self, solution: int) -> TokenFacts:
        return self.tokens.part(slice(*self.token_bounds[solution : solution + 2]))

    def words_of(self, solution: int) -> WordFacts:
        return self.words.part(slice(*self.word_bounds[solution : solution + 2]))

    def holders_of_most(self, solution: int, places: Indices) -> Indices:
        """The solutions that have most of the n-grams at these tokens, in both the logic and the shape."""
        tokens, lengths = self.tokens_of(solution), (self.policy.logic_length, self.policy.shape_length)
        has_most = np.ones(len(self.population.voter), np.bool_)
        for grams, length, holdings in zip((tokens.gram, tokens.other_grams[0]), lengths, self.holdings, strict=True):
            sample = distinct(grams[places[: max(len(places) - length + 1, 1)]])  # The last ones reach past the end.
            sample = sample[:: len(sample) // _SAMPLED_GRAMS + 1].astype(np.uint64)
            starts, stops = (np.searchsorted(holdings, first << np.uint64(32)) for first in (sample, sample + 1))
            counts = np.bincount(holdings[ranges(starts, stops - starts)].astype(np.uint32), minlength=len(has_most))
            has_most &= counts >= _SAME_SHARE * len(sample)
        return np.flatnonzero(has_most)

    def people_in(self, solutions: Indices) -> int:
        """A person's attempts count once."""
        return int(self.population.people[solutions[changes(self.population.voter[solutions])]].sum())


def discounts(cohort: Cohort) -> Indices:
    """By token, `OWN` or a key of `DISCOUNTS`."""
    discount = np.zeros(len(cohort.is_starter), np.uint8)
    if cohort.population.seen > 2:
        is_widespread = cohort.logic.is_widespread.take(cohort.logic.grams.gram)
        discount[long_stretches(is_widespread, cohort.tokens, cohort.policy)] = COMMON
        discount[cohort.is_inferred] = INFERRED
    discount[np.repeat(cohort.is_routine, cohort.tokens.member_size)] = ROUTINE
    discount[cohort.is_starter] = STARTER
    return discount


def statistics_of(cohort: Cohort, discount: Indices, is_kept: Mask) -> ClassStatistics:
    tokens, words, population = cohort.tokens, cohort.words, cohort.population
    at, in_words = (np.repeat(is_kept, run.unit_size) for run in (tokens, words))
    (logic, shape_grams), wording = cohort.plain_grams(), cohort.wording.grams

    strings = np.flatnonzero(tokens.kind == NodeKind.STRING.value)
    uses = distinct(keyed(tokens.spelling[strings], tokens.unit[strings]))
    people, string_holders = offsets(population.people[uses.astype(np.uint32)]), np.zeros(len(at), np.int32)
    first, stop = (np.searchsorted(uses >> 32, tokens.spelling[strings], side) for side in ("left", "right"))
    string_holders[strings] = people[stop] - people[first]

    shape = shapes(tokens)[at]
    token_facts = TokenFacts(
        member=tokens.member[at],
        discount=discount[at],
        gram=logic.gram[at],
        other_grams=np.array([grams.gram[at] for grams in (shape_grams, cohort.flow and cohort.flow.grams) if grams]),
        shape=(shape ^ shape >> 32).astype(np.uint32),
        spelling=tokens.spelling[at] ^ tokens.kind[at],
        is_own_name=tokens.is_chosen[at],
        string_holders=string_holders[at],
    )
    word_facts = WordFacts(
        member=words.member[in_words],
        discount=np.where(cohort.is_starter_word, STARTER, (cohort.wording.weight == 0) * INFERRED).astype(np.uint8)[
            in_words
        ],
        gram=wording.gram[in_words],
        in_comment=words.spelling[in_words] & IN_COMMENT > 0,
        holders=wording.count(population.people)[wording.gram[in_words]],
    )

    def holdings(grams: CountedGrams) -> Indices:
        held = np.flatnonzero(grams.held_at(at) & grams.is_first)
        return np.sort(keyed(grams.gram[held], tokens.unit[held]))

    token_bounds, word_bounds = (offsets(run.unit_size * is_kept) for run in (tokens, words))
    both = holdings(logic), holdings(shape_grams)
    return ClassStatistics(cohort.policy, population, token_facts, word_facts, token_bounds, word_bounds, both)
