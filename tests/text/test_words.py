import random

import pytest

from indexer.analysis.words import stems, words
from indexer.text.split_text import LONGEST_SENTENCE, SplitText
from tests.text.samples import BEES, INDONESIAN, PERSIAN


def forms(text):
    return [word.form for word in words(text)]


def sentences(text):
    document = SplitText(text)
    return [text[place.start : place.stop] for place in map(document.characters, document.sentences)]


def test_offsets_point_at_the_words_as_typed():
    text = "\ufeff“Naïve” 😀 ﬁsh,\r\ncost 12€."
    assert [(word.form, text[word.start : word.end]) for word in words(text)] == [
        ("naive", "Naïve"),
        ("fish", "ﬁsh"),
        ("cost", "cost"),
        ("12", "12"),
    ]


@pytest.mark.parametrize(
    ("plain", "variant"),
    [
        ("copy", "co\u200bpy"),
        ("copy", "c\u043e\u0440y"),
        ("cafe", "CAFE\u0301"),
        ("example", "exam-\nple"),
        ("example", "exam\u00adple"),
        ("abc", "ａｂｃ"),
        ("کتابی", "كتابي"),
        ("می‌شود", "میشود"),
        ("می‌شود", "مي شود"),
        ("کتاب‌ها", "کتاب ها"),
        ("کتاب", "کِتـــاب"),
        ("خانه", "خانهٔ"),
        ("خانه", "خانۀ"),
        ("123", "۱۲۳"),
        ("123", "١٢٣"),
    ],
)
def test_ways_of_typing_a_word_give_one_form(plain, variant):
    assert len(forms(plain)) == 1
    assert forms(variant) == forms(plain)


def test_other_scripts_keep_their_words():
    assert forms("Москва हिन्दी 日本") == ["москва", "हिन्दी", "日", "本"]


def test_stems_join_inflections_in_each_language():
    assert stems(["clusters"]) == stems(["clustering"])
    assert stems(["membangun"], "indonesian") == stems(["dibangun"], "indonesian")
    assert stems(forms("کتاب‌ها")) == ["کتاب"]


def test_languages_are_told_apart():
    assert [SplitText(text).language for text in (BEES, INDONESIAN, PERSIAN, "")] == [
        "english",
        "indonesian",
        "persian",
        "english",
    ]


def test_sentences_end_at_stops_but_not_at_abbreviations_numbers_or_wrapping():
    first, second = "Dr. Lee paid 3.50 for\nthe J. Smith book.", 'Was it worth "that much?"'
    assert sentences(f"{first} {second} Yes. She said so twice") == [first, second, "Yes. She said so twice"]


def test_persian_punctuation_ends_sentences():
    assert [sentence[-1] for sentence in sentences(PERSIAN)] == [".", ".", "؟", "."]


def test_sentences_hold_every_word_once():
    chance = random.Random(1)
    pieces = ["word", "A", "می", "ها", "1", ". ", " ", " ", "\n\n", "؟ ", "-\n", "\u200c", "ـ", "é", "x " * 130]
    for _ in range(300):
        document = SplitText("".join(chance.choices(pieces, k=chance.randrange(30))))
        assert [place for sentence in document.sentences for place in sentence] == list(range(len(document)))
        assert all(0 < len(sentence) <= LONGEST_SENTENCE + 3 for sentence in document.sentences)
        assert (document.starts[1:] >= document.ends[:-1]).all()
