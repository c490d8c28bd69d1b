"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer

from indexer.retrieval.parameters import LanguageModel, TermRanking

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
LayoutOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|PATTERN",
        show_default=False,
        help="How files group into submissions: a layout's name, or a pattern like {year}/{assignment}/{person}.",
    ),
]
ExcludeOption = Annotated[
    list[str] | None,
    typer.Option(metavar="PATTERN", show_default=False, help="Leave out files, gitignore-style. Repeatable."),
]
ProseOption = Annotated[bool, typer.Option("--prose", help="Also take .txt, .md, .pdf and .docx files.")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Show who and what was found, and stop.")]
TemplateOption = Annotated[
    list[str] | None,
    typer.Option(metavar="PATH", show_default=False, help="Starter code, which is not evidence. Repeat for versions."),
]
AllOption = Annotated[bool, typer.Option("--all", help="List every pair that was scored, not only the flagged ones.")]
FailOption = Annotated[bool, typer.Option("--fail-on-match", help="Exit with 3 if a pair is flagged.")]


class Method(StrEnum):
    EVIDENCE = "evidence"
    LM = "lm"


_MODEL_PANEL = "The language model (--method lm)"
MethodOption = Annotated[
    Method, typer.Option(case_sensitive=False, help="lm is the published retrieval method alone: less accurate.")
]
LambdaOption = Annotated[
    float,
    typer.Option("--lambda", rich_help_panel=_MODEL_PANEL, help="The document's weight against the collection's."),
]
TermsOption = Annotated[int, typer.Option("--top-k", "-k", rich_help_panel=_MODEL_PANEL, help="Query terms a field.")]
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


def examples(command: str, *arguments: str) -> str:
    return "\n\n".join(["Examples:", *(f"plagindex {command} {line}" for line in arguments)])
