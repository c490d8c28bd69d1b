"""A result as text for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from indexer.phrases import counted, percent
from indexer.report import wording
from indexer.report.escaping import for_one_line, for_terminal
from indexer.results import Group, GroupKind, Pair, Result, Standing

_NAMES_SHOWN = 20
_LEADS_SHOWN = 5
_EXCERPT_LINES = 12


def as_table(result: Result, console: Console) -> Iterator[str]:
    yield styled(console, Text(wording.headline(result) + ".", "bold"))
    if result.flagged:
        yield wording.CAUTION + "\n"
    # With --all, every pair was asked for.
    if (
        rows := wording.outside_rings(result)
        if all(p.flagged or p.verdict or p.label for p in result.pairs)
        else result.pairs
    ):
        yield "\n"
        yield from _pairs(rows, console)
    for line in _groups(result):
        yield styled(console, line)
    if leads := wording.leads(result):
        yield styled(console, Text(f"\n{wording.leads_title(result)}", "bold"))
        yield from _pairs(leads[:_LEADS_SHOWN], console)
        if len(leads) > _LEADS_SHOWN:
            yield f"and {len(leads) - _LEADS_SHOWN:,} more. --all lists them.\n"
    for line in unjudged(result):
        yield styled(console, line)


def styled(console: Console, line: Text) -> str:
    """Lines are never cut or folded, so that a name can be searched for and copied."""
    with console.capture() as capture:
        console.print(line, soft_wrap=True)
    return capture.get()


def _pairs(pairs: Sequence[Pair], console: Console) -> Iterator[str]:
    """Laid out here, since Rich's table needs about a millisecond a row."""
    names = {name: for_one_line(name) for name in {pair.a for pair in pairs} | {pair.b for pair in pairs}}
    mixed = len({pair.flagged for pair in pairs}) > 1
    columns = [
        _column("Score", [wording.score(pair.score) for pair in pairs], right=True),
        _column("Flagged", ["yes" if pair.flagged else "no" for pair in pairs] if mixed else []),
        _column("A", [names[pair.a] for pair in pairs]),
        _column("B", [names[pair.b] for pair in pairs]),
        _column("A in B", [percent(pair.coverage_a) for pair in pairs], right=True),
        _column("B in A", [percent(pair.coverage_b) for pair in pairs], right=True),
        _column("Mostly in", [_main_file(pair) for pair in pairs]),
        _column("Case", [pair.id for pair in pairs]),
        _column("Verdict", ["disputed" if pair.disputed else pair.verdict or "" for pair in pairs]),
        _column("Label", [wording.label(pair) for pair in pairs]),
        _column("Note", [pair.note and for_one_line(pair.note) for pair in pairs]),
    ]
    rows = ("  ".join(cells).rstrip() for cells in zip(*filter(None, columns), strict=True))
    yield styled(console, Text(next(rows), "bold"))
    yield "\n".join(rows) + "\n"


def _main_file(pair: Pair) -> str:
    """Where a copied file would be lost in a submission's share."""
    if not pair.flagged or len(pair.files_a) < 2:
        return ""
    first, matched = pair.files_a[0], sum(file.share * file.tokens for file in pair.files_a)
    if 2 * first.share * first.tokens <= matched or first.share < (pair.coverage_a or 0) + 0.2:
        return ""
    return f"{for_one_line(first.path.rpartition('/')[2])} ({percent(first.share)})"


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
    rings = wording.rings(result)
    if groups:
        yield Text("\nGroups", "bold")
    for group in groups:
        is_shown = group in rings or group.kind is GroupKind.WIDESPREAD
        title = wording.group_title(group) if is_shown else wording.GROUP_TITLES[group.kind]
        yield Text(f"  {title} ({len(group.members):,}): {_some(group.members)}")
        if group in rings:
            yield Text(_about_ring(group, result))
        lines = group.excerpt.strip("\n").split("\n") if group.excerpt and is_shown else []
        for line in lines[:_EXCERPT_LINES]:
            yield Text("    | " + for_terminal(line).expandtabs(4)[:160], "dim")
        if len(lines) > _EXCERPT_LINES:
            yield Text(f"    | ... {counted(len(lines) - _EXCERPT_LINES, 'more line')}", "dim")


def _about_ring(ring: Group, result: Result) -> str:
    members = set(ring.holders)
    pairs = [pair for pair in result.flagged if pair.a in members and pair.b in members]
    best = f"The best is case {pairs[0].id}, with score {wording.score(pairs[0].score)}. " if pairs else ""
    return f"    {counted(len(pairs), 'flagged pair')}. {best}--format csv lists them."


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
