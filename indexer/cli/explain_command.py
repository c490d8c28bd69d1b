"""`plagindex explain`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

import indexer
from indexer.cli import options as opt
from indexer.cli.commands import register
from indexer.cli.console import say, show
from indexer.cli.options import DEFAULT_MODEL, IndexChoice, SummaryFormat, SummaryFormatOption
from indexer.languages.registry import CODE, CODE_TITLE
from indexer.retrieval.parameters import LanguageModel

if TYPE_CHECKING:
    from indexer.pipeline.explain import Explanation

_DEEPEST_INDENT = 40


def explain(
    file: Annotated[str, typer.Argument(metavar="FILE", help=f"A {CODE_TITLE} file, or - for standard input.")],
    choice: IndexChoice,
    format: SummaryFormatOption = SummaryFormat.TABLE,
    language: Annotated[
        str | None, typer.Option(metavar="NAME", help="Read it as this language.", show_default=False)
    ] = None,
    weight: opt.LambdaOption = DEFAULT_MODEL.document_weight,
    terms: opt.TermsOption = DEFAULT_MODEL.terms_per_field,
    ranking: opt.RankingOption = DEFAULT_MODEL.ranking,
) -> None:
    """Show how one file is read, and what --method lm searches for."""
    model = LanguageModel(weight, terms, ranking=ranking)
    explanation = indexer.explain(file, model=model, index=choice.location(), language=language)
    for note in explanation.notes:
        say(note)
    if format is SummaryFormat.JSON:
        print(json.dumps(asdict(explanation)))
    else:
        for line in _lines(explanation):
            show(line)


def _lines(explanation: "Explanation") -> Iterator[str]:
    yield "Annotated tree"
    for node in explanation.tree:
        yield f"{node.line:6}  {'  ' * min(node.depth, _DEEPEST_INDENT)}{node.kind} {node.text}".rstrip()
    yield from ("", "Fields. The terms marked * form the pseudo-query.")
    for field, terms in groupby(explanation.terms, lambda term: term.field):
        yield from ("", f"{field:<12}score  count  other files  term")
        for term in terms:
            yield f"{'*' * term.in_query:>3}{term.score:14.4f}{term.frequency:7}{term.other_files:13}  {term.text}"


def register_all(app: typer.Typer) -> None:
    file = f"Main{CODE[0].endings[0]}"
    register(app, explain, file, f"{file} --top-k 5 --format json")
