"""What the submissions of one source have in common."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from indexer.intake.files.documents import readers_installed
from indexer.intake.files.exclusion import Exclusion
from indexer.intake.files.language_choice import LanguageChoice
from indexer.intake.files.names import FileType, ending_of, storable
from indexer.intake.found import IntakeOptions
from indexer.intake.sources.tree import Folder, Leaf, Node, Revision, is_archive
from indexer.languages import lexed
from indexer.languages.registry import CODE, CODE_TITLE

_VERSION = 4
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
        self.exclusion = Exclusion(self.options.exclude, self.options.include)
        self.languages = LanguageChoice(self.options.language)
        self.asks_for_files = bool(self.options.include or self.options.language)
        """Whether a file may be read that would not be otherwise."""
        self.wanted = (FileType.CODE, FileType.TEXT, FileType.DOCUMENT) if self.options.prose else (FileType.CODE,)
        titles = [language.title for language in self.languages.only] or [CODE_TITLE]
        self.wanted_title = " or ".join([*titles, *["prose"] * self.options.prose])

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
        chosen = self.options.exclude, self.options.include, self.options.language
        readable = [language.name for language in CODE], lexed.VERSION, prose, prose and readers_installed()
        return repr((_VERSION, self.root, chosen, readable))

    def is_asked_for(self, leaf: Leaf, inner: Sequence[str] = ()) -> bool:
        """By `--include` or `--language`. `inner` are its paths from inside its submission."""
        if not self.asks_for_files or leaf.type in (FileType.ARCHIVE, FileType.DOCUMENT):
            return False
        spellings = [self.trail(leaf), *inner]
        if self.languages.for_path(spellings):
            return True
        if leaf.type is FileType.TEXT and self.options.prose:
            return False
        if leaf.type is not FileType.CODE and self.languages.with_ending(ending_of(leaf.name)):
            return True
        return bool(self.exclusion.included.covering(spellings))

    def names_folder(self, name: str) -> bool:
        """`--include '*.js'` does not ask for all that is in a tool's folder."""
        return any(name in re.split("[/=]", pattern) for pattern in (*self.options.include, *self.options.language))

    def trail(self, node: Node) -> str:
        """The way to a node from the source, through archives too."""
        if node.place == self.root:
            return node.name
        inside = node.place.startswith(self.root) and node.place[len(self.root)] in "/\\"
        return storable(node.place[len(self.root) + 1 :] if inside else node.place)

    def origin(self, node: Node) -> str:
        return storable(self.remote or node.place)

    def excludes(self, node: Node) -> bool:
        if not self.exclusion:
            return False
        return self.exclusion.covers([self.trail(node) + "/" * isinstance(node, Folder)], is_archive(node))
