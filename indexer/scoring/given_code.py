"""What a class shows that it was given, as opposed to what it passed around."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from indexer.analysis.record import IN_COMMENT
from indexer.analysis.views import Tokens
from indexer.arrays import Floats, Indices, Mask, distinct, quantile, sums
from indexer.scoring.counting import CountedGrams
from indexer.scoring.policy import Policy
from indexer.scoring.population import Population
from indexer.scoring.starter import is_most_of_member, long_stretches, patched_stretches


class OwnCode(NamedTuple):
    """What the known starter code leaves."""

    tokens: Mask
    comment_words: Mask
    amount_of: Callable[[Mask], Floats]
    """What some tokens are worth, by solution."""
    left_out: Indices
    """By solution, the tokens of the files that nearly everyone has."""


class GivenCode:
    """Starter code is widespread, and those who did work of their own have it too. A leaked solution they lack.

    `tokens` and `words` mark the starter code, and `leaked` the tokens of leaked solutions.
    """

    def __init__(
        self,
        logic: CountedGrams,
        wording: CountedGrams,
        tokens: Tokens,
        code: OwnCode,
        population: Population,
        policy: Policy,
    ) -> None:
        own, is_remark, amount_of, self._left_out = code
        self._logic, self._wording, self._run, self._own = logic, wording, tokens, own
        self._amount_of, self._population, self._policy = amount_of, population, policy
        self._classmates = population.people * population.in_class
        self._is_code_word = (wording.run.spelling & IN_COMMENT == 0) | (not policy.has_comments)
        self._least = population.widespread_from(policy)

        wide_logic, wide_wording, is_wide = self._widespread()
        is_common = logic.by_position(wide_logic)
        self._work = amount_of(own & ~(is_wide | is_common))
        self._has_work = self._work >= policy.edit_share * amount_of(own)
        # Small edits all over a widespread solution are no work, although they break it up.
        is_common |= patched_stretches(is_common, tokens, policy)
        self._has_work &= amount_of(own & ~is_common) >= policy.least_amount
        self._is_worker = population.voters_among(self._has_work) & population.in_class
        self._workers = len(distinct(population.voter[self._is_worker])) + population.unseen_classmates

        built_on, universal = self._among_workers(logic, wide_logic)
        words_built_on, words_universal = self._among_workers(wording, wide_wording)
        if (fewer := population.widespread_from(policy, policy.earlier_share)) < self._least:
            logic_of_some, words_of_some = self._earlier_handout(fewer)
            built_on, words_built_on = built_on | logic_of_some, words_built_on | words_of_some
        # What only part of the class has was given if they have it word for word. Otherwise the task may dictate it.
        # The handout's comments above a method say nothing about who wrote its body.
        verbatim, typed = (sums(self._is_code_word & each, wording.run.member_size) for each in (words_built_on, True))
        is_verbatim = verbatim >= policy.nearly_all * typed
        self.tokens = self._stretches(universal | (built_on & np.repeat(is_verbatim, tokens.member_size)))
        self.words = words_universal | (words_built_on & np.repeat(is_verbatim, wording.run.member_size))
        self._add_pasted_helpers(is_remark)
        self._add_untouched()
        self.leaked = self._leaked(is_wide)

    def _by_solution(self, tokens: Mask) -> Floats:
        return sums(tokens, self._run.unit_size)

    def _is_mostly(self, marked: Mask) -> Mask:
        """By solution. The files that were left out count as marked: they are part of an untouched handout."""
        return 2 * self._by_solution(marked) + self._left_out > self._run.unit_size

    def _stretches(self, known: Mask) -> Mask:
        return long_stretches(known, self._run, self._policy)

    def _widespread(self) -> tuple[Mask, Mask, Mask]:
        """By logic n-gram, by wording n-gram, and by token."""
        logic, wording, run = self._logic, self._wording, self._run
        wide_logic, wide_wording = (grams.count(self._classmates) >= self._least for grams in (logic, wording))
        is_wide = self._stretches(logic.by_position(wide_logic))
        # Code that several hand in unchanged, and that is mostly widespread, may be the handout. Then all of it counts.
        _, same = np.unique(sums(run.spelling, run.unit_size, np.float64), return_inverse=True)
        self._is_repeated = np.bincount(same, self._classmates)[same] > 1
        is_handout = self._is_repeated & self._is_mostly(is_wide)
        if is_handout.any():
            for grams, wide in (logic, wide_logic), (wording, wide_wording):
                held = grams.grams_at(np.repeat(is_handout, grams.run.unit_size))
                wide[held] |= grams.voters[held] >= self._policy.fewest_pasting
            is_wide = self._stretches(logic.by_position(wide_logic))
        return wide_logic, wide_wording, is_wide

    def _among_workers(self, grams: CountedGrams, is_widespread: Mask) -> tuple[Mask, Mask]:
        """By position: what most of its holders build on, and what nearly all who did work have."""
        size = self._population.class_size
        if self._workers:
            working = grams.count(self._is_worker)
            is_built_on = 2 * working > np.minimum(grams.count(self._population.in_class), self._workers)
            is_universal = (working >= self._policy.nearly_all * self._workers) & (size > 2)
        else:  # A few may all be copies of one solution. More have just not started.
            is_built_on = np.full(grams.size, size > self._policy.fewest_pasting)
            is_universal = np.zeros(grams.size, np.bool_)
        return grams.by_position(is_widespread & is_built_on), grams.by_position(is_widespread & is_universal)

    def _earlier_handout(self, least: int) -> tuple[Mask, Mask]:
        """By token and by word: what that many have beside as much other work as usual. A ring has little other."""
        logic, wording = self._logic, self._wording
        is_held = logic.by_position(logic.count(self._classmates) >= least)
        other_work = self._amount_of(self._own & ~(is_held | self._stretches(is_held)))
        usual = quantile(self._work[self._has_work], 0.5) if self._has_work.any() else np.inf
        workers = self._classmates * (2 * other_work >= usual)
        of_logic, of_wording = (grams.by_position(grams.count(workers) >= least) for grams in (logic, wording))
        return of_logic, of_wording

    def _add_pasted_helpers(self, is_remark: Mask) -> None:
        """A helper from an earlier handout comes whole, with ample comments, beside far more work of one's own."""
        wording, policy, run = self._wording, self._policy, self._run
        is_repeated = wording.by_position(wording.count(self._population.in_class) >= policy.fewest_pasting)
        remarks = sums(is_repeated & is_remark & ~self.words, wording.run.member_size)
        is_pasted = remarks >= np.maximum(policy.shortest_stretch, policy.stub_share * wording.run.member_size)
        is_pasted &= is_most_of_member(is_repeated, wording.run, policy)
        in_pasted = np.repeat(is_pasted, run.member_size) & self._own & ~self.tokens
        is_minor = (self._by_solution(in_pasted) < policy.stub_share * self._work) & self._population.in_class
        in_pasted &= np.repeat(is_minor, run.unit_size)
        if in_pasted.any():
            self._add(in_pasted, np.repeat(sums(in_pasted, run.member_size) > 0, wording.run.member_size))

    def _add_untouched(self) -> None:
        """Starter code has placeholders too, which those who work replace. They are far smaller than a solution."""
        usual_work = quantile(self._work[self._has_work], 0.5) if self._has_work.any() else 0
        is_untouched = self._is_mostly(self.tokens)
        # The more hand in the very same, the likelier it is the handout.
        most = self._policy.stub_share * usual_work * (1 + (self._classmates >= self._policy.fewest_pasting))
        is_untouched &= self._amount_of(self._own & ~self.tokens) < most
        # An unfinished solution can have little but what the task dictates. It has that in its own words.
        is_code, sizes = self._is_code_word, self._wording.run.unit_size
        is_verbatim = 2 * sums(self.words & is_code, sizes) + self._left_out > sums(is_code, sizes)
        is_untouched &= self._is_repeated | (~self._has_work & is_verbatim)
        if is_untouched.any():
            in_untouched = np.repeat(is_untouched, self._run.unit_size)
            self.tokens |= in_untouched
            self._add(in_untouched, np.repeat(is_untouched, self._wording.run.unit_size))

    def _add(self, tokens: Mask, words: Mask) -> None:
        """With all that is like them."""
        self.tokens |= self._stretches(self._logic.held_at(tokens))
        self.words |= self._wording.held_at(words)

    def _leaked(self, is_wide: Mask) -> Mask:
        """A whole solution that many have with nothing of their own. A short one the task may dictate."""
        is_rest = is_wide & ~self.tokens
        is_bare = ~self._has_work & (self._amount_of(self._own & is_rest) >= self._policy.usual_size)
        if (self._classmates * is_bare).sum() < self._least:
            return np.zeros(len(is_wide), np.bool_)
        is_theirs = self._logic.count(self._classmates * is_bare) >= self._least
        return self._stretches(self._logic.by_position(is_theirs)) & is_rest & np.repeat(is_bare, self._run.unit_size)
