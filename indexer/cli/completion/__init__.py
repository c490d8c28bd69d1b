"""`completion`. Typer's own scripts neither quote what they insert nor keep zsh from running it, and students choose
their own names.
"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from indexer.cli.commands import register


class Shell(StrEnum):
    BASH = "bash"
    ZSH = "zsh"
    FISH = "fish"


def completion(
    context: typer.Context,
    shell: Annotated[Shell, typer.Argument(metavar="bash|zsh|fish")],
    line: Annotated[str | None, typer.Option(metavar="TEXT", help="Instead, list what can end this command.")] = None,
    replacing: Annotated[
        str | None, typer.Option(metavar="TEXT", help="With --line: the end of it that bash will replace.")
    ] = None,
) -> None:
    """Print the script with which a shell completes commands, options, names and case ids."""
    if line is None:
        return print(Path(__file__).with_name(f"plagindex.{shell}").read_text(encoding="utf-8"), end="")
    from indexer.cli.completion.candidates import candidates
    from indexer.cli.completion.words import for_bash, words_in
    from indexer.cli.console import show

    words, quote = words_in(line)
    for found in candidates(context.find_root().command, words[1:-1], words[-1]):
        show(found if replacing is None else for_bash(found, words[-1], replacing, quote))
    return None


def register_all(app: typer.Typer) -> None:
    register(app, completion, "bash >> ~/.bashrc", "fish > ~/.config/fish/completions/plagindex.fish")
