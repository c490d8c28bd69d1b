"""A notebook is kept as a script: its code cells, each under a line with its number among all cells."""

import re
from contextlib import suppress
from typing import Any

from indexer.languages.conventions import Embedded
from indexer.languages.python.conventions import CONVENTIONS as PYTHON
from indexer.languages.registry import language_called

HEADING = r"(?m)^(?:#|//|--|%|;) %% cell (\d{1,9})$"
_KERNELS = {
    "#": "splus julia bash ruby powershell",
    "//": "javascript typescript java kotlin scala c cpp csharp fsharp go rust",
    "--": "sql haskell",
    "%": "matlab octave prolog",
    ";": "scheme racket clojure",
}
_COMMENT_MARKS = {language: mark for mark, languages in _KERNELS.items() for language in languages.split()}
_WRITES_A_FILE = r"\s*+%%(?:write)?file +(?:-a +)?[\"']?(?:\S*/)?([\w+-]+\.(?!py\b)([\w+]+))[\"']?[ \t]*\n"
_SWITCHES_LANGUAGE = r"\s*+%%((sql|R|javascript|js|cu))\b[^\n]*+\n"


def is_notebook(text: str) -> bool:
    return (
        bool(re.match(r'\s*+\{\s*+"(?:cells|metadata|nbformat\w*+|worksheets)"\s*+:', text)) and '"cell_type"' in text
    )


def script_of(notebook: str) -> str:
    return "\n".join(found.text for found in code_in(notebook))


def code_in(notebook: str) -> list[Embedded]:
    """The kernel's code, and then that of cells in other languages, by the file that they write or by their magic."""
    if not notebook.lstrip().startswith(("{", "[")) and PYTHON.resembles(notebook):
        return [Embedded("python", notebook)]
    sources, kernel, damage = _code_cells(notebook) if notebook.strip() else ({}, "", "")
    files: dict[tuple[str, str], dict[int, str]] = {}
    for number, source in list(sources.items()):
        magic = re.match(_WRITES_A_FILE, source) or re.match(_SWITCHES_LANGUAGE, source)
        if magic and (language := _language(magic[2])):
            written = "\n" * magic[0].count("\n") + sources.pop(number)[magic.end() :]
            files.setdefault((magic[1], language), {})[number] = written
    # The kernel's name is only metadata, which anyone can change.
    if not (kernel := kernel and _language(kernel)) or PYTHON.resembles("\n".join(sources.values())):
        kernel = "notebook"
    return [
        Embedded(language, _script(cells, _COMMENT_MARKS.get(language, "#")), name, damage)
        for (name, language), cells in {("", kernel): sources, **files}.items()
    ]


def _language(word: str) -> str:
    """Empty unless a cell's heading can be written in it."""
    language = language_called(word)
    return language.name if language and language.name in _COMMENT_MARKS else ""


def _script(cells: dict[int, str], comment: str) -> str:
    return "\n".join(f"{comment} %% cell {number}\n{source}\n" for number, source in cells.items() if source)


def _code_cells(notebook: str) -> tuple[dict[int, str], str, str]:
    """By number, the kernel's language, and what is wrong with the file.

    No metadata decides whether a cell is read: a student can copy the mark of a locked cell.
    """
    import json

    from indexer.languages.notebook.damaged import salvaged_cells

    try:
        whole = json.loads(notebook, strict=False)
        cells = whole.get("cells", []) + [cell for sheet in whole.get("worksheets", ()) for cell in sheet["cells"]]
        sources = _with_code(cells)
    except json.JSONDecodeError as error:
        cause = "it holds an unresolved git conflict" if "\n<<<<<<< " in notebook else "it is cut off or damaged"
        damage = f"{cause} (line {error.lineno})"
        if any((sources := _with_code(salvaged_cells(notebook))).values()):
            return sources, "", damage
        raise ValueError(f"Jupyter could not open this notebook either: {damage}") from None
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise ValueError("its cells are not laid out as a notebook's") from None
    if not whole.keys() & {"cells", "worksheets"}:
        raise ValueError("it has no cells, so it is not a notebook")
    return sources, _kernel(whole.get("metadata")), ""


def _with_code(cells: list[Any]) -> dict[int, str]:
    """One key turns a code cell into text, in which a marker still reads the code."""
    found = ((number, cell.get("cell_type"), _source(cell)) for number, cell in enumerate(cells, 1))
    return {
        number: source
        for number, kind, source in found
        if kind == "code" or PYTHON.resembles(source) or (kind != "markdown" and _is_statements(source))
    }


def _is_statements(text: str) -> bool:
    """Not a title, a line of settings or markup, which raw cells are meant for."""
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            return any(isinstance(node, ast.Assign | ast.Call) for node in ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return False


def _kernel(metadata: Any) -> str:
    for part, key in ("kernelspec", "language"), ("language_info", "name"):
        with suppress(AttributeError, KeyError, TypeError):
            return str(metadata[part][key].lower().rstrip("0123456789"))
    return ""


def _source(cell: Any) -> str:
    lines = cell.get("source") or cell.get("input") or ""
    if cell.get("cell_type") != "code" and not all(isinstance(line, str) for line in lines):
        return ""
    text = re.sub(r"\r\n?", "\n", "".join(lines)).rstrip().encode("utf-8", "replace").decode()
    return re.sub(HEADING, r"\g<0> ", text)  # The author's own line must not pass for a heading.


def cells_in(script: str) -> list[tuple[int, int]]:
    if not re.match(HEADING, script):
        return []
    headings = ((number, re.match(HEADING, line)) for number, line in enumerate(script.split("\n"), 1))
    return [(number + 1, int(heading[1])) for number, heading in headings if heading]
