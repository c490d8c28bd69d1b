"""Fits the default detector's networks, each on what the stages before it produce."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from indexer.errors import InputError
from indexer.text.align.detector import EDGE_ROUNDS, candidate_summaries, with_moved_edges
from indexer.text.align.edges import Edge, edges_of
from indexer.text.align.examples import condensed_cases, topical_pairs
from indexer.text.align.judging import passage_features, summary_features
from indexer.text.align.network import fit_network
from indexer.text.align.seeds import rough_matches
from indexer.text.align.summaries import rough_summaries
from indexer.text.align.weighted_text import WeightedText, fit_background, side_of
from indexer.text.kinds import Reuse
from indexer.text.pan_files import Example
from indexer.text.passages import WordMatch, overlap
from indexer.text.split_text import Floats
from indexer.text.weights import Weights, under

MOST_CHANCE_TRIPLES = 0.3
"""An unlabelled passage with more of its words in shared triples is probably a real repeat."""


@dataclass(frozen=True, slots=True)
class _Lesson:
    a: WeightedText
    b: WeightedText
    cases: list[WordMatch]

    def label(self, match: WordMatch) -> bool | None:
        """Whether to accept the match, or None if the corpus does not say."""
        if self.case_of(match):
            return True
        if match.reuse == Reuse.SUMMARY:
            return False
        # PAN's filler text holds real copies that have no label. To learn them as honest would let copies through.
        triples = self.a.shared(match.a, self.b, match.b, 3)
        if triples.mean() > MOST_CHANCE_TRIPLES or any(match.touches(case) for case in self.cases):
            return True if triples.mean() > 2 * MOST_CHANCE_TRIPLES and triples.sum() >= 15 else None
        return False

    def case_of(self, match: WordMatch) -> WordMatch | None:
        """The true case of the same kind that most of the match lies in."""
        for case in self.cases:
            same_kind = (case.reuse == Reuse.SUMMARY) == (match.reuse == Reuse.SUMMARY)
            if same_kind and match.touches(case) and 2 * overlap(match.a, case.a) > len(match.a):
                return case
        return None


def train_aligner(examples: list[Example], seed: int) -> Weights:
    background = fit_background(document for example in examples for document in (example.a, example.b))
    lessons = [
        _Lesson(side_of(example.a, background), side_of(example.b, background), example.cases)
        for example in chain(examples, topical_pairs(examples), condensed_cases(examples, seed))
        if len(example.a) and len(example.b)
    ]
    weights = dict(under("background", background))

    found = [rough_matches(lesson.a, lesson.b) for lesson in lessons]
    for number in range(EDGE_ROUNDS):
        network = _fit_edges(_true_edges(lessons, found), seed, units=32, epochs=12, decay=0.01)
        weights |= under(f"edges{number}", network)
        found = [with_moved_edges(x.a, x.b, matches, network) for x, matches in zip(lessons, found, strict=True)]
    weights |= under("passage", _fit_judge(lessons, found, passage_features, seed))

    found = [rough_summaries(lesson.a, lesson.b) for lesson in lessons]
    network = _fit_edges(_true_edges(lessons, found), seed, units=12, epochs=40, decay=0.3)
    found = [candidate_summaries(lesson.a, lesson.b, network) for lesson in lessons]
    return {
        **weights,
        **under("summary_edges", network),
        **under("summary", _fit_judge(lessons, found, summary_features, seed)),
    }


def _true_edges(lessons: list[_Lesson], found: list[list[WordMatch]]) -> Iterable[tuple[Edge, int]]:
    for lesson, matches in zip(lessons, found, strict=True):
        for match in matches:
            if case := lesson.case_of(match):
                summary = case.reuse == Reuse.SUMMARY
                for side, truth in enumerate([case.a] if summary else [case.a, case.b]):
                    edges = edges_of(lesson.a, match.a, lesson.b, match.b, side, summary)
                    yield from zip(edges, (truth.start, truth.stop), strict=True)


def _fit_edges(edges: Iterable[tuple[Edge, int]], seed: int, *, units: int, epochs: int, decay: float) -> Weights:
    rows, labels = [], []
    for edge, truth in edges:
        places, features = edge.cuts()
        errors = np.abs(places - truth)
        rows.append(features)
        labels.append(errors == errors.min())
    if not rows:
        raise InputError("The corpus is too small. It needs copied, summarised and unrelated pairs of documents.")
    return fit_network(np.vstack(rows), np.concatenate(labels), seed, units=units, epochs=epochs, decay=decay)


def _fit_judge(
    lessons: list[_Lesson],
    found: list[list[WordMatch]],
    features: Callable[[WeightedText, WeightedText, WordMatch], Floats],
    seed: int,
) -> Weights:
    rows, labels = [], []
    for lesson, matches in zip(lessons, found, strict=True):
        for match in matches:
            if (label := lesson.label(match)) is not None:
                rows.append(features(lesson.a, lesson.b, match))
                labels.append(label)
    return fit_network(np.array(rows), np.array(labels), seed, units=16, epochs=80, decay=0.1)
