"""A result as text for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from indexer.phrases import counted
from indexer.report import wording
from indexer.report.escaping import for_one_line, for_terminal
from indexer.results import GroupKind, Pair, Result, Standing

_NAMES_SHOWN = 20
_EXCERPT_LINES = 12


def as_table(result: Result, console: Console) -> Iterator[str]:
    yield styled(console, Text(wording.headline(result) + ".", "bold"))
    if result.flagged:
        yield wording.CAUTION + "\n"
    if result.pairs:
        yield "\n"
        yield from _pairs(result.pairs, console)
    for line in (*_groups(result), *unjudged(result)):
        yield styled(console, line)


def styled(console: Console, line: Text) -> str:
    """Lines are never cut or folded, so that a name can be searched for and copied."""
    with console.capture() as capture:
        console.print(line, soft_wrap=True)
    return capture.get()


def _pairs(pairs: Sequence[Pair], console: Console) -> Iterator[str]:
    """Laid out here, since Rich's table needs about a millisecond a row."""
    names = {name: for_one_line(name) for name in {pair.a for pair in pairs} | {pair.b for pair in pairs}}
    mixed = not all(pair.flagged for pair in pairs)
    columns = [
        _column("Score", [f"{pair.score:.2f}" for pair in pairs], right=True),
        _column("Flagged", ["yes" if pair.flagged else "no" for pair in pairs] if mixed else []),
        _column("A", [names[pair.a] for pair in pairs]),
        _column("B", [names[pair.b] for pair in pairs]),
        _column("A in B", [wording.percent(pair.coverage_a) for pair in pairs], right=True),
        _column("B in A", [wording.percent(pair.coverage_b) for pair in pairs], right=True),
        _column("Case", [pair.id for pair in pairs]),
        _column("Verdict", [pair.verdict or "" for pair in pairs]),
        _column("Label", [pair.label for pair in pairs]),
        _column("Note", [pair.note and for_one_line(pair.note) for pair in pairs]),
    ]
    rows = ("  ".join(cells).rstrip() for cells in zip(*filter(None, columns), strict=True))
    yield styled(console, Text(next(rows), "bold"))
    yield "\n".join(rows) + "\n"


def _column(title: str, cells: list[str], *, right: bool = False) -> list[str]:
    """The title and the cells at one width; nothing if all cells are empty."""
    if not any(cells):
        return []
    widths = {cell: cell_len(cell) for cell in {title, *cells}}
    widest = min(max(widths.values()), 60)  # One long name should not push every row off the screen.
    gaps = {cell: " " * (widest - width) for cell, width in widths.items()}
    padded = {cell: gap + cell if right else cell + gap for cell, gap in gaps.items()}
    return [padded[cell] for cell in (title, *cells)]


def _groups(result: Result) -> Iterator[Text]:
    # Two linked submissions are already a row of the table.
    groups = [group for group in result.groups if group.kind is not GroupKind.LINKED or len(group.members) > 2]
    if groups:
        yield Text("\nGroups", "bold")
    for group in groups:
        yield Text(f"  {wording.GROUP_TITLES[group.kind]} ({len(group.members):,}): {_some(group.members)}")
        lines = group.excerpt.strip("\n").split("\n") if group.excerpt else []
        for line in lines[:_EXCERPT_LINES]:
            yield Text("    | " + for_terminal(line).expandtabs(4)[:160], "dim")
        if len(lines) > _EXCERPT_LINES:
            yield Text(f"    | ... {counted(len(lines) - _EXCERPT_LINES, 'more line')}", "dim")


def unjudged(result: Result) -> Iterator[Text]:
    if too_little := wording.entries_with(result, Standing.TOO_LITTLE):
        yield Text(f"\n{counted(len(too_little), 'submission')} with {wording.too_little_in(too_little)}", "bold")
        yield Text("  " + _some(entry.name for entry in too_little))
    if unchecked := wording.entries_with(result, Standing.NOT_CHECKED):
        yield Text(f"\nNOT CHECKED: {counted(len(unchecked), 'submission')} with nothing readable", "bold red")
        for entry in unchecked:
            yield Text(for_one_line(f"  {entry.name}: {wording.why_unchecked(entry, result)}"))


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    more = f" and {len(listed) - _NAMES_SHOWN:,} more" if len(listed) > _NAMES_SHOWN else ""
    return for_one_line(", ".join(listed[:_NAMES_SHOWN])) + more
