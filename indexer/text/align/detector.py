"""The default detector, stage by stage."""

from collections.abc import Sequence
from dataclasses import replace

from indexer.text.align.edges import edges_of, moved
from indexer.text.align.judging import passage_features, summary_features
from indexer.text.align.network import probability
from indexer.text.align.seeds import rough_matches
from indexer.text.align.summaries import drawn_from, rough_summaries
from indexer.text.align.weighted_text import WeightedText, side_of
from indexer.text.kinds import Reuse
from indexer.text.passages import WordMatch, merged, overlap, quotations, without_overlaps
from indexer.text.split_text import SplitText
from indexer.text.weights import Weights, part_of

EDGE_ROUNDS = 2
"""The second round sees where the first put the other side's edges."""
JOINING_SLACK = 8
LEAST_SCORE = 0.5
LITERAL = 0.9
"""The share of words in shared triples from which a passage is a copy."""


class Aligner:
    def __init__(self, weights: Weights) -> None:
        self._background = part_of(weights, "background")
        self._edges = [part_of(weights, f"edges{number}") for number in range(EDGE_ROUNDS)]
        self._passage = part_of(weights, "passage")
        self._summary_edges = part_of(weights, "summary_edges")
        self._summary = part_of(weights, "summary")

    def __call__(self, suspicious: SplitText, source: SplitText) -> list[WordMatch]:
        if not len(suspicious) or not len(source):
            return []
        a, b = side_of(suspicious, self._background), side_of(source, self._background)
        passages, summaries = self._passages(a, b), self._summaries(a, b)
        # A summary may quote its source, but a stretch that is one passage is no summary.
        summaries = [s for s in summaries if all(overlap(s.a, p.a) < 0.95 * len(s.a) for p in passages)]
        passages.sort(key=lambda match: -match.score * len(match.a))
        # Whatever the networks make of an unusual text, a word-for-word copy is never lost.
        return without_overlaps(summaries + passages + quotations(suspicious, source))

    def _passages(self, a: WeightedText, b: WeightedText) -> list[WordMatch]:
        accepted = []
        for match in candidate_passages(a, b, self._edges):
            score = probability(self._passage, passage_features(a, b, match)).item()
            if score >= LEAST_SCORE:
                literal = a.shared(match.a, b, match.b, 3).mean() >= LITERAL
                accepted.append(replace(match, score=score, reuse=Reuse.COPY if literal else Reuse.REWORDING))
        return accepted

    def _summaries(self, a: WeightedText, b: WeightedText) -> list[WordMatch]:
        accepted = []
        for match in candidate_summaries(a, b, self._summary_edges):
            score = probability(self._summary, summary_features(a, b, match)).item()
            if score >= LEAST_SCORE:
                accepted.append(replace(match, b=drawn_from(a, match.a, b), score=score))
        return sorted(accepted, key=lambda match: -match.score)


def candidate_passages(a: WeightedText, b: WeightedText, edge_networks: Sequence[Weights]) -> list[WordMatch]:
    matches = rough_matches(a, b)
    for network in edge_networks:
        matches = with_moved_edges(a, b, matches, network)
    return matches


def with_moved_edges(a: WeightedText, b: WeightedText, matches: list[WordMatch], network: Weights) -> list[WordMatch]:
    refined = []
    for match in matches:
        in_a, in_b = (moved(edges_of(a, match.a, b, match.b, side), network) for side in (0, 1))
        refined.append(WordMatch(in_a, in_b))
    return merged(refined, JOINING_SLACK)


def candidate_summaries(a: WeightedText, b: WeightedText, edge_network: Weights) -> list[WordMatch]:
    rough = rough_summaries(a, b)
    placed = {moved(edges_of(a, match.a, b, match.b, 0, summary=True), edge_network): match for match in rough}
    return [replace(match, a=stretch) for stretch, match in placed.items()]
