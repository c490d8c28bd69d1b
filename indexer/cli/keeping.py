"""The commands that keep a lasting index."""

import sys
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from indexer.cli.console import progress_bars, say
from indexer.cli.options import DryRunOption, ExcludeOption, IndexOption, LayoutOption, examples
from indexer.errors import InputError
from indexer.model import Role

if TYPE_CHECKING:
    from indexer.catalog.config import Config


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to write the result.")]
ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        envvar="PLAGINDEX_CONFIG",
        metavar="FILE",
        show_default=False,
        help="A course's settings. Default: plagindex.toml in the working directory, if there is one.",
    ),
]


def located(index: str | None, config: Path | None) -> str | None:
    """The index that a command means: `--index` or its variable, else the one in `plagindex.toml`, else None."""
    course = None if index else _course(config)
    return index or (course.index if course else None)


def _course(path: Path | None) -> "Config | None":
    from indexer.catalog.config import load_config

    course = load_config(path)
    if course and path is None:
        say(f"Using {course.path}.")
    return course


def index(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH", show_default=False, help="Folders, exports, repositories, lists of remotes."),
    ] = None,
    collection: Annotated[
        str | None, typer.Option(metavar="NAME", help="Like cs101/2026/hw3. Default: the source's name.")
    ] = None,
    role: Annotated[
        Role | None,
        typer.Option(
            "--role",
            case_sensitive=False,
            metavar="ROLE",
            help="current (for a new collection), archive or reference; or template, to add starter code to it.",
        ),
    ] = None,
    layout: LayoutOption = None,
    exclude: ExcludeOption = None,
    prose: Annotated[
        bool | None,
        typer.Option("--prose/--no-prose", show_default=False, help="Also take .txt, .md, .pdf and .docx files."),
    ] = None,
    dry_run: DryRunOption = False,
    format: FormatOption = Format.TABLE,
    index: IndexOption = None,
    config: ConfigOption = None,
) -> None:
    """Add sources to the lasting index, and remember them for reindex.

    With no PATH, index what plagindex.toml lists, or give --collection another --role.
    """
    from indexer.api import keeping
    from indexer.cli.keeping_output import show_update

    if not paths and collection and role and not dry_run:
        keeping.set_role(collection, role, index=located(index, config))
        return say(f"The role of {collection} is now {role}.")
    if not paths:
        if any((collection, role, layout, exclude, prose is not None, dry_run)) or not (course := _course(config)):
            raise InputError("No source was named. Give a PATH, or list the sources in plagindex.toml.")
        return reindex(format=format, index=index, config=course.path)
    location = located(index, config)
    with progress_bars() as progress:
        update = keeping.index(
            paths,
            collection=collection,
            role=role,
            layout=layout,
            exclude=exclude or None,
            prose=prose,
            dry_run=dry_run,
            index=location,
            progress=progress,
        )
    return show_update(update, format is Format.JSON)


def reindex(
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Also derive the search index afresh.")] = False,
    prune: Annotated[bool, typer.Option("--prune", help="Drop submissions that have left their source.")] = False,
    format: FormatOption = Format.TABLE,
    index: IndexOption = None,
    config: ConfigOption = None,
) -> None:
    """Bring every remembered source up to date: the nightly job.

    A source that is missing, empty or unreachable keeps what was indexed from it, and makes the exit status 1.
    """
    from indexer.api import keeping
    from indexer.cli.keeping_output import show_update

    course = _course(config)
    with progress_bars() as progress:
        update = keeping.reindex(rebuild=rebuild, prune=prune, config=course, index=index, progress=progress)
    show_update(update, format is Format.JSON)


def status(
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="List this collection's submissions.")] = None,
    format: FormatOption = Format.TABLE,
    index: IndexOption = None,
    config: ConfigOption = None,
) -> None:
    """Show what is indexed."""
    from indexer.api import keeping
    from indexer.cli.keeping_output import show_status, show_submissions

    location = located(index, config)
    if collection is not None:
        return show_submissions(keeping.submissions(collection, index=location), format is Format.JSON)
    with progress_bars() as progress:
        found = keeping.status(index=location, progress=progress)
    return show_status(found, format is Format.JSON)


def review(
    case: Annotated[str | None, typer.Argument(metavar="CASE", help="The id that check printed.")] = None,
    verdict: Annotated[str | None, typer.Argument(metavar="confirmed|dismissed")] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Kept with the verdict.")] = None,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Take back the case's verdict.")] = False,
    file: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Record the verdicts saved from an HTML report.")
    ] = None,
    format: FormatOption = Format.TABLE,
    index: IndexOption = None,
    config: ConfigOption = None,
) -> None:
    """Record a verdict on a case, and keep its evidence. With no CASE, list the verdicts."""
    from indexer.api import keeping
    from indexer.cli.keeping_output import show_reviews

    location, as_json = located(index, config), format is Format.JSON
    if case and verdict and not (withdraw or file):
        show_reviews([keeping.review(case, verdict, note, index=location)], as_json)
    elif case and withdraw and not (verdict or file or note):
        keeping.withdraw_review(case, index=location)
        say(f"The case {case} has no verdict now.")
    elif case or withdraw or note:
        raise InputError("Give a CASE with confirmed, dismissed or --withdraw; or only --import FILE.")
    elif file:
        imported = keeping.import_reviews(file, index=location)
        show_reviews(imported.reviews, as_json)
        if imported.unknown:
            raise InputError(
                f"These are not cases of this index, and were not recorded: {', '.join(imported.unknown)}. "
                "Use a report of `check` on this index."
            )
    else:
        show_reviews(keeping.reviews(index=location), as_json)


def roster(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="With the tables of people and partners.")],
    forget: Annotated[bool, typer.Option("--forget", help="Drop what this file declared.")] = False,
    index: IndexOption = None,
    config: ConfigOption = None,
) -> None:
    """Join a person's ids across terms, and declare partners. Neither are compared with each other."""
    from indexer.api import keeping

    stored = keeping.roster(file, forget=forget, index=located(index, config))
    for entry in stored.unmatched:
        say(f"Nothing in the index is called {entry} yet.")
    say(
        f"Forgot the roster {file}."
        if forget
        else f"Stored the roster. People: {stored.people}. Teams: {stored.teams}."
    )


def forget(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A source, as status lists it.")],
    index: IndexOption = None,
    config: ConfigOption = None,
) -> None:
    """Stop reindexing a source, such as a download that you deleted. What was indexed from it stays."""
    from indexer.api import keeping

    keeping.forget(path, index=located(index, config))
    say("Its submissions stay in the index, and `reindex` no longer reads it.")


def remove(
    submissions: Annotated[list[str] | None, typer.Argument(metavar="COLLECTION/NAME", show_default=False)] = None,
    person: Annotated[list[str] | None, typer.Option(metavar="ID", help="A platform id or a roster alias.")] = None,
    collection: Annotated[list[str] | None, typer.Option(metavar="NAME", help="With its templates.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be erased, and stop.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first in a terminal.")] = False,
    readmit: Annotated[bool, typer.Option("--readmit", help="Let reindex bring back what was removed.")] = False,
    format: FormatOption = Format.TABLE,
    index: IndexOption = None,
    config: ConfigOption = None,
) -> None:
    """Erase submissions, people or collections for good, with their cases. Reindex does not bring them back."""
    from functools import partial

    from indexer.api import keeping
    from indexer.cli.keeping_output import show_removal

    location = located(index, config)
    run = partial(keeping.remove, submissions or (), people=person or (), collections=collection or (), index=location)
    if readmit and not dry_run:
        run(readmit=True)
        return say("The next `reindex` takes them again if a source has them. A removed collection needs `index`.")
    if sys.stdin.isatty() and not (yes or dry_run):
        show_removal(run(dry_run=True), done=False, as_json=False)
        typer.confirm("Erase them for good?", abort=True, err=True)
    return show_removal(run(dry_run=dry_run), done=not dry_run, as_json=format is Format.JSON)


def migrate(
    origin: Annotated[str, typer.Option("--from", metavar="DIR|URL", help="The index to copy. It stays as it is.")],
    destination: Annotated[str, typer.Option("--to", metavar="DIR|URL", help="A new folder or cluster index.")],
    format: FormatOption = Format.TABLE,
) -> None:
    """Copy a whole index to another store: contents, sources, cases, verdicts and rosters."""
    from indexer.api import keeping
    from indexer.cli.keeping_output import show_status

    with progress_bars() as progress:
        copied = keeping.migrate(origin, destination, progress=progress)
    show_status(copied, format is Format.JSON)


_EXAMPLES: dict[Callable[..., None], tuple[str, ...]] = {
    index: (
        "downloads/hw3.zip --collection cs101/2026/hw3",
        "starter/ --collection cs101/2026/hw3 --role template",
        "past/ --layout '{year}/{assignment}/{person}' --role archive",
        "--collection cs101/2026/hw3 --role archive",
    ),
    reindex: ("", "--prune --config /srv/cs101/plagindex.toml"),
    status: ("", "--collection cs101/2026/hw3 --format json"),
    review: ("k3j5x2ab-m7qp4c5d dismissed --note 'Both follow the lecture slides'", "--import verdicts.json"),
    roster: ("roster.toml",),
    forget: ("downloads/hw3.zip",),
    remove: ("cs101/2026/hw3/ann", "--person canvas:4711 --dry-run", "--collection cs101/2019/hw1"),
    migrate: ("--from ~/.local/share/plagindex/index --to https://search.example.edu:9200/plagindex",),
}


def register(app: typer.Typer) -> None:
    for command, arguments in _EXAMPLES.items():
        app.command(epilog=examples(command.__name__, *arguments))(command)
