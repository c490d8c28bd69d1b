"""A permitted fragment reads as it does in its file."""

import random

import pytest

from indexer.analysis.excerpt import analyse_excerpt
from indexer.analysis.run import analyse_batch
from indexer.model import Content
from tests.catalog.course import program

_WORDS = random.Random(0).choices([f"{a}o{b}{c}" for a in "bcdfg" for b in "lmnr" for c in "aeiu"], k=400)
TEXTS = {
    "java": program(1, 2, 3),
    "haskell": "".join(f"step{n} x y = if x > {n} then foldr (+) y [1 .. x] else y * {n}\n\n" for n in range(20)),
    "prose": " ".join(_WORDS),
}


@pytest.mark.parametrize("language", TEXTS)
def test_two_halves_cut_anywhere_have_the_tokens_of_the_whole(language):
    content = Content.of(TEXTS[language], language)
    [whole], size = analyse_batch([content]), len(content.text)
    for cut in random.Random(1).sample(range(size // 4, 3 * size // 4), 5):
        first, second = (analyse_excerpt(content, whole, *ends).spelling.tolist() for ends in ((0, cut), (cut, size)))
        assert first == whole.spelling[: len(first)].tolist() and second == whole.spelling[-len(second) :].tolist()
        assert 1 <= (len(first) + len(second)) / len(whole.spelling) < 1.1
        assert abs(len(first) / len(whole.spelling) - cut / size) < 0.1
    assert not len(analyse_excerpt(content, whole, size, size + 1).spelling)
