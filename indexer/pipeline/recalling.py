"""Spares the nightly check the assignments of a course in which nothing has changed.

What was found is stored as numbers, with no names and no evidence. So it serves only where no case is new.
"""

import json
import zlib
from contextlib import suppress
from typing import Any

import numpy as np

from indexer import __version__
from indexer.analysis.record import ANALYSER_VERSION
from indexer.catalog.reading import IndexCorpus
from indexer.catalog.stored import RecordType, manifest_key, packed
from indexer.errors import StoreError
from indexer.model import Submission, digest_of
from indexer.people import ClassScores
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Coverage, Finding, Findings
from indexer.pipeline.settings import Settings
from indexer.results import Reason
from indexer.store.contract import Record

_SCORES = ("can_be_judged", "a", "b", "score", "similarity")


class LastCheck:
    """Of one collection."""

    def __init__(self, corpus: IndexCorpus, checked: CheckedClass, settings: Settings) -> None:
        self._corpus, self._checked, self._key = corpus, checked, digest_of(checked.name)
        self._everyone = list(checked.submissions)
        self._everyone += [
            version for one in checked.submissions for version in checked.timeline_of(one).versions_of(one)
        ]
        outside = "" if checked.is_alone else corpus.state_apart_from(corpus.course_with(checked.name))
        self._state = digest_of(
            repr((__version__, ANALYSER_VERSION, settings, self._everyone, checked.templates, outside))
        )

    def recall(self, findings: Findings) -> bool:
        """Adds what it found, if nothing that bears on that has changed since."""
        value = self._corpus.catalog.records.get(RecordType.CHECKS, [self._key]).get(self._key)
        if not value or (stored := json.loads(zlib.decompress(value)))["state"] != self._state:
            return False
        outsiders = self._corpus.submissions_at(stored["outsiders"])
        if len(outsiders) < len(stored["outsiders"]):
            return False
        sides = [*self._everyone, *(outsiders[key] for key in stored["outsiders"])]
        findings.templates[self._checked.name] = self._checked.templates
        for a, b, score, reason, similarity, share_a, share_b in stored["pairs"]:
            shares = Coverage(share_a), Coverage(share_b)
            findings.add(Finding(sides[a], sides[b], score, Reason(reason), similarity, *shares))
        for one, (is_judged, best, matched) in zip(sides, stored["standings"], strict=True):
            findings.note_score(one, best)
            findings.note_coverage(one.key, matched)
            findings.judged.update([one.key] * is_judged)
        for solutions, *arrays in stored["scores"]:
            keys = [[sides[number].key for number in members] for members in solutions]
            kinds = np.bool_, np.intp, np.intp, np.float64, np.float64
            findings.scores.append(ClassScores(keys, *map(np.array, arrays, kinds)))
        return True

    def store(self, findings: Findings, pairs: list[Finding], scores: list[ClassScores]) -> None:
        """`pairs` and `scores` are this collection's part of the findings."""
        outsiders = {side.key: side for pair in pairs for side in pair[:2] if side.collection != self._checked.name}
        sides: list[Submission] = [*self._everyone, *outsiders.values()]
        numbers = {side.key: number for number, side in enumerate(sides)}
        stored: dict[str, Any] = {
            "state": self._state,
            "outsiders": [manifest_key(side.collection, side.name, template=False) for side in outsiders.values()],
            "pairs": [
                (numbers[p.a.key], numbers[p.b.key], p.score, p.reason, p.similarity, p.share_a.whole, p.share_b.whole)
                for p in pairs
            ],
            "standings": [
                (one.key in findings.judged, findings.best_score.get(one.key, 0.0), findings.combined_coverage(one))
                for one in sides
            ],
            "scores": [
                (
                    [[numbers[key] for key in keys] for keys in each.solutions],
                    *(getattr(each, n).tolist() for n in _SCORES),
                )
                for each in scores
            ],
        }
        with suppress(StoreError):
            self._corpus.catalog.records.put(RecordType.CHECKS, [Record(self._key, zlib.compress(packed(stored)))])
