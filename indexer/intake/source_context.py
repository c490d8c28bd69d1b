"""What the submissions of one source have in common."""

import os
from dataclasses import dataclass, field
from functools import cached_property

from indexer.intake.files.documents import readers_installed
from indexer.intake.files.exclusion import Exclusion
from indexer.intake.files.names import FileType, storable
from indexer.intake.found import IntakeOptions
from indexer.intake.sources.tree import Folder, Node, Revision
from indexer.languages.registry import CODE_TITLE

_VERSION = 2
"""Raise it when the same files would be read differently, so that every stamp changes."""


@dataclass
class SourceContext:
    options: IntakeOptions
    root: str
    """The place that paths in messages and in `--exclude` start from."""
    remote: str = ""
    """The source without its credentials, if it is one remote."""
    history: dict[str, Revision] = field(default_factory=dict)
    """By trail, where the source is part of a repository."""

    def __post_init__(self) -> None:
        self.exclusion = Exclusion(self.options.exclude)
        self.wanted = (FileType.CODE, FileType.TEXT, FileType.DOCUMENT) if self.options.prose else (FileType.CODE,)
        self.wanted_title = f"{CODE_TITLE} or prose" if self.options.prose else CODE_TITLE

    @cached_property
    def apart(self) -> frozenset[str]:
        """The places of `options.apart` as this source spells them, whichever links either path goes through."""
        root = os.path.realpath(self.root)
        given = [os.path.abspath(os.path.expanduser(path)) for path in self.options.apart]
        real = [path for path in map(os.path.realpath, given) if path.startswith(root + os.sep)]
        return frozenset([*given, *(self.root + path[len(root) :] for path in real)])

    @cached_property
    def stamp(self) -> str:
        prose = self.options.prose
        return repr((_VERSION, self.root, self.options.exclude, prose, prose and readers_installed()))

    def trail(self, node: Node) -> str:
        """The way to a node from the source, through archives too."""
        if node.place == self.root:
            return node.name
        inside = node.place.startswith(self.root) and node.place[len(self.root)] in "/\\"
        return storable(node.place[len(self.root) + 1 :] if inside else node.place)

    def origin(self, node: Node) -> str:
        return storable(self.remote or node.place)

    def excludes(self, node: Node) -> bool:
        return bool(self.exclusion) and self.exclusion.covers([self.trail(node) + "/" * isinstance(node, Folder)])
