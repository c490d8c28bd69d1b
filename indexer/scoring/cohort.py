"""The solutions among which rarity is measured, read in every view, with what is not evidence discounted."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from indexer.analysis.hashing import mixed
from indexer.analysis.record import IN_COMMENT, Trait, joined_column
from indexer.analysis.views import Run, Tokens, keyed
from indexer.arrays import Floats, Hashes, Indices, Mask, changes, distinct, locate, offsets, run_numbers, runs_at, sums
from indexer.languages.kinds import NodeKind
from indexer.scoring.counting import CountedGrams
from indexer.scoring.given_code import GivenCode, OwnCode
from indexer.scoring.ngrams import Files, Views
from indexer.scoring.policy import Policy
from indexer.scoring.population import Population
from indexer.scoring.rarity import WeightedGrams
from indexer.scoring.starter import HandedOutFiles, KnownStarter, Templates
from indexer.threads import Begin


class Cohort:
    def __init__(
        self,
        solutions: Sequence[Files],
        is_project: Mask,
        population: Population,
        templates: Templates,
        handed_out: HandedOutFiles,
        policy: Policy,
        begin: Begin,
    ) -> None:
        self.solutions, self.population, self.policy = solutions, population, policy
        self.has_template = bool(templates.all)
        self._views = views = Views.of(solutions, policy)
        self.tokens, self.words = views.tokens, views.words
        tokens, words, declared = self.tokens, self.words, KnownStarter(templates, views)
        undeclared = KnownStarter(Templates.for_all(len(solutions), handed_out.templates), views)

        def counted(view: Callable[[Views], Hashes], run: Run) -> CountedGrams:
            return CountedGrams(run, view(views), population, declared.hashes(view, run) | undeclared.hashes(view, run))

        def known(grams: CountedGrams) -> Mask:
            return declared.known(grams) | undeclared.known(grams)

        started = [begin(partial(counted, Views.wording, words))]
        is_aside = tokens.is_aside  # Before the threads need it.
        in_tokens = (Views.logic, Views.shape, Views.flow) if policy.flow_share else (Views.logic, Views.shape)
        started += [begin(partial(counted, view, tokens)) for view in in_tokens]

        traits, self.members = joined_column(solutions, "member_traits")
        names, owner = joined_column(solutions, "member_name")[0], run_numbers(self.members)
        self.is_routine = traits & Trait.ROUTINE.value > 0
        # Unused code in a one-file program is mostly a personal library. In a project it is there for the tests.
        is_used = _reached(tokens, traits, owner, names) | is_project[owner]
        self.worth = np.where(self.is_routine, policy.routine_worth, np.where(is_used, 1, policy.unused_worth))
        """By member."""
        own_tokens, own_words = (np.repeat(self.worth > 0, run.member_size) for run in (tokens, words))

        wording, logic = started[0](), started[1]()
        self.is_starter_word, known_logic = declared.known(wording), known(logic)
        self.is_starter = declared.stretches(declared.known(logic), tokens, names)
        self.is_inferred = undeclared.stretches(undeclared.known(logic), tokens, names) & ~self.is_starter
        own_tokens &= ~(self.is_starter | self.is_inferred)
        own_words &= ~known(wording)
        is_remark = (words.spelling & IN_COMMENT > 0) & policy.has_comments
        self.amount = self._amount_of(own_tokens & ~known_logic)
        """By solution, its own tokens."""
        is_leaked = np.zeros(len(own_tokens), np.bool_)
        if population.seen > 2 or not self.has_template:
            own = OwnCode(own_tokens & ~known_logic, is_remark & own_words, self._amount_of, handed_out.amounts)
            given = GivenCode(logic, wording, tokens, own, population, policy)
            self.is_inferred, is_leaked = self.is_inferred | (given.tokens & ~self.is_starter), given.leaked
            own_tokens &= ~given.tokens
            own_words &= ~given.words
            del given, own
        self.own_by_member = sums(own_tokens & ~known_logic, tokens.member_size) * self.worth
        if population.seen > 2:  # Two cannot show that it is starter code, only that it may be.
            self.amount = self.by_solution(self.own_by_member)

        is_echo = _echoes(tokens, owner, population, policy)

        def weighted(grams: CountedGrams, is_own: Mask) -> WeightedGrams:
            is_widespread = grams.count(population.in_class) >= max(population.widespread_from(policy), 3)
            holders, has_leak = grams.voters, grams.run is tokens and is_leaked.any()
            if has_leak or is_echo.any():
                holders = holders.copy()
                np.subtract.at(holders, grams.grams_at(np.repeat(is_echo, grams.run.member_size) & grams.is_first), 1)
            if has_leak:  # A leaked solution has many holders and one author.
                leaked = grams.grams_at(is_leaked)
                holders[leaked], is_widespread[leaked] = 2, False
            return WeightedGrams(grams, holders, is_widespread, population.voters, is_own, self.worth)

        typed = weighted(wording, own_words)
        self.wording, self.remarks = typed.only(~is_remark), typed.only(is_remark)
        """The words of the code, and those of the comments."""
        self.logic, self.shape, *flow = (
            weighted(grams, own_tokens & ~known(grams) & (grams.is_first | ~is_aside))
            for grams in (outcome() for outcome in started[1:])
        )
        self.flow = flow[0] if flow else None

    def by_solution(self, by_member: Floats | Mask) -> Floats:
        return sums(by_member, self.members, np.float64)

    def _amount_of(self, tokens: Mask) -> Floats:
        return self.by_solution(sums(tokens, self.tokens.member_size) * self.worth)

    def plain_grams(self) -> tuple[CountedGrams, CountedGrams]:
        """Of the logic and the shape, independent of what stands before them: they show who else has a fragment."""
        if not self.policy.variable_reach:
            return self.logic.grams, self.shape.grams
        views = replace(self._views, policy=replace(self.policy, variable_reach=0))
        logic, shape = (CountedGrams(self.tokens, view(), self.population, {}) for view in (views.logic, views.shape))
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
    caller, called = runs_at(calls[is_own], tokens.member_size), called[is_own]
    is_called = np.zeros(len(known), np.bool_)
    while (followed := reached[caller]).any():
        is_called[called[followed]] = True
        reached |= is_called[name]
        caller, called = caller[~followed], called[~followed]
    return reached
