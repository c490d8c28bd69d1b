"""The submissions among which rarity is measured, read in every view, with what is not evidence discounted."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from indexer.analysis.record import IN_COMMENT, Trait
from indexer.analysis.views import Run, Tokens, View, column, keyed, tokens_of, words_of
from indexer.arrays import Floats, Indices, Mask, distinct, locate, run_numbers, sums
from indexer.languages.kinds import NodeKind
from indexer.scoring.policy import READINGS
from indexer.scoring.population import Census
from indexer.scoring.rarity import ROUTINE_WORTH, WeightedGrams
from indexer.scoring.starter import Starters, Unit, stretches
from indexer.threads import Begin

UNREACHED_WORTH = 0.25
"""Not zero: a class that only tests call is real work, and a stolen method may be pasted in unused."""


class Cohort:
    wording: WeightedGrams
    logic: WeightedGrams
    shape: WeightedGrams

    def __init__(self, units: Sequence[Unit], census: Census, starters: Starters, language: str, begin: Begin) -> None:
        self.units, self.census, self.language, self.people = units, census, language, census.people
        self.reading = views = READINGS[language]
        self.tokens, self.words = tokens_of(units), words_of(units)
        traits, members = column(units, "member_traits", np.uint8)
        self.is_routine = traits & Trait.ROUTINE.value > 0
        is_reached = _reached(self.tokens, traits, run_numbers(members), column(units, "member_name", np.uint32)[0])
        # Unused code in a one-file program is mostly a personal library. In a project it is there for the tests.
        is_reached |= np.repeat([len(unit) > 1 for unit in units], members)
        worth = np.where(self.is_routine, ROUTINE_WORTH, np.where(is_reached, 1, UNREACHED_WORTH)).astype(np.float32)

        def weighted(view: View, run: Run, left_out: Mask) -> tuple[WeightedGrams, Floats]:
            own = np.repeat(worth, run.member_size) * ~left_out
            return WeightedGrams(run, view.grams(run), own, census), own

        known_shapes = starters.known(views.shape, self.tokens, tokens_of)
        self.is_starter = stretches(known_shapes, self.tokens, views.shape.length)
        known_logic = starters.known(views.logic, self.tokens, tokens_of)
        wording = begin(
            lambda: weighted(views.wording, self.words, starters.known(views.wording, self.words, words_of))
        )
        shape = begin(lambda: weighted(views.shape, self.tokens, known_shapes | self.is_starter))
        logic = begin(lambda: weighted(views.logic, self.tokens, known_logic | self.is_starter))
        self.wording, own_words = wording()
        self.shape, _ = shape()
        self.logic, own_tokens = logic()

        # Declarations and imports are words but say little, so an author's own amount is tokens and comments.
        is_remark = (self.words.spelling & IN_COMMENT > 0) & (language == "java")
        self.amount = sums(own_tokens, self.tokens.unit_size) + sums(own_words * is_remark, self.words.unit_size)
        self.rare_amount = self.logic.mass + sums(self.wording.weight * is_remark, self.words.unit_size)

    @cached_property
    def _strings(self) -> Indices:
        places = np.flatnonzero(self.tokens.kind == NodeKind.STRING.value)
        return distinct(keyed(self.tokens.spelling[places], self.tokens.unit[places])) >> 32

    def string_holders(self, spellings: Indices) -> Indices:
        wanted = spellings.astype(np.uint64)
        return np.searchsorted(self._strings, wanted, "right") - np.searchsorted(self._strings, wanted)


def _reached(tokens: Tokens, traits: Indices, unit: Indices, names: Indices) -> Mask:
    """Marks the members that may run. In a unit with no entry point, that is all of them."""
    has_entry = np.bincount(unit, traits & Trait.ENTRY.value, len(tokens.unit_size)) > 0
    reached = (traits & (Trait.ENTRY | Trait.LOADED).value > 0) | ~has_entry[unit]
    calls = np.flatnonzero((tokens.kind == NodeKind.CALL.value) | (tokens.kind == NodeKind.NEW.value))
    members = keyed(unit, names)
    known = distinct(members)
    name = np.searchsorted(known, members)
    called, is_own = locate(known, keyed(tokens.unit[calls], tokens.spelling[calls]))
    caller, called = tokens.member[calls[is_own]], called[is_own]
    is_called = np.zeros(len(known), np.bool_)
    while (followed := reached[caller]).any():
        is_called[called[followed]] = True
        reached |= is_called[name]
        caller, called = caller[~followed], called[~followed]
    return reached
