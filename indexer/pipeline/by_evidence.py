"""The default method: retrieval nominates, and the evidence decides."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import chain

import numpy as np

from indexer.analysis.record import Analysis
from indexer.model import Submission, digests_of
from indexer.pipeline.candidates import depth, nominees
from indexer.pipeline.classes import MOST_HOLDERS, Class, holders_by_digest
from indexer.pipeline.findings import Findings
from indexer.pipeline.hearing import Hearing, Texts
from indexer.pipeline.works import Work, votes_of, works_of
from indexer.retrieval.search import nominate
from indexer.scoring.population import Census

_CLASS_REACH, _OUTSIDE_REACH = 600, 60
"""Classmates are in memory, while each outside nominee has to be fetched."""
_ENOUGH_SEARCHED = 60


def _digests(work: Work) -> list[str]:
    return sorted({file.digest for member in work.members for file in member.files})


def among_classmates(checked: Class, texts: Texts, findings: Findings) -> None:
    """Nothing outside the class takes part, so nothing outside it can change these results."""
    search = cache(lambda: nominate(checked.askers(True), checked.inside, depth(len(checked.holders), _CLASS_REACH)))

    def classmates(works: list[Work]) -> dict[int, set[int]]:
        holders, language = defaultdict(list), works[0].language
        for number, work in enumerate(works):
            for digest in _digests(work):
                if digest in checked.holders and checked.analyses[digest].language == language:
                    holders[digest].append(number)
        hits, limit = search(), depth(len(works), _CLASS_REACH)
        return {
            number: nominees(_digests(work), hits, holders, limit, MOST_HOLDERS) for number, work in enumerate(works)
        }

    for language in sorted({analysis.language for analysis in checked.analyses.values()}):
        if works := works_of(checked.submissions, checked.analyses, language):
            templates = {checked.name: works_of(checked.templates, checked.analyses, language)}
            census = Census(votes_of(works), np.ones(len(works), np.bool_))
            hearing = Hearing(works, census, templates, partial(classmates, works), checked.analyses, texts)
            hearing.record_pairs(findings)
            hearing.record_twins(findings)
            hearing.record_widespread(findings)


def among_others(checked: Class, texts: Texts, findings: Findings) -> None:
    """The cohort is the class with its nominees: what is common elsewhere shows up among them."""
    corpus = checked.corpus
    scope = checked.outside(same := corpus.holders(checked.holders))
    hits = nominate(checked.askers(False), scope, depth(len(checked.holders), _OUTSIDE_REACH))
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
    nominated = [others[key] for key in sorted(set().union(*keys.values()))]
    theirs = {name: corpus.templates(name) for name in sorted({one.collection for one in nominated})}
    # A pair's starter code is that of its two collections. What every nominee was given, a lookup's query was too.
    given = [
        one
        for one in next(iter(theirs.values()), [])
        if all(one.files in [t.files for t in ts] for ts in theirs.values())
    ]
    templates = {name: checked.templates + own for name, own in (theirs | {checked.name: given}).items()}
    analyses = checked.analyses | corpus.analyses(digests_of(chain(nominated, *theirs.values())))
    for hearing in _hearings(checked.submissions, nominated, keys, templates, analyses, texts, scope.documents()):
        hearing.record_pairs(findings)
        hearing.record_widespread(findings)


def between(
    a: Submission,
    b: Submission,
    templates: Sequence[Submission],
    analyses: Mapping[str, Analysis],
    texts: Texts,
    findings: Findings,
) -> None:
    for hearing in _hearings(
        [a], [b], {a.key: [b.key]}, dict.fromkeys((a.collection, b.collection), templates), analyses, texts
    ):
        hearing.record_pairs(findings)


def _hearings(
    askers: Sequence[Submission],
    others: Sequence[Submission],
    nominated: Mapping[str, Iterable[str]],
    templates: Mapping[str, Sequence[Submission]],
    analyses: Mapping[str, Analysis],
    texts: Texts,
    searched: int = 0,
) -> Iterable[Hearing]:
    """One for each language that both sides have. `nominated` goes from an asker's key to others' keys."""
    for language in ("java", "prose"):
        asking, asked = works_of(askers, analyses, language), works_of(others, analyses, language)
        if asking and asked:
            works = sorted(asking + asked, key=lambda work: work.reading)
            number = {work: place for place, work in enumerate(works)}
            by_key = {member.key: number[work] for work in asked for member in work.members}
            found = {
                number[work]: {by_key[key] for member in work.members for key in nominated[member.key] if key in by_key}
                for work in asking
            }
            starters = {name: works_of(given, analyses, language) for name, given in templates.items()}
            in_class = np.array([number in found for number in range(len(works))])
            census = Census(votes_of(works), in_class, min(searched, _ENOUGH_SEARCHED))
            yield Hearing(works, census, starters, found.copy, analyses, texts)
