"""`plagindex text`: the commands for prose."""

from pathlib import Path
from typing import Annotated

import typer

from indexer import text
from indexer.cli.console import progress_bars, say
from indexer.cli.output import Delivery, FailOption, FormatOption, OutputOption, ReportOption
from indexer.errors import InputError, PlagindexError
from indexer.text.kinds import SHORTEST_PASSAGE, SHORTEST_SHOWN, DetectorName

app = typer.Typer(help="Find reused passages in reports and essays. Needs plagindex\\[text].", no_args_is_help=True)

DetectorOption = Annotated[
    DetectorName, typer.Option(case_sensitive=False, help="The default is the most accurate and needs no download.")
]
ModelsOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", show_default=False, help="Use models from `text train` instead of the shipped ones."),
]
MinLengthOption = Annotated[int, typer.Option(min=0, metavar="CHARACTERS", help="Leave out shorter passages.")]


@app.command()
def compare(
    a: Annotated[str, typer.Argument(metavar="A", help="A .txt, .md, .pdf or .docx file, or a folder or archive.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The other side.")],
    detector: DetectorOption = DetectorName.DEFAULT,
    models: ModelsOption = None,
    min_length: MinLengthOption = SHORTEST_SHOWN,
    format: FormatOption = None,
    output: OutputOption = None,
    report: ReportOption = None,
    fail_on_match: FailOption = False,
) -> None:
    """Show the passages that two documents share, side by side."""
    for destination in (output, report):
        if destination and destination.resolve() in (Path(a).resolve(), Path(b).resolve()):
            raise InputError(
                f"{destination} is one of the two documents and would be overwritten. Choose another path."
            )
    result = text.compare(a, b, detector=detector, models=models, min_length=min_length)
    delivery = Delivery(format, output, report, fail_on_match=fail_on_match)
    delivery.write(result)
    delivery.finish(result)


@app.command()
def pan(
    pairs: Annotated[Path, typer.Argument(metavar="PAIRS", help="On each line: a suspicious file, then a source.")],
    src: Annotated[Path, typer.Argument(metavar="SRC", help="The folder of sources.")],
    susp: Annotated[Path, typer.Argument(metavar="SUSP", help="The folder of suspicious documents.")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The folder for one XML file a pair.")],
    detector: DetectorOption = DetectorName.DEFAULT,
    models: ModelsOption = None,
    min_length: MinLengthOption = SHORTEST_PASSAGE,
) -> None:
    """Run PAN's text-alignment task, and write its XML."""
    with progress_bars() as progress:
        run = text.pan(
            pairs, src, susp, out, detector=detector, models=models, min_length=min_length, progress=progress
        )
    for skipped in run.skipped:
        say(f"Not written: {skipped.path}. {skipped.reason}")
    say(f"Pairs written to {out}: {run.pairs:,}. Passages found: {run.passages:,}.")
    if run.skipped:
        failure = PlagindexError if run.pairs else InputError
        raise failure(f"Pairs not checked: {len(run.skipped):,}. Fix the files named above and run again.")


@app.command()
def train(
    corpus: Annotated[Path, typer.Argument(metavar="CORPUS", help="A data set, or a folder of data sets.")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The folder for the models.")] = Path("models"),
    detector: Annotated[
        list[DetectorName] | None,
        typer.Option(case_sensitive=False, show_default=False, help="Repeatable. Default: all that CORPUS serves."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=10**9, help="The same data and seed give the same models.")] = 0,
) -> None:
    """Fit the detectors' models."""
    with progress_bars() as progress:
        training = text.train(corpus, out, detectors=detector or (), seed=seed, progress=progress)
    for skipped in training.skipped:
        say(f"Did not train {skipped.path}: {skipped.reason}.")
    for path in training.written:
        say(f"Wrote {path}.")
