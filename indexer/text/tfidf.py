"""Mansoorizadeh and Rahgooy (2016): sentences whose tf-idf vectors have a cosine of at least 0.4."""

from collections.abc import Collection, Sequence

from sklearn.feature_extraction.text import TfidfTransformer

from indexer.text.passages import WordMatch, merged_seeds
from indexer.text.split_text import SplitText
from indexer.text.vectors import Matrix, columns_of, count_matrix, nearest

THRESHOLD = 0.4
MOST_SOURCES = 5
"""For one sentence. It bounds the work on repetitive text."""
GAP = 2


def tfidf_vectors(sentences: Sequence[Collection[str]]) -> Matrix:
    """Of unit length. The sentences themselves are the collection."""
    counts = count_matrix(sentences, columns_of(sorted({word for sentence in sentences for word in sentence})))
    return TfidfTransformer().fit_transform(counts)


def detect(a: SplitText, b: SplitText) -> list[WordMatch]:
    if not len(a) or not len(b):
        return []
    vectors = tfidf_vectors([text.forms[s.start : s.stop] for text in (a, b) for s in text.sentences])
    split = len(a.sentences)
    return merged_seeds(a, b, list(nearest(vectors[:split], vectors[split:], MOST_SOURCES, THRESHOLD)), GAP)
