"""Finds starter code: what was declared, and what the class shows that it was given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from indexer.analysis.views import Run, Tokens, column
from indexer.arrays import Floats, Hashes, Indices, Mask, distinct, inside, is_in, locate, quantile, sums, true_runs
from indexer.scoring.counting import CountedGrams
from indexer.scoring.ngrams import Files, Views
from indexer.scoring.policy import Policy
from indexer.scoring.population import Population


@dataclass(frozen=True)
class Templates:
    """Solutions with the same templates form a group. One assignment's starter code may be another's solution."""

    group_of_solution: Indices
    by_group: Sequence[Sequence[Files]]

    @property
    def all(self) -> list[Files]:
        return [template for group in self.by_group for template in group]


class DeclaredStarter:
    def __init__(self, templates: Templates, views: Views) -> None:
        self._templates, self._policy = templates, views.policy
        self._views = Views.of(templates.all, views.policy, views.library) if templates.all else None

    def known(self, view: Callable[[Views], Hashes], hashes: Hashes, run: Run) -> Mask:
        """Marks the n-grams of the run that its solution's templates have."""
        if not self._views:
            return np.zeros(len(hashes), np.bool_)
        templates, starter = self._templates, self._views.tokens if isinstance(run, Tokens) else self._views.words
        groups = np.repeat(np.arange(len(templates.by_group), dtype=np.uint64), [*map(len, templates.by_group)])
        given = distinct(view(self._views) + np.repeat(groups, starter.unit_size))
        return locate(given, hashes + np.repeat(templates.group_of_solution.astype(np.uint64), run.unit_size))[1]

    def stretches(self, known_logic: Mask, tokens: Tokens, member_names: Indices) -> Mask:
        """The tokens that can be called starter code: a loop of one's own that is like one of the template's is not."""
        if not self._views:
            return known_logic
        marked = long_stretches(known_logic, tokens, self._policy)
        names = column(self._templates.all, "member_name", np.uint32)[0]
        is_given = is_in(member_names, names[names > 0]) | _is_most_of_member(marked, tokens, self._policy)
        return marked & np.repeat(is_given, tokens.member_size)


def long_stretches(known: Mask, tokens: Tokens, policy: Policy) -> Mask:
    """The tokens of known logic n-grams, where they form long stretches."""
    firsts = np.flatnonzero(known)
    ends = firsts + np.minimum(tokens.remaining[firsts], policy.logic_length)
    starts, stops = true_runs(inside(len(known), firsts, ends))
    is_long = stops - starts >= policy.shortest_stretch
    return inside(len(known), starts[is_long], stops[is_long])


def _is_most_of_member(marked: Mask, run: Run, policy: Policy) -> Mask:
    return sums(marked, run.member_size) >= policy.nearly_all * run.member_size


@dataclass(frozen=True)
class InferredStarter:
    """By position."""

    tokens: Mask
    words: Mask


def infer_starter(
    logic: CountedGrams,
    wording: CountedGrams,
    tokens: Tokens,
    own: Floats,
    is_remark: Mask,
    population: Population,
    policy: Policy,
) -> InferredStarter:
    """Starter code is widespread, and those who did work of their own have it too. A leaked solution they lack.

    `own` is each token's worth apart from declared starter code.
    """
    sizes, least = tokens.unit_size, population.widespread_from(policy)
    classmates = population.people * population.in_class

    def widespread(grams: CountedGrams) -> Mask:
        return (grams.count(classmates) >= least).take(grams.gram)

    wide_logic, wide_wording = widespread(logic), widespread(wording)
    is_wide = long_stretches(wide_logic, tokens, policy)
    # What several hand in unchanged, and is mostly widespread, may be the handout: its other files count too.
    is_handout = (classmates > 2) & (2 * sums(is_wide, sizes) > sizes)
    if is_handout.any():
        wide_logic |= logic.held_at(np.repeat(is_handout, sizes))
        wide_wording |= wording.held_at(np.repeat(is_handout, wording.run.unit_size))
        is_wide = long_stretches(wide_logic, tokens, policy)
    work = sums(own * ~(is_wide | wide_logic), sizes)
    has_work = work >= np.maximum(policy.least_amount, policy.edit_share * sums(own, sizes))
    is_worker = population.voters_among(has_work) & population.in_class
    workers = len(distinct(population.voter[is_worker])) + population.unseen_classmates

    def given(grams: CountedGrams, is_widespread: Mask) -> tuple[Mask, Mask]:
        """What most of its holders build on, and what nearly all who did work have."""
        if not workers:  # A few may all be copies of one solution. A large class has just not started.
            everyone = is_widespread & (population.class_size >= policy.largest_ring)
            return everyone, everyone
        working = grams.count(is_worker)
        is_built_on = (2 * working > np.minimum(grams.count(population.in_class), workers)).take(grams.gram)
        is_universal = (working >= policy.nearly_all * workers) & (population.class_size > 2)
        return is_widespread & is_built_on, is_widespread & is_universal.take(grams.gram)

    (built_on, universal), (words_built_on, words_universal) = given(logic, wide_logic), given(wording, wide_wording)
    # What only part of the class has was given if they have it word for word. Otherwise the task may dictate it.
    is_verbatim = _is_most_of_member(words_built_on, wording.run, policy)
    marked = long_stretches(universal | (built_on & np.repeat(is_verbatim, tokens.member_size)), tokens, policy)
    words = words_universal | (words_built_on & np.repeat(is_verbatim, wording.run.member_size))

    # A helper from an earlier handout is pasted in whole, comments and all, beside far more work of one's own.
    is_repeated = (wording.count(population.in_class) >= policy.fewest_pasting).take(wording.gram)
    is_pasted = _is_most_of_member(is_repeated, wording.run, policy)
    is_pasted &= sums(is_repeated & is_remark & ~words, wording.run.member_size) >= policy.shortest_stretch
    in_pasted = np.repeat(is_pasted, tokens.member_size) & (own > 0) & ~marked
    in_pasted &= np.repeat((sums(in_pasted, sizes) < policy.stub_share * work) & population.in_class, sizes)
    if in_pasted.any():
        is_pasted &= sums(in_pasted, tokens.member_size) > 0
        marked |= long_stretches(logic.held_at(in_pasted), tokens, policy)
        words |= wording.held_at(np.repeat(is_pasted, wording.run.member_size))

    # Starter code has placeholders too, which those who work replace. They are far smaller than a solution.
    usual_work = quantile(work[has_work], 0.5) if has_work.any() else 0
    is_untouched = (2 * sums(marked, sizes) > sizes) & (sums(own * ~marked, sizes) < policy.stub_share * usual_work)
    is_untouched &= (population.people > 1) | ~has_work
    if is_untouched.any():
        in_untouched = np.repeat(is_untouched, sizes)
        marked |= in_untouched | long_stretches(logic.held_at(in_untouched), tokens, policy)
        words |= wording.held_at(np.repeat(is_untouched, wording.run.unit_size))
    return InferredStarter(marked, words)
