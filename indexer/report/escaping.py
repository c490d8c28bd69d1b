"""Users' text stays text wherever it is shown."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Where the comma is the decimal sign, spreadsheets start a cell at each semicolon, quoted or not.
_FORMULA_START = re.compile(r'(?:^|(?<=[;\t\n]))(?=[\s"]*[=+\-@＝＋－＠])')
_NEEDS_QUOTES = re.compile('[",;\t\n]')


def for_terminal(text: str) -> str:
    """Spells out escape codes and direction overrides."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def for_one_line(text: str) -> str:
    """For a name in a table or a message, where a line break could pass for another row."""
    return for_terminal(text).replace("\n", "\\n").replace("\t", "\\t")


def for_spreadsheet(text: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula."""
    cell = _FORMULA_START.sub("'", for_terminal(text))
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell
