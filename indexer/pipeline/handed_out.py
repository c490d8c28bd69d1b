"""Files that nearly all of a class have unchanged beside their own work: tests, libraries, undeclared starter code.

They are discounted like a template, and so are weighed once instead of once for each student.
"""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from indexer.analysis.record import Analysis, joined_column
from indexer.arrays import Indices, distinct, quantile, sums
from indexer.fields import FIELDS, field_numbers
from indexer.model import Submission, digests_of
from indexer.pipeline.solutions import Solution, solutions_of
from indexer.scoring.policy import Policy

_TOKENS_PER_TERM = 2
"""Half of a file's n-grams are among its terms."""


class HandedOut(NamedTuple):
    files: Solution | None = None
    """As if one person had handed in them all."""
    tokens: Mapping[str, int] = {}
    """By digest."""

    def amounts(self, solutions: Sequence[Solution]) -> Indices:
        """By solution, the tokens that were left out of it."""
        if not self.files:
            return np.zeros(len(solutions), np.intp)
        return np.array([max(map(self._amount, solution.members)) for solution in solutions])

    def _amount(self, submission: Submission) -> int:
        return sum(self.tokens.get(digest, 0) for digest in digests_of([submission]))


def handed_out(solutions: Sequence[Solution], analyses: Mapping[str, Analysis], policy: Policy) -> HandedOut:
    """Where most have little of their own, such files may be a leaked solution, and stay for the cohort to judge."""
    by_content = sorted(solutions, key=lambda solution: solution.fingerprint)  # Names must not pick a person's attempt.
    voters = list({solution.author or solution: solution for solution in by_content}.values())
    held = [{file.digest: file for file in chain(*solution.files)} for solution in voters]
    least = max(policy.largest_ring, policy.nearly_all * len(voters))
    tokens = {digest: len(analyses[digest].spelling) for digest, n in Counter(chain(*held)).items() if n >= least}
    if not tokens or _usual_own_work(held, tokens, analyses, policy) < policy.usual_size:
        return HandedOut()
    files = {digest: file for its in held for digest, file in its.items() if digest in tokens}
    everything = replace(voters[0].members[0], files=tuple(files[digest] for digest in sorted(files)))
    return HandedOut(solutions_of([everything], analyses, voters[0].analyses[0].family)[0], tokens)


def _usual_own_work(
    held: Sequence[Mapping[str, object]], common: Container[str], analyses: Mapping[str, Analysis], policy: Policy
) -> float:
    """In tokens, outside the common files. An edited starter file or a renamed copy is widespread, and adds none."""
    terms = (joined_column([[analyses[digest] for digest in its if digest not in common]], "terms")[0] for its in held)
    grams = [distinct(each[field_numbers(each) == FIELDS.index("ngrams")]) for each in terms]
    _, gram, holders = np.unique(np.concatenate(grams), return_inverse=True, return_counts=True)
    is_rare = holders[gram] <= policy.widespread_share * len(held)
    return _TOKENS_PER_TERM * quantile(sums(is_rare, np.array([*map(len, grams)])), 0.5)
