"""Compares versions of a case's work by their indexed terms."""

from collections.abc import Container, Iterable, Sequence
from itertools import product
from typing import TYPE_CHECKING

from indexer.catalog.cases.ids import sides_of, unknown_case
from indexer.catalog.cases.pins import Pin
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import party_of, version_of
from indexer.model import Submission, digests_of

if TYPE_CHECKING:
    from indexer.catalog.reading import IndexCorpus

_SUBSTANTIAL_TERMS = 25
"""About what a method of ten lines has."""
_RARE_HOLDERS = 20
"""Code that more files hold says nothing about two of them."""

Sides = tuple[Submission, Submission]


def pinned_pair(records: CaseRecords, case: str) -> Sides:
    """The two versions that match best among those reported or reviewed; else among those shown or indexed now."""
    pins: list[Pin] = [*records.reports([case])[case], *records.histories([case])[case].entries]
    pairs = [pair for pin in pins for pair in _paired_versions(pin)]
    if not pairs:
        pairs = list(product(*sides_of(case, (each.submission for each in records.catalog.manifests(case.split("-"))))))
        # A case that rests on an earlier commit is not in the work as it stands.
        shown = (pair for pin in records.showings([case])[case] for pair in _paired_versions(pin))
        pairs += [(a, b) for a, b in shown if a.version or b.version]
    if not (pairs := pairs or [pair for pin in records.showings([case])[case] for pair in _paired_versions(pin)]):
        raise unknown_case(case)
    a, b = sorted(best_pair(records.catalog, pairs), key=lambda side: side.key)
    return a, b


def _paired_versions(pin: Pin) -> Iterable[Sides]:
    a, b = ([one for one in pin.submissions if one.key == side.key and one.files] for side in pin.submissions[:2])
    return product(a, b)


def best_pair(catalog: Catalog, pairs: Sequence[Sides]) -> Sides:
    """The first of those that have most in common."""
    if len(pairs) == 1:
        return pairs[0]
    terms = _terms(catalog, (side for pair in pairs for side in pair))
    return max(pairs, key=lambda pair: len(terms[pair[0]] & terms[pair[1]]))


def unseen(pin: Pin, submissions: Iterable[Submission]) -> list[Submission]:
    seen = {(party_of(one), version_of(one)) for one in pin.submissions}
    return [one for one in submissions if one.files and (party_of(one), version_of(one)) not in seen]


def newly_matched(
    corpus: "IndexCorpus", dismissal: Pin, attempts: Sequence[Submission], matched: Container[str]
) -> Sides | None:
    """Two of the attempts that share substantial code which the dismissal's reviewer did not see shared.

    Terms do not depend on layout, and on names only where both use the same. `matched` has the paths of the
    files in the pair's evidence.
    """
    if not unseen(dismissal, attempts):
        return None
    import numpy as np

    templates = [template for name in {one.collection for one in attempts} for template in corpus.templates(name)]
    terms = _terms(corpus.catalog, [*attempts, *dismissal.submissions, *templates])
    then_a, then_b = (
        set().union(*map(terms.__getitem__, side)) for side in sides_of(dismissal.case, dismissal.submissions)
    )
    known = (then_a & then_b).union(*map(terms.__getitem__, templates))
    known |= _of_other_languages(corpus.catalog, dismissal, attempts, matched)
    for a, b in product(*sides_of(dismissal.case, attempts)):
        if len(new := (terms[a] & terms[b]) - known) >= _SUBSTANTIAL_TERMS:
            holders = corpus.engine.count(np.array(sorted(new), dtype=np.uint64))
            if int((holders <= _RARE_HOLDERS).sum()) >= _SUBSTANTIAL_TERMS:
                return a, b
    return None


def _of_other_languages(
    catalog: Catalog, dismissal: Pin, attempts: Sequence[Submission], matched: Container[str]
) -> set[int]:
    """The terms in languages that are neither in the evidence nor in what was dismissed, as a class's grader is."""
    analyses = catalog.analyses(digests_of([*attempts, *dismissal.submissions]))
    evidence = [file.digest for one in attempts for file in one.files if file.path in matched]
    families = {analyses[each].family for each in (*evidence, *digests_of(dismissal.submissions)) if each in analyses}
    return {term for each in analyses.values() if each.family not in families for term in each.terms.tolist()}


def _terms(catalog: Catalog, submissions: Iterable[Submission]) -> dict[Submission, set[int]]:
    terms: dict[Submission, set[int]] = {submission: set() for submission in submissions}
    analyses = catalog.analyses(digests_of(terms))
    for submission, found in terms.items():
        found.update(*(analyses[file.digest].terms.tolist() for file in submission.files if file.digest in analyses))
    return terms
