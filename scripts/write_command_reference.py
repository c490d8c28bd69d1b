#!/usr/bin/env python3
"""Rewrites the generated part of docs/commands.md."""

from enum import EnumType
from pathlib import Path
from typing import get_args, get_type_hints

import typer

from indexer.cli.main import app

PAGE = Path(__file__).parents[1] / "docs/commands.md"
MARKER = "<!-- scripts/write_command_reference.py writes the rest. -->"


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def page():
    usages, options = [], {}
    for name, command in commands(typer.main.get_command(app)):
        arguments = [one.metavar or one.name.upper() for one in command.params if one.param_type_name == "argument"]
        usages.append((f"`{' '.join([name, *arguments])}`", " ".join(command.help.split("\n\n")[0].split())))
        for option in command.params:
            if option.param_type_name == "option":
                kind = get_type_hints(command.callback)[option.name]
                choices = [one for each in (kind, *get_args(kind)) if isinstance(each, EnumType) for one in each]
                value = option.metavar or "|".join(choices) or "N" * (not option.is_flag)
                shown = f"`{', '.join(option.opts + option.secondary_opts)} {value}".rstrip() + "`"
                default = f" Default: {option.default}." if option.default not in (None, False) else ""
                options.setdefault((shown, (option.help or "") + default), []).append(name)
    rows = [(shown, ", ".join(names), meaning) for (shown, meaning), names in sorted(options.items())]

    def table(header, rows):
        lines = [header, ["---"] * len(header), *rows]
        return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)

    parts = table(["Command", "Job"], usages), table(["Option", "Of", "Meaning"], rows)
    return (
        PAGE.read_text(encoding="utf-8").split(MARKER)[0]
        + f"{MARKER}\n\n## Commands\n\n{parts[0]}\n\n## Options\n\n{parts[1]}\n"
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
