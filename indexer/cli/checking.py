"""The commands that look for copies."""

from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

import indexer
from indexer.cli import options as opt
from indexer.cli import output as out
from indexer.cli.console import progress_bars
from indexer.cli.keeping import ConfigOption, located
from indexer.cli.options import DEFAULT_MODEL, Method
from indexer.errors import InputError
from indexer.retrieval.parameters import LanguageModel

if TYPE_CHECKING:
    from indexer.results import Result


def scan(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="The class: a folder, export or repository. Or several submissions."),
    ],
    template: opt.TemplateOption = None,
    archive: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", show_default=False, help="Earlier terms or known solutions. Repeatable."),
    ] = None,
    layout: opt.LayoutOption = None,
    exclude: opt.ExcludeOption = None,
    prose: opt.ProseOption = False,
    dry_run: opt.DryRunOption = False,
    all_pairs: opt.AllOption = False,
    format: out.FormatOption = out.Format.TABLE,
    output: out.OutputOption = None,
    report: out.ReportOption = None,
    case_files: out.CaseFilesOption = None,
    anonymize: out.AnonymizeOption = False,
    fail_on_match: opt.FailOption = False,
    method: opt.MethodOption = Method.EVIDENCE,
    weight: opt.LambdaOption = DEFAULT_MODEL.document_weight,
    terms: opt.TermsOption = DEFAULT_MODEL.terms_per_field,
    drop: opt.DropOption = DEFAULT_MODEL.drop,
    ranking: opt.RankingOption = DEFAULT_MODEL.ranking,
) -> None:
    """Check a class once. Leaves no index behind."""
    if dry_run:
        from indexer.intake.found import IntakeOptions
        from indexer.intake.preview import preview
        from indexer.intake.scan_inputs import discoveries
        from indexer.report.escaping import for_one_line

        for line in preview(discoveries(paths, archive or [], IntakeOptions(layout, tuple(exclude or ()), prose))):
            print(for_one_line(line))
        return
    with progress_bars() as progress:
        result = indexer.scan(
            paths,
            template=template or (),
            archive=archive or (),
            method=method,
            model=LanguageModel(weight, terms, drop, ranking),
            all_pairs=all_pairs,
            layout=layout,
            exclude=exclude or (),
            prose=prose,
            progress=progress,
        )
    out.emit(result, format, output, report, anonymize, case_files)
    _finish(result, fail_on_match)


def lookup(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A file, project or archive, or - for standard input.")],
    exclude: opt.ExcludeOption = None,
    prose: opt.ProseOption = False,
    all_pairs: opt.AllOption = False,
    format: out.FormatOption = out.Format.TABLE,
    output: out.OutputOption = None,
    report: out.ReportOption = None,
    case_files: out.CaseFilesOption = None,
    anonymize: out.AnonymizeOption = False,
    fail_on_match: opt.FailOption = False,
    index: opt.IndexOption = None,
    config: ConfigOption = None,
    method: opt.MethodOption = Method.EVIDENCE,
    weight: opt.LambdaOption = DEFAULT_MODEL.document_weight,
    terms: opt.TermsOption = DEFAULT_MODEL.terms_per_field,
    drop: opt.DropOption = DEFAULT_MODEL.drop,
    ranking: opt.RankingOption = DEFAULT_MODEL.ranking,
) -> None:
    """Rank the index against one submission. Writes nothing."""
    location = located(index, config)
    with progress_bars() as progress:
        result = indexer.lookup(
            path,
            method=method,
            model=LanguageModel(weight, terms, drop, ranking),
            all_pairs=all_pairs,
            exclude=exclude or (),
            prose=prose,
            index=location,
            progress=progress,
        )
    out.emit(result, format, output, report, anonymize, case_files)
    _finish(result, fail_on_match)


def check(
    collection: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", show_default=False, help="Repeatable. Default: every current collection."),
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Only cases not reported before, which then count as reported.")
    ] = False,
    prose: Annotated[
        bool, typer.Option("--prose", help="Stop if no prose is indexed. Indexed prose is always checked.")
    ] = False,
    all_pairs: opt.AllOption = False,
    format: out.FormatOption = out.Format.TABLE,
    output: out.OutputOption = None,
    report: out.ReportOption = None,
    case_files: out.CaseFilesOption = None,
    anonymize: out.AnonymizeOption = False,
    fail_on_match: opt.FailOption = False,
    index: opt.IndexOption = None,
    config: ConfigOption = None,
    method: opt.MethodOption = Method.EVIDENCE,
    weight: opt.LambdaOption = DEFAULT_MODEL.document_weight,
    terms: opt.TermsOption = DEFAULT_MODEL.terms_per_field,
    drop: opt.DropOption = DEFAULT_MODEL.drop,
    ranking: opt.RankingOption = DEFAULT_MODEL.ranking,
) -> None:
    """Check indexed classes against the whole index."""
    location, model = located(index, config), LanguageModel(weight, terms, drop, ranking)
    with ExitStack() as until_written:
        with progress_bars() as progress:
            result = until_written.enter_context(
                indexer.reporting(
                    collection or (),
                    new=new,
                    method=method,
                    model=model,
                    all_pairs=all_pairs,
                    prose=prose,
                    index=location,
                    progress=progress,
                )
            )
        out.emit(result, format, output, report, anonymize, case_files)
    _finish(result, fail_on_match)


def compare(
    a: Annotated[str | None, typer.Argument(metavar="A", help="A file, project or archive.")] = None,
    b: Annotated[str | None, typer.Argument(metavar="B", help="The other one.")] = None,
    case: Annotated[
        str | None, typer.Option(metavar="ID", help="Instead of A and B: a case of the index, as it was pinned.")
    ] = None,
    template: opt.TemplateOption = None,
    exclude: opt.ExcludeOption = None,
    prose: opt.ProseOption = False,
    format: out.FormatOption = out.Format.TABLE,
    output: out.OutputOption = None,
    report: out.ReportOption = None,
    case_files: out.CaseFilesOption = None,
    anonymize: out.AnonymizeOption = False,
    fail_on_match: opt.FailOption = False,
    index: opt.IndexOption = None,
    config: ConfigOption = None,
) -> None:
    """Show the evidence for one pair, side by side."""
    if case and not (a or template or exclude):
        result = indexer.compare_case(case, index=located(index, config))
    elif a and b and not case:
        with progress_bars() as progress:
            result = indexer.compare(
                a, b, template=template or (), exclude=exclude or (), prose=prose, progress=progress
            )
    else:
        raise InputError("Give two paths, or --case ID on its own.")
    out.emit(result, format, output, report, anonymize, case_files)
    _finish(result, fail_on_match)


def _finish(result: "Result", fail_on_match: bool) -> None:
    if fail_on_match and result.flagged:
        raise typer.Exit(3)


def register(app: typer.Typer) -> None:
    for command, examples in (
        (scan, ["hw3/ --report hw3.html", "moodle.zip --template starter/ --archive 2025/hw3/"]),
        (lookup, ["Suspect.java", "project.zip --all"]),
        (check, ["--collection cs101/2026/hw3", "--new --report tonight.html"]),
        (compare, ["hw3/ann hw3/bo --template starter/", "--case k3j5x2ab-m7qp4c5d"]),
    ):
        app.command(epilog=opt.examples(command.__name__, *examples))(command)
