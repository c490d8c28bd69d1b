"""Where a passage begins and ends: every plausible cut near a rough edge is scored, and the best one wins."""

from dataclasses import dataclass

import numpy as np

from indexer.text.align.network import log_odds
from indexer.text.align.weighted_text import WeightedText
from indexer.text.split_text import Floats, Gap, Integers, has
from indexer.text.weights import Weights

OUTWARD, INWARD = 60, 50
"""How many words an edge may move."""
WINDOWS = np.array([1, 2, 4, 8, 16, 32])
COUNTERPART = 110
"""Words near an edge are looked for in this many words at the same edge of the other side."""
_GAP_KINDS = np.array([int(kind) for kind in Gap])


@dataclass(frozen=True, slots=True)
class Edge:
    own: WeightedText
    here: range
    other: WeightedText
    there: range
    at_start: bool
    in_source: bool
    summary: bool = False
    """`here` may draw on any part of `there`."""

    def cuts(self) -> tuple[Integers, Floats]:
        """The gaps where the edge could be, and a row of features for each."""
        document, inward = self.own.document, 1 if self.at_start else -1
        now = self.here.start if self.at_start else self.here.stop
        window = self.own.around(range(now, now), OUTWARD + int(WINDOWS[-1]))
        places = np.arange(window.start, window.stop + 1)
        gaps, depth = document.gaps[places], (places - now) * inward
        plausible = has(gaps, Gap.PUNCTUATION | Gap.LINE_BREAK | Gap.CAPITAL) | (depth == 0)
        plausible &= (depth >= -OUTWARD) & (depth <= min(INWARD, len(self.here) // 2))
        places, gaps, depth = places[plausible], gaps[plausible], depth[plausible]
        cuts = places - window.start

        running = self._running_sums(window)
        inside = (
            running[:, (cuts[:, None] + WINDOWS * inward).clip(0, len(window))] - running[:, cuts, None]
        ) / WINDOWS
        outside = (
            running[:, cuts, None] - running[:, (cuts[:, None] - WINDOWS * inward).clip(0, len(window))]
        ) / WINDOWS
        near = np.concatenate((inside, outside)).transpose(1, 0, 2).reshape(len(cuts), -1) * inward
        # What moving the edge to each cut would take in; negative if it gives words up.
        taken = (running[:, [now - window.start]] - running[:, cuts]) * inward
        gains = np.stack([taken[0] - cost * taken[1] for cost in (0.15, 0.5, 1.5)] + [taken[2] + 0.3 * depth])
        length = len(self.here) - depth
        ratio = np.log(length / len(self.there)) * (not self.summary)
        counts = np.array([self._count_along(window, kind) for kind in (Gap.FULL_STOP, Gap.LINE_BREAK)])
        crossed = np.abs(counts[:, cuts] - counts[:, [now - window.start]])
        columns = [
            *np.arcsinh(taken),
            *np.arcsinh(gains - gains.max(axis=1, keepdims=True)),
            *np.log1p(crossed),
            np.arcsinh(depth),
            depth == 0,
            np.log(length),
            np.tanh(4 * ratio),
            np.abs(np.tanh(4 * ratio)),
            np.arcsinh((length - len(self.there)) / 3) * (not self.summary),
            document.opens_sentence[places],
        ]
        constants = [self.at_start, self.in_source, *self._context()]
        return places, np.column_stack(
            (near, *columns, (gaps[:, None] & _GAP_KINDS) > 0, np.tile(constants, (len(cuts), 1)))
        )

    def best(self, network: Weights) -> int:
        places, rows = self.cuts()
        return int(places[log_odds(network, rows).argmax()])

    def _running_sums(self, window: range) -> Floats:
        """Of matched weight, unmatched weight, words in shared pairs, and weight matched just beyond `there`."""
        counterpart = self.there
        if not self.summary:
            counterpart = counterpart[:COUNTERPART] if self.at_start else counterpart[-COUNTERPART:]
        weights = self.own.weights_in(window)
        matched = self.own.shared(window, self.other, counterpart)
        paired = self.own.shared(window, self.other, counterpart, 2)
        beyond = self.own.shared(window, self.other, self.other.around(counterpart, 25)) & ~matched
        running = np.zeros((4, len(window) + 1))
        np.cumsum((weights * matched, weights * ~matched, paired, weights * beyond), axis=1, out=running[:, 1:])
        return running

    def _count_along(self, window: range, kind: Gap) -> Integers:
        return np.cumsum(has(self.own.document.gaps[window.start : window.stop + 1], kind))

    def _context(self) -> tuple[float, float]:
        """How literal the passage is near this edge, and whether the other side's edge is a sentence's."""
        tip = self.here[:COUNTERPART] if self.at_start else self.here[-COUNTERPART:]
        facing = self.there.start if self.at_start else self.there.stop
        return self.own.shared(tip, self.other, self.there, 3).mean(), self.other.document.opens_sentence[facing]


def edges_of(
    a: WeightedText, in_a: range, b: WeightedText, in_b: range, side: int, summary: bool = False
) -> tuple[Edge, Edge]:
    """The start and the end of a passage on side 0 (`a`) or 1 (`b`)."""
    sides = (b, in_b, a, in_a) if side else (a, in_a, b, in_b)
    return Edge(*sides, True, bool(side), summary), Edge(*sides, False, bool(side), summary)


def moved(edges: tuple[Edge, Edge], network: Weights) -> range:
    start, end = edges
    return range(start.best(network), end.best(network)) or start.here
