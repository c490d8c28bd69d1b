"""Chooses the word pairs, and fits the latent space and both classifiers."""

from collections import Counter

import numpy as np
from scipy import special
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.naive_bayes import BernoulliNB
from sklearn.svm import LinearSVC

from indexer.errors import InputError
from indexer.text.corpora import SentencePair
from indexer.text.split_text import Floats
from indexer.text.vectors import columns_of, count_matrix
from indexer.text.weights import Weights, under
from indexer.text.wordpairs.detector import design_matrix
from indexer.text.wordpairs.features import LatentSpace, similarities, word_pairs

FREQUENCY_THRESHOLD = 8
MOST_PAIRS = 10_000
LATENT_TERMS, LATENT_DIMENSIONS = 3000, 96
FOLDS = 4
PENALTY = 0.003
SIMILARITY_SCALE = 10.0
"""Stretching the three similarities spares them the penalty that keeps 10,000 word pairs from overfitting."""
FEWEST_EXAMPLES = 50


def train_word_pairs(pairs: list[SentencePair], seed: int) -> Weights:
    labels = np.array([pair.copied for pair in pairs])
    if min(labels.sum(), (~labels).sum() if pairs else 0) < FEWEST_EXAMPLES:
        raise InputError(f"The corpus is too small. It needs {FEWEST_EXAMPLES} copied sentences and as many others.")
    chosen = informative_pairs(pairs)
    counts = count_matrix([word_pairs(pair.a, pair.b) for pair in pairs], columns_of(chosen))
    similarity = _unseen_similarities(pairs, seed)

    svm = LinearSVC(C=PENALTY, random_state=seed, max_iter=20_000)
    svm.fit(design_matrix("svm", counts, similarity * SIMILARITY_SCALE), labels)
    svm.coef_[0, len(chosen) :] *= SIMILARITY_SCALE

    bayes = BernoulliNB().fit(design_matrix("naive-bayes", counts, similarity), labels)
    present, absent = bayes.feature_log_prob_, np.log1p(-np.exp(bayes.feature_log_prob_))
    log_odds, prior = present - absent, bayes.class_log_prior_ + absent.sum(axis=1)
    return {
        "pairs": np.array(chosen, np.str_),
        **under("latent", _latent_space(pairs, seed)),
        **under("svm", {"weights": svm.coef_[0].astype(np.float32), "bias": svm.intercept_}),
        **under("naive-bayes", {"weights": (log_odds[1] - log_odds[0]).astype(np.float32), "bias": np.diff(prior)}),
    }


def informative_pairs(pairs: list[SentencePair]) -> list[str]:
    """The word pairs that pass the frequency threshold, ranked by their mutual information with the label."""
    seen: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    for pair in pairs:
        seen[pair.copied].update(set(word_pairs(pair.a, pair.b)))
    frequent = sorted(name for name, count in (seen[0] + seen[1]).items() if count >= FREQUENCY_THRESHOLD)
    # scikit-learn's mutual_info_classif loops over its features in Python, which takes minutes for this many.
    present = np.array([[counter[name] for name in frequent] for counter in seen])
    totals = np.bincount([pair.copied for pair in pairs], minlength=2)[:, None]
    joint = np.stack((present, totals - present)) / len(pairs)
    independent = joint.sum(axis=0, keepdims=True) * joint.sum(axis=1, keepdims=True)
    information = special.rel_entr(joint, independent).sum(axis=(0, 1))
    return [frequent[place] for place in np.argsort(-information, kind="stable")[:MOST_PAIRS]]


def _latent_space(pairs: list[SentencePair], seed: int) -> Weights:
    """A copy and its source make one document, which gives the words of two languages one space."""
    documents = [sorted({*pair.a, *pair.b}) for pair in pairs if pair.copied]
    terms = [term for term, _ in Counter(term for terms in documents for term in terms).most_common(LATENT_TERMS)]
    tfidf = TfidfTransformer()
    matrix = tfidf.fit_transform(count_matrix(documents, columns_of(terms)))
    svd = TruncatedSVD(min(LATENT_DIMENSIONS, min(matrix.shape) - 1), random_state=seed).fit(matrix)
    return {"terms": np.array(terms), "vectors": (svd.components_ * tfidf.idf_).T.astype(np.float16)}


def _unseen_similarities(pairs: list[SentencePair], seed: int) -> Floats:
    """Each pair is measured in a space fitted without it, or the classifiers would trust LSA too much."""
    similarity = np.zeros((len(pairs), 3))
    folds = np.arange(len(pairs)) // 2 % FOLDS
    for fold in range(FOLDS):
        space = LatentSpace(_latent_space([pairs[row] for row in np.flatnonzero(folds != fold)], seed))
        unseen = [pairs[row] for row in np.flatnonzero(folds == fold)]
        similarity[folds == fold] = similarities([pair.a for pair in unseen], [pair.b for pair in unseen], space)
    return similarity
