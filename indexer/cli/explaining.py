"""`plagindex explain`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

import indexer
from indexer.cli import options as opt
from indexer.cli.console import say
from indexer.cli.keeping import ConfigOption, Format, FormatOption, located
from indexer.cli.options import DEFAULT_MODEL
from indexer.report.escaping import for_one_line
from indexer.retrieval.parameters import LanguageModel

if TYPE_CHECKING:
    from indexer.pipeline.explain import Explanation

_DEEPEST_INDENT = 40


def explain(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A Java file, or - for standard input.")],
    format: FormatOption = Format.TABLE,
    index: opt.IndexOption = None,
    config: ConfigOption = None,
    weight: opt.LambdaOption = DEFAULT_MODEL.document_weight,
    terms: opt.TermsOption = DEFAULT_MODEL.terms_per_field,
    ranking: opt.RankingOption = DEFAULT_MODEL.ranking,
) -> None:
    """Show a file's annotated tree, its fields and its pseudo-query."""
    explanation = indexer.explain(
        file, model=LanguageModel(weight, terms, ranking=ranking), index=located(index, config)
    )
    for note in explanation.notes:
        say(note)
    if format is Format.JSON:
        print(json.dumps(asdict(explanation)))
    else:
        print("\n".join(map(for_one_line, _lines(explanation))))


def _lines(explanation: "Explanation") -> Iterator[str]:
    yield "Annotated tree"
    for node in explanation.tree:
        yield f"{node.line:6}  {'  ' * min(node.depth, _DEEPEST_INDENT)}{node.kind} {node.text}".rstrip()
    yield from ("", "Fields. The terms marked * form the pseudo-query.")
    for field, terms in groupby(explanation.terms, lambda term: term.field):
        yield from ("", f"{field:<12}score  count  other files  term")
        for term in terms:
            yield f"{'*' * term.in_query:>3}{term.score:14.4f}{term.frequency:7}{term.other_files:13}  {term.text}"


def register(app: typer.Typer) -> None:
    app.command(epilog=opt.examples("explain", "Main.java", "Main.java --top-k 5 --format json"))(explain)
