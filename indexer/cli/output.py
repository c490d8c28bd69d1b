"""The options that say where a result goes, and the one function that sends it there."""

import io
import os
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from indexer.cli.console import say, stdout_was_closed, writing_stdout
from indexer.cli.skipped import say_skipped
from indexer.errors import InputError
from indexer.frozen import frozen
from indexer.output_files import is_stream, require_writable, write_file
from indexer.phrases import counted

if TYPE_CHECKING:
    from indexer.results import Result


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


_PANEL = "Output"
_NO_PAGES = {
    ".pdf": "Name it .html, and print a case from the browser.",
    **{f".{each}": f"Name it .html, or use --format {each} --output FILE." for each in ("csv", "json")},
}


def _destination(context: typer.Context, option: typer.CallbackParam, path: Path | None) -> Path | None:
    if path == Path("-") and option.name == "output":
        return None
    if path is not None:
        require_writable(path, folder=option.name == "case_files")
        if option.name == "report" and path.suffix.lower() in _NO_PAGES:
            raise InputError(f"--report writes a web page, not {path.suffix}. {_NO_PAGES[path.suffix.lower()]}")
        taken = context.meta.setdefault("plagindex.destinations", {})
        if taken.setdefault(path.resolve(), option.name) != option.name and not is_stream(path):
            raise InputError(f"Two outputs would go to {path}. Give each its own path.")
    return path


FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format",
        rich_help_panel=_PANEL,
        case_sensitive=False,
        show_default=False,
        help="How to write the result. Default: a table, unless --output ends in .csv or .json.",
    ),
]
OutputOption = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        rich_help_panel=_PANEL,
        metavar="FILE",
        callback=_destination,
        help="Write here instead of to stdout.",
    ),
]
ReportOption = Annotated[
    Path | None,
    typer.Option(
        "--report",
        rich_help_panel=_PANEL,
        metavar="FILE.html",
        callback=_destination,
        help="Also write a page that opens offline.",
    ),
]
CaseFilesOption = Annotated[
    Path | None,
    typer.Option(
        "--case-files",
        rich_help_panel=_PANEL,
        metavar="DIR",
        callback=_destination,
        help="Also write a printable page for each flagged pair.",
    ),
]
AnonymizeOption = Annotated[
    bool,
    typer.Option(
        "--anonymize", rich_help_panel=_PANEL, help="Replace names in all output, and write the key to a separate file."
    ),
]
FailOption = Annotated[
    bool, typer.Option("--fail-on-match", rich_help_panel=_PANEL, help="Exit with 3 if a pair is flagged.")
]


@frozen
class Delivery:
    format: FormatOption = None
    output: OutputOption = None
    report: ReportOption = None
    case_files: CaseFilesOption = None
    anonymize: AnonymizeOption = False
    fail_on_match: FailOption = False

    @property
    def reaches_nobody(self) -> bool:
        return stdout_was_closed() and not (self.output or self.report or self.case_files)

    def write(self, result: "Result") -> None:
        ending = self.output.suffix.lower()[1:] if self.output else ""
        format = self.format or (Format(ending) if ending in list(Format) else Format.TABLE)
        emit(result, format, self.output, self.report, self.anonymize, self.case_files)

    def finish(self, result: "Result") -> None:
        if self.fail_on_match and result.flagged:
            raise typer.Exit(3)


def emit(
    result: "Result",
    format: Format = Format.TABLE,
    output: Path | None = None,
    report: Path | None = None,
    anonymize: bool = False,
    case_files: Path | None = None,
) -> None:
    """Returns only if everything was written. Paths were checked when their options were parsed."""
    from indexer.report.people_wording import has_several_classes
    from indexer.report.wording import summary

    written = []
    if anonymize:
        from indexer.report.anonymous import anonymized

        key = _key_path(report, output, case_files)
        result = anonymized(result, key)
        written.append(f"The key to the aliases is {key}. Keep it to yourself.")
    for note in result.notes:
        say(note)
    say_skipped(result.skipped, "--format json and --report list them.", has_several_classes(result))
    # Pages first: a reader who closes the pipe early should still get them.
    written += _write_pages(result, report, case_files)
    chunks = _formatted(result, format, to_file=output is not None)
    if output is not None:
        write_file(output, chunks)
    elif format == Format.TABLE and result.command == "compare" and sys.stdin.isatty() and sys.stdout.isatty():
        _page(chunks)
    else:
        _print(chunks, format)
    for message in written if result.command == "person" else (*written, summary(result)):
        say(message)


def _key_path(*outputs: Path | None) -> Path:
    """Beside the first output, and never inside the folder of case files."""
    for path in outputs:
        if path is not None and not is_stream(path):
            named = path if path.stem not in ("", "..") else path.resolve()
            return named.parent / f"{named.stem}.key.csv"
    return Path("plagindex.key.csv")


def _write_pages(result: "Result", report: Path | None, case_files: Path | None) -> list[str]:
    if report is None and case_files is None:
        return []
    from indexer.report.html import write_case_files, write_report

    written = []
    if report is not None:
        write_report(result, report)
        written.append(f"Wrote the report to {report}.")
    if case_files is not None:
        written.append(f"Wrote {counted(len(write_case_files(result, case_files)), 'case file')} to {case_files}.")
    return written


def _formatted(result: "Result", format: Format, to_file: bool) -> Iterable[str]:
    from indexer.report.people_wording import without_bystanders

    result = without_bystanders(result)
    if format != Format.TABLE:
        from indexer.report.records import as_csv, as_json

        return as_csv(result) if format == Format.CSV else as_json(result)
    from rich.console import Console

    console = Console(color_system=None, width=160) if to_file else Console()
    if result.command == "compare" and result.pairs:
        from indexer.report.side_by_side import as_side_by_side

        return as_side_by_side(result, console)
    if result.command == "person":
        from indexer.report.person_table import as_person_table

        return as_person_table(result, console)
    from indexer.report.table import as_table

    return as_table(result, console)


def _page(chunks: Iterable[str]) -> None:
    import pydoc

    os.environ.setdefault("LESS", "FRX")  # As git does: colours, no pager for one screen, and what was read stays.
    pydoc.pager("".join(chunks))


def _print(chunks: Iterable[str], format: Format) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A table follows the terminal's encoding; data for programs is always UTF-8.
        sys.stdout.reconfigure(encoding=None if format == Format.TABLE else "utf-8", errors="backslashreplace")
    with writing_stdout():
        sys.stdout.writelines(chunks)
