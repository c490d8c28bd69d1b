"""What a platform's module is given, and what it states."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from os.path import commonprefix
from typing import NamedTuple

from indexer.intake.files.names import composed
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Node


class Export(NamedTuple):
    """A folder or archive that may be a platform's download."""

    collection: str
    folder: Node
    children: list[Node]
    declared: bool = False
    """The user named the platform, so it need not be evident."""
    wrapped: bool = False
    """It lies alone in another folder."""

    def matches(self, pattern: str, hint: str) -> list[tuple[Node, re.Match[str]]]:
        """Only names that hold `hint` are tried, which keeps a large plain folder cheap."""
        nodes = [node for node in self.children if hint in node.name]
        match = re.compile(pattern, re.DOTALL).fullmatch if nodes else None
        return [(node, m) for node in nodes if match and (m := match(composed(node.name)))]


class Platform(NamedTuple):
    title: str
    uploads: Callable[[Export], list[Upload]]
    """Empty if the export is not this platform's."""
    own_files: tuple[str, ...] = ()
    """What the platform writes beside the uploads."""
    unmistakable: bool = False
    """One upload is proof. Otherwise half of the folder has to fit."""


def iso_time(written: str) -> str:
    """From a time as Ruby writes it, such as `2026-03-01 14:05:59 +0100`. Empty for anything else."""
    with suppress(ValueError):
        return datetime.fromisoformat(re.sub(r"\.\d+| (?=[-+Z])", "", written.replace("UTC", "Z"))).isoformat()
    return ""


def shared_start(names: list[str], separator: str) -> str:
    return commonprefix(names).rpartition(separator)[0]  # noqa: RUF071
