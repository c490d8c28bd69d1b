"""Rough summaries: stretches of `a` whose vocabulary comes from anywhere in `b`."""

import numpy as np

from indexer.text.align.weighted_text import WeightedText
from indexer.text.kinds import Reuse
from indexer.text.passages import WordMatch
from indexer.text.split_text import Floats

LEAST_COMPRESSION = 2.5
"""A summary's source is at least this many times as long."""
UNMATCHED_COSTS = (0.8, 2.5)
"""The higher cost finds a summary that stands among other text on the same topic."""
LEAST_GAIN = 5.0
FEWEST_WORDS = 25
LONGEST_SOURCE = 4000
"""In words. A longer text has most of its topic's vocabulary, so any essay on it would pass for its summary."""
MOST_SUMMARIES = 3


def rough_summaries(a: WeightedText, b: WeightedText) -> list[WordMatch]:
    everything, source = range(len(a.document)), range(len(b.document))
    if len(source) > LONGEST_SOURCE:
        return []
    matched = a.shared(everything, b, source)
    rewards = 1 + 0.25 * a.shared(everything, b, source, 2)
    stretches: dict[range, float] = {}
    for cost in UNMATCHED_COSTS:
        gains = a.weights * np.where(matched, rewards, -cost)
        for _ in range(MOST_SUMMARIES):
            stretch, gain = _best_stretch(gains)
            if gain < LEAST_GAIN:
                break
            gains[stretch.start : stretch.stop] = -LEAST_GAIN
            stretches.setdefault(stretch, gain)
    return [
        WordMatch(stretch, source, gain, Reuse.SUMMARY)
        for stretch, gain in stretches.items()
        if FEWEST_WORDS <= len(stretch) <= len(source) / LEAST_COMPRESSION
    ]


def _best_stretch(gains: Floats) -> tuple[range, float]:
    running = np.concatenate(([0], np.cumsum(gains)))
    end = int((running - np.minimum.accumulate(running)).argmax())
    start = int(running[: end + 1].argmin())
    return range(start, end), float(running[end] - running[start])


def drawn_from(a: WeightedText, summary: range, b: WeightedText) -> range:
    """From the first to the last sentence of `b` that has a content word of the summary."""
    used = np.flatnonzero(b.shared(range(len(b.document)), a, summary) & b.is_content)
    if not len(used):
        return range(len(b.document))
    openings = np.flatnonzero(b.document.opens_sentence)
    first, last = np.searchsorted(openings, used[[0, -1]], "right")
    return range(openings[first - 1], openings[last])
