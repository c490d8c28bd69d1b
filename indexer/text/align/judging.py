"""The features by which a whole passage is accepted or dropped."""

import numpy as np

from indexer.text.align.weighted_text import WeightedText
from indexer.text.passages import WordMatch
from indexer.text.split_text import Floats

SURROUNDINGS = 80


def passage_features(a: WeightedText, b: WeightedText, match: WordMatch) -> Floats:
    return np.array(
        [
            *_likeness(a, match.a, b, match.b),
            *_likeness(b, match.b, a, match.a),
            abs(np.log(len(match.a) / len(match.b))),
            _kept_order(a, b, match),
        ]
    )


def summary_features(a: WeightedText, b: WeightedText, match: WordMatch) -> Floats:
    source = range(len(b.document))
    weights, content = a.weights_in(match.a), a.is_content[match.a.start : match.a.stop]
    matched = a.shared(match.a, b, source)
    vocabulary, first, counts = np.unique(b.grams[0], return_index=True, return_counts=True)
    salience = np.log1p(counts) * b.rarity[first]
    mentioned = np.isin(vocabulary, a.grams[0][match.a.start : match.a.stop])
    keywords = np.argsort(-salience, kind="stable")
    # A copy finds all of its words in one part of the source, and a summary does not.
    step = max(len(match.a) // 2, len(source) // 40, 1)
    parts = [source[start : start + 3 * step] for start in source[::step]]
    local = max(weights @ a.shared(match.a, b, part) for part in parts)
    return np.array(
        [
            *_likeness(a, match.a, b, source),
            np.log(len(source) / len(match.a)),
            np.log1p(len(np.unique(a.grams[0][match.a.start : match.a.stop][matched & content]))),
            salience @ mentioned / salience.sum(),
            mentioned[keywords[:5]].mean(),
            mentioned[keywords[:20]].mean(),
            local / (weights @ matched + 1e-9),
            local / weights.sum(),
        ]
    )


def _likeness(own: WeightedText, here: range, other: WeightedText, there: range) -> list[float]:
    weights = own.weights_in(here)
    matched, paired, tripled = (own.shared(here, other, there, length) for length in (1, 2, 3))
    _, distinct = np.unique(own.grams[0][here.start : here.stop], return_index=True)
    wider = own.around(here, SURROUNDINGS)
    wider_weights = own.weights_in(wider)
    matched_outside = wider_weights @ own.shared(wider, other, there) - weights @ matched
    return [
        np.log(len(here)),
        weights.mean(),
        len(distinct) / len(here),
        matched.mean(),
        paired.mean(),
        tripled.mean(),
        weights @ matched / weights.sum(),
        weights @ paired / weights.sum(),
        weights[distinct] @ matched[distinct] / weights[distinct].sum(),
        np.log1p(float(weights[distinct] @ matched[distinct])),
        matched_outside / (wider_weights.sum() - weights.sum() + 3),
        own.document.opens_sentence[[here.start, here.stop]].mean(),
    ]


def _kept_order(a: WeightedText, b: WeightedText, match: WordMatch) -> float:
    """How far shared content words stay in place: 1 for a copy, about 0 for two texts on one topic."""
    in_a, in_b = (
        np.flatnonzero(side.is_content[span.start : span.stop]) for side, span in ((a, match.a), (b, match.b))
    )
    _, here, there = np.intersect1d(
        a.grams[0][match.a.start + in_a], b.grams[0][match.b.start + in_b], return_indices=True
    )
    drift = np.abs(in_a[here] / len(match.a) - in_b[there] / len(match.b))
    return float(np.sum(1 - 3 * drift) / (len(drift) + 2))
