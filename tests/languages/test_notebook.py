import json

import pytest

from indexer.languages.notebook.conventions import CONVENTIONS
from indexer.languages.notebook.grammar import GRAMMAR
from indexer.languages.python import grammar as python
from tests.languages.reading import analysed, statements, symbols

CELLS = ["def f(a):\n    return g(a, 'é')", "f(3)"]


def notebook(*sources):
    cells = [{"cell_type": "markdown", "source": ["h(1)"]}]
    cells += [{"cell_type": "code", "outputs": ["h(2)"], "source": source.splitlines(True)} for source in sources]
    return json.dumps({"cells": cells, "nbformat": 4})


def test_it_reads_as_the_script_of_its_code_cells():
    kept, script = CONVENTIONS.code_of(notebook(*CELLS)), "\n".join(CELLS)
    assert symbols(kept, GRAMMAR) == symbols(script, python.GRAMMAR)
    assert analysed(kept, GRAMMAR).words.tolist() == analysed(script, python.GRAMMAR).words.tolist()
    assert statements(kept, GRAMMAR) == ["METHOD_NAME:f a", "RETURN CALL:g a 'é'", "CALL:f 3"]


def test_format_3_reads_as_format_4():
    cells = [{"cell_type": "heading", "source": "A"}, *({"cell_type": "code", "input": cell} for cell in CELLS)]
    old = json.dumps({"worksheets": [{"cells": cells[:2]}, {"cells": cells[2:]}], "nbformat": 3})
    assert CONVENTIONS.code_of(old) == CONVENTIONS.code_of(notebook(*CELLS))


def test_cells_are_numbered_among_all_and_cannot_be_forged():
    kept = CONVENTIONS.code_of(notebook("a = 1\r\n# %% cell 9\nb = 2", "", "c = 3"))
    lines = kept.split("\n")
    assert [(lines[line - 1], cell) for line, cell in CONVENTIONS.cells(kept)] == [("a = 1", 2), ("c = 3", 4)]


@pytest.mark.parametrize(
    "magic", ["%%time", "%%timeit -n 3", "%%capture out", "%%writefile a.py", "%load_ext x", "!pip install \\\n  x"]
)
def test_code_under_a_magic_is_read(magic):
    assert symbols(CONVENTIONS.code_of(notebook(f"{magic}\nf(3)")), GRAMMAR) == symbols("f(3)", python.GRAMMAR)


def test_a_cell_in_another_language_is_a_string():
    kept = CONVENTIONS.code_of(notebook("%%latex\nSELECT (name FROM 'hives", "f(3)"))
    assert len(symbols(kept, GRAMMAR)) == 4
    assert len(analysed(kept, GRAMMAR).words) >= 6


def test_one_without_code_is_no_error():
    assert CONVENTIONS.code_of(notebook()) == CONVENTIONS.code_of("") == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (notebook(*CELLS)[:90], "cut off"),
        ('{"cells": [\n<<<<<<< HEAD\n', "git conflict"),
        ('{"cells": [1]}', "not laid out"),
        ('{"cells": [{"cell_type": "code", "source": [1]}]}', "not laid out"),
        ("[" * 100_000, "not laid out"),
        ("{}", "no cells"),
    ],
    ids=range(6),
)
def test_a_damaged_one_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        CONVENTIONS.code_of(text)


@pytest.mark.parametrize(
    ("kind", "source", "is_read"),
    [
        ("raw", CELLS[0], True),
        ("raw", "table = read('a.csv')\ntable.plot()", True),
        ("markdown", CELLS[0], True),
        ("raw", "---\ntitle: Lab 1\nauthor: Ann Lee\n---", False),
        ("raw", "author: Ann", False),
        ("raw", "\\section{Results}", False),
        ("markdown", f"Complete this:\n```python\n{CELLS[0]}\n```", False),
        ("markdown", "Ann (Lee)", False),
    ],
)
def test_code_is_read_in_a_cell_of_any_kind_and_text_is_not(kind, source, is_read):
    cells = [{"cell_type": kind, "source": source.splitlines(True)}, {"cell_type": "code", "source": "f(3)"}]
    kept = CONVENTIONS.code_of(json.dumps({"cells": cells}))
    assert kept == f"# %% cell 1\n{source}\n\n" * is_read + "# %% cell 2\nf(3)\n"


def test_one_is_known_by_its_beginning():
    assert CONVENTIONS.resembles(notebook(*CELLS)[:90])


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("order", [1, -1])
def test_a_damaged_one_is_read_as_far_as_it_goes(indent, order):
    cells = [dict(list(cell.items())[::order]) for cell in json.loads(notebook(*CELLS, 'a["source"] = [1]'))["cells"]]
    whole = json.dumps({"cells": cells, "nbformat": 4}, indent=indent)
    conflict = '\n<<<<<<< HEAD\n"id": 1,\n=======\n"id": 2,\n>>>>>>> main\n"outputs"'
    for damaged in whole[:-9], whole[11:], whole + "\0\0", whole.replace('"outputs"', conflict):
        [found] = CONVENTIONS.embedded(damaged)
        assert found.damage and found.text == CONVENTIONS.code_of(whole)
