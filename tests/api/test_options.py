import inspect
import pydoc
from pathlib import Path

import pytest
import typer

import indexer
from indexer.cli.main import app

COURSE = Path(__file__).parents[2] / "examples/course"


@pytest.mark.parametrize("function", [indexer.scan, indexer.lookup, indexer.reporting, indexer.Index.check])
def test_help_shows_each_keyword_with_its_type_default_and_meaning(function):
    shown = pydoc.plain(pydoc.render_doc(function))
    assert "all_pairs: bool = False" in shown
    assert "all_pairs: List every pair" in shown
    assert "**" not in shown


def test_a_misspelt_or_foreign_keyword_is_refused():
    with pytest.raises(TypeError, match=r"scan\(\) got an unexpected keyword argument 'templates'"):
        indexer.scan(COURSE, templates=COURSE / "hugo")
    with pytest.raises(TypeError, match="'template'"):
        indexer.Index().check(template=COURSE / "hugo")


@pytest.mark.parametrize(
    "verb", ["scan", "lookup", "check", "compare", "person", "index", "reindex", "roster", "remove"]
)
def test_each_keyword_is_an_option_of_the_command(verb):
    listed = inspect.signature(getattr(indexer, verb)).parameters.values()
    keywords = {each.name for each in listed if each.kind is each.KEYWORD_ONLY} - {"progress", "model", "confirm"}
    assert keywords <= {each.name for each in typer.main.get_command(app).commands[verb].params}


def test_every_verb_of_an_index_is_a_function_too():
    verbs = {name for name in vars(indexer.Index) if not name.startswith("_")} - {"close", "add"}
    assert verbs <= set(dir(indexer))


@pytest.mark.slow
def test_a_type_checker_knows_the_keywords(tmp_path, monkeypatch):
    checker = pytest.importorskip("mypy.api", reason="the `lint` extra is not installed")
    lines = ["import indexer", "indexer.scan('a', all_pairs=True, template=['b']).flagged"]
    lines += ["indexer.scan('a', all_pairs='yes')", "indexer.Index().lookup('a', templates='b')"]
    monkeypatch.chdir(COURSE.parents[1])
    report, _, _ = checker.run(["-c", "\n".join(lines), "--config-file=", "--follow-imports=silent"])
    assert [line.split(":")[1] for line in report.splitlines() if ": error:" in line] == ["3", "4"], report
