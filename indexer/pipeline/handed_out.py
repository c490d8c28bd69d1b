"""Files that nearly all of a class have unchanged beside their own work: tests, libraries, undeclared starter code.

They are discounted like a template, and so are weighed once instead of once for each student.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from indexer.analysis.record import Analysis
from indexer.arrays import Indices, quantile
from indexer.model import File, digests_of
from indexer.pipeline.solutions import Solution, solutions_of
from indexer.scoring.policy import Policy


class HandedOut(NamedTuple):
    files: Solution | None = None
    """As if one person had handed in them all."""
    tokens: Mapping[str, int] = {}
    """By digest."""

    def amounts(self, solutions: Sequence[Solution]) -> Indices:
        """By solution, the tokens that were left out of it."""
        if not self.files:
            return np.zeros(len(solutions), np.intp)
        return np.array([sum(self.tokens.get(d, 0) for d in digests_of(each.members[:1])) for each in solutions])


def handed_out(solutions: Sequence[Solution], analyses: Mapping[str, Analysis], policy: Policy) -> HandedOut:
    """Where little else was handed in, such files may be a leaked solution, and stay for the cohort to judge."""
    by_content = sorted(solutions, key=lambda solution: solution.fingerprint)  # Names must not pick a person's attempt.
    voters = list({solution.author or solution: solution for solution in by_content}.values())
    holders = Counter(file.digest for solution in voters for file in solution.files[0])
    least = max(policy.largest_ring, policy.nearly_all * len(voters))
    tokens = {digest: len(analyses[digest].spelling) for digest, count in holders.items() if count >= least}
    if not tokens:
        return HandedOut()
    others = [sum(len(analyses[f.digest].spelling) for f in each.files[0] if f.digest not in tokens) for each in voters]
    if quantile(np.array(others, float), 0.5) < policy.usual_size:
        return HandedOut()
    files: dict[str, File] = {f.digest: f for each in voters for f in each.files[0] if f.digest in tokens}
    everything = replace(voters[0].members[0], files=tuple(files.values()))
    return HandedOut(solutions_of([everything], analyses, voters[0].analyses[0].family)[0], tokens)
