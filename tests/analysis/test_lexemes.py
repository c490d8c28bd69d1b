import random

import javalang
import pytest

from indexer.analysis.lexemes import LexemeKind, lexemes
from tests.analysis.test_parsing import VARIED, mangled


def typed(text, *kinds):
    found = lexemes(text, "java")
    every = zip(found.start, found.stop, found.kind, strict=True)
    return [text[start:stop] for start, stop, kind in every if not kinds or kind in kinds]


def test_lexemes_agree_with_an_independent_lexer():
    tokens = list(javalang.tokenizer.tokenize(VARIED))
    assert typed(VARIED) == [token.value for token in tokens]
    names = LexemeKind.IDENTIFIER, LexemeKind.TYPE_NAME
    for ours, theirs in (names, "Identifier"), ([LexemeKind.LITERAL], "Literal"):
        expected = [token.value for token in tokens if isinstance(token, getattr(javalang.tokenizer, theirs))]
        assert typed(VARIED, *ours) == expected


def test_positions_count_characters_and_spellings_see_through_escapes():
    text = "class É { /* 😀 */ char \\u0061b\u200bc = '\\n', abc; }"
    assert typed(text) == ["class", "É", "{", "/* 😀 */", "char", "\\u0061b\u200bc", "=", "'\\n'", ",", "abc", ";", "}"]
    assert typed(text, LexemeKind.COMMENT) == ["/* 😀 */"]
    spelling = lexemes(text, "java").spelling
    assert spelling[5] == spelling[9] != spelling[1]


@pytest.mark.parametrize("seed", range(40))
def test_nothing_but_layout_lies_between_lexemes(seed):
    text = mangled(random.Random(seed)) if seed else ""
    assert "".join("".join(typed(text)).split()) == "".join(text.split())
