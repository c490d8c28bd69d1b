"""A result as text for a terminal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from indexer.intake.layouts.platforms.export import shared_start
from indexer.model import Role
from indexer.phrases import counted, percent, some_of
from indexer.report import wording
from indexer.report.escaping import for_one_line, for_terminal
from indexer.report.people_wording import (
    RECURRING_CAUTION,
    RECURRING_TITLE,
    has_several_classes,
    listed_as,
    odds,
    place,
    recurring_sentences,
    students_by_submission,
)
from indexer.results import Entry, Group, GroupKind, Pair, Result, Standing

_NAMES_SHOWN = 20
_LEADS_SHOWN = 5
_EXCERPT_LINES = 12
_RECURRING_SHOWN = 3
_UNCHECKED_SHOWN = 5
_PLACES_SHOWN = 3
_ROWS_THAT_LEAVE_ROOM = 15
_GROUPS_SHOWN = 2
_GROUPS_IN_SHORT = {
    GroupKind.LINKED: "linked by flagged pairs",
    GroupKind.IDENTICAL: "with the same code throughout",
    GroupKind.WIDESPREAD: "with widespread code",
}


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
        yield from pair_rows(rows, result, console)
    if confirmed := wording.confirmed_before(result):
        yield styled(console, Text(f"\n{wording.CONFIRMED_BEFORE}", "bold"))
        yield from pair_rows(confirmed, result, console)
    is_full = has_several_classes(result) and len(rows) > _ROWS_THAT_LEAVE_ROOM
    for line in _groups(result, with_excerpts=not is_full):
        yield styled(console, line)
    if (leads := wording.leads(result)) and is_full:
        rest = f": {counted(len(leads), 'pair')}. --report shows them."
        yield styled(console, Text.assemble((f"\n{wording.leads_title(result)}", "bold"), rest))
    elif leads:
        yield styled(console, Text(f"\n{wording.leads_title(result)}", "bold"))
        yield from pair_rows(leads[:_LEADS_SHOWN], result, console)
        if len(leads) > _LEADS_SHOWN:
            yield f"and {len(leads) - _LEADS_SHOWN:,} more. --all lists them.\n"
    for line in (*recurring(result, _RECURRING_SHOWN), *unjudged(result), *_class_list(result)):
        yield styled(console, line)


def styled(console: Console, line: Text) -> str:
    """Lines are never cut or folded, so that a name can be searched for and copied."""
    with console.capture() as capture:
        console.print(line, soft_wrap=True)
    return capture.get()


def pair_rows(pairs: Sequence[Pair], result: Result, console: Console) -> Iterator[str]:
    """Laid out here, since Rich's table needs about a millisecond a row."""
    names = {name: for_one_line(name) for name in {pair.a for pair in pairs} | {pair.b for pair in pairs}}
    assignments, students = _assignments(result), students_by_submission(result)
    for entry in result.submissions if assignments else ():
        if entry.name in assignments:
            names[entry.name] = for_one_line(entry.submission.label)

    def people(pair: Pair) -> str:
        sides = [students.get(side, []) for side in (pair.a, pair.b)]
        if not any(one.full_name not in ("", one.name) or (one.sections and one.ids) for side in sides for one in side):
            return ""
        return for_one_line("; ".join(" & ".join(map(listed_as, side)) or "not listed" for side in sides))

    mixed = len({pair.flagged for pair in pairs}) > 1
    columns = [
        column("Score", [wording.score(pair.score) for pair in pairs], right=True),
        column("Flagged", ["yes" if pair.flagged else "no" for pair in pairs] if mixed else []),
        column(
            "Assignment",
            [assignments.get(pair.a) or assignments.get(pair.b, "") for pair in pairs] if assignments else [],
        ),
        column("A", [names[pair.a] for pair in pairs]),
        column("B", [names[pair.b] for pair in pairs]),
        column("A in B", [percent(pair.coverage_a) for pair in pairs], right=True),
        column("B in A", [percent(pair.coverage_b) for pair in pairs], right=True),
        column("Mostly in", [_main_file(pair) for pair in pairs]),
        column("Case", [pair.id for pair in pairs]),
        column("Verdict", ["disputed" if pair.disputed else pair.verdict or "" for pair in pairs]),
        column("Label", [wording.label(pair) for pair in pairs]),
        column("People", list(map(people, pairs)) if students else []),
        column("Note", [pair.note and for_one_line(pair.note) for pair in pairs]),
    ]
    return laid_out(columns, console)


def laid_out(columns: list[list[str]], console: Console) -> Iterator[str]:
    rows = ("  ".join(cells).rstrip() for cells in zip(*filter(None, columns), strict=True))
    yield styled(console, Text(next(rows), "bold"))
    yield "\n".join(rows) + "\n"


def _assignments(result: Result) -> dict[str, str]:
    """By name, for the work of one course's clones. A row then names its assignment once."""
    own = [entry for entry in result.submissions if entry.submission.course and entry.role is Role.CURRENT]
    if len({one.submission.course for one in own}) != 1 or len({one.submission.collection for one in own}) < 2:
        return {}
    start = len(own[0].submission.course) + 1
    return {entry.name: for_one_line(entry.submission.collection[start:]) for entry in own}


def _main_file(pair: Pair) -> str:
    """Where a copied file would be lost in a submission's share."""
    if not pair.flagged or len(pair.files_a) < 2:
        return ""
    first, matched = pair.files_a[0], sum(file.share * file.tokens for file in pair.files_a)
    if 2 * first.share * first.tokens <= matched or first.share < (pair.coverage_a or 0) + 0.2:
        return ""
    return f"{for_one_line(first.path.rpartition('/')[2])} ({percent(first.share)})"


def column(title: str, cells: list[str], *, right: bool = False) -> list[str]:
    """The title and the cells at one width; nothing if all cells are empty."""
    if not any(cells):
        return []
    widths = {cell: cell_len(cell) for cell in {title, *cells}}
    widest = min(max(widths.values()), 60)  # One long name should not push every row off the screen.
    gaps = {cell: " " * (widest - width) for cell, width in widths.items()}
    padded = {cell: gap + cell if right else cell + gap for cell, gap in gaps.items()}
    return [padded[cell] for cell in (title, *cells)]


def _groups(result: Result, with_excerpts: bool) -> Iterator[Text]:
    # Two linked submissions are already a row of the table.
    groups = [group for group in result.groups if group.kind is not GroupKind.LINKED or len(group.members) > 2]
    rings, people = wording.rings(result), wording.head_count(result)
    if has_several_classes(result) and len(groups) > _GROUPS_SHOWN:
        kinds, groups = Counter(group.kind for group in groups), rings
        counts = ", ".join(f"{kinds[kind]:,} {words}" for kind, words in _GROUPS_IN_SHORT.items() if kinds[kind])
        yield Text.assemble(("\nGroups", "bold"), f": {counts}. --report shows them.")
    elif groups:
        yield Text("\nGroups", "bold")
    for group in groups:
        is_shown = group in rings or group.kind is GroupKind.WIDESPREAD
        title = wording.group_title(group) if is_shown else wording.GROUP_TITLES[group.kind]
        size, heads = len(group.members), people(group.members)
        count = f"{size:,}" if heads == size else f"{heads:,} people, {size:,} versions of their work"
        yield Text(f"  {title} ({count}): {_some(group.members)}")
        if group in rings:
            yield Text(_about_ring(group, result))
        lines = group.excerpt.strip("\n").split("\n") if group.excerpt and is_shown and with_excerpts else []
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
    gap = "\n"
    if too_little := wording.entries_with(result, Standing.TOO_LITTLE):
        title = Text(f"\n{counted(len(too_little), 'submission')} with {wording.too_little_in(too_little)}", "bold")
        if summed_up := _by_collection(too_little):
            yield Text.assemble(title, summed_up)
            gap = ""
        else:
            yield from (title, Text("  " + _some(entry.name for entry in too_little)))
    if unchecked := wording.entries_with(result, Standing.NOT_CHECKED):
        title = Text(f"{gap}NOT CHECKED: {counted(len(unchecked), 'submission')} with nothing readable", "bold red")
        yield Text.assemble(title, summed_up := _by_collection(unchecked))
        for entry in () if summed_up else unchecked:
            yield Text(for_one_line(f"  {entry.name}: {wording.why_unchecked(entry, result)}"))


def _by_collection(entries: Sequence[Entry]) -> str:
    """The rest of their title's line. Empty if they are few enough to name, or all in one."""
    places = Counter(entry.submission.collection for entry in entries)
    if len(places) < 2 or len(entries) <= _UNCHECKED_SHOWN:
        return ""
    shown = short_names(places)
    counts = [f"{count:,} in {shown[name]}" for name, count in places.most_common()]
    return for_one_line(f" ({some_of(counts, _PLACES_SHOWN)}). --report names them.")


def short_names(collections: Iterable[str]) -> dict[str, str]:
    """Without the folders that all begin with."""
    names = set(collections)
    start = len(shared_start(list(names), "/"))
    return {name: name[start + 1 :] if start else name for name in names}


def recurring(result: Result, most: int | None = None) -> Iterator[Text]:
    """With `most`, in short."""
    if not result.recurring:
        return
    yield Text.assemble((f"\n{RECURRING_TITLE}", "bold"), " (`plagindex person NAME` explains each)" * bool(most))
    yield Text(f"  {RECURRING_CAUTION}")
    shown = short_names(entry.submission.collection for entry in result.submissions if entry.under_check)
    for pair in result.recurring[:most]:
        if most:
            places = ", ".join(shown.get(close.collection, close.collection) for close in pair.close)
            yield Text(for_one_line(f"  {pair.a} and {pair.b}: {places} (by lot, {odds(pair.chance)} has such a pair)"))
            continue
        yield Text(for_one_line(f"  {pair.a} and {pair.b}"), "bold")
        for close in pair.close:
            flag = ", flagged" * close.flagged
            yield Text(for_one_line(f"    {close.collection}: the {place(close)}{flag} ({close.id})"))
        for sentence in recurring_sentences(pair):
            yield Text(for_one_line(f"    {sentence}"))
    if most and len(result.recurring) > most:
        yield Text(f"  And {len(result.recurring) - most:,} more. --report lists them.")


def _class_list(result: Result) -> Iterator[Text]:
    absent: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for student in result.people:
        for where in [(name,) for name in student.missing] if student.submissions else [student.missing]:
            absent[where].append(listed_as(student))
    absent.pop((), None)
    checked = short_names(entry.submission.collection for entry in result.submissions if entry.under_check)
    if absent:
        yield Text("\nOn the class list, and handed in nothing", "bold")
    for where, names in sorted(absent.items(), key=lambda item: (-len(item[0]), item[0])):
        title = "Any assignment" if len(where) == len(checked) else ", ".join(checked.get(n, n) for n in where)
        yield Text("  " + for_one_line(f"{title}: ") * (len(checked) > 1) + _some(sorted(names)))
    if unlisted := [student.name for student in result.people if student.unlisted]:
        yield Text("\nHanded in, and no row of the class list fits", "bold")
        yield Text("  " + _some(sorted(unlisted)))


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    more = f" and {len(listed) - _NAMES_SHOWN:,} more" if len(listed) > _NAMES_SHOWN else ""
    return for_one_line(", ".join(listed[:_NAMES_SHOWN])) + more
