"""The languages that are read by tokens."""

import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pygments.lexers import find_lexer_class_by_name

import indexer
from indexer.analysis import run
from indexer.analysis.lexed import lexing
from indexer.analysis.lexed.analysis import analyse_lexed
from indexer.analysis.lexemes import lexemes
from indexer.analysis.views import tokens_of, without_names
from indexer.fields import FIELDS, field_numbers
from indexer.languages import lexed
from indexer.languages.registry import CODE, language_called, language_named
from indexer.model import Content
from tests.languages.lexed_programs import PROGRAMS, written


def members(text, language):
    """Each one's tokens without the author's names, and where its statements open."""
    tokens = tokens_of([analyse_lexed([text], language_named(language))])
    symbols = np.stack([without_names(tokens), tokens.opens_statement], axis=1)
    return sorted(part.tolist() for part in np.split(symbols, np.cumsum(tokens.member_size)) if len(part))


@pytest.mark.parametrize("language", PROGRAMS)
@pytest.mark.slow
def test_names_layout_comments_and_order_change_nothing(language):
    original = members(written(PROGRAMS[language]), language)
    assert len(original) >= PROGRAMS[language].text.count("¶") + 1
    for seed in range(8):
        assert members(written(PROGRAMS[language], seed), language) == original


@pytest.mark.parametrize("language", ["splus", "php", "sql", "verilog", "scala"])
def test_where_layout_is_free_line_breaks_change_nothing(language):
    text = written(PROGRAMS[language])
    broken = re.sub(r"(?<=[\w)], )(?=\S)|(?<= [*+] )", "\n      ", text)
    assert broken != text
    assert members(broken, language) == members(text, language)


@pytest.mark.parametrize("language", PROGRAMS)
def test_an_edit_of_meaning_shows(language):
    text = written(PROGRAMS[language])
    for edited in (re.sub(r"\b[12]\b", "77", text, count=1), re.sub(r"( \+ |\(\+ |addi |&&)", " - ", text, count=1)):
        assert members(edited, language) != members(text, language)


def test_a_word_processors_characters_change_nothing():
    plain = "SELECT café FROM menus WHERE day = 'last one';"
    typed = "SELECT cafe\u0301 FROM\u00a0menus\u200b WHERE day = \u2018last one\u2019;"
    assert members(typed, "sql") == members(plain, "sql")


def test_a_librarys_function_is_not_the_authors_name():
    assert members("x <- mean(y)", "splus") != members("x <- median(y)", "splus")


def test_two_tables_of_data_are_not_alike():
    one, other = (f"x <- c({', '.join(str(n * step) for n in range(64))})" for step in (3, 7))
    [[*_, last]], [[*_, other_last]] = members(one, "splus"), members(other, "splus")
    assert len(members(one, "splus")[0]) < 16
    assert last != other_last


def test_an_import_hides_no_code():
    assert members("use strict; print fare(3) * 2;", "perl") == members("print fare(3) * 2;", "perl")


def test_the_retrieval_fields_are_filled():
    [analysis] = analyse_lexed([written(PROGRAMS["splus"], 1) + 'cat("done")'], language_named("splus"))
    assert {FIELDS[number] for number in field_numbers(analysis.terms)} == set(FIELDS) - {"classes", "repeats"}


@pytest.mark.parametrize("language", PROGRAMS)
def test_lexemes_and_positions_fit_any_text(language):
    rng, text = random.Random(language), written(PROGRAMS[language], 0)
    damaged = ["".join(rng.choice([c] * 20 + ["", "é", '"', "(", "}", "\n", "😀"]) for c in text) for _ in range(4)]
    for sample in (text, text.rstrip(), *damaged, " ", ")", "x"):
        found = lexemes(sample, language)
        pieces = [sample[start:stop] for start, stop in zip(found.start, found.stop, strict=True)]
        assert "".join("".join(pieces).split()) == "".join(sample.split())
        [analysis], stream = (
            analyse_lexed([sample], language_named(language)),
            run.located([Content.of(sample, language)]),
        )
        assert np.array_equal(stream.tokens.spelling, analysis.spelling)
        for symbols in stream.tokens, stream.words:
            assert all(sample[start:stop].strip() for start, stop in zip(symbols.start, symbols.stop, strict=True))


@pytest.mark.slow
def test_every_listed_language_has_a_lexer_that_reads_any_code():
    text = "\n".join(written(PROGRAMS[name]) for name in ("ruby", "scheme"))
    for language in lexed.LEXED:
        assert find_lexer_class_by_name(language.lexer).aliases[0] == language.name
        assert analyse_lexed([text], language)[0].member_size.sum() > 0, language.name


def test_the_table_is_consistent():
    endings = {ending for language in lexed.LEXED for ending in language.endings}
    assert endings & {ending for language in CODE for ending in language.endings} == {".h"}
    assert endings >= lexed.DOUBTFUL_ENDINGS
    for language in lexed.LEXED:
        assert lexed.DOUBTFUL_ENDINGS.isdisjoint(language.endings) or language.name in lexed.SIGNS
    assert {*lexed.SIGNS, *lexed.INTERPRETERS.values()} <= {language.name for language in lexed.LEXED}


@pytest.mark.parametrize(
    "words",
    [
        "cpp C++ cc c++17 arduino",
        "python py Python3",
        "splus R r",
        "bash shell sh",
        "gas assembly asm riscv",
        "delphi pascal",
    ],
)
def test_a_language_goes_by_its_usual_names(words):
    assert {language_called(word).name for word in words.split()} == {words.split()[0]}


def test_a_file_that_takes_too_long_is_refused_alone(monkeypatch):
    monkeypatch.setattr(lexing, "PARSE_SECONDS", -1)
    [outcome] = run.analyse_batch([Content.of("too <- 'slow'", "splus")])
    assert "took over" in outcome


@pytest.mark.slow
def test_explain_shows_definitions_and_terms(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answer.txt").write_text(written(PROGRAMS["splus"]))
    explanation = indexer.explain("answer.txt", language="R")
    assert [(node.line, node.text) for node in explanation.tree if node.kind == "method name"] == [
        (2, "trimmed"),
        (11, "walk"),
    ]
    assert {("calls", "rnorm"), ("imports", "(stats)")} <= {(term.field, term.text) for term in explanation.terms}
    assert "R is read by its tokens alone" in explanation.notes[-1]


@pytest.mark.slow
def test_a_class_without_such_a_language_loads_no_lexer():
    course = Path(__file__).parents[2] / "examples/course"
    script = f"import indexer, sys; indexer.scan({str(course)!r}); sys.exit('pygments' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
