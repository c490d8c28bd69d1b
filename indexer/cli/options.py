"""Options that several commands share."""

from typing import Annotated

import typer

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
