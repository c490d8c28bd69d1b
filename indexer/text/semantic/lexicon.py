"""NLTK's WordNet, and the paper's eight measures of how alike two words are."""

import math
import threading
import warnings
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from nltk.corpus import wordnet, wordnet_ic
from nltk.corpus.reader.wordnet import information_content
from nltk.translate.meteor_score import single_meteor_score

from indexer.errors import PlagindexError
from indexer.text.passages import equal_keys
from indexer.text.split_text import Floats

MEASURES = ("path", "depth estimation", "hybrid", "Leacock-Chodorow", "depth", "Resnik", "Lin", "Jiang-Conrath")
HYBRID, DEPTH = MEASURES.index("hybrid"), MEASURES.index("depth")

_PARTS_OF_SPEECH = "nvars"
_TAXONOMY_DEPTH = {"n": 19, "v": 13}
_DOWNLOAD = "Run: python -m nltk.downloader wordnet wordnet_ic   (or point NLTK_DATA at a folder that has both)"
_RUN_IN_WORDNET_3 = 1926311
_BLOCK = 200


IN_USE = threading.RLock()
"""NLTK reads WordNet through open files that all threads share."""


@cache
def lexicon() -> "Lexicon":
    return Lexicon()


class Lexicon:
    def __init__(self) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):
                self._counts = wordnet_ic.ic("ic-brown-add1.dat")
                offset = wordnet.synset("run.v.01").offset()
        except LookupError:
            raise PlagindexError(f"This detector needs WordNet, which was not found. {_DOWNLOAD}") from None
        except (OSError, ValueError) as error:
            raise PlagindexError(f"WordNet cannot be read ({error}). {_DOWNLOAD}") from error
        if offset != _RUN_IN_WORDNET_3:
            raise PlagindexError(f"This WordNet is not NLTK's 3.0, so the Brown counts do not fit it. {_DOWNLOAD}")
        self.synsets = lru_cache(maxsize=1 << 16)(wordnet.synsets)
        self.lemma = lru_cache(maxsize=1 << 16)(self._lemma)
        self._ancestry = lru_cache(maxsize=1 << 16)(self._ancestry_of)
        self._above = cache(self._above_sense)

    def forget_words(self) -> None:
        """The lexicon lasts as long as the process, and the words that it was asked about are students'."""
        for remembering in (self.synsets, self.lemma, self._ancestry, self._above):
            remembering.cache_clear()

    def meteor(self, suspicious: Sequence[str], source: Sequence[str]) -> float:
        return float(single_meteor_score(source, suspicious, stemmer=self, wordnet=self))

    def stem(self, lemma: str) -> str:
        """For METEOR. NLTK looks synonyms up by stem, so a real stemmer would lose most of them."""
        return lemma

    def similarities(self, a: Sequence[str], b: Sequence[str]) -> Floats:
        """Indexed by measure, word of `a` and word of `b`: the best over all their senses, from 0 to 1."""
        best = np.zeros((len(MEASURES), len(a) * len(b)))
        words_b, rows_b = self._stacked(b)
        for start in range(0, len(a), _BLOCK):
            words_a, rows_a = self._stacked(a[start : start + _BLOCK])
            here, there = equal_keys(rows_a[:, 0].astype(np.int64), rows_b[:, 0].astype(np.int64), most=len(b))
            cells = (start + words_a[here]) * len(b) + words_b[there]
            for row, values in zip(best, _measures(rows_a[here].T, rows_b[there].T), strict=True):
                np.maximum.at(row, cells, values)
        table = best.clip(max=1).reshape(len(MEASURES), len(a), len(b))
        table[:, np.array(a)[:, None] == np.array(b)] = 1
        return table

    def _lemma(self, form: str) -> str:
        """With no tagger at hand, the shortest base form under any part of speech."""
        return min((base for part in "vnar" if (base := wordnet.morphy(form, part))), key=len, default=form)

    def _stacked(self, lemmas: Sequence[str]) -> tuple[Any, Floats]:
        tables = [self._ancestry(lemma) for lemma in lemmas]
        return np.repeat(np.arange(len(tables)), [len(table) for table in tables]), np.concatenate(tables)

    def _ancestry_of(self, lemma: str) -> Floats:
        """One row for each concept above any sense of the word, with the least distance, depth and information of
        the senses under it. Every measure falls as these rise, so two words need no loop over pairs of senses.
        """
        rows: dict[float, tuple[float, ...]] = {}
        for sense in self.synsets(lemma):
            for row in self._above(sense):
                rows[row[0]] = tuple(map(min, row, rows.get(row[0], row)))
        return np.array(list(rows.values())).reshape(-1, 8)

    def _above_sense(self, sense: Any) -> list[tuple[float, ...]]:
        part = sense.pos()
        scales = math.log(2 * _TAXONOMY_DEPTH.get(part, 1)), self._most_information(sense)
        return [
            (
                concept.offset() * len(_PARTS_OF_SPEECH) + _PARTS_OF_SPEECH.index(part),
                distance,
                *self._depth_and_information(sense),
                *self._depth_and_information(concept),
                *scales,
            )
            for concept, distance in sense.hypernym_distances()
        ]

    def _depth_and_information(self, sense: Any) -> tuple[float, float]:
        """Adjectives and adverbs have no taxonomy: they are alike only when they share a sense."""
        if sense.pos() not in _TAXONOMY_DEPTH:
            return 1, 1
        # A few verbs have no count. They are taken as seen once, not as infinitely informative.
        return sense.max_depth() + 1, min(information_content(sense, self._counts), self._most_information(sense))

    def _most_information(self, sense: Any) -> float:
        return math.log(self._counts[sense.pos()][0]) if sense.pos() in _TAXONOMY_DEPTH else 1


def _measures(a: Floats, b: Floats) -> tuple[Floats, ...]:
    """The paper's equations 1 to 8, for pairs of senses under one concept. The unbounded ones are scaled."""
    distance, depths, informations = a[1] + b[1], a[2] + b[2], a[3] + b[3]
    depth, information, most_leacock_chodorow, most_information = a[4:]
    path, estimation = 1 / (distance + 1), np.exp(2 * depth - depths)
    return (
        path,
        estimation,
        (path + estimation) / 2,
        1 - np.log(distance + 1) / most_leacock_chodorow,
        2 * depth / depths,
        information / most_information,
        2 * information / (informations + 1e-12),
        1 / np.maximum(informations - 2 * information, 1),
    )
