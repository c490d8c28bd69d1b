"""The commands that keep a lasting index."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import indexer
from indexer.api.options import ReindexOptions, RemoveOptions, ReviewOptions, RosterOptions, SourceOptions
from indexer.cli.commands import register
from indexer.cli.console import progress_bars, say
from indexer.cli.options import IndexChoice, SummaryFormat, SummaryFormatOption
from indexer.errors import InputError
from indexer.model import Verdict
from indexer.phrases import some_of

if TYPE_CHECKING:
    from indexer.catalog.summaries import Removal

_NAMES_SHOWN = 20


def index(
    *,
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH", show_default=False, help="Folders, exports, repositories, lists of remotes."),
    ] = None,
    options: SourceOptions,
    format: SummaryFormatOption = SummaryFormat.TABLE,
    choice: IndexChoice,
) -> None:
    """Add classes to the index, and remember their paths for reindex.

    With no PATH, index what plagindex.toml lists, or give --collection another --role.
    """
    from indexer.cli.summaries import show_update

    if not paths:
        given = [name for name, value in options.items() if value or (value is False and name != "dry_run")]
        collection, role = options["collection"], options["role"]
        if unused := [name for name in given if not (collection and role and name in ("collection", "role"))]:
            raise InputError(f"--{unused[0].replace('_', '-')} needs a PATH. Give the source that it is meant for.")
        if collection and role:
            indexer.set_role(collection, role, index=choice.location())
            return say(f"The role of {collection} is now {role}.")
        if not (course := choice.course()):
            raise InputError("No source was named. Give a PATH, or list the sources in plagindex.toml.")
        return reindex(options={}, format=format, choice=IndexChoice(choice.index, course.path))
    location = choice.location()
    with progress_bars() as progress:
        update = indexer.index(paths, index=location, progress=progress, **options)
    return show_update(update, format is SummaryFormat.JSON)


def reindex(
    *,
    options: ReindexOptions,
    format: SummaryFormatOption = SummaryFormat.TABLE,
    choice: IndexChoice,
) -> None:
    """Bring every remembered source up to date: the nightly job.

    A source that is missing, empty or unreachable keeps what was indexed from it, and makes the exit status 1.
    """
    from indexer.cli.summaries import show_update

    course = choice.course()
    with progress_bars() as progress:
        update = indexer.reindex(config=course, index=choice.index, progress=progress, **options)
    show_update(update, format is SummaryFormat.JSON)


def status(
    *,
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="List this collection's submissions.")] = None,
    format: SummaryFormatOption = SummaryFormat.TABLE,
    choice: IndexChoice,
) -> None:
    """Show what is indexed."""
    from indexer.cli.summaries import show_status, show_submissions

    location = choice.location()
    if collection is not None:
        return show_submissions(indexer.submissions(collection, index=location), format is SummaryFormat.JSON)
    with progress_bars() as progress:
        found = indexer.status(index=location, progress=progress)
    return show_status(found, format is SummaryFormat.JSON)


def review(
    *,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="CASE confirmed|dismissed", help="CASE is an id, the start of one, or the two names."),
    ] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Kept with the verdict.")] = None,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Take back your verdict on the case.")] = False,
    history: Annotated[bool, typer.Option("--history", help="List every verdict and withdrawal.")] = False,
    file: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Record the verdicts saved from an HTML report.")
    ] = None,
    options: ReviewOptions,
    format: SummaryFormatOption = SummaryFormat.TABLE,
    choice: IndexChoice,
) -> None:
    """Record a verdict on a case, and keep its evidence. With no CASE, list the verdicts."""
    from indexer.cli.reviews import show_history, show_imported, show_recorded, show_reviews

    as_json, decides = format is SummaryFormat.JSON, note is not None or options["settle"]
    case, verdict = _case_and_verdict(words or [], has_verdict=not (withdraw or history))
    with indexer.Index(choice.location()) as opened:
        if case and verdict and not (withdraw or file or history):
            show_recorded(opened.review(case, verdict, note, **options), as_json)
        elif case and withdraw and not (verdict or file or note or history):
            opened.withdraw_review(case, **options)
            events = opened.review_history(case, key=options["key"])
            left, case = [event for event in events if event.stands and event.verdict], events[-1].id
            others = "; ".join(f"{event.verdict} by {event.reviewer}" for event in left)
            say(f"Withdrawn. The case {case} stays {others}." if left else f"The case {case} has no verdict now.")
        elif history and not (verdict or withdraw or file or decides):
            show_history(opened.review_history(case, key=options["key"]), as_json)
        elif words or withdraw or history or decides:
            raise InputError("Give a CASE with confirmed, dismissed, --withdraw or --history; or only --import FILE.")
        elif file:
            show_imported(opened.import_reviews(file, reviewer=options["reviewer"], key=options["key"]), as_json)
        else:
            show_reviews(opened.reviews(), as_json)


def _case_and_verdict(words: list[str], has_verdict: bool) -> tuple[str | tuple[str, str] | None, str | None]:
    is_given = len(words) > 1 and (has_verdict or words[-1].lower() in tuple(Verdict))
    *named, verdict = words if is_given else [*words, ""]
    if len(named) > 2:
        raise InputError("A case is one id or two names. Put quotes around a name that has spaces.")
    return (named[0], named[1]) if len(named) == 2 else next(iter(named), None), verdict or None


def roster(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A class list in CSV, or people and partners in TOML.")],
    options: RosterOptions,
    choice: IndexChoice,
) -> None:
    """Store a class list, or say whose work may match: partners, or one person under two names."""
    stored = indexer.roster(file, index=choice.location(), **options)
    for note in stored.notes:
        say(note)
    if stored.collections:
        say(f"It describes {some_of(stored.collections, _NAMES_SHOWN)}.")
        for title, names in ("No submission found for", stored.unmatched), ("Not on the list", stored.unlisted):
            if names:
                say(f"{title} ({len(names):,}): {some_of(names, _NAMES_SHOWN)}")
    else:
        for entry in stored.unmatched:
            say(f"Nothing in the index is called {entry} yet.")
    say(
        f"Forgot the roster {file}."
        if options["forget"]
        else f"Stored the roster. People: {stored.people}. Teams: {stored.teams}."
    )


def forget(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A source, as status lists it.")],
    choice: IndexChoice,
) -> None:
    """Stop reindexing a source, such as a download that you deleted. What was indexed from it stays."""
    indexer.forget(path, index=choice.location())
    say("Its submissions stay in the index, and `reindex` no longer reads it.")


def remove(
    *,
    submissions: Annotated[list[str] | None, typer.Argument(metavar="NAME", show_default=False)] = None,
    options: RemoveOptions,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first in a terminal.")] = False,
    format: SummaryFormatOption = SummaryFormat.TABLE,
    choice: IndexChoice,
) -> None:
    """Erase submissions, people or collections for good, with their cases. Reindex does not bring them back."""
    from indexer.cli.summaries import show_removal

    named, dry_run = submissions or (), options["dry_run"]

    def confirm(removal: "Removal") -> None:
        show_removal(removal, done=False, as_json=False)
        typer.confirm("Erase them for good?", abort=True, err=True)

    asks = sys.stdin.isatty() and not (yes or options["readmit"])
    removal = indexer.remove(named, index=choice.location(), confirm=confirm if asks else None, **options)
    if options["readmit"] and dry_run:
        return say("This would let the next `reindex` take them again. Nothing was changed.")
    if options["readmit"]:
        return say("The next `reindex` takes them again if a source has them. A removed collection needs `index`.")
    return show_removal(removal, done=not dry_run, as_json=format is SummaryFormat.JSON)


def migrate(
    origin: Annotated[str, typer.Option("--from", metavar="DIR|URL", help="The index to copy. It stays as it is.")],
    destination: Annotated[str, typer.Option("--to", metavar="DIR|URL", help="A new folder or cluster index.")],
    format: SummaryFormatOption = SummaryFormat.TABLE,
) -> None:
    """Copy a whole index to another store: contents, sources, cases, verdicts and rosters."""
    from indexer.cli.summaries import show_status

    with progress_bars() as progress:
        copied = indexer.migrate(origin, destination, progress=progress)
    show_status(copied, format is SummaryFormat.JSON)


_EXAMPLES: dict[Callable[..., None], tuple[str, ...]] = {
    index: (
        "downloads/hw3.zip --collection cs101/2026/hw3",
        "starter/ --collection cs101/2026/hw3 --role template",
        "past/ --layout '{year}/{assignment}/{person}' --role archive",
        "--collection cs101/2026/hw3 --role archive",
    ),
    reindex: ("", "--prune --config /srv/cs101/plagindex.toml"),
    status: ("", "--collection cs101/2026/hw3 --format json"),
    review: (
        "k3j5x2ab-m7qp4c5d dismissed --note 'Both follow the lecture slides'",
        "ann bo confirmed",
        "--import verdicts.json",
        "k3j5x2ab-m7qp4c5d --history",
    ),
    roster: ("gradebook.csv --collection 'cs101/2026/*'", "roster.toml"),
    forget: ("downloads/hw3.zip",),
    remove: ("cs101/2026/hw3/ann", "--person canvas:4711 --dry-run", "--collection cs101/2019/hw1"),
    migrate: ("--from ~/.local/share/plagindex/index --to https://search.example.edu:9200/plagindex",),
}


def register_all(app: typer.Typer) -> None:
    for command, examples in _EXAMPLES.items():
        register(app, command, *examples)
