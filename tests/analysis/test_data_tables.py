import random

import pytest

from indexer.analysis.hashing import ngrams
from indexer.analysis.views import shapes, tokens_of, without_names, words_of
from indexer.languages.java.grammar import GRAMMAR as JAVA
from tests.languages.reading import analysed, symbols


def braced(values):
    return "{" + ", ".join(values) + "}"


def rows(rng, values, height=20, width=20):
    return [rng.choices(values, k=width) for _ in range(height)]


TABLES = {
    "bits": lambda rng: braced(map(braced, rows(rng, "01"))),
    "narrow": lambda rng: braced(map(braced, rows(rng, ["-1", "1"], 200, 2))),
    "characters": lambda rng: braced(map(braced, rows(rng, ["'#'", "' '"]))),
    "strings": lambda rng: braced(f'"{"".join(row)}"' for row in rows(rng, "# ")),
    "names": lambda rng: braced(map(braced, rows(rng, ["Cell.WALL", "OPEN"]))),
    "arguments": lambda rng: f"List.of({', '.join(rows(rng, ['true', 'false'], 1, 400)[0])})",
}


def features(table):
    analysis = analysed(f"class T {{ Object map = {table}; }}", JAVA)
    tokens, words = tokens_of([[analysis]]), words_of([[analysis]])
    grams = [
        ngrams(view, tokens.remaining, 5) for view in (without_names(tokens), shapes(tokens.kind, tokens.spelling))
    ]
    grams.append(ngrams(words.spelling.astype("u8"), words.remaining, 2))
    return [found.tolist() for found in (*grams, analysis.terms)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_unlike_tables_share_next_to_nothing_and_a_copy_everything(table, seed):
    one, other = table(random.Random(seed)), table(random.Random(seed + 100))
    assert features(one) == features(one.replace(", ", " ,\n"))
    for ours, theirs in zip(features(one), features(other), strict=True):
        assert len(ours) >= 20
        assert sum(feature in theirs for feature in ours) <= 5


def test_an_edit_changes_only_its_own_chunk():
    table = TABLES["bits"](random.Random(1))
    one, other = (symbols(f"class T {{ int[][] map = {text}; }}", JAVA) for text in (table, table.replace("0", "2", 1)))
    assert sum(a != b for a, b in zip(one, other, strict=True)) == 1


def test_a_table_of_zeros_says_little():
    assert len(symbols(f"class T {{ int[] map = {braced('0' * 1600)}; }}", JAVA)) == 4


@pytest.mark.parametrize("values", ["1, 2, 3", "1, 2, 3, 4, 5, 6, 7, f(8)", "a, b, c, d, e, f, g, h, i"])
def test_short_lists_and_lists_of_logic_stay_as_they_are(values):
    assert len(symbols(f"class T {{ int[] map = {{{values}}}; }}", JAVA)) > 3 + values.count(",")
