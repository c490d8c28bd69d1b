import random

import pytest

from indexer import text
from indexer.errors import InputError
from indexer.text.detectors import load_detector, passages_between
from indexer.text.kinds import LONGEST_TEXT
from indexer.text.split_text import SplitText
from tests.text import samples
from tests.text.samples import BEES, BEES_REWORDED, COPIED, HONEST, REWORDED, SOURCE, place_of


@pytest.fixture
def find(detector):
    detect = load_detector(detector)
    return lambda a, b, shortest=150: passages_between(SplitText(a), SplitText(b), detect, shortest)


def test_finds_a_copy_and_a_rewording_but_not_a_shared_topic(find):
    [copy], [rewording] = find(COPIED, SOURCE), find(REWORDED, SOURCE)
    assert (copy.suspicious, copy.source) == (place_of(BEES, COPIED), place_of(BEES, SOURCE))
    assert (rewording.suspicious, rewording.source) == (place_of(BEES_REWORDED, REWORDED), place_of(BEES, SOURCE))
    assert find(HONEST, SOURCE) == []


def test_odd_texts_give_passages_inside_their_bounds(find):
    chance = random.Random(3)
    odd = ["", " \n", "...", "word", "the of and to in", "1 2 3 4 5 6 7 8 9 " * 30, "buffalo " * 400, samples.PERSIAN]
    odd += [" ".join(chance.choices(SOURCE.split(), k=chance.randrange(200))) for _ in range(4)]
    for a in odd:
        for b in (a, *chance.sample(odd, 1)):
            for passage in find(a, b, shortest=0):
                assert 0 <= passage.suspicious.start < passage.suspicious.stop <= len(a)
                assert 0 <= passage.source.start < passage.source.stop <= len(b)
                assert 0 <= passage.score <= 1 + 1e-9


@pytest.mark.parametrize("name", ["default", "tfidf"])
def test_persian_is_found_through_letter_variants_and_spacing(name):
    retyped = samples.PERSIAN.replace("ی", "ي").replace("ک", "ك").replace("\u200c", "").replace("۱۵", "15")
    suspicious = f"{samples.PERSIAN_OTHER}\n\n{retyped}"
    [passage] = text.find_passages(suspicious, samples.PERSIAN, detector=name)
    assert (passage.suspicious, passage.source) == (place_of(retyped, suspicious), range(len(samples.PERSIAN)))
    assert text.find_passages(samples.PERSIAN_OTHER, samples.PERSIAN, detector=name) == []


@pytest.mark.parametrize("name", ["svm", "naive-bayes"])
def test_a_translation_from_english_is_found_in_either_order(name):
    source = f"{samples.BREAD}\n\n{samples.INDONESIAN_IN_ENGLISH}"
    [passage] = text.find_passages(samples.INDONESIAN, source, detector=name)
    assert passage.source == place_of(samples.INDONESIAN_IN_ENGLISH, source)
    [mirrored] = text.find_passages(source, samples.INDONESIAN, detector=name)
    assert (mirrored.source, mirrored.suspicious) == (passage.suspicious, passage.source)
    assert text.find_passages(samples.INDONESIAN, SOURCE, detector=name) == []


def test_default_labels_copies_and_rewordings():
    assert [text.find_passages(a, SOURCE)[0].reuse for a in (COPIED, REWORDED)] == ["copy", "rewording"]


def test_default_finds_a_copy_with_sentences_left_out():
    sentences = SOURCE.replace("\n\n", " ").split(". ")
    condensed = ". ".join(sentence for number, sentence in enumerate(sentences) if number % 3 != 1)
    found = {place for passage in text.find_passages(condensed, SOURCE) for place in passage.suspicious}
    assert len(found) > 0.9 * len(condensed)


def test_default_keeps_two_passages_apart():
    suspicious = "\n\n".join((samples.COMETS, samples.BREAD, samples.CHESS, samples.CANALS))
    assert [passage.source for passage in text.find_passages(suspicious, SOURCE)] == [
        place_of(samples.COMETS, SOURCE),
        place_of(samples.CANALS, SOURCE),
    ]


def test_default_finds_the_whole_of_a_repetitive_copy():
    repeated = f"{BEES}\n" * 40
    assert [passage.suspicious for passage in text.find_passages(repeated, repeated)] == [range(len(repeated) - 1)]


def test_min_length_drops_short_passages():
    assert len(text.find_passages(COPIED, SOURCE, min_length=len(BEES))) == 1
    assert text.find_passages(COPIED, SOURCE, min_length=len(BEES) + 1) == []


def test_an_unknown_detector_and_a_huge_text_are_refused():
    with pytest.raises(InputError, match="Choose from: default, tfidf"):
        text.find_passages("a", "b", detector="bert")
    with pytest.raises(InputError, match="the limit is"):
        text.find_passages("a" * (LONGEST_TEXT + 1), "b")


def test_default_does_not_match_two_tables_of_small_numbers():
    chance = random.Random(8)
    a, b = (" ".join(str(chance.randrange(30)) for _ in range(200)) for _ in "ab")
    assert text.find_passages(a, b) == []
    assert len(text.find_passages(a, a)) == 1
