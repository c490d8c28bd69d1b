"""Where a match is, as its author would look for it: by line, or in a notebook by cell and line."""

from bisect import bisect_right

from indexer.intake.files.conventions import cells_of
from indexer.results import Side, Span


class LineNumbers:
    def __init__(self, side: Side, path: str) -> None:
        self.cells = cells_of(side.texts[path])
        """The line on which each starts, and its number."""

    def of_line(self, line: int) -> tuple[int | None, int]:
        """Its cell, and its number there."""
        place = bisect_right(self.cells, line, key=lambda cell: cell[0]) - 1
        return (None, line) if place < 0 else (self.cells[place][1], max(line - self.cells[place][0] + 1, 1))

    def in_margin(self, line: int) -> str:
        cell, number = self.of_line(line)
        return str(number) if cell is None else f"{cell}:{number}"

    def of_span(self, span: Span) -> str:
        (cell, first), (last_cell, last) = self.of_line(span.first_line), self.of_line(span.last_line)
        within = "" if cell is None else f"cell {cell}, "
        if cell != last_cell:
            return f"{within}line {first} to cell {last_cell}, line {last}"
        return within + (f"line {first}" if first == last else f"lines {first}–{last}")
