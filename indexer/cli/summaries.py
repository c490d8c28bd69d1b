"""Shows what the commands that keep an index return."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial

import typer

from indexer.catalog.summaries import Removal, SourceUpdate, Status, Update
from indexer.cli.console import say, show
from indexer.cli.skipped import say_skipped
from indexer.model import Submission
from indexer.phrases import counted
from indexer.report.escaping import for_one_line


def show_update(update: Update, as_json: bool) -> None:
    """Exits with status 1 if a source could not be read whole."""
    if not as_json and any(source.found for source in update.sources):
        _show_preview(update.sources)
    else:
        _show_changes(update, as_json)
    if not update.complete:
        raise typer.Exit(1)


def _show_preview(sources: list[SourceUpdate]) -> None:
    from indexer.intake.found import Discovery, Found, Loaded
    from indexer.intake.preview import preview

    discoveries = []
    for source in sources:
        found = [Found(one.collection, one.name, "", partial(Loaded, one, ())) for one in source.found]
        owned = {item for one in source.found for item in one.skipped}
        skipped = [item for item in source.skipped if item not in owned]
        discoveries.append(Discovery(source.grouping, found, skipped, source.unreachable))
    if len(sources) > 1 and all(
        len(each.found) == 1 and not (each.skipped or each.unreachable) for each in discoveries
    ):
        found = sorted((each.found[0] for each in discoveries), key=lambda one: one.collection)
        discoveries = [Discovery(f"Each of the {len(sources):,} paths is one submission.", found)]
    for line in preview(discoveries):
        show(line)
    say("Nothing was written.")


def _show_changes(update: Update, as_json: bool) -> None:
    for note in update.notes:
        say(note)
    for source in update.sources:
        if source.grouping and (source.added or source.found):
            say(f"{source.source}: {source.grouping}")
        for note in source.notes:
            say(note)
        say_skipped(source.skipped, "--dry-run and --format json list them.")
        for item in source.unreachable:
            say(f"Not updated: {item.owner or item.path}: {item.reason}")
        if source.problem:
            kept = " What was indexed from it stays; if it is gone for good, use `plagindex forget`."
            say(f"Not updated: {source.problem}{kept if source.collections else ''}")
    if as_json:
        show_json({"complete": update.complete, **asdict(update)})
    elif update.sources:
        for source in update.sources:
            named = (_collections(source.collections) or source.source) + " (template)" * source.template
            show(f"{named}: {_changes(source)}")
    else:
        say("The index has no source to update. Add one with `plagindex index PATH`.")


def _changes(source: SourceUpdate) -> str:
    if source.problem:
        return f"not updated from {source.source}"
    counts = {"added": source.added, "changed": source.changed, "unchanged": source.unchanged}
    rare = {
        "absent": source.absent,
        "pruned": source.pruned,
        "unreachable": len(source.unreachable),
        "kept out by `remove`": source.kept_out,
    }
    counts |= {label: number for label, number in rare.items() if number}
    skipped = f"; {counted(len(source.skipped), 'item')} skipped or partly read" if source.skipped else ""
    return f"{', '.join(f'{number:,} {label}' for label, number in counts.items())} from {source.source}{skipped}"


def _collections(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else counted(len(names), "collection")


def show_status(status: Status, as_json: bool) -> None:
    for warning in status.warnings:
        say(warning)
    if as_json:
        return show_json(asdict(status))
    show(f"{status.index}: {counted(status.submissions, 'submission')}, {counted(status.files, 'file')}")
    show(f"{counted(status.reported, 'case')} reported, {status.reviewed:,} reviewed")
    print()
    show_table(
        ("Collection", "Role", "Submissions", "Files", "Absent", "Skipped", "Templates"),
        [(c.name, c.role, c.submissions, c.files, c.absent, c.skipped, c.templates) for c in status.collections],
    )
    print()
    show_table(
        ("Source", "Collection", "Last read (UTC)", "State"),
        [
            (
                source.path,
                _collections(source.collections) + " (template)" * source.template,
                source.updated[:16].replace("T", " "),
                source.problem or ("followed" if source.followed else "not followed"),
            )
            for source in status.sources
        ],
    )
    for roster in status.rosters:
        show(f"Roster: {roster}")
    return None


def show_submissions(submissions: list[Submission], as_json: bool) -> None:
    if as_json:
        files = sum(len(submission.files) for submission in submissions)
        return show_json({"submissions": len(submissions), "files": files, "entries": list(map(asdict, submissions))})
    rows = [
        (each.key, ", ".join(sorted(each.people)), len(each.files), len(each.skipped), _state(each))
        for each in submissions
    ]
    return show_table(("Submission", "Ids", "Files", "Skipped", "State"), rows)


def _state(submission: Submission) -> str:
    if not submission.files:
        return "NOT CHECKED" + "".join(f": {item.reason}" for item in submission.skipped[:1])
    return "absent" if submission.absent else ""


def show_removal(removal: Removal, done: bool, as_json: bool) -> None:
    if as_json:
        show_json(asdict(removal))
    else:
        for name in removal.submissions:
            show(name)
    amounts = f"{counted(len(removal.submissions), 'submission')} and {counted(removal.cases, 'case')}"
    say(f"Erased {amounts}." if done else f"This would erase {amounts}.")
    if removal.shared:
        others = counted(len(removal.shared), "other submission")
        say(f"Identical files stay where others hold them: in {others}, such as {removal.shared[0]}.")


def show_table(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> None:
    """Plain columns that are never wrapped or cut, so that a name or id can be copied from them."""
    from rich.cells import cell_len

    lines = [list(header)]
    numeric: set[int] = set()
    for row in rows:
        numeric.update(column for column, cell in enumerate(row) if isinstance(cell, int))
        lines.append([f"{cell:,}" if isinstance(cell, int) else for_one_line(cell) for cell in row])
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        show("  ".join(gaps[n] + cell if n in numeric else cell + gaps[n] for n, cell in enumerate(line)).rstrip())


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2))
