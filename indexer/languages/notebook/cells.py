"""A notebook is kept as a script: its code cells, each under a line with its number among all cells."""

import re
from typing import Any

HEADING = r"(?m)^# %% cell (\d{1,9})$"


def script_of(notebook: str) -> str:
    """No metadata decides whether a cell is read: a student can copy the mark of a locked cell."""
    import json

    if not notebook.strip():
        return ""
    try:
        whole = json.loads(notebook, strict=False)
        cells = whole.get("cells", []) + [cell for sheet in whole.get("worksheets", ()) for cell in sheet["cells"]]
        sources = {number: _source(cell) for number, cell in enumerate(cells, 1) if cell.get("cell_type") == "code"}
    except json.JSONDecodeError as error:
        cause = "it holds an unresolved git conflict" if "\n<<<<<<< " in notebook else "it is cut off or damaged"
        raise ValueError(f"Jupyter could not open this notebook either: {cause} (line {error.lineno})") from None
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise ValueError("its cells are not laid out as a notebook's") from None
    if not whole.keys() & {"cells", "worksheets"}:
        raise ValueError("it has no cells, so it is not a notebook")
    return "\n".join(f"# %% cell {number}\n{source}\n" for number, source in sources.items() if source)


def _source(cell: Any) -> str:
    lines = cell.get("source") or cell.get("input") or ""
    text = re.sub(r"\r\n?", "\n", "".join(lines)).rstrip().encode("utf-8", "replace").decode()
    return re.sub(HEADING, r"\g<0> ", text)  # The author's own line must not pass for a heading.


def cells_in(script: str) -> list[tuple[int, int]]:
    headings = ((number, re.match(HEADING, line)) for number, line in enumerate(script.split("\n"), 1))
    return [(number + 1, int(heading[1])) for number, heading in headings if heading]
