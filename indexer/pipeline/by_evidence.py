"""The default method: retrieval nominates, and the evidence decides."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain

import numpy as np

from indexer.arrays import Indices
from indexer.frozen import frozen
from indexer.model import Submission, digests_of
from indexer.pipeline.candidates import depth, nominees
from indexer.pipeline.classes import MOST_HOLDERS, CheckedClass, holders_by_digest
from indexer.pipeline.findings import Findings
from indexer.pipeline.handed_out import HandedOut, handed_out
from indexer.pipeline.judging import Nominees, judge
from indexer.pipeline.mixed_languages import record_together
from indexer.pipeline.settings import Settings
from indexer.pipeline.solutions import Solution, in_voting_order, solutions_of
from indexer.retrieval.search import nominate
from indexer.scoring.policy import Policy
from indexer.scoring.population import Population

_CLASS_REACH, _OUTSIDE_REACH = 600, 60
"""Classmates are in memory, while each outside nominee has to be fetched."""


def among_classmates(checked: CheckedClass, settings: Settings, findings: Findings) -> None:
    """Nothing outside the class takes part, so nothing outside it can change these results."""
    limit = depth(len(checked.holders), _CLASS_REACH)
    search = cache(lambda: nominate(checked.query_files(True), checked.inside, limit))

    def classmates(solutions: list[Solution], voters: Indices) -> Nominees:
        own = [sorted({file.digest for files in each.files for file in files}) for each in solutions]
        holders = defaultdict(list)
        for number, digests in enumerate(own):
            for digest in checked.holders.keys() & digests:
                holders[digest].append(number)
        hits, most = search(), depth(int(voters[-1]) + 1, _CLASS_REACH)
        return {number: nominees(digests, hits, holders, most, MOST_HOLDERS) for number, digests in enumerate(own)}

    starter, judgements = set(digests_of(checked.templates)), []
    handed_in = len({one.people or one.key for one in checked.submissions if one.files})
    for family in sorted({analysis.family for analysis in checked.analyses.values()}):
        policy = settings.policy_for(family)
        found, common = _solutions_in_class(checked, family, starter, policy)
        if found:
            solutions, voters = in_voting_order(found)
            population = Population(voters, _people(solutions), np.ones(len(solutions), np.bool_))
            population = _counted_once(population, solutions)
            if population.seen == 2 < handed_in:  # Whoever has nothing in this language shows that it was not given.
                population = replace(population, unseen_classmates=1)
            templates = {checked.name: solutions_of(checked.templates, checked.analyses, family)}
            nominated = partial(classmates, solutions, voters)
            judgements.append(judge(solutions, population, templates, common, nominated, findings.asked, policy))
    record_together(judgements, findings, with_widespread=True)


def _solutions_in_class(
    checked: CheckedClass, family: str, starter: set[str], policy: Policy
) -> tuple[list[Solution], HandedOut]:
    solutions = solutions_of(checked.submissions, checked.analyses, family, starter)
    if (common := handed_out(solutions, checked.analyses, policy)).files:
        solutions = solutions_of(checked.submissions, checked.analyses, family, starter.union(common.tokens))
    return solutions, common


@frozen
class Outsiders:
    submissions: Sequence[Submission]
    nominated: Mapping[str, Iterable[str]]
    """From the key of each submission in the class to the keys of its nominees."""
    templates: Mapping[str, Sequence[Submission]]
    unseen: int = 0
    """About how many more were searched."""


def among_others(
    checked: CheckedClass, settings: Settings, findings: Findings, also: Sequence[Submission] = ()
) -> None:
    """The cohort is the class with its nominees, and with those in `also`."""
    found = outsiders_of(checked, also)
    templates = templates_across(checked, found.submissions, checked.corpus.templates)
    judge_across(checked, replace(found, templates=templates), settings, findings)


def outsiders_of(checked: CheckedClass, also: Sequence[Submission] = ()) -> Outsiders:
    """Without their templates."""
    corpus = checked.corpus
    scope = checked.outside(same := corpus.holders(checked.holders))
    hits = nominate(checked.query_files(False), scope, depth(len(checked.holders), _OUTSIDE_REACH))
    hit_digests = {hit.digest for windows in hits.values() for window in windows for hit in window}
    others = {one.key: one for one in (*same, *corpus.holders(hit_digests)) if one.collection != checked.name}
    starter = set(digests_of(checked.templates))
    holders = {
        digest: sorted(one.key for one in held)
        for digest, held in holders_by_digest(others.values()).items()
        if digest not in starter
    }
    limit = depth(len(checked.submissions), _OUTSIDE_REACH)
    keys = {
        one.key: nominees(digests_of([one]), hits, holders, limit, max(limit, MOST_HOLDERS))
        for one in checked.submissions
    }
    chosen = {key: others[key] for key in sorted(set().union(*keys.values()))} | {one.key: one for one in also}
    nominated = list(chosen.values())
    searched = (scope.documents() - len(checked.holders)) * len(nominated) / max(len(digests_of(nominated)), 1)
    unseen = max(min(round(searched), _OUTSIDE_REACH) - len(nominated), 0)
    return Outsiders(nominated, keys, {}, unseen)


def templates_across(
    checked: CheckedClass, nominated: Iterable[Submission], templates_of: Callable[[str], list[Submission]]
) -> dict[str, list[Submission]]:
    """A pair's starter code is that of its two collections. What every nominee was given, a lookup's query was too."""
    if not (theirs := {name: templates_of(name) for name in sorted({one.collection for one in nominated})}):
        return {}
    given = [
        one for one in next(iter(theirs.values())) if all(one.files in [t.files for t in ts] for ts in theirs.values())
    ]
    return {name: checked.templates + own for name, own in (theirs | {checked.name: given}).items()}


def on_their_own(checked: CheckedClass, other: Submission, settings: Settings, findings: Findings) -> None:
    """For a class of one, and the same starter code."""
    templates = dict.fromkeys((checked.name, other.collection), checked.templates)
    keys = {one.key: [other.key] for one in checked.submissions}
    judge_across(replace(checked, home=("", 0)), Outsiders([other], keys, templates), settings, findings)


def judge_across(checked: CheckedClass, outsiders: Outsiders, settings: Settings, findings: Findings) -> None:
    if not outsiders.submissions:
        return
    theirs = digests_of(chain(outsiders.submissions, *outsiders.templates.values()))
    analyses = checked.analyses | checked.corpus.analyses([d for d in theirs if d not in checked.analyses])
    judgements = []
    findings.templates.update({name: list(given) for name, given in outsiders.templates.items()})
    starter = set.intersection(*(set(digests_of(given)) for given in outsiders.templates.values()))
    for family in sorted({analysis.family for analysis in checked.analyses.values()}):
        policy = settings.policy_for(family)
        asking, common = _solutions_in_class(checked, family, starter, policy)
        asked = solutions_of(outsiders.submissions, analyses, family, starter.union(common.tokens))
        if asking and asked:
            solutions, voters = in_voting_order(asking + asked)
            number = {solution: place for place, solution in enumerate(solutions)}
            by_key = {member.key: number[solution] for solution in asked for member in solution.members}
            found = {
                number[one]: {by_key[key] for m in one.members for key in outsiders.nominated[m.key] if key in by_key}
                for one in asking
            }
            population = _counted_once(_population(checked, solutions, voters, found, outsiders.unseen), solutions)
            templates = {name: solutions_of(given, analyses, family) for name, given in outsiders.templates.items()}
            judgements.append(judge(solutions, population, templates, common, found.copy, findings.asked, policy))
    record_together(judgements, findings, with_widespread=checked.unindexed is not None)


def _population(
    checked: CheckedClass, solutions: Sequence[Solution], voters: Indices, askers: Nominees, unseen: int
) -> Population:
    """A lookup's classmates are those of its own entry. Without one, or in a class of one, all who were searched."""
    people, (home, home_size) = _people(solutions), checked.home
    in_class = np.array([n in askers or any(m.collection == home for m in s.members) for n, s in enumerate(solutions)])
    if home_size > 2:
        absent = max(min(home_size, _OUTSIDE_REACH) - int(people[in_class].sum()), 0)
        return Population(voters, people, in_class, absent, max(unseen - absent, 0))
    if len(checked.submissions) == 1:
        return Population(voters, people, np.ones(len(solutions), np.bool_), unseen)
    return Population(voters, people, in_class, 0, unseen)


def _counted_once(population: Population, solutions: Sequence[Solution]) -> Population:
    everyone = {one.people or one.key for solution in solutions for one in solution.people}
    return replace(population, distinct_people=len(everyone))


def _people(solutions: Sequence[Solution]) -> Indices:
    return np.array([len(solution.people) for solution in solutions])
