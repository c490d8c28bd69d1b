"""Options that only the command line has. The verbs' own are in `indexer.api.options`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from indexer.cli.console import say
from indexer.frozen import frozen
from indexer.retrieval.parameters import LanguageModel, TermRanking

if TYPE_CHECKING:
    from indexer.catalog.config import Config

IndexOption = Annotated[
    str | None,
    typer.Option(
        "--index",
        envvar="PLAGINDEX_INDEX",
        metavar="DIR|URL",
        show_default=False,
        help="The index: a folder, or http(s)://host:port/name for a cluster. Default: in your data directory.",
    ),
]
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


@frozen
class IndexChoice:
    index: IndexOption = None
    config: ConfigOption = None

    def location(self) -> str | None:
        """`--index` or its variable, else the index in `plagindex.toml`, else None."""
        course = None if self.index else self.course()
        return self.index or (course.index if course else None)

    def course(self) -> "Config | None":
        from indexer.catalog.config import load_config

        course = load_config(self.config)
        if course and self.config is None:
            say(f"Using {course.path}.")
        return course


class SummaryFormat(StrEnum):
    TABLE = "table"
    JSON = "json"


SummaryFormatOption = Annotated[
    SummaryFormat, typer.Option("--format", case_sensitive=False, help="How to write the result.")
]

_MODEL_PANEL = "The language model (--method lm)"
LambdaOption = Annotated[
    float,
    typer.Option("--lambda", rich_help_panel=_MODEL_PANEL, help="The document's weight against the collection's."),
]
TermsOption = Annotated[
    int, typer.Option("--top-k", "-k", rich_help_panel=_MODEL_PANEL, help="How many terms of each field to search for.")
]
DropOption = Annotated[
    float, typer.Option("--drop", "-t", rich_help_panel=_MODEL_PANEL, help="The relative drop that ends a list.")
]
RankingOption = Annotated[
    TermRanking,
    typer.Option(
        "--term-ranking", rich_help_panel=_MODEL_PANEL, help="ratio favours rare terms; printed is the paper's score."
    ),
]
DEFAULT_MODEL = LanguageModel()


def language_model(
    weight: LambdaOption = DEFAULT_MODEL.document_weight,
    terms: TermsOption = DEFAULT_MODEL.terms_per_field,
    drop: DropOption = DEFAULT_MODEL.drop,
    ranking: RankingOption = DEFAULT_MODEL.ranking,
) -> LanguageModel:
    return LanguageModel(weight, terms, drop, ranking)
