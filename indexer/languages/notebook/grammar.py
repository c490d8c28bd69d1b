"""The syntax of a notebook's script."""

import re
from collections.abc import Iterator
from dataclasses import replace

from indexer.languages.grammar import Replacement
from indexer.languages.notebook.cells import HEADING
from indexer.languages.python import grammar
from indexer.languages.python.source import hidden_code

_HEADING = re.compile(HEADING)
_FOREIGN = re.compile(
    r"\s*+(%%(?!(?:time|timeit|capture|prun|debug|python\d?|pypy|script +python\S*|(?:write)?file .*\.py)\b)\w.*)\n"
)


def _code_of_cells(script: str) -> Iterator[Replacement]:
    """Without the headings. A cell in another language, such as SQL, is a string: its words still count."""
    headings = list(_HEADING.finditer(script))
    for heading, stop in zip(headings, [*(each.start() for each in headings[1:]), len(script)], strict=False):
        yield Replacement(*heading.span(), "")
        if (magic := _FOREIGN.match(script, heading.end(), stop - 1)) and "'''" not in script[magic.end() : stop]:
            yield Replacement(*magic.span(1), "run_cell_magic(r'''")
            yield Replacement(stop - 1, stop, " ''')\n")
        else:
            for start, end, code in hidden_code(script[heading.end() : stop]):
                yield Replacement(heading.end() + start, heading.end() + end, code)


GRAMMAR = replace(grammar.GRAMMAR, language="notebook", replacements=_code_of_cells)
