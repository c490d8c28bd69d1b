"""The parts of the published methods, against their definitions and against the libraries' own versions."""

import math
import random
from itertools import product

import numpy as np
import pytest
from nltk.corpus import wordnet as nltk_wordnet
from nltk.corpus import wordnet_ic
from sklearn.metrics import mutual_info_score

from indexer.text.corpora import SentencePair
from indexer.text.passages import Seed
from indexer.text.semantic import merging
from indexer.text.semantic.classifiers import as_image, fit_classifier, load_classifier
from indexer.text.semantic.features import sentence_features
from indexer.text.semantic.lexicon import MEASURES
from indexer.text.semantic.phases import PASSAGE_CHARACTERS, prepared, sentence_phase
from indexer.text.split_text import SplitText
from indexer.text.wordpairs.features import GRAM, WINDOW, fingerprints
from indexer.text.wordpairs.training import informative_pairs
from tests.text.samples import BEES, COPIED, REWORDED, SOURCE, place_of


def test_winnowing_catches_every_shared_run_of_the_guaranteed_length():
    chance = random.Random(4)
    for _ in range(200):
        left, shared, right = ("".join(chance.choices("abcdefgh", k=k)) for k in (20, GRAM + WINDOW - 1, 20))
        assert fingerprints(left + shared) & fingerprints(shared + right)
    assert len(fingerprints(BEES)) < len(BEES) / 2


def test_word_pairs_are_ranked_by_mutual_information_and_rare_ones_dropped():
    chance = random.Random(5)
    pairs = [
        SentencePair(chance.sample("abcd", 2), chance.sample("wxyz", 2), chance.random() < 0.5) for _ in range(200)
    ]
    pairs.append(SentencePair(["rare"], ["rare"], True))
    chosen = informative_pairs(pairs)
    information = [
        mutual_info_score([name[0] in p.a and name[2] in p.b for p in pairs], [p.copied for p in pairs])
        for name in chosen
    ]
    assert len(chosen) == 16
    assert information == pytest.approx(sorted(information, reverse=True))


@pytest.mark.parametrize(("a", "b"), [("puppy", "kitten"), ("canal", "river"), ("oak", "piano"), ("eat", "devour")])
def test_word_measures_equal_the_best_of_nltk_over_all_senses(wordnet, a, b):
    counts = wordnet_ic.ic("ic-brown-add1.dat")
    senses = [(x, y) for x, y in product(nltk_wordnet.synsets(a), nltk_wordnet.synsets(b)) if x.pos() == y.pos()]
    senses = [(x, y) for x, y in senses if x.common_hypernyms(y)]
    subsumed = [
        (x.max_depth() + y.max_depth() + 2, z.max_depth() + 1) for x, y in senses for z in x.common_hypernyms(y)
    ]
    scale = {"n": math.log(38), "v": math.log(26)}
    expected = {
        "path": max(x.path_similarity(y, simulate_root=False) for x, y in senses),
        "depth estimation": max(math.exp(2 * above - both) for both, above in subsumed),
        "Leacock-Chodorow": max(1 - math.log(x.shortest_path_distance(y) + 1) / scale[x.pos()] for x, y in senses),
        "depth": max(2 * above / both for both, above in subsumed),
        "Resnik": max(x.res_similarity(y, counts) / math.log(counts[x.pos()][0]) for x, y in senses),
        "Lin": max(x.lin_similarity(y, counts) for x, y in senses),
        "Jiang-Conrath": min(max(x.jcn_similarity(y, counts) for x, y in senses), 1),
    }
    found = dict(zip(MEASURES, wordnet.similarities([a], [b]).ravel(), strict=True))
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_meteor_counts_synonyms(wordnet):
    assert wordnet.meteor(["big", "car", "stop"], ["large", "automobile", "stop"]) > 0.9
    assert wordnet.meteor(["big", "car", "stop"], ["green", "tea", "stop"]) < 0.2


def test_features_follow_the_formulas(wordnet):
    # WordNet knows none of these words, so every word measure is 1 for the same word and otherwise 0.
    features = sentence_features(["xq", "yq", "zq"], ["yq", "xq"])
    syntactic = 1 - math.dist((1, 2, 3), (2, 1, 0)) / math.hypot(3, 3, 3)
    per_measure = [2 / 3, 2 / 3, 2 / math.sqrt(6), 4 / 5, syntactic]
    assert features == pytest.approx([*np.repeat(per_measure, 8), 2 / 3, 0.8 * 4 / 5 + 0.2 * syntactic])


def test_features_stay_between_0_and_1(wordnet):
    chance = random.Random(6)
    lemmas = ["hold", "wink", "draw", "reduce", *(w for s in prepared(SplitText(SOURCE)).sentences for w in s)]
    for _ in range(100):
        features = sentence_features(*(chance.choices(lemmas, k=chance.randint(1, 12)) for _ in "ab"))
        assert features.shape == (42,)
        assert ((features >= 0) & (features <= 1 + 1e-9)).all()


def test_the_phases_pair_each_reworded_sentence_with_its_source(wordnet):
    a, b = prepared(SplitText(REWORDED)), prepared(SplitText(SOURCE))
    assert [(seed.a, seed.b) for seed in sentence_phase(a, b)] == [(4, 4), (5, 5), (6, 6), (7, 7)]
    for passage in b.passages:
        words = range(b.document.sentences[passage[0]].start, b.document.sentences[passage[-1]].stop)
        assert len(b.document.characters(words)) <= PASSAGE_CHARACTERS + 1


def test_filter_one_keeps_the_best_source_of_each_sentence():
    seeds = [Seed(0, 1, 0.4), Seed(0, 2, 0.9), Seed(1, 2, 0.3)]
    assert set(merging.best_source_only(seeds)) == set(seeds[1:])


def test_seeds_spread_over_the_source_are_selected_as_a_summary(wordnet):
    a, b = prepared(SplitText(BEES)), prepared(SplitText(SOURCE * 3))
    [summary] = merging.selected_passages(a, prepared(SplitText(REWORDED * 3)), [Seed(0, 4, 1), Seed(1, 16, 1)])
    assert summary.reuse == "summary"
    assert [match.reuse for match in merging.selected_passages(a, b, [Seed(0, 4, 1), Seed(1, 5, 1)])] == ["copy"]


def test_the_copy_paste_detector_trims_a_case_to_the_copy(wordnet):
    a, b = prepared(SplitText(COPIED)), prepared(SplitText(SOURCE))
    [copy] = merging.selected_passages(a, b, [Seed(2, 2, 0.3), Seed(5, 5, 1)])
    assert a.document.characters(copy.a) == place_of(BEES, COPIED)


def test_validation_narrows_the_gap_until_the_segments_are_alike(wordnet, monkeypatch):
    monkeypatch.setattr(merging, "LEAST_GROSS_SIMILARITY", 0.95)
    a, b = prepared(SplitText(COPIED)), prepared(SplitText(SOURCE))
    [match] = merging.extension(a, b, np.array([(0, 0), (4, 4), (5, 5)]), gap=4)
    assert (match.a.start, match.a.stop) == (a.document.sentences[4].start, a.document.sentences[5].stop)


def test_an_image_is_six_by_seven_padded_and_repeated():
    [image] = as_image(np.arange(1.0, 43)[None])
    assert image.shape == (32, 32, 3)
    assert image[1, 0].tolist() == [8, 8, 8]
    assert np.count_nonzero(image) == 3 * 42


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["wordnet-svm", "lstm", "densenet"])
def test_a_classifier_learns_and_is_rebuilt_from_plain_arrays(kind):
    if kind != "wordnet-svm":
        pytest.importorskip("jax", reason="the `deep` extra is not installed")
    chance = np.random.default_rng(7)
    labels = chance.random(700) < 0.5
    rows = 50 + chance.normal(size=(700, 42)) + 2 * labels[:, None]
    classify = load_classifier(kind, fit_classifier(kind, rows[:640], labels[:640], seed=0))
    assert (classify(rows[640:]) == labels[640:]).mean() > 0.9
