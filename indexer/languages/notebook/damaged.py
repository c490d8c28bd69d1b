"""The cells of a notebook that is no longer JSON, as after a broken upload or a git conflict."""

import json
import re
from contextlib import suppress
from typing import Any

_STRING = r'"(?:\\.|[^"\\\n])*+"?'
_CONFLICT_MARK = r"(?m)^[<=>|]{7}(?: .*)?$"
# A JSON string ends on its line, so that damage to one line costs no other.
_FIELD = (
    rf'"cell_type"\s*+:\s*+"(?P<kind>\w++)"'
    rf'|"(?:source|input)"\s*+:\s*+(?P<source>{_STRING}|\[(?:{_STRING}|[^"\]]++)*+)'
    rf"|{_STRING}"
)


def salvaged_cells(notebook: str) -> list[dict[str, Any]]:
    """Both sides of a conflict are kept. A cell whose kind was lost counts as code."""
    fields = [field for field in re.finditer(_FIELD, re.sub(_CONFLICT_MARK, "", notebook)) if field.lastgroup]
    kinds = [field["kind"] for field in fields if field["kind"]]
    cells, kind = [], "code"
    for field in fields:
        if field["source"]:
            cells.append({"cell_type": kind, "source": _strings_in(field["source"])})
        kind = field["kind"] or "code"
    if len(kinds) == len(cells):  # Some editors write the kind after the source.
        return [cell | {"cell_type": kind} for cell, kind in zip(cells, kinds, strict=True)]
    return cells


def _strings_in(source: str) -> list[str]:
    strings = []
    for string in re.findall(_STRING, source):
        with suppress(ValueError):
            strings.append(json.loads(string, strict=False))
    return strings
