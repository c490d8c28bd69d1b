"""The syntax of a notebook's script."""

import re
from collections.abc import Iterator
from dataclasses import replace

from indexer.languages.grammar import Replacement
from indexer.languages.notebook.cells import HEADING, cells_in
from indexer.languages.python import grammar
from indexer.languages.python.source import hidden_code, open_long_string

_HEADING = re.compile(HEADING)
_FOREIGN = re.compile(
    r"\s*+(%%(?!(?:time|timeit|capture|prun|debug|python\d?|pypy|script +python\S*|(?:write)?file .*\.py)\b)\w.*)\n"
)


_COMMAND = re.compile(r"\s*+((?:cd|ls|pwd|cat|mkdir|rm|cp|mv|run|pip3?|conda)(?: ++[\w./~-][^\n=(]*+)?)\s*+")


def _commands(cell: str) -> Iterator[Replacement]:
    """IPython takes a cell of one line for a magic even without its sign."""
    if command := _COMMAND.fullmatch(cell):
        yield Replacement(command.start(1), command.start(1), "#")


def _open_string(cell: str) -> Iterator[Replacement]:
    """A cell runs by itself, so a string that it leaves open must not swallow the next. It stays a mistake."""
    if (place := open_long_string(cell)) is not None:
        yield Replacement(place, place + 2, "")


def _code_of_cells(script: str) -> Iterator[Replacement]:
    """Without the headings. A cell in another language, such as SQL, is a string: its words still count."""
    headings = list(_HEADING.finditer(script))
    for heading, stop in zip(headings, [*(each.start() for each in headings[1:]), len(script)], strict=False):
        yield Replacement(*heading.span(), "")
        if (magic := _FOREIGN.match(script, heading.end(), stop - 1)) and "'''" not in script[magic.end() : stop]:
            yield Replacement(*magic.span(1), "run_cell_magic(r'''")
            yield Replacement(stop - 1, stop, " ''')\n")
        else:
            cell = script[heading.end() : stop]
            found = list(hidden_code(cell))
            for start, end, code in found or sorted([*_commands(cell), *_open_string(cell)]):
                yield Replacement(heading.end() + start, heading.end() + end, code)


def _located(problem: str, script: str) -> str:
    def in_its_cell(line: re.Match[str]) -> str:
        before = [(first, cell) for first, cell in cells_in(script) if first <= int(line[1]) + 1]
        return f"line {max(int(line[1]) - before[-1][0] + 1, 1)} of cell {before[-1][1]}" if before else line[0]

    return re.sub(r"line (\d+)", in_its_cell, problem)


GRAMMAR = replace(grammar.GRAMMAR, language="notebook", replacements=_code_of_cells, located=_located)
