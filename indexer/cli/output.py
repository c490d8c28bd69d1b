"""The options that say where a result goes, and the one function that sends it there."""

import io
import os
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from indexer.cli.console import say
from indexer.errors import PlagindexError
from indexer.report.escaping import for_one_line
from indexer.report.files import require_writable, write_file

if TYPE_CHECKING:
    from indexer.results import Result


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def _writable_file(path: Path | None) -> Path | None:
    if path is not None:
        require_writable(path)
    return path


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to write the result.")]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", callback=_writable_file, help="Write here instead of to stdout."),
]
ReportOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE.html", callback=_writable_file, help="Also write a report that opens offline."),
]


def _writable_folder(path: Path | None) -> Path | None:
    if path is not None:
        require_writable(path, folder=True)
    return path


CaseFilesOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", callback=_writable_folder, help="Also write a printable page for each flagged pair."),
]
AnonymizeOption = Annotated[
    bool, typer.Option("--anonymize", help="Replace names in all output, and write the key to a separate file.")
]


def emit(
    result: "Result",
    format: Format = Format.TABLE,
    output: Path | None = None,
    report: Path | None = None,
    anonymize: bool = False,
    case_files: Path | None = None,
) -> None:
    """Returns only if everything was written. Paths were checked when their options were parsed."""
    from indexer.report.wording import summary

    for note in result.notes:
        say(note)
    for skipped in result.skipped:
        owner = f" ({skipped.owner})" if skipped.owner and skipped.owner not in skipped.path else ""
        say(for_one_line(f"Skipped {skipped.path}{owner}: {skipped.reason}"))
    chunks = _formatted(result, format, to_file=output is not None)
    if output is None:
        _print(chunks, format)
    else:
        write_file(output, chunks)
    say(summary(result))


def _formatted(result: "Result", format: Format, to_file: bool) -> Iterable[str]:
    if format != Format.TABLE:
        from indexer.report.records import as_csv, as_json

        return as_csv(result) if format == Format.CSV else as_json(result)
    from rich.console import Console

    from indexer.report.table import as_table

    return as_table(result, Console(color_system=None, width=160) if to_file else Console())


def _print(chunks: Iterable[str], format: Format) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A table follows the terminal's encoding; data for programs is always UTF-8.
        sys.stdout.reconfigure(encoding=None if format == Format.TABLE else "utf-8", errors="backslashreplace")
    try:
        sys.stdout.writelines(chunks)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more when it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(1) from None
        raise PlagindexError(f"Cannot write the result: {error.strerror}. Fix that, or use --output.") from error
