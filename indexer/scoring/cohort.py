"""The solutions among which rarity is measured, read in every view, with what is not evidence discounted."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from indexer.analysis.hashing import mixed
from indexer.analysis.record import IN_COMMENT, Trait
from indexer.analysis.views import Run, Tokens, column, keyed
from indexer.arrays import Floats, Hashes, Indices, Mask, changes, distinct, locate, offsets, run_numbers, sums
from indexer.languages.kinds import NodeKind
from indexer.scoring.counting import CountedGrams
from indexer.scoring.given_code import GivenCode
from indexer.scoring.ngrams import Files, Views
from indexer.scoring.policy import Policy
from indexer.scoring.population import Population
from indexer.scoring.rarity import WeightedGrams
from indexer.scoring.starter import DeclaredStarter, Templates
from indexer.threads import Begin


class Cohort:
    def __init__(
        self,
        solutions: Sequence[Files],
        is_project: Mask,
        population: Population,
        templates: Templates,
        policy: Policy,
        begin: Begin,
    ) -> None:
        self.solutions, self.population, self.policy = solutions, population, policy
        self.has_template = bool(templates.all)
        self._views = views = Views.of(solutions, policy)
        self.tokens, self.words = views.tokens, views.words
        tokens, words, declared = self.tokens, self.words, DeclaredStarter(templates, views)

        def counted(view: Callable[[Views], Hashes], run: Run) -> tuple[CountedGrams, Mask]:
            hashes = view(views)
            known = declared.known(view, hashes, run)
            return CountedGrams(run, hashes, population), known

        started = [begin(partial(counted, Views.wording, words))]
        is_aside = tokens.is_aside  # Before the threads need it.
        in_tokens = (Views.logic, Views.shape, Views.flow) if policy.flow_share else (Views.logic, Views.shape)
        started += [begin(partial(counted, view, tokens)) for view in in_tokens]

        traits, self.members = column(solutions, "member_traits", np.uint8)
        names, owner = column(solutions, "member_name", np.uint32)[0], run_numbers(self.members)
        self.is_routine = traits & Trait.ROUTINE.value > 0
        # Unused code in a one-file program is mostly a personal library. In a project it is there for the tests.
        is_used = _reached(tokens, traits, owner, names) | is_project[owner]
        self.worth = np.where(self.is_routine, policy.routine_worth, np.where(is_used, 1, policy.unused_worth))
        """By member."""
        token_worth, word_worth = (np.repeat(self.worth.astype(np.float32), run.member_size) for run in (tokens, words))

        (wording, self.is_starter_word), (logic, known_logic) = started[0](), started[1]()
        self.is_starter = declared.stretches(known_logic, tokens, names)
        token_worth *= ~self.is_starter
        word_worth *= ~self.is_starter_word
        self.is_remark = (words.spelling & IN_COMMENT > 0) & policy.has_comments
        self.amount = sums(token_worth * ~known_logic, tokens.unit_size)
        """By solution, its own tokens."""
        self.is_inferred = is_leaked = np.zeros(len(token_worth), np.bool_)
        if population.seen > 2 or not self.has_template:
            remarks = self.is_remark & ~self.is_starter_word
            given = GivenCode(logic, wording, tokens, token_worth * ~known_logic, remarks, population, policy)
            self.is_inferred, is_leaked = given.tokens & ~self.is_starter, given.leaked
            token_worth *= ~given.tokens
            word_worth *= ~given.words
            del given
        if population.seen > 2:  # Two cannot show that it is starter code, only that it may be.
            self.amount = sums(token_worth * ~known_logic, tokens.unit_size)
        self.own_by_member = sums(token_worth * ~known_logic, tokens.member_size)

        is_echo = _echoes(tokens, owner, population, policy)

        def weighted(grams: CountedGrams, own: Floats) -> WeightedGrams:
            holders = grams.voters.copy()
            if is_echo.any():
                np.subtract.at(holders, grams.gram[np.repeat(is_echo, grams.run.member_size) & grams.is_first], 1)
            is_widespread = grams.count(population.in_class) >= max(population.widespread_from(policy), 3)
            if grams.run is tokens:  # A leaked solution has many holders and one author.
                leaked = grams.gram[is_leaked]
                holders[leaked], is_widespread[leaked] = 2, False
            return WeightedGrams(grams, holders, is_widespread, population.voters, own)

        self.wording = weighted(wording, word_worth)
        self.logic, self.shape, *flow = (
            weighted(grams, token_worth * (~known & (grams.is_first | ~is_aside)))
            for grams, known in (outcome() for outcome in started[1:])
        )
        self.flow = flow[0] if flow else None
        self.remark_mass = sums(self.wording.weight * self.is_remark, words.unit_size)
        self.routine_mass = [
            sums(sums(weight, run.member_size) * self.is_routine, self.members)
            for weight, run in ((self.logic.weight, tokens), (self.wording.weight * ~self.is_remark, words))
        ]

    def plain_grams(self) -> tuple[CountedGrams, CountedGrams]:
        """Of the logic and the shape, independent of what stands before them: they show who else has a fragment."""
        if not self.policy.variable_reach:
            return self.logic.grams, self.shape.grams
        views = replace(self._views, policy=replace(self.policy, variable_reach=0))
        logic, shape = (CountedGrams(self.tokens, view(), self.population) for view in (views.logic, views.shape))
        return logic, shape


def _echoes(tokens: Tokens, owner: Indices, population: Population, policy: Policy) -> Mask:
    """Marks the long members from outside the class that an earlier one has, name for name.

    A solution that was handed down for years has many holders and one author.
    """
    is_echo = np.zeros(len(owner), np.bool_)
    members = np.flatnonzero((tokens.member_size >= policy.shortest_echo) & ~population.in_class[owner])
    if len(members):
        running = np.append(
            np.uint64(0), np.cumsum(mixed(mixed(keyed(tokens.kind, tokens.spelling)) + tokens.remaining))
        )
        bounds = offsets(tokens.member_size)
        hashes = running[bounds[members + 1]] - running[bounds[members]]
        order = np.argsort(hashes, kind="stable")
        is_echo[members[order]] = ~changes(hashes[order]) & changes(population.voter[owner[members[order]]])
    return is_echo


def _reached(tokens: Tokens, traits: Indices, unit: Indices, names: Indices) -> Mask:
    """Marks the members that may run. In a solution with no entry point, that is all of them."""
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
