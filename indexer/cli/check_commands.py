"""The commands that look for copies."""

import os
from contextlib import ExitStack
from typing import Annotated

import typer

import indexer
from indexer.api.options import DRY_RUN, CheckOptions, CompareOptions, LookupOptions, ScanOptions
from indexer.cli.commands import register, typer_option
from indexer.cli.console import progress_bars, show
from indexer.cli.options import IndexChoice
from indexer.cli.output import Delivery
from indexer.errors import InputError
from indexer.languages.registry import CODE

_ENDING = CODE[0].endings[0]


def scan(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="The class: a folder, export or repository. Or several submissions."),
    ],
    options: ScanOptions,
    delivery: Delivery,
    dry_run: Annotated[bool, typer_option("dry_run", DRY_RUN)] = False,
) -> None:
    """Check a class once. Leaves no index behind."""
    if dry_run:
        if delivery.anonymize:
            raise InputError("--dry-run lists people by name, so it cannot be anonymous. Drop one of the two options.")
        from indexer.api.without_index import scan_inputs
        from indexer.intake.preview import preview_scan

        for line in preview_scan(scan_inputs(paths, options)):
            show(line)
        return
    with progress_bars() as progress:
        result = indexer.scan(paths, progress=progress, **options)
    delivery.write(result)
    delivery.finish(result)


def lookup(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A file, project or archive, or - for standard input.")],
    options: LookupOptions,
    delivery: Delivery,
    choice: IndexChoice,
) -> None:
    """Find who in the index has this code. Adds nothing to it."""
    location = choice.location()
    with progress_bars() as progress:
        result = indexer.lookup(path, index=location, progress=progress, **options)
    delivery.write(result)
    delivery.finish(result)


def check(
    *,
    collection: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", show_default=False, help="Check only this. Repeatable. Default: all current ones."
        ),
    ] = None,
    options: CheckOptions,
    delivery: Delivery,
    choice: IndexChoice,
) -> None:
    """Look for copies in the indexed classes, and from earlier terms."""
    if options["new"] and delivery.reaches_nobody:
        raise InputError("Standard output is closed, so nobody would see the new cases. Add --output or --report.")
    location = choice.location()
    with ExitStack() as until_written:
        with progress_bars() as progress:
            reporting = indexer.reporting(collection or (), index=location, progress=progress, **options)
            result = until_written.enter_context(reporting)
        delivery.write(result)
    delivery.finish(result)


def compare(
    *,
    a: Annotated[
        str | None, typer.Argument(metavar="A", help="A path, a name that check or scan prints, or alone a case id.")
    ] = None,
    b: Annotated[str | None, typer.Argument(metavar="B", help="The other one.")] = None,
    case: Annotated[
        str | None, typer.Option(metavar="ID", help="Instead of A and B: a case, by its id or the start of it.")
    ] = None,
    options: CompareOptions,
    delivery: Delivery,
    choice: IndexChoice,
) -> None:
    """Show the evidence for one pair, side by side."""
    from indexer.api.without_index import may_be_indexed
    from indexer.catalog.typed_ids import may_be_id

    if a and not (b or case) and may_be_id(a) and not os.path.lexists(a):
        a, case = None, a
    if case and not a:
        location = None if options["classmates"] else choice.location()
        with progress_bars() as progress:
            result = indexer.compare_case(case, index=location, progress=progress, **options)
    elif a and b and not case:
        location = choice.location() if may_be_indexed(a, b, options) else None
        with progress_bars() as progress:
            result = indexer.compare(a, b, index=location, progress=progress, **options)
    else:
        raise InputError("Give two paths or names, or one case id.")
    delivery.write(result)
    delivery.finish(result)


def person(
    name: Annotated[str, typer.Argument(metavar="NAME", help="As check or scan prints it, or a platform's id.")],
    options: CompareOptions,
    delivery: Delivery,
    choice: IndexChoice,
) -> None:
    """Show one person's cases in all assignments and terms."""
    location = None if options["classmates"] else choice.location()
    with progress_bars() as progress:
        result = indexer.person(name, index=location, progress=progress, **options)
    delivery.write(result)
    delivery.finish(result)


def register_all(app: typer.Typer) -> None:
    register(app, scan, "hw3/ --report hw3.html", "moodle.zip --template starter/ --archive 2025/hw3/")
    register(app, lookup, f"Suspect{_ENDING}", "project.zip --all")
    register(app, check, "--collection cs101/2026/hw3", "--new --report tonight.html")
    register(
        app,
        compare,
        "ann bo --class moodle.zip --template starter/",
        "hw3/ann hw3/bo",
        "ann cs101/2025/hw3/cy",
        "k3j5x2ab-m7qp4c5d",
    )
    register(app, person, "ann", "canvas:4711 --format json", "ann --class clones/ --template skeleton/")
